use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_2d::{Flat, Screen};

/// `View` in `place_flat.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ViewUniform {
    to_screen: [Vec2; 2],
    origin: Vec2,
    viewport_origin: Vec2,
    pixel_in_clip: Vec2,
    snaps: u32,
    _padding: u32,
}

impl ViewUniform {
    /// `None` if the layer shows nothing through this screen.
    pub(crate) fn new(layer: &Flat, screen: &Screen, target_size: UVec2) -> Option<Self> {
        let view = layer.view_through(screen.camera)?;
        Some(Self {
            to_screen: [view.x_axis(), view.x_axis().perp()],
            origin: view.position,
            // An offset and a scissor make the viewport, so that it may reach past the target's edge.
            viewport_origin: screen.origin(),
            pixel_in_clip: Vec2::new(2.0, -2.0) / target_size.as_vec2(),
            snaps: layer.snap.into(),
            _padding: 0,
        })
    }
}

#[cfg(test)]
mod tests {
    use spriggan_test_kit::{Wgsl, assert_layout};

    #[test]
    fn it_is_laid_out_as_in_wgsl() {
        let wgsl = Wgsl::validate(&spriggan_sprite_pipeline::sample_module(spriggan_shaders::PLACE_FLAT, &[], &[]));
        assert_layout!(wgsl, "View", super::ViewUniform { to_screen, origin, viewport_origin, pixel_in_clip, snaps });
    }
}
