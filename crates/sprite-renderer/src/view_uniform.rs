use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{PassInfo, Vec2};
use spriggan_sprite_2d::{Flat, Screen};

/// The depths that a pass has to share out. A float holds every multiple of the reciprocal exactly.
pub(crate) const DEPTH_STEPS: usize = 1 << 24;

/// `View` in `place_flat.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ViewUniform {
    to_screen: [Vec2; 2],
    origin: Vec2,
    viewport_origin: Vec2,
    pixel_in_clip: Vec2,
    snaps: u32,
    far_z: f32,
    steps_per_z: f32,
    first_depth: f32,
    depth_per_step: f32,
    _padding: u32,
}

impl ViewUniform {
    /// `None` if the layer shows nothing through this screen.
    pub(crate) fn new(layer: &Flat, screen: &Screen, pass: &PassInfo, first_step: usize) -> Option<Self> {
        let view = layer.view_through(screen.camera)?;
        let z_range = view.z_range.unwrap_or_default();
        let (farthest, direction) =
            if pass.depth.is_none_or(|depth| depth.reversed) { (0.0, 1.0) } else { (1.0, -1.0) };
        let depth_per_step = direction / DEPTH_STEPS as f32;
        Some(Self {
            to_screen: [view.x_axis(), view.x_axis().perp()],
            origin: view.position,
            // An offset and a scissor make the viewport, so that it may reach past the target's edge.
            viewport_origin: screen.origin(),
            pixel_in_clip: Vec2::new(2.0, -2.0) / pass.size.as_vec2(),
            snaps: layer.snap.into(),
            far_z: z_range.far(),
            steps_per_z: z_range.steps_per_unit(),
            first_depth: farthest + first_step as f32 * depth_per_step,
            depth_per_step,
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
        assert_layout!(
            wgsl,
            "View",
            super::ViewUniform {
                to_screen,
                origin,
                viewport_origin,
                pixel_in_clip,
                snaps,
                far_z,
                steps_per_z,
                first_depth,
                depth_per_step
            }
        );
    }
}
