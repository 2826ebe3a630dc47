use std::{path::PathBuf, time::Duration};

use clap::Args;
use spriggan::{GpuOptions, PixelRect, Result, UVec2, map::Level, prelude::*};

use crate::{map_source, output, scene_source};

const SCENE_SIZE: [u32; 2] = [1280, 720];
/// A map is drawn in pieces of this size, so that it may be larger than any texture.
const PIECE: u32 = 2048;
const MOST_PIXELS: u64 = 1 << 28;

#[derive(Args)]
pub(crate) struct Render {
    /// The map or scene
    file: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Its width and height in pixels, which a map is fitted to [default: a map's own, or 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// How long the animations have run
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds, allow_negative_numbers = true)]
    time: Duration,
    /// Which level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl Render {
    pub(crate) fn run(self) -> Result {
        let image = if map_source::is_map(&self.file) { self.map()? } else { self.scene()? };
        output::write(&self.output, &image.encode_png()?)
    }

    fn scene(&self) -> Result<Image> {
        if self.level.is_some() {
            return Err("--level is for a map, and this is not one".into());
        }
        let mut inputs = Vec::new();
        let mut stage = scene_source::load(&self.file, &mut inputs)?;
        output::check_inputs_survive([&self.output], &inputs)?;
        stage.advance(self.time);
        let (gpu, mut scene) = (Gpu::with_options(&GpuOptions::from_env())?, stage.scene());
        Ok(gpu.render_image(self.size.unwrap_or(SCENE_SIZE), |frame| frame.draw(&mut scene, stage.in_scene()))?)
    }

    fn map(&self) -> Result<Image> {
        let mut inputs = Vec::new();
        let mut level = self.choose(map_source::load(&self.file, &mut inputs)?)?;
        output::check_inputs_survive([&self.output], &inputs)?;
        level.advance(self.time);
        let (size, view) = match self.size.map(UVec2::from) {
            Some(size) => (size, View::fitting(level.bounds, size.as_vec2())?),
            None => (level.bounds.size().ceil().as_uvec2().max(UVec2::ONE), View::at(level.bounds.min)),
        };
        if u64::from(size.x) * u64::from(size.y) > MOST_PIXELS {
            return Err(format!("{}x{} is too large a picture: give a smaller --size", size.x, size.y).into());
        }
        draw_in_pieces(&mut level, view, size)
    }

    fn choose(&self, mut levels: Vec<Level>) -> Result<Level> {
        let Some(wanted) = &self.level else { return Ok(levels.swap_remove(0)) };
        let names: Vec<_> = levels.iter().map(|level| level.name.clone()).collect();
        let found = levels.into_iter().find(|level| level.name == *wanted);
        Ok(found.ok_or_else(|| format!("there is no level named {wanted:?}, only {}", names.join(", ")))?)
    }
}

fn draw_in_pieces(level: &mut Level, view: View, size: UVec2) -> Result<Image> {
    let gpu = Gpu::with_options(&GpuOptions::from_env())?;
    let mut renderer = SpriteRenderer::new().with_background(Color::TRANSPARENT);
    let mut whole = Image::from_fn(size, |_, _| Color::TRANSPARENT)?;
    let starts = |length| (0..length).step_by(PIECE as usize);
    for origin in starts(size.y).flat_map(|y| starts(size.x).map(move |x| UVec2::new(x, y))) {
        let piece = PixelRect::new(origin, (size - origin).min(UVec2::splat(PIECE)));
        renderer.set_camera(view.pinned(view.to_world(origin.as_vec2())?, Vec2::ZERO)?);
        level.show_flat(renderer.camera().visible_bounds(piece.size.as_vec2())?)?;
        let drawn = gpu.render_image(piece.size, |frame| frame.draw(&mut renderer, &mut *level))?;
        let rows = whole.pixels_mut().chunks_mut(size.x as usize).skip(origin.y as usize);
        for (row, drawn) in rows.zip(drawn.pixels().chunks(piece.size.x as usize)) {
            row[origin.x as usize..][..drawn.len()].copy_from_slice(drawn);
        }
    }
    Ok(whole)
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("a size is two whole numbers above zero, such as 1280x720")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("a time is a number of seconds, from zero up")
}
