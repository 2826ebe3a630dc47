use spriggan_engine_core::{PixelRect, UVec2, Vec2, glam::IVec2};

/// Beyond any target, and near enough that no sum overflows.
const FAR: i32 = 1 << 28;

/// Whole pixels of a view, which may lie outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    /// The first pixel.
    pub min: IVec2,
    /// The corner just past the last.
    pub max: IVec2,
}

impl Area {
    /// No pixel.
    pub const EMPTY: Self = Self { min: IVec2::ZERO, max: IVec2::ZERO };
    /// Every pixel.
    pub const ALL: Self = Self { min: IVec2::splat(-FAR), max: IVec2::splat(FAR) };

    /// All that the rectangle between two corners touches.
    pub fn around([min, max]: [Vec2; 2]) -> Self {
        Self { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() }.intersection(Self::ALL)
    }

    /// Whether it has no pixel.
    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    /// Width and height.
    pub fn size(self) -> UVec2 {
        (self.max - self.min).max(IVec2::ZERO).as_uvec2()
    }

    /// The pixels that are in both.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let both = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if both.is_empty() { Self::EMPTY } else { both }
    }

    /// The least that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    /// With a margin on every side, unless it is empty.
    #[must_use]
    pub fn grown(self, margin: UVec2) -> Self {
        let margin = if self.is_empty() { IVec2::ZERO } else { margin.min(UVec2::splat(FAR as u32)).as_ivec2() };
        Self { min: self.min - margin, max: self.max + margin }.intersection(Self::ALL)
    }
}

impl From<PixelRect> for Area {
    fn from(rect: PixelRect) -> Self {
        Self::around([rect.origin.as_vec2(), rect.end().as_vec2()])
    }
}
