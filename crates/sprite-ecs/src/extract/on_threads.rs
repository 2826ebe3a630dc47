use hecs::Archetype;
use spriggan_engine_core::Vec2;
use spriggan_sprite_batch::{Batch, BatchColumns, Picture};
use spriggan_sprite_store::{Flip, SpriteError};

use super::column::nth;
use crate::{Position, Rotation, Scale, Size, Tint};

/// Pushes all of an archetype's entities, with their positions and looks.
pub(super) fn push<'a>(
    archetype: &Archetype,
    batch: &'a mut Batch,
    pictures: impl ExactSizeIterator<Item = impl Picture>,
) -> Result<BatchColumns<'a>, SpriteError> {
    macro_rules! borrow {
        ($($name:ident: $component:ty),+) => {
            $(let $name = archetype.get::<&$component>();
            let $name = $name.as_deref();)+
        };
    }
    borrow!(positions: Position, sizes: Size, scales: Scale, rotations: Rotation, tints: Tint, flips: Flip);
    batch.push_on_threads(
        pictures,
        |row| nth(positions, row).0,
        |row, look| {
            look.set_size(sizes.map_or(Vec2::ONE, |sizes| sizes[row].0) * nth(scales, row).0);
            look.set_rotation(nth(rotations, row).0);
            look.set_tint(nth(tints, row).0);
            look.set_flip(nth(flips, row));
            sizes.is_some()
        },
    )
}
