use std::{iter, ops::Range};

use spriggan_sprite_2d::{Flat, LayerSlots};
use spriggan_sprite_order::{SortKey, update_keys};
use spriggan_sprite_store::{Tracked, Z};

use crate::ZOrder;

#[derive(Debug)]
pub(crate) struct ZKey(pub(crate) ZOrder);

impl SortKey<Flat> for ZKey {
    fn name(&self) -> &'static str {
        "z order"
    }

    fn each_suspect(&self, slots: &LayerSlots, each: &mut dyn FnMut(Range<usize>)) {
        if let Some(zs) = slots.column::<Tracked<Z>>() {
            zs.changes().runs(slots.len()).for_each(each);
        }
    }

    fn update(&self, slots: &LayerSlots, start: usize, keys: &mut [u32]) -> bool {
        match slots.attributes::<Z>() {
            [] => update_keys(keys, iter::repeat(0.0)),
            zs => update_keys(keys, zs[start..].iter().map(|z| z.0)),
        }
    }

    fn sorts(&self, slots: &LayerSlots) -> bool {
        !Flat::needs_no_sort(slots)
    }
}
