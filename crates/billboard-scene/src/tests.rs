//! The WGSL against naga, with no device.

use spriggan_engine_core::ShaderSource;
use spriggan_test_kit::{Wgsl, assert_layout};

use crate::{draw::SystemUniform, shading::Options};

fn module(bits: u32) -> Wgsl {
    let [biased, upright_depth, lit, fogged, nearest, covers, cuts, picks, own_orientations, own_styles] =
        std::array::from_fn(|bit| bits >> bit & 1 != 0);
    // It has to do with no other option, so half of the variants will do for each.
    let is_far = bits.count_ones() % 2 == 1;
    let options = Options {
        biased,
        upright_depth,
        lit,
        fogged,
        nearest,
        covers,
        cuts,
        picks,
        own_orientations,
        own_styles,
        is_far,
    };
    let columns = [
        own_orientations.then_some(("orientation", 20)),
        own_styles.then_some(("style", 8)),
        is_far.then_some(("remainder", 12)),
    ];
    Wgsl::validate(
        &spriggan_sprite_pipeline::QuadShader::sample(
            options.wgsl(),
            &columns.into_iter().flatten().collect::<Vec<_>>(),
            &[],
        )
        .wgsl(),
    )
}

#[test]
fn every_variant_is_valid_with_default_capabilities() {
    (0..1 << 10).for_each(|bits| drop(module(bits)));
    Wgsl::validate(spriggan_shaders::DEPTH_KEYS);
}

#[test]
fn screen_sizes_are_valid_among_billboards_and_in_layers() {
    use spriggan_shaders as wgsl;
    use spriggan_sprite_pipeline::{ContextWgsl, QuadShader};
    use spriggan_sprite_store::ShaderHook;

    let columns = [("screen_sizes", 28), ("screen_size", 20), ("parent", 4), ("record", 4), ("records", 4)];
    let places = [
        (Options::default().wgsl(), wgsl::SCREEN_SIZE_SPATIAL),
        (ContextWgsl::new(wgsl::PLACE_FLAT), wgsl::SCREEN_SIZE_FLAT),
    ];
    for (context, place) in places {
        for [rule, picture] in
            [[wgsl::SCREEN_SIZE_SHARED, wgsl::SCREEN_SIZE_FRAMES], [wgsl::SCREEN_SIZE_OWN, wgsl::SCREEN_SIZE_RECORDS]]
        {
            let hook = ShaderHook::new("screen_size", [wgsl::RECORDS, place, rule, picture].concat()).vertex().pose();
            Wgsl::validate(&QuadShader::sample(context, &columns, &[hook]).wgsl());
        }
    }
}

#[test]
fn its_placement_starts_with_a_reader_that_can_be_swapped() {
    assert!(spriggan_shaders::READERS.iter().any(|[reader, _]| spriggan_shaders::PLACE_BILLBOARD.starts_with(reader)));
}

#[test]
fn the_uniform_is_laid_out_as_in_wgsl() {
    assert_layout!(
        module(0),
        "System",
        SystemUniform { view_from_world, eye, depth_bias, world_eye, mirror, eye_remainder, softness, basis }
    );
}
