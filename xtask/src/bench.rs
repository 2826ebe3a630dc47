//! `cargo xtask bench`.

use std::{path::PathBuf, process::Command};

use crate::{
    Result,
    cargo::{Executables, Workspace, cargo},
    process::CommandExt,
};

/// The oldest Rust that Bevy accepts.
const BEVY_RUST: [u32; 3] = [1, 97, 1];

pub(crate) fn run(args: &[String]) -> Result {
    let mut bench = cargo();
    bench.args(["run", "--release", "--package", "spriggan-bench"]);
    bench.args(args.iter().any(|arg| arg == "--webgl2").then_some("--features=webgl2")).arg("--");
    for arg in args {
        bench.arg(arg);
        if arg == "--bevy" {
            bench.arg(build_bevy_peer()?);
        }
    }
    bench.run()
}

fn build_bevy_peer() -> Result<PathBuf> {
    let manifest = Workspace::read()?.root.join("xtask/bevy/Cargo.toml");
    let built = Executables::build(build_that_bevy_accepts()?.arg("--release").arg("--manifest-path").arg(manifest))?;
    Ok(built.path("bevy-peer")?.to_owned())
}

fn build_that_bevy_accepts() -> Result<Command> {
    let version = Command::new("rustc").arg("--version").read()?;
    if parse_version(&version).is_some_and(|version| version >= BEVY_RUST) {
        let mut build = cargo();
        build.arg("build");
        return Ok(build);
    }

    let [major, minor, patch] = BEVY_RUST;
    let too_old = format!("Bevy asks for Rust {major}.{minor}.{patch}, and this is {}", version.trim());
    let toolchains = Command::new("rustup").args(["toolchain", "list"]).read().unwrap_or_default();
    let Some(nightly) = toolchains.split_whitespace().find(|name| name.starts_with("nightly")) else {
        return Err(format!("{too_old}. Run `rustup update stable` or `rustup toolchain install nightly`.").into());
    };
    eprintln!("{too_old}, so it is built with {nightly}.");
    // Only rustup's `cargo` understands `+toolchain`, and RUSTC would overrule it.
    let mut build = Command::new("cargo");
    build.env_remove("RUSTC").arg(format!("+{nightly}")).args(["build", "--ignore-rust-version"]);
    Ok(build)
}

fn parse_version(rustc_version: &str) -> Option<[u32; 3]> {
    let mut numbers = rustc_version.split_whitespace().nth(1)?.split(['.', '-']).map(|number| number.parse().ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_of_every_channel_are_read() {
        assert_eq!(parse_version("rustc 1.95.0 (59807616e 2026-04-14)\n"), Some([1, 95, 0]));
        assert_eq!(parse_version("rustc 1.100.1-nightly"), Some([1, 100, 1]));
        assert_eq!(parse_version("rustc"), None);
    }
}
