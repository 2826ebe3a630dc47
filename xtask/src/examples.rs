//! `cargo xtask examples`: runs each example, and writes their index with a picture of each.

use std::{fmt::Write, fs, path::Path, process::Command};

use crate::{
    Result,
    cargo::{Executables, Workspace, cargo},
    machine,
    process::CommandExt,
};

use self::Capture::{Flag, Positional, Screen};

/// How an example gives its picture.
#[derive(Clone, Copy)]
enum Capture {
    /// It takes `--png FILE`, and is run for so many frames.
    Flag(u32),
    /// Its one argument is the file.
    Positional,
    /// It only has a window, which it opens with these arguments.
    Screen(&'static str),
}

const SUBJECTS: &[(&str, &[(&str, Capture)])] = &[
    ("First steps", &[("hello", Screen("")), ("headless", Positional), ("bunnymark", Flag(120))]),
    ("Small games", &[("platformer", Flag(60)), ("village", Flag(60)), ("survivors", Flag(240)), ("couch", Flag(60))]),
    (
        "2D",
        &[
            ("y_sort", Flag(60)),
            ("depth_order", Flag(60)),
            ("parallax", Flag(60)),
            ("masks", Flag(45)),
            ("lanterns", Flag(60)),
            ("chart", Flag(90)),
            ("crt", Flag(60)),
            ("animation", Flag(60)),
            ("effects", Flag(60)),
            ("dashboard", Flag(60)),
            ("puppet", Flag(90)),
            ("particles", Flag(120)),
        ],
    ),
    ("Extending Spriggan", &[("extension", Flag(26))]),
    ("Without layers", &[("immediate", Flag(120)), ("ecs", Flag(60))]),
    ("3D", &[("forest", Flag(120)), ("dungeon", Flag(60))]),
    (
        "As a guest",
        &[
            ("embed", Screen("")),
            ("embed_3d", Flag(30)),
            ("egui_views", Screen("")),
            ("markers", Screen("")),
            ("own_loop", Screen("--opaque")),
        ],
    ),
];

/// The programs in `examples/` that are not examples.
const TOOLS: [&str; 1] = ["painter"];

const INTRODUCTION: &str = "\
# Examples

Run one with `cargo run --release -p NAME`. The top of its `main.rs` gives its keys. Most also take `--png FILE`, and then
need no display. `cargo xtask examples` writes this page.
";

/// Starts `$1 $2`, and after it has had time to draw, saves its window to `$3`.
const SCREENSHOT: &str = r#""$1" $2 & sleep 8
import -window "$(xdotool search --onlyvisible --name . | tail -1)" "$3"
saved=$?; kill $!; exit $saved"#;

pub(crate) fn run() -> Result {
    let workspace = Workspace::read()?;
    check_all_are_listed(&workspace)?;
    machine::ensure_gamepad_library()?;
    let packages = listed().flat_map(|name| ["--package", name]);
    let built = Executables::build(
        cargo().args(["build", "--bins", "--all-features"]).args(packages).args(machine::PROBE_ARGS),
    )?;
    machine::ensure_adapter(&built)?;
    machine::ensure_virtual_display()?;

    let (pictures, whole) = (workspace.root.join("docs/examples"), workspace.target_directory.join("example.png"));
    fs::create_dir_all(&pictures)?;
    let mut page = INTRODUCTION.to_owned();
    for (subject, examples) in SUBJECTS {
        write!(page, "\n## {subject}\n\n| Picture | Example |\n|---|---|\n")?;
        for &(name, capture) in *examples {
            println!("==> {name}");
            machine::hush_mesa(&mut capture.command(built.path(name)?, &whole)).read()?;
            shrink(&whole, &pictures.join(format!("{name}.jpg")))?;
            let package = workspace.packages.iter().find(|package| package.name == name);
            let description = package.and_then(|package| package.description.as_deref()).unwrap_or_default();
            writeln!(page, "| ![](examples/{name}.jpg) | [`{name}`](../examples/{name}/src/main.rs): {description} |")?;
        }
    }
    Ok(fs::write(workspace.root.join("docs/examples.md"), page)?)
}

fn listed() -> impl Iterator<Item = &'static str> {
    SUBJECTS.iter().flat_map(|(_, examples)| examples.iter().map(|&(name, _)| name))
}

fn check_all_are_listed(workspace: &Workspace) -> Result {
    let folder = workspace.root.join("examples");
    let programs = workspace.packages.iter().filter(|package| {
        package.manifest_path.starts_with(&folder) && package.manifest_path.with_file_name("src/main.rs").exists()
    });
    match programs.map(|package| &*package.name).find(|&name| !listed().chain(TOOLS).any(|known| known == name)) {
        Some(name) => Err(format!("give the example `{name}` a subject in {}", file!()).into()),
        None => Ok(()),
    }
}

impl Capture {
    fn command(self, example: &Path, picture: &Path) -> Command {
        let mut command = Command::new(if matches!(self, Screen(_)) { Path::new("xvfb-run") } else { example });
        match self {
            Flag(frames) => command.args(["--frames", &frames.to_string(), "--png"]),
            Positional => &mut command,
            Screen(arguments) => command
                .env_remove("WAYLAND_DISPLAY")
                .args(["--auto-servernum", "--server-args=-screen 0 1600x1000x24", "sh", "-c", SCREENSHOT, "sh"])
                .arg(example)
                .arg(arguments),
        }
        .arg(picture);
        command
    }
}

fn shrink(picture: &Path, thumbnail: &Path) -> Result {
    let shrunk = Command::new("convert")
        .arg(picture)
        .args(["-resize", "480x>", "-strip", "-quality", "85"])
        .arg(thumbnail)
        .run();
    shrunk.map_err(|error| format!("{error}\nThe pictures are made with ImageMagick.").into())
}
