//! Asking whether a point is lit or seen.

use super::*;

#[test]
fn a_guard_sees_inside_its_cone_and_not_behind_a_crate() -> Result {
    let mut lights =
        lights_of([Light2d::ambient(WHITE).intensity(0.1)], [Occluder::rect(Rect::new([40.0, -4.0], [8.0; 2]))]);
    // With no bit in its mask, it lights nothing.
    let sight = lights.add(Light2d::spot([0.0; 2], 100.0, 1.0).falloff(0.0).mask(0).shadows(Shadows::Hard))?;
    let seen = [[30.0, 0.0], [60.0, 0.0], [60.0, 10.0], [10.0, 30.0], [120.0, 20.0]]
        .map(|point| lights.brightness_from(sight, point));
    assert_eq!(seen.map(|seen| seen.map(f32::round)), [1.0, 0.0, 1.0, 0.0, 0.0].map(Ok));
    assert!((lights.brightness_at([30.0, 0.0])? - 0.1).abs() < 1e-6);
    assert_eq!(lights.brightness_at([f32::NAN, 0.0]), Err(LightError::NotFinite("point")));
    Ok(())
}

#[test]
fn a_line_of_sight_is_the_same_both_ways_and_leaves_the_occluders_at_its_ends() -> Result {
    let lights = lights_of(
        [],
        [
            Occluder::circle([0.0; 2], 3.0),
            Occluder::circle([30.0, 0.0], 3.0),
            Occluder::polyline([[10.0, 10.0], [10.0, 20.0], [12.0, 30.0]]),
            Occluder::rect(Rect::new([-5.0, -30.0], [10.0; 2])).mask(2).height(1.0),
        ],
    );
    for (from, to, mask, is_clear) in [
        ([0.0, 0.0], [30.0, 0.0], 1, true),
        ([0.0, 0.0], [40.0, 0.0], 1, false),
        ([-9.0, 2.9], [9.0, 2.9], 1, false),
        ([-9.0, 3.1], [9.0, 3.1], 1, true),
        ([0.0, 0.0], [20.0, 27.0], 1, false),
        ([0.0, 20.0], [20.0, 20.0], 1, false),
        ([0.0, 9.0], [20.0, 9.0], 1, true),
        ([0.0, -10.0], [0.0, -40.0], 1, true),
        ([0.0, -10.0], [0.0, -40.0], 2, false),
        ([0.0, -10.0], [0.0, -25.0], 2, true),
        ([5.0, 5.0], [5.0, 5.0], 3, true),
    ] {
        let both = [lights.has_line_of_sight(from, to, mask)?, lights.has_line_of_sight(to, from, mask)?];
        assert_eq!(both, [is_clear; 2], "{from:?} to {to:?}");
    }
    Ok(())
}
