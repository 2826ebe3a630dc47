//! What every contender draws and simulates.

use std::{fmt, ops::IndexMut};

use clap::ValueEnum;
use spriggan::{Color, Image, ImageError, UVec2, Vec2, wgpu};

pub(crate) const TARGET_SIZE: UVec2 = UVec2::new(1920, 1080);
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
pub(crate) const SPRITE_SIZE: f32 = 4.0;
/// How many views fit along each side of a world.
pub(crate) const WORLD_SPREAD: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Workload {
    /// Nothing changes.
    Static,
    /// Every hundredth sprite moves.
    Sparse,
    /// All move and bounce.
    Moving,
    /// All move, and are drawn in y order.
    Ysort,
    /// Still, blended billboards under an orbiting camera, sorted every frame.
    Billboards,
    /// Still sprites over a hundred times the view's area, under a panning camera.
    World,
    /// The same, with ten times as many.
    WorldLarge,
    /// A thousand moving sprites in ten layers.
    Small,
    /// Still creatures of 26x37, of which most are hidden.
    Crowd,
    /// The same, moving.
    CrowdMoving,
    /// The same, moving and drawn in y order.
    CrowdYsort,
    /// That, with creatures from half of that size to one and a half times it.
    CrowdYsortMixed,
}

impl Workload {
    pub(crate) fn count(self, full_count: u32) -> u32 {
        match self {
            Self::WorldLarge => full_count.saturating_mul(10),
            Self::Small => 1000,
            _ => full_count,
        }
    }

    pub(crate) fn layers(self) -> u32 {
        if self == Self::Small { 10 } else { 1 }
    }

    pub(crate) fn is_world(self) -> bool {
        matches!(self, Self::World | Self::WorldLarge)
    }

    pub(crate) fn is_crowd(self) -> bool {
        matches!(self, Self::Crowd | Self::CrowdMoving | Self::CrowdYsort | Self::CrowdYsortMixed)
    }

    pub(crate) fn is_y_sorted(self) -> bool {
        matches!(self, Self::Ysort | Self::CrowdYsort | Self::CrowdYsortMixed)
    }

    pub(crate) fn moves_all(self) -> bool {
        self.is_y_sorted() || matches!(self, Self::Moving | Self::Small | Self::CrowdMoving)
    }

    /// Whether the Bevy peer does the same.
    pub(crate) fn is_in_bevy(self) -> bool {
        !matches!(self, Self::Billboards | Self::WorldLarge | Self::Small) && !self.is_crowd()
    }

    /// Positions and velocities, the same in every run.
    pub(crate) fn sprites(self, count: u32) -> impl Iterator<Item = (Vec2, Vec2)> {
        let spread = if self.is_world() { WORLD_SPREAD } else { 1.0 };
        sprites(count).map(move |(position, velocity)| (position * spread, velocity))
    }

    /// Moves the sprites by one frame. `P` is a slice, or a column that tracks what is written to it.
    pub(crate) fn simulate<P>(self, positions: &mut P, velocities: &mut [Vec2])
    where
        P: IndexMut<usize, Output = Vec2> + std::ops::DerefMut<Target = [Vec2]>,
    {
        if self.moves_all() {
            bounce_all(positions, velocities);
        } else if self == Self::Sparse {
            (0..velocities.len()).step_by(100).for_each(|i| bounce(&mut positions[i], &mut velocities[i]));
        }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// The point of a world that is at the view's top left.
pub(crate) fn panned_to(frame: u32) -> Vec2 {
    TARGET_SIZE.as_vec2() * (WORLD_SPREAD - 1.0) / 2.0 + Vec2::X * 3.0 * frame as f32
}

/// Out of line, so that every contender runs the very same code.
#[inline(never)]
fn bounce_all(positions: &mut [Vec2], velocities: &mut [Vec2]) {
    positions.iter_mut().zip(velocities).for_each(|(position, velocity)| bounce(position, velocity));
}

#[inline]
pub(crate) fn bounce(position: &mut Vec2, velocity: &mut Vec2) {
    let middle = TARGET_SIZE.as_vec2() / 2.0;
    *position += *velocity;
    *velocity = Vec2::select((*position - middle).abs().cmpgt(middle), -*velocity, *velocity);
}

/// Positions and velocities, the same in every run.
pub(crate) fn sprites(count: u32) -> impl Iterator<Item = (Vec2, Vec2)> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut point = move || Vec2::new(random.f32(), random.f32());
    (0..count).map(move |_| (point() * TARGET_SIZE.as_vec2(), (point() - 0.5) * 4.0))
}

/// A soft-edged disc whose colour varies, so that a wrong order changes the picture.
pub(crate) fn disc() -> Result<Image, ImageError> {
    Image::from_fn([16, 16], |x, y| {
        let from_centre = UVec2::new(x, y).as_vec2().distance(Vec2::splat(7.5));
        Color::rgb(255, x as u8 * 16, y as u8 * 16).with_alpha(8.0 - from_centre)
    })
}
