use std::collections::HashMap;

use super::*;

fn evenly(pattern: Pattern) -> Dissolve {
    Dissolve::new(pattern).duration(SECOND).easing(Easing::Linear)
}

fn fraction(at: UVec2) -> Vec2 {
    (at.as_vec2() + 0.5) / SIDE as f32
}

#[test]
fn each_pattern_hides_and_reveals_by_its_field() {
    type Field = fn(Vec2) -> f32;
    let fields: [(Pattern, Field); 6] = [
        (Pattern::LeftToRight, |p| p.x),
        (Pattern::RightToLeft, |p| 1.0 - p.x),
        (Pattern::TopToBottom, |p| p.y),
        (Pattern::BottomToTop, |p| 1.0 - p.y),
        (Pattern::RadialOut, |p| (2.0 * p - 1.0).length().min(1.0)),
        (Pattern::RadialIn, |p| 1.0 - (2.0 * p - 1.0).length().min(1.0)),
    ];
    for (pattern, field) in fields {
        for (seconds, hiding, revealing) in [(0.0, 0.0, 2.0), (0.375, 0.375, 0.625), (1.0, 2.0, 0.0)] {
            let hide = evenly(pattern).then(Completion::Hide);
            for (dissolve, threshold) in [(hide, hiding), (evenly(pattern).reveal(), revealing)] {
                let wanted = expected(|at| texel(at).filter(|_| field(fraction(at)) >= threshold));
                assert_image(&shown(&mut affected(dissolve, seconds)), &wanted, 0, format!("{dissolve:?}, {seconds}"));
            }
        }
    }
}

#[test]
fn the_edge_fades_over_its_width() {
    let mut layer = affected(evenly(Pattern::LeftToRight).edge(0.25, YELLOW.with_alpha(0.8)), 0.5);
    let wanted = expected(|at| {
        let ahead = fraction(at).x - 0.5;
        texel(at).filter(|_| ahead >= 0.0).map(|color| color.lerp(YELLOW, 0.8 * (1.0 - ahead / 0.25).max(0.0)))
    });
    assert_image(&shown(&mut layer), &wanted, 1, "edge");
}

#[test]
fn a_mask_goes_from_dark_to_light() -> Result {
    let mut layer = subject(Turn::Half);
    // Their luminances are 0.07, 0.72, 0.21 and 0.93.
    let mask = pack_whole(layer.atlas(), &row(&[BLUE, GREEN, RED, YELLOW]), Turn::Clockwise);
    for (seconds, left) in [(0.1, &[1, 2, 3][..]), (0.5, &[1, 3]), (0.8, &[3])] {
        layer.edit(0)?.dissolve(evenly(Pattern::Mask(mask)))?;
        layer.advance(SECOND.mul_f32(seconds));
        assert_image(&shown(&mut layer), &expected(|at| texel(at).filter(|_| left.contains(&(at.x / 4)))), 0, seconds);
    }
    Ok(())
}

#[test]
fn noise_goes_grain_by_grain_evenly_and_for_good() -> Result {
    let grains_gone = |seed, seconds| -> Result<HashMap<(u32, u32), bool>> {
        let mut layer = shapes([Sprite::rect([0.0; 2], [64.0; 2], WHITE)]);
        layer.edit(0)?.dissolve(evenly(Pattern::Noise).grains([16.0, 32.0]).seed(seed))?;
        layer.advance(SECOND.mul_f32(seconds));
        let (image, mut gone) = (draw([64, 64], &mut layer), HashMap::new());
        for (x, y) in (0..64 * 64).map(|index| (index % 64, index / 64)) {
            let is_gone = pixel(&image, x, y) == BLACK;
            assert_eq!(*gone.entry((x / 4, y / 2)).or_insert(is_gone), is_gone, "a grain is split at {x}, {y}");
        }
        Ok(gone)
    };
    let mut before = grains_gone(0, 0.0)?;
    assert!(!before.values().any(|&gone| gone));
    for seconds in [0.25, 0.5, 0.75] {
        let now = grains_gone(0, seconds)?;
        assert!((now.values().filter(|&&gone| gone).count() as f32 / 512.0 - seconds).abs() < 0.06);
        assert!(before.iter().all(|(grain, &gone)| now[grain] || !gone));
        before = now;
    }
    assert_ne!(grains_gone(1, 0.75)?, before);
    Ok(())
}

#[test]
fn packing_and_flips_do_not_move_a_pattern() -> Result {
    let dissolves =
        [evenly(Pattern::Noise).grains([8.0, 4.0]), evenly(Pattern::LeftToRight), evenly(Pattern::TopToBottom)];
    for dissolve in dissolves {
        let mut whole = shapes([Sprite::rect([MARGIN as f32; 2], [SIDE as f32; 2], WHITE)]);
        whole.edit(0)?.dissolve(dissolve)?;
        whole.advance(SECOND / 2);
        let pattern = shown(&mut whole);

        let diagonals = FLIPS.map(|flip| Flip { diagonal: true, ..flip });
        for (flip, turn) in FLIPS.into_iter().chain(diagonals).zip(TURNS.into_iter().cycle()) {
            let mut layer = subject(turn);
            layer.edit(0)?.set_flip(flip);
            let plain = shown(&mut layer);
            layer.edit(0)?.dissolve(dissolve)?;
            layer.advance(SECOND / 2);
            let wanted =
                paint(TARGET, |x, y| if pixel(&pattern, x, y) == WHITE { pixel(&plain, x, y) } else { BEHIND });
            assert_image(&shown(&mut layer), &wanted, 0, format!("{:?}, {flip:?}", dissolve.pattern));
        }
    }
    Ok(())
}
