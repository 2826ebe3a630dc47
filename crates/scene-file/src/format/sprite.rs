use serde::Deserialize;

use super::values::{FilterData, one, yes};

/// A picture in the world.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct SpriteData {
    /// All that it can show. With no animation playing, it shows the first.
    #[cfg_attr(test, schemars(length(min = 1)))]
    pub(crate) frames: Vec<FrameData>,
    #[serde(default)]
    pub(crate) animations: Vec<AnimationData>,
    /// The name of the animation that plays from the start.
    pub(crate) animation: Option<String>,
    /// How many of its pictures' pixels make a metre, before the entity's scale.
    #[serde(default = "pixels_per_metre")]
    #[cfg_attr(test, schemars(extend("exclusiveMinimum" = 0)))]
    pub(crate) pixels_per_metre: f32,
    /// How it turns. `cylindrical`, the default, stays upright and turns to the camera. `spherical` tilts with the camera
    /// too. `fixed` lies in the entity's XY plane and faces its -Z. `flat` lies there and faces +Z, shows only the first
    /// view of each frame, and has a `sortLayer` and an `order`.
    #[serde(default)]
    pub(crate) billboard: Mode,
    /// The point of each picture that is on the entity's origin, in fractions from its top left. The default is
    /// [0.5, 1], or [0.5, 0.5] if it is flat.
    #[cfg_attr(test, schemars(inner(range(min = 0, max = 1))))]
    pub(crate) anchor: Option<[f32; 2]>,
    /// Each puts a flat sprite a metre further along +Z.
    #[serde(default)]
    #[cfg_attr(test, schemars(range(min = -32, max = 32), extend("type" = "integer")))]
    pub(crate) sort_layer: f64,
    /// Each puts a flat sprite 1/1024 of a metre further along +Z. It need not be whole.
    #[serde(default)]
    #[cfg_attr(test, schemars(range(min = -500, max = 500)))]
    pub(crate) order: f64,
    /// Mirrors it left for right about its pivot, on top of any view's `mirror`.
    #[serde(default)]
    pub(crate) flip_x: bool,
    /// Mirrors it top for bottom about its pivot.
    #[serde(default)]
    pub(crate) flip_y: bool,
    /// `#RRGGBB` or `#RGB`, which its pictures are multiplied by. Anything else is a warning, and no tint.
    pub(crate) color: Option<String>,
    /// At 1, every pixel that is drawn is solid. Below 1 it is see-through, and its pictures' own alpha counts too.
    #[serde(default = "one")]
    #[cfg_attr(test, schemars(range(min = 0, max = 1)))]
    pub(crate) opacity: f32,
    /// A pixel of a picture whose alpha is below this is not drawn.
    #[serde(default = "alpha_cutoff")]
    #[cfg_attr(test, schemars(range(min = 0, max = 1)))]
    pub(crate) alpha_cutoff: f32,
    /// How it is magnified. The default is the scene's.
    pub(crate) filter: Option<FilterData>,
    /// Whether it takes light, as a surface that faces the camera. It takes fog either way.
    #[serde(default)]
    pub(crate) lit: bool,
    #[serde(default = "yes")]
    pub(crate) visible: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Mode {
    #[default]
    Cylindrical,
    Spherical,
    Fixed,
    Flat,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct FrameData {
    /// What animations and scripts call it.
    #[cfg_attr(test, schemars(length(min = 1)))]
    pub(crate) name: Option<String>,
    /// 1, 4, 8 or 16 pictures. The first is seen from in front, and in the others it has turned ever further clockwise,
    /// as seen from above: four face the camera, the screen's left, away and the right.
    pub(crate) views: Vec<ViewData>,
}

/// Either an `image`, or a `sheet` and a `frame`.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct ViewData {
    /// A picture, by its path from the scene's file.
    pub(crate) image: Option<String>,
    /// A sprite sheet in any format, by its path from the scene's file.
    pub(crate) sheet: Option<String>,
    /// The name of one of that sheet's frames.
    pub(crate) frame: Option<String>,
    /// Mirrors it left for right about its pivot.
    #[serde(default)]
    pub(crate) mirror: bool,
    /// The point that is on the entity's origin, in pixels from the untrimmed picture's top left. It wins over `anchor`.
    pub(crate) pivot: Option<[f32; 2]>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct AnimationData {
    #[cfg_attr(test, schemars(length(min = 1)))]
    pub(crate) name: String,
    /// The names of the frames that it shows, in order.
    #[cfg_attr(test, schemars(length(min = 1)))]
    pub(crate) frames: Vec<String>,
    /// Frames a second.
    #[serde(default = "fps")]
    #[cfg_attr(test, schemars(range(min = 0.001, max = 1000)))]
    pub(crate) fps: f32,
    /// Whether it starts again, or stays on its last frame.
    #[serde(default = "yes", rename = "loop")]
    pub(crate) loops: bool,
}

fn pixels_per_metre() -> f32 {
    100.0
}

fn alpha_cutoff() -> f32 {
    0.5
}

fn fps() -> f32 {
    10.0
}
