use super::*;

fn sans_with(atlas: &Atlas, options: TrueTypeOptions) -> Font {
    Font::truetype(atlas, [dejavu::sans::regular()], options).unwrap()
}

fn glyphs_of(layer: &Layer, label: Handle) -> Vec<(f32, FrameId)> {
    let glyph = |child| layer.get(child).map(|glyph| (glyph.position().x, glyph.frame())).unwrap();
    let mut glyphs: Vec<_> = layer.children(label).unwrap().map(glyph).collect();
    glyphs.sort_by(|a, b| a.0.total_cmp(&b.0));
    glyphs
}

#[test]
fn a_glyph_is_where_its_font_says() -> Result {
    let atlas = Atlas::new();
    let (font, mut layer) = (sans_with(&atlas, TrueTypeOptions::default().size(64.0)), Layer::new(&atlas));
    layer.spawn_label([0.0; 2], Label::new(&font, "I").color(RED))?;
    // Of an em of 2048, DejaVu Sans has an ascent of 1901, and an `I` from 201 to 403 across that is 1493 high.
    let (across, down) = (201.0 / 32.0..403.0 / 32.0, (1901.0 - 1493.0) / 32.0..1901.0 / 32.0);
    assert_pixels(&draw([24, 72], &mut layer), 0, "I", |x, y| {
        let depth = |at: u32, ink: &std::ops::Range<f32>| (at as f32 + 0.5 - ink.start).min(ink.end - at as f32 - 0.5);
        let depth = depth(x, &across).min(depth(y, &down));
        (depth.abs() > 1.3).then_some(if depth > 0.0 { RED } else { BLACK })
    });
    assert_eq!(Label::new(&font, "I\n\nI").measure()?, Vec2::new(604.0 / 32.0, 3.0 * font.line_height()));
    Ok(())
}

#[test]
fn text_is_kerned_joined_reordered_and_wrapped() -> Result {
    let atlas = Atlas::new();
    let (font, mut layer) = (sans(&atlas), Layer::new(&atlas));
    let size = |label: Label| label.measure().unwrap();
    let width = |text| size(Label::new(&font, text)).x;
    assert!(width("AV") < width("A") + width("V") - 0.5);
    assert_eq!(size(Label::new(&font, "one two").wrap(40.0)), Vec2::new(width("one"), 2.0 * font.line_height()));

    let mut glyphs = |text| layer.spawn_label([0.0; 2], Label::new(&font, text)).map(|label| glyphs_of(&layer, label));
    assert_eq!((glyphs("fi")?.len(), glyphs("لا")?.len()), (1, 1));
    // The last letter of a Hebrew word is its leftmost.
    assert_eq!(glyphs("אב")?[0], glyphs("ב")?[0]);
    Ok(())
}

#[test]
fn a_second_font_stands_in_for_what_the_first_lacks() -> Result {
    let (atlas, serif, sans) = (Atlas::new(), dejavu::serif::regular(), dejavu::sans::regular());
    let widths = [vec![serif, sans], vec![serif], vec![sans]].map(|files| {
        let font = Font::truetype(&atlas, files, TrueTypeOptions::default()).unwrap();
        ["Hill", "שלום"].map(|text| Label::new(&font, text).measure().unwrap().x)
    });
    assert!(
        widths[0] == [widths[1][0], widths[2][1]] && widths[0] != widths[1] && widths[0] != widths[2],
        "{widths:?}"
    );
    Ok(())
}

#[test]
fn steady_memory_with_text() -> Result {
    let (gpu, atlas) = (settled_gpu(), Atlas::new());
    let font = sans_with(&atlas, TrueTypeOptions::default().cache_bytes(32 << 10));
    let (mut layer, mut canvas) = (Layer::new(&atlas), Canvas::new(&gpu, [64, 20]));
    layer.spawn_label([0.0; 2], Label::new(&font, "stays"))?;
    let (before, label) = (canvas.draw(&mut layer), layer.spawn_label([0.0, 40.0], Label::new(&font, ""))?);
    let mut sizes = (0..).map(|frame| 12.0 + (frame as f32 * 0.618_034).fract() * 8.0);
    let mut usage_after = |frames| {
        for size in sizes.by_ref().take(frames) {
            layer.set_label(label, Label::new(&font, "42").size(size)).unwrap();
            canvas.frame(&mut layer);
        }
        let (memory, frames) = (gpu.memory(), atlas.contents().frames().len());
        [heap::live_bytes() as i64, memory.buffer_bytes as i64, memory.texture_bytes as i64, frames as i64]
    };
    // How full the cache is rises and falls, so it is the peaks that are compared.
    let mut peak = |rounds| (0..rounds).map(|_| usage_after(1)).reduce(|a, b| [0, 1, 2, 3].map(|i| a[i].max(b[i])));
    let (early, late) = (peak(500).unwrap(), peak(4500).unwrap());
    assert!(late.iter().zip(&early).all(|(late, early)| late <= early), "{early:?} grew to {late:?}");
    assert_image(&canvas.image(), &before, 0, "glyphs in use are never evicted");
    Ok(())
}

#[test]
fn bad_files_and_a_full_cache_are_errors() -> Result {
    let (atlas, options) = (Atlas::new(), TrueTypeOptions::default());
    for file in [&b""[..], b"no font", &dejavu::sans::regular()[..300]] {
        assert!(matches!(Font::truetype(&atlas, [file], options), Err(TextError::BadFont(_))));
    }
    let (font, mut layer) = (sans_with(&atlas, options.cache_bytes(4096)), Layer::new(&atlas));
    let label = layer.spawn_label([0.0; 2], Label::new(&font, "a"))?;
    assert!(matches!(layer.set_text(label, "the quick brown fox jumps"), Err(TextError::CacheFull(4096))));
    assert_eq!((layer.len(), &*layer.label(label)?.text), (2, "a"));

    let mut random = fastrand::Rng::with_seed(6);
    let odd = [
        'a', 'ש', 'ل', ' ', '\n', '\r', '\t', '\0', '\u{301}', '\u{200d}', '\u{202e}', '\u{2028}', '\u{2067}', '😀',
        '\u{1c}', '\u{ad}',
    ];
    for _ in 0..300 {
        let text: String = (0..8).filter_map(|_| random.choice(odd)).collect();
        assert!(Label::new(&font, &text).wrap(random.f32() * 40.0 - 5.0).measure()?.is_finite(), "{text:?}");
    }
    Ok(())
}

#[test]
fn title_size() -> Result {
    let atlas = Atlas::new();
    let (font, mut layer) = (sans(&atlas), Layer::new(&atlas));
    let paragraph = String::from_iter('!'..='~');
    let [title, words] =
        ["GAME OVER", &paragraph].map(|text| layer.spawn_label([0.0; 2], Label::new(&font, text)).unwrap());
    for size in std::iter::successors(Some(8.0), |size| Some(size * 1.3)).take(24).chain([Label::MAX_SIZE]) {
        layer.set_label(title, Label::new(&font, "GAME OVER").size(size))?;
        layer.set_label(words, Label::new(&font, &paragraph).size(size))?;
    }
    layer.remove(words)?;
    // The stem of the `E` starts 201 units of 2048 past its pen, and its arms are above and below this.
    let stem = layer.label(title)?.layout()?.caret(3).min.x + 402.0;
    let view = View::at([stem.round() - 8.0, 1500.0]);
    assert_pixels(
        &draw_with(&mut SpriteRenderer::new().with_camera(view), [16, 4], &mut layer),
        0,
        "an edge",
        |x, _| (!(7..9).contains(&x)).then_some(if x < 8 { BLACK } else { WHITE }),
    );
    Ok(())
}

#[test]
fn bold_comes_from_the_family_or_else_is_thickened() -> Result {
    let (atlas, regular, bold) = (Atlas::new(), dejavu::sans::regular(), dejavu::sans::bold());
    let [family, only_bold, only_regular] = [vec![regular, dejavu::serif::bold(), bold], vec![bold], vec![regular]]
        .map(|files| Font::truetype(&atlas, files, TrueTypeOptions::default().size(48.0)).unwrap());
    let image = |label| draw([90, 60], &mut showing_label(&atlas, [4.0, 0.0], label));
    let strong = |font| Label::new(font, "Hl").style(.., TextStyle::new().bold());
    assert_image(&image(strong(&family)), &image(Label::new(&only_bold, "Hl")), 0, "the bold file");
    assert_image(&image(Label::new(&family, "Hl")), &image(Label::new(&only_regular, "Hl")), 0, "the first file");
    // Each stem of about 4.5 pixels gains one on either side.
    let [thickened, plain] =
        [strong(&only_regular), Label::new(&only_regular, "Hl")].map(|label| ink(&image(label), |color| color.r));
    assert_near(thickened / plain, 1.5, 0.1);
    Ok(())
}

#[test]
fn outlines_that_nothing_shows_leave_their_layer() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(&settled_gpu(), [60, 40]));
    let mut layer = showing_label(&atlas, [0.0; 2], Label::new(&sans(&atlas), "g&").size(30.0));
    let (before, mut bytes) = (canvas.draw(&mut layer), Vec::new());
    for _ in 0..24 {
        let label =
            layer.spawn_label([0.0, 99.0], Label::new(&sans(&atlas), String::from_iter('!'..='~')).size(25.0))?;
        canvas.frame(&mut layer);
        layer.remove(label)?;
        assert_image(&canvas.draw(&mut layer), &before, 0, "what stays");
        let words = layer.slots().gpu_columns().find(|column| column.name == "curves").map(|column| column.bytes.len());
        bytes.push(words.unwrap());
    }
    assert!(!bytes.is_sorted() && bytes.iter().all(|&bytes| bytes <= 1 << 18), "{bytes:?}");
    Ok(())
}
