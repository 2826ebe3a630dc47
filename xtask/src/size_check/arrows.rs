//! The architecture: which crate may depend on which.

use crate::cargo::Workspace;

/// Each library, and what it stands on. It may also use whatever those may, and the [`GROUND`].
const ARROWS: &[(&str, &[&str])] = &[
    ("engine-core", &[]),
    ("shaders", &[]),
    ("engine-canvas", &[]),
    ("engine-window", &["engine-canvas"]),
    ("gpu-array", &[]),
    // Shared by layers and billboards.
    ("sprite-atlas", &[]),
    ("source-file", &[]),
    ("sprite-sheet", &["sprite-atlas", "source-file"]),
    ("sprite-store", &["sprite-atlas", "gpu-array"]),
    ("sprite-sort", &["gpu-array"]),
    ("sprite-order", &["sprite-store", "sprite-sort"]),
    ("sprite-pipeline", &["sprite-store"]),
    ("sprite-cull", &["sprite-pipeline", "sprite-sort"]),
    ("sprite-handle", &["sprite-store"]),
    ("sprite-shader", &["sprite-store", "sprite-pipeline"]),
    ("sprite-animation", &["sprite-store", "sprite-handle"]),
    ("sprite-effects", &["sprite-store", "sprite-handle"]),
    ("sprite-filter", &["sprite-pipeline", "sprite-shader"]),
    // 2D.
    ("sprite-2d", &["sprite-store"]),
    ("sprite-renderer", &["sprite-2d", "sprite-pipeline", "sprite-cull"]),
    ("sprite-y-sort", &["sprite-2d", "sprite-order", "sprite-handle"]),
    ("sprite-z-order", &["sprite-2d", "sprite-order"]),
    ("sprite-tree", &["sprite-2d", "sprite-handle", "sprite-order"]),
    ("sprite-group", &["sprite-renderer", "sprite-tree", "sprite-filter"]),
    ("sprite-picking", &["sprite-2d", "sprite-group", "sprite-handle", "billboard", "billboard-scene"]),
    ("sprite-batch", &["sprite-renderer", "sprite-sort", "sprite-shader", "source-file"]),
    ("sprite-ecs", &["sprite-batch", "sprite-animation"]),
    ("sprite-light", &["sprite-renderer", "sprite-y-sort", "sprite-ecs"]),
    ("sprite-pixel", &["sprite-2d"]),
    ("sprite-camera", &["sprite-pixel", "engine-window"]),
    ("sprite-panel", &["sprite-tree"]),
    ("sprite-shape", &["sprite-2d", "sprite-handle"]),
    ("sprite-mesh", &["sprite-2d", "sprite-handle"]),
    ("sprite-particles", &["sprite-2d", "sprite-handle", "billboard"]),
    ("sprite-text", &["sprite-tree", "source-file", "sprite-batch", "billboard"]),
    ("sprite-tilemap", &["sprite-2d", "sprite-order", "sprite-animation", "sprite-sheet"]),
    ("assets", &["sprite-tilemap", "sprite-text", "sprite-shader"]),
    // 3D.
    ("scene-node", &[]),
    ("billboard", &["sprite-store", "scene-node"]),
    ("scene", &["scene-node"]),
    ("billboard-scene", &["billboard", "sprite-pipeline", "sprite-sort", "sprite-cull", "scene"]),
    ("sprite-scene", &["sprite-renderer", "sprite-order", "scene"]),
    ("scene-file", &["billboard-scene", "sprite-scene", "sprite-sheet", "sprite-animation"]),
    // The top.
    ("spriggan", &[ALL_ABOVE]),
    ("cli", &[ALL_ABOVE]),
];

/// Open to every other crate.
const GROUND: [&str; 2] = ["engine-core", "shaders"];
/// Stands for every earlier line of the table.
const ALL_ABOVE: &str = "*";

pub(super) fn faults(workspace: &Workspace) -> Vec<String> {
    let folders = ["crates", "shaders"].map(|folder| workspace.root.join(folder));
    let mut faults = Vec::new();
    for package in &workspace.packages {
        if folders.iter().any(|folder| package.manifest_path.starts_with(folder)) {
            let ours = package.dependencies.iter().filter(|dependency| dependency.path.is_some());
            let shipped = ours.filter(|dependency| dependency.kind.as_deref() != Some("dev"));
            faults.extend(crate_faults(short(&package.name), shipped.map(|dependency| short(&dependency.name))));
        }
    }
    faults
}

fn crate_faults<'a>(name: &str, dependencies: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    if line_of(name).is_none() {
        return vec![format!("`{name}` needs a line in {}", file!())];
    }
    let against = dependencies.into_iter().filter(|dependency| !may_use(name, dependency));
    against.map(|dependency| format!("`{name}` depends on `{dependency}`, against the arrows in {}", file!())).collect()
}

fn may_use(user: &str, used: &str) -> bool {
    let Some(line) = line_of(user) else { return false };
    let leads_there = |&arrow: &&str| match arrow {
        ALL_ABOVE => line_of(used).is_some_and(|used| used < line),
        _ => arrow == used || may_use(arrow, used),
    };
    (GROUND.contains(&used) && !GROUND.contains(&user)) || ARROWS[line].1.iter().any(leads_there)
}

fn line_of(name: &str) -> Option<usize> {
    ARROWS.iter().position(|&(listed, _)| listed == name)
}

fn short(package: &str) -> &str {
    package.strip_prefix("spriggan-").unwrap_or(package)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_table_is_complete_and_has_no_cycle() {
        for (name, arrows) in ARROWS {
            assert!(arrows.iter().all(|&arrow| arrow == ALL_ABOVE || line_of(arrow).is_some()), "{name}");
            assert!(!may_use(name, name), "{name}");
        }
    }

    #[test]
    fn arrows_are_followed_all_the_way_down() {
        assert!(crate_faults("sprite-y-sort", ["sprite-2d", "sprite-sort", "sprite-atlas", "engine-core"]).is_empty());
        assert!(crate_faults("cli", ["spriggan", "scene-file"]).is_empty());
    }

    #[test]
    fn going_up_or_sideways_fails() {
        for (user, used) in [
            ("sprite-store", "sprite-2d"),
            ("sprite-2d", "sprite-handle"),
            ("scene", "sprite-atlas"),
            ("engine-core", "shaders"),
            ("spriggan", "cli"),
            ("spriggan", "test-kit"),
        ] {
            assert!(crate_faults(user, [used])[0].starts_with(&format!("`{user}` depends on `{used}`")));
        }
    }

    #[test]
    fn a_crate_missing_from_the_table_fails() {
        assert!(crate_faults("sprite-physics", [])[0].starts_with("`sprite-physics` needs a line"));
    }

    #[test]
    fn only_what_a_library_ships_with_is_judged() {
        let package = |name: &str, folder: &str, kind: Option<&str>| {
            let dependencies = json!([{ "name": "spriggan-scene", "kind": kind, "path": "/" }, { "name": "glam" }]);
            let manifest = format!("/{folder}/Cargo.toml");
            json!({
                "name": name, "version": "0.1.0", "features": {},
                "manifest_path": manifest, "dependencies": dependencies, "targets": [],
            })
        };
        let packages = [
            package("spriggan-sprite-2d", "crates/sprite-2d", None),
            package("spriggan-sprite-store", "crates/sprite-store", Some("dev")),
            package("hello", "examples/hello", None),
        ];
        let workspace = json!({ "workspace_root": "/", "target_directory": "/target", "packages": packages });
        let faults = faults(&serde_json::from_value(workspace).unwrap());
        assert!(matches!(&faults[..], [only] if only.starts_with("`sprite-2d` depends on `scene`")), "{faults:?}");
    }
}
