use std::{path::PathBuf, time::Duration};

use clap::Args;
use spriggan::{Gpu, GpuOptions, Result};

use crate::{output, scene_source};

#[derive(Args)]
pub(crate) struct Render {
    /// The scene
    file: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Its width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// How long the animations have run
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds, allow_negative_numbers = true)]
    time: Duration,
}

impl Render {
    pub(crate) fn run(self) -> Result {
        let mut inputs = Vec::new();
        let mut stage = scene_source::load(&self.file, &mut inputs)?;
        output::check_inputs_survive([&self.output], &inputs)?;
        stage.advance(self.time);
        let (gpu, mut scene) = (Gpu::with_options(&GpuOptions::from_env())?, stage.scene());
        let image = gpu.render_image(self.size, |frame| frame.draw(&mut scene, stage.in_scene()))?;
        output::write(&self.output, &image.encode_png()?)
    }
}

fn size(text: &str) -> std::result::Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("a size is two whole numbers above zero, such as 1280x720")
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("a time is a number of seconds, from zero up")
}
