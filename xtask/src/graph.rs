//! `cargo xtask graph`: draws which library crate stands on which.

use std::{fmt::Write, fs, process::Command};

use crate::{Result, apt, cargo::Workspace, machine, process::CommandExt};

/// Nearly everything uses the first two, and the last two use nearly everything.
const LEFT_OUT: [&str; 4] = ["engine-core", "shaders", "spriggan", "cli"];

pub(crate) fn run() -> Result {
    if !machine::has_program("dot") {
        apt::ensure(&["graphviz"], "Graphviz lays the graph out.")?;
    }
    let workspace = Workspace::read()?;
    let short = |name: &'_ str| name.trim_start_matches("spriggan-").to_owned();
    let mut graph = String::from(
        "digraph crates { ranksep=0.45; nodesep=0.14; edge [color=gray50, arrowsize=0.6];\
         node [shape=box, style=\"rounded,filled\", color=gray40, fontname=Helvetica, fontsize=11, height=0.3];\n",
    );
    for package in
        workspace.packages.iter().filter(|package| package.manifest_path.starts_with(workspace.root.join("crates")))
    {
        let name = short(&package.name);
        if LEFT_OUT.contains(&&*name) {
            continue;
        }
        let is_in_pure_2d = crate::size_check::PURE_2D_CRATES.contains(&&*package.name);
        writeln!(graph, "{name:?} [fillcolor=\"{}\"];", if is_in_pure_2d { "#ffe3a3" } else { "#eef2f7" })?;
        let shipped =
            package.dependencies.iter().filter(|dependency| dependency.path.is_some() && dependency.kind.is_none());
        for used in shipped.map(|dependency| short(&dependency.name)).filter(|used| !LEFT_OUT.contains(&&**used)) {
            writeln!(graph, "{name:?} -> {used:?};")?;
        }
    }

    let source = workspace.target_directory.join("crates.dot");
    fs::write(&source, graph + "}")?;
    // `tred` drops each arrow that others imply.
    fs::write(&source, Command::new("tred").arg(&source).read()?)?;
    Command::new("dot").arg("-Tsvg").arg(&source).arg("-o").arg(workspace.root.join("docs/crates.svg")).run()
}
