use std::ops::Range;

use spriggan_sprite_2d::{Flat, LayerSlots};
use spriggan_sprite_order::{SortKey, update_keys};
use spriggan_sprite_store::SlotChange;

use crate::YSort;

pub(crate) const NAME: &str = "y-sort";

#[derive(Debug)]
pub(crate) struct YKey {
    pub(crate) options: YSort,
    /// Made when a sprite is first given its own.
    pub(crate) biases: Option<Vec<f32>>,
}

impl SortKey<Flat> for YKey {
    fn name(&self) -> &'static str {
        NAME
    }

    fn each_suspect(&self, slots: &LayerSlots, each: &mut dyn FnMut(Range<usize>)) {
        slots.positions().changes().runs(slots.len()).for_each(each);
    }

    fn update(&self, slots: &LayerSlots, start: usize, keys: &mut [u32]) -> bool {
        let ys = slots.positions()[start..].iter().map(|position| position.y);
        match &self.biases {
            Some(biases) => update_keys(keys, ys.zip(&biases[start..]).map(|(y, bias)| y + bias)),
            None => update_keys(keys, ys.map(|y| y + self.options.bias)),
        }
    }

    fn follow(&mut self, change: SlotChange<'_>) {
        if let Some(biases) = &mut self.biases {
            change.apply(biases, || self.options.bias);
        }
    }
}
