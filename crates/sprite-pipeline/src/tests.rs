//! The WGSL against naga, with no device.

use spriggan_engine_core::{Color, ShaderSource, Vec2};
use spriggan_shaders::{ALPHA_TEST, KEEP_ALL, PLACE_FLAT, SCATTER};
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::{Family, Flip, Look, ShaderHook, Sprite, Store};
use spriggan_test_kit::Wgsl;

use crate::{
    AtlasWgsl, ContextWgsl, QuadShader,
    atlas::{FLAGS, FrameRecord, TextureKind},
    compose::SWITCHES,
    source::BatchUniform,
};

fn hook_in_every_stage() -> ShaderHook {
    let source = "
        fn all_vertex(quad: ptr<function, Quad>) { (*quad).depth = extra_f32(glow_column((*quad).slot)); }
        fn all_pose(slot: u32, pose: Pose) -> Pose { return Pose(pose.axes, pose.pivot.yx, true); }
        fn all_corner(quad: Quad, point: vec2f) -> vec4f { return vec4f(point * target_size(), 0.0, pixels_per_unit(quad)); }
        fn all_wash(slot: u32, wash: mat2x3f) -> mat2x3f { return wash * 0.5; }
        fn all_texel(at: Fragment, texel: vec4f) -> vec4f { return sample_frame(at, at.point.yx); }
        fn all_color(at: Fragment, color: vec4f) -> vec4f { return color * all_varying * mask_sample(at.point); }";
    let mut hook = ShaderHook::new("all", source).vertex().pose().corner().texel().color().wash();
    hook.textures.push(("mask".into(), Atlas::new()));
    hook
}

#[test]
fn every_variant_is_valid_with_default_capabilities() {
    let [pivot, scroll, glow] = [("pivot", 8), ("scroll", 16), ("glow", 4)];
    let column_sets: [&[_]; 4] = [&[], &[pivot], &[scroll], &[pivot, scroll]];
    let context = ContextWgsl::new(PLACE_FLAT);
    let mut samples: Vec<_> = column_sets.map(|set| QuadShader::sample(context, set, &[])).into();
    samples.push(QuadShader::sample(context, &[scroll, glow, ("z", 4), pivot], &[hook_in_every_stage()]));

    std::thread::scope(|scope| {
        for sample in samples {
            scope.spawn(move || {
                for bits in 0u32..1 << (5 + SWITCHES.len()) {
                    let [is_for_linear_target, is_linear, is_premultiplied, has_mipmaps, is_array] =
                        std::array::from_fn(|bit| bits >> bit & 1 != 0);
                    let first = TextureKind { is_linear, is_premultiplied, is_array };
                    let atlas = AtlasWgsl { is_for_linear_target, has_mipmaps, first, ..AtlasWgsl::default() };
                    let context =
                        ContextWgsl { keep: if bits.count_ones() % 2 == 0 { KEEP_ALL } else { ALPHA_TEST }, ..context };
                    Wgsl::validate(
                        &QuadShader { switches: bits >> 5, atlas, texture_kinds: bits % 4, context, ..sample.clone() }
                            .wgsl(),
                    );
                }
            });
        }
    });
    Wgsl::validate(SCATTER);
    Wgsl::validate(&AtlasWgsl::default().text());
}

#[test]
#[cfg(feature = "streaming")]
fn an_atlas_of_every_kind_of_texture_is_valid() {
    let kind = |bits: usize| TextureKind {
        is_linear: bits & 1 != 0,
        is_premultiplied: bits & 2 != 0,
        is_array: bits & 4 != 0,
    };
    for first in 0..8 {
        let others = std::array::from_fn(|other| (other <= first).then(|| kind(first + other + 1)));
        let atlas = AtlasWgsl { first: kind(first), others, ..AtlasWgsl::default() };
        Wgsl::validate(&atlas.text());
        for hooks in [&[][..], &[hook_in_every_stage()]] {
            let sample = QuadShader::sample(ContextWgsl::new(PLACE_FLAT), &[("glow", 4)], hooks);
            Wgsl::validate(&QuadShader { atlas, ..sample }.wgsl());
        }
    }
}

#[test]
#[cfg(feature = "webgl2")]
fn where_arrays_are_textures_no_module_has_a_storage_buffer() {
    use crate::Element;

    let atlas = AtlasWgsl { array_row: Some(2048), ..AtlasWgsl::default() };
    let columns = [("scroll", 16), ("glow", 4)];
    let sample = QuadShader::sample(ContextWgsl::new(PLACE_FLAT), &columns, &[hook_in_every_stage()]);
    let own = [Element::U32, Element::F32, Element::Vec2, Element::Vec4]
        .map(|element| atlas.text() + &atlas.array([1, 0], "own", element));
    for module in own.into_iter().chain([QuadShader { atlas, ..sample }.wgsl()]) {
        Wgsl::validate(&module);
        assert!(!module.contains("var<storage"), "{module}");
    }
    Wgsl::validate(spriggan_shaders::PLOT);
}

#[test]
fn records_are_laid_out_alike_in_rust_and_wgsl() {
    let wgsl = Wgsl::validate(&QuadShader::sample(ContextWgsl::new(PLACE_FLAT), &[], &[]).wgsl());
    spriggan_test_kit::assert_layout!(wgsl, "Frame", FrameRecord { trim, rect, pivot, layer, flags });
    spriggan_test_kit::assert_layout!(
        wgsl,
        "Batch",
        BatchUniform {
            fade,
            pivot,
            texel_size,
            count,
            overrides_pivot,
            kept_alpha,
            target_size,
            first_pixel,
            column_starts
        }
    );
    assert_eq!(wgsl.layout("Uniforms").0[1], ("view".into(), size_of::<BatchUniform>()));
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

    let wgsl = Wgsl::validate(&QuadShader::sample(ContextWgsl::new(PLACE_FLAT), &[], &[]).wgsl());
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

/// So that another kind of storage needs only other accessors.
#[test]
fn only_the_accessors_index_the_arrays() {
    let module = QuadShader::sample(ContextWgsl::new(PLACE_FLAT), &[("scroll", 16)], &[hook_in_every_stage()]).wgsl();
    for array in ["frames[", "positions[", "looks[", "extras[", "draw_order["] {
        assert_eq!(module.matches(array).count(), 1, "{array}");
    }
}
