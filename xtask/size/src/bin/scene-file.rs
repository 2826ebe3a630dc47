//! The scene file named on the command line, a moment after it starts.

use std::time::Duration;

use spriggan_engine_core::Gpu;
use spriggan_scene_file::Stage;
use spriggan_size::{PICTURE_SIDE, Result, print};

fn main() -> Result {
    let mut stage = Stage::load(std::env::args_os().nth(1).ok_or("name a scene")?)?;
    stage.advance(Duration::from_millis(250));
    let mut scene = stage.scene();
    print(Gpu::new()?.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut scene, stage.in_scene()))?.as_rgba())
}
