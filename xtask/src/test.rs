//! `cargo xtask test`.

use std::{path::PathBuf, process::Command};

use crate::{
    Result,
    cargo::{Executables, cargo},
    machine,
    process::CommandExt,
};

pub(crate) const EVERYTHING: [&str; 2] = ["--workspace", "--all-features"];
/// On Mesa's OpenGL, wgpu refuses a target of 32-bit floats, and a copy of a depth texture to read it.
const BEYOND_GL: [&str; 2] = ["a_full_float_target_takes", "a_depth_only_pass_gets"];
const BEYOND_WEBGL2: [(&str, &str); 2] = [
    ("a_depth_only_pass_gets", "it reads a depth texture back, which WebGL2 cannot"),
    ("a_plain_sprite_takes_at_most_forty_bytes", "it weighs the heap, where wgpu keeps upload memory on OpenGL ES"),
];

pub(crate) fn run(args: &[String]) -> Result {
    match args {
        [first, args @ ..] if first == "--gl" => return PixelTests::build()?.on_gl().args(args).run(),
        [first, args @ ..] if first == "--webgl2" => return PixelTests::build()?.on_webgl2().args(args).run(),
        _ => {}
    }
    machine::ensure_gamepad_library()?;
    let built = Executables::build(cargo().arg("build").args(EVERYTHING).args(machine::PROBE_ARGS))?;
    machine::ensure_adapter(&built)?;
    machine::ensure_virtual_display()?;
    machine::hush_mesa(&mut cargo()).arg("test").args(EVERYTHING).args(args).run()
}

/// Every test program. They are built as [`run`] builds them, so that nothing is compiled twice.
pub(crate) fn build() -> Result<Executables> {
    machine::ensure_gamepad_library()?;
    Executables::build(cargo().args(["test", "--no-run"]).args(EVERYTHING))
}

/// The program of `tests/`.
pub(crate) struct PixelTests(PathBuf);

impl PixelTests {
    pub(crate) fn build() -> Result<Self> {
        Ok(Self(build()?.path("spriggan_tests")?.to_owned()))
    }

    pub(crate) fn on_vulkan(&self) -> Command {
        self.on("vulkan")
    }

    pub(crate) fn on_gl(&self) -> Command {
        let mut tests = self.on_opengl();
        tests.args(BEYOND_GL.map(|test| format!("--skip={test}")));
        tests
    }

    /// On OpenGL ES 3.0, which WebGL2 is made from, and with WebGL2's limits.
    fn on_webgl2(&self) -> Command {
        let mut tests = self.on_opengl();
        // wgpu takes desktop OpenGL if that is new enough.
        tests.envs([
            ("SPRIGGAN_WEBGL2", "1"),
            ("MESA_GL_VERSION_OVERRIDE", "2.1"),
            ("MESA_GLES_VERSION_OVERRIDE", "3.0"),
        ]);
        for (test, reason) in BEYOND_WEBGL2 {
            println!("Skipping {test}: {reason}.");
            tests.arg(format!("--skip={test}"));
        }
        tests
    }

    /// The tests take turns. A context of Mesa's software OpenGL reads every other one's list of resources, and crashes
    /// if a thread is adding to it.
    fn on_opengl(&self) -> Command {
        let mut tests = self.on("gl");
        tests.env("RUST_TEST_THREADS", "1");
        tests
    }

    fn on(&self, backend: &str) -> Command {
        let mut tests = Command::new(&self.0);
        machine::hush_mesa(&mut tests).env("WGPU_BACKEND", backend);
        tests
    }
}
