//! A pick passes over most sprites by their positions, with what it remembers of their sizes.

use spriggan_sprite_store::Quads;

use super::*;

#[test]
fn no_sprite_is_passed_over_whatever_has_changed_since_the_last_pick() {
    let (mut hits, mut canvas) = (0, Canvas::new(gpu(), [1, 1]));
    for seed in 0..6 {
        let random = &mut Rng::with_seed(seed);
        let mut layer = random_layer(random, 400, 130.0);
        for step in 0..60 {
            let index = random.usize(..layer.len());
            match random.u8(..5) {
                0 => _ = layer.edit(index).unwrap().set_size([250.0, 40.0]),
                1 => _ = layer.edit(index).unwrap().set_pivot(around(random, 15.0)),
                2 => layer.remove(index).unwrap(),
                3 => layer.set_pivot(around(random, 2.0)).unwrap(),
                _ => _ = canvas.frame(&mut layer),
            }
            // The middle of a sprite, so that there is something to lose.
            let (quads, view) = (Quads::of(layer.slots()), random_view(random));
            let Some(aim) = quads.get(index) else { continue };
            let point = aim.point_at(aim.region[0].midpoint(aim.region[1]));
            let covers = |slot: &usize| quads.get(*slot).is_some_and(|quad| quad.covers(quad.fraction_at(point)));
            let expected: Vec<_> = (0..layer.len()).filter(covers).collect();

            let found = Picker::through(view).pick_all(view.to_screen(point), &layer).unwrap();
            let mut found: Vec<_> = found.iter().map(|hit| hit.index).collect();
            found.sort_unstable();
            assert_eq!(found, expected, "seed {seed}, step {step}");
            hits += found.len();
        }
    }
    assert!(hits > 300, "{hits}");
}

#[test]
fn a_billboard_that_grows_is_picked_far_from_its_position() {
    let mut system = Billboards::new(&Atlas::new());
    system
        .extend((0..200).map(|index| Sprite::new(FrameId::SOLID).at([f64::from(index), 50.0, 0.0]).size(Vec2::ONE)))
        .unwrap();
    let viewpoint = Camera::orthographic(20.0, 0.0, 200.0).at([0.0, 0.0, 100.0]).viewpoint([20, 20]).unwrap();
    let pick = |system: &Billboards| {
        BillboardPicker::through(&viewpoint).pick([10.0, 10.0], system).unwrap().map(|hit| hit.index)
    };
    assert_eq!(pick(&system), None);
    system.edit(150).unwrap().set_size([302.0, 102.0]);
    assert_eq!(pick(&system), Some(150));
}
