use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Rect;

use crate::{
    bvh::{Bvh, NOWHERE, touches},
    record, shadow_bins,
};

#[test]
fn a_tree_finds_what_a_scan_does_after_a_build_and_after_a_refit() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut rect = move || match random.u8(..10) {
        0 => NOWHERE,
        _ => Rect::new(Vec2::new(random.f32(), random.f32()) * 100.0, Vec2::new(random.f32(), random.f32()) * 30.0),
    };
    let mut tree = Bvh::default();
    for count in (0..70).chain([500, 9, 0]) {
        for is_refit in [false, true] {
            let boxes: Vec<_> = (0..count).map(|_| rect()).collect();
            if is_refit {
                tree.refit(|number| boxes[number]);
            } else {
                tree.build(boxes.iter().copied());
            }
            let (area, mut found) = (rect(), Vec::new());
            tree.query(area, &mut |number| found.push(number));
            found.sort_unstable();
            assert_eq!(found, (0..count).filter(|&number| touches(boxes[number], area)).collect::<Vec<_>>());
        }
    }
}

#[test]
fn the_constants_are_those_of_the_wgsl() {
    let shifts = [
        ("LIGHT_IS_AMBIENT", record::IS_AMBIENT),
        ("LIGHT_IS_DIRECTIONAL", record::IS_DIRECTIONAL),
        ("LIGHT_IS_SPOT", record::IS_SPOT),
        ("LIGHT_HAS_PICTURE", record::HAS_PICTURE),
        ("LIGHT_HAS_SHADOW", record::HAS_SHADOW),
        ("IS_TAG", crate::carrier::IS_TAG),
        ("EDGE_IS_CIRCLE", shadow_bins::EDGE_IS_CIRCLE),
        ("EDGE_IS_PARTIAL", shadow_bins::EDGE_IS_PARTIAL),
    ];
    let numbers = [
        ("SHADOW_BITS_SHIFT", record::SHADOW_BITS_SHIFT),
        ("SHADOW_FIRST_BIN", shadow_bins::FIRST_BIN),
        ("EDGE_COUNT_SHIFT", shadow_bins::EDGE_COUNT_SHIFT),
    ];
    let shifts = shifts.map(|(name, bit)| format!("const {name}=1u<<{}u;", bit.ilog2()));
    for declared in shifts.into_iter().chain(numbers.map(|(name, value)| format!("const {name}={value}u;"))) {
        assert!(spriggan_shaders::LIGHT_FLAT.contains(&declared), "{declared}");
    }
}
