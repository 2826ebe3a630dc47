use std::time::Duration;

use super::*;

struct Loaded(Atlas, Sheet);

fn load(path: &str) -> Loaded {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let sheet = sheet::load_into(&atlas, case(path)).unwrap();
    Loaded(atlas, sheet)
}

impl Loaded {
    fn drawn(&self, frame: FrameId) -> Image {
        draw(self.0.frame(frame).unwrap().source_size, &mut layer_of(&self.0, [from_corner(frame)]))
    }

    /// It has these frames and no others, and each shows the tile of that number.
    #[track_caller]
    fn assert_frames(&self, expected: &[(&str, u32)]) {
        assert_eq!(self.1.len(), expected.len());
        for &(name, number) in expected {
            assert_image(&self.drawn(self.1.frame(name).unwrap()), &tile(number), 0, name);
        }
    }

    /// Each as `name: frame, frame`.
    fn clips(&self) -> Vec<String> {
        let name_of =
            |frame| self.1.named_frames().find(|named| named.1 == frame).unwrap().0.trim_end_matches(".aseprite");
        let names = |clip| self.0.clip(clip).unwrap().frames.iter().map(|step| name_of(step.0)).collect::<Vec<_>>();
        self.1.clips().map(|(name, clip)| format!("{name}: {}", names(clip).join(", "))).collect()
    }
}

#[test]
fn animate_spritemap() {
    load("animate-spritemap/spritemap1.json").assert_frames(&[("0000", 0), ("0001", 1)]);
}

#[test]
fn animated_pictures() -> Result {
    for form in ["gif", "png", "webp"] {
        let blink = load(&format!("animated-pictures/blink.{form}"));
        let clip = blink.0.clip(blink.1.clip("all")?)?;
        assert_eq!((clip.frames.len(), clip.repeat), (4, Repeat::Forever));
        for ((frame, time), number) in clip.frames.into_iter().zip(0..) {
            assert_eq!(time, Duration::from_millis(100));
            assert_image(&blink.drawn(frame), &solid([8, 8], pixel(&tile(number), 4, 4)), 0, form);
        }
    }
    Ok(())
}

#[test]
fn aseprite_inner_padding() -> Result {
    let padded = load("aseprite-inner-padding/sheet.json");
    assert_image(
        &padded.drawn(padded.1.frame(0)?),
        &Image::open(case("aseprite-inner-padding/right.png"))?,
        0,
        "the box",
    );
    Ok(())
}

#[test]
fn aseprite_json_tags() {
    for (file, clips, warnings) in [
        ("two-files", &["purr: cat 0, cat 1", "bark: dog 0, dog 1"][..], 0),
        ("ignore-empty", &["blink: hero 0", "walk: hero 2, hero 3"], 0),
        ("one-tag", &["walk: hero 2, hero 3"], 1),
    ] {
        let sheet = load(&format!("aseprite-json-tags/{file}.json"));
        assert_eq!(sheet.clips(), clips);
        assert_eq!(sheet.1.warnings().len(), warnings, "{:?}", sheet.1.warnings());
    }
}

#[test]
fn frame_named_infinite() -> Result {
    assert_eq!(map::MapFormat::of(&std::fs::read(case("frame-named-infinite/sheet.json"))?), None);
    let sheet = load("frame-named-infinite/sheet.json").1;
    assert!(sheet.len() == 2 && sheet.frame("infinite").is_ok());
    Ok(())
}

#[test]
fn repeated_frame_name() {
    for (file, frames) in [("atlas", [("knob", 0), ("knob (2)", 0)]), ("xml", [("idle0000", 0), ("idle0000 (2)", 1)])] {
        let sheet = load(&format!("repeated-frame-name/sheet.{file}"));
        sheet.assert_frames(&frames);
        assert!(sheet.1.warnings().concat().contains(frames[1].0));
    }
}

#[test]
fn starling_raw_ampersand() {
    load("starling-raw-ampersand/amp.xml").assert_frames(&[("a0000", 0), ("& big0000", 1)]);
    load("starling-raw-ampersand/less.xml").assert_frames(&[("a0000", 0), ("<0000", 1)]);
}
