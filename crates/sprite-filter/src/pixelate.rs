use spriggan_engine_core::{Vec2, glam::Affine2};
use spriggan_shaders::FILTER_PIXELATE;
use spriggan_sprite_pipeline::DrawError;
use spriggan_sprite_store::SpriteError;

use crate::{
    Filtering, ImageFilter, Picture,
    filter::width,
    pass::{Pass, mapping},
};

/// Fills each square of a grid with the colour at its middle. The grid starts at the group's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pixelate {
    /// The side of a square. Up to a pixel, it changes nothing.
    pub size: f32,
}

impl Pixelate {
    /// With squares of this side.
    pub const fn new(size: f32) -> Self {
        Self { size }
    }
}

impl ImageFilter for Pixelate {
    fn reach(&self, zoom: f32) -> Result<Option<f32>, SpriteError> {
        Ok(Some(width(self.size, "size of a pixelation")? * zoom))
    }

    fn apply(&self, filtering: &mut Filtering<'_, '_>, input: Picture) -> Result<Picture, DrawError> {
        if self.size * filtering.zoom() <= 1.0 {
            return Ok(input);
        }
        let mut to_cells = (filtering.to_pixels * Affine2::from_scale(Vec2::splat(self.size))).inverse();
        // Counted from a near cell, so that a far view loses no precision.
        to_cells.translation = to_cells.translation.fract_gl();
        let values = [mapping(to_cells), mapping(to_cells.inverse())];
        filtering.run(Pass::new(FILTER_PIXELATE, values.as_flattened()), &[&input])
    }
}
