//! Sheets that real tools exported.

use super::*;

/// Each sheet that has loose originals, and how many of them.
const WITH_TRUTH: [(&str, usize); 23] = [
    ("aseprite-json/crystal-playback/playback-options.aseprite", 20),
    ("aseprite-json/crystal-playback/playback-options.json", 20),
    ("aseprite-json/flixel-player/player.ase", 24),
    ("aseprite-json/flixel-player/player.json", 24),
    ("aseprite/asefile/indexed.aseprite", 1),
    ("aseprite/asefile/layers_and_tags.aseprite", 4),
    ("aseprite/asefile/linked_cels.aseprite", 3),
    ("aseprite/asefile/tilemap.aseprite", 1),
    ("aseprite/asefile/transparency.aseprite", 2),
    ("cocos-plist/cocos2d-tiles/TilesAtlassed.plist", 37),
    ("cocos-plist/made-props/props-format3.plist", 21),
    ("cocos-plist/made-props/props.plist", 21),
    ("free-tex-packer/melonjs-platformer/texture.json", 24),
    ("libgdx-atlas/flame-robot-new/SingleTrimmedPageAtlasMap.atlas", 12),
    ("libgdx-atlas/flame-robot-old/MultipleTrimmedPageAtlasMap.atlas", 12),
    ("libgdx-atlas/kenney-pixel-skin/skin.atlas", 30),
    ("phaser3-multiatlas/made-props/props.json", 21),
    ("starling-xml/kenney-planes/planes.xml", 12),
    ("starling-xml/korge-digits/atlas-test.xml", 7),
    ("texturepacker-json/korge-digits/atlas-test.json", 7),
    ("texturepacker-json/made-pixi-borders/ui.json", 5),
    ("texturepacker-json/melonjs-platformer/texture.json", 17),
    ("texturepacker-json/pixi-building/building1@2x.json", 4),
];

fn corpus() -> PathBuf {
    PathBuf::from(std::env::var_os("SPRIGGAN_SHARED").expect("SPRIGGAN_SHARED is not set")).join("corpus")
}

/// Packers change the colour of invisible pixels.
fn premultiplied_difference(a: &Image, b: &Image) -> f32 {
    assert_eq!(a.size(), b.size());
    let channels =
        |&Color { r, g, b, a }: &Color| [r, g, b, 255].map(|channel| f32::from(channel) * f32::from(a) / 255.0);
    let [a, b] = [a, b].map(|image| image.pixels().iter().flat_map(channels));
    a.zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

fn inspect(sheet: &Path) -> serde_json::Value {
    serde_json::from_str(&Desk::new().succeed([OsStr::new("inspect"), sheet.as_ref(), "--json".as_ref()]).out).unwrap()
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn unpacking_gives_the_originals() {
    for (name, count) in WITH_TRUTH {
        let (desk, sheet) = (Desk::new(), corpus().join(name));
        desk.succeed([OsStr::new("unpack"), sheet.as_ref(), "-o".as_ref(), "out".as_ref()]);
        let (mut unpacked, mut truth) = (images_in(&desk.path("out")), images_in(&sheet.with_file_name("truth")));
        if name.starts_with("aseprite") {
            // Their originals are named for the file and the frame's number.
            let (stem, listing) = (sheet.file_stem().unwrap().display(), inspect(&sheet));
            let names = listing["frames"].as_array().unwrap().iter().map(|frame| frame["name"].as_str().unwrap());
            let numbered = |(name, number)| (format!("{stem}_{number}.png"), unpacked[&format!("{name}.png")].clone());
            unpacked = names.zip(0..).map(numbered).collect();
            truth.retain(|name, _| name.starts_with(&format!("{stem}_")));
        }
        assert_eq!(truth.len(), count, "{name}");
        for (frame, original) in truth {
            let difference = premultiplied_difference(&unpacked[&frame], &original);
            assert!(difference <= 3.0, "{frame} of {name} is off by {difference}");
        }
    }
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn every_sheet_loads() {
    let is_sheet = |name: &str| {
        !["tiled/", "ldtk/", "bmfont/", "LICENSES/"].iter().any(|other| name.starts_with(other))
            && [".json", ".xml", ".atlas", ".plist", ".ase", ".aseprite"].iter().any(|last| name.ends_with(last))
    };
    let sheets = files_in(&corpus()).into_iter().filter(|(name, _)| is_sheet(name));
    let frames: Vec<_> = sheets.map(|(_, path)| inspect(&path)["frames"].as_array().unwrap().len()).collect();
    assert_eq!((frames.len(), frames.iter().sum::<usize>()), (29, 450));
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn aseprites_own_files_and_their_exports_have_the_same_clips() {
    for (native, exported) in [WITH_TRUTH[0].0, WITH_TRUTH[2].0].into_iter().zip([WITH_TRUTH[1].0, WITH_TRUTH[3].0]) {
        let [native, exported] = [native, exported].map(|name| {
            let mut clips = inspect(&corpus().join(name))["clips"].take();
            clips.as_array_mut().unwrap().iter_mut().for_each(|clip| _ = clip["frames"].take());
            clips
        });
        assert!(native == exported && native.as_array().unwrap().len() >= 5, "{native}\n{exported}");
    }
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn maps_are_drawn_as_tiled_draws_them() {
    let (desk, mut compared) = (Desk::new(), 0);
    for (name, truth) in files_in(&corpus().join("tiled")).into_iter().filter(|(name, _)| name.contains("/truth/")) {
        let stem = name.replace("truth/", "").replace(".png", "");
        let (stem, time) = stem.strip_suffix("_400ms").map_or((stem.as_str(), "0"), |stem| (stem, "0.4"));
        let maps = ["tmx", "tmj"].map(|extension| corpus().join(format!("tiled/{stem}.{extension}")));
        for map in maps.iter().filter(|map| map.exists()) {
            desk.succeed(["render", map.to_str().unwrap(), "-o", "out.png", "--time", time]);
            let [drawn, truth] = [&desk.path("out.png"), &truth].map(|path| Image::open(path).unwrap());
            let difference = premultiplied_difference(&drawn, &truth);
            assert!(difference <= 3.0, "{} at {time} s is off by {difference}", map.display());
            compared += 1;
        }
    }
    assert_eq!(compared, 14);
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn every_map_loads() {
    let is_map = |name: &str| [".tmx", ".tmj", "map1.json", ".ldtk"].iter().any(|last| name.ends_with(last));
    let maps = files_in(&corpus()).into_iter().filter(|(name, _)| is_map(name));
    let listings: BTreeMap<_, _> = maps.map(|(name, path)| (name, inspect(&path))).collect();
    assert_eq!(listings.len(), 13);
    for (name, listing) in &listings {
        let levels = listing["levels"].as_array().unwrap();
        let layers = levels.iter().flat_map(|level| level["layers"].as_array().unwrap());
        let tiles: u64 = layers.map(|layer| layer["tiles"].as_u64().unwrap()).sum();
        // That project has only grids of numbers.
        assert_eq!((levels.len() == 3, tiles == 0), (name.contains("Separate"), name.contains("Separate")), "{name}");
        if let Some(stem) = name.strip_suffix(".tmj") {
            assert_eq!(listing["levels"], listings[&format!("{stem}.tmx")]["levels"]);
        }
    }
}
