//! Made-up towns and roads, and the lamps along them.

use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::{Result, prelude::*};

/// In metres, as a national grid has them. Lamps and towns are measured from here.
pub(crate) const ORIGIN: DVec2 = DVec2::new(650_000.0, 6_600_000.0);
pub(crate) const EXTENT: Vec2 = Vec2::new(240_000.0, 150_000.0);
const LAMPS: usize = 500_000;
const TOWNS: usize = 900;

const SYLLABLES: [&str; 16] =
    ["Al", "Björ", "Ek", "Fal", "Gran", "Hol", "Is", "Karl", "Lin", "Mal", "Nor", "Ron", "Sand", "Tor", "Ull", "Väs"];
const ENDINGS: [&str; 10] = ["berg", "by", "dal", "fors", "hamn", "holm", "näs", "sund", "torp", "vik"];

pub(crate) struct Town {
    pub(crate) name: String,
    position: Vec2,
    /// From 1 for the capital, down towards 0.
    weight: f32,
}

/// Each lamp keeps the number of its town.
pub(crate) struct Country {
    pub(crate) towns: Vec<Town>,
    pub(crate) lamps: Layer<usize>,
    pub(crate) names: MapLabels,
}

impl Country {
    pub(crate) fn settle() -> Result<Self> {
        let (atlas, mut rng) = (Atlas::new(), Rng::with_seed(11));
        let towns: Vec<_> = (1..=TOWNS).map(|rank| Town::new(rank, &mut rng)).collect();

        let glow = |x, y| (1.0 - (UVec2::new(x, y).as_vec2() - 7.5).length() / 8.0).max(0.0);
        let lamp = Sprite::new(atlas.add_image(Image::from_fn([16, 16], |x, y| Color::WHITE.with_alpha(glow(x, y)))?)?);
        let mut lamps = Layer::with_data(&atlas).with_origin(ORIGIN)?.with_blend(Blend::Additive);
        let total: f32 = towns.iter().map(|town| town.weight).sum();
        let mut share = 0.0;
        for (number, town) in towns.iter().enumerate() {
            // Its road leads to the nearest town that is larger.
            let by_distance = |a: &Vec2, b: &Vec2| a.distance(town.position).total_cmp(&b.distance(town.position));
            let road_end = towns[..number].iter().map(|other| other.position).min_by(by_distance);
            share += town.weight / total;
            let count = (share * LAMPS as f32).round() as usize;
            for _ in lamps.len()..count.min(LAMPS) {
                let (position, color) = town.lamp(road_end, &mut rng);
                lamps.add_with(lamp.at(position).size([12.0, 12.0]).tint(color), number)?;
            }
        }

        let font = Font::truetype(&atlas, [dejavu::sans::regular()], TrueTypeOptions::default())?;
        let mut names = MapLabels::new(&atlas);
        names.set_spacing(46.0)?;
        for town in &towns {
            let name = Label::new(&font, &town.name).size(11.0 + (9.0 * town.weight.sqrt()).round()).pivot([0.5, 1.0]);
            let name = name.color(Color::hex(0xe8f0ff)).outline(2.0, Color::hex(0x070b18));
            names.add(MapLabel::new(town.position, name).offset([0.0, -8.0]).priority(town.weight))?;
        }
        Ok(Self { towns, lamps, names })
    }
}

impl Town {
    fn new(rank: usize, rng: &mut Rng) -> Self {
        let name = [SYLLABLES[rng.usize(..SYLLABLES.len())], ENDINGS[rng.usize(..ENDINGS.len())]].concat();
        // Waves make the coasts, and nobody lives in the sea.
        let is_land = |at: Vec2| (at.x / 2.1e4 + 1.4 * (at.y / 1.7e4).sin()).sin() * (at.y / 2.6e4 + 0.5).cos() > -0.25;
        let places = std::iter::repeat_with(|| (Vec2::new(rng.f32(), rng.f32()) - 0.5) * EXTENT);
        let position = places.take(100).find(|&at| is_land(at) && (at / EXTENT).length() < 0.52).unwrap_or_default();
        Self { name, position, weight: (rank as f32).powf(-0.8) }
    }

    /// One on its winding road, or in its streets, which are whiter towards the middle.
    fn lamp(&self, road_end: Option<Vec2>, rng: &mut Rng) -> (Vec2, Color) {
        if let Some(end) = road_end.filter(|_| rng.f32() < 0.2) {
            let (way, along) = (end - self.position, rng.f32());
            let bend = (along * TAU).sin() * 0.05 + (along * TAU * 2.5).sin() * 0.012;
            return (self.position + way * along + way.perp() * bend, Color::hex(0x4f9dff).with_alpha(0.3));
        }
        let (angle, out) = (rng.f32() * TAU, -(1.0 - rng.f32()).ln());
        let sprawl = 1.0 + 0.35 * (angle * 5.0 + self.position.x).sin() + 0.2 * (angle * 11.0).sin();
        let offset = Vec2::from_angle(angle) * out * sprawl * 3600.0 * self.weight.sqrt();
        let along_street = if rng.bool() { Vec2::new(1.0, 60.0) } else { Vec2::new(60.0, 1.0) };
        let color = Color::hex(0xffd9a0).lerp(Color::hex(0xff6a1a), (out / 1.5).min(1.0));
        (self.position + (offset / along_street).round() * along_street, color.with_alpha(0.4))
    }
}
