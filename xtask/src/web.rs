//! `cargo xtask web`. It compiles, and leaves the rest to `xtask/web`, which is slow to build.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Result, apt,
    cargo::{Workspace, cargo},
    machine,
    process::CommandExt,
    toolchain,
};

/// The program of `xtask/size` that is for the web.
pub(crate) const CANVAS: &str = "canvas";
/// Its row in the size check, for each build.
pub(crate) const CANVASES: [(&str, Build); 2] = [(CANVAS, Build::WebGpu), ("canvas-webgl2", Build::WebGl2)];
pub(crate) const TARGET: &str = "wasm32-unknown-unknown";
const EXAMPLES: [&str; 6] = ["hello", "village", "forest", "masks", "dashboard", "puppet"];

/// Which of its two builds a page fetches.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Build {
    WebGpu,
    /// It has the feature `webgl2`, and is for a browser with no WebGPU.
    WebGl2,
}

impl Build {
    /// What follows a program's name in the names of its files.
    fn suffix(self) -> &'static str {
        if self == Self::WebGl2 { "-webgl2" } else { "" }
    }
}

pub(crate) fn run(args: &[String]) -> Result {
    let workspace = Workspace::read()?;
    let site = workspace.target_directory.join("site");
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => publish(&workspace, &site).and_then(|()| tool("serve", &site).run()),
        ["--out", folder] => publish(&workspace, &std::path::absolute(folder)?),
        ["--test"] => test(&workspace, "chromium", Build::WebGpu),
        ["--test", "--webgl2"] | ["--webgl2", "--test"] => test(&workspace, "chromium", Build::WebGl2),
        _ => Err("web takes --out DIR, --test, or --test --webgl2".into()),
    }
}

/// Fills `folder` with the examples in both builds. Any other files in it stay.
fn publish(workspace: &Workspace, folder: &Path) -> Result {
    for build in [Build::WebGpu, Build::WebGl2] {
        add_programs(workspace, folder, build, &EXAMPLES, &[])?;
    }
    tool("pages", folder).arg(Build::WebGl2.suffix()).args(EXAMPLES).run()
}

/// The browser has the one of WebGPU and WebGL2 that `build` is for, and only that build is there to be fetched.
pub(crate) fn test(workspace: &Workspace, browser: &str, build: Build) -> Result {
    if browser == "chromium" && !machine::has_program("chromedriver") {
        apt::ensure(&["chromium", "chromium-driver"], "The web tests run in Chromium.")?;
    }
    machine::ensure_virtual_display()?;
    let folder = workspace.target_directory.join(format!("site-test{}", build.suffix()));
    let programs = [&EXAMPLES[..], &["host-probe", "window-probe"]].concat();
    add_programs(workspace, &folder, build, &programs, &["--features", "window-probe/gamepad"])?;
    canvas_bytes(workspace, &folder, build)?;
    tool("pages", &folder).arg(build.suffix()).args(programs).arg(CANVAS).run()?;
    let tool = tool(&format!("{browser}{}", build.suffix()), &folder);
    // Only a browser with a window takes a real wheel, at a real scale factor.
    let mut under_xvfb = Command::new("xvfb-run");
    under_xvfb.args(["--auto-servernum", "--server-args=-screen 0 2560x1800x24"]).env_remove("WAYLAND_DISPLAY");
    under_xvfb.arg(tool.get_program()).args(tool.get_args()).run()
}

fn add_programs(workspace: &Workspace, folder: &Path, build: Build, programs: &[&str], more: &[&str]) -> Result {
    let mut which: Vec<_> = programs.iter().flat_map(|&program| ["--package", program]).collect();
    which.extend(more.iter().chain(if build == Build::WebGl2 { &["--features", "spriggan/webgl2"][..] } else { &[] }));
    let built = compile(workspace, "web", &which)?;
    bind(folder, build, &programs.iter().map(|program| built.join(program)).collect::<Vec<_>>())?;
    // The village downloads its art.
    let art = folder.join("art");
    fs::create_dir_all(&art)?;
    for file in fs::read_dir(workspace.root.join("examples/village/art"))? {
        let file = file?;
        fs::copy(file.path(), art.join(file.file_name()))?;
    }
    Ok(())
}

/// Puts the wasm and JavaScript of [`CANVAS`] in `folder`, and returns their gzipped size.
pub(crate) fn canvas_bytes(workspace: &Workspace, folder: &Path, build: Build) -> Result<u64> {
    // Cargo leaves either build at one path, and the size check may run beside a browser's.
    fs::create_dir_all(&workspace.target_directory)?;
    let turn = fs::File::create(workspace.target_directory.join("canvas.lock"))?;
    turn.lock()?;
    let features = format!("2d,spriggan-engine-canvas{}", if build == Build::WebGl2 { ",webgl2" } else { "" });
    let built = compile(workspace, "size", &["--package", "spriggan-size", "--bin", CANVAS, "--features", &features])?;
    Ok(bind(folder, build, &[built.join(CANVAS)])?.trim().parse()?)
}

/// Returns the folder that the programs are in.
fn compile(workspace: &Workspace, profile: &str, which: &[&str]) -> Result<PathBuf> {
    // A folder of its own, since the compiler may be another.
    let folder = workspace.target_directory.join("wasm");
    wasm_cargo(workspace)?
        .args(["build", "--target", TARGET, "--profile", profile, "--target-dir"])
        .arg(&folder)
        .args(which)
        .run()?;
    Ok(folder.join(TARGET).join(profile))
}

/// A Cargo that can build for the web, or else what to do about it.
pub(crate) fn wasm_cargo(workspace: &Workspace) -> Result<Command> {
    if let Some(tools) = env::var_os("SPRIGGAN_WASM_TOOLCHAIN") {
        return toolchain::cargo_in(Path::new(&tools));
    }
    let advice = "or set SPRIGGAN_WASM_TOOLCHAIN to the `bin` folder of a Rust that has it";
    let lack = || format!("this Rust cannot build for the web: run `rustup target add {TARGET}`, {advice}");
    Ok(toolchain::find(TARGET, workspace)?.ok_or_else(lack)?)
}

/// Gives each program its JavaScript, and returns their gzipped sizes, one to a line.
fn bind(folder: &Path, build: Build, programs: &[PathBuf]) -> Result<String> {
    tool("bind", folder).arg(build.suffix()).args(programs.iter().map(|program| program.with_extension("wasm"))).read()
}

fn tool(command: &str, folder: &Path) -> Command {
    let mut tool = cargo();
    tool.args(["run", "--quiet", "--package", "spriggan-web", "--", command]).arg(folder);
    tool
}
