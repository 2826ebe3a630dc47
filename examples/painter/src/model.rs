//! Figures of rounded rods, and their pictures from any side.

use spriggan::{ImageError, UVec2, prelude::*};

use crate::canvas::{INK, outlined};

/// How a figure is framed.
pub(crate) struct Lens {
    pub(crate) size: [u32; 2],
    /// The pixel that it stands on.
    pub(crate) feet: [f32; 2],
    pub(crate) pixels_per_metre: f32,
    pub(crate) looking_down: f32,
}

struct Rod {
    ends: [Vec3; 2],
    radii: [f32; 2],
    color: Color,
}

impl Rod {
    fn distance(&self, point: Vec3) -> f32 {
        let (along, from) = (self.ends[1] - self.ends[0], point - self.ends[0]);
        let t = (from.dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
        from.distance(along * t) - (self.radii[0] + (self.radii[1] - self.radii[0]) * t)
    }
}

/// In metres, standing on the origin and facing +Z. Nothing of it is below the ground.
#[derive(Default)]
pub(crate) struct Model(Vec<Rod>);

impl Model {
    pub(crate) fn rod(mut self, from: [f32; 3], to: [f32; 3], radii: [f32; 2], color: u32) -> Self {
        self.0.push(Rod { ends: [from.into(), to.into()], radii, color: Color::hex(color) });
        self
    }

    pub(crate) fn ball(self, center: [f32; 3], radius: f32, color: u32) -> Self {
        self.rod(center, center, [radius; 2], color)
    }

    /// Adds what `half` does for each side: -1 and 1.
    pub(crate) fn both(self, half: impl Fn(Self, f32) -> Self) -> Self {
        [-1.0, 1.0].into_iter().fold(self, half)
    }

    /// Turned clockwise as seen from above, in four shades, with an outline.
    pub(crate) fn paint(&self, lens: &Lens, turn: f32) -> Result<Image, ImageError> {
        let to_model = Quat::from_rotation_y(turn) * Quat::from_rotation_x(-lens.looking_down);
        let plain = Image::from_fn(lens.size, |x, y| {
            let across = (UVec2::new(x, y).as_vec2() + 0.5 - Vec2::from(lens.feet)) / lens.pixels_per_metre;
            self.color_along(to_model * Vec3::new(across.x, -across.y, 3.0), to_model).unwrap_or_default()
        })?;
        outlined(&plain)
    }

    fn color_along(&self, mut point: Vec3, to_model: Quat) -> Option<Color> {
        for _ in 0..80 {
            let rod = self.0.iter().min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))?;
            let distance = rod.distance(point).max(-point.y);
            if distance < 0.003 {
                let normal =
                    Vec3::AXES.map(|axis| rod.distance(point + axis * 0.01) - rod.distance(point - axis * 0.01));
                let light = Vec3::from(normal).normalize_or_zero().dot(to_model * Vec3::new(-0.3, 0.7, 0.65));
                return Some(match light {
                    0.9.. => rod.color.lerp(Color::WHITE, 0.3),
                    0.5.. => rod.color,
                    0.1.. => rod.color.lerp(INK, 0.25),
                    _ => rod.color.lerp(INK, 0.48),
                });
            }
            point += to_model * Vec3::NEG_Z * distance * 0.8;
        }
        None
    }
}
