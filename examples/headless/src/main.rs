//! A woodland evening, drawn with no window and saved as a PNG: sprites, tiled strips, solid rectangles and lines, and
//! a layer of additive light. The one argument is the file to write, `woodland-evening.png` by default.

use std::{env, path::PathBuf};

use fastrand::Rng;
use spriggan::{Result, prelude::*};

const WIDTH: f32 = 1280.0;
const HEIGHT: f32 = 640.0;

const SKY: Color = Color::hex(0x20245a);
const SUNSET: Color = Color::hex(0xffa27f);
const LAMPLIGHT: Color = Color::hex(0xffb04a);
// Tints that dim things with distance.
const FAR: Color = Color::hex(0x5f7fa6);
const MIDDLE: Color = Color::hex(0xa9b4d0);
const NEAR: Color = Color::hex(0xfff4e8);

/// A frame's name, where it stands, its scale and its tint, from the back to the front.
const CAST: &[(&str, [f32; 2], f32, Color)] = &[
    ("pine", [255.0, 512.0], 0.85, FAR),
    ("pine", [350.0, 508.0], 0.6, FAR),
    ("pine", [930.0, 508.0], 0.62, FAR),
    ("pine", [1235.0, 520.0], 1.1, FAR),
    ("pine", [30.0, 524.0], 1.15, FAR),
    ("birch", [1010.0, 526.0], 0.9, MIDDLE),
    ("bush", [300.0, 534.0], 0.9, MIDDLE),
    ("bush", [950.0, 540.0], 0.8, MIDDLE),
    ("oak", [150.0, 566.0], 1.25, MIDDLE),
    ("autumn_oak", [1135.0, 568.0], 1.25, Color::hex(0xe0c4c8)),
    ("lantern_post", [500.0, 562.0], 1.15, NEAR),
    ("stump", [880.0, 584.0], 1.0, NEAR),
    ("owl", [880.0, 542.0], 0.9, NEAR),
    ("rock", [1030.0, 602.0], 0.9, MIDDLE),
    ("mushroom", [228.0, 594.0], 0.9, NEAR),
    ("mushroom", [260.0, 602.0], 0.6, NEAR),
    ("bunny_0", [350.0, 596.0], 0.85, NEAR),
    ("bunny_1", [425.0, 584.0], 0.9, NEAR),
    ("spriggan_0", [630.0, 590.0], 1.3, NEAR),
    ("fox", [770.0, 594.0], 1.0, NEAR),
    ("slime", [965.0, 608.0], 0.85, NEAR),
];

fn main() -> Result {
    let path = PathBuf::from(env::args_os().nth(1).unwrap_or_else(|| "woodland-evening.png".into()));
    let atlas = Atlas::new();
    let art = sheet::load_into(&atlas, concat!(env!("CARGO_MANIFEST_DIR"), "/../art/woodland.json"))?;
    let rng = &mut Rng::with_seed(3);

    let mut layers =
        [sky(&atlas, &art, rng)?, land(&atlas, &art)?, glade(&atlas, &art, rng)?, light(&atlas, &art, rng)?];
    let mut renderer = SpriteRenderer::new().with_background(SKY);
    let picture =
        Gpu::new()?.render_image([WIDTH as u32, HEIGHT as u32], |frame| frame.draw(&mut renderer, &mut layers))?;

    picture.save_png(&path)?;
    println!("{}", path.display());
    Ok(())
}

fn sky(atlas: &Atlas, art: &Sheet, rng: &mut Rng) -> Result<Layer> {
    let mut sky = Layer::new(atlas);
    let gradient = Sprite::new(art.frame("gradient")?).flip_y(true);
    sky.add(gradient.at([WIDTH / 2.0, 180.0]).size([WIDTH, 360.0]).tint(Color::hex(0x9a5fa8)))?;
    sky.add(gradient.at([WIDTH / 2.0, 240.0]).size([WIDTH, 240.0]).tint(SUNSET))?;

    let star = Sprite::new(art.frame("star")?);
    sky.extend((0..140).map(|_| {
        let position = scatter(rng, [0.0, 0.0], [WIDTH, 220.0]);
        star.at(position).scale(0.08 + rng.f32() * 0.14).tint(Color::WHITE.with_alpha(1.0 - position.y / 240.0))
    }))?;

    let plough =
        [[130.0, 84.0], [184.0, 58.0], [226.0, 66.0], [276.0, 80.0], [296.0, 120.0], [362.0, 116.0], [372.0, 66.0]];
    let joins = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (6, 3)];
    sky.extend(joins.map(|(from, to)| Sprite::line(plough[from], plough[to], 1.5, Color::WHITE.with_alpha(0.18))))?;
    sky.extend(plough.map(|position| star.at(position).scale(0.36).tint(Color::hex(0xfff2c8))))?;

    sky.add(Sprite::new(art.frame("moon")?).at([930.0, 112.0]).scale(1.15))?;
    let cloud = Sprite::new(art.frame("cloud")?).tint(Color::hex(0xffc8c8).with_alpha(0.45));
    sky.extend([cloud.at([1030.0, 146.0]).scale(0.85), cloud.at([560.0, 170.0]).scale(0.7).flip_x(true)])?;
    Ok(sky)
}

/// Each strip is one sprite, whose frame repeats across it.
fn land(atlas: &Atlas, art: &Sheet) -> Result<Layer> {
    let mut land = Layer::new(atlas);
    land.set_sampling(Sampling::LINEAR.wrap(Wrap::Repeat));
    let tiled = |name: &str, bottom: f32| -> Result<Sprite> {
        let frame = art.frame(name)?;
        let tile = atlas.frame(frame)?.source_size.as_vec2();
        Ok(Sprite::new(frame).pivot([0.0, 1.0]).at([0.0, bottom]).size([WIDTH, tile.y]).tiling([WIDTH / tile.x, 1.0]))
    };
    land.extend([
        tiled("mountains", 450.0)?.scroll([0.3, 0.0]),
        tiled("far_trees", 540.0)?,
        tiled("meadow", 570.0)?,
        tiled("turf", HEIGHT)?.tint(Color::hex(0x5c86a8)),
    ])?;
    // Shade under the trees hides the turf's straight edge.
    land.add(
        Sprite::new(art.frame("gradient")?)
            .pivot([0.0, 0.0])
            .at([0.0, 511.0])
            .size([WIDTH, 90.0])
            .tint(Color::hex(0x16383f)),
    )?;
    Ok(land)
}

fn glade(atlas: &Atlas, art: &Sheet, rng: &mut Rng) -> Result<Layer> {
    let mut glade = Layer::new(atlas);
    let wood = Color::hex(0x5e4c44);
    glade.extend([498.0, 514.0].map(|y| Sprite::line([330.0, y], [930.0, y], 4.0, wood)))?;
    glade.extend((0..14).map(|post| Sprite::rect([350.0 + 42.0 * post as f32, 488.0], [7.0, 42.0], wood)))?;

    let grass = Sprite::new(art.frame("grass")?).tint(MIDDLE.with_alpha(0.55));
    glade
        .extend((0..110).map(|_| grass.at(scatter(rng, [0.0, 532.0], [WIDTH, HEIGHT])).scale(0.4 + rng.f32() * 0.4)))?;

    let shadow = Sprite::new(art.frame("shadow")?);
    for &(name, position, scale, tint) in CAST {
        let sprite = Sprite::new(art.frame(name)?).at(position).scale(scale).tint(tint);
        glade.extend([shadow.at(position).scale(scale * 0.8), sprite])?;
    }

    let flowers = [art.frame("flower_0")?, art.frame("flower_1")?, art.frame("flower_2")?].map(Sprite::new);
    glade.extend(flowers.iter().cycle().take(27).map(|flower| {
        flower.at(scatter(rng, [0.0, 624.0], [WIDTH, 646.0])).scale(0.6 + rng.f32() * 0.3).tint(MIDDLE)
    }))?;
    Ok(glade)
}

fn light(atlas: &Atlas, art: &Sheet, rng: &mut Rng) -> Result<Layer> {
    let mut light = Layer::new(atlas);
    light.set_blend(Blend::Additive);
    let glow = Sprite::new(art.frame("glow")?);
    light.extend([
        glow.at([930.0, 112.0]).scale(4.0).tint(Color::hex(0xffe2b8).with_alpha(0.1)),
        glow.at([516.0, 446.0]).scale(1.8).tint(LAMPLIGHT.with_alpha(0.6)),
        glow.at([600.0, 575.0]).size([760.0, 170.0]).tint(LAMPLIGHT.with_alpha(0.28)),
    ])?;
    for _ in 0..46 {
        let firefly = glow.at(scatter(rng, [0.0, 370.0], [WIDTH, 590.0])).scale(0.12 + rng.f32() * 0.2);
        light.extend([firefly.tint(Color::hex(0xc8f060).with_alpha(0.55)), firefly.scale(0.25)])?;
    }
    Ok(light)
}

/// A random point between two corners.
fn scatter(rng: &mut Rng, [left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> Vec2 {
    Vec2::new(left + rng.f32() * (right - left), top + rng.f32() * (bottom - top))
}
