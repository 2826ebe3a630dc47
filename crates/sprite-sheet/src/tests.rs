use std::fs;

use spriggan_engine_core::{Color, Image, ImageError, PixelRect};
use spriggan_sprite_atlas::{Atlas, AtlasFrame, Turn};

use super::*;

const TURNED: &str = r#""frame": {"x": 1, "y": 2, "w": 10.0, "h": 20}, "rotated": true, "trimmed": true,
    "spriteSourceSize": {"x": 4, "y": 8, "w": 32, "h": 32}, "sourceSize": {"w": 32, "h": 32}, "anchor": {"x": 0.25, "y": 1}"#;
const PLAIN: &str = r#""frame": {"x": 0, "y": 16, "w": 4, "h": 4}"#;

fn hash() -> String {
    format!(
        r#"{{"frames": {{"zoë 10": {{{TURNED}}}, "2": {{{PLAIN}}}}}, "meta": {{"image": "art\\page.png", "scale": "1"}}}}"#
    )
}

fn page(_: &str) -> Result<Image, ImageError> {
    Image::from_fn([32, 32], |_, _| Color::WHITE)
}

fn read(bytes: &[u8]) -> Result<Vec<(String, AtlasFrame)>, SheetError> {
    let atlas = Atlas::new();
    let sheet = read_into(&atlas, bytes, page).inspect_err(|_| assert!(atlas.contents().pages().is_empty()))?;
    Ok(sheet.named_frames().map(|(name, frame)| (name.to_owned(), atlas.frame(frame).unwrap())).collect())
}

#[test]
fn both_forms_and_every_encoding_give_the_same_frames() {
    let turned = AtlasFrame::new(PixelRect::new([1, 2], [20, 10])).turned(Turn::Clockwise);
    let expected = [
        ("zoë 10".to_owned(), turned.trimmed([32, 32], [4.0, 8.0]).pivot([0.25, 1.0])),
        ("2".to_owned(), AtlasFrame::new(PixelRect::new([0, 16], [4, 4]))),
    ];
    let array = format!(r#"{{"frames": [{{"filename": "zoë 10", {TURNED}}}, {{"filename": "2", {PLAIN}}}]}}"#);
    let marked = format!("\u{feff}{}", hash().replace('\n', "\r\n"));
    let [little, big] =
        [u16::to_le_bytes, u16::to_be_bytes].map(|order| marked.encode_utf16().flat_map(order).collect());
    for bytes in [hash().into_bytes(), array.into_bytes(), marked.into_bytes(), little, big] {
        assert_eq!(read(&bytes).unwrap(), expected);
    }
}

#[test]
fn faults_are_named_with_their_place() {
    let error = |from: &str, to: &str| read(hash().replace(from, to).as_bytes()).unwrap_err().to_string();
    assert!(error("\"w\": 32, \"h\": 32}, \"a", "\"w\": -3, \"h\": 32}, \"a").starts_with("line 2, column"));
    assert!(error("10.0", "10.5").ends_with("10.5 is not a count of pixels"));
    assert!(error("\"trimmed\": true", "\"triangles\": []").contains("polygons"));
    assert_eq!(
        error("\"y\": 16", "\"y\": 30"),
        r#"frame "2": a frame of 4x4 at (0, 30) does not fit its page of 32x32"#
    );
    assert_eq!(error("zoë 10", "2"), r#"two frames are named "2""#);
    assert!(matches!(read(br#"{"tilesets": []}"#), Err(SheetError::UnknownFormat)));
    assert!(matches!(read(b"\x89PNG"), Err(SheetError::NotText)));
}

#[test]
fn no_damage_to_a_file_panics() {
    let mut random = fastrand::Rng::with_seed(4);
    let refused = (0..3000).filter(|_| {
        let mut bytes = hash().into_bytes();
        let at = random.usize(..bytes.len());
        bytes.splice(
            at..at + random.usize(..2),
            random.choice(["", "-", "9e99", "4294967295", "[", "\"", "null"]).unwrap().bytes(),
        );
        read(&bytes).is_err()
    });
    assert!(refused.count() > 1000);
}

#[test]
fn images_are_found_beside_the_sheet() {
    let folder = std::env::temp_dir().join(format!("spriggan-sheet-{}", std::process::id()));
    fs::create_dir_all(folder.join("art")).unwrap();
    let path = folder.join("mobs.json");
    fs::write(&path, hash()).unwrap();
    let page_side = || {
        let atlas = Atlas::new();
        load_into(&atlas, &path).map(|_| atlas.contents().pages()[0].size().x)
    };
    let save =
        |name, side| Image::from_fn([side; 2], |_, _| Color::WHITE).unwrap().save_png(folder.join(name)).unwrap();

    let missing = page_side().unwrap_err().to_string();
    assert!(missing.contains("mobs.json: its image") && missing.contains("page.png"), "{missing}");
    save("mobs.png", 32);
    assert_eq!(page_side().unwrap(), 32);
    save("art/page.png", 40);
    assert_eq!(page_side().unwrap(), 40);
    fs::remove_dir_all(folder).unwrap();
}
