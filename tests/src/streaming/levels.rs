//! Levels that come and go, change, and are seen twice.

use super::*;

/// What so many level changes end with: the heap that the atlas, the layers and the renderer hold, and the GPU's memory.
fn usage_after(gpu: &Gpu, changes: u32) -> Result<(isize, [u64; 3], usize)> {
    let (atlas, mut canvas) = (Atlas::with_sampling(Sampling::NEAREST), Canvas::new(gpu, [12, 8]));
    // A layer that is never drawn must not keep anything either.
    let (hero, menu) = (atlas.add_image(flat([20, 20], WHITE))?, swatches(&atlas, [FrameId::SOLID]));
    let mut world = layer_of(&atlas, [from_corner(hero).at([8.0, 4.0])]).with_order(9);
    let mut level = None;
    for number in 0..changes {
        let tiles = paint([128, 64], |x, _| numbered(number + x / 4));
        // The next is loaded while the last is still there.
        let level = level.insert(level_of(&atlas, &[3, 2, 4], &tiles));
        let (font, picked_up) = (crate::text::block_font(&atlas), level.tile_set.kinds()[5].frame);
        let (label, loot) = (
            world.spawn_label([50.0; 2], Label::new(&font, "abc"))?,
            world.spawn(from_corner(picked_up).at([4.0, 4.0]))?,
        );
        level.show(EVERYWHERE)?;
        let [a, b, c, d, e] = [2, 1, 3, 0, 5].map(|tile| numbered(number + tile));
        let expected = [
            (0..4, 0..4, a),
            (4..8, 0..4, b),
            (8..12, 0..4, c),
            (0..4, 4..8, d),
            (4..8, 4..8, e),
            (8..12, 4..8, WHITE),
        ];
        assert_image(&canvas.draw((&mut *level, &mut world)), &boxes([12, 8], &expected), 0, number);
        [label, loot].into_iter().try_for_each(|sprite| world.remove(sprite).map(drop))?;
    }
    gpu.wait()?;
    let (memory, frames, heap) = (gpu.memory(), atlas.contents().frames().len(), heap::live_bytes());
    drop((atlas, menu, world, level, canvas));
    Ok((heap - heap::live_bytes(), [memory.buffer_bytes, memory.texture_bytes, memory.objects], frames))
}

#[test]
fn a_thousand_level_changes_end_with_the_memory_of_the_tenth() -> Result {
    let gpus = [settled_gpu(), settled_gpu()];
    let start = heap::live_bytes();
    let tenth = usage_after(&gpus[0], 10)?;
    let middle = heap::live_bytes();
    let last = usage_after(&gpus[1], 1000)?;
    assert_eq!((last.1, last.2), (tenth.1, tenth.2));
    assert!(last.0 <= tenth.0, "{tenth:?} grew to {last:?}");
    let kept = [middle - start, heap::live_bytes() - middle];
    // Keeping one index of each level would add four kilobytes.
    assert!(kept[1] - kept[0] < 2048, "the device kept {kept:?}");
    Ok(())
}

#[test]
fn a_levels_art_stays_with_any_part_of_it_and_is_shared_between_loads() -> Result {
    let (atlas, tiles, mut canvas) = (Atlas::new(), tiles_of(&[RED, GREEN]), Canvas::new(&private_gpu(), [4, 4]));
    let mut level = level_of(&atlas, &[2], &tiles);
    level.show(EVERYWHERE)?;
    canvas.frame(&mut level);
    level = level_of(&atlas, &[2], &tiles);
    assert_eq!(canvas.frame(&mut level).texture_upload_bytes, 0);

    let mut map = level.layers[0].tile_maps[0].clone();
    drop(level);
    let mut layer = Layer::new(&atlas);
    map.show(&mut layer, EVERYWHERE)?;
    drop(map);
    assert_filled(&canvas.draw(&mut layer), GREEN, 0, "only the sprites are left");
    drop(layer);
    assert!(atlas.contents().pages().is_empty());
    Ok(())
}

#[test]
fn a_level_takes_a_new_version_and_keeps_the_programs_sprites() -> Result {
    let (atlas, mut canvas) = (Atlas::with_sampling(Sampling::NEAREST), Canvas::new(gpu(), [12, 8]));
    let mut level = level_of(&atlas, &[2, 2, 2], &tiles_of(&[RED, GREEN]));
    let hero = level.layers[1].sprites.spawn(from_corner(FrameId::SOLID).at([8.0, 4.0]).size([4.0; 2]))?;
    level.show(EVERYWHERE)?;
    level.advance(Duration::from_millis(150));
    canvas.frame(&mut level);

    level.replace_with(level_of(&atlas, &[1, 3], &tiles_of(&[BLUE, YELLOW, MAGENTA])))?;
    level.show(EVERYWHERE)?;
    let mut expected = [(0..4, 0..4, YELLOW), (4..8, 0..4, MAGENTA), (0..4, 4..8, BLUE), (8..12, 4..8, WHITE)];
    assert_image(&canvas.draw(&mut level), &boxes([12, 8], &expected), 0, "its tiles keep their clock");
    level.advance(Duration::from_millis(110));
    level.show(EVERYWHERE)?;
    (expected[0].2, expected[2].2) = (BLUE, YELLOW);
    assert_image(&canvas.draw(&mut level), &boxes([12, 8], &expected), 0, "its objects play");
    assert!(level.layers[1].sprites.get(hero).is_ok() && page_count(&atlas) == 1);

    let mut without_things = level_of(&atlas, &[2], &tiles_of(&[RED, GREEN]));
    without_things.layers.pop();
    level.replace_with(without_things)?;
    level.show(EVERYWHERE)?;
    assert_image(
        &canvas.draw(&mut level),
        &boxes([12, 8], &[(0..4, 0..4, GREEN), (8..12, 4..8, WHITE)]),
        0,
        "the hero stays",
    );
    assert!(
        level.replace_with(level_of(&Atlas::new(), &[1], &tiles_of(&[RED, RED]))).is_err() && level.layers.len() == 2
    );
    Ok(())
}

#[test]
fn two_views_each_see_their_own_part_with_their_own_parallax_and_upload_no_tiles() -> Result {
    let cells: Vec<_> = (0..400).map(|cell| 2 + cell % 7).collect();
    let (atlas, tiles) = (Atlas::with_sampling(Sampling::NEAREST), tiles_of(&(0..8).map(numbered).collect::<Vec<_>>()));
    let mut level = level_of(&atlas, &cells, &tiles);
    level.layers.truncate(1);
    level.layers[0].parallax = Vec2::new(0.5, 1.0);
    level.parallax_origin = Vec2::new(4.0, 2.0);
    let (gpu, target) = (private_gpu(), RenderTexture::new([8, 12]));
    let mut renderers = [0, 4, 8].map(|y| SpriteRenderer::new().with_viewport(PixelRect::new([0, y], [8, 4])));
    let mut draw = |level: &mut Level, views: &[(f32, bool)]| {
        gpu.render(&target, |frame| -> Result {
            for (view, (renderer, &(x, is_flat))) in renderers.iter_mut().zip(views).enumerate() {
                let visible = Rect::new([x, 0.0], [8.0, 4.0]);
                if is_flat { level.show_flat_in(view, visible) } else { level.show_in(view, visible) }?;
                renderer.set_camera(View::at([x, 0.0]));
                frame.draw(renderer, &mut *level)?;
            }
            Ok(())
        })
    };
    let views = [(80.0, false), (2400.0, false), (800.0, true)];
    draw(&mut level, &views)?;
    assert_eq!(draw(&mut level, &views)?.instance_upload_bytes, 0);
    let expected = paint([8, 12], |x, y| numbered(1 + ([10, 300, 200][y as usize / 4] + x / 4) % 7));
    assert_image(&gpu.read_image(&target)?, &expected, 0, "three views");

    let for_three = level.layers[0].sprites.len();
    [1, 2].into_iter().for_each(|view| level.close_view(view));
    draw(&mut level, &views[..1])?;
    assert!(for_three <= 3 * 32 && level.layers[0].sprites.len() <= 32 && level.layers[0].sprites.len() < for_three);
    Ok(())
}
