//! Things that circle a pole, which stands at x = 0 and z = 0.

use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::{Result, prelude::*};

const TOP: Vec2 = Vec2::new(0.0, 48.0);
const GROUND: f32 = 498.0;

const CARDS: usize = 20;
const EMBLEMS: [&str; 10] =
    ["fox", "flower_0", "owl", "mushroom", "spriggan_0", "bush", "slime", "flower_2", "bunny_0", "stump"];
const DANCERS: [&str; 7] = ["spriggan_0", "bunny_1", "slime", "fox", "bunny_0", "owl", "slime"];
const RIBBONS: [u32; 5] = [0xff7a8a, 0xffd166, 0x7fe0a8, 0x7cc8ff, 0xcf9bff];
const AUTUMN: [u32; 5] = [0xffc94d, 0xff9838, 0xf0603c, 0xd8443c, 0xb5d45a];
/// The tint of whatever is farthest away.
const HAZE: Color = Color::hex(0x6f6aa8);

pub(crate) struct Maypole {
    pub(crate) layer: Layer,
    /// Each with the ribbon that it hangs from.
    cards: Vec<(Handle, Handle)>,
    dancers: Vec<Handle>,
    leaves: Vec<Leaf>,
}

struct Leaf {
    sprite: Handle,
    color: Color,
    radius: f32,
    y: f32,
    phase: f32,
}

impl Maypole {
    pub(crate) fn new(atlas: &Atlas, art: &Sheet) -> Result<Self> {
        let mut layer = Layer::new(atlas);

        let ring = layer.spawn(Sprite::container().at([0.0, GROUND]))?;
        layer.set_child_order(ring, ChildOrder::Y)?;
        // The pole is among the dancers, so that they pass behind it and in front.
        let pole = layer.spawn_group(Vec2::ZERO, pole(art)?)?;
        layer.set_parent(pole, ring)?;
        let mut dancers = Vec::new();
        for name in DANCERS {
            dancers.push(layer.spawn_child(ring, Sprite::new(art.frame(name)?).scale(0.72))?);
        }

        let face = Sprite::new(art.frame("card")?).pivot([0.5, 0.0]);
        let mut cards = Vec::new();
        for name in EMBLEMS.into_iter().cycle().take(CARDS) {
            let emblem = art.frame(name)?;
            let fit = 84.0 / atlas.frame(emblem)?.source_size.max_element() as f32;
            let emblem = Sprite::new(emblem).pivot([0.5, 0.5]).at([0.0, 82.0]).scale(fit.min(1.6));
            cards.push((layer.spawn_group(Vec2::ZERO, [face, emblem])?, layer.spawn(Sprite::new(FrameId::SOLID))?));
        }

        let (leaf, mut rng) = (Sprite::new(art.frame("leaf")?), Rng::with_seed(2));
        let mut leaves = Vec::new();
        for _ in 0..220 {
            let height = rng.f32();
            leaves.push(Leaf {
                sprite: layer.spawn(leaf)?,
                color: Color::hex(AUTUMN[rng.usize(..AUTUMN.len())]),
                radius: 200.0 + height * 130.0 + rng.f32() * 220.0,
                y: GROUND - 130.0 - height * 290.0,
                phase: rng.f32() * TAU,
            });
        }
        Ok(Self { layer, cards, dancers, leaves })
    }

    pub(crate) fn turn(&mut self, time: f32) -> Result {
        for (number, &(card, ribbon)) in self.cards.iter().enumerate() {
            let angle = time * 0.3 + TAU * number as f32 / CARDS as f32;
            let (position, z) = orbit(angle, 330.0, 222.0 + (angle * 3.0 + time).sin() * 12.0);
            let (scale, tint) = distance(z);
            let mut card = self.layer.edit(card)?;
            card.set_position(position).set_z(z).set_rotation(position.x * -0.0007).set_scale(scale).set_tint(tint);

            let color = Color::hex(RIBBONS[number % RIBBONS.len()]);
            self.layer.edit(ribbon)?.set(Sprite::line(TOP, position + Vec2::Y * 4.0, 3.5 * scale, color).z(z - 1.0))?;
        }
        for leaf in &self.leaves {
            let angle = leaf.phase + time * 190.0 / leaf.radius;
            let (position, z) = orbit(angle, leaf.radius, leaf.y + (time + leaf.phase * 7.0).sin() * 16.0);
            let (scale, _) = distance(z);
            let mut sprite = self.layer.edit(leaf.sprite)?;
            sprite.set_position(position).set_z(z).set_rotation(angle * 5.0).set_scale(scale);
            sprite.set_tint(leaf.color.lerp(HAZE, (-z / 700.0).max(0.0)));
        }
        for (number, &dancer) in self.dancers.iter().enumerate() {
            let angle = time * -0.7 + TAU * number as f32 / DANCERS.len() as f32;
            let (position, z) = orbit(angle, 150.0, 0.0);
            let sway = (time * 7.0 + number as f32).sin() * 0.12;
            self.layer.edit(dancer)?.set_position(position).set_flip_x(z < 0.0).set_rotation(sway);
        }
        Ok(())
    }
}

/// A point on a level circle round the pole, seen from a little above, and its z.
fn orbit(angle: f32, radius: f32, y: f32) -> (Vec2, f32) {
    let [x, z] = (Vec2::from_angle(angle) * radius).to_array();
    (Vec2::new(x, y + z * 0.17), z)
}

/// The scale and the tint that make something look as far away as its z says.
fn distance(z: f32) -> (f32, Color) {
    (0.68 + z / 1900.0, Color::WHITE.lerp(HAZE, ((150.0 - z) / 520.0).clamp(0.0, 1.0)))
}

/// Bands of solid colour from the ground up, with a star on top.
fn pole(art: &Sheet) -> Result<impl Iterator<Item = Sprite>> {
    const BANDS: usize = 18;
    let band_height = (GROUND - TOP.y) / BANDS as f32;
    let bands = (1..=BANDS).map(move |band| {
        let color = Color::hex([0xfff1d6, 0xd8504c][band % 2]);
        Sprite::rect([-6.0, band as f32 * -band_height], [12.0, band_height], color)
    });
    let star = Sprite::new(art.frame("star")?).at([0.0, TOP.y - GROUND - 10.0]).scale(1.7).tint(Color::hex(0xffe28a));
    Ok(bands.chain([star, Sprite::new(art.frame("bush")?).at([0.0, 6.0]).scale(0.7)]))
}
