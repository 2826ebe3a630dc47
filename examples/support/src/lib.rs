//! What the examples share: their art, some scenery, and a way to run without a display.

mod caption;
mod dusk;
mod fireflies;
#[cfg(feature = "presets")]
pub mod presets;

use std::path::PathBuf;

use clap::Parser;
use fastrand::Rng;
use spriggan::{Result, prelude::*};

pub use crate::{
    caption::caption,
    dusk::Dusk,
    fireflies::{Fireflies, Firefly},
};

/// Adds the woodland sheet to `atlas`. It is compiled in, so an example runs wherever it is copied.
pub fn woodland(atlas: &Atlas) -> Result<Sheet> {
    let files = &mut Files::embedded(&[("woodland.png", include_bytes!("../../art/woodland.png"))]);
    Ok(sheet::read_into(atlas, "woodland.json", include_bytes!("../../art/woodland.json"), files)?)
}

/// The mascot's four steps. It stands still on the first.
pub fn walk_cycle(art: &Sheet) -> Result<[FrameId; 4]> {
    Ok([art.frame("spriggan_0")?, art.frame("spriggan_1")?, art.frame("spriggan_2")?, art.frame("spriggan_3")?])
}

/// A random point of `area`.
pub fn scatter(rng: &mut Rng, area: Rect) -> Vec2 {
    area.min + Vec2::new(rng.f32(), rng.f32()) * area.size()
}

/// Runs an example in its window until Escape, or into a picture if the command line says `--png FILE [--frames N]`.
pub fn run(window: Window, each_frame: impl FnMut(&mut WindowFrame<'_, '_>) -> Result + 'static) -> Result {
    Output::parse().run(window, each_frame)
}

/// Where an example's frames go. One that has options of its own flattens this into them.
#[derive(Debug, Parser)]
#[command(about = None, long_about = None)]
pub struct Output {
    /// Open no window, and save the last frame here
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// How many sixtieths of a second to run before saving
    #[arg(long, value_name = "N", default_value_t = 60, requires = "png")]
    frames: u32,
}

impl Output {
    /// Whether it opens no window. Such a run should wait for its art, so that it is the same each time.
    pub fn is_headless(&self) -> bool {
        self.png.is_some()
    }

    /// Like [`run`], for a command line that has been parsed already.
    pub fn run(
        self,
        window: Window,
        mut each_frame: impl FnMut(&mut WindowFrame<'_, '_>) -> Result + 'static,
    ) -> Result {
        let each_frame = move |frame: &mut WindowFrame<'_, '_>| {
            if frame.input().was_pressed(Key::Escape) {
                frame.exit();
            }
            each_frame(frame)
        };
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(path) = self.png {
            spriggan::run_headless(window, self.frames, each_frame)?.save_png(&path)?;
            println!("{}", path.display());
            return Ok(());
        }
        spriggan::run(window.inside("main"), each_frame)
    }
}
