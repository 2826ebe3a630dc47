//! Random exports, made as Aseprite makes them, in which each frame's duration says which it is.

use std::ops::RangeInclusive;

use spriggan_sprite_atlas::{Slice, SliceKey};

use super::*;

struct Sprite {
    title: &'static str,
    /// Whether each frame is left out for being empty.
    is_empty: Vec<bool>,
    tags: Vec<(String, RangeInclusive<usize>)>,
}

/// Its tags follow each other from the first frame.
fn sprite(title: &'static str, has_gaps: bool, random: &mut fastrand::Rng) -> Sprite {
    let (mut tags, mut count) = (Vec::new(), 0);
    for name in ["idle", "walk", "hit-2"].into_iter().take(random.usize(1..=3)) {
        let start = count;
        count += random.usize(1..=4);
        tags.push((name.to_owned(), start..=count - 1));
    }
    count += random.usize(..2) * random.usize(..3);
    let drawn = random.usize(..count);
    Sprite {
        title,
        is_empty: (0..count).map(|frame| has_gaps && frame != drawn && random.usize(..6) == 0).collect(),
        tags,
    }
}

/// A frame's name, from its title, its tag, its number in the file and its number in the tag.
type Format = fn(&str, &str, usize, usize) -> String;

/// Returns the sheet, and the durations of each tag that has any frame in it.
fn export(sprites: &[Sprite], format: Format, keeps: impl Fn(&str) -> bool) -> (String, Vec<Vec<u128>>) {
    let (mut frames, mut tags, mut clips) = (Vec::new(), Vec::new(), Vec::new());
    for (Sprite { title, is_empty, tags: own }, file) in sprites.iter().zip(1..) {
        let tag_of =
            |frame| own.iter().find(|tag| tag.1.contains(&frame)).map_or(("", 0), |tag| (&*tag.0, *tag.1.start()));
        let is_kept = |&frame: &usize| !is_empty[frame] && keeps(tag_of(frame).0);
        for frame in (0..is_empty.len()).filter(is_kept) {
            let (name, time) = (format(title, tag_of(frame).0, frame, frame - tag_of(frame).1), 100 * file + frame);
            frames.push(format!(
                r#"{{"filename": "{name}", "frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}, "duration": {time}}}"#
            ));
        }
        for (name, range) in own {
            tags.push(format!(r#"{{"name": "{name}", "from": {}, "to": {}}}"#, range.start(), range.end()));
            clips.push(range.clone().filter(is_kept).map(|frame| (100 * file + frame) as u128).collect::<Vec<_>>());
        }
    }
    clips.retain(|clip| !clip.is_empty());
    (format!(r#"{{"frames": [{}], "meta": {{"frameTags": [{}]}}}}"#, frames.join(","), tags.join(",")), clips)
}

/// Returns how many of 300 are right. None is wrong without a warning.
#[track_caller]
fn right_of_300(files: usize, has_gaps: bool, format: Format, keeps: fn(&str) -> bool) -> usize {
    let mut random = fastrand::Rng::with_seed(17);
    let is_right = |_: &usize| {
        let sprites: Vec<_> =
            ["cat", "dog", "old owl"][..files].iter().map(|title| sprite(title, has_gaps, &mut random)).collect();
        let (text, expected) = export(&sprites, format, keeps);
        let parts = read_bytes(text.as_bytes()).unwrap().parts;
        let times = |(_, clip): &(String, Clip<usize>)| clip.frames.iter().map(|frame| frame.1.as_millis()).collect();
        let found: Vec<Vec<_>> = parts.clips.iter().map(times).collect();
        let is_warned = parts.warnings.iter().any(|warning| !warning.starts_with("more than one"));
        assert!(found == expected || is_warned, "{text}\n{found:?}");

        found == expected
    };
    (0..300).filter(is_right).count()
}

const DEFAULT: Format = |title, _, frame, _| format!("{title} {frame}.aseprite");
const SPLIT_TAGS: Format = |title, tag, _, in_tag| format!("{title} #{tag} {in_tag}.aseprite");
const OTHERS: [Format; 6] = [
    |title, _, frame, _| format!("{title}_{frame}"),
    |title, _, frame, _| format!("{title}-{:03}.png", frame + 1),
    |_, _, frame, _| frame.to_string(),
    |_, tag, frame, _| format!("{tag} {frame}"),
    |title, tag, _, in_tag| format!("{title}_{tag}_{in_tag}"),
    |title, tag, _, in_tag| format!("{title}/{tag}/{}", in_tag + 1),
];

#[test]
fn whole_files_are_always_right() {
    for files in 1..=3 {
        for (number, format) in [DEFAULT].into_iter().chain(OTHERS).enumerate() {
            assert_eq!(right_of_300(files, false, format, |_| true), 300, "{files} files in format {number}");
        }
        assert_eq!(right_of_300(files, false, SPLIT_TAGS, |tag| !tag.is_empty()), 300);
    }
}

#[test]
fn one_tag_is_always_right() {
    for files in 1..=3 {
        assert_eq!(right_of_300(files, false, SPLIT_TAGS, |tag| tag == "walk"), 300);
    }
    assert_eq!(right_of_300(1, false, DEFAULT, |tag| tag == "walk"), 300);
}

#[test]
fn without_empty_frames_it_is_right_or_warned_of() {
    for files in 1..=3 {
        // The last has no title, so it cannot tell files apart.
        for (number, format) in
            [DEFAULT, OTHERS[0], OTHERS[3]].into_iter().enumerate().take(if files == 1 { 3 } else { 2 })
        {
            let right = right_of_300(files, true, format, |_| true);
            assert!(right >= 270, "{files} files in format {number}: {right}");
        }
    }
}

#[test]
fn a_frame_that_was_renamed_keeps_its_place() {
    let walker = Sprite { title: "cat", is_empty: vec![false; 4], tags: vec![("walk".to_owned(), 0..=2)] };
    let renamed: Format =
        |title, tag, frame, _| if frame == 1 { "mid-step".to_owned() } else { DEFAULT(title, tag, frame, 0) };
    let parts = read(&export(&[walker], renamed, |_| true).0).parts;
    assert_eq!((&parts.clips[0].1, &parts.warnings[..]), (&timed(&[(0, 100), (1, 101), (2, 102)]), &[][..]));
}

#[test]
fn a_tag_may_run_into_its_frames_numbers() {
    let tags = vec![("attack".to_owned(), 0..=1), ("attack2".to_owned(), 2..=3)];
    let (text, _) =
        export(&[Sprite { title: "", is_empty: vec![false; 4], tags }], |_, tag, _, at| format!("{tag}{at}"), |_| true);
    assert_eq!(read(&text).parts.clips[1].1, timed(&[(2, 102), (3, 103)]));
}

#[test]
fn split_layers_play_the_first_and_slices_follow_the_frames() {
    let frame = |name| format!(r#""{name}.ase": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}, "duration": 10}}"#);
    let frames = ["a (body) 0", "a (body) 2", "a (body) 3", "a (arm) 0", "a (arm) 1"].map(frame).join(",");
    let meta = r#""frameTags": [{"name": "hit", "from": 1, "to": 3}],
"slices": [{"name": "hand", "keys": [{"frame": 3, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}}]}]"#;
    let parts = read(&format!(r#"{{"frames": {{{frames}}}, "meta": {{{meta}}}}}"#)).parts;
    assert_eq!((&parts.clips[0].1, parts.slices[0].keys[0].frame), (&timed(&[(1, 10), (2, 10)]), 2));
    assert_eq!(parts.warnings, ["its layers are split, and each tag plays only the first"]);
}

/// Files of these lengths, and slices whose keys are each a frame and an x.
fn with_slices(lengths: &[usize], slices: &[(&str, &[(usize, u32)])]) -> String {
    let frame =
        |file, n| format!(r#""f{file}x {n}.ase": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}, "duration": 10}}"#);
    let frames = lengths.iter().enumerate().flat_map(|(file, &length)| (0..length).map(move |n| frame(file, n)));
    let key =
        |(frame, x): &(usize, u32)| format!(r#"{{"frame": {frame}, "bounds": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}"#);
    let slice = |(name, keys): &(&str, &[_])| {
        format!(r#"{{"name": "{name}", "keys": [{}]}}"#, keys.iter().map(key).collect::<Vec<_>>().join(","))
    };
    let [frames, slices] = [frames.collect::<Vec<_>>(), slices.iter().map(slice).collect()].map(|all| all.join(","));
    format!(r#"{{"frames": {{{frames}}}, "meta": {{"frameTags": [], "slices": [{slices}]}}}}"#)
}

/// Each slice's x in each frame, or `-` where it is not there.
fn slice_paths(parts: &SheetParts) -> Vec<String> {
    let x = |key: Option<SliceKey>| key.map_or("-".to_owned(), |key| key.origin.x.to_string());
    let path = |slice: &Slice| (0..parts.frames.len()).map(|frame| x(slice.at(frame))).collect::<String>();
    parts.slices.iter().map(|slice| format!("{} {}", slice.name, path(slice))).collect()
}

#[test]
fn slices_count_the_frames_of_their_own_file() {
    let slices: [(_, &[_]); _] =
        [("hit", &[(0, 1), (1, 2)]), ("feet", &[(0, 9)]), ("hit", &[(1, 3), (3, 4)]), ("hand", &[(0, 5), (2, 6)])];
    let parts = read(&with_slices(&[2, 4], &slices)).parts;
    assert_eq!(slice_paths(&parts), ["hit 12-334", "feet 999999", "hand 555566"]);
    assert!(parts.warnings.is_empty(), "{:?}", parts.warnings);
}

#[test]
fn a_slice_that_only_some_files_have_is_warned_of() {
    let slices: [(_, &[_]); _] = [("hit", &[(1, 1)]), ("hit", &[(0, 2), (1, 3)])];
    let parts = read(&with_slices(&[2, 2, 2], &slices)).parts;
    assert_eq!(slice_paths(&parts), ["hit -1-1-1", "hit 232323"]);
    assert_eq!(parts.warnings, [r#"more than one slice is named "hit", and nothing says of which files"#]);

    let parts = read(&with_slices(&[2], &slices)).parts;
    assert_eq!((slice_paths(&parts), parts.warnings), (vec!["hit -1".into(), "hit 23".into()], vec![]));
}

#[test]
fn keys_are_not_repeated_without_need_or_past_the_limit() {
    let moving: Vec<_> = (0..1100).map(|frame| (frame, frame as u32)).collect();
    let text = with_slices(&[2; 1000], &[("feet", &[(0, 7), (1, 7)]), ("hit", &moving)]);
    let parts = read_bytes(text.as_bytes()).unwrap().parts;
    assert_eq!(parts.slices.iter().map(|slice| slice.keys.len()).collect::<Vec<_>>(), [2, 1100]);
    assert_eq!(parts.warnings, [r#"its slices have too many keys, so "hit" is taken to be of the first file"#]);
}
