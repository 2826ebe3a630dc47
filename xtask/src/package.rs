//! `cargo xtask package`: the crates as a user gets them. It checks what has been committed.

use std::{fs, path::Path, process::Command};

use crate::{
    Result,
    cargo::{Package, Workspace, cargo},
    machine,
    process::CommandExt,
};

const PROGRAM: &str = r#"use spriggan::prelude::*;

fn main() -> spriggan::Result {
    let atlas = Atlas::new();
    let fox = sheet::load_into(&atlas, "woodland.json")?.frame("fox")?;
    let (mut layer, mut renderer) = (Layer::new(&atlas), SpriteRenderer::new());
    layer.add(Sprite::new(fox).at([128.0, 160.0]))?;
    Gpu::new()?.render_image([256, 256], |frame| frame.draw(&mut renderer, &mut layer))?.save_png("fox.png")?;
    let is_orange = |color: &&Color| color.r > 200 && color.b < 100;
    assert!(Image::open("fox.png")?.pixels().iter().filter(is_orange).count() > 200);
    Ok(())
}
"#;

pub(crate) fn run() -> Result {
    let workspace = Workspace::read()?;
    let published: Vec<_> = workspace.packages.iter().filter(|package| package.publish.is_none()).collect();
    machine::ensure_gamepad_library()?;
    check_each_feature(&published)?;
    cargo().arg("package").args(published.iter().flat_map(|package| ["--package", &package.name])).run()?;

    let outside = std::env::temp_dir().join(format!("spriggan-outside-{}", std::process::id()));
    fs::create_dir(&outside)?;
    let outcome = use_from(&outside, &workspace, &published);
    fs::remove_dir_all(&outside)?;
    outcome
}

fn check_each_feature(packages: &[&Package]) -> Result {
    for package in packages.iter().filter(|package| !package.features.is_empty()) {
        for feature in package.features.keys().map(String::as_str).chain([""]) {
            println!("==> {} with [{feature}]", package.name);
            let alone = ["--package", &package.name, "--no-default-features", "--features", feature];
            cargo().args(["check", "--quiet"]).args(alone).run()?;
        }
    }
    Ok(())
}

fn use_from(outside: &Path, workspace: &Workspace, published: &[&Package]) -> Result {
    let mut patches = "spriggan = \"*\"\n[patch.crates-io]\n".to_owned();
    for Package { name, version, .. } in published {
        let archive = workspace.target_directory.join(format!("package/{name}-{version}.crate"));
        Command::new("tar").arg("-xzf").arg(archive).current_dir(outside).run()?;
        patches += &format!("{name} = {{ path = \"../{name}-{version}\" }}\n");
    }
    let url = format!("file://{}", workspace.root.display());
    let (program, builds) = (outside.join("program"), workspace.target_directory.join("outside"));
    fs::create_dir_all(program.join("src"))?;
    fs::write(program.join("src/main.rs"), PROGRAM)?;
    for file in ["woodland.json", "woodland.png"] {
        fs::copy(workspace.root.join("examples/art").join(file), program.join(file))?;
    }
    for dependency in [patches, format!("spriggan = {{ git = {url:?} }}\n")] {
        let manifest = format!("[package]\nname = \"program\"\nedition = \"2024\"\n[dependencies]\n{dependency}");
        fs::write(program.join("Cargo.toml"), manifest)?;
        machine::hush_mesa(&mut cargo()).arg("run").arg("--target-dir").arg(&builds).current_dir(&program).run()?;
    }

    let install = ["install", "--debug", "--git", &url, "spriggan-cli", "--root"];
    cargo().args(install).arg(outside).arg("--target-dir").arg(&builds).current_dir(outside).run()?;
    let listing =
        Command::new(outside.join("bin/spriggan")).arg("inspect").arg(program.join("woodland.json")).read()?;
    if !listing.contains("fox") {
        return Err(format!("the installed command did not list the fox:\n{listing}").into());
    }
    println!("The packaged crates, the repository and the installed command all work from outside.");
    Ok(())
}
