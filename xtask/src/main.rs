//! The project's own commands. This binary is free of wgpu, so that it starts in seconds.

mod apt;
mod bench;
mod cargo;
mod chart;
mod demo;
mod examples;
mod fuzz;
mod graph;
mod machine;
mod package;
mod platforms;
mod process;
mod size_check;
mod test;
mod toolchain;
mod web;

use std::{env, error::Error, process::ExitCode};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "\
Usage: cargo xtask <command>

  demo [ARGS]   Run the best example: in a window, or to a PNG when there is no display
  test [ARGS]   Run every test, with all features; ARGS go to `cargo test`
  test --gl     Run the pixel tests on OpenGL
  test --webgl2 Run them on OpenGL ES 3.0, with WebGL2's limits
  platforms [CHECK...]
                Check other platforms from Linux, and install what that needs. The checks are windows, macos,
                ios, android, wayland, firefox, firefox-webgl2, validation, downlevel and hlsl
  size-check [--strict]
                Weigh a small program for each use, and check that none pays for what it does not use.
                It leaves out what this machine cannot build; with --strict, or where CI is set, that fails
  bench [--count N] [--json FILE] [--bevy | --webgl2] [ARGS]
                Time Spriggan beside bare wgpu, and with --bevy beside Bevy; or with WebGL2's limits beside none
  chart FILE    Draw docs/performance.svg from what `bench --bevy --json FILE` wrote
  graph         Draw docs/crates.svg, the graph of the library crates
  web [--out DIR]
                Build four examples for WebGPU and for WebGL2, and serve them or leave them in DIR
  web --test [--webgl2]
                Test them in Chromium, or in one that has no WebGPU
  examples      Run each example, and write docs/examples.md with a picture of each; it needs ImageMagick
  package       Check the packaged crates, and each feature alone, as a user would get them
  fuzz [--seconds N] [PARSER...]
                Fuzz each file parser, for five minutes by default; it needs cargo-fuzz";

fn main() -> ExitCode {
    // Parsed by hand, so that what follows the command reaches the next program untouched, `--` included.
    let mut args = env::args().skip(1);
    let (command, args) = (args.next(), args.collect::<Vec<_>>());
    let outcome = match command.as_deref() {
        Some("demo") => demo::run(&args),
        Some("test") => test::run(&args),
        Some("size-check") => size_check::run(&args),
        Some("platforms") => platforms::run(&args),
        Some("bench") => bench::run(&args),
        Some("chart") => chart::run(&args),
        Some("graph") => graph::run(),
        Some("examples") => examples::run(),
        Some("web") => web::run(&args),
        Some("package") => package::run(),
        Some("fuzz") => fuzz::run(&args),
        Some("help" | "--help" | "-h") | None => {
            println!("{USAGE}");
            Ok(())
        }
        Some(unknown) => Err(format!("there is no command `{unknown}`\n\n{USAGE}").into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
