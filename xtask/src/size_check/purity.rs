//! A program holds nothing of any other use: not in its dependency tree, its symbols or its WGSL.
//!
//! The lists say what is allowed, so that a new crate or shader is kept out without anyone remembering to.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use super::ceilings::PURE_2D;
use crate::{Result, process::CommandExt};

/// All of Spriggan that one program may hold.
pub(super) struct Diet {
    pub(super) program: &'static str,
    crates: &'static [&'static str],
    wgsl: &'static [&'static str],
}

pub(super) const DIETS: [Diet; 2] = [
    Diet { program: PURE_2D, crates: PURE_2D_CRATES, wgsl: PURE_2D_WGSL },
    Diet { program: "billboard", crates: BILLBOARD_CRATES, wgsl: &[] },
];

const BILLBOARD_CRATES: &[&str] = &[
    "spriggan-billboard",
    "spriggan-engine-core",
    "spriggan-gpu-array",
    "spriggan-scene-node",
    "spriggan-shaders",
    "spriggan-size",
    "spriggan-sprite-atlas",
    "spriggan-sprite-store",
];

pub(crate) const PURE_2D_CRATES: &[&str] = &[
    "spriggan-engine-core",
    "spriggan-gpu-array",
    "spriggan-shaders",
    "spriggan-size",
    "spriggan-sprite-2d",
    "spriggan-sprite-atlas",
    "spriggan-sprite-pipeline",
    "spriggan-sprite-renderer",
    "spriggan-sprite-store",
];

const PURE_2D_WGSL: &[&str] = &[
    "alpha_test",
    "arrays",
    "atlas",
    "color",
    "cutout_test",
    "frames_buffer",
    "keep_all",
    "load_quad",
    "no_hooks",
    "page_array",
    "page_single",
    "place_flat",
    "positions_flat_buffer",
    "quad",
    "shade_plain",
    "slots_buffer",
];

/// `program` must still have its symbols.
pub(super) fn faults(diet: &Diet, tree: BTreeSet<&str>, program: &Path, wgsl_folder: &Path) -> Result<Vec<String>> {
    let symbols = Command::new("nm").arg("--demangle").arg(program).read()?;
    let mut pieces = Vec::new();
    for entry in fs::read_dir(wgsl_folder)? {
        let path = entry?.path();
        let source = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        pieces.push((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), source));
    }
    Ok([tree_faults(diet, tree), symbol_faults(diet, &symbols), wgsl_faults(diet, &fs::read(program)?, &pieces)]
        .concat())
}

fn tree_faults(diet: &Diet, tree: BTreeSet<&str>) -> Vec<String> {
    judge(diet.program, "dependency tree", tree.into_iter().filter(|name| name.starts_with("spriggan")), diet.crates)
}

fn symbol_faults(diet: &Diet, demangled: &str) -> Vec<String> {
    let paths = demangled.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    let roots = paths.filter_map(|path| Some(path.split_once("::")?.0)).filter(|root| root.starts_with("spriggan"));
    let crates: BTreeSet<_> = roots.map(|root| root.replace('_', "-")).collect();
    judge(diet.program, "symbols", crates.iter().map(String::as_str), diet.crates)
}

/// Pieces are embedded without their comments and indentation, so both sides are compared without any white space.
fn wgsl_faults(diet: &Diet, program: &[u8], pieces: &[(String, String)]) -> Vec<String> {
    let program: String = String::from_utf8_lossy(program).split_ascii_whitespace().collect();
    let embedded = pieces.iter().filter(|(_, source)| {
        let lines = source.lines().map(|line| line.split_once("//").map_or(line, |(code, _comment)| code));
        program.contains(&lines.flat_map(str::split_ascii_whitespace).collect::<String>())
    });
    judge(diet.program, "WGSL", embedded.map(|(name, _)| name.as_str()), diet.wgsl)
}

/// Finding nothing of what is allowed is a fault too: it means that the search no longer works.
fn judge<'a>(program: &str, place: &str, found: impl Iterator<Item = &'a str>, allowed: &[&str]) -> Vec<String> {
    let (expected, strangers): (Vec<_>, Vec<_>) = found.partition(|name| allowed.contains(name));
    let blind = (expected.is_empty() && !allowed.is_empty())
        .then(|| format!("nothing of Spriggan was recognised in the {place} of `{program}`"));
    strangers.iter().map(|name| format!("`{program}` has `{name}` in its {place}")).chain(blind).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_crate_in_the_tree_fails() {
        assert!(tree_faults(&DIETS[0], ["wgpu", "spriggan-sprite-2d"].into()).is_empty());
        assert_eq!(
            tree_faults(&DIETS[0], ["spriggan-sprite-2d", "spriggan-scene"].into()),
            ["`pure-2d` has `spriggan-scene` in its dependency tree"]
        );
    }

    #[test]
    fn a_symbol_of_another_crate_fails() {
        let own = "01 t spriggan_sprite_2d::layer::Layer<T>::new\n02 t wgpu::api::Device::poll\n";
        assert!(symbol_faults(&DIETS[0], own).is_empty());
        assert_eq!(
            symbol_faults(&DIETS[0], &format!("{own}03 t core::ptr::drop_in_place<spriggan_sprite_y_sort::YSort>\n")),
            ["`pure-2d` has `spriggan-sprite-y-sort` in its symbols"]
        );
    }

    #[test]
    fn another_piece_of_wgsl_fails() {
        let pieces = [("quad", "fn quad() {}\n"), ("sort", "// Why.\nfn sort() {\n    pass(); // How.\n}\n")]
            .map(|(name, source)| (name.to_owned(), source.to_owned()));
        assert!(wgsl_faults(&DIETS[0], b"\xff\0fn quad() {}\n", &pieces).is_empty());
        assert_eq!(
            wgsl_faults(&DIETS[0], b"\xff\0fn quad() {}\n\xe2fn sort() {\npass(); \n}\n\0", &pieces),
            ["`pure-2d` has `sort` in its WGSL"]
        );
    }

    #[test]
    fn billboards_alone_may_hold_no_wgsl_at_all() {
        let pieces = [("quad".to_owned(), "fn quad() {}".to_owned())];
        assert!(wgsl_faults(&DIETS[1], b"none here", &pieces).is_empty());
        assert_eq!(wgsl_faults(&DIETS[1], b"fn quad(){}", &pieces), ["`billboard` has `quad` in its WGSL"]);
    }

    #[test]
    fn a_search_that_finds_nothing_fails() {
        for faults in
            [tree_faults(&DIETS[0], [].into()), symbol_faults(&DIETS[0], ""), wgsl_faults(&DIETS[0], b"", &[])]
        {
            assert!(faults[0].starts_with("nothing of Spriggan was recognised"));
        }
    }
}
