use spriggan_sprite_batch::Batch;
use spriggan_sprite_renderer::Lighting;

/// The lighting of entities that have none of their own, in a draw that has lights.
pub(super) fn lighting_in(batch: &mut Batch) -> Option<Lighting> {
    let lighting = batch.lighting();
    batch.lit_by().0.as_ref().map(|_| lighting)
}

/// What an entity has to tell the batch. One that sorts by y stands upright, unless it says otherwise.
#[inline]
pub(super) fn lighting_of(own: Option<&Lighting>, shared: Lighting, sorts_by_y: bool) -> Option<Lighting> {
    let lighting = own.copied().or(sorts_by_y.then_some(shared))?;
    Some(lighting.upright(lighting.upright.unwrap_or(sorts_by_y)))
}
