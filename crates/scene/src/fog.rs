use spriggan_engine_core::Color;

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
