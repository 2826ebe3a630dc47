//! Turns frames' names, which may be anything, into paths that stay inside a folder and apart from each other.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

/// File systems allow 255, and a number and an extension may be added.
const LONGEST_PART: usize = 200;
const DEEPEST: usize = 16;

/// A relative path for each name. Slashes make folders. Names that need no change get theirs first, and the others are
/// numbered where they would meet one, even in letter case alone.
pub(crate) fn for_frames(names: &[&str]) -> Vec<PathBuf> {
    let parts: Vec<_> = names.iter().map(|name| parts_of(name)).collect();
    let folders = parts.iter().flat_map(|parts| (1..parts.len()).map(|depth| parts[..depth].join("/")));
    let mut taken: HashSet<_> = folders.map(|folder| folder.to_lowercase()).collect();
    let mut next_numbers = HashMap::new();

    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_cached_key(|&number| parts[number].join("/") != without_png(names[number]));
    let mut paths = vec![PathBuf::new(); names.len()];
    for number in order {
        let stem = parts[number].join("/");
        let count: &mut u32 = next_numbers.entry(stem.to_lowercase()).or_default();
        paths[number] = loop {
            *count += 1;
            let path = if *count == 1 { format!("{stem}.png") } else { format!("{stem}-{count}.png") };
            if taken.insert(path.to_lowercase()) {
                break path.into();
            }
        };
    }
    paths
}

pub(crate) fn without_png(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, last)| last.eq_ignore_ascii_case("png")).map_or(name, |(stem, _)| stem)
}

fn parts_of(name: &str) -> Vec<String> {
    let parts = without_png(name).splitn(DEEPEST, ['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let parts: Vec<_> = parts.map(harmless).collect();
    if parts.is_empty() { vec!["_".to_owned()] } else { parts }
}

fn harmless(part: &str) -> String {
    let is_barred = |letter: char| {
        letter.is_control() || matches!(letter, '/' | '\\') || (cfg!(windows) && r#"<>:"|?*"#.contains(letter))
    };
    let part = part[..part.floor_char_boundary(LONGEST_PART)].replace(is_barred, "_");
    let is_only_dots = part.chars().all(|letter| matches!(letter, '.' | ' '));
    if is_only_dots || (cfg!(windows) && is_special_on_windows(&part)) {
        format!("_{}_", part.trim_matches(['.', ' ']))
    } else {
        part
    }
}

/// Devices have such names in every folder, and a final dot or space is dropped.
fn is_special_on_windows(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or(part).trim_end().to_ascii_uppercase();
    let is_port = (stem.starts_with("COM") || stem.starts_with("LPT")) && stem.chars().count() == 4;
    is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem) || part.ends_with(['.', ' '])
}
