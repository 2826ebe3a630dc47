//! What every shader of a scene is told, all in view space.

use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{
    Color, ColorSpace, Vec2,
    glam::{DMat4, DVec3, Mat4, Vec3},
};

use crate::{Ambient, Fog, Light, SceneError, Viewpoint};

/// The air of a scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct Environment {
    pub(crate) ambient: Ambient,
    pub(crate) lights: Vec<Light>,
    pub(crate) fog: Option<Fog>,
}

/// Two of the `lights` in `scene.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LightRecord {
    pub(crate) vector: Vec3,
    pub(crate) inverse_range: f32,
    pub(crate) color: Vec3,
    _padding: f32,
}

/// `Scene` in `scene.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SceneUniform {
    pub(crate) clip_from_view: Mat4,
    pub(crate) up: Vec3,
    pub(crate) light_count: u32,
    pub(crate) sky: Vec3,
    pub(crate) perspective: f32,
    pub(crate) ground: Vec3,
    pub(crate) nearest_depth: f32,
    pub(crate) fog_color: Vec3,
    pub(crate) fog_start: f32,
    pub(crate) fog_rates: Vec3,
    pub(crate) pick_id: u32,
    pub(crate) depth_nudge: Vec2,
    pub(crate) pick_alpha: f32,
    _padding: f32,
    pub(crate) lights: [LightRecord; Light::MAX_COUNT],
}

impl SceneUniform {
    pub(crate) fn new(
        environment: &Environment,
        viewpoint: &Viewpoint,
        clip_from_view: DMat4,
        reversed: bool,
        space: ColorSpace,
    ) -> Result<Self, SceneError> {
        let Environment { ambient, lights, fog } = environment;
        let (fog, to_view) = (fog.unwrap_or(Fog::NONE), viewpoint.axes().transpose());
        let light = |color: Color, intensity: f32| Vec3::from_slice(&space.decode(color)) * intensity;
        check(fog.is_valid(), "fog")?;
        check(ambient.intensity.is_finite(), "ambient light")?;
        if lights.len() > Light::MAX_COUNT {
            return Err(SceneError::TooManyLights(lights.len()));
        }

        let mut records = [LightRecord::zeroed(); Light::MAX_COUNT];
        for (record, &given) in records.iter_mut().zip(lights) {
            (record.vector, record.inverse_range, record.color) = match given {
                Light::Directional { direction, color, intensity } => {
                    let towards = (to_view * -direction.as_dvec3()).normalize_or(DVec3::NAN);
                    (towards.as_vec3(), 0.0, light(color, intensity))
                }
                Light::Point { position, range, color, intensity } => {
                    check(range > 0.0 && range.recip().is_normal(), "point light")?;
                    (viewpoint.to_view(position).as_vec3(), range.recip(), light(color, intensity))
                }
            };
            check(record.vector.is_finite() && record.color.is_finite(), "light")?;
        }
        Ok(Self {
            clip_from_view: clip_from_view.as_mat4(),
            up: to_view.y_axis.as_vec3(),
            light_count: lights.len() as u32,
            sky: light(ambient.sky, ambient.intensity),
            perspective: viewpoint.is_perspective().into(),
            ground: light(ambient.ground, ambient.intensity),
            nearest_depth: reversed.into(),
            fog_color: light(fog.color, 1.0),
            fog_start: fog.start,
            fog_rates: Vec3::new(fog.slope, fog.density, fog.density_squared),
            lights: records,
            ..Self::zeroed()
        })
    }

    /// Without the lights that there are not.
    pub(crate) fn bytes(&self) -> &[u8] {
        let unused = size_of_val(&self.lights[self.light_count as usize..]);
        &bytemuck::bytes_of(self)[..size_of::<Self>() - unused]
    }
}

fn check(is_valid: bool, what: &'static str) -> Result<(), SceneError> {
    is_valid.then_some(()).ok_or(SceneError::BadValue(what))
}
