//! Outlines, shadows and glows.

use super::*;

#[test]
fn an_outline_and_a_shadow_lie_behind_every_letter() -> Result {
    let (mut layer, font) = layer_and_font();
    layer.spawn_label([3.0; 2], Label::new(&font, "bb").outline(2.0, RED).shadow([1.0, 3.0], 0.0, BLUE))?;
    let expected =
        boxes([16, 14], &[(2..13, 4..12, BLUE), (1..12, 1..9, RED), (3..6, 3..7, GREEN), (7..10, 3..7, GREEN)]);
    assert_image(&draw([16, 14], &mut layer), &expected, 0, "pixel art");
    assert!(layer.bounds().is_some_and(|bounds| bounds.contains([1.0, 1.0]) && bounds.contains([12.5, 11.5])));
    Ok(())
}

#[test]
fn an_outline_eats_no_letter() {
    let atlas = Atlas::new();
    let font = sans(&atlas);
    for (size, width) in [(12.0, 1.0), (16.0, 5.0), (70.0, 12.0)] {
        let label = Label::new(&font, "Will\nسلام").size(size).line_spacing(0.6).color(GREEN);
        let ringed = label.clone().outline(width, RED).glow(width, BLUE);
        let [plain, ringed] =
            [label, ringed].map(|label| draw([170, 150], &mut showing_label(&atlas, [14.0; 2], label)));
        assert_pixels(&plain, 1, size, |x, y| Some(Color::rgb(0, pixel(&ringed, x, y).g, 0)));
        // Nothing shows between a letter and its outline.
        let is_covered = |(own, all): (&Color, &Color)| own.g < 128 || u16::from(all.r) + u16::from(all.g) > 250;
        assert!(plain.pixels().iter().zip(ringed.pixels()).all(is_covered), "{size}");
    }
}

/// The distance from a pixel to the `I` of the sans font, at 128 pixels and 30 from the corner.
fn from_the_i(x: u32, y: u32) -> f32 {
    let (min, max) = (Vec2::new(201.0 / 16.0, 119.0 - 1493.0 / 16.0) + 30.0, Vec2::new(403.0 / 16.0, 119.0) + 30.0);
    let point = Vec2::new(x as f32, y as f32) + 0.5;
    (point - point.clamp(min, max)).length() - (point - min).min(max - point).min_element().max(0.0)
}

#[test]
fn an_outline_has_its_width_and_a_glow_fades_beyond_it() {
    let atlas = Atlas::new();
    let label = Label::new(&sans(&atlas), "I").size(128.0).color(GREEN).outline(6.0, RED).glow(20.0, BLUE);
    assert_pixels(
        &draw([100, 190], &mut showing_label(&atlas, [30.0; 2], label)),
        2,
        "rings",
        |x, y| match from_the_i(x, y) {
            ..-0.8 => Some(GREEN),
            0.8..5.5 => Some(RED),
            distance @ 6.5.. => {
                Some(Color::rgb(0, 0, (((26.5 - distance) / 21.0).max(0.0).powi(2) * 255.0).round() as u8))
            }
            _ => None,
        },
    );
}

#[test]
fn the_outline_of_a_curve_is_as_wide_all_round() {
    let atlas = Atlas::new();
    let label = Label::new(&sans(&atlas), "●").size(200.0);
    let image = |label| draw([260, 290], &mut showing_label(&atlas, [40.0; 2], label));
    let radius = |label| (ink(&image(label), |color| color.r) / std::f32::consts::PI).sqrt();
    assert_near(radius(label.clone().outline(25.0, WHITE)) - radius(label), 25.0, 0.1);
}

#[test]
fn an_outline_does_not_show_through_a_letter_that_is_faded_or_clear() -> Result {
    let atlas = Atlas::new();
    let label = Label::new(&sans(&atlas), "I").size(128.0).outline(6.0, RED);
    for (color, opacity, inside, ring) in
        [(GREEN, 0.5, Color::rgb(0, 128, 0), Color::rgb(128, 0, 0)), (CLEAR, 1.0, BLACK, RED)]
    {
        let mut layer = showing_label(&atlas, [30.0; 2], label.clone().color(color));
        layer.edit(0)?.set_opacity(opacity);
        assert_pixels(&draw([100, 190], &mut layer), 1, opacity, |x, y| match from_the_i(x, y) {
            ..-0.8 => Some(inside),
            0.8..5.5 => Some(ring),
            _ => None,
        });
    }
    Ok(())
}
