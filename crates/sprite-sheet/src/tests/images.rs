//! Which image a sheet gets.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::{LoadOptions, load};

/// Each image is a square of the side given. Returns the side of the one that is used, and the warnings.
fn outcome(
    sheet: &str,
    named: &str,
    images: &[(&str, u32)],
    options: fn(&TempDir) -> LoadOptions,
) -> Result<(u32, String), String> {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("mod/Art")).unwrap();
    for &(name, side) in images {
        let bytes = if side == 0 {
            b"damaged".to_vec()
        } else {
            page().cropped(PixelRect::new([0, 0], [side; 2])).encode_png().unwrap()
        };
        fs::write(folder.path().join("mod").join(name), bytes).unwrap();
    }
    let path = folder.path().join("mod").join(sheet);
    fs::write(
        &path,
        format!(r#"<TextureAtlas {named}><SubTexture name="a" x="0" y="0" width="8" height="8"/></TextureAtlas>"#),
    )
    .unwrap();
    let file = options(&folder).load(&path).map_err(|error| error.to_string())?;
    Ok((file.images[0].size.x, file.parts.warnings.concat()))
}

#[test]
fn stale_wrong_and_missing_names() {
    type Images = &'static [(&'static str, u32)];
    let cases: [(&str, &str, Images, u32, &str); 11] = [
        ("mobs.xml", r#"imagePath="art\ZOË.png""#, &[("Art/zoë.PNG", 9)], 9, ""),
        ("mobs.xml", r#"imagePath="D:\work\page.png""#, &[("page.png", 9)], 9, ""),
        ("mobs.xml", r#"imagePath="../build/page.png""#, &[("page.png", 9)], 9, ""),
        ("mobs.xml", r#"imagePath="page""#, &[("page.png", 9)], 9, ""),
        ("mobs.xml", "", &[("Mobs.png", 9)], 9, ""),
        ("mobs.xml.txt", r#"imagePath="""#, &[("mobs.png", 9)], 9, ""),
        ("mobs.xml", r#"imagePath="sheet.png""#, &[("mobs.png", 9)], 9, "cannot be read"),
        ("mobs.xml", r#"imagePath="mobs.pvr.ccz""#, &[("mobs.pvr.ccz", 0), ("mobs.png", 9)], 9, "cannot be read"),
        ("mobs.xml", r#"imagePath="sheet.png""#, &[("sheet.png", 7), ("mobs.png", 9)], 9, "does not suit"),
        ("mobs.xml", r#"imagePath="sheet.png""#, &[("sheet.png", 10), ("mobs.png", 9)], 10, "would suit it too"),
        ("mobs.xml", r#"imagePath="sheet.png""#, &[("sheet.png", 10), ("mobs.png", 7)], 10, ""),
    ];
    for (sheet, named, images, side, warning) in cases {
        let (found, warnings) = outcome(sheet, named, images, |_| LoadOptions::default()).unwrap();
        assert!(
            found == side && warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
            "{named}: {found} {warnings}"
        );
    }
}

#[test]
fn a_missing_or_damaged_image_is_named_and_never_replaced() {
    let error =
        |images| outcome("mobs.xml", r#"imagePath="sheet.png""#, images, |_| LoadOptions::default()).unwrap_err();
    assert!(error(&[]).ends_with("mobs.xml: its image \"sheet.png\": there is no such file"));
    assert!(error(&[("sheet.png", 0), ("mobs.png", 9)]).contains("its image \"sheet.png\""));
    assert_eq!(load("no/such.json").unwrap_err().to_string(), "no/such.json: there is no such file");
}

#[test]
fn the_caller_can_choose_the_image_and_confine_the_sheet() {
    let (named, images) = (r#"imagePath="../far.png""#, &[("../far.png", 9), ("other.png", 10)]);
    assert_eq!(outcome("a.xml", named, images, |_| LoadOptions::default()).unwrap().0, 9);
    assert_eq!(
        outcome("a.xml", named, images, |top| LoadOptions::default().image(top.path().join("mod/other.png")))
            .unwrap()
            .0,
        10
    );
    let confined = outcome("a.xml", named, images, |top| LoadOptions::default().confined_to(top.path().join("mod")));
    assert!(confined.unwrap_err().contains("it is outside"));
}
