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
use crate::{Result, cargo::Workspace, machine, process::CommandExt, web};

pub(crate) fn run() -> Result {
    let workspace = Workspace::read()?;
    let programs = Programs::build(&workspace)?;

    let sizes = programs.stripped_sizes()?;
    let gzipped = web::canvas_bytes(&workspace)?;
    println!("{}{}", ceilings::table(&sizes), ceilings::web_row(gzipped));

    let draw = |name| machine::hush_mesa(&mut Command::new(programs.path(name)?)).read_bytes();
    let mut faults =
        [ceilings::faults(&sizes), arrows::faults(&workspace), picture::faults(&draw(BARE)?, &draw(PURE_2D)?)].concat();
    faults.extend(ceilings::web_fault(gzipped));
    for diet in &purity::DIETS {
        let (crates, path) = (programs.crates(diet.program)?, programs.path(diet.program)?);
        faults.extend(purity::faults(diet, crates, path, &workspace.root.join("shaders/wgsl"))?);
    }
    if !faults.is_empty() {
        return Err(format!("the size check failed:\n  {}", faults.join("\n  ")).into());
    }
    println!("Pure 2D draws what bare wgpu draws and holds nothing else. Billboards alone hold no pipeline or WGSL.");
    println!("Every dependency follows the arrows.");
    Ok(())
}
