use std::{any::Any, sync::Arc};

use spriggan_sprite_atlas::Atlas;

use crate::{Family, Twin};

/// WGSL that an extension adds to the shader of one store. Hooks are part of the pipeline's key, so a store without one
/// runs none of its code.
///
/// For each stage that it takes part in, a hook named `glow` defines one function:
///
/// | Stage | Function | Runs |
/// |---|---|---|
/// | vertex | `fn glow_vertex(quad: ptr<function, Quad>)` | before the quad is placed |
/// | pose | `fn glow_pose(slot: u32, pose: Pose) -> Pose` | for each container above the sprite, and last for the sprite |
/// | texel | `fn glow_texel(at: Fragment, texel: vec4f) -> vec4f` | after sampling, before the tint |
/// | colour | `fn glow_color(at: Fragment, color: vec4f) -> vec4f` | after the tint, before the layer's opacity |
/// | wash | `fn glow_wash(slot: u32, wash: mat2x3f) -> mat2x3f` | after those: the colour becomes `rgb * wash[0] + wash[1]` |
///
/// Only the texel and colour stages need a hook's code to run for each pixel.
///
/// It reads the atlas through `sample_frame(at, point)`, which never sees a neighbouring frame. `Quad` and `Fragment`
/// are documented in the WGSL of `spriggan-shaders`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShaderHook {
    /// The prefix of its functions. A store has one hook of each name.
    pub name: &'static str,
    /// Its WGSL.
    pub source: Arc<str>,
    /// Hooks run from the lowest order to the highest, and otherwise as they were added.
    pub order: i32,
    /// Whether it has a vertex function.
    pub vertex: bool,
    /// Whether it has a pose function.
    pub pose: bool,
    /// Whether it has a texel function.
    pub texel: bool,
    /// Whether it has a colour function.
    pub color: bool,
    /// Whether it has a wash function.
    pub wash: bool,
    /// Whether its colour function applies the layer's opacity, so that the pipeline must not.
    pub applies_opacity: bool,
    /// How far it can grow a sprite.
    pub growth: Growth,
    /// One-page atlases to bind. One named `mask` is `mask_texture` with `mask_sampler`, and `mask_sample(uv)` gives
    /// its colour with straight alpha in the target's space.
    pub textures: Vec<(String, Atlas)>,
    /// What goes before those names in WGSL, where they are a program's and could collide with Spriggan's.
    #[doc(hidden)]
    pub texture_prefix: &'static str,
    twin: Option<AnyTwin>,
}

/// A [`Twin`] for any family.
#[derive(Clone, Copy, Debug)]
struct AnyTwin(&'static (dyn Any + Send + Sync));

/// Hooks of one name and source have the same twin, and an address is no way to tell.
impl PartialEq for AnyTwin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl ShaderHook {
    /// A hook that takes part in no stage yet.
    pub fn new(name: &'static str, source: impl Into<Arc<str>>) -> Self {
        Self {
            name,
            source: source.into(),
            order: 0,
            vertex: false,
            pose: false,
            texel: false,
            color: false,
            wash: false,
            applies_opacity: false,
            growth: Growth::NONE,
            textures: Vec::new(),
            texture_prefix: "",
            twin: None,
        }
    }

    /// Takes part in the vertex stage.
    #[must_use]
    pub fn vertex(self) -> Self {
        Self { vertex: true, ..self }
    }

    /// Takes part in the pose stage.
    #[must_use]
    pub fn pose(self) -> Self {
        Self { pose: true, ..self }
    }

    /// Takes part in the texel stage.
    #[must_use]
    pub fn texel(self) -> Self {
        Self { texel: true, ..self }
    }

    /// Takes part in the colour stage.
    #[must_use]
    pub fn color(self) -> Self {
        Self { color: true, ..self }
    }

    /// Takes part in the wash stage.
    #[must_use]
    pub fn wash(self) -> Self {
        Self { wash: true, ..self }
    }

    /// Sets [`order`](field@Self::order).
    #[must_use]
    pub fn order(self, order: i32) -> Self {
        Self { order, ..self }
    }

    /// Adds one of its [`textures`](field@Self::textures).
    #[must_use]
    pub fn texture(mut self, name: impl Into<String>, atlas: &Atlas) -> Self {
        self.textures.push((name.into(), atlas.clone()));
        self
    }

    /// Sets [`growth`](field@Self::growth).
    #[must_use]
    pub fn growth(self, growth: Growth) -> Self {
        Self { growth, ..self }
    }

    /// Gives it its part on the CPU.
    #[must_use]
    #[doc(hidden)]
    pub fn twin<F: Family>(self, twin: &'static Twin<F>) -> Self {
        Self { twin: Some(AnyTwin(twin)), ..self }
    }

    pub(crate) fn twin_for<F: Family>(&self) -> Option<&'static Twin<F>> {
        (self.twin?.0 as &dyn Any).downcast_ref()
    }
}

/// The most that hooks can push a sprite past its own quad, on every side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Growth {
    /// In fractions of the sprite's longer side.
    pub relative: f32,
    /// In the units of its position.
    pub absolute: f32,
    /// In texels of its frame.
    pub texels: f32,
}

impl Growth {
    /// It stays inside.
    pub const NONE: Self = Self { relative: 0.0, absolute: 0.0, texels: 0.0 };
}
