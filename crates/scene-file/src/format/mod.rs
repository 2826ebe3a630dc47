//! The file, as types. The schema is generated from them, so their comments are what an editor shows, and their ranges
//! are what the check enforces.

mod setting;
mod sprite;
mod values;

use serde::Deserialize;

pub(crate) use self::{setting::*, sprite::*, values::*};

/// A Spriggan scene. The world is in metres, right-handed, with +Y up.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "Spriggan scene"))]
#[serde(deny_unknown_fields)]
pub(crate) struct SceneData {
    /// Where an editor finds this schema.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// The version of the format.
    #[serde(rename = "version")]
    #[cfg_attr(test, schemars(extend("const" = crate::VERSION)))]
    _version: f64,
    #[serde(default)]
    pub(crate) meta: Meta,
    /// The default is a perspective one.
    pub(crate) camera: Option<CameraData>,
    /// With none, everything shows its own colour. At most one is ambient or hemisphere, and at most 32 are not.
    #[serde(default)]
    pub(crate) lights: Vec<LightData>,
    /// What things fade to with their distance from the camera.
    pub(crate) fog: Option<FogData>,
    #[serde(default)]
    pub(crate) entities: Vec<EntityData>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct EntityData {
    /// What scripts and children call it. No two entities have the same.
    #[cfg_attr(test, schemars(length(min = 1)))]
    pub(crate) name: Option<String>,
    /// The name of the entity that its transform is inside.
    pub(crate) parent: Option<String>,
    #[serde(default)]
    pub(crate) transform: Transform,
    /// Any meshes, and at most one sprite.
    #[serde(default)]
    pub(crate) components: Vec<Component>,
}

/// It is scaled, then turned, then moved.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Transform {
    pub(crate) position: [f64; 3],
    /// Degrees about X, Y and Z, anticlockwise as seen from each axis's tip. It turns about Z, then X, then Y. An entity
    /// faces its -Z.
    pub(crate) rotation: [f32; 3],
    pub(crate) scale: [f32; 3],
}

impl Default for Transform {
    fn default() -> Self {
        Self { position: [0.0; 3], rotation: [0.0; 3], scale: [1.0; 3] }
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum Component {
    Sprite(SpriteData),
    Mesh(MeshData),
}

/// A plain shape about the entity's origin. Each is a draw call.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct MeshData {
    /// A plane is a floor, which faces +Y and has no height.
    pub(crate) shape: Shape,
    /// Along X, Y and Z.
    #[serde(default = "ones::<3>")]
    #[cfg_attr(test, schemars(inner(range(min = 0))))]
    pub(crate) size: [f32; 3],
    /// `#RRGGBB` or `#RGB`.
    pub(crate) color: Option<String>,
    /// Below 1 it is see-through.
    #[serde(default = "one")]
    #[cfg_attr(test, schemars(range(min = 0, max = 1)))]
    pub(crate) opacity: f32,
    /// A picture for each face, by its path from the scene's file.
    pub(crate) image: Option<String>,
    /// How many times that fits across and down a face.
    #[serde(default = "ones::<2>")]
    pub(crate) tiling: [f32; 2],
    /// How it is magnified. The default is the scene's.
    pub(crate) filter: Option<FilterData>,
    /// Whether it takes the scene's light.
    #[serde(default = "yes")]
    pub(crate) lit: bool,
    #[serde(default = "yes")]
    pub(crate) visible: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Shape {
    Box,
    Plane,
}
