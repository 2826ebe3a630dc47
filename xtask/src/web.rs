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
pub(crate) const TARGET: &str = "wasm32-unknown-unknown";
const EXAMPLES: [&str; 3] = ["hello", "village", "forest"];

pub(crate) fn run(args: &[String]) -> Result {
    let workspace = Workspace::read()?;
    match args {
        [] => build_pages(&workspace, &EXAMPLES, &[]).and_then(|()| tool("serve", &workspace).run()),
        [flag] if flag == "--test" => {
            if !machine::has_program("chromedriver") {
                apt::ensure(&["chromium", "chromium-driver"], "The web tests run in Chromium.")?;
            }
            test(&workspace, "chromium")
        }
        _ => Err("web takes only --test".into()),
    }
}

pub(crate) fn test(workspace: &Workspace, browser: &str) -> Result {
    machine::ensure_virtual_display()?;
    build_pages(workspace, &[&EXAMPLES[..], &["window-probe"]].concat(), &["--features", "window-probe/gamepad"])?;
    canvas_bytes(workspace)?;
    let tool = tool(browser, workspace);
    // Only a browser with a window takes a real wheel, at a real scale factor.
    let mut under_xvfb = Command::new("xvfb-run");
    under_xvfb.args(["--auto-servernum", "--server-args=-screen 0 2560x1800x24"]).env_remove("WAYLAND_DISPLAY");
    under_xvfb.arg(tool.get_program()).args(tool.get_args()).run()
}

fn build_pages(workspace: &Workspace, programs: &[&str], more: &[&str]) -> Result {
    let packages = programs.iter().flat_map(|&program| ["--package", program]);
    let built = build(workspace, "web", &packages.chain(more.iter().copied()).collect::<Vec<_>>())?;
    bind(workspace, &programs.iter().map(|program| built.join(program)).collect::<Vec<_>>())?;
    // The village downloads its art.
    let art = workspace.target_directory.join("site/art");
    fs::create_dir_all(&art)?;
    for file in fs::read_dir(workspace.root.join("examples/village/art"))? {
        let file = file?;
        fs::copy(file.path(), art.join(file.file_name()))?;
    }
    Ok(())
}

/// The wasm and JavaScript of [`CANVAS`], gzipped.
pub(crate) fn canvas_bytes(workspace: &Workspace) -> Result<u64> {
    let which = ["--package", "spriggan-size", "--bin", CANVAS, "--features", "2d,spriggan-engine-canvas"];
    Ok(bind(workspace, &[build(workspace, "size", &which)?.join(CANVAS)])?.trim().parse()?)
}

/// Returns the folder that the programs are in.
fn build(workspace: &Workspace, profile: &str, which: &[&str]) -> Result<PathBuf> {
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

/// Makes a page of each program, and returns their gzipped sizes, one to a line.
fn bind(workspace: &Workspace, programs: &[PathBuf]) -> Result<String> {
    tool("bind", workspace).args(programs.iter().map(|program| program.with_extension("wasm"))).read()
}

fn tool(command: &str, workspace: &Workspace) -> Command {
    let mut tool = cargo();
    tool.args(["run", "--quiet", "--package", "spriggan-web", "--", command])
        .arg(workspace.target_directory.join("site"));
    tool
}
