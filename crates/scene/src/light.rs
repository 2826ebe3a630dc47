use spriggan_engine_core::{
    Color,
    glam::{DVec3, Vec3},
};

/// The light that comes from all around. The default is plain white, under which everything shows its own colour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ambient {
    /// What a surface that faces up gets.
    pub sky: Color,
    /// What one that faces down gets. Walls and billboards get the mean of the two.
    pub ground: Color,
    /// What both are multiplied by.
    pub intensity: f32,
}

impl Ambient {
    /// None, to leave it all to the lights.
    pub const DARK: Self = Self::even(Color::WHITE, 0.0);

    /// The same from every side.
    pub const fn even(color: Color, intensity: f32) -> Self {
        Self::hemisphere(color, color, intensity)
    }

    /// One colour from above, and another from below.
    pub const fn hemisphere(sky: Color, ground: Color, intensity: f32) -> Self {
        Self { sky, ground, intensity }
    }
}

impl Default for Ambient {
    fn default() -> Self {
        Self::even(Color::WHITE, 1.0)
    }
}

/// A light that casts no shadow. A mesh takes it by the cosine of its angle. A billboard stands for something round,
/// and takes it in full from any side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Light {
    /// Like the sun.
    #[non_exhaustive]
    Directional {
        /// The way that it shines.
        direction: Vec3,
        /// Its colour.
        color: Color,
        /// What that is multiplied by.
        intensity: f32,
    },
    /// Like a lamp. At a fraction `d` of its range, `(1 - d²)²` of it is left.
    #[non_exhaustive]
    Point {
        /// Where it is.
        position: DVec3,
        /// How far it reaches.
        range: f32,
        /// Its colour.
        color: Color,
        /// What that is multiplied by.
        intensity: f32,
    },
}

impl Light {
    /// The most that a scene can have.
    pub const MAX_COUNT: usize = 32;

    /// See [`Directional`](Self::Directional).
    pub fn directional(direction: impl Into<Vec3>, color: Color, intensity: f32) -> Self {
        Self::Directional { direction: direction.into(), color, intensity }
    }

    /// See [`Point`](Self::Point).
    pub fn point(position: impl Into<DVec3>, range: f32, color: Color, intensity: f32) -> Self {
        Self::Point { position: position.into(), range, color, intensity }
    }
}
