use bytemuck::NoUninit;
use spriggan_engine_core::{
    PassInfo, PixelRect, UVec2, Vec2,
    glam::{Affine2, Mat2},
};
use spriggan_sprite_2d::{Flat, Placement, Screen};
use spriggan_sprite_pipeline::DrawSpec;

/// The depths that a pass has to share out. A float holds every multiple of the reciprocal exactly.
pub(crate) const DEPTH_STEPS: usize = 1 << 24;
/// A bit of `OPTIONS`.
const SNAPS_TO_UNITS: u32 = 2;

/// How one layer lands in one pass, for other contexts that draw layers.
// It is `View` in `place_flat.wgsl`.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub struct FlatView {
    to_screen: [Vec2; 2],
    origin: Vec2,
    fraction: Vec2,
    viewport_origin: Vec2,
    pixel_in_clip: Vec2,

    far_z: f32,
    steps_per_z: f32,
    first_depth: f32,
    depth_per_step: f32,
    pick_id: u32,
    pick_alpha: f32,
    /// `OPTIONS`, where the shader has only padding.
    options: u32,
    _padding: u32,
}

impl FlatView {
    /// `None` if the layer shows nothing through this screen. One step of depth goes from the farthest to the nearest.
    pub fn new(layer: &Flat, screen: &Screen, pass: &PassInfo) -> Option<Self> {
        let placement = Placement::new(layer, screen.camera)?;
        let z_range = placement.view.z_range.unwrap_or_default();
        let (farthest, direction) =
            if pass.depth.is_none_or(|depth| depth.reversed) { (0.0, 1.0) } else { (1.0, -1.0) };
        Some(Self {
            to_screen: [placement.to_screen.x_axis, placement.to_screen.y_axis],
            origin: placement.origin,
            fraction: placement.fraction,
            // An offset and a scissor make the viewport, so that it may reach past the target's edge.
            viewport_origin: screen.origin() + placement.shift,
            pixel_in_clip: Vec2::new(2.0, -2.0) / pass.size.as_vec2(),

            far_z: z_range.far(),
            steps_per_z: z_range.steps_per_unit(),
            first_depth: farthest,
            depth_per_step: direction,
            pick_id: 0,
            pick_alpha: 0.0,
            options: u32::from(placement.snaps_to_pixels) | (u32::from(placement.snaps_to_units) * SNAPS_TO_UNITS),
            _padding: 0,
        })
    }

    /// Divides the depths into `total` steps, and counts them from `first`.
    pub(crate) fn depth_steps(self, first: usize, total: usize) -> Self {
        let depth_per_step = self.depth_per_step / total as f32;
        Self { first_depth: self.first_depth + first as f32 * depth_per_step, depth_per_step, ..self }
    }

    /// Draws into `viewport` all that would have filled a screen of `size`, in a pass that starts at `window`.
    #[must_use]
    pub fn squeezed(self, size: UVec2, viewport: PixelRect, window: UVec2) -> Self {
        let scale = viewport.size.as_vec2() / size.as_vec2();
        let viewport_origin = self.viewport_origin + (viewport.origin.as_vec2() - window.as_vec2()) / scale;
        Self { viewport_origin, pixel_in_clip: self.pixel_in_clip * scale, ..self }
    }

    /// Moves each pixel that it would have drawn to where `moved` maps that.
    #[cfg(feature = "groups")]
    #[must_use]
    pub fn moved(self, moved: Affine2) -> Self {
        let to_screen = self.to_screen.map(|axis| moved.matrix2 * axis);
        Self { to_screen, viewport_origin: moved.transform_point2(self.viewport_origin), ..self }
    }

    /// For a draw that uses no depth buffer, whatever its layer's hooks work out.
    #[cfg(feature = "groups")]
    #[must_use]
    pub fn without_depth(self) -> Self {
        Self { depth_per_step: 0.0, ..self }
    }

    /// For a scene's pick pass, which gives the layer an id, and passes through what has less alpha.
    #[must_use]
    pub fn picking(self, pick_id: u32, pick_alpha: f32) -> Self {
        Self { pick_id, pick_alpha, ..self }
    }

    /// The draw of the layer that it was made for.
    pub fn spec(&self) -> DrawSpec<'_> {
        let mut spec = DrawSpec::new(spriggan_shaders::PLACE_FLAT, bytemuck::bytes_of(self));
        spec.wgsl.options = self.options;
        spec
    }

    /// The point of the layer that [`to_clip`](Self::to_clip) measures from.
    pub(crate) fn origin(&self) -> Vec2 {
        self.origin
    }

    /// In pixels to a unit of the layer.
    #[cfg(feature = "cull")]
    pub(crate) fn zoom(&self) -> f32 {
        self.to_screen[0].length()
    }

    pub(crate) fn to_clip(self) -> Affine2 {
        let to_screen = Mat2::from_cols(self.to_screen[0], self.to_screen[1]);
        let corner = (self.viewport_origin - to_screen * self.fraction) * self.pixel_in_clip + Vec2::new(-1.0, 1.0);
        Affine2::from_mat2_translation(Mat2::from_diagonal(self.pixel_in_clip) * to_screen, corner)
    }

    /// What it shows of its layer.
    #[cfg(all(feature = "cull", feature = "cpu-cull"))]
    pub(crate) fn window(&self, pass: &PassInfo, scissor: Option<PixelRect>) -> spriggan_sprite_cull::Window {
        use spriggan_engine_core::glam::{Mat4, Vec4};

        let Affine2 { matrix2, translation } = self.to_clip();
        let [x, y] = [matrix2.x_axis, matrix2.y_axis].map(|axis| axis.extend(0.0).extend(0.0));
        let to_clip = Mat4::from_cols(x, y, Vec4::ZERO, translation.extend(0.0).extend(1.0));
        // Snapping moves a corner by up to a unit and a half along each axis.
        let slack = if self.options & SNAPS_TO_UNITS == 0 { 0.0 } else { 2.2 };
        spriggan_sprite_cull::Window::new((pass, scissor), self.origin.extend(0.0), to_clip, slack)
    }
}

#[cfg(test)]
mod tests {
    use spriggan_engine_core::ShaderSource;
    use spriggan_test_kit::{Wgsl, assert_layout};

    #[test]
    fn it_is_laid_out_as_in_wgsl() {
        let wgsl = Wgsl::validate(
            &spriggan_sprite_pipeline::QuadShader::sample(
                spriggan_sprite_pipeline::ContextWgsl::new(spriggan_shaders::PLACE_FLAT),
                &[],
                &[],
            )
            .wgsl(),
        );
        assert_layout!(
            wgsl,
            "View",
            super::FlatView {
                to_screen,
                origin,
                fraction,
                viewport_origin,
                pixel_in_clip,

                far_z,
                steps_per_z,
                first_depth,
                depth_per_step,
                pick_id,
                pick_alpha
            }
        );
    }
}
