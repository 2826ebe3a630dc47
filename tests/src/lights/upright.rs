//! Sprites that stand on the ground of a top-down game.

use super::*;

const PILLAR: Rect = Rect { min: Vec2::new(24.0, 20.0), max: Vec2::new(40.0, 28.0) };

fn figure(foot: [f32; 2], size: [f32; 2]) -> Sprite {
    Sprite::new(FrameId::SOLID).at(foot).size(size).pivot([0.5, 1.0]).tint(RED)
}

fn y_sorted(sprites: impl IntoIterator<Item = Sprite>) -> Layer {
    let mut layer = shapes(sprites);
    layer.enable_y_sort(YSort::default()).unwrap();
    layer
}

/// How many of the figures' pixels are fully lit. They are the only red ones.
fn lit_pixels(lights: &Lights, figures: &mut Layer) -> usize {
    lit(lights, (floor(), figures)).pixels().iter().filter(|&&color| color == RED).count()
}

#[test]
fn a_character_in_front_of_a_pillar_is_not_in_its_shadow() -> Result {
    let lights = lights_of([even([32.0, 46.0]).shadows(Shadows::Soft(2.0))], [Occluder::rect(PILLAR)]);
    assert_light(&lit(&lights, floor()), [32, 10], 0.0, "the ground behind the pillar");
    let mut in_front = y_sorted([figure([32.0, 34.0], [8.0, 30.0])]);
    assert_eq!(lit_pixels(&lights, &mut in_front), 8 * 30);
    assert_eq!(lit_pixels(&lights, &mut y_sorted([figure([32.0, 16.0], [8.0, 14.0])])), 0, "behind it");

    in_front.set_lighting(Lighting::LIT.upright(false));
    assert_eq!(lit_pixels(&lights, &mut in_front), 8 * 14, "lying flat");
    let mut unsorted = shapes([figure([32.0, 34.0], [8.0, 30.0])]);
    assert_eq!(lit_pixels(&lights, &mut unsorted), 8 * 14, "not y-sorted");
    unsorted.set_sprite_lighting(0, Lighting::LIT.upright(true))?;
    assert_eq!(lit_pixels(&lights, &mut unsorted), 8 * 30, "said to stand");
    Ok(())
}

#[test]
fn a_sprite_stands_where_it_sorts() -> Result {
    let lights = lights_of([even([32.0, 46.0]).shadows(Shadows::Hard)], [Occluder::rect(PILLAR)]);
    let centered = figure([32.0, 18.0], [8.0, 32.0]).pivot([0.5; 2]);
    let mut shared = shapes([centered]);
    shared.enable_y_sort(YSort::default().bias(16.0))?;
    assert_eq!(lit_pixels(&lights, &mut shared), 8 * 32);

    let mut own = y_sorted([figure([-9.0; 2], [1.0; 2]), centered]);
    own.set_y_bias(1, 16.0)?;
    assert_eq!(lit_pixels(&lights, &mut own), 8 * 32);
    own.remove(0)?;
    assert_eq!(lit_pixels(&lights, &mut own), 8 * 32, "in another slot");
    own.set_y_bias(0, 0.0)?;
    assert_eq!(lit_pixels(&lights, &mut own), 8 * 14, "its middle is behind the pillar");

    let mut parts = y_sorted([]);
    parts.spawn_group([32.0, 34.0], [figure([0.0, -20.0], [8.0, 10.0])])?;
    assert_eq!(lit_pixels(&lights, &mut parts), 8 * 10, "a head stands on its body's feet");
    Ok(())
}

#[test]
fn a_tree_is_not_shaded_by_its_own_trunk_from_any_side() {
    for trunk in [Occluder::circle([32.0, 39.0], 4.0), Occluder::rect(Rect::new([28.0, 32.0], [8.0; 2]))] {
        for step in 0..12u8 {
            let position =
                Vec2::new(32.0, 40.0) + 60.0 * Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 12.0);
            let lights = lights_of([even(position).shadows(Shadows::Soft(3.0))], [trunk.clone()]);
            assert_eq!(
                lit_pixels(&lights, &mut y_sorted([figure([32.0, 40.0], [30.0, 36.0])])),
                30 * 36,
                "from {position}"
            );
        }
    }
}

#[test]
fn a_low_wall_shades_only_the_legs() {
    let sun = Light2d::directional([0.0, -1.0]).height(0.5).shadows(Shadows::Hard);
    let lights = lights_of([sun], [Occluder::polyline([[0.0, 44.0], [64.0, 44.0]]).height(14.0)]);
    // Eight units behind the wall, its shadow has fallen by four.
    let image = lit(&lights, y_sorted([figure([32.0, 36.5], [8.0, 30.0])]));
    assert_eq!([10, 24, 28, 34].map(|y| pixel(&image, 32, y)), [RED, RED, BLACK, BLACK]);
}

#[test]
fn a_figure_is_in_a_cone_if_its_feet_are() {
    let lights = lights_of([Light2d::spot([-60.0, 30.0], 400.0, 0.1).falloff(0.0)], []);
    for (foot, expected) in [(30.0, 4 * 20), (45.0, 0)] {
        assert_eq!(lit_pixels(&lights, &mut y_sorted([figure([32.0, foot], [4.0, 20.0])])), expected);
    }
}
