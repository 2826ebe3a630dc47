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

/// [`FONT`] in the binary form.
fn binary_font() -> Vec<u8> {
    let words = |words: &[i16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let chars = [
        [97, 0, 0, 0, 3, 4, 0, 0, 5, 0],
        [98, 0, 3, 0, 3, 4, 0, 0, 4, 0],
        [63, 0, 6, 0, 3, 4, 0, 0, 4, 0],
        [99, 0, 0, 0, 3, 4, 1, 1, 4, 1],
        [32, 0, 0, 0, 0, 0, 0, 0, 2, 0],
    ];
    let blocks = [
        [words(&[-5, 0, 0, 0, 0, 0, 0]), b"Zo\xeb\0".to_vec()].concat(),
        [words(&[6, 4, 9, 4, 2]), vec![0; 5]].concat(),
        b"one page.png\0two.png\0".to_vec(),
        words(chars.as_flattened()),
        words(&[97, 0, 98, 0, -2]),
    ];
    let block = |(block, kind): (Vec<u8>, u8)| [&[kind][..], &(block.len() as u32).to_le_bytes(), &block].concat();
    b"BMF\x03".iter().copied().chain(blocks.into_iter().zip(1..).flat_map(block)).collect()
}

/// [`FONT`] in JSON.
fn json_font() -> String {
    let object = |line: &str| {
        let pairs =
            line.split(' ').filter_map(|pair| pair.split_once('=')).map(|(key, value)| format!("{key:?}: {value}"));
        format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
    };
    let all = |tag| FONT.lines().filter(|line| line.starts_with(tag)).map(object).collect::<Vec<_>>().join(",\n");
    let (chars, common, kernings) = (all("char "), all("common"), all("kerning"));
    format!(
        r#"{{"chars": [{chars}], "info": {{"size": -5}}, "common": {common}, "kernings": [{kernings}],
        "pages": ["one page.png", "two.png"]}}"#
    )
}

#[test]
fn binary_and_json_are_the_same_as_text() {
    let atlas = Atlas::new();
    let plain = specimen(&atlas, &block_font(&atlas), "ab c?\nx");
    for saved in [binary_font(), json_font().into_bytes()] {
        assert_image(&specimen(&atlas, &read(&atlas, &saved).unwrap(), "ab c?\nx"), &plain, 0, "a form");
        let mut random = fastrand::Rng::with_seed(5);
        let refused = (0..600).filter(|_| {
            let mut bytes = saved[..saved.len() - random.usize(..2) * random.usize(..saved.len())].to_vec();
            *random.choice(&mut bytes).unwrap() = random.u8(..);
            read(&Atlas::new(), bytes).is_err()
        });
        assert!((200..600).contains(&refused.count()));
    }
}

#[test]
fn a_page_that_no_glyph_is_on_need_not_be_there() {
    let (atlas, spare) = (Atlas::new(), FONT.replace("chars count", "page id=2 file=lost.png\nchars count"));
    assert_image(
        &specimen(&atlas, &read(&atlas, spare).unwrap(), "abc"),
        &specimen(&atlas, &block_font(&atlas), "abc"),
        0,
        "spare",
    );
}

#[test]
fn a_page_may_be_a_trimmed_and_turned_frame() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let plain = specimen(&atlas, &block_font(&atlas), "ab c");
    for turn in TURNS {
        // It has lost the last column of its `?`.
        let first = paint([8, 4], |x, _| [RED, GREEN, CLEAR][x as usize / 3]);
        let pages = [
            pack(&atlas, &first, PixelRect::new([0, 0], [6, 4]), turn),
            pack_whole(&atlas, &solid([3, 4], BLUE), turn),
        ];
        assert_image(
            &specimen(&atlas, &Font::read_bitmap_on(&atlas, FONT.as_bytes(), &pages)?, "ab c"),
            &plain,
            0,
            "on frames",
        );
        let exchanged = Font::read_bitmap_on(&atlas, FONT.as_bytes(), &[pages[1], pages[0]]);
        assert!(exchanged.unwrap_err().to_string().contains("its page's frame is 3x4"));
        assert!(
            Font::read_bitmap_on(&atlas, FONT.as_bytes(), &pages[..1])
                .unwrap_err()
                .to_string()
                .contains("each of its pages")
        );
    }
    Ok(())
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
        ("info", "BMF\x02", "version 2 of the binary form"),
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
