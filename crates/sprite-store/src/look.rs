use bytemuck::NoUninit;
use spriggan_engine_core::{Color, Vec2, glam::Mat2};

const FRAME_INDEX_MASK: u32 = 0xff_ffff;
const FLIP_X: u32 = 1 << 24;
const FLIP_Y: u32 = 1 << 25;
const FLIP_DIAGONAL: u32 = 1 << 26;
const HIDDEN: u32 = 1 << 27;

/// Mirrorings of a sprite, about its pivot and before its rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Flip {
    /// Left for right.
    pub x: bool,
    /// Top for bottom.
    pub y: bool,
    /// Rows for columns, before the other two. Tile maps make their quarter turns with it.
    pub diagonal: bool,
}

impl Flip {
    /// As drawn.
    pub const NONE: Self = Self { x: false, y: false, diagonal: false };
    /// Left for right.
    pub const X: Self = Self { x: true, ..Self::NONE };
    /// Top for bottom.
    pub const Y: Self = Self { y: true, ..Self::NONE };
    /// Both, which is half a turn.
    pub const XY: Self = Self { x: true, y: true, diagonal: false };
}

/// What every sprite has besides its position.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Look {
    size: Vec2,
    rotation: f32,
    tint: Color,
    frame_and_flags: u32,
}

impl Look {
    pub(crate) const PLAIN: Self = Self { size: Vec2::ONE, rotation: 0.0, tint: Color::WHITE, frame_and_flags: 0 };

    /// The size of its untrimmed picture.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Sets the size of its untrimmed picture.
    #[inline]
    pub fn set_size(&mut self, size: impl Into<Vec2>) {
        self.size = size.into();
    }

    /// Its rotation about its pivot, in radians, clockwise.
    #[inline]
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// Sets its rotation.
    #[inline]
    pub fn set_rotation(&mut self, radians: f32) {
        self.rotation = radians;
    }

    /// The colour that its texels are multiplied by.
    #[inline]
    pub fn tint(&self) -> Color {
        self.tint
    }

    /// Sets its tint.
    #[inline]
    pub fn set_tint(&mut self, tint: impl Into<Color>) {
        self.tint = tint.into();
    }

    /// The alpha of its tint, from 0 to 1.
    #[inline]
    pub fn opacity(&self) -> f32 {
        f32::from(self.tint.a) / 255.0
    }

    /// Sets the alpha of its tint.
    #[inline]
    pub fn set_opacity(&mut self, opacity: f32) {
        self.tint = self.tint.with_alpha(opacity);
    }

    /// How it is mirrored.
    #[inline]
    pub fn flip(&self) -> Flip {
        Flip { x: self.has(FLIP_X), y: self.has(FLIP_Y), diagonal: self.has(FLIP_DIAGONAL) }
    }

    /// Sets how it is mirrored.
    #[inline]
    pub fn set_flip(&mut self, flip: Flip) {
        self.set_flip_x(flip.x);
        self.set_flip_y(flip.y);
        self.set(FLIP_DIAGONAL, flip.diagonal);
    }

    /// Sets whether it is mirrored left for right.
    #[inline]
    pub fn set_flip_x(&mut self, x: bool) {
        self.set(FLIP_X, x);
    }

    /// Sets whether it is mirrored top for bottom.
    #[inline]
    pub fn set_flip_y(&mut self, y: bool) {
        self.set(FLIP_Y, y);
    }

    /// Whether it is shown.
    #[inline]
    pub fn is_visible(&self) -> bool {
        !self.has(HIDDEN)
    }

    /// Shows or hides it. A hidden sprite keeps its slot, its values and its place in the order.
    #[inline]
    pub fn set_visible(&mut self, visible: bool) {
        self.set(HIDDEN, !visible);
    }

    /// The [`index`](spriggan_sprite_atlas::FrameId::index) of its frame.
    #[inline]
    pub fn frame_index(&self) -> u32 {
        self.frame_and_flags & FRAME_INDEX_MASK
    }

    /// Shows the frame that has this index. Nothing checks that the atlas has one.
    #[inline]
    #[doc(hidden)]
    pub fn set_frame_index(&mut self, index: u32) {
        self.frame_and_flags = self.frame_and_flags & !FRAME_INDEX_MASK | index & FRAME_INDEX_MASK;
    }

    /// The vectors along the top and left edges of its picture, after size, flips and rotation.
    #[inline]
    pub fn axes(&self) -> Mat2 {
        let turned = if self.rotation == 0.0 { Vec2::X } else { Vec2::from_angle(self.rotation) };
        let right = if self.has(FLIP_X) { -turned } else { turned };
        let down = if self.has(FLIP_Y) { -turned.perp() } else { turned.perp() };
        let [across, along] = if self.has(FLIP_DIAGONAL) { [down, right] } else { [right, down] };
        Mat2::from_cols(across * self.size.x, along * self.size.y)
    }

    #[inline]
    fn has(&self, flag: u32) -> bool {
        self.frame_and_flags & flag != 0
    }

    #[inline]
    fn set(&mut self, flag: u32, on: bool) {
        self.frame_and_flags = if on { self.frame_and_flags | flag } else { self.frame_and_flags & !flag };
    }
}
