//! Installs packages on Debian, Ubuntu and their relatives.

use std::{path::Path, process::Command};

use crate::{Result, process::CommandExt};

pub(crate) fn is_available() -> bool {
    Path::new("/etc/debian_version").exists()
}

/// Installs whichever of `packages` are missing. On another system, it says what they are.
pub(crate) fn ensure(packages: &[&str], reason: &str) -> Result {
    if !is_available() {
        return Err(format!("{reason} Debian's packages for that are: {}", packages.join(" ")).into());
    }
    let missing: Vec<_> = packages.iter().copied().filter(|package| !is_installed(package)).collect();
    if missing.is_empty() { Ok(()) } else { install(&missing, reason) }
}

/// Says what it is about to install, and why, before a password is asked for.
fn install(packages: &[&str], reason: &str) -> Result {
    let names = packages.join(" ");
    let is_root = Command::new("id").arg("-u").read()?.trim() == "0";
    eprintln!("{reason} Installing with {}apt-get: {names}", if is_root { "" } else { "sudo " });

    let apt_get = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet"]);
        command
    };
    let install = || apt_get().args(["install", "--yes", "--no-install-recommends"]).args(packages).run();
    let update_and_install = |_| {
        eprintln!("The package lists may be missing or stale. Updating them, and trying again.");
        apt_get().arg("update").run().and_then(|()| install())
    };
    install()
        .or_else(update_and_install)
        .map_err(|error| format!("{error}\nAs root, run: apt-get update && apt-get install {names}").into())
}

fn is_installed(package: &str) -> bool {
    // A package that was removed but not purged is still listed, so its status is what counts.
    let query = Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status} ", package]).output();
    query.is_ok_and(|output| String::from_utf8_lossy(&output.stdout).split(' ').any(|status| status == "installed"))
}
