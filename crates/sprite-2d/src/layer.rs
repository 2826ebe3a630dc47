use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::{SpriteError, Store};

use crate::{Flat, Quads, Rect, View};

/// Sprites from one atlas that are drawn in one call, each with a value `T` of the program's own.
///
/// It dereferences to a [`Store`], whose methods add, change and remove sprites. Later indices are drawn in front,
/// unless an extension such as y-sort orders them. It needs no GPU to make, and dropping it frees what it had there.
#[derive(Debug)]
pub struct Layer<T = ()>(Store<Flat, T>);

spriggan_sprite_store::store_wrapper!(Layer, Flat);

impl Layer {
    /// An empty layer.
    pub fn new(atlas: &Atlas) -> Self {
        Self::with_data(atlas)
    }
}

impl<T> Layer<T> {
    /// An empty layer that keeps a `T` with each sprite.
    pub fn with_data(atlas: &Atlas) -> Self {
        Self(Store::new(Flat::default(), atlas))
    }

    /// The builder form of [`set_view`](Self::set_view).
    #[must_use]
    pub fn with_view(mut self, view: View) -> Self {
        self.set_view(view);
        self
    }

    /// The builder form of [`set_parallax`](Self::set_parallax).
    pub fn with_parallax(mut self, factor: impl Into<Vec2>) -> Result<Self, SpriteError> {
        self.set_parallax(factor)?;
        Ok(self)
    }

    /// The layer's own view, which applies before a renderer's camera.
    pub fn view(&self) -> View {
        self.flat().view
    }

    /// Sets the layer's own view. While it has no inverse, the layer is not drawn.
    pub fn set_view(&mut self, view: View) {
        self.flat_mut().view = view;
    }

    /// How much of a camera's position applies to it.
    pub fn parallax(&self) -> Vec2 {
        self.flat().parallax
    }

    /// Sets how much of a camera's position applies along each axis: 1 is all, and 0 leaves it fixed, like a sky.
    pub fn set_parallax(&mut self, factor: impl Into<Vec2>) -> Result<(), SpriteError> {
        let factor = factor.into();
        SpriteError::check_finite(factor.is_finite(), "parallax")?;
        self.flat_mut().parallax = factor;
        Ok(())
    }

    /// Whether its sprites land on whole pixels.
    pub fn snaps_to_pixels(&self) -> bool {
        self.flat().snap
    }

    /// Moves each sprite so that its corner is on a pixel's, which keeps pixel art crisp.
    pub fn set_snaps_to_pixels(&mut self, snap: bool) {
        self.flat_mut().snap = snap;
    }

    /// The smallest upright rectangle of the layer that holds every sprite that can be seen, if any can. It allows
    /// for the most that effects can add.
    pub fn bounds(&self) -> Option<Rect> {
        let (quads, growth) = (Quads::of(self.slots()), self.slots().growth());
        let bounds_of = |slot| {
            let (quad, frame) = quads.get(slot)?;
            let sides = Vec2::new(quad.axes.x_axis.length(), quad.axes.y_axis.length());
            let texel = (sides / frame.source_size.as_vec2()).length();
            Some(quad.bounds().grown(growth.absolute + growth.relative * sides.max_element() + growth.texels * texel))
        };
        (0..self.len()).filter_map(bounds_of).reduce(Rect::union)
    }

    fn flat(&self) -> &Flat {
        &self.slots().family
    }

    fn flat_mut(&mut self) -> &mut Flat {
        &mut self.slots_mut().family
    }
}
