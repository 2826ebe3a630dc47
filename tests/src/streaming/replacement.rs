//! A new version of a sheet, an image or a font, in the place of the old.

use super::*;

fn with_clip(mut parts: SheetParts, name: &str, frames: &[usize]) -> SheetParts {
    parts.clips.push((name.to_owned(), Clip::new(frames.iter().copied())));
    parts
}

#[test]
fn frames_keep_their_ids_by_name_however_a_sheet_is_packed() -> Result {
    let (atlas, mut canvas) = (Atlas::with_sampling(Sampling::NEAREST), Canvas::new(gpu(), [8, 8]));
    let [a, b, c] = [[3, 2], [2, 5], [4, 4]].map(distinct);
    let first = atlas.add_parts(packed(&[("a", &a), ("b", &b)], 1, Turn::Upright))?;
    let (mut of_a, mut of_b) =
        (layer_of(&atlas, [from_corner(first.frame("a")?)]), layer_of(&atlas, [from_corner(first.frame("b")?)]));
    let mut shows = |layer: &mut Layer, picture: &Image, what| {
        assert_image(&canvas.draw(layer), &placed(picture, [0, 0], [8, 8], BLACK), 0, what);
    };
    shows(&mut of_a, &a, "at first");

    let second = atlas.replace_sheet(&first, packed(&[("c", &c), ("a", &b)], 7, Turn::Clockwise))?;
    assert_eq!(second.frame("a")?, first.frame("a")?);
    shows(&mut of_a, &b, "turned, moved and of another size");
    shows(&mut of_b, &Image::default(), "its name has gone");
    shows(&mut layer_of(&atlas, [from_corner(second.frame("c")?)]), &c, "a new name");

    // An old version of the sheet stands for it as well as the latest.
    let third = atlas.replace_sheet(&first, packed(&[("b", &c), ("c", &a)], 0, Turn::Half))?;
    assert_eq!([third.frame("b")?, third.frame("c")?], [first.frame("b")?, second.frame("c")?]);
    shows(&mut of_b, &c, "its name is back");
    assert_eq!(page_count(&atlas), 1);
    Ok(())
}

#[test]
fn only_a_sprite_with_no_size_of_its_own_takes_a_new_one() -> Result {
    let atlas = Atlas::new();
    let (image, other) = (atlas.add_image(flat([4, 2], RED))?, atlas.add_image(flat([4, 2], BLUE))?);
    let sprite = Sprite::new(image);
    let mut layer = layer_of(&atlas, [sprite, sprite.scale(3.0), sprite.size([4.0, 2.0]), Sprite::new(other)]);
    atlas.replace_image(image, flat([5, 5], RED))?;
    atlas.replace_image(image, flat([8, 6], GREEN))?;
    layer.add(sprite)?;
    layer.advance(Duration::ZERO);
    let sizes: Vec<_> = (0..5).map(|index| layer.get(index).unwrap().size().to_array()).collect();
    assert_eq!(sizes, [[8.0, 6.0], [24.0, 18.0], [4.0, 2.0], [4.0, 2.0], [8.0, 6.0]]);
    Ok(())
}

#[test]
fn sprites_go_on_playing_a_clip_that_has_changed() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(gpu(), [1, 1]));
    let [red, green, blue, yellow] = [RED, GREEN, BLUE, YELLOW].map(|color| row(&[color]));
    let three = packed(&[("0", &red), ("1", &green), ("2", &blue)], 1, Turn::Upright);
    let sheet = atlas.add_parts(with_clip(three.clone(), "walk", &[0, 1, 2]))?;
    let mut layer = swatches(&atlas, [sheet.frame(0)?]);
    layer.edit(0)?.play(sheet.clip("walk")?)?;
    let mut after = |milliseconds| {
        layer.advance(Duration::from_millis(milliseconds));
        colors(&mut canvas, &mut layer)[0]
    };
    assert_eq!(after(250), BLUE);

    let shorter = atlas
        .replace_sheet(&sheet, with_clip(packed(&[("1", &yellow), ("0", &red)], 3, Turn::Upright), "walk", &[1, 0]))?;
    assert_eq!(shorter.clip("walk")?, sheet.clip("walk")?);
    assert_eq!([0, 40, 20, 100].map(&mut after), [YELLOW, YELLOW, RED, YELLOW]);
    atlas.replace_sheet(&sheet, with_clip(three, "walk", &[0, 1, 2]))?;
    assert_eq!([0, 100, 100].map(&mut after), [GREEN, BLUE, RED]);
    Ok(())
}

#[test]
fn a_frame_that_was_cut_from_another_moves_with_it() -> Result {
    let (atlas, mut canvas, picture) =
        (Atlas::with_sampling(Sampling::NEAREST), Canvas::new(gpu(), [2, 3]), distinct([5, 4]));
    let sheet = atlas.add_parts(packed(&[("skin", &picture)], 2, Turn::Upright))?;
    let part = atlas.add_frame(atlas.frame(sheet.frame("skin")?)?.cropped([1.0, 1.0], [2, 3]))?;
    let mut layer = layer_of(&atlas, [from_corner(part)]);
    for (margin, turn) in (0..).zip(TURNS.into_iter().rev().chain(TURNS)) {
        atlas.replace_sheet(&sheet, packed(&[("other", &row(&[RED])), ("skin", &picture)], margin, turn))?;
        assert_image(
            &canvas.draw(&mut layer),
            &cropped(&picture, PixelRect::new([1, 1], [2, 3])),
            0,
            format!("{turn:?}"),
        );
    }
    Ok(())
}

#[test]
fn a_refused_replacement_changes_nothing_and_many_take_no_more_room() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(gpu(), [2, 1]));
    let (grid, image) = (atlas.add_grid(row(&[RED, GREEN]), Grid::new([1, 1]))?, atlas.add_image(row(&[BLUE]))?);
    let mut layer = swatches(&atlas, [grid.frame(1)?, image]);
    let outside = SheetParts::new([row(&[WHITE])], [("1", AtlasFrame::new(PixelRect::new([0, 0], [2, 2])))]);
    assert!(atlas.replace_sheet(&grid, outside).is_err() && atlas.replace_image(image, Image::default()).is_err());
    assert_eq!(colors(&mut canvas, &mut layer), [GREEN, BLUE]);

    let heap_after = |rounds: std::ops::Range<u32>| {
        for round in rounds {
            let parts = SheetParts::grid(row(&[RED, numbered(round)]), Grid::new([1, 1])).unwrap();
            atlas.replace_sheet(&grid, with_clip(parts, "all", &[0, 1])).unwrap();
        }
        heap::live_bytes()
    };
    assert!(heap_after(0..600) >= heap_after(600..3000));
    assert_eq!(colors(&mut canvas, &mut layer), [numbered(2999), BLUE]);
    Ok(())
}

#[test]
fn labels_are_set_again_in_a_new_font_and_the_old_one_goes() -> Result {
    let (atlas, mut canvas) = (Atlas::with_sampling(Sampling::NEAREST), Canvas::new(gpu(), [8, 2]));
    let font = |color, advance| {
        let text = format!(
            "info size=2\ncommon lineHeight=2 base=2\npage id=0 file=a.png\nchar id=97 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance={advance} page=0"
        );
        Font::read_bitmap(&atlas, text.as_bytes(), &mut Files::from_fn(|_| Ok::<_, &str>(flat([2, 2], color))))
    };
    let (old, new, mut layer) = (font(RED, 2)?, font(GREEN, 5)?, Layer::new(&atlas));
    layer.spawn_label([0.0, 0.0], Label::new(&old, "aa"))?;
    layer.replace_font(&old, &new)?;
    drop((old, new));
    assert_image(
        &canvas.draw(&mut layer),
        &boxes([8, 2], &[(0..2, 0..2, GREEN), (5..7, 0..2, GREEN)]),
        0,
        "two letters",
    );
    assert_eq!(page_count(&atlas), 1);
    Ok(())
}

#[test]
fn a_scale_that_is_read_or_set_before_the_next_draw_is_of_the_new_size() -> Result {
    let (atlas, texture) = (Atlas::new(), RenderTexture::new([4, 4]));
    let frames = [atlas.add_image(flat([4, 4], RED))?, atlas.add_image(&texture)?];
    let mut layer = layer_of(&atlas, frames.map(Sprite::new));
    for side in [10, 5] {
        atlas.replace_image(frames[0], flat([side; 2], RED))?;
        texture.resize([side; 2]);
        for slot in [1, 0] {
            layer.edit(slot)?.set_scale(3.0);
        }
        layer.advance(Duration::ZERO);
        assert!(layer.iter().all(|sprite| sprite.size() == Vec2::splat(3.0 * side as f32)), "{layer:?}");
    }
    atlas.replace_image(frames[0], flat([20, 10], RED))?;
    assert_eq!((layer.get(0)?.size(), layer.get(0)?.scale()), (Vec2::new(60.0, 30.0), Vec2::splat(3.0)));
    Ok(())
}

#[test]
fn panels_tiles_and_cuts_show_what_new_ones_would_after_each_version_of_a_sheet() -> Result {
    let fill = |atlas: &Atlas, frame: FrameId| -> Result<_> {
        let mut layer = Layer::new(atlas);
        for (y, is_tiled) in [(0.0, false), (24.0, true)] {
            layer.spawn_panel([0.0, y], Panel::new(frame, [40.0, 22.0]).borders(Borders::all(2)).tiled(is_tiled))?;
        }
        let mut map = TileMap::new(TileGrid::orthogonal([16.0; 2])?, TileSet::from_frames([frame]));
        map.set([3, 0], Tile::new(0))?;
        Ok((layer, map))
    };
    let picture_of = |(layer, map): &mut (Layer, TileMap)| -> Result<_> {
        map.show(layer, EVERYWHERE)?;
        Ok(draw([64, 48], layer))
    };
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let sheet = atlas.add_parts(packed(&[("a", &distinct([8, 8]))], 1, Turn::Upright))?;
    let mut old = fill(&atlas, sheet.frame("a")?)?;
    let corner = atlas.add_frame(atlas.frame(sheet.frame("a")?)?.cropped([1.0, 2.0], [3, 3]))?;
    let mut of_corner = layer_of(&atlas, [from_corner(corner)]);
    picture_of(&mut old)?;

    let mut frame_counts = Vec::new();
    for (name, size, turn) in [
        ("z", [8, 8], Turn::Upright),
        ("a", [12, 10], Turn::Clockwise),
        ("z", [9, 9], Turn::Upright),
        ("y", [9, 9], Turn::Upright),
        ("a", [6, 7], Turn::Upright),
    ]
    .repeat(3)
    {
        let (picture, what) = (distinct(size), format!("{name} of {size:?}"));
        atlas.replace_sheet(&sheet, packed(&[(name, &picture)], 1, turn))?;
        let (shown, cut) = (picture_of(&mut old)?, draw([3, 3], &mut of_corner));
        assert_image(&shown, &picture_of(&mut fill(&atlas, sheet.frame("a")?)?)?, 0, &what);
        let expected =
            if name == "a" { cropped(&picture, PixelRect::new([1, 2], [3, 3])) } else { flat([3, 3], BLACK) };
        assert_image(&cut, &expected, 0, &what);
        assert_eq!(shown == flat([64, 48], BLACK), name != "a", "{what}");
        frame_counts.push(atlas.contents().frames().len());
    }
    assert_eq!(frame_counts[14], frame_counts[9], "no cut is kept");
    Ok(())
}

#[test]
fn a_panel_keeps_its_leased_picture_and_stretches_one_that_its_borders_do_not_fit() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let (lease, mut layer) = (atlas.lease(), Layer::new(&atlas));
    let frames = [lease.add_image(flat([6, 6], RED))?, atlas.add_image(flat([6, 6], BLUE))?];
    let look = |frame| Panel::new(frame, [8.0, 8.0]).borders(Borders::all(2));
    let leased = layer.spawn_panel([0.0, 0.0], look(frames[0]))?;
    layer.spawn_panel([8.0, 0.0], look(frames[1]))?;
    drop(lease);
    atlas.replace_image(frames[1], paint([2, 1], |x, _| [GREEN, WHITE][x as usize]))?;
    let expected = boxes([16, 8], &[(0..8, 0..8, RED), (8..12, 0..8, GREEN), (12..16, 0..8, WHITE)]);
    (0..2).for_each(|_| assert_image(&draw([16, 8], &mut layer), &expected, 0, "both"));
    layer.remove(leased)?;
    layer.advance(Duration::ZERO);
    assert_eq!(page_count(&atlas), 1);
    Ok(())
}
