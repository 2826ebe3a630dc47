//! How much each use of Spriggan may weigh.

use std::collections::BTreeMap;

use crate::web::CANVASES;

pub(super) const BARE: &str = "bare";
pub(super) const PURE_2D: &str = "pure-2d";

/// One for each program of `xtask/size` but [`BARE`].
const ROWS: &[Row] = &[
    Row { program: PURE_2D, ceiling: 130_000, purpose: "pure 2D, headless, no codecs" },
    Row { program: "sheet", ceiling: 376_000, purpose: "a JSON sheet in UTF-8, with PNG" },
    Row { program: "sheets", ceiling: 897_000, purpose: "a sheet in any format and encoding" },
    Row { program: "streaming", ceiling: 241_000, purpose: "an atlas that art leaves, as the default features have" },
    Row {
        program: "assets",
        ceiling: 594_000,
        purpose: "a JSON sheet with a normal map, loaded on a thread and watched",
    },
    Row { program: "tilemap", ceiling: 223_000, purpose: "a tile map made in code" },
    Row { program: "solids", ceiling: 165_000, purpose: "the solid cells of a map, as rectangles" },
    Row { program: "tiled", ceiling: 1_143_000, purpose: "a Tiled map" },
    Row { program: "window", ceiling: 1_420_000, purpose: "pure 2D in a window" },
    Row { program: "title-bar", ceiling: 2_011_000, purpose: "a window with a title bar of its own, for Wayland" },
    Row { program: "gamepad", ceiling: 1_757_000, purpose: "a window with gamepads" },
    Row { program: "handle", ceiling: 141_000, purpose: "sprites by handle" },
    Row { program: "y-sort", ceiling: 164_000, purpose: "a y-sorted layer" },
    Row { program: "cull", ceiling: 201_000, purpose: "a layer culled on the GPU, with the sort that may follow" },
    Row { program: "occlusion", ceiling: 237_000, purpose: "the same, less its hidden sprites, as `cull` has it" },
    Row { program: "gpu-positions", ceiling: 155_000, purpose: "positions from a buffer, and so compute shaders" },
    Row { program: "gpu-clips", ceiling: 192_000, purpose: "a clip that a shader may play" },
    Row { program: "threads", ceiling: 497_000, purpose: "a hecs world on rayon's threads" },
    Row { program: "z-order", ceiling: 179_000, purpose: "a layer ordered by z, with a sort and a depth buffer" },
    Row { program: "tree", ceiling: 205_000, purpose: "sprites in a container" },
    Row { program: "panel", ceiling: 237_000, purpose: "a nine-slice panel" },
    Row { program: "shapes", ceiling: 187_000, purpose: "a rounded rectangle with a gradient" },
    Row { program: "paths", ceiling: 423_000, purpose: "a dashed curve" },
    Row { program: "mesh-2d", ceiling: 291_000, purpose: "a rope, with the culling that a mesh brings" },
    Row { program: "emitter", ceiling: 338_000, purpose: "particles, with the same" },
    Row { program: "builtin-font", ceiling: 290_000, purpose: "a label in the built-in font" },
    Row { program: "map-labels", ceiling: 257_000, purpose: "map labels in that font" },
    Row { program: "text", ceiling: 607_000, purpose: "a label in a bitmap font whose file is in UTF-8" },
    Row { program: "truetype", ceiling: 1_866_000, purpose: "markup in a TrueType font" },
    Row { program: "pixel", ceiling: 149_000, purpose: "a pixel-perfect camera, snapping and smooth pixels" },
    Row { program: "camera", ceiling: 143_000, purpose: "a following camera, a pin and an f64 origin" },
    Row { program: "screen-size", ceiling: 153_000, purpose: "sprites that keep their size on the screen" },
    Row { program: "picking", ceiling: 153_000, purpose: "a pick by alpha" },
    Row { program: "shader", ceiling: 171_000, purpose: "a custom shader" },
    Row { program: "shader-params", ceiling: 183_000, purpose: "the same, with a struct of parameters" },
    Row { program: "groups", ceiling: 283_000, purpose: "a masked group with a bloom" },
    Row { program: "shader-filters", ceiling: 305_000, purpose: "a group with a filter of the program's own" },
    Row { program: "lights", ceiling: 392_000, purpose: "a light with a soft shadow" },
    Row { program: "multisample", ceiling: 148_000, purpose: "a layer with four samples to a pixel" },
    Row { program: "drawable", ceiling: 142_000, purpose: "a drawable of the program's own" },
    Row { program: "animation", ceiling: 159_000, purpose: "a sprite that plays a clip" },
    Row { program: "effects", ceiling: 198_000, purpose: "a flash and a dissolve" },
    Row { program: "batch", ceiling: 240_000, purpose: "a batch of named textures" },
    Row { program: "ecs", ceiling: 359_000, purpose: "a hecs world" },
    Row { program: "billboard", ceiling: 0, purpose: "billboards as data, which need none of wgpu" },
    Row { program: "billboard-scene", ceiling: 227_000, purpose: "billboards in a scene" },
    Row { program: "soft", ceiling: 238_000, purpose: "the same, soft" },
    Row { program: "sprite-scene", ceiling: 238_000, purpose: "an anchored layer in a scene" },
    Row { program: "scene-file", ceiling: 1_393_000, purpose: "a scene file" },
];

/// These are weighed whole: their wasm and JavaScript, gzipped.
const WEB_ROWS: [Row; 2] = [
    Row { program: CANVASES[0].0, ceiling: 106_000, purpose: "pure 2D on a web page, whole and gzipped" },
    Row {
        program: CANVASES[1].0,
        ceiling: 892_000,
        purpose: "the same with WebGL2, which brings wgpu's core and naga",
    },
];

struct Row {
    program: &'static str,
    /// In bytes above [`BARE`], which takes wgpu's and the compiler's own growth out of the comparison.
    ceiling: u64,
    purpose: &'static str,
}

impl Row {
    fn fault(&self, bytes: u64) -> Option<String> {
        (bytes > self.ceiling)
            .then(|| format!("`{}` is {} B over its ceiling", self.program, with_commas(bytes - self.ceiling)))
    }
}

/// The bytes of each stripped program, by name.
pub(super) type Sizes = BTreeMap<String, u64>;

pub(super) fn table(sizes: &Sizes) -> String {
    let cell = |bytes: Option<u64>| bytes.map(with_commas).unwrap_or_default();
    let size = |program| cell(sizes.get(program).copied());

    let mut table = line(["program", "bytes", "above bare", "ceiling", "use"]);
    table += &line([BARE, &size(BARE), "", "", "wgpu alone"]);
    for &Row { program, ceiling, purpose } in ROWS {
        table += &line([program, &size(program), &cell(above_bare(sizes, program)), &with_commas(ceiling), purpose]);
    }
    table
}

fn line([program, bytes, above, ceiling, purpose]: [&str; 5]) -> String {
    format!("{program:<16} {bytes:>10} {above:>11} {ceiling:>10}  {purpose}\n")
}

pub(super) fn web_table(gzipped: &Sizes) -> String {
    let size = |program| gzipped.get(program).copied().map(with_commas).unwrap_or_default();
    WEB_ROWS.map(|row| line([row.program, &size(row.program), "", &with_commas(row.ceiling), row.purpose])).concat()
}

pub(super) fn web_faults(gzipped: &Sizes) -> impl Iterator<Item = String> {
    WEB_ROWS.into_iter().filter_map(|row| row.fault(*gzipped.get(row.program)?))
}

pub(super) fn faults(sizes: &Sizes, left_out: &[&str]) -> Vec<String> {
    let over = ROWS.iter().filter_map(|row @ &Row { program, .. }| match above_bare(sizes, program) {
        Some(above) => row.fault(above),
        None if left_out.contains(&program) => None,
        None => Some(format!("`{program}` has a ceiling, but is not a program of xtask/size")),
    });
    let unlisted = sizes
        .keys()
        .filter(|&program| program != BARE && !ROWS.iter().any(|row| row.program == program))
        .map(|program| format!("`{program}` needs a row in {}", file!()));
    over.chain(unlisted).collect()
}

fn above_bare(sizes: &Sizes, program: &str) -> Option<u64> {
    Some(sizes.get(program)?.saturating_sub(*sizes.get(BARE)?))
}

fn with_commas(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_the_ceilings() -> Sizes {
        let above_bare = ROWS.iter().map(|row| (row.program, row.ceiling)).chain([(BARE, 0)]);
        above_bare.map(|(program, above)| (program.to_owned(), 3_000_000 + above)).collect()
    }

    #[test]
    fn one_byte_past_a_ceiling_fails() {
        let mut sizes = at_the_ceilings();
        assert!(faults(&sizes, &[]).is_empty());
        sizes.entry(PURE_2D.into()).and_modify(|bytes| *bytes += 1);
        assert_eq!(faults(&sizes, &[]), ["`pure-2d` is 1 B over its ceiling"]);
        assert!(table(&sizes).contains(&with_commas(ROWS[0].ceiling + 1)));
        assert_eq!(with_commas(3_100_001), "3,100,001");
    }

    #[test]
    fn a_program_without_a_row_fails_and_so_does_a_row_without_a_program() {
        let mut sizes = at_the_ceilings();
        sizes.remove(PURE_2D);
        sizes.insert("stray".into(), 0);
        let faults = faults(&sizes, &[]);
        assert!(faults[0].starts_with("`pure-2d` has a ceiling") && faults[1].starts_with("`stray` needs a row"));
    }
}
