use bytemuck::NoUninit;
use spriggan_engine_core::Vec2;

use crate::{Attribute, SpriteError};

/// The most pixels that a limit or an offset can be.
const MOST_PIXELS: f32 = 1e6;
/// The `length` of a rule that shows each pixel of a picture as one of the screen.
const ONE_PIXEL: f32 = -1.0;

/// How large a sprite is on the screen, however near or far it is seen from. Its position stays in the world.
///
/// ```
/// # use spriggan_sprite_atlas::Atlas;
/// # use spriggan_sprite_store::ScreenSize;
/// let mut pins = spriggan_sprite_2d::Layer::new(&Atlas::new());
/// pins.set_screen_size(ScreenSize::FIXED.offset([0.0, -8.0]))?;
///
/// let mut towns = spriggan_sprite_2d::Layer::new(&Atlas::new());
/// towns.set_screen_size(ScreenSize::WORLD.at_least(4.0).at_most(64.0))?;
/// # Ok::<(), spriggan_sprite_store::SpriteError>(())
/// ```
// It is a rule of `screen_size.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
#[must_use]
pub struct ScreenSize {
    pub(super) least: f32,
    pub(super) greatest: f32,
    pub(super) length: f32,
    pub(super) offset: Vec2,
}

impl ScreenSize {
    /// Its size is in the world's units, as usual.
    pub const WORLD: Self = Self { least: 0.0, greatest: f32::MAX, length: 0.0, offset: Vec2::ZERO };
    /// Its size is in pixels. In a billboard system that has `pixels_per_unit`, each of those is one of the screen's.
    pub const FIXED: Self = Self { least: 1.0, greatest: 1.0, length: ONE_PIXEL, offset: Vec2::ZERO };

    /// Its size is in the world's units, but its longer side is never fewer pixels than this.
    pub const fn at_least(self, pixels: f32) -> Self {
        Self { least: pixels, ..self.in_world() }
    }

    /// Its size is in the world's units, but its longer side is never more pixels than this.
    pub const fn at_most(self, pixels: f32) -> Self {
        Self { greatest: pixels, ..self.in_world() }
    }

    /// Has the limits measure so many units, in place of its longer side. Sprites of unlike sizes then keep their proportions.
    /// A container, a label or an emitter has no side of its own, so limits apply to it only with this.
    pub const fn measuring(self, units: f32) -> Self {
        // No negative length may pass for a pixel.
        Self { length: if units > 0.0 { units } else { f32::NAN }, ..self.in_world() }
    }

    /// Moves it by some pixels, right and down the screen, however the camera is turned. A billboard moves in its own plane.
    pub fn offset(self, pixels: impl Into<Vec2>) -> Self {
        Self { offset: pixels.into(), ..self }
    }

    const fn in_world(self) -> Self {
        if self.is_fixed() { Self { offset: self.offset, ..Self::WORLD } } else { self }
    }

    pub(super) const fn is_fixed(self) -> bool {
        self.length < 0.0
    }

    /// Whether it changes anything.
    pub(super) fn is_active(self) -> bool {
        self.least > 0.0 || self.greatest < f32::MAX || self.offset != Vec2::ZERO
    }

    /// Unless it stands for a sprite that has none of its own.
    pub(super) fn get(self) -> Option<Self> {
        (self.least >= 0.0).then_some(self)
    }

    pub(super) fn checked(self) -> Result<Self, SpriteError> {
        SpriteError::check_range(self.least, 0.0..=MOST_PIXELS, "least screen size")?;
        if self.greatest != f32::MAX {
            SpriteError::check_range(self.greatest, self.least..=MOST_PIXELS, "greatest screen size")?;
        }
        SpriteError::check_range(self.length, ONE_PIXEL..=f32::MAX, "length that a screen size measures")?;
        SpriteError::check_range(self.offset.length(), 0.0..=MOST_PIXELS, "offset on the screen")?;
        Ok(self)
    }
}

impl Default for ScreenSize {
    fn default() -> Self {
        Self::WORLD
    }
}

impl Attribute for ScreenSize {
    const NAME: &'static str = "screen_size";
    const DEFAULT: Self = Self { least: -1.0, ..Self::WORLD };
}
