mod backdrop;
mod cast;
mod plan;
mod project;
mod scenery;

use std::{fs, path::Path};

use serde_json::json;
use spriggan::{PackOptions, Packer, Result, prelude::*};

use crate::{
    canvas::{self, in_grid},
    village,
};

pub(crate) fn paint(folder: &Path) -> Result {
    let (letters, font) = village::font()?;
    letters.save_png(folder.join("font.png"))?;
    fs::write(folder.join("font.fnt"), font)?;
    in_grid(&backdrop::strips()?, 1)?.save_png(folder.join("backdrop.png"))?;

    let (project, tiles) = project::ldtk()?;
    tiles.save_png(folder.join("tiles.png"))?;
    fs::write(folder.join("night.ldtk"), project.to_string() + "\n")?;
    write_sheet(folder, &cast::tags()?)
}

/// In Aseprite's JSON. A frame is named after its tag, and numbered if that has several.
fn write_sheet(folder: &Path, tags: &[cast::Tag]) -> Result {
    let pictures = tags.iter().flat_map(|(.., pictures)| pictures);
    let (pages, cuts) = Packer::pack(pictures, PackOptions::default().page_size([256, 256]))?;
    let (mut frames, mut spans) = (Vec::new(), Vec::new());
    for (name, duration, pictures) in tags {
        let from = frames.len();
        for (number, cut) in cuts[from..from + pictures.len()].iter().enumerate() {
            let (at, size, whole) = (cut.rect.origin, cut.rect.size, cut.source_size);
            frames.push(json!({
                "filename": if pictures.len() > 1 { format!("{name}_{number}") } else { name.to_string() },
                "frame": { "x": at.x, "y": at.y, "w": size.x, "h": size.y },
                "rotated": false, "trimmed": true, "duration": duration,
                "spriteSourceSize": { "x": cut.offset.x as u32, "y": cut.offset.y as u32, "w": size.x, "h": size.y },
                "sourceSize": { "w": whole.x, "h": whole.y },
            }));
        }
        spans.push(json!({ "name": name, "from": from, "to": frames.len() - 1, "direction": "forward" }));
    }
    let size = pages[0].size();
    let meta = json!({
        "app": "https://www.aseprite.org/", "image": "cast.png", "format": "RGBA8888", "scale": "1",
        "size": { "w": size.x, "h": size.y }, "frameTags": spans,
    });
    fs::write(folder.join("cast.json"), json!({ "frames": frames, "meta": meta }).to_string() + "\n")?;
    Ok(pages[0].save_png(folder.join("cast.png"))?)
}

/// One of `colors`, from the first at 0 to the last at 1.
fn ramp(colors: &[u32], level: f32) -> Color {
    Color::hex(colors[((level * colors.len() as f32) as usize).min(colors.len() - 1)])
}

/// An ordered dither, from -0.5 to 0.5.
fn dither(x: i32, y: i32) -> f32 {
    let step = |x: i32, y: i32| (((x ^ y) & 1) * 2 + (y & 1)) as f32;
    (step(x, y) * 4.0 + step(x >> 1, y >> 1)) / 16.0 - 0.5
}

/// From 0 to 1. Neighbouring seeds give `canvas::noise` stripes, which would show in rock, so this stirs them.
fn noise(x: i32, y: i32, seed: u64) -> f32 {
    fastrand::Rng::with_seed(u64::from(canvas::noise(x, y, seed).to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15)).f32()
}

fn point(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}
