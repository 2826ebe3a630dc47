use super::*;

#[test]
fn caret() -> Result {
    for (font, cell) in monospaced(&Atlas::new()) {
        let (layout, height) = (Label::new(&font, "ab \ncd  ef\n").wrap(4.5 * cell).layout()?, font.line_height());
        for (index, cells, line) in
            [(0, 0, 0), (3, 3, 0), (4, 0, 1), (7, 3, 1), (8, 0, 2), (10, 2, 2), (11, 0, 3), (99, 0, 3)]
        {
            let (caret, place) = (layout.caret(index), Vec2::new(cells as f32 * cell, line as f32 * height));
            assert!(caret.min.abs_diff_eq(place, 1e-3) && caret.size() == Vec2::Y * height, "{index}: {caret:?}");
            assert_eq!(layout.index_at(place + Vec2::new(0.3 * cell, 2.0)), index.min(11));
        }
        assert_near(Label::new(&font, "ab ").layout()?.caret(3).min.x, 3.0 * cell, 1e-3);
        assert_eq!(Label::new(&font, "ab ").layout()?.index_at([99.0, -99.0]), 3);
        assert_eq!([2.5, 3.5].map(|cells| layout.character_at([cells * cell, 2.0])), [Some(2..3), None]);
        assert_eq!(Label::new(&font, "").align(Align::Center).wrap(40.0).layout()?.caret(0).min, Vec2::new(20.0, 0.0));

        let cells =
            |rect: Rect| [rect.min.x / cell, rect.max.x / cell, rect.min.y / height].map(|value| value.round() as u32);
        assert_eq!(Vec::from_iter(layout.selection(1..9).into_iter().map(cells)), [[1, 3, 0], [0, 4, 1], [0, 1, 2]]);
    }
    Ok(())
}

#[test]
fn carets_follow_ligatures_marks_and_both_directions() -> Result {
    let font = sans(&Atlas::new());
    let layout = |text| Label::new(&font, text).layout().unwrap();
    assert_near(layout("fi").caret(1).min.x, layout("fi").size().x / 2.0, 1e-3);
    assert_eq!(layout("e\u{301}x").character_at([2.0, 8.0]), Some(0..3));
    assert_eq!(layout("e\u{301}👩\u{200d}👩🇯🇵🇫🇷\r\n").character_count(), 5);

    let hebrew = layout("אב ");
    assert_near(hebrew.caret(0).min.x, hebrew.size().x, 1e-3);
    assert_near(hebrew.caret(4).min.x, 0.0, 1e-3);
    assert!(hebrew.caret(5).min.x < -3.0);
    assert_eq!([hebrew.index_at([99.0, 0.0]), hebrew.index_at([0.0, 0.0])], [0, 4]);

    // The first letter of the Hebrew word is at its far end, so it is selected apart from the `a`.
    let [near, far] = layout("aאב").selection(0..3)[..] else { panic!("it is in two parts") };
    assert_near(far.min.x - near.max.x, layout("ב").size().x, 1e-3);
    Ok(())
}

#[test]
fn a_pointer_finds_a_character_through_containers() -> Result {
    let (mut layer, font) = layer_and_font();
    let (outer, label) =
        (layer.spawn_group([100.0, 0.0], [])?, layer.spawn_label([0.0, 10.0], Label::new(&font, "bc"))?);
    layer.set_parent(label, outer)?;
    layer.edit(outer)?.set_rotation(std::f32::consts::FRAC_PI_2).set_scale(2.0);
    let point = layer.label_transform(label)?.inverse().transform_point2(Vec2::new(76.0, 12.0));
    assert!(point.abs_diff_eq(Vec2::new(6.0, 2.0), 1e-3), "{point}");
    assert_eq!(layer.label(label)?.layout()?.character_at(point), Some(1..2));
    Ok(())
}
