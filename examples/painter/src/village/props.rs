//! What stands on a cell.

use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::{ImageError, prelude::*};

use crate::{
    canvas::{Canvas, INK, Painted},
    model::{Lens, Model},
};

const LENS: Lens = Lens { size: [48, 64], feet: [24.0, 57.0], pixels_per_metre: 16.0, looking_down: 0.45 };
const BARK: u32 = 0x80563a;
const WOOD: u32 = 0xb07c48;
const STONE: u32 = 0x9ca0b0;

/// The letters that stand for them in the map's plan, in the order of their tiles.
pub(super) const LETTERS: &str = "OoCPbr=|WLB";

pub(super) fn all() -> Result<Vec<Image>, ImageError> {
    let models = [
        (tree([0x2f7a48, 0x489844, 0x74b848], 1), 17.0),
        (tree([0xb8602c, 0xdc8c34, 0xf0b848], 2), 17.0),
        (tree([0xc86c94, 0xe890b0, 0xf8b8cc], 3), 17.0),
        (pine(), 14.0),
        (bush(), 10.0),
        (Model::default().rod([-0.12, 0.1, 0.0], [0.2, 0.05, 0.1], [0.36, 0.24], STONE), 9.0),
        (fence([0.5, 0.0]), 0.0),
        (fence([0.0, 1.15]), 0.0),
        (well(), 14.0),
        (lamp(), 4.0),
        (barrel(), 7.0),
    ];
    models.iter().map(|(model, shadow)| with_shadow(&model.paint(&LENS, 0.0)?, LENS.feet, *shadow)).collect()
}

/// What they give off at night, which is only the lamp's glass.
pub(super) fn glows() -> Result<Vec<Image>, ImageError> {
    let is_glass = |color: &Color| color.a == u8::MAX && color.r > 150 && color.r - 40 > color.b;
    let glow = |(picture, letter): (Image, char)| {
        Image::from_fn(picture.size(), |x, y| {
            picture.pixel([x, y]).filter(|color| letter == 'L' && is_glass(color)).unwrap_or_default()
        })
    };
    all()?.into_iter().zip(LETTERS.chars()).map(glow).collect()
}

pub(super) fn with_shadow(figure: &Image, feet: [f32; 2], radius: f32) -> Painted {
    let mut picture = Image::from_fn(figure.size(), |x, y| {
        let from_feet = (Vec2::new(x as f32, y as f32) + 0.5 - Vec2::from(feet)) * Vec2::new(1.0, 2.5);
        if from_feet.length() < radius { INK.with_alpha(0.25) } else { Color::TRANSPARENT }
    })?;
    picture.stamp(figure, [0, 0]);
    Ok(picture)
}

/// Tufts all over a ball, darkest below.
fn foliage(model: Model, center: Vec3, radius: f32, tuft: f32, shades: [u32; 3], seed: u64) -> Model {
    let mut rng = Rng::with_seed(seed);
    (0..70).fold(model.ball(center.into(), radius, shades[0]), |model, number| {
        let up = 1.0 - number as f32 / 42.0;
        let around = Vec2::from_angle(number as f32 * 2.4) * (1.0 - up * up).sqrt();
        let shade = shades[(up * 1.3 - around.x * 0.5 + 0.6 + rng.f32() * 0.6).clamp(0.0, 2.0) as usize];
        let at = center + Vec3::new(around.x, up * 0.9, around.y) * radius;
        model.ball(at.into(), tuft * (0.8 + 0.4 * rng.f32()), shade)
    })
}

fn tree(shades: [u32; 3], seed: u64) -> Model {
    let trunk = Model::default()
        .rod([0.0, 0.0, 0.0], [0.0, 1.6, 0.0], [0.24, 0.18], BARK)
        .both(|model, side| model.rod([0.0, 0.35, 0.0], [side * 0.34, 0.02, 0.1], [0.15, 0.08], BARK));
    foliage(trunk, Vec3::Y * 2.25, 1.0, 0.32, shades, seed)
}

fn bush() -> Model {
    let leaves = foliage(Model::default(), Vec3::Y * 0.3, 0.38, 0.18, [0x2f7a48, 0x489844, 0x74b848], 4);
    [[-0.25, 0.5, 0.45], [0.2, 0.68, 0.35], [0.3, 0.3, 0.5]]
        .into_iter()
        .fold(leaves, |model, at| model.ball(at, 0.08, 0xe84850))
}

fn pine() -> Model {
    let trunk = Model::default().rod([0.0; 3], [0.0, 1.0, 0.0], [0.17; 2], BARK);
    (0..56).fold(trunk, |model, bough| {
        let tier = (bough / 14) as f32;
        let (out, top) = (Vec2::from_angle(bough as f32 * TAU / 14.0 + tier) * (1.05 - 0.2 * tier), 1.9 + 0.58 * tier);
        let shade = [0x24604c, 0x2c7050, 0x388054, 0x489058][bough / 14];
        model.rod([0.0, top, 0.0], [out.x, top - 0.95, out.y], [0.1, 0.15], shade)
    })
}

/// A post, and rails that reach as far as the next.
fn fence([x, z]: [f32; 2]) -> Model {
    let post = Model::default().rod([0.0; 3], [0.0, 0.75, 0.0], [0.11; 2], WOOD);
    [0.28, 0.58].into_iter().fold(post, |model, y| model.rod([-x, y, -z], [x, y, z], [0.065; 2], 0xc8945c))
}

fn well() -> Model {
    let wall = (0..24).fold(Model::default().ball([0.0, 0.0, 0.0], 0.5, 0x28507c), |model, stone| {
        let around = Vec2::from_angle(stone as f32 * TAU / 12.0 + (stone / 12) as f32 * 0.26) * 0.58;
        model.ball([around.x, 0.14 + (stone / 12) as f32 * 0.26, around.y], 0.19, STONE)
    });
    let frame = wall.both(|model, side| model.rod([side * 0.6, 0.4, 0.0], [side * 0.6, 1.7, 0.0], [0.08; 2], BARK));
    let roofed = (-4..=4).fold(frame, |model, plank| {
        let x = plank as f32 * 0.19;
        model.both(|model, side| model.rod([x, 2.05, 0.0], [x, 1.7, side * 0.5], [0.11; 2], 0xc85040))
    });
    roofed.rod([0.0, 1.6, 0.0], [0.0, 1.0, 0.0], [0.035; 2], 0xe8d8a8).ball([0.0, 0.9, 0.0], 0.16, WOOD)
}

fn lamp() -> Model {
    Model::default()
        .rod([0.0; 3], [0.0, 1.6, 0.0], [0.1, 0.06], 0x50506c)
        .rod([0.0, 1.72, 0.0], [0.0, 1.86, 0.0], [0.15, 0.18], 0xffd868)
        .rod([-0.14, 2.08, 0.0], [0.14, 2.08, 0.0], [0.08; 2], 0x50506c)
}

fn barrel() -> Model {
    (0..12).fold(Model::default().ball([0.0, 0.45, 0.0], 0.26, BARK), |model, stave| {
        let at = Vec2::from_angle(stave as f32 * TAU / 12.0) * 0.26;
        let wood = model.rod([at.x, 0.05, at.y], [at.x, 0.66, at.y], [0.09; 2], WOOD);
        wood.ball([at.x * 1.1, 0.36, at.y * 1.1], 0.09, 0x68687c)
    })
}
