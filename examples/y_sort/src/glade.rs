//! The turf, what grows on it, and the light.

use fastrand::Rng;
use spriggan::{Result, prelude::*};
use spriggan_example_support::scatter;

/// What every window shows. One of another shape sees more of the forest too.
pub(crate) const WORLD: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(1280.0, 720.0) };
pub(crate) const CLEARING: Rect = Rect { min: Vec2::new(210.0, 250.0), max: Vec2::new(1070.0, 650.0) };
/// The tint of everything that is not being pointed at.
pub(crate) const EVENING: Color = Color::hex(0xcbc3c3);

const TURF: Color = Color::hex(0x5c86a8);
const SUNLIGHT: Color = Color::hex(0xd8e070);
const LAMPLIGHT: Color = Color::hex(0xffb04a);
const TILE: f32 = 128.0;

/// A frame's name, where it stands, and its scale. They are in no order: the layer sorts them.
const LANDMARKS: &[(&str, [f32; 2], f32)] = &[
    ("autumn_oak", [880.0, 385.0], 1.0),
    ("oak", [330.0, 480.0], 0.95),
    ("birch", [560.0, 300.0], 0.8),
    ("birch", [1040.0, 610.0], 0.85),
    ("rock", [770.0, 570.0], 1.1),
    ("rock", [820.0, 586.0], 0.6),
    ("rock", [420.0, 290.0], 0.8),
    ("bush", [500.0, 620.0], 1.0),
    ("bush", [975.0, 415.0], 0.85),
    ("bush", [700.0, 250.0], 0.9),
    ("bush", [225.0, 560.0], 0.9),
    ("mushroom", [385.0, 500.0], 0.8),
    ("mushroom", [412.0, 510.0], 0.5),
    ("mushroom", [828.0, 400.0], 0.65),
    ("mushroom", [1000.0, 628.0], 0.6),
];

pub(crate) struct Glade {
    /// All that stands on the ground. Each has its pivot at its feet, and a handle to be dragged by.
    pub(crate) things: Layer,
    ground: Layer,
    light: Layer<Lamp>,
    turf: Handle,
    shadow: Sprite,
    glow: Sprite,
}

/// Where a glow is on the thing that carries it.
pub(crate) struct Lamp {
    carrier: Handle,
    offset: Vec2,
}

impl Glade {
    pub(crate) fn new(atlas: &Atlas, art: &Sheet, rng: &mut Rng) -> Result<Self> {
        let glow = Sprite::new(art.frame("glow")?);
        let mut ground = Layer::new(atlas).with_sampling(Sampling::LINEAR.wrap(Wrap::Repeat));
        let turf = ground.spawn(Sprite::new(art.frame("turf")?).pivot(Vec2::ZERO).tint(TURF))?;
        ground.add(glow.at(CLEARING.center()).size(CLEARING.size() * 1.9).tint(SUNLIGHT.with_alpha(0.5)))?;

        let mut glade = Self {
            things: Layer::new(atlas),
            ground,
            light: Layer::with_data(atlas).with_blend(Blend::Additive),
            turf,
            shadow: Sprite::new(art.frame("shadow")?),
            glow,
        };
        glade.plant_forest(art, rng)?;
        glade.plant_clearing(art, rng)?;
        Ok(glade)
    }

    /// Adds a group of a shadow and then `parts`, whose positions are relative to its feet.
    pub(crate) fn stand<const N: usize>(
        &mut self,
        feet: impl Into<Vec2>,
        scale: f32,
        parts: [Sprite; N],
    ) -> Result<Handle> {
        let group =
            self.things.spawn_group(feet, [self.shadow.at([0.0, -2.0]).scale(0.85)].into_iter().chain(parts))?;
        self.things.edit(group)?.set_scale(scale).set_tint(EVENING);
        Ok(group)
    }

    /// Adds a glow that follows `carrier`.
    pub(crate) fn add_lamp(&mut self, carrier: Handle, offset: [f32; 2], scale: f32, color: Color) -> Result {
        self.light.add_with(self.glow.scale(scale).tint(color), Lamp { carrier, offset: offset.into() })?;
        Ok(())
    }

    /// Stretches the turf over all that is `visible`, and brings each glow to its carrier.
    pub(crate) fn update(&mut self, visible: Rect) -> Result {
        let mut turf = self.ground.edit(self.turf)?;
        turf.set_position(visible.min).set_size(visible.size());
        turf.set_scroll(visible.min / TILE).set_tiling(visible.size() / TILE);

        let ColumnsMut { mut positions, data, .. } = self.light.columns_mut();
        for (position, Lamp { carrier, offset }) in positions.iter_mut().zip(data) {
            let carrier = self.things.index_of(*carrier)?;
            let columns = self.things.columns();
            *position = columns.positions[carrier] + columns.looks[carrier].axes() * *offset;
        }
        Ok(())
    }

    pub(crate) fn layers(&mut self) -> (&mut Layer, &mut Layer, &mut Layer<Lamp>) {
        (&mut self.ground, &mut self.things, &mut self.light)
    }

    /// Trees on a shaken grid, wherever they would not hide the clearing.
    fn plant_forest(&mut self, art: &Sheet, rng: &mut Rng) -> Result {
        let kinds = ["pine", "pine", "pine", "pine", "oak", "oak", "birch", "autumn_oak"];
        let (middle, radius) = (Vec2::new(640.0, 530.0), Vec2::new(560.0, 350.0));
        for row in -3..11 {
            for column in -4..15 {
                let corner = Vec2::new(column as f32 + (row % 2) as f32 / 2.0, row as f32) * Vec2::new(125.0, 120.0);
                let feet = scatter(rng, Rect::new(corner, [55.0; 2]));
                if ((feet - middle) / radius).length() > 1.0 {
                    let tree = Sprite::new(art.frame(kinds[rng.usize(..kinds.len())])?);
                    let shade = Color::hex(0x6f8fb8).lerp(Color::hex(0xd0dce8), rng.f32());
                    self.stand(feet, 0.68 + rng.f32() * 0.25, [tree.tint(shade)])?;
                }
            }
        }
        Ok(())
    }

    fn plant_clearing(&mut self, art: &Sheet, rng: &mut Rng) -> Result {
        for &(name, feet, scale) in LANDMARKS {
            self.stand(feet, scale, [Sprite::new(art.frame(name)?)])?;
        }
        let owl = Sprite::new(art.frame("owl")?).at([0.0, -42.0]).scale(0.85);
        self.stand([915.0, 530.0], 0.95, [Sprite::new(art.frame("stump")?), owl])?;

        for feet in [[505.0, 435.0], [735.0, 345.0], [650.0, 670.0]] {
            let post = self.stand(feet, 0.9, [Sprite::new(art.frame("lantern_post")?)])?;
            self.add_lamp(post, [14.0, -100.0], 1.2, LAMPLIGHT.with_alpha(0.65))?;
            self.add_lamp(post, [14.0, -30.0], 3.0, LAMPLIGHT.with_alpha(0.2))?;
        }

        // These are plain sprites, which sort among the groups.
        for (name, patches) in [("grass", 34), ("flower_0", 7), ("flower_1", 7), ("flower_2", 7)] {
            let plant = Sprite::new(art.frame(name)?).tint(EVENING);
            for _ in 0..patches {
                let patch = scatter(rng, CLEARING.grown(90.0));
                for _ in 0..3 {
                    let feet = scatter(rng, Rect::new(patch, [60.0, 30.0]));
                    self.things.spawn(plant.at(feet).scale(0.5 + rng.f32() * 0.35).flip_x(rng.bool()))?;
                }
            }
        }
        Ok(())
    }
}
