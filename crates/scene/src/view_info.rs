use spriggan_engine_core::{
    PassInfo, PixelRect, UVec2, Vec2,
    glam::{DAffine3, DMat4, Mat4},
};

use crate::{
    SceneError, Viewpoint,
    uniform::{Environment, SceneUniform},
};

/// How much nearer each order is than the one below. Some hundreds of a float's steps cover rounding in depth itself.
const NUDGE_OF_DISTANCE: f32 = 2e-5;
/// A rasteriser moves corners by up to a 256th of a pixel, which on a slope is a change in depth.
const NUDGE_OF_PIXEL: f32 = 1.0 / 32.0;

/// All that a [`Renderable`](crate::Renderable) is told of the view that it is drawn in.
#[derive(Debug)]
pub struct ViewInfo {
    viewpoint: Viewpoint,
    pass: PassInfo,
    clip_from_view: DMat4,
    has_fog: bool,
    /// Where the pass starts on the viewpoint's target.
    #[doc(hidden)]
    pub window: UVec2,
    /// In a pick pass, what tells that pick from every other.
    #[doc(hidden)]
    pub pick_stamp: u64,
    pub(crate) uniform: SceneUniform,
    #[cfg(feature = "soft")]
    pub(crate) depth_texture: Option<spriggan_engine_core::wgpu::TextureView>,
}

impl ViewInfo {
    /// For a pass that covers `window` of the viewpoint's target.
    pub(crate) fn new(
        viewpoint: Viewpoint,
        pass: PassInfo,
        window: PixelRect,
        environment: &Environment,
    ) -> Result<Self, SceneError> {
        let reversed = pass.depth.ok_or(SceneError::NoDepth)?.reversed;
        let clip_from_view = viewpoint.clip_from_view(window, reversed);
        let uniform = SceneUniform::new(environment, &viewpoint, clip_from_view, reversed, pass.color_space())?;
        Ok(Self {
            viewpoint,
            pass,
            clip_from_view,
            has_fog: environment.fog.is_some(),
            window: window.origin,
            pick_stamp: 0,
            uniform,
            #[cfg(feature = "soft")]
            depth_texture: None,
        })
    }

    /// The camera.
    pub fn viewpoint(&self) -> &Viewpoint {
        &self.viewpoint
    }

    /// The pass, which always has depth.
    pub fn pass(&self) -> &PassInfo {
        &self.pass
    }

    /// From an object's own space to view space, given how it stands in the world.
    pub fn view_from_local(&self, world_from_local: DAffine3) -> DAffine3 {
        let turn = self.viewpoint.axes().transpose() * world_from_local.matrix3;
        DAffine3::from_mat3_translation(turn, self.viewpoint.to_view(world_from_local.translation))
    }

    /// From an object's own space to the pass's clip space. It is exact however far both are from the origin.
    pub fn clip_from_local(&self, world_from_local: DAffine3) -> Mat4 {
        (self.clip_from_view * self.view_from_local(world_from_local)).as_mat4()
    }

    /// The depth of all that is solid, with a texel for each of the pass's pixels and the same way round as its own. It is there
    /// in a pass that draws colours, if any item [reads depth](crate::Renderable::reads_depth).
    #[cfg(feature = "soft")]
    pub fn depth_texture(&self) -> Option<&spriggan_engine_core::wgpu::TextureView> {
        self.depth_texture.as_ref()
    }

    /// Whether there is fog.
    pub fn has_fog(&self) -> bool {
        self.has_fog
    }

    /// How much nearer in depth to bring a point of the item that is `distance` in front of the camera, so that it wins
    /// over items of a lower order in the same place.
    pub fn depth_nudge(&self, distance: f32) -> f32 {
        self.uniform.depth_nudge.x + self.uniform.depth_nudge.y * distance.abs()
    }

    /// Says how many orders of things that write depth are below the item's.
    pub(crate) fn set_rank(&mut self, rank: usize) {
        let pixel = (2.0 / (self.clip_from_view.y_axis.y * f64::from(self.pass.size.y))).abs() as f32;
        let on_slope = if self.viewpoint.is_perspective() { Vec2::Y } else { Vec2::X } * pixel * NUDGE_OF_PIXEL;
        self.uniform.depth_nudge = (on_slope + Vec2::Y * NUDGE_OF_DISTANCE) * rank as f32;
    }

    /// In a pick pass, the item's id. Its fragments must then, with no blending, be `vec4u(id, part, bitcast<u32>(z), 0)`,
    /// where `z` is the distance in front of the camera, and `part` is zero or one more than the index of a part.
    pub fn pick_id(&self) -> Option<u32> {
        (self.uniform.pick_id > 0).then_some(self.uniform.pick_id)
    }

    /// In a pick pass, the least alpha that is hit.
    pub fn pick_alpha(&self) -> f32 {
        self.uniform.pick_alpha
    }

    /// The `Scene` of `spriggan_shaders::SCENE`, for shaders that take the scene's light and fog. It goes last in a
    /// uniform buffer, since it stops at the last light.
    #[doc(hidden)]
    pub fn scene_uniform(&self) -> &[u8] {
        self.uniform.bytes()
    }
}
