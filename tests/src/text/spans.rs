//! Styles, markup, reveal and motion.

use std::time::Duration;

use super::*;

#[test]
fn colouring_a_letter_moves_no_glyph() {
    let atlas = Atlas::new();
    let font = sans(&atlas);
    for (text, letter) in [("AV", 1..2), ("سلسلة", 2..4)] {
        let label = Label::new(&font, text).size(40.0);
        let [plain, coloured] = [label.clone(), label.style(letter, RED)]
            .map(|label| draw([140, 50], &mut showing_label(&atlas, [2.0; 2], label)));
        assert_pixels(&plain, 1, text, |x, y| Some(grey(pixel(&coloured, x, y).r)));
        assert!(coloured.pixels().contains(&RED) && coloured.pixels().contains(&WHITE));
    }
}

#[test]
fn spans_of_other_sizes_share_a_baseline_with_icons_and_underlines() -> Result {
    let (mut layer, font) = layer_and_font();
    let icon = layer.atlas().add_image(solid([4, 2], MAGENTA))?;
    let label = Label::new(&font, "b")
        .span("a", TextStyle::new().size(10.0))
        .span("bb ", TextStyle::new().underline(true).color(grey(128)))
        .then("\nb")
        .style(.., TextStyle::new())
        .span('\u{fffc}', TextStyle::new().icon(icon).size(4.0).color(GREEN));
    assert_eq!(label.measure()?, Vec2::new(22.0, 18.0));
    layer.spawn_label([0.0; 2], label)?;
    let dim = Color::rgb(0, 128, 0);
    let first =
        [(0..3, 4..8, GREEN), (4..10, 0..8, RED), (14..17, 4..8, dim), (18..21, 4..8, dim), (14..22, 9..10, grey(128))];
    let second = [(0..3, 12..16, GREEN), (4..12, 13..17, MAGENTA)];
    assert_image(&draw([26, 20], &mut layer), &boxes([26, 20], &[&first[..], &second].concat()), 1, "two lines");
    Ok(())
}

#[test]
fn a_span_can_be_in_another_kind_of_font_and_follows_it_when_it_is_replaced() -> Result {
    let (mut layer, blocks) = layer_and_font();
    let (outline, built_in) = (sans(layer.atlas()), Font::builtin(layer.atlas())?);
    let mixed = |font| Label::new(&blocks, "b").span("I", TextStyle::new().font(font).size(32.0));
    assert_eq!(mixed(&outline).measure()?.x, 4.0 + 604.0 / 64.0);
    layer.spawn_label([0.0; 2], mixed(&outline))?;
    let image = draw([40, 44], &mut layer);
    assert_eq!(
        [pixel(&image, 1, 29), pixel(&image, 8, 29), pixel(&image, 1, 30), pixel(&image, 8, 30)],
        [GREEN, WHITE, BLACK, BLACK]
    );

    layer.replace_font(&outline, &built_in)?;
    assert_image(
        &draw([40, 44], &mut layer),
        &draw([40, 44], &mut showing_label(layer.atlas(), [0.0; 2], mixed(&built_in))),
        0,
        "replaced",
    );
    Ok(())
}

#[test]
fn markup_is_spans_and_values_are_text() -> Result {
    let (mut layer, font) = layer_and_font();
    let tags = Markup::new().tag("loud", TextStyle::new().size(9.0)).icon("dot", FrameId::SOLID);
    let read = tags.label(&font, "[[a]] [#ff000080]{1}[b]{}[/b][/][dot][loud]{{}} x]", &[&"[/][b]{}", &7])?;
    let red = TextStyle::new().color(Color::rgba(255, 0, 0, 128));
    let built = Label::new(&font, "[a] ").span(7, red.clone()).span("[/][b]{}", red.bold()).icon(FrameId::SOLID);
    assert_eq!(read, built.span("{} x]", TextStyle::new().size(9.0)));

    for (markup, cause) in [
        ("ab[bold]", "byte 2 of the markup: there is no tag [bold]"),
        ("[b", "never closed"),
        ("[/]", "closes nothing"),
        ("[b][/u]", "does not close [b]"),
        ("{}", "none of the 0 values"),
        ("[#12345]", "no tag"),
    ] {
        let message = Label::markup(&font, markup, &[]).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }

    let label = layer.spawn_label([0.0; 2], Label::new(&font, "[b]").style(.., RED).style(0..1, BLUE))?;
    layer.set_text(label, "[gold]{}")?;
    assert_eq!(*layer.label(label)?, Label::new(&font, "[gold]{}").style(.., RED));
    Ok(())
}

#[test]
fn revealing_changes_no_line_break() -> Result {
    let (mut layer, font) = layer_and_font();
    let words = Label::new(&font, "b bbb\nb").wrap(13.0).align(Align::Right);
    assert_eq!(words.layout()?.character_count(), 7);
    let label = layer.spawn_label([0.0; 2], words.revealed(0))?;
    let places = [(0, 9, 0), (2, 1, 6), (3, 5, 6), (4, 9, 6), (6, 9, 12)];
    for count in (0..9).chain([3]) {
        layer.set_revealed(label, count)?;
        let shown: Vec<_> = places.iter().filter(|place| place.0 < count).map(|&(_, x, y)| (x, y, GREEN)).collect();
        assert_image(&draw([14, 18], &mut layer), &blocks([14, 18], &shown), 0, count);
    }
    Ok(())
}

#[test]
fn characters_move_as_their_layer_is_advanced() -> Result {
    let (mut layer, font) = layer_and_font();
    let wave = TextStyle::new().motion(Motion::Wave { height: 0.4, rate: 1.0 });
    layer.spawn_label([0.0, 4.0], Label::new(&font, "").span("b    b", wave).then("b"))?;
    // The sixth is half a wave behind the first.
    for (milliseconds, lift) in [(0, 0), (250, 2), (500, -2)] {
        layer.advance(Duration::from_millis(milliseconds));
        let [first, sixth] = [4 - lift, 4 + lift].map(|y: i32| y as u32);
        assert_image(
            &draw([20, 12], &mut layer),
            &blocks([20, 12], &[(0, first, GREEN), (12, sixth, GREEN), (16, 4, GREEN)]),
            0,
            lift,
        );
    }

    layer.clear();
    let shake = TextStyle::new().motion(Motion::Shake { distance: 1.0, rate: 10.0 });
    let label = layer.spawn_label([0.0; 2], Label::new(&font, "").span("b", shake))?;
    let places = (0..200).map(|_| {
        layer.advance(Duration::from_millis(100));
        draw([1, 1], &mut layer);
        layer.get(layer.children(label).unwrap().next().unwrap()).unwrap().position()
    });
    let spread = Rect::around(places);
    assert!(
        spread.min.abs_diff_eq(Vec2::splat(-4.75), 0.25) && spread.max.abs_diff_eq(Vec2::splat(4.75), 0.25),
        "{spread:?}"
    );
    Ok(())
}

#[test]
fn a_senseless_style_is_refused_and_changes_nothing() -> Result {
    let ((mut layer, font), (other, foreign)) = (layer_and_font(), layer_and_font());
    let good = Label::new(&font, "ab").outline(1.0, BLUE);
    let (label, before) = (layer.spawn_label([1.0; 2], good.clone())?, draw([12, 8], &mut layer));
    let styled = |style| Label::new(&font, "bbb").style(1.., style);
    for bad in [
        styled(TextStyle::new().size(f32::NAN)),
        styled(TextStyle::new().weight(0)),
        styled(TextStyle::new().font(&foreign)),
        styled(TextStyle::new().motion(Motion::Wave { height: f32::INFINITY, rate: 1.0 })),
        good.clone().icon(other.atlas().add_image(solid([1, 1], RED))?),
        good.clone().max_lines(0),
        good.clone().outline(-1.0, RED),
        good.clone().shadow([f32::NAN, 0.0], 0.0, RED),
    ] {
        assert!(layer.set_label(label, bad.clone()).is_err() && layer.spawn_label([0.0; 2], bad).is_err());
    }
    assert_eq!((layer.len(), layer.label(label)?), (5, &good));
    assert_image(&draw([12, 8], &mut layer), &before, 0, "as it was");
    Ok(())
}

#[test]
fn each_character_of_a_ligature_has_its_own_colour_and_is_revealed_in_turn() -> Result {
    let atlas = Atlas::new();
    let font = sans(&atlas);
    for (text, first) in [("fi", 0..1), ("لا", 0..2)] {
        let label = Label::new(&font, text).size(40.0);
        let image = |label| draw([40, 50], &mut showing_label(&atlas, [4.0, 0.0], label));
        let (whole, middle) = (image(label.clone()), 4.0 + label.measure()?.x / 2.0);
        let is_first = |x: u32| (x as f32 + 0.5 < middle) == (text == "fi");
        let red = |x, y| Color::rgb(pixel(&whole, x, y).r, 0, 0);
        assert_pixels(&image(label.clone().style(first, RED)), 1, text, |x, y| {
            Some(if is_first(x) { red(x, y) } else { pixel(&whole, x, y) })
        });
        assert_pixels(&image(label.revealed(1)), 1, text, |x, y| {
            Some(if is_first(x) { pixel(&whole, x, y) } else { BLACK })
        });
    }
    Ok(())
}

#[test]
fn pages_keep_their_spans_and_come_to_an_end() -> Result {
    let (_, font) = layer_and_font();
    let page = |markup| Label::markup(&font, markup, &[]).map(|label| label.wrap(10.0).max_lines(1).ellipsis(false));
    let second = page("[u]bb[/] [red]cc bb[/]")?.revealed(9).next_page()?;
    assert_eq!(second, Some(page("[red]cc bb[/]")?.revealed(0)));
    assert_eq!(page("bb \n ")?.next_page()?, None);
    let narrow = Label::new(&font, "abc").wrap(1.0).max_lines(1);
    assert_eq!(std::iter::successors(Some(narrow), |page| page.next_page().unwrap()).take(9).count(), 3);

    let cut = Label::markup(&font, "b [size=20]bb", &[])?.wrap(36.0).max_lines(1);
    assert_eq!((cut.measure()?.y, cut.layout()?.cut_at()), (6.0, Some(1)));
    Ok(())
}
