//! `cargo xtask fuzz`.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use crate::{
    Result,
    cargo::{Workspace, cargo},
    process::CommandExt,
};

/// Each parser, the reader in `fuzz/` that reaches it, and how the paths of its seeds end.
const PARSERS: [(&str, &str, &[&str]); 12] = [
    ("json", "sheet", &["cast.json", "ui.json", "options.json", "-0.json", "props.json", "building1.json"]),
    ("aseprite-json", "sheet", &["two-files.json", "one-tag.json", "ignore-empty.json", "spritemap1.json"]),
    ("animated", "sheet", &[".gif", "blink.png", "blink.webp"]),
    ("aseprite", "sheet", &[".aseprite", ".ase"]),
    ("starling", "sheet", &[".xml"]),
    ("plist", "sheet", &[".plist"]),
    ("libgdx", "sheet", &[".atlas"]),
    ("bmfont", "font", &[".fnt", "font.json"]),
    ("tiled", "map", &[".tmx"]),
    ("tiled-json", "map", &[".tmj", ".world", "embedded.json", "animation.json", "properties.json"]),
    ("ldtk", "map", &[".ldtk"]),
    ("scene", "scene", &["version_1.json"]),
];
const LARGEST_SEED: u64 = 16_384;

pub(crate) fn run(args: &[String]) -> Result {
    let (seconds, chosen) = match args {
        [flag, seconds, rest @ ..] if flag == "--seconds" => (seconds.parse()?, rest),
        _ => (300u32, args),
    };
    if let Some(unknown) = chosen.iter().find(|name| !PARSERS.iter().any(|parser| parser.0 == *name)) {
        return Err(format!("there is no parser `{unknown}`, only {:?}", PARSERS.map(|parser| parser.0)).into());
    }
    let workspace = Workspace::read()?;
    let (work, mut samples) = (workspace.target_directory.join("fuzz"), Vec::new());
    let outside = env::var_os("SPRIGGAN_SHARED").map(|shared| Path::new(&shared).join("corpus"));
    for folder in ["tests", "examples"].map(|folder| workspace.root.join(folder)).into_iter().chain(outside) {
        list_files(&folder, &mut samples)?;
    }

    samples.retain(|path| path.metadata().is_ok_and(|file| file.len() <= LARGEST_SEED));

    let mut finds = Vec::new();
    for (name, reader, endings) in
        PARSERS.into_iter().filter(|(name, ..)| chosen.is_empty() || chosen.contains(&(*name).into()))
    {
        let [corpus, found] = ["corpus", "finds"].map(|folder| work.join(folder).join(name));
        _ = fs::remove_dir_all(&found);
        [&corpus, &found].into_iter().try_for_each(fs::create_dir_all)?;
        let seeds = samples.iter().filter(|path| endings.iter().any(|ending| path.to_string_lossy().ends_with(ending)));
        for (number, seed) in seeds.enumerate() {
            fs::copy(seed, corpus.join(format!("seed-{number}")))?;
        }
        println!("==> {name}");
        // The libraries have no `unsafe`, so no sanitizer is needed, and neither is a nightly compiler.
        let mut fuzz = cargo();
        fuzz.current_dir(&workspace.root).env("SPRIGGAN_READER", reader);
        fuzz.args(["fuzz", "run", "--sanitizer=none", "--debug-assertions", "--codegen-units=4", "--target-dir"]);
        fuzz.arg(&work).arg("read").arg(corpus).args(["--", "-fork=1", "-ignore_crashes=1", "-timeout=10"]);
        let outcome =
            fuzz.args([format!("-max_total_time={seconds}"), format!("-artifact_prefix={}/", found.display())]).run();
        let before = finds.len();
        list_files(&found, &mut finds)?;
        outcome.or_else(|error| if finds.len() > before { Ok(()) } else { Err(error) })?;
    }
    if finds.is_empty() { Ok(()) } else { Err(format!("these inputs failed: {finds:#?}").into()) }
}

fn list_files(folder: &Path, files: &mut Vec<PathBuf>) -> Result {
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            inner if inner.is_dir() => list_files(&inner, files)?,
            file => files.push(file),
        }
    }
    Ok(())
}
