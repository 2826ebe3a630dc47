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

/// A colour that things fade to with their distance from the camera. Make the background the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub(crate) color: Color,
    /// Each kind sets some of these and leaves the rest at zero, so that the shader needs no branch.
    pub(crate) start: f32,
    pub(crate) slope: f32,
    pub(crate) density: f32,
    pub(crate) density_squared: f32,
}

impl Fog {
    pub(crate) const NONE: Self = Self::exponential(Color::BLACK, 0.0);

    /// None up to `start`, and all from `end`, which is further.
    pub const fn linear(color: Color, start: f32, end: f32) -> Self {
        Self { start, slope: 1.0 / (end - start), ..Self::exponential(color, 0.0) }
    }

    /// Leaves `exp(-density × distance)` of a thing's own colour.
    pub const fn exponential(color: Color, density: f32) -> Self {
        Self { color, start: 0.0, slope: 0.0, density, density_squared: 0.0 }
    }

    /// Leaves `exp(-(density × distance)²)` of it, which keeps near things clearer.
    pub const fn exponential_squared(color: Color, density: f32) -> Self {
        Self { density_squared: density * density, ..Self::exponential(color, 0.0) }
    }

    /// What things fade to.
    pub const fn color(&self) -> Color {
        self.color
    }

    pub(crate) fn is_valid(&self) -> bool {
        let rates = [self.slope, self.density, self.density_squared];
        self.start.is_finite() && rates.iter().all(|rate| (0.0..f32::INFINITY).contains(rate))
    }
}
