//! Finds a Rust that can build for another target, and installs one if it is asked to.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Result,
    cargo::{Workspace, cargo},
    machine,
    process::CommandExt,
};

/// conda-forge has no earlier build of the web target.
const CONDA_RUST: &str = "1.96.0";

/// A Cargo for `target`: the one that started this program, or one that [`install`] left.
pub(crate) fn find(target: &str, workspace: &Workspace) -> Result<Option<Command>> {
    let libraries = Command::new("rustc").args(["--print", "target-libdir", "--target", target]).read()?;
    if Path::new(libraries.trim()).exists() {
        return Ok(Some(cargo()));
    }
    let folder = conda_folder(workspace);
    let library = if is_phone(target) { "src/rust" } else { target };
    if !folder.join("lib/rustlib").join(library).exists() {
        return Ok(None);
    }
    let mut cargo = cargo_in(&folder.join("bin"))?;
    if is_phone(target) {
        cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_STD", "std");
    }
    Ok(Some(cargo))
}

/// The Cargo of the Rust whose programs are in `bin`.
pub(crate) fn cargo_in(bin: &Path) -> Result<Command> {
    let path = env::var_os("PATH").unwrap_or_default();
    let path: OsString = env::join_paths([bin.to_owned()].into_iter().chain(env::split_paths(&path)))?;
    let mut cargo = Command::new(bin.join("cargo"));
    cargo.env("RUSTC", bin.join("rustc")).env("PATH", path);
    Ok(cargo)
}

/// Like [`find`], and first adds the target with rustup. Where that cannot download, a second Rust comes from conda-forge.
pub(crate) fn install(target: &str, workspace: &Workspace) -> Result<Command> {
    if find(target, workspace)?.is_none() {
        eprintln!("Adding the target {target}.");
        _ = Command::new("rustup").args(["target", "add", target]).output();
    }
    if find(target, workspace)?.is_none() && machine::has_program("micromamba") {
        let library = if is_phone(target) { "rust-src".to_owned() } else { format!("rust-std-{target}") };
        eprintln!("rustup cannot. Installing with micromamba: {library}");
        let folder = conda_folder(workspace);
        Command::new("micromamba")
            .args([if folder.exists() { "install" } else { "create" }, "--quiet", "--yes", "--channel", "conda-forge"])
            .args(["rust", &library].map(|package| format!("{package}={CONDA_RUST}")))
            .arg("--prefix")
            .arg(folder)
            .run()?;
    }
    Ok(find(target, workspace)?
        .ok_or_else(|| format!("neither rustup nor micromamba could add the target {target}"))?)
}

fn conda_folder(workspace: &Workspace) -> PathBuf {
    workspace.target_directory.join(format!("rust-{CONDA_RUST}"))
}

/// conda-forge has no standard library of that version for these, so Cargo builds it from its source.
fn is_phone(target: &str) -> bool {
    target.ends_with("ios") || target.ends_with("android")
}
