//! The `spriggan` command. It exits with 0, with 1 for a bad file, and with 2 for bad usage.

mod check;
mod file_names;
mod inspect;
mod output;
mod pack;
mod render;
mod scene_source;
mod source;
mod unpack;
mod view;

use std::process::ExitCode;

use clap::Parser;

/// Inspects, unpacks, packs and shows sprite sheets, and checks, renders and shows scenes.
///
/// It reads TexturePacker JSON (Pixi, Phaser, free-tex-packer), Aseprite's JSON and its own files, Starling XML, libGDX
/// and Spine atlases, and Cocos plists, and tells them apart by their content.
#[derive(Parser)]
#[command(name = "spriggan", version)]
enum Command {
    /// Lists a sheet's format, pages, frames, clips and warnings
    Inspect(inspect::Inspect),
    /// Saves each frame of a sheet as its own PNG, upright and untrimmed
    Unpack(unpack::Unpack),
    /// Packs images into a TexturePacker JSON sheet
    Pack(pack::Pack),
    /// Reports every fault of a scene
    Check(check::Check),
    /// Draws a scene to a PNG
    Render(render::Render),
    /// Prints the JSON Schema of scenes, for an editor
    Schema,
    /// Plays a sheet's clips or a scene in a window, and reloads it when it is saved
    View(view::Viewer),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Inspect(inspect) => inspect.run(),
        Command::Unpack(unpack) => unpack.run(),
        Command::Pack(pack) => pack.run(),
        Command::Check(check) => check.run(),
        Command::Render(render) => render.run(),
        Command::Schema => output::print(spriggan::scene_file::SCHEMA.trim_end()),
        Command::View(viewer) => viewer.run(),
    };
    outcome.map_or_else(
        |error| {
            output::report("error", error);
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
