//! `cargo xtask demo`.

use std::process::Command;

use crate::{
    Result,
    cargo::{Executables, Workspace, cargo},
    machine,
    process::CommandExt,
};

/// The package to show. It must take `--png FILE`, and then run with no window.
const BEST_EXAMPLE: &str = "village";

pub(crate) fn run(args: &[String]) -> Result {
    let build = ["build", "--release", "--package", BEST_EXAMPLE, "--bin", BEST_EXAMPLE];
    let built = Executables::build(cargo().args(build).args(machine::PROBE_ARGS))?;
    machine::ensure_adapter(&built)?;

    let mut example = Command::new(built.path(BEST_EXAMPLE)?);
    machine::hush_mesa(&mut example).args(args);
    if args.iter().any(|arg| arg.starts_with("--png")) {
        example.run()
    } else if machine::has_display() {
        machine::ensure_window_libraries()?;
        example.run().map_err(|error| format!("{error}{}", machine::window_advice()).into())
    } else {
        let picture = Workspace::read()?.target_directory.join("demo.png");
        example.arg("--png").arg(&picture).run()?;
        println!("There is no display, so the demo drew a picture: {}", picture.display());
        Ok(())
    }
}
