//! Small sheets of the project's own. Each text is read in every way that it might have been saved.

mod animated;
mod ase_writer;
mod aseprite;
mod cocos;
mod images;
mod json;
mod libgdx;
mod starling;
mod timelines;

use std::time::Duration;

use spriggan_engine_core::{Color, Image, PixelRect, UVec2};
use spriggan_source_file::Text;
use spriggan_sprite_atlas::{Atlas, AtlasFrame, Borders, Clip, Direction, Repeat, SheetParts, Turn};

use crate::{Files, SheetError, SheetFault, SheetFile, SheetFormat};

/// No two of its pixels are alike.
fn page() -> Image {
    Image::from_fn([32, 32], |x, y| Color::rgb(x as u8, y as u8, 7)).unwrap()
}

/// Reads, and checks that an atlas takes it, or on an error is left empty.
fn read_bytes(bytes: &[u8]) -> Result<SheetFile, SheetError> {
    let file = SheetFile::read("sheet.any", bytes, &mut Files::from_fn(|_| Ok::<_, String>(page())))?;
    let atlas = Atlas::new();
    file.clone().add_to(&atlas).inspect_err(|_| assert!(atlas.contents().pages().is_empty()))?;
    Ok(file)
}

fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let line_ends = ["\n", "\r\n", "\r", " \t\n"].map(|end| text.replace('\n', end));
    let texts = line_ends.into_iter().chain([format!("\n\n{text}\n\n")]).map(|text| (format!("\u{feff}{text}"), text));
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let encodings = |(marked, plain): (String, String)| {
        [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into_bytes(), plain.into_bytes()]
    };
    texts.flat_map(encodings).collect()
}

/// Every spelling gives the same sheet, and no damage to it panics.
#[track_caller]
fn read(text: &str) -> SheetFile {
    let clean = read_bytes(text.as_bytes()).unwrap();
    let summary = |file: &SheetFile| format!("{:?} {:?} {:?}", file.format, file.images, file.parts);
    for bytes in as_saved(text) {
        assert_eq!(summary(&read_bytes(&bytes).unwrap()), summary(&clean));
    }
    survives_damage(text.as_bytes(), 300);
    clean
}

#[track_caller]
fn survives_damage(bytes: &[u8], rounds: usize) {
    let mut random = fastrand::Rng::with_seed(4);
    let junk: [&[u8]; 12] =
        [b"", b"-", b"9e99", b"4294967295", b"[", b"\"", b"null", b"<", b"\n", b"\0", b"\xff", b"\xff\xff\xff\x7f"];
    let refused = (0..rounds).filter(|_| {
        let (mut damaged, at, junk) = (bytes.to_vec(), random.usize(..bytes.len()), junk[random.usize(..junk.len())]);
        let replaced = [0, junk.len(), bytes.len()][random.usize(..7) / 3];
        damaged.splice(at..bytes.len().min(at + replaced), junk.iter().copied());
        read_bytes(&damaged).is_err()
    });
    assert!(refused.count() > rounds / 10);
}

#[track_caller]
fn assert_refused(text: &str, (from, to): (&str, &str), cause: &str) {
    assert!(text.contains(from), "{from}");
    let error = read_bytes(text.replacen(from, to, 1).as_bytes()).map(drop).unwrap_err().to_string();
    assert!(error.starts_with("sheet.any: ") && error.contains(cause), "{error}");
}

fn rect(x: u32, y: u32, width: u32, height: u32) -> AtlasFrame {
    AtlasFrame::new(PixelRect::new([x, y], [width, height]))
}

/// What every format's fixture has: 10x20 of a 32x32 picture, from (4, 8), stored turned at (1, 2).
fn turned(turn: Turn) -> AtlasFrame {
    rect(1, 2, 20, 10).turned(turn).trimmed([32, 32], [4.0, 8.0])
}

#[track_caller]
fn assert_frames(file: &SheetFile, expected: &[(&str, AtlasFrame)]) {
    assert_eq!(file.parts.frames.iter().map(|(name, frame)| (name.as_str(), *frame)).collect::<Vec<_>>(), expected);
}

fn timed(frames: &[(usize, u64)]) -> Clip<usize> {
    Clip::timed(frames.iter().map(|&(number, milliseconds)| (number, Duration::from_millis(milliseconds))))
}

/// A frame as the artist drew it.
fn picture_of(parts: &SheetParts, number: usize) -> Image {
    let frame = parts.frames[number].1;
    let color_at = |x, y| {
        let kept =
            UVec2::new(x, y).checked_sub(frame.offset.as_uvec2()).filter(|kept| kept.cmplt(frame.kept_size()).all());
        kept.and_then(|kept| parts.pages[frame.page].image()?.pixel(frame.page_pixel(kept)))
            .unwrap_or(Color::TRANSPARENT)
    };
    Image::from_fn(frame.source_size, color_at).unwrap()
}

#[test]
fn other_files_are_not_taken_for_sheets() {
    let others =
        [r#"{"tilesets": []}"#, "<map><tileset/></map>", "<plist><dict/></plist>", "info face=x size=12\n", "\u{89}"];
    for bytes in others.map(str::as_bytes).into_iter().chain([&page().encode_png().unwrap()[..]]) {
        assert!(matches!(read_bytes(bytes).unwrap_err().fault, SheetFault::UnknownFormat), "{bytes:?}");
    }
    assert!(matches!(read_bytes(b" \n").unwrap_err().fault, SheetFault::Empty));
}

#[test]
fn undecodable_bytes_refuse_only_what_is_used() {
    for sheet in [
        r#"{"frames": {"NAME": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}, "meta": {"note": "NOTE"}}"#,
        r#"<!-- NOTE --><TextureAtlas><SubTexture name="NAME" x="0" y="0" width="1" height="1"/></TextureAtlas>"#,
        "page.png\nsize: 32,32\nNAME\nbounds: 0,0,1,1\nauthor: NOTE\n",
        "<plist><dict><key>NOTE</key><true/><key>frames</key><dict><key>NAME</key><dict><key>frame</key>\
        <string>0 0 1 1</string></dict></dict></dict></plist>",
    ] {
        let damaged = |word| sheet.split(word).map(str::as_bytes).collect::<Vec<_>>().join(&b"zo\xeb"[..]);
        assert_frames(&read_bytes(&damaged("NOTE")).unwrap(), &[("NAME", rect(0, 0, 1, 1))]);
        let SheetFault::NotText(fault) = read_bytes(&damaged("NAME")).unwrap_err().fault else { panic!("{sheet}") };
        assert_eq!(fault.0, Text::decode(sheet.as_bytes()).unwrap().place(sheet.find("NAME").unwrap() + 2));
    }
    let unmarked: Vec<_> = "{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(read_bytes(&unmarked).unwrap_err().to_string().contains("UTF-16 with a byte order mark"));
}

#[test]
fn no_name_changes_what_a_file_is_taken_for() {
    for page in ["{hero}.png", "<a>.png", "GIF89a.png", "bplist00.png", "/frame.png", "abcdॐ.png"] {
        let file = read_bytes(format!("{page}\nsize: 32,32\na\nbounds: 0,0,1,1\n").as_bytes());
        assert_eq!(file.unwrap().format, SheetFormat::Libgdx, "{page}");
    }
    let commented = r#"<!-- <plist> --><TextureAtlas><SubTexture name="<!ENTITY" x="0" y="0" width="1" height="1"/></TextureAtlas>"#;
    assert_frames(&read(commented), &[("<!ENTITY", rect(0, 0, 1, 1))]);
}

#[test]
fn a_picture_that_is_named_many_times_is_one_page() {
    let text: String =
        (0..16).map(|n| format!("\n{}page.png\nsize: 32,32\nf{n}\nbounds: {n},0,1,1\n", "./".repeat(n))).collect();
    let file = read_bytes(text.as_bytes()).unwrap();
    assert_eq!((file.parts.pages.len(), file.images.len(), file.parts.frames[15].1), (1, 1, rect(15, 0, 1, 1)));
}

#[test]
fn nesting_without_end_is_refused() {
    for (start, each) in [("<plist>", "<dict a='/>'>"), ("<TextureAtlas>", "<a><!--</a>-->"), ("{\"frames\":", "[")] {
        assert!(read_bytes(format!("{start}{}", each.repeat(100_000)).as_bytes()).is_err());
    }
    assert_refused("<!DOCTYPE a []><TextureAtlas/>", ("[]", "[<!ENTITY a 'b'>]"), "entities");
}
