//! The `lights` and `shadows` workloads, which light a floor that fills the screen and has a normal map.

use std::f32::consts::PI;

use spriggan::{FrameStats, Result, Target, prelude::*};

use crate::{
    measure::Contender,
    workload::{self, TARGET_SIZE},
};

const TILE: f32 = 64.0;
const LIGHTS_A_PIXEL: f32 = 4.0;
/// Each has four edges.
const BOXES: u32 = 500;
const BOX_SIZE: f32 = 16.0;
/// The others are so far to the right that none is in view.
const OUT_OF_VIEW: f32 = 10_000.0;

pub(crate) struct Floor {
    layer: Layer,
    lights: Lights,
    /// With the position and the velocity of each.
    moving: Vec<(LightId, Vec2, Vec2)>,
    renderer: SpriteRenderer,
}

impl Floor {
    /// `count` moving lights, of which about four reach each pixel.
    pub(crate) fn new(count: u32, shadows: Shadows) -> Result<Self> {
        let area = TARGET_SIZE.as_vec2().element_product();
        Self::with_range(count, (LIGHTS_A_PIXEL * area / (count as f32 * PI)).sqrt(), shadows)
    }

    /// Four moving lights that each cover the screen.
    pub(crate) fn flooded() -> Result<Self> {
        Self::with_range(LIGHTS_A_PIXEL as u32, TARGET_SIZE.as_vec2().length(), Shadows::None)
    }

    /// Adds still lights that are out of view.
    pub(crate) fn with_unseen(mut self, count: u32) -> Result<Self> {
        for (position, _) in workload::sprites(count) {
            self.lights.add(Light2d::point(position + Vec2::X * OUT_OF_VIEW, 50.0))?;
        }
        Ok(self)
    }

    /// Adds boxes, which are drawn, and are occluders too if `cast_shadows`.
    pub(crate) fn with_boxes(mut self, cast_shadows: bool) -> Result<Self> {
        for (position, velocity) in workload::sprites(BOXES + 1000).skip(1000) {
            let block = Sprite::new(FrameId::SOLID).at(position).size([BOX_SIZE; 2]).rotation(velocity.to_angle());
            self.layer.add(block)?;
            if cast_shadows {
                let shape = Occluder::rect(Rect::new([-BOX_SIZE / 2.0; 2], [BOX_SIZE; 2]));
                self.lights.add_occluder(shape.at(position).rotation(velocity.to_angle()))?;
            }
        }
        Ok(self)
    }

    fn with_range(count: u32, range: f32, shadows: Shadows) -> Result<Self> {
        let atlas = Atlas::new();
        let bumps = |x: u32, y: u32| {
            Color::BLACK.lerp(Color::WHITE, 0.7 + 0.2 * (x as f32 * PI / 8.0).sin() * (y as f32 * PI / 8.0).sin())
        };
        let tile = atlas.add_image(Image::from_fn([TILE as u32; 2], bumps)?)?;
        Relief::default().add_normals(&atlas, [tile])?;
        let (mut layer, tiles) = (Layer::new(&atlas), (TARGET_SIZE.as_vec2() / TILE).ceil().as_uvec2());
        let corners =
            (0..tiles.element_product()).map(|number| UVec2::new(number % tiles.x, number / tiles.x).as_vec2() * TILE);
        layer.extend(corners.map(|corner| Sprite::new(tile).at(corner).pivot(Vec2::ZERO)))?;

        let (mut lights, mut moving) = (Lights::new(), Vec::new());
        lights.add(Light2d::ambient(Color::hex(0x202030)))?;
        for (position, velocity) in workload::sprites(count) {
            let color = Color::hex(0xff8040).lerp(Color::hex(0x4080ff), velocity.to_angle().abs() / PI);
            moving.push((
                lights.add(Light2d::point(position, range).color(color).shadows(shadows))?,
                position,
                velocity,
            ));
        }
        Ok(Self { layer, lights, moving, renderer: SpriteRenderer::new() })
    }
}

impl Contender for Floor {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        for (light, position, velocity) in &mut self.moving {
            workload::bounce(position, velocity);
            self.lights.edit(*light, |light| light.position = *position)?;
        }
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, self.lights.on(&mut self.layer)))?)
    }
}
