use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hecs::Archetype;
use spriggan_engine_core::Vec2;
use spriggan_sprite_batch::{Batch, BatchColumns, Picture};
use spriggan_sprite_store::{Flip, SpriteError};

use super::column::{are_zero, nth};
use crate::{Position, RenderOrder, Rotation, Scale, Size, Tint};

/// Pushes all of an archetype's entities, with their ids, positions and looks. Also says whether any has a `RenderOrder` that
/// is not zero.
pub(super) fn push<'a>(
    archetype: &Archetype,
    batch: &'a mut Batch,
    pictures: impl ExactSizeIterator<Item = impl Picture>,
) -> Result<(BatchColumns<'a>, bool), SpriteError> {
    macro_rules! borrow {
        ($($name:ident: $component:ty),+) => {
            $(let $name = archetype.get::<&$component>();
            let $name = $name.as_deref();)+
        };
    }
    borrow!(positions: Position, sizes: Size, scales: Scale, rotations: Rotation, tints: Tint, flips: Flip);
    borrow!(orders: RenderOrder);
    let has_orders = AtomicBool::new(false);
    let sprites = batch.push_on_threads(
        pictures,
        archetype.ids(),
        |row| nth(positions, row).0,
        |row, look| {
            look.set_size(sizes.map_or(Vec2::ONE, |sizes| sizes[row].0) * nth(scales, row).0);
            look.set_rotation(nth(rotations, row).0);
            look.set_tint(nth(tints, row).0);
            look.set_flip(nth(flips, row));
            if !are_zero(&[nth(orders, row)]) && !has_orders.load(Relaxed) {
                has_orders.store(true, Relaxed);
            }
            sizes.is_some()
        },
    )?;
    Ok((sprites, has_orders.into_inner()))
}
