use std::ops::Range;

use spriggan_engine_core::DepthUse;
use spriggan_shaders::HookedPath;
use spriggan_sprite_atlas::Sampling;
use spriggan_sprite_store::Blend;

/// The WGSL that a rendering context adds to the pipeline's own. The pieces in `spriggan-shaders` that each field
/// defaults to say what it must define.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContextWgsl {
    /// Puts quads on the screen, like `PLACE_FLAT`.
    pub placement: &'static str,
    /// Discards fragments. It is `KEEP_ALL` by default.
    pub keep: &'static str,
    /// Its own stages in the hooked path, and that path.
    pub(crate) stages: Option<(&'static str, &'static HookedPath)>,
    /// Whatever those call.
    pub library: [&'static str; 4],
    /// The value of the constant `OPTIONS`.
    pub options: u32,
}

impl ContextWgsl {
    /// A placement and nothing else.
    pub const fn new(placement: &'static str) -> Self {
        Self { placement, keep: spriggan_shaders::KEEP_ALL, stages: None, library: [""; 4], options: 0 }
    }

    /// Takes the place of `no_stages.wgsl`, which costs the draw its plain path.
    #[must_use]
    pub const fn stages(self, stages: &'static str) -> Self {
        Self { stages: Some((stages, &spriggan_shaders::HOOKED_PATH)), ..self }
    }
}

/// What a rendering context adds to a store's own settings to make one draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DrawSpec<'a> {
    /// Its part of the shader.
    pub wgsl: ContextWgsl,
    /// The bytes of its placement's `View`.
    pub view: &'a [u8],

    /// Whether to go through the order backwards, which lets a depth test reject what is hidden.
    pub front_to_back: bool,
    /// What it does with depth.
    pub depth: DepthUse,
    /// Alphas for `keep` to test against. Changing them needs no new pipeline.
    pub kept_alpha: Range<f32>,
    /// How it blends, if not as the store says.
    pub blend: Option<Blend>,
    /// How it reads the atlas, if not as the store says.
    pub sampling: Option<Sampling>,
    /// Whether mipmaps keep the share of a picture that passes a cutoff, as cut-outs need.
    pub keeps_coverage: bool,
    /// Whether alpha chooses how many of a pixel's samples are drawn. It needs a multisampled pass with colour.
    pub alpha_to_coverage: bool,
}

impl<'a> DrawSpec<'a> {
    /// Draws with the source's own settings, and no depth.
    pub fn new(placement: &'static str, view: &'a [u8]) -> Self {
        Self {
            wgsl: ContextWgsl::new(placement),
            view,

            front_to_back: false,
            depth: DepthUse::Ignore,
            kept_alpha: 0.0..0.0,
            blend: None,
            sampling: None,
            keeps_coverage: false,
            alpha_to_coverage: false,
        }
    }

    /// Sets [`front_to_back`](field@Self::front_to_back).
    #[must_use]
    pub fn front_to_back(self, front_to_back: bool) -> Self {
        Self { front_to_back, ..self }
    }

    /// Sets [`depth`](field@Self::depth).
    #[must_use]
    pub fn depth(self, depth: DepthUse) -> Self {
        Self { depth, ..self }
    }

    /// Discards the fragments whose texels have less alpha than `cutoff`, and those that are clear.
    #[must_use]
    pub fn cutout(self, cutoff: f32) -> Self {
        Self {
            kept_alpha: cutoff..f32::MAX,
            keeps_coverage: true,
            wgsl: ContextWgsl { keep: spriggan_shaders::CUTOUT_TEST, ..self.wgsl },
            ..self
        }
    }

    /// Discards the fragments whose alpha is outside a range.
    #[must_use]
    pub fn kept_alpha(self, kept_alpha: Range<f32>) -> Self {
        Self { kept_alpha, wgsl: ContextWgsl { keep: spriggan_shaders::ALPHA_TEST, ..self.wgsl }, ..self }
    }
}

/// When sprites are left out that are out of view, or hidden behind others. The picture is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Culling {
    /// Wherever that pays. For a layer or a billboard system, it is in the views that seem to miss at least a quarter of
    /// the sprites, and at least fifty thousand, and in crowds of which at least half turn out to be hidden. A batch always
    /// leaves out what is out of view, and never what is hidden.
    #[default]
    Auto,
    /// What is out of view in every view, and what is hidden where that pays. Layers and billboard systems need compute
    /// shaders for it, or the feature `webgl2`.
    Always,
    /// What is out of view and what is hidden, in every view, whether that pays or not.
    Full,
    /// Never.
    Never,
}
