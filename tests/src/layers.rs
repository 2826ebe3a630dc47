//! How layers and renderers stack within a frame.

use crate::support::*;

/// Covers x from `start` to 4.
fn bar(start: u32, color: Color, order: i32) -> Layer {
    let mut layer = shapes([dot(start, color).size([4.0 - start as f32, 1.0])]);
    layer.set_order(order);
    layer
}

#[test]
fn layers_are_drawn_by_order_and_equals_as_given() {
    let mut layers = [bar(3, YELLOW, i32::MAX), bar(1, GREEN, 0), bar(0, RED, i32::MIN), bar(2, BLUE, 0)];
    let mut canvas = Canvas::new(gpu(), [4, 1]);
    assert_image(&canvas.draw(&mut layers), &row(&[RED, GREEN, BLUE, YELLOW]), 0, "as given");
    layers.reverse();
    assert_image(&canvas.draw(&mut layers), &row(&[RED, GREEN, GREEN, YELLOW]), 0, "given backwards");
    layers[1].set_order(1);
    assert_image(&canvas.draw(&mut layers), &row(&[RED, RED, RED, YELLOW]), 0, "reordered");
}

#[test]
fn many_equal_layers_stay_in_order() {
    let mut layers: Vec<_> =
        (0..64).map(|start| shapes([dot(start, numbered(start)).size([(64 - start) as f32, 1.0])])).collect();
    assert_image(&draw([64, 1], &mut layers), &distinct([64, 1]), 0, "64 layers");
}

#[test]
fn a_layer_that_was_hidden_or_left_out_returns_up_to_date() -> Result {
    let (mut back, mut front, mut canvas) = (bar(0, RED, 0), bar(2, GREEN, 0), Canvas::new(gpu(), [4, 1]));
    assert_image(&canvas.draw([&mut back, &mut front]), &row(&[RED, RED, GREEN, GREEN]), 0, "both");
    back.set_visible(false);
    back.edit(0)?.set_tint(BLUE);
    assert_image(&canvas.draw([&mut back, &mut front]), &row(&[BLACK, BLACK, GREEN, GREEN]), 0, "one hidden");
    back.set_visible(true);
    front.edit(0)?.set_tint(WHITE);
    assert_filled(&canvas.draw(&mut back), BLUE, 0, "one left out");
    assert_image(&canvas.draw([&mut back, &mut front]), &row(&[BLUE, BLUE, WHITE, WHITE]), 0, "both again");
    assert_filled(&canvas.draw(()), BLACK, 0, "with no layer it still clears");
    Ok(())
}

#[test]
fn the_first_draw_on_each_target_clears_and_later_ones_load() -> Result {
    let over = |background| SpriteRenderer::new().with_background(background);
    let (main, other) = (RenderTexture::new([3, 1]), RenderTexture::new([3, 1]));
    for color in [RED, YELLOW] {
        gpu().render(&main, |frame| {
            frame.draw(&mut over(BLUE), &mut shapes([dot(0, color.with_alpha(0.6))]))?;
            frame.draw_to(&other, &mut over(WHITE), &mut shapes([dot(2, color)]))?;
            frame.draw(&mut over(MAGENTA), &mut shapes([dot(1, GREEN)]))
        })?;
        assert_image(&gpu().read_image(&main)?, &row(&[BLUE.lerp(color, 0.6), GREEN, BLUE]), 1, "the frame's target");
        assert_image(&gpu().read_image(&other)?, &row(&[WHITE, WHITE, color]), 0, "the other target");
    }
    Ok(())
}

#[test]
fn a_hud_keeps_what_an_earlier_frame_left() {
    let mut canvas = Canvas::new(gpu(), [4, 1]);
    canvas.frame(&mut bar(1, RED, 0));
    canvas.renderer = SpriteRenderer::hud();
    assert_image(&canvas.draw(&mut bar(3, GREEN, 0)), &row(&[BLACK, RED, RED, GREEN]), 0, "the HUD");
}

#[test]
fn a_draw_goes_on_top_of_an_explicit_clear() -> Result {
    let image = gpu().render_image([2, 1], |frame| {
        frame.clear(BLUE)?;
        frame.draw(&mut SpriteRenderer::new(), &mut shapes([dot(0, RED)]))
    })?;
    assert_image(&image, &row(&[RED, BLUE]), 0, "cleared first");
    Ok(())
}
