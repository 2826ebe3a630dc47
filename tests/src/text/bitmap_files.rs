use super::*;

fn specimen(atlas: &Atlas, font: &Font, text: &str) -> Image {
    let mut layer = Layer::new(atlas);
    layer.spawn_label([2.0, 2.0], Label::new(font, text)).unwrap();
    draw([80, 30], &mut layer)
}

#[test]
fn xml_and_text_are_the_same_however_they_were_saved() {
    let quoted = |word: &str| match word.split_once('=') {
        Some((key, value)) if !value.starts_with('"') => format!("{key}=\"{value}\" "),
        _ => format!("{word} "),
    };
    let element = |line: &str| format!("<{}/>", line.split(' ').map(quoted).collect::<String>());
    let xml = format!("<?xml version=\"1.0\"?><font>{}</font>", FONT.lines().map(element).collect::<String>());
    let utf16 = "\u{feff}".encode_utf16().chain(FONT.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let atlas = Atlas::new();
    let plain = specimen(&atlas, &read(&atlas, FONT).unwrap(), "ab c?");
    for saved in [xml.into_bytes(), utf16, FONT.replace('\n', "\r\n  ").replace(" x", "\t x").into_bytes()] {
        assert_image(&specimen(&atlas, &read(&atlas, saved).unwrap(), "ab c?"), &plain, 0, "a variant");
    }
}

#[test]
fn a_broken_font_says_why_and_adds_nothing() {
    let atlas = Atlas::new();
    for (good, bad, cause) in [
        ("x=6", "x=7", "line 8"),
        ("xadvance=5", "xadvance=five", "five"),
        ("xadvance=4 page=1", "xadvance=4 page=2", "no page 2"),
        ("two.png", "three.png", "three.png"),
        ("lineHeight=6", "", "lineHeight"),
        ("packed=0", "packed=1", "channels"),
        ("info", "BMF", "binary"),
    ] {
        let message = read(&atlas, FONT.replace(good, bad)).unwrap_err().to_string();
        assert!(message.contains(cause) && atlas.contents().pages().is_empty(), "{message}");
    }
}

#[test]
fn no_damage_to_a_font_panics() {
    let mut random = fastrand::Rng::with_seed(4);
    let fonts = (0..1500).filter_map(|_| read(&Atlas::new(), damaged(FONT, &mut random)).ok());
    let measured = fonts.filter(|font| Label::new(font, "ab c\n?").wrap(7.0).measure().is_ok()).count();
    assert!((100..1400).contains(&measured), "{measured}");
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn real_fonts_draw_their_pages_pixels() -> Result {
    let (atlas, file) = (Atlas::new(), |name: &str| outside_file(&format!("corpus/bmfont/{name}")));
    // `C` is 18x20, one right of its pen.
    for (font, page, corner) in [
        ("pixi-xml/font.fnt", "pixi-xml/font.png", [23, 2]),
        ("pixi-xml/font-text.fnt", "pixi-xml/font.png", [23, 2]),
        ("pixi-xml/split_font.fnt", "pixi-xml/split_font_cd.png", [2, 2]),
    ] {
        let glyph = cropped(&Image::open(file(page))?, PixelRect::new(corner, [18, 20]));
        let expected = draw([80, 30], &mut showing(&placed(&glyph, [3, 2], [80, 30], CLEAR)));
        assert_image(&specimen(&atlas, &Font::load_bitmap(&atlas, file(font))?, "C"), &expected, 1, font);
    }
    let outlined = Font::load_bitmap(&atlas, file("m5x7-text/m5x7_16_outline.fnt"))?;
    assert!(specimen(&atlas, &outlined, "Hello").pixels().iter().filter(|&&color| color == WHITE).count() > 30);
    Ok(())
}
