use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::{Atlas, Sampling};

use crate::{Blend, Family, OrderedBy, SpriteError, Store};

/// # Settings
impl<F: Family, T> Store<F, T> {
    /// The atlas that its frames come from.
    pub fn atlas(&self) -> &Atlas {
        self.slots.atlas()
    }

    /// How its sprites combine with what is behind them.
    pub fn blend(&self) -> Blend {
        self.slots.blend
    }

    /// Sets how its sprites combine with what is behind them.
    pub fn set_blend(&mut self, blend: Blend) {
        self.slots.blend = blend;
    }

    /// The opacity that fades each of its sprites.
    pub fn opacity(&self) -> f32 {
        self.slots.opacity
    }

    /// Sets its opacity, which is clamped to 0..=1.
    pub fn set_opacity(&mut self, opacity: f32) -> Result<(), SpriteError> {
        SpriteError::check_finite(opacity.is_finite(), "opacity")?;
        self.slots.opacity = opacity.clamp(0.0, 1.0);
        Ok(())
    }

    /// Whether it is drawn.
    pub fn is_visible(&self) -> bool {
        self.slots.visible
    }

    /// Shows or hides it as a whole. Hidden, it uploads nothing.
    pub fn set_visible(&mut self, visible: bool) {
        self.slots.visible = visible;
    }

    /// Its place among the others that are drawn with it.
    pub fn order(&self) -> i32 {
        self.slots.order
    }

    /// Sets its place. Higher is drawn later, and equals are drawn in the order they are given. Until it is set, a layer
    /// counts as 0, or as the highest layer of any level that is given before it.
    pub fn set_order(&mut self, order: i32) {
        (self.slots.order, self.slots.ordered_by) = (order, OrderedBy::Program);
    }

    /// How it reads its atlas.
    pub fn sampling(&self) -> Sampling {
        self.slots.sampling()
    }

    /// Reads the atlas in its own way, or with `None` as the atlas says.
    pub fn set_sampling(&mut self, sampling: impl Into<Option<Sampling>>) {
        self.slots.sampling = sampling.into();
    }

    /// The pivot of sprites that have none of their own, if it is not their frame's.
    pub fn pivot(&self) -> Option<Vec2> {
        self.slots.pivot
    }

    /// Sets the pivot of sprites that have none of their own, in fractions of the untrimmed picture. `[0.5, 1.0]` stands
    /// them on their positions.
    pub fn set_pivot(&mut self, pivot: impl Into<Vec2>) -> Result<(), SpriteError> {
        let pivot = pivot.into();
        SpriteError::check_finite(pivot.is_finite(), "pivot")?;
        self.slots.pivot = Some(pivot);
        Ok(())
    }

    /// Goes back to the frames' pivots.
    pub fn reset_pivot(&mut self) {
        self.slots.pivot = None;
    }
}
