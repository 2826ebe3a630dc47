use glam::{UVec2, Vec2};

/// A width and a height in pixels, whole or not, so that a window's size serves as well as a texture's. Fractions are
/// dropped.
pub trait PixelSize {
    /// The size in whole pixels.
    fn whole_pixels(self) -> UVec2;
}

impl PixelSize for UVec2 {
    fn whole_pixels(self) -> UVec2 {
        self
    }
}

impl PixelSize for [u32; 2] {
    fn whole_pixels(self) -> UVec2 {
        self.into()
    }
}

impl PixelSize for (u32, u32) {
    fn whole_pixels(self) -> UVec2 {
        self.into()
    }
}

impl PixelSize for Vec2 {
    fn whole_pixels(self) -> UVec2 {
        self.as_uvec2()
    }
}
