use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::{Result, prelude::*};

const GLOW: Color = Color::hex(0xc8f060);

/// Specks of light that drift and pulse.
#[derive(Debug)]
pub struct Fireflies {
    /// Their additive layer, to draw.
    pub layer: Layer<Firefly>,
}

/// What the layer keeps with each speck.
#[derive(Clone, Copy, Debug)]
pub struct Firefly {
    /// Where it lingers, in fractions of the area.
    home: Vec2,
    phase: f32,
}

impl Fireflies {
    /// `count` of them, each a halo and a core.
    pub fn new(atlas: &Atlas, art: &Sheet, count: usize) -> Result<Self> {
        let (glow, mut rng) = (Sprite::new(art.frame("glow")?), Rng::with_seed(5));
        let mut layer = Layer::with_data(atlas).with_blend(Blend::Additive);
        for _ in 0..count {
            let firefly = Firefly { home: Vec2::new(rng.f32(), rng.f32()), phase: rng.f32() * TAU };
            let halo = glow.scale(0.14 + rng.f32() * 0.16);
            layer.extend_with([(halo.tint(GLOW), firefly), (halo.scale(0.3), firefly)])?;
        }
        Ok(Self { layer })
    }

    /// Places them in `area` for this time. If the area moves on, those that it leaves behind reappear ahead.
    pub fn drift(&mut self, area: Rect, time: f32) {
        let ColumnsMut { mut positions, mut looks, data, .. } = self.layer.columns_mut();
        for ((position, look), Firefly { home, phase }) in positions.iter_mut().zip(looks.iter_mut()).zip(data) {
            let wander = Vec2::new((time * 0.5 + *phase).sin() * 36.0, (time * 0.7 + *phase * 3.0).sin() * 18.0);
            *position = area.min + (*home * area.size() - area.min).rem_euclid(area.size()) + wander;
            look.set_opacity(0.5 + 0.4 * (time * 1.8 + *phase * 5.0).sin());
        }
    }
}
