//! Random sprites, each tinted with a colour of its own.

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::support::*;

pub(super) const SIZE: UVec2 = UVec2::new(48, 40);

pub(super) struct Scatter {
    pub(super) random: Rng,
    pub(super) atlas: Atlas,
    frames: Vec<FrameId>,
    made: u32,
}

impl Scatter {
    /// Its frames are white, trimmed and turned, with texels of these alphas at random.
    pub(super) fn new(seed: u64, alphas: &[u8]) -> Self {
        let (mut random, atlas) = (Rng::with_seed(seed), Atlas::with_sampling(Sampling::NEAREST));
        let mut frames = vec![FrameId::SOLID];
        for turn in TURNS {
            let picture = paint([7, 5], |_, _| Color { a: *random.choice(alphas).unwrap(), ..WHITE });
            let kept = PixelRect::new([random.u32(..3), random.u32(..2)], [5, 4]);
            frames.extend([pack(&atlas, &picture, kept, turn), pack_whole(&atlas, &picture, turn)]);
        }
        Self { random, atlas, frames, made: 0 }
    }

    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + self.random.f32() * (high - low)
    }

    pub(super) fn pair(&mut self, low: f32, high: f32) -> Vec2 {
        Vec2::new(self.between(low, high), self.between(low, high))
    }

    /// Lets some of the sprites that follow show another frame as they turn.
    pub(super) fn add_directional_frame(&mut self) -> Result {
        let views = self.frames[1..5].to_vec();
        self.frames.extend([self.atlas.add_directional_frame(views)?; 3]);
        Ok(())
    }

    fn placed(&mut self, sprite: Sprite, position: Vec2) -> Sprite {
        let flip = Flip { x: self.random.bool(), y: self.random.bool(), diagonal: self.random.bool() };
        let rotation = if self.random.bool() { self.between(-TAU, TAU) / 2.0 } else { 0.0 };
        let z = self.random.i8(-3..=3).into();
        sprite.at(position).flip(flip).rotation(rotation).z(z).visible(self.random.u8(..12) > 0)
    }

    fn sprite(&mut self, position: Vec2) -> Sprite {
        self.made += 1;
        let frame = *self.random.choice(&self.frames).unwrap();
        let sprite = Sprite::new(frame).size(self.pair(6.0, 20.0)).tint(numbered(self.made));
        let sprite = match self.random.u8(..4) {
            0 => sprite.pivot(self.pair(-0.2, 1.2)),
            1 => sprite.scroll(self.pair(-0.6, 0.6)).tiling(self.pair(0.5, 1.6)),
            _ => sprite,
        };
        self.placed(sprite, position)
    }

    /// Loose sprites and nested containers, with the indices shuffled by removals. Outermost containers take one of
    /// `outer_orders`.
    pub(super) fn fill(&mut self, layer: &mut Layer, count: usize, outer_orders: &[ChildOrder]) -> Result {
        let mut containers = Vec::new();
        for _ in 0..count {
            let parent = self.random.choice(&containers).copied().filter(|_| self.random.bool());
            let position = if parent.is_some() { self.pair(-8.0, 8.0) } else { self.pair(0.0, 1.0) * SIZE.as_vec2() };
            let is_container = !outer_orders.is_empty() && self.random.u8(..5) == 0;
            let container = Sprite::container().size(self.pair(0.7, 1.3));
            let sprite = if is_container { self.placed(container, position) } else { self.sprite(position) };
            let handle = match parent {
                Some(parent) => layer.spawn_child(parent, sprite)?,
                None => layer.spawn(sprite)?,
            };
            if is_container {
                let orders = if parent.is_some() { &[ChildOrder::Z, ChildOrder::Y] } else { outer_orders };
                layer.set_child_order(handle, *self.random.choice(orders).unwrap())?;
                containers.push(handle);
            }
        }
        for _ in 0..count / 6 {
            let index = self.random.usize(..layer.len());
            if layer.get(index)?.frame() != FrameId::EMPTY {
                layer.remove(index)?;
            }
        }
        Ok(())
    }
}
