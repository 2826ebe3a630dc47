//! `cargo xtask test`.

use std::process::Command;

use crate::{
    Result,
    cargo::{Executables, cargo},
    machine,
    process::CommandExt,
};

const EVERYTHING: [&str; 2] = ["--workspace", "--all-features"];
/// On Mesa's OpenGL, wgpu refuses a target of 32-bit floats, and a copy of a depth texture to read it.
const BEYOND_GL: [&str; 2] = ["a_full_float_target_takes", "a_depth_only_pass_gets"];

pub(crate) fn run(args: &[String]) -> Result {
    if let Some((_, args)) = args.split_first().filter(|(first, _)| *first == "--gl") {
        return run_on_gl(args);
    }
    let built = Executables::build(cargo().arg("build").args(EVERYTHING).args(machine::PROBE_ARGS))?;
    machine::ensure_adapter(&built)?;
    machine::ensure_virtual_display()?;
    machine::hush_mesa(&mut cargo()).arg("test").args(EVERYTHING).args(args).run()
}

/// The pixel tests alone. They are built as [`run`] builds them, so that nothing is compiled twice.
fn run_on_gl(args: &[String]) -> Result {
    let built = Executables::build(cargo().args(["test", "--no-run"]).args(EVERYTHING))?;
    let mut tests = Command::new(built.path("spriggan_tests")?);
    machine::hush_mesa(&mut tests)
        .env("WGPU_BACKEND", "gl")
        .args(BEYOND_GL.map(|test| format!("--skip={test}")))
        .args(args)
        .run()
}
