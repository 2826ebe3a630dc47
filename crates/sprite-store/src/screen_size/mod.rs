//! Sprites that are sized in pixels of the screen. Without the feature, the calls that other crates make do nothing.

#[cfg(feature = "screen-size")]
mod hook;
#[cfg(feature = "screen-size")]
mod rule;
#[cfg(feature = "screen-size")]
mod settings;
#[cfg(feature = "screen-size")]
pub(crate) mod sizing;

use std::ops::Range;

#[cfg(feature = "screen-size")]
pub use self::rule::ScreenSize;
use crate::{Family, PositionIndex, Slots, SpriteError};

/// The most that screen sizes can make of the reach of a block of slots.
#[derive(Clone, Copy, Debug)]
pub struct Widening {
    /// The scale is between these multiples of a pixel's length.
    scales: [f32; 2],
    /// What is then added, in pixels and in units.
    pixels: f32,
    units: f32,
}

impl Widening {
    /// Where a pixel is `pixel` units long.
    #[inline]
    pub fn apply(self, reach: f32, pixel: f32) -> f32 {
        let [least, greatest] = self.scales.map(|scale| scale * pixel);
        reach * least.max(greatest.min(1.0)) + self.pixels * pixel + self.units
    }
}

#[doc(hidden)]
#[cfg_attr(not(feature = "screen-size"), expect(unused_variables, reason = "nothing has a screen size"))]
impl<F: Family> Slots<F> {
    /// Whether any sprite may be sized in pixels.
    #[inline]
    pub fn has_screen_sizes(&self) -> bool {
        cfg_select! { feature = "screen-size" => sizing::has_screen_sizes(self), _ => false }
    }

    /// Only a store that has been given screen sizes has one. Markers are many and rarely move, and others need not link it.
    #[inline]
    pub fn position_index(&self) -> Option<&PositionIndex> {
        cfg_select! { feature = "screen-size" => self.extension(), _ => None }
    }

    /// Gives one for each of its [`reaches`](Self::reaches), unless nothing is sized in pixels.
    #[inline]
    pub fn widenings(&self) -> impl Fn(&Range<usize>, f32) -> Option<Widening> {
        #[cfg(feature = "screen-size")]
        let of_block = sizing::widenings(self);
        move |block, reach| {
            cfg_select! {
                feature = "screen-size" => {
                    let (scales, pixels, units) = of_block.as_ref()?(block.start, reach);
                    Some(Widening { scales, pixels, units })
                }
                _ => None,
            }
        }
    }

    /// Says what has been given to it that is worked out with no view, and so cannot follow a screen size. Screen sizes
    /// are then refused while `is_present`.
    #[inline]
    pub fn require_world_sizes(
        &mut self,
        wanted: &'static str,
        is_present: fn(&Self) -> bool,
    ) -> Result<(), SpriteError> {
        cfg_select! { feature = "screen-size" => settings::require_world_sizes(self, wanted, is_present), _ => Ok(()) }
    }
}
