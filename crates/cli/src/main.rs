//! The `spriggan` command. It exits with 0, with 1 for a bad file, and with 2 for bad usage.

mod file_names;
mod inspect;
mod output;
mod pack;
mod source;
mod unpack;
mod view;

use std::process::ExitCode;

use clap::Parser;

/// Inspects, unpacks, packs and shows sprite sheets.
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
    /// Plays a sheet's clips in a window, and reloads it when it is saved
    View(view::Viewer),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Inspect(inspect) => inspect.run(),
        Command::Unpack(unpack) => unpack.run(),
        Command::Pack(pack) => pack.run(),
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
