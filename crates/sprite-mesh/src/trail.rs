use std::collections::VecDeque;

use spriggan_engine_core::{Tick, Vec2};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_handle::{Handle, Handles};
use spriggan_sprite_store::SpriteError;

use crate::{Mesh2d, Mesh2dError, Meshes2d, Rope};

/// However long it lasts and however short the frames are, it keeps no more points than this.
const MOST_POINTS: f32 = 256.0;

/// A [`Rope`] through the places where something has been. The rope's first point is the head, and its widths and colours go by age.
///
/// ```
/// # use std::time::Duration;
/// # use spriggan_engine_core::Color;
/// # use spriggan_sprite_2d::Layer;
/// # use spriggan_sprite_atlas::{Atlas, FrameId};
/// # use spriggan_sprite_mesh::{Rope, Trail};
/// # let (mut layer, streak, tick) = (Layer::new(&Atlas::new()), FrameId::SOLID, Duration::from_millis(16));
/// let mut trail = Trail::spawn(&mut layer, Rope::new(streak, 8.0).taper(0.0), 0.4)?;
/// // In each frame:
/// trail.advance(&mut layer, tick, [120.0, 80.0])?;
/// # Ok::<(), spriggan_sprite_mesh::Mesh2dError>(())
/// ```
#[derive(Debug)]
pub struct Trail {
    sprite: Handle,
    rope: Rope,
    seconds: f32,
    /// Each with its age, from the head.
    points: VecDeque<(Vec2, f32)>,
    mesh: Mesh2d,
}

impl Trail {
    /// Adds the sprite of an empty trail, each point of which lasts so many seconds.
    ///
    /// # Errors
    ///
    /// The time is not above zero, or the rope's frame is not of the layer's atlas.
    pub fn spawn<T: Default>(layer: &mut Layer<T>, rope: Rope, seconds: f32) -> Result<Self, Mesh2dError> {
        if !(seconds.is_normal() && seconds > 0.0) {
            return Err(SpriteError::OutOfRange("time that a trail lasts").into());
        }
        let mut mesh = Mesh2d::new();
        let sprite = layer.spawn_mesh(Vec2::ZERO, mesh.push_rope(&rope, &[Vec2::ZERO, Vec2::X]))?;
        mesh.clear();
        layer.set_mesh(sprite, &mesh)?;
        Ok(Self { sprite, rope, seconds, points: VecDeque::new(), mesh })
    }

    /// Its sprite, which stands at its head and is sorted from there.
    pub fn sprite(&self) -> Handle {
        self.sprite
    }

    /// Ages it, and moves its head.
    ///
    /// # Errors
    ///
    /// Its sprite is not in this layer, or the position is not finite.
    pub fn advance<T>(
        &mut self,
        layer: &mut Layer<T>,
        tick: impl Into<Tick>,
        head: impl Into<Vec2>,
    ) -> Result<(), Mesh2dError> {
        let (head, step) = (head.into(), tick.into().seconds());
        SpriteError::check_finite(head.is_finite(), "head of a trail")?;
        layer.edit(self.sprite)?.set_position(head);
        self.points.iter_mut().for_each(|(_, age)| *age += step);
        if self.points.len() > 1 && self.points[1].1 - self.points[0].1 < self.seconds / MOST_POINTS {
            self.points.pop_front();
        }
        self.points.push_front((head, 0.0));

        // The tail slides along its last step, so that it does not shorten in jumps.
        let alive = self.points.partition_point(|&(_, age)| age < self.seconds);
        self.points.truncate(alive + 1);
        if let Some(&(old, old_age)) = self.points.get(alive) {
            let (young, young_age) = self.points[alive - 1];
            self.points[alive] = (young.lerp(old, (self.seconds - young_age) / (old_age - young_age)), self.seconds);
        }
        self.mesh.clear();
        self.rope
            .build(&mut self.mesh, self.points.iter().map(|&(point, age)| (point - head, Some(age / self.seconds))));
        layer.set_mesh(self.sprite, &self.mesh)
    }

    /// Forgets where it has been, as after a jump. That shows from the next [`advance`](Self::advance).
    pub fn clear(&mut self) {
        self.points.clear();
    }

    /// Removes its sprite.
    ///
    /// # Errors
    ///
    /// It was added to another layer.
    pub fn despawn<T>(self, layer: &mut Layer<T>) -> Result<(), Mesh2dError> {
        Ok(layer.despawn(self.sprite).map(drop)?)
    }
}
