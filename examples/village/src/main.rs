//! A small top-down game. The map is Tiled's, its trees y-sort with the characters, and it is all shown at a
//! whole-number scale. Save any file in `art/` while it runs, and the window shows the change.
//!
//! The arrows or WASD walk, Space swings, a click talks, and M opens a map. 1 stops the clock at noon, 2 stops it at
//! midnight, and 3 lets it run. Escape leaves.

mod art;
mod cast;
mod combat;
mod daylight;
mod game;
mod hud;

use std::path::PathBuf;

use clap::Parser;
use spriggan::{Progress, Result, prelude::*};
use spriggan_example_support::Output;

use crate::{art::Sources, game::Game};

const SCREEN: [u32; 2] = [480, 270];
/// On the web it is a URL, from the page's own.
const ART: &str = if cfg!(target_arch = "wasm32") { "art" } else { concat!(env!("CARGO_MANIFEST_DIR"), "/art") };

#[derive(Parser)]
struct Options {
    /// The folder to load the art from
    #[arg(long, value_name = "FOLDER", default_value = ART)]
    art: PathBuf,
    /// The time of day to start at, from 0 to 24
    #[arg(long, default_value_t = 16.5)]
    hour: f32,
    #[command(flatten)]
    output: Output,
}

fn main() -> Result {
    let (Options { art, hour, output }, atlas) = (Options::parse(), Atlas::with_sampling(Sampling::NEAREST));
    let mut assets = Assets::watching(&atlas, art);
    let (sources, mut game) = (Sources::request(&mut assets), None);
    #[cfg(not(target_arch = "wasm32"))]
    if output.is_headless() {
        assets.wait();
    }

    output.run(Window::titled("Village").size(SCREEN.map(|side| 2 * side)), move |frame| {
        assets.update().iter().for_each(|error| eprintln!("{error}"));
        let game = match &mut game {
            Some(game) => game,
            None if assets.progress().is_done() => game.insert(Game::new(&atlas, &sources, hour)?),
            None => return draw_progress(frame, &atlas, assets.progress()),
        };
        // A map that the game cannot use is no reason to stop it.
        game.take_saved(&sources).unwrap_or_else(|error| eprintln!("{error}"));
        game.play(frame)
    })
}

fn draw_progress(frame: &mut WindowFrame<'_, '_>, atlas: &Atlas, progress: Progress) -> Result {
    let (size, mut layer) = (Vec2::new(frame.size().x / 3.0, 8.0), Layer::new(atlas));
    let bar = Sprite::new(FrameId::SOLID).at((frame.size() - size) / 2.0).pivot(Vec2::ZERO);
    layer.add(bar.size(size).tint(Color::hex(0x3a3450)))?;
    layer.add(bar.size(size * Vec2::new(progress.fraction(), 1.0)).tint(Color::hex(0xe8c060)))?;
    Ok(frame.draw(&mut SpriteRenderer::new(), &mut layer)?)
}
