use hecs::{Archetype, Component};
use spriggan_sprite_atlas::{FrameId, Sampling};
use spriggan_sprite_batch::{Batch, BatchColumns, Picture, Texture, TextureId};
use spriggan_sprite_store::{Blend, Flip, SpriteError};

use super::optional::Animation;
use crate::{Pivot, Position, RenderOrder, Rotation, Scale, Size, SortByY, Tint};

/// So many sprites stay in the first-level cache from their first column to their last.
const BLOCK: usize = 512;

/// The first kind of picture that the entities have is the one they show.
pub(super) fn extract(archetype: &Archetype, batch: &mut Batch) -> Result<(), SpriteError> {
    showing(archetype, batch, Animation::<Texture>::frame)
        .or_else(|| showing(archetype, batch, Animation::<FrameId>::frame))
        .or_else(|| showing(archetype, batch, |texture: &Texture| texture))
        .or_else(|| showing(archetype, batch, |frame: &FrameId| frame))
        .or_else(|| showing(archetype, batch, |id: &TextureId| id))
        .unwrap_or_else(|| {
            describe(archetype, 0, &mut batch.push_columns(archetype.ids().iter().map(|_| FrameId::SOLID))?)
        })
}

fn showing<C: Component, P: Picture>(
    archetype: &Archetype,
    batch: &mut Batch,
    picture_of: impl Fn(&C) -> &P,
) -> Option<Result<(), SpriteError>> {
    let components = archetype.get::<&C>()?;
    Some(components.chunks(BLOCK).zip((0..).step_by(BLOCK)).try_for_each(|(block, start)| {
        describe(archetype, start, &mut batch.push_columns(block.iter().map(&picture_of))?)
    }))
}

fn describe(archetype: &Archetype, start: usize, sprites: &mut BatchColumns<'_>) -> Result<(), SpriteError> {
    let rows = start..start + sprites.len();
    /// Gives a method the values of a component, if the entities have it.
    macro_rules! give {
        ($method:ident, $component:ty, $value_of:expr) => {
            if let Some(column) = archetype.get::<&$component>() {
                sprites.$method(column[rows.clone()].iter().map($value_of));
            }
        };
    }
    give!(positions, Position, |position| position.0);
    give!(sizes, Size, |size| size.0);
    give!(stretches, Scale, |scale| scale.0);
    give!(rotations, Rotation, |rotation| rotation.0);
    give!(tints, Tint, |tint| tint.0);
    give!(flips, Flip, |flip| *flip);
    give!(pivots, Pivot, |pivot| pivot.0);
    give!(samplings, Sampling, |sampling| *sampling);
    let orders = archetype.get::<&RenderOrder>();
    let orders = orders.as_deref().map(|orders| &orders[rows.clone()]).filter(|orders| !are_zero(orders));
    if let Some(orders) = orders {
        sprites.layers(orders.iter().map(|order| order.layer)).orders(orders.iter().map(|order| order.order));
    }
    match (archetype.get::<&Position>().filter(|_| archetype.has::<SortByY>()), orders) {
        (Some(positions), Some(orders)) => {
            sprites.zs(positions[rows.clone()].iter().zip(orders).map(|(position, order)| order.z + position.y));
        }
        (Some(positions), None) => _ = sprites.zs(positions[rows.clone()].iter().map(|position| position.y)),
        (None, Some(orders)) => _ = sprites.zs(orders.iter().map(|order| order.z)),
        (None, None) => {}
    }
    sprites.ids(archetype.ids()[rows.clone()].iter().copied());
    archetype.get::<&Blend>().map_or(Ok(()), |blends| sprites.blends(blends[rows].iter().copied()).map(drop))
}

/// It has no branch, so that it vectorises.
fn are_zero(orders: &[RenderOrder]) -> bool {
    orders.iter().fold(0, |bits, order| bits | order.layer | order.z.to_bits().cast_signed() | order.order) == 0
}
