//! `cargo xtask size-check`: a program pays only for what it uses.
//!
//! Each check returns its faults as sentences, so that one run reports them all.

mod arrows;
mod ceilings;
mod picture;
mod programs;
mod purity;

use std::process::Command;

use self::{
    ceilings::{BARE, PURE_2D},
    programs::Programs,
};
use crate::{Result, cargo::Workspace, machine, process::CommandExt};

pub(crate) fn run() -> Result {
    let workspace = Workspace::read()?;
    let programs = Programs::build(&workspace)?;

    let sizes = programs.stripped_sizes()?;
    println!("{}", ceilings::table(&sizes));

    let draw = |name| machine::hush_mesa(&mut Command::new(programs.path(name)?)).read_bytes();
    let faults = [
        ceilings::faults(&sizes),
        arrows::faults(&workspace),
        purity::faults(programs.crates(PURE_2D)?, programs.path(PURE_2D)?, &workspace.root.join("shaders/wgsl"))?,
        picture::faults(&draw(BARE)?, &draw(PURE_2D)?),
    ]
    .concat();
    if !faults.is_empty() {
        return Err(format!("the size check failed:\n  {}", faults.join("\n  ")).into());
    }
    println!("Pure 2D draws what bare wgpu draws and holds nothing else, and every dependency follows the arrows.");
    Ok(())
}
