use spriggan_engine_core::{
    PassInfo, PixelRect,
    glam::{DAffine3, DMat4, Mat4},
};

use crate::{
    SceneError, Viewpoint,
    uniform::{Environment, SceneUniform},
};

/// All that a [`Renderable`](crate::Renderable) is told of the view that it is drawn in.
#[derive(Debug)]
pub struct ViewInfo {
    viewpoint: Viewpoint,
    pass: PassInfo,
    clip_from_view: DMat4,
    has_fog: bool,
    pub(crate) uniform: SceneUniform,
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
        Ok(Self { viewpoint, pass, clip_from_view, has_fog: environment.fog.is_some(), uniform })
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

    /// Whether there is fog.
    pub fn has_fog(&self) -> bool {
        self.has_fog
    }

    /// The fraction of its distance by which to bring the item nearer in depth, so that it wins over those of a lower
    /// order in the same place.
    pub fn depth_nudge(&self) -> f32 {
        self.uniform.depth_nudge
    }

    /// In a pick pass, the item's id. Its fragments must then, with no blending, be `vec4f(id, 0, 0, z)`, where `z` is
    /// the distance in front of the camera. An item with parts puts the high and low 16 bits of one more than the
    /// part's index in the middle.
    pub fn pick_id(&self) -> Option<f32> {
        (self.uniform.pick_id > 0.0).then_some(self.uniform.pick_id)
    }

    /// The `Scene` of `spriggan_shaders::SCENE`, for shaders that take the scene's light and fog. It goes last in a
    /// uniform buffer, since it stops at the last light.
    pub fn scene_uniform(&self) -> &[u8] {
        self.uniform.bytes()
    }
}
