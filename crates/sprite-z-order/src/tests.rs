use spriggan_engine_core::ShaderSource;
use spriggan_sprite_2d::{Layer, ZRange};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::SpriteError;
use spriggan_test_kit::Wgsl;

use super::*;

#[test]
fn each_mode_has_valid_wgsl_and_leaves_nothing_behind() {
    let mut layer = Layer::new(&Atlas::new());
    let mut module = |order| {
        layer.enable_z_order(order).unwrap();
        Wgsl::validate(
            &spriggan_sprite_pipeline::QuadShader::sample(
                spriggan_sprite_pipeline::ContextWgsl::new(spriggan_shaders::PLACE_FLAT),
                &[("z", 4)],
                layer.slots().hooks(),
            )
            .wgsl(),
        )
    };
    assert_eq!(module(ZOrder::CUTOUT).constant("LAST_DEPTH_STEP"), ZRange::STEPS - 1);
    module(ZOrder::Hybrid);

    assert_eq!(layer.enable_z_order(ZOrder::Cutout(f32::NAN)), Err(SpriteError::NotFinite("alpha cutoff")));
    assert_eq!(layer.z_order(), Some(ZOrder::Hybrid));
    assert_eq!([layer.disable_z_order(), layer.disable_z_order()], [true, false]);
    assert!(layer.slots().hooks().is_empty() && layer.slots().family.depth_buffer.is_none());
}
