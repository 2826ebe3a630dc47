use std::f32::consts::TAU;

use super::*;

/// The subject, given where each point of the target comes from in the picture.
fn moved(source_of: impl Fn(Vec2) -> Vec2) -> Image {
    paint(TARGET, |x, y| {
        let source = source_of(UVec2::new(x, y).as_vec2() + 0.5 - MARGIN as f32);
        texel(source.as_uvec2()).unwrap_or(BEHIND)
    })
}

#[test]
fn a_squash_scales_about_its_anchor() {
    let squash = Squash::new(0.4).rebound(0.7).duration(SECOND).easing(Easing::Linear);
    for (seconds, along) in [(0.0, 1.0), (0.35, 0.6), (0.7, 1.28), (1.0, 1.0)] {
        let (middle, feet) = (Vec2::splat(8.0), Vec2::new(8.0, 16.0));
        for (squash, anchor, scale) in [
            (squash, middle, Vec2::new(1.0 / along, along)),
            (squash.anchor([0.5, 1.0]), feet, Vec2::new(1.0 / along, along)),
            (squash.axis([-3.0, 0.0]).preserves_area(false), middle, Vec2::new(along, 1.5 - along / 2.0)),
        ] {
            // No pixel's centre may fall on a texel's edge.
            let (mut layer, nudge) = (affected(squash, seconds), Vec2::splat(0.07));
            layer.columns_mut().positions[0] += nudge;
            let wanted = moved(|point| anchor + (point - nudge - anchor) / scale);
            assert_image(&shown(&mut layer), &wanted, 0, format!("{squash:?} at {seconds}"));
        }
    }
}

#[test]
fn a_shake_swings_and_dies_away() {
    let shake = Shake::new(6.0).frequency(1.0).duration(SECOND).easing(Easing::Linear);
    for seconds in [0.0, 0.1, 0.5, 1.0] {
        let swing = Vec2::new((TAU * seconds).cos(), (TAU * 1.618 * seconds).sin());
        let offset = if seconds < 1.0 { swing * 6.0 * (1.0 - 0.8 * seconds) } else { Vec2::ZERO };
        assert_image(&shown(&mut affected(shake, seconds)), &moved(|point| point - offset), 0, seconds);
    }
}

#[test]
fn a_group_squashes_and_shakes_as_one() -> Result {
    let mut layer = shapes([]);
    let parts = [Sprite::rect([-2.0, -8.0], [4.0, 8.0], RED), Sprite::rect([2.0, -16.0], [2.0, 4.0], GREEN)];
    let group = layer.spawn_group([12.0, 20.0], parts)?;
    let still = Shake::new(3.0).frequency(0.0).decay(0.0).duration(SECOND);
    layer.edit(group)?.squash(Squash::new(0.5).anchor([0.5, 1.0]).duration(SECOND))?.shake(still)?;
    layer.advance(SECOND.mul_f32(0.35));
    assert_image(
        &draw(TARGET, &mut layer),
        &boxes(TARGET, &[(11..19, 16..20, RED), (19..23, 12..14, GREEN)]),
        0,
        "group",
    );
    Ok(())
}
