//! Figures of rounded rods, and their pictures from any side.

use spriggan::{ImageError, UVec2, prelude::*};

const SIZE: UVec2 = UVec2::new(56, 88);
/// The pixel that a figure stands on.
const FEET: Vec2 = Vec2::new(28.0, 84.0);
const PIXELS_PER_METRE: f32 = 40.0;
const LOOKING_DOWN: f32 = 0.22;
const INK: Color = Color::hex(0x1c1428);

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
    pub(crate) fn paint(&self, turn: f32) -> Result<Image, ImageError> {
        let to_model = Quat::from_rotation_y(turn) * Quat::from_rotation_x(-LOOKING_DOWN);
        let plain = Image::from_fn(SIZE, |x, y| {
            let across = (UVec2::new(x, y).as_vec2() + 0.5 - FEET) / PIXELS_PER_METRE;
            self.color_along(to_model * Vec3::new(across.x, -across.y, 3.0), to_model).unwrap_or_default()
        })?;
        Image::from_fn(SIZE, |x, y| {
            let filled = |x, y| plain.pixel([x, y]).filter(|color| color.a > 0);
            let beside = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            let outline = || beside.into_iter().find_map(|(x, y)| filled(x, y)).map(|color| color.lerp(INK, 0.8));
            filled(x, y).or_else(outline).unwrap_or_default()
        })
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
