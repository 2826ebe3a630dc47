use std::{path::PathBuf, time::Duration};

use clap::Args;
use spriggan::{
    GpuOptions, PixelRect, Result, UVec2,
    map::{MapFile, MapFormat},
    prelude::*,
};

use crate::{
    input::{self, Input, Kind},
    map_source, output, scene_source,
    writes::Writes,
};

const SCENE_SIZE: [u32; 2] = [1280, 720];
/// A map is drawn in pieces of this size, so that it may be larger than any texture.
const PIECE: u32 = 2048;
/// A smaller picture has smaller pieces, so that each has no more sprites than at 1:1, down to this many a side.
const MOST_PIECES: u32 = 64;
/// Puts what lies half way between two pixels on the later one, as Tiled does.
const TIE_BREAK: f32 = 1.0 / 256.0;
const MOST_PIXELS: u64 = 1 << 28;

#[derive(Args)]
pub(crate) struct Render {
    #[command(flatten)]
    input: Input,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Its width and height in pixels, which a map is fitted to [default: a map's own, or 1280x720]
    #[arg(long, value_name = "WxH", value_parser = input::size)]
    size: Option<[u32; 2]>,
    /// How long the animations have run
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds, allow_negative_numbers = true)]
    time: Duration,
    /// Which level of an LDtk project or a Tiled world [default: a project's first, or all of a world]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Draw the pictures of LDtk's entities, which its own export leaves out
    #[arg(long)]
    entities: bool,
}

impl Render {
    pub(crate) fn run(self) -> Result {
        let (mut inputs, mut writes) = (Vec::new(), Writes::default());
        let kind = self.input.check_kind("render", &[Kind::Map, Kind::Scene])?;
        let image = if kind == Some(Kind::Map) { self.map(&mut inputs)? } else { self.scene(&mut inputs)? };
        writes.add_picture(self.output, &image, true)?;
        writes.commit(&inputs)
    }

    fn scene(&self, inputs: &mut Vec<PathBuf>) -> Result<Image> {
        if self.level.is_some() || self.entities {
            return Err(format!(
                "{} is for a map, and this is not one",
                if self.entities { "--entities" } else { "--level" }
            )
            .into());
        }
        let mut stage = scene_source::load(&self.input, inputs)?;
        stage.advance(self.time);
        let (gpu, mut scene) = (Gpu::with_options(&GpuOptions::from_env())?, stage.scene());
        Ok(gpu.render_image(self.size.unwrap_or(SCENE_SIZE), |frame| frame.draw(&mut scene, stage.in_scene()))?)
    }

    fn map(&self, inputs: &mut Vec<PathBuf>) -> Result<Image> {
        let mut levels = self.choose(map_source::load(&self.input, inputs)?)?;
        for level in &mut levels {
            if self.entities {
                map_source::show_entities(level)?;
            }
            level.advance(self.time);
        }
        // Each map of a world lies over all of the one before it.
        for (layer, order) in levels.iter_mut().flat_map(|level| &mut level.layers).zip(0..) {
            layer.sprites.set_order(order);
            if layer.parallax_scale != 1.0 {
                let (name, scale) = (&layer.name, layer.parallax_scale);
                let note = "and is drawn at full size here, as LDtk exports it";
                output::report("warning", format!("layer {name:?} has `parallaxScaling` to {scale} in a game, {note}"));
            }
        }
        let bounds = Rect::around(levels.iter().flat_map(|level| level.bounds.corners()));
        let (size, view) = match self.size.map(UVec2::from) {
            Some(size) => (size, View::fitting(bounds, size.as_vec2())?),
            None => (bounds.size().as_uvec2().max(UVec2::ONE), View::at(bounds.min - TIE_BREAK)),
        };
        if u64::from(size.x) * u64::from(size.y) > MOST_PIXELS {
            return Err(format!("{}x{} is too large a picture: give a smaller --size", size.x, size.y).into());
        }
        draw_in_pieces(&mut levels, view, size)
    }

    fn choose(&self, MapFile { format, mut levels, .. }: MapFile) -> Result<Vec<Level>> {
        let Some(wanted) = &self.level else {
            levels.truncate(if format == MapFormat::Tiled { levels.len() } else { 1 });
            return Ok(levels);
        };
        let names: Vec<_> = levels.iter().map(|level| level.name.clone()).collect();
        let found = levels.into_iter().find(|level| level.name == *wanted);
        Ok(vec![found.ok_or_else(|| format!("there is no level named {wanted:?}, only {}", names.join(", ")))?])
    }
}

fn draw_in_pieces(levels: &mut [Level], view: View, size: UVec2) -> Result<Image> {
    let gpu = Gpu::with_options(&GpuOptions::from_env())?;
    let mut renderer = SpriteRenderer::new().with_background(Color::TRANSPARENT);
    let mut whole = Image::from_fn(size, |_, _| Color::TRANSPARENT)?;
    let side = ((PIECE as f32 * view.zoom) as u32).max(size.max_element().div_ceil(MOST_PIECES)).min(PIECE);
    let starts = |length| (0..length).step_by(side as usize);
    for origin in starts(size.y).flat_map(|y| starts(size.x).map(move |x| UVec2::new(x, y))) {
        let piece = PixelRect::new(origin, (size - origin).min(UVec2::splat(side)));
        renderer.set_camera(view.pinned(view.to_world(origin.as_vec2())?, Vec2::ZERO)?);
        let visible = renderer.camera().visible_bounds(piece.size.as_vec2())?;
        levels.iter_mut().try_for_each(|level| level.show_flat(visible))?;
        let drawn = gpu.render_image(piece.size, |frame| frame.draw(&mut renderer, &mut *levels))?;
        let rows = whole.pixels_mut().chunks_mut(size.x as usize).skip(origin.y as usize);
        for (row, drawn) in rows.zip(drawn.pixels().chunks(piece.size.x as usize)) {
            row[origin.x as usize..][..drawn.len()].copy_from_slice(drawn);
        }
    }
    Ok(whole)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("a time is a number of seconds, from zero up")
}
