//! `cargo xtask test`.

use crate::{
    Result,
    cargo::{Executables, cargo},
    machine,
    process::CommandExt,
};

const EVERYTHING: [&str; 2] = ["--workspace", "--all-features"];

pub(crate) fn run(args: &[String]) -> Result {
    let built = Executables::build(cargo().arg("build").args(EVERYTHING).args(machine::PROBE_ARGS))?;
    machine::ensure_adapter(&built)?;
    machine::ensure_virtual_display()?;
    machine::hush_mesa(&mut cargo()).arg("test").args(EVERYTHING).args(args).run()
}
