//! The WGSL against naga, with no device.

use std::sync::Arc;

use spriggan_engine_core::{Color, Vec2};
use spriggan_shaders::{ALPHA_TEST, KEEP_ALL, PLACE_FLAT, SCATTER};
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::{Family, Flip, Look, ShaderHook, Sprite, Store};
use spriggan_test_kit::Wgsl;

use crate::{
    ContextWgsl,
    atlas::{FLAGS, FrameRecord},
    compose::{Extensions, SWITCH_NAMES, ShaderKey},
    draw::Batch,
    sample_module,
};

fn hook_in_every_stage() -> ShaderHook {
    let source = "
        fn all_vertex(quad: ptr<function, Quad>) { (*quad).depth = extra_f32(glow_column((*quad).slot)); }
        fn all_pose(slot: u32, pose: Pose) -> Pose { return Pose(pose.axes, pose.pivot.yx, true); }
        fn all_wash(slot: u32, wash: mat2x3f) -> mat2x3f { return wash * 0.5; }
        fn all_texel(at: Fragment, texel: vec4f) -> vec4f { return sample_frame(at, at.point.yx); }
        fn all_color(at: Fragment, color: vec4f) -> vec4f { return color * mask_sample(at.point); }";
    let mut hook = ShaderHook::new("all", source).vertex().pose().texel().color().wash();
    hook.textures.push(("mask".into(), Atlas::new()));
    hook
}

#[test]
fn every_variant_is_valid_with_default_capabilities() {
    let [pivot, scroll, glow] = [("pivot", 8), ("scroll", 16), ("glow", 4)];
    let column_sets: [&[_]; 4] = [&[], &[pivot], &[scroll], &[pivot, scroll]];
    let mut extensions: Vec<_> = column_sets.map(|set| Extensions::new(&mut set.iter().copied(), &[])).into();
    extensions.push(Extensions::new(&mut [scroll, glow, ("z", 4), pivot].into_iter(), &[hook_in_every_stage()]));

    std::thread::scope(|scope| {
        for extensions in extensions.into_iter().map(Arc::new) {
            scope.spawn(move || {
                for switches in 0u32..1 << SWITCH_NAMES.len() {
                    let extensions = Arc::clone(&extensions);
                    let keep = if switches.count_ones() % 2 == 0 { KEEP_ALL } else { ALPHA_TEST };
                    let context = ContextWgsl { keep, ..ContextWgsl::new(PLACE_FLAT) };
                    Wgsl::validate(&ShaderKey { switches, texture_kinds: switches % 4, context, extensions }.compose());
                }
            });
        }
    });
    Wgsl::validate(SCATTER);
}

#[test]
fn records_are_laid_out_alike_in_rust_and_wgsl() {
    let wgsl = Wgsl::validate(&sample_module(ContextWgsl::new(PLACE_FLAT), &[], &[]));
    spriggan_test_kit::assert_layout!(wgsl, "Frame", FrameRecord { trim, rect, pivot, layer, flags });
    spriggan_test_kit::assert_layout!(
        wgsl,
        "Batch",
        Batch { fade, pivot, texel_size, count, overrides_pivot, kept_alpha, column_starts }
    );
    assert_eq!(wgsl.layout("Uniforms").0[1], ("view".into(), size_of::<Batch>()));
    for (name, value) in FLAGS {
        assert_eq!(wgsl.constant(name), value, "{name}");
    }
}

/// `Look`'s fields are private, so this finds them by their values.
#[test]
fn a_look_is_laid_out_alike_in_rust_and_wgsl() {
    struct Plane;
    impl Family for Plane {
        type Point = Vec2;
        type Position = Vec2;
        fn to_position(&self, point: Vec2) -> Vec2 {
            point
        }
        fn to_point(&self, position: Vec2) -> Vec2 {
            position
        }
    }

    let wgsl = Wgsl::validate(&sample_module(ContextWgsl::new(PLACE_FLAT), &[], &[]));
    let (members, size) = wgsl.layout("Look");
    assert_eq!(size, size_of::<Look>());
    let plain = Sprite::new(FrameId::EMPTY).size([2.0, 3.0]).rotation(4.0).tint(Color::rgba(1, 2, 3, 4));
    let diagonal = Flip { diagonal: true, ..Flip::NONE };
    let flagged = [
        ("FLIP_X", plain.flip(Flip::X)),
        ("FLIP_Y", plain.flip(Flip::Y)),
        ("FLIP_DIAGONAL", plain.flip(diagonal)),
        ("HIDDEN", plain.visible(false)),
    ];
    for (flag, sprite) in flagged {
        let mut store = Store::<_>::new(Plane, &Atlas::new());
        store.add(sprite).unwrap();
        let words: &[u32] = bytemuck::cast_slice(store.columns().looks);
        let found: Vec<_> = members.iter().map(|(name, offset)| (name.as_str(), words[offset / 4])).collect();
        let [width, height, rotation] = [2f32, 3.0, 4.0].map(f32::to_bits);
        let bits = FrameId::EMPTY.index() | wgsl.constant(flag);
        assert_eq!(
            found,
            [
                ("width", width),
                ("height", height),
                ("rotation", rotation),
                ("tint", 0x0403_0201),
                ("frame_and_flags", bits)
            ]
        );
    }
    assert_eq!(wgsl.constant("FRAME_INDEX_MASK"), Atlas::MAX_FRAMES - 1);
}
