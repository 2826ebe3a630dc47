use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::{LendMut, Renderable, Result, prelude::*};
use spriggan_example_support::{caption, walk_cycle};

use crate::hills::{REACH, ground_at};

/// Each kind's frame and name, how many there are, and how near the camp and how far from it they grow.
const PLANTS: [(&str, &str, u32, f32, f32); 11] = [
    ("pine", "Pine", 1500, 21.0, REACH),
    ("oak", "Oak", 220, 20.0, REACH),
    ("autumn_oak", "Autumn oak", 160, 20.0, REACH),
    ("birch", "Birch", 160, 19.0, 50.0),
    ("bush", "Bramble", 110, 7.0, 30.0),
    ("rock", "Boulder", 40, 6.0, 26.0),
    ("mushroom", "Toadstool", 30, 4.0, 18.0),
    ("grass", "Grass", 1300, 3.2, 26.0),
    ("flower_0", "Daisy", 110, 3.5, 20.0),
    ("flower_1", "Campion", 110, 3.5, 20.0),
    ("flower_2", "Bluebell", 110, 3.5, 20.0),
];

/// Those that stay near the camp: frame, name, and place on the map.
const NEIGHBOURS: [(&str, &str, [f32; 2]); 9] = [
    ("fox", "Rusty", [2.4, 0.6]),
    ("owl", "Hoot", [5.0, -4.5]),
    ("bunny_0", "Clover", [-6.5, -2.5]),
    ("slime", "Puddle", [5.6, 3.0]),
    ("stump", "Stump", [-2.0, -1.6]),
    ("lantern_post", "Lantern", [-4.2, 1.6]),
    ("autumn_oak", "Autumn oak", [-9.0, -7.0]),
    ("oak", "Oak", [10.5, -9.5]),
    ("birch", "Birch", [-4.5, -11.0]),
];
const NAMED: usize = 4;

/// All that stands on the hills, in one draw call, and the nameplates over it.
pub(crate) struct Woods {
    pub(crate) things: Billboards<&'static str>,
    plates: Layer,
    halo: Billboards,
    walker: (usize, [FrameId; 4]),
    selected: Option<usize>,
}

impl Woods {
    pub(crate) fn plant(atlas: &Atlas, art: &Sheet, rng: &mut Rng) -> Result<Self> {
        let mut things = Billboards::with_data(atlas)
            .with_orientation(Orientation::UPRIGHT)?
            .with_cutoff(0.5)?
            .with_pixels_per_unit(62.0)?;
        things.set_lit(true);
        things.set_alpha_to_coverage(true);
        let mut plates = Layer::new(atlas);
        plates.enable_hosting(Hosting::TEST)?;
        plates.set_snaps_to_pixels(true);

        let steps = walk_cycle(art)?;
        let walker = things.add_with(Sprite::new(steps[0]), "Sprig")?;
        for (frame, name, place) in NEIGHBOURS {
            things.add_with(Sprite::new(art.frame(frame)?).at(ground_at(place.into())), name)?;
        }
        for index in 0..=NAMED {
            let (name, height) = things.get(index).map(|thing| (*thing.data(), thing.size().y))?;
            let plate = plates.add(Sprite::new(caption(atlas, name)?).pivot([0.5, 1.0]))?;
            plates.set_anchor(plate, Anchor::on(&things.node(index)?, Vec3::Y * height).offset([0.0, -4.0]))?;
        }

        for (frame, name, count, nearest, furthest) in PLANTS {
            let plant = Sprite::new(art.frame(frame)?);
            things.extend_with((0..count).map(|_| {
                let place = Vec2::from_angle(rng.f32() * TAU) * (nearest + (furthest - nearest) * rng.f32());
                let root = ground_at(place) - Vec3::Y * 0.06;
                (plant.at(root).scale(0.75 + rng.f32() * 0.45).flip_x(rng.bool()), name)
            }))?;
        }

        let mut halo = Billboards::new(atlas).with_blend(Blend::Additive);
        halo.set_depth_bias(-0.4)?;
        halo.add(Sprite::new(art.frame("glow")?).size(Vec2::ONE).tint(Color::hex(0xffe9a8)).visible(false))?;
        Ok(Self { things, plates, halo, walker: (walker, steps), selected: None })
    }

    /// The mascot goes round the camp and behind the knoll, and its nameplate goes with it.
    pub(crate) fn stroll(&mut self, seconds: f32) -> Result {
        let (walker, steps) = self.walker;
        let place = Vec2::new(3.0, -2.5) + Vec2::from_angle(2.3 - seconds * 0.2) * 6.2;
        self.things.edit(walker)?.set_position(ground_at(place)).set_frame(steps[(seconds * 7.0) as usize % 4])?;
        Ok(())
    }

    /// Moves the halo to a thing, and returns its name.
    pub(crate) fn select(&mut self, thing: Option<usize>) -> Result<Option<&'static str>> {
        if let Some(old) = std::mem::replace(&mut self.selected, thing) {
            self.things.set_style(old, Style::default())?;
        }
        self.halo.edit(0)?.set_visible(thing.is_some());
        let Some(thing) = thing else { return Ok(None) };
        self.things.set_style(thing, Style::default().lit(false))?;
        let (name, size) = self.things.get(thing).map(|thing| (*thing.data(), thing.size()))?;
        self.halo.edit(0)?.set_size(size * 2.2);
        self.halo.follow(0, &self.things.node(thing)?, Vec3::Y * size.y / 2.0)?;
        Ok(Some(name))
    }

    pub(crate) fn in_scene(&mut self) -> impl LendMut<dyn Renderable> {
        (self.things.in_scene(), self.halo.in_scene(), self.plates.in_scene())
    }
}
