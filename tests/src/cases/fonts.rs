use super::*;

/// The page of each is its two letters, side by side.
#[track_caller]
fn assert_spells_its_page(load: impl FnOnce(&Atlas) -> Result<Font>) -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let mut layer = Layer::new(&atlas);
    layer.spawn_label([0.0, 0.0], Label::new(&load(&atlas)?, "OX"))?;
    let expected = draw([16, 8], &mut showing(&Image::open(case("font-page-renamed/font.png"))?));
    assert!(expected.pixels().iter().any(|&color| color != BLACK));
    assert_image(&draw([16, 8], &mut layer), &expected, 0, "OX");
    Ok(())
}

fn assert_loads(path: &str) -> Result {
    assert_spells_its_page(|atlas| Ok(Font::load_bitmap(atlas, case(path))?))
}

#[test]
fn font_distance_field() -> Result {
    let (atlas, page) = (Atlas::new(), Image::open(case("font-distance-field/font.png"))?);
    let mut layer = Layer::new(&atlas);
    layer.spawn_label([0.0; 2], Label::new(&Font::load_bitmap(&atlas, case("font-distance-field/font.fnt"))?, "O"))?;
    let square = paint([32, 32], |x, y| {
        let Color { r, g, b, .. } = pixel(&page, x, y);
        let median = f32::from(r.min(g).max(r.max(g).min(b))) / 255.0;
        grey((((median - 0.5) * 8.0 + 0.5).clamp(0.0, 1.0) * 255.0).round() as u8)
    });
    assert!(pixel(&square, 16, 16) == WHITE && pixel(&square, 0, 0) == BLACK);
    assert_image(&draw([32, 32], &mut layer), &square, 2, "a white square");
    Ok(())
}

#[test]
fn font_face_not_utf8() -> Result {
    ["font-face-not-utf8/gbk.fnt", "font-face-not-utf8/latin.fnt"].into_iter().try_for_each(assert_loads)
}

#[test]
fn font_json_and_binary() -> Result {
    ["font-json-and-binary/font.json", "font-json-and-binary/binary.fnt"].into_iter().try_for_each(assert_loads)
}

#[test]
fn font_page_in_atlas() -> Result {
    let path = case("font-page-in-atlas/font.fnt");
    let message = Font::load_bitmap(&Atlas::new(), &path).unwrap_err().to_string();
    assert!(message.ends_with("font.fnt: line 3, column 1: \"letters.png\": there is no such file"), "{message}");
    assert_spells_its_page(|atlas| {
        let skin = sheet::load_into(atlas, case("font-page-in-atlas/skin.atlas"))?;
        Ok(Font::load_bitmap_on(atlas, path, &[skin.frame("letters")?])?)
    })
}

#[test]
fn font_page_renamed() -> Result {
    let warnings = |path| Font::load_bitmap(&Atlas::new(), case(path)).map(|font| font.warnings().to_vec());
    assert_eq!(warnings("font-page-renamed/font.fnt")?, [r#"page "font_0.png" is not there, so "font.png" is used"#]);
    assert!(warnings("font-json-and-binary/font.json")?.is_empty());
    assert_loads("font-page-renamed/font.fnt")
}
