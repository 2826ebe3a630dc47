//! An edit costs what it changes, and leaves the same picture as making everything anew.

use spriggan::SortMethod;

use crate::support::*;

const MOST_BYTES: u64 = 8192;

#[test]
fn one_edit_among_many_groups_uploads_little() -> Result {
    for method in [None, Some(SortMethod::Cpu), Some(SortMethod::Gpu)] {
        let (mut layer, mut canvas) = (shapes([]), Canvas::new(gpu(), [1, 1]));
        let groups = (0..6000)
            .map(|number| layer.spawn_group([9.0, (number % 97) as f32], [dot(0, RED); 3]))
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(method) = method {
            layer.enable_y_sort(YSort::default())?;
            layer.set_sort_method(method)?;
        }
        canvas.frame(&mut layer);
        for (step, &group) in groups.iter().step_by(500).enumerate() {
            match step % 6 {
                0 => layer.set_parts(group, &[dot(0, BLUE); 24])?,
                1 => layer.set_parts(group, &[dot(0, BLUE)])?,
                2 => layer.remove(group)?,
                3 => _ = layer.bring_to_front(group)?,
                4 => _ = layer.spawn_group([9.0, 40.0], [dot(0, RED); 3])?,
                _ => _ = layer.edit(group)?.translate([0.0, 30.0]),
            }
            let uploaded = canvas.frame(&mut layer).upload_bytes;
            assert!(uploaded < MOST_BYTES, "{method:?}, step {step}: {uploaded} B");
        }
    }
    Ok(())
}

#[test]
fn groups_that_keep_joining_at_one_place_upload_little() -> Result {
    let (mut layer, mut canvas) = (shapes([]), Canvas::new(gpu(), [1, 1]));
    layer.enable_y_sort(YSort::default())?;
    layer.reserve(10_000)?;
    (0..2000).try_for_each(|y| layer.spawn_group([9.0, y as f32], [dot(0, RED); 3]).map(drop))?;
    canvas.frame(&mut layer);
    let mut uploads = Vec::new();
    for step in 0..150 {
        layer.spawn_group([9.0, 1000.5], vec![dot(0, RED); if step == 0 { 40 } else { 2 }])?;
        uploads.push(canvas.frame(&mut layer).upload_bytes);
    }
    // The gaps there run out now and then, and more are fetched from further away.
    let large = uploads.iter().filter(|&&bytes| bytes >= MOST_BYTES).count();
    assert!(uploads[0] < MOST_BYTES && large <= 7 && uploads.iter().sum::<u64>() < 150 * 2048, "{uploads:?}");
    Ok(())
}

#[test]
fn one_tile_edit_among_many_uploads_little() -> Result {
    let mut map =
        TileMap::new(TileGrid::orthogonal([1.0, 1.0])?, TileSet::from_frames([FrameId::SOLID, FrameId::EMPTY]));
    (0..150 * 150).try_for_each(|cell| map.set([cell % 150, cell / 150], Tile::new(0)).map(drop))?;
    let (mut layer, mut canvas) = (shapes([]), Canvas::new(gpu(), [4, 1]));
    let mut uploaded = |map: &mut TileMap| {
        map.show(&mut layer, Rect::new([0.0, 0.0], [150.0, 150.0])).map(|()| canvas.frame(&mut layer).upload_bytes)
    };
    uploaded(&mut map)?;
    for (x, tile) in [(0, Tile::new(1)), (1, Tile::EMPTY), (2, Tile::EMPTY), (1, Tile::new(0))] {
        map.set([x, 0], tile)?;
        assert!(uploaded(&mut map)? < MOST_BYTES);
    }
    assert_image(&canvas.image(), &row(&[BLACK, WHITE, BLACK, WHITE]), 0, "the edits");
    Ok(())
}

/// A layer that is large enough for its order to be mended, and not made anew.
#[test]
fn a_mended_order_is_the_one_that_picking_works_out_afresh() -> Result {
    const SIDE: u32 = 24;
    for seed in 0..8 {
        let (mut random, mut layer, mut canvas) =
            (fastrand::Rng::with_seed(seed), shapes([]), Canvas::new(gpu(), [SIDE; 2]));
        let mut colors = (0..).map(numbered);
        let mut spot = |random: &mut fastrand::Rng| {
            let [x, y, z] = [(); 3].map(|()| random.u32(..SIDE / 2) as f32);
            Sprite::rect([x, y], [3.0, 3.0], colors.next().unwrap_or(WHITE)).z(z)
        };
        match seed % 4 {
            0 => {}
            1 => layer.enable_z_order(ZOrder::Hybrid)?,
            _ => layer.enable_y_sort(YSort::default())?,
        }
        _ = layer.set_sort_method(if seed < 4 { SortMethod::Cpu } else { SortMethod::Gpu });
        layer.set_culling(if seed % 3 == 0 { Culling::Always } else { Culling::Never });
        let has_groups = seed % 4 != 3;
        while layer.len() < 1300 {
            let (position, parts) = (spot(&mut random).into_parts().position, [(); 3].map(|()| spot(&mut random)));
            if has_groups { _ = layer.spawn_group(position, parts)? } else { _ = layer.extend(parts)? }
        }
        for step in 0..24 {
            for _ in 0..if step % 8 == 7 { 300 } else { random.usize(..12) } {
                let (index, other, sprite) =
                    (random.usize(..layer.len()), random.usize(..layer.len()), spot(&mut random));
                // Those that suit only containers are refused for the rest.
                match random.u8(..if has_groups { 10 } else { 5 }) {
                    0 => layer.remove(index)?,
                    1 => _ = layer.extend([sprite; 2])?,
                    2 => _ = layer.bring_to_front(index)?,
                    3 => _ = layer.edit(index)?.set_position(sprite.into_parts().position),
                    4 => _ = layer.edit(index)?.set_z(random.u32(..SIDE) as f32),
                    5 => _ = layer.set_parent(index, other),
                    6 => layer.remove_parent(index)?,
                    7 => _ = layer.spawn_child(index, sprite),
                    8 => {
                        _ = layer
                            .set_child_order(index, [ChildOrder::Y, ChildOrder::Z, ChildOrder::Key][random.usize(..3)]);
                    }
                    _ => layer.set_sort_key(index, random.f32())?,
                }
            }
            let image = canvas.draw(&mut layer);
            // Every fifth pixel, since each pick goes through the whole pile.
            assert_pixels(&image, 0, format!("seed {seed}, step {step}"), |x, y| {
                let hit = ((x + 2 * y + step) % 5 == 0)
                    .then(|| Picker::in_layer_space().pick([x as f32 + 0.5, y as f32 + 0.5], &layer).unwrap())?;
                Some(hit.map_or(BLACK, |hit| layer.get(hit.index).unwrap().tint()))
            });
        }
    }
    Ok(())
}
