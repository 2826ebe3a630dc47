//! `cargo xtask web`. It compiles, and leaves the rest to `xtask/web`, which is slow to build.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Result,
    cargo::{Workspace, cargo},
    process::CommandExt,
};

/// The program of `xtask/size` that is for the web.
pub(crate) const CANVAS: &str = "canvas";
const TARGET: &str = "wasm32-unknown-unknown";
const EXAMPLES: [&str; 3] = ["hello", "village", "forest"];

pub(crate) fn run(args: &[String]) -> Result {
    let is_test = match args {
        [] => false,
        [flag] if flag == "--test" => true,
        _ => return Err("web takes only --test".into()),
    };
    let workspace = Workspace::read()?;
    let packages: Vec<_> = EXAMPLES.into_iter().flat_map(|example| ["--package", example]).collect();
    let built = build(&workspace, "web", &packages)?;
    bind(&workspace, &EXAMPLES.map(|example| built.join(example)))?;
    if is_test {
        canvas_bytes(&workspace)?;
    }
    tool(if is_test { "test" } else { "serve" }, &workspace).run()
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
    wasm_cargo()?
        .args(["build", "--target", TARGET, "--profile", profile, "--target-dir"])
        .arg(&folder)
        .args(which)
        .run()?;
    Ok(folder.join(TARGET).join(profile))
}

fn wasm_cargo() -> Result<Command> {
    if let Some(tools) = env::var_os("SPRIGGAN_WASM_TOOLCHAIN") {
        let mut cargo = Command::new(Path::new(&tools).join("cargo"));
        cargo.env("RUSTC", Path::new(&tools).join("rustc"));
        return Ok(cargo);
    }
    let libraries = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).read()?;
    if !Path::new(libraries.trim()).exists() {
        let advice = "or set SPRIGGAN_WASM_TOOLCHAIN to the `bin` folder of a Rust that has it";
        return Err(format!("this Rust cannot build for the web: run `rustup target add {TARGET}`, {advice}").into());
    }
    Ok(cargo())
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
