//! The `spriggan` command. It exits with 0, with 1 for a bad file, and with 2 for bad usage.

mod check;
mod file_names;
mod input;
mod inspect;
mod map_source;
mod normals;
mod output;
mod pack;
mod render;
mod scene_source;
mod source;
mod unpack;
mod view;
mod writes;

use std::process::ExitCode;

use clap::Parser;

/// Inspects, unpacks, packs and shows sprite sheets, and renders and shows tile maps and scenes.
///
/// It reads TexturePacker JSON (Pixi, Phaser, free-tex-packer), Aseprite's JSON and its own files, Starling XML, libGDX
/// and Spine atlases, Cocos plists, Adobe Animate's sprite maps, animated GIF, PNG and WebP, Tiled maps and worlds, and
/// LDtk projects, and tells them apart by their content.
#[derive(Parser)]
#[command(name = "spriggan", version)]
enum Command {
    /// Lists a sheet's pages, frames and clips, or a map's levels, layers and objects
    Inspect(inspect::Inspect),
    /// Saves each frame of a sheet as its own PNG, upright and untrimmed
    Unpack(unpack::Unpack),
    /// Packs images into a TexturePacker JSON sheet
    Pack(pack::Pack),
    /// Guesses a normal map for a picture or a sheet, from its outlines and shading
    Normals(normals::Normals),
    /// Reports every fault of a scene
    Check(check::Check),
    /// Draws a map or a scene to a PNG
    Render(render::Render),
    /// Prints the JSON Schema of scenes, for an editor
    Schema,
    /// Plays a sheet's clips, a map or a scene in a window, and reloads it when it is saved
    View(view::Viewer),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Inspect(inspect) => inspect.run(),
        Command::Unpack(unpack) => unpack.run(),
        Command::Pack(pack) => pack.run(),
        Command::Normals(normals) => normals.run(),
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
