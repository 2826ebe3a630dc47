//! Glyphs that have colours of their own, in a font that is made here.

use super::*;

const SQUARE: char = '\u{1f7e8}';
const GOLD: Color = Color::rgb(255, 204, 50);

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

/// Its em is 100 units, all above the baseline. Glyph 1 is the emoji, and a heart too. Glyph 2 fills the em, and 3 its
/// lower left quarter.
fn font_with(color_tables: Vec<(&[u8; 4], Vec<u8>)>) -> Vec<u8> {
    let square = |side| words(&[1, 0, 0, side, side, 3, 0, 0x0101, 0x0101, 0, 0, side, 0, 0, side, 0, -side]);
    let mut tables = vec![
        (
            b"cmap",
            words(&[
                0, 1, 3, 10, 0, 12, 12, 0, 0, 40, 0, 0, 0, 2, 0, 0x2764, 0, 0x2764, 0, 1, 1, 0xf7e8, 1, 0xf7e8, 0, 1,
            ]),
        ),
        (b"glyf", [square(100), square(50)].concat()),
        (
            b"head",
            words(&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 100, 100, 0, 8, 2, 0, 0]),
        ),
        (b"hhea", words(&[1, 0, 100, 0, 0, 100, 0, 0, 100, 1, 0, 0, 0, 0, 0, 0, 0, 1])),
        (b"hmtx", words(&[100, 0, 0, 0, 0])),
        (b"loca", words(&[0, 0, 0, 17, 34])),
        (b"maxp", words(&[0, 0x5000, 4])),
    ];
    tables.extend(color_tables);
    tables.sort();
    let (mut file, mut body) = (words(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        file.extend(tag.iter().copied().chain(words(&[
            0,
            0,
            0,
            (12 + 16 * tables.len() + body.len()) as i32,
            0,
            table.len() as i32,
        ])));
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [file, body].concat()
}

/// A gold square, of which a quarter is blue: in layers, and as a picture.
fn emoji_files() -> Result<[Vec<u8>; 2]> {
    let layers = words(&[0, 1, 0, 14, 0, 20, 2, 1, 0, 2, 2, 0, 3, 1]);
    let palette = [words(&[0, 2, 1, 2, 0, 14, 0]), vec![GOLD.b, GOLD.g, GOLD.r, 255, 255, 0, 0, 255]].concat();
    let folder = tempfile::tempdir()?;
    paint([64, 64], |x, y| if x < 32 && y >= 32 { BLUE } else { GOLD }).save_png(folder.path().join("a.png"))?;
    let png = std::fs::read(folder.path().join("a.png"))?;
    let end = 32 + png.len() as i32;
    let strike = words(&[1, 1, 0, 1, 0, 12, 64, 72, 0, 24, 0, 24, 0, end, 0, end, 0, end, 0, 0]);
    Ok([
        font_with(vec![(b"COLR", layers), (b"CPAL", palette)]),
        font_with(vec![(b"sbix", [&strike[..], b"png ", &png].concat())]),
    ])
}

#[test]
fn emoji_colour() -> Result {
    for (file, size) in emoji_files()?.into_iter().flat_map(|file| [(file.clone(), 16), (file, 64)]) {
        let atlas = Atlas::new();
        let font = Font::truetype(&atlas, [file], TrueTypeOptions::default().size(size as f32))?;
        let image =
            |color| draw([size; 2], &mut showing_label(&atlas, [0.0; 2], Label::new(&font, SQUARE).color(color)));
        let expected = boxes([size; 2], &[(0..size, 0..size, GOLD), (0..size / 2, size / 2..size, BLUE)]);
        assert_image(&image(BLACK), &expected, 1, size);
        assert!(difference(pixel(&image(RED.with_alpha(0.5)), size - 2, 2), Color::rgb(128, 102, 25)) <= 1);
    }
    Ok(())
}

#[test]
fn a_selector_asks_for_the_emoji_of_a_letter_that_the_first_font_has() -> Result {
    let ([layers, _], atlas) = (emoji_files()?, Atlas::new());
    let font = Font::truetype(&atlas, [dejavu::sans::regular().to_vec(), layers], TrueTypeOptions::default())?;
    let is_gold =
        |text| draw([20; 2], &mut showing_label(&atlas, [0.0; 2], Label::new(&font, text))).pixels().contains(&GOLD);
    assert_eq!(["\u{2764}", "\u{2764}\u{fe0f}", "\u{1f7e8}"].map(is_gold), [false, true, true]);
    Ok(())
}

#[test]
fn a_damaged_font_is_refused_or_drawn() -> Result {
    let (files, mut random, mut drawn) = (emoji_files()?, fastrand::Rng::with_seed(8), 0);
    for round in 0..400 {
        let (atlas, mut file) = (Atlas::new(), files[round % 2].clone());
        for _ in 0..3 {
            let at = random.usize(..file.len());
            file[at] = random.u8(..);
        }
        let Ok(font) = Font::truetype(&atlas, [file], TrueTypeOptions::default()) else { continue };
        let label = Label::new(&font, "a\u{1f7e8} \u{2764}").wrap(20.0).max_lines(2);
        assert!(label.measure()?.is_finite());
        drawn += usize::from(Layer::new(&atlas).spawn_label([0.0; 2], label).is_ok());
    }
    assert!(drawn > 200, "{drawn}");
    Ok(())
}
