//! Adding, hiding, removing and reordering sprites, judged by what is drawn.

use crate::support::*;

const COLORS: [Color; 4] = [RED, GREEN, BLUE, YELLOW];

/// Four bars that all end at x = 4 and start one pixel apart, so that the picture tells their order.
fn uploaded_stairs() -> (Layer, Canvas) {
    let mut layer = shapes((0..4).map(|step| dot(step, COLORS[step as usize]).size([4.0 - step as f32, 1.0])));
    let mut canvas = Canvas::new(gpu(), [4, 1]);
    assert_image(&canvas.draw(&mut layer), &row(&COLORS), 0, "before");
    (layer, canvas)
}

#[test]
fn remove_gives_the_last_sprite_the_place_of_the_removed() -> Result {
    let (mut layer, mut canvas) = uploaded_stairs();
    layer.remove(1)?;
    assert_image(&canvas.draw(&mut layer), &row(&[RED, RED, BLUE, BLUE]), 0, "after");
    Ok(())
}

#[test]
fn remove_ordered_keeps_the_order() -> Result {
    let (mut layer, mut canvas) = uploaded_stairs();
    layer.remove_ordered(1)?;
    assert_image(&canvas.draw(&mut layer), &row(&[RED, RED, BLUE, YELLOW]), 0, "after");
    Ok(())
}

#[test]
fn bring_to_front_covers_the_others() -> Result {
    let (mut layer, mut canvas) = uploaded_stairs();
    layer.bring_to_front(1)?;
    assert_image(&canvas.draw(&mut layer), &row(&[RED, GREEN, GREEN, GREEN]), 0, "in front");
    layer.edit(3)?.set_visible(false);
    assert_image(&canvas.draw(&mut layer), &row(&[RED, RED, BLUE, YELLOW]), 0, "the others");
    Ok(())
}

#[test]
fn retain_keeps_the_order_and_its_edits() {
    let (mut layer, mut canvas) = uploaded_stairs();
    layer.retain(|sprite| {
        if sprite.tint() == RED {
            sprite.set_tint(WHITE);
        }
        sprite.tint() != GREEN
    });
    assert_image(&canvas.draw(&mut layer), &row(&[WHITE, WHITE, BLUE, YELLOW]), 0, "after");
}

#[test]
fn a_hidden_sprite_keeps_its_place_and_its_edits() -> Result {
    let (mut layer, mut canvas) = uploaded_stairs();
    layer.edit(2)?.set_visible(false).set_tint(WHITE);
    assert_image(&canvas.draw(&mut layer), &row(&[RED, GREEN, GREEN, YELLOW]), 0, "hidden");
    layer.edit(2)?.set_visible(true);
    assert_image(&canvas.draw(&mut layer), &row(&[RED, GREEN, WHITE, YELLOW]), 0, "shown again");
    Ok(())
}

#[test]
fn a_reused_slot_keeps_nothing_of_its_last_sprite() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let sprite = Sprite::new(atlas.add_image(row(&COLORS))?).at([2.0, 0.5]);
    let mut layer = layer_of(&atlas, [sprite.pivot([0.25, 0.5]).scroll([0.5, 0.0]).flip_x(true)]);
    let mut canvas = Canvas::new(gpu(), [4, 1]);
    canvas.frame(&mut layer);
    layer.clear();
    assert_filled(&canvas.draw(&mut layer), BLACK, 0, "cleared");
    layer.add(sprite)?;
    assert_image(&canvas.draw(&mut layer), &row(&COLORS), 0, "refilled");
    Ok(())
}

#[test]
fn a_new_frame_keeps_the_size_and_the_flip_unless_asked() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let (wide, narrow) = (atlas.add_image(row(&COLORS))?, atlas.add_image(row(&[WHITE, BLUE]))?);
    let mut layer = layer_of(&atlas, [Sprite::new(wide).at([2.0, 0.5]).flip_x(true)]);
    let mut canvas = Canvas::new(gpu(), [4, 1]);
    assert_image(&canvas.draw(&mut layer), &row(&[YELLOW, BLUE, GREEN, RED]), 0, "before");
    layer.edit(0)?.set_frame(narrow)?;
    assert_image(&canvas.draw(&mut layer), &row(&[BLUE, BLUE, WHITE, WHITE]), 0, "the frame alone");
    layer.edit(0)?.set_frame_and_size(narrow)?;
    assert_image(&canvas.draw(&mut layer), &row(&[BLACK, BLUE, WHITE, BLACK]), 0, "with its size");
    layer.edit(0)?.set_frame(FrameId::EMPTY)?;
    assert_filled(&canvas.draw(&mut layer), BLACK, 0, "the empty frame");
    Ok(())
}

#[test]
fn every_sprite_is_drawn_exactly_once_around_the_chunk_size() -> Result {
    let (mut layer, mut canvas) = (shapes([]), Canvas::new(gpu(), [64, 64]));
    // Adding shows a sprite that is drawn twice, and shrinking leaves stale ones in the buffers.
    layer.set_blend(Blend::Additive);
    for count in [1, 1023, 1024, 1025, 2047, 2048, 2049, 3073, 2048, 1025, 1024, 1] {
        layer.retain(|sprite| sprite.index() < count);
        let missing = layer.len()..count;
        layer.extend(missing.map(|index| dot(0, grey(80)).at([(index % 64) as f32, (index / 64) as f32])))?;
        let expected = paint([64, 64], |x, y| if y * 64 + x < count as u32 { grey(80) } else { BLACK });
        assert_image(&canvas.draw(&mut layer), &expected, 0, format!("{count} sprites"));
    }
    Ok(())
}
