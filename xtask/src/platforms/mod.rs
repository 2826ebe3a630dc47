//! `cargo xtask platforms`: all that a Linux machine can find out about the others.

mod drivers;
mod wayland;

use crate::{
    Result, apt,
    cargo::Workspace,
    process::CommandExt,
    toolchain,
    web::{self, Build},
};

type Check = fn(&Workspace) -> Result;

const CHECKS: [(&str, Check); 10] = [
    ("windows", |workspace| type_check(workspace, "x86_64-pc-windows-msvc")),
    ("macos", |workspace| type_check(workspace, "aarch64-apple-darwin")),
    ("ios", |workspace| type_check(workspace, "aarch64-apple-ios")),
    ("android", |workspace| type_check(workspace, "aarch64-linux-android")),
    ("wayland", wayland::run),
    ("firefox", |workspace| firefox(workspace, Build::WebGpu)),
    ("firefox-webgl2", |workspace| firefox(workspace, Build::WebGl2)),
    ("validation", drivers::validation),
    ("downlevel", drivers::downlevel),
    ("hlsl", drivers::hlsl),
];

pub(crate) fn run(wanted: &[String]) -> Result {
    let names = CHECKS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no check `{unknown}`; they are {}", names.join(", ")).into());
    }
    let (workspace, mut failures) = (Workspace::read()?, Vec::new());
    for (name, check) in CHECKS.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        println!("==> {name}");
        failures.extend(check(&workspace).err().map(|error| format!("{name}: {error}")));
    }
    if !failures.is_empty() {
        return Err(format!("some checks failed:\n  {}", failures.join("\n  ")).into());
    }
    println!("Every check passed.");
    Ok(())
}

/// The library with its defaults, and then with all else beside an example. Nothing is linked, so no SDK is needed.
fn type_check(workspace: &Workspace, target: &str) -> Result {
    // A folder of its own, since the compiler may be another.
    let folder = workspace.target_directory.join("other-platforms");
    let everything = "-p spriggan -p village -p window-probe --features spriggan/full,window-probe/gamepad";
    for packages in ["-p spriggan", everything] {
        let mut cargo = toolchain::install(target, workspace)?;
        cargo.args(["clippy", "--target", target, "--target-dir"]).arg(&folder);
        cargo.args(packages.split(' ')).args(["--", "--deny", "warnings"]).run()?;
    }
    Ok(())
}

fn firefox(workspace: &Workspace, build: Build) -> Result {
    apt::ensure(&["firefox-esr", "libvulkan1", "mesa-vulkan-drivers"], "The web tests are to run in Firefox.")?;
    if web::wasm_cargo(workspace).is_err() {
        toolchain::install(web::TARGET, workspace)?;
    }
    web::test(workspace, "firefox", build)
}
