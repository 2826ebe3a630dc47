use std::ops::Range;

use spriggan_engine_core::Vec2;
use spriggan_sprite_store::DrawOrder;

/// What a draw does with the pass's depth attachment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DepthUse {
    /// Neither reads nor writes it.
    #[default]
    Ignore,
    /// Draws only where it is at least as near.
    Test,
    /// Tests, and leaves its own depth behind.
    TestAndWrite,
}

/// What a rendering context adds to a store's own settings to make one draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DrawSpec<'a> {
    /// The WGSL that defines `View`, `Position`, `positions`, `load_position` and `place`.
    pub placement: &'static str,
    /// The bytes of its `View`.
    pub view: &'a [u8],
    /// A pivot that wins over the frames'.
    pub pivot: Option<Vec2>,
    /// The slots to draw, if not all of them by index.
    pub order: Option<&'a DrawOrder>,
    /// Whether to go through the order backwards, which lets a depth test reject what is hidden.
    pub front_to_back: bool,
    /// What it does with depth.
    pub depth: DepthUse,
    /// The alphas that survive, if others are to be discarded. Changing the range needs no new pipeline.
    pub kept_alpha: Option<Range<f32>>,
}

impl<'a> DrawSpec<'a> {
    /// Draws every sprite by index, with no depth.
    pub fn new(placement: &'static str, view: &'a [u8]) -> Self {
        Self {
            placement,
            view,
            pivot: None,
            order: None,
            front_to_back: false,
            depth: DepthUse::Ignore,
            kept_alpha: None,
        }
    }

    /// Sets [`pivot`](field@Self::pivot).
    #[must_use]
    pub fn pivot(self, pivot: Option<Vec2>) -> Self {
        Self { pivot, ..self }
    }

    /// Sets [`order`](field@Self::order).
    #[must_use]
    pub fn order(self, order: Option<&'a DrawOrder>) -> Self {
        Self { order, ..self }
    }

    /// Sets [`front_to_back`](field@Self::front_to_back).
    #[must_use]
    pub fn front_to_back(self, front_to_back: bool) -> Self {
        Self { front_to_back, ..self }
    }

    /// Sets [`depth`](field@Self::depth).
    #[must_use]
    pub fn depth(self, depth: DepthUse) -> Self {
        Self { depth, ..self }
    }

    /// Sets [`kept_alpha`](field@Self::kept_alpha).
    #[must_use]
    pub fn kept_alpha(self, kept_alpha: Range<f32>) -> Self {
        Self { kept_alpha: Some(kept_alpha), ..self }
    }
}
