//! All that is not an entity.

use serde::Deserialize;
use spriggan_engine_core::glam::DVec3;
use spriggan_scene::{Ambient, Camera, Fog, Light};

use super::values::{FilterData, color_or_white, one};

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Meta {
    /// For people. Spriggan does nothing with it.
    #[serde(rename = "description")]
    _description: Option<String>,
    #[serde(default)]
    pub(crate) render: Render,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Render {
    /// How pictures are magnified, unless they say otherwise. The default is `linear`.
    #[serde(default)]
    pub(crate) filter: FilterData,
    /// `#RRGGBB` or `#RGB`. The default is the fog's colour, or black.
    pub(crate) background: Option<String>,
    /// Whether the edges of meshes are smoothed, with four samples a pixel.
    #[serde(default)]
    pub(crate) antialias: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub(crate) enum CameraData {
    Perspective {
        #[serde(default = "camera_position")]
        position: [f64; 3],
        /// The point that it looks at. With none, it looks along -Z.
        target: Option<[f64; 3]>,
        /// Degrees from the bottom of the view to its top.
        #[serde(default = "fov")]
        #[cfg_attr(test, schemars(range(min = 1, max = 179)))]
        fov: f32,
        /// How far in front of it drawing starts.
        #[serde(default = "near")]
        #[cfg_attr(test, schemars(extend("exclusiveMinimum" = 0)))]
        near: f64,
        /// How far in front of it drawing ends.
        #[serde(default = "far")]
        far: f32,
    },
    Orthographic {
        #[serde(default = "camera_position")]
        position: [f64; 3],
        /// The point that it looks at. With none, it looks along -Z.
        target: Option<[f64; 3]>,
        /// Metres from the bottom of the view to its top.
        #[serde(default = "height")]
        #[cfg_attr(test, schemars(extend("exclusiveMinimum" = 0)))]
        height: f32,
        /// How far in front of it drawing starts. The default is behind it, so that every sort layer shows.
        #[serde(default = "behind")]
        near: f32,
        /// How far in front of it drawing ends.
        #[serde(default = "far")]
        far: f32,
    },
}

impl CameraData {
    pub(crate) fn camera(self) -> Camera {
        let (camera, position, target) = match self {
            Self::Perspective { position, target, fov, near, far } => {
                (Camera::perspective(fov.to_radians(), near as f32, far), position, target)
            }
            Self::Orthographic { position, target, height, near, far } => {
                (Camera::orthographic(height, near, far), position, target)
            }
        };
        target.into_iter().fold(camera.at(position), Camera::looking_at)
    }

    /// Its target, or else the point ahead of it that is as far as the plane z = 0, and at least a metre.
    pub(crate) fn focus(self) -> DVec3 {
        let (Self::Perspective { position: [x, y, z], target, .. }
        | Self::Orthographic { position: [x, y, z], target, .. }) = self;
        target.unwrap_or([x, y, z - z.abs().max(1.0)]).into()
    }
}

impl Default for CameraData {
    fn default() -> Self {
        Self::Perspective { position: camera_position(), target: None, fov: fov(), near: near(), far: far() }
    }
}

/// Colours are `#RRGGBB` or `#RGB`, and white by default.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub(crate) enum LightData {
    /// The same from every side.
    Ambient {
        color: Option<String>,
        #[serde(default = "one")]
        #[cfg_attr(test, schemars(range(min = 0)))]
        intensity: f32,
    },
    /// One colour from above, and another from below.
    Hemisphere {
        sky: Option<String>,
        ground: Option<String>,
        #[serde(default = "one")]
        #[cfg_attr(test, schemars(range(min = 0)))]
        intensity: f32,
    },
    /// Like the sun.
    Directional {
        /// The way that it shines.
        direction: [f32; 3],
        color: Option<String>,
        #[serde(default = "one")]
        #[cfg_attr(test, schemars(range(min = 0)))]
        intensity: f32,
    },
    /// Like a lamp.
    Point {
        position: [f64; 3],
        /// How far it reaches. At a fraction d of that, (1 - d²)² of it is left.
        #[cfg_attr(test, schemars(extend("exclusiveMinimum" = 0)))]
        range: f32,
        color: Option<String>,
        #[serde(default = "one")]
        #[cfg_attr(test, schemars(range(min = 0)))]
        intensity: f32,
    },
}

impl LightData {
    pub(crate) fn add_to(&self, ambient: &mut Ambient, lights: &mut Vec<Light>) {
        match self {
            Self::Ambient { color, intensity } => *ambient = Ambient::even(color_or_white(color), *intensity),
            Self::Hemisphere { sky, ground, intensity } => {
                *ambient = Ambient::hemisphere(color_or_white(sky), color_or_white(ground), *intensity);
            }
            Self::Directional { direction, color, intensity } => {
                lights.push(Light::directional(*direction, color_or_white(color), *intensity));
            }
            Self::Point { position, range, color, intensity } => {
                lights.push(Light::point(*position, *range, color_or_white(color), *intensity));
            }
        }
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub(crate) enum FogData {
    /// None up to `start` metres, and all from `end`.
    Linear { color: Option<String>, start: f32, end: f32 },
    /// Leaves exp(-density × distance) of a thing's own colour.
    Exponential {
        color: Option<String>,
        #[cfg_attr(test, schemars(range(min = 0, max = 1000)))]
        density: f32,
    },
    /// Leaves exp(-(density × distance)²) of it.
    ExponentialSquared {
        color: Option<String>,
        #[cfg_attr(test, schemars(range(min = 0, max = 1000)))]
        density: f32,
    },
}

impl FogData {
    pub(crate) fn fog(&self) -> Fog {
        match self {
            Self::Linear { color, start, end } => Fog::linear(color_or_white(color), *start, *end),
            Self::Exponential { color, density } => Fog::exponential(color_or_white(color), *density),
            Self::ExponentialSquared { color, density } => Fog::exponential_squared(color_or_white(color), *density),
        }
    }
}

fn camera_position() -> [f64; 3] {
    [0.0, 0.0, 10.0]
}

fn fov() -> f32 {
    50.0
}

fn height() -> f32 {
    10.0
}

fn near() -> f64 {
    0.1
}

fn behind() -> f32 {
    -100.0
}

fn far() -> f32 {
    1000.0
}
