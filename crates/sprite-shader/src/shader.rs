use spriggan_shaders::{CUSTOM_INTERFACE, HOOK_CUSTOM};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::{Phase, ShaderHook};

use crate::{
    ShaderError,
    check::check,
    namespace::{Namespaced, PREFIX},
};

pub(crate) const HOOK: &str = "custom";

/// Checked WGSL that decides the colour of the fragments of layers and billboards. It needs no GPU, and any number of
/// them can use it.
///
/// The text defines `fn fragment(in: SpriteFragment) -> vec4f`, and any functions, constants, structs and aliases that
/// it wants. It returns a colour with straight alpha, or discards. It owns that alpha: neither the tint nor the layer's
/// opacity is applied afterwards. Colours are in the space that the target blends in.
///
/// A derivative, such as `fwidth`, may follow an early `return`. It is undefined only in a pixel whose neighbour has
/// returned.
///
/// | In WGSL | Is |
/// |---|---|
/// | `in.uv: vec2f` | the point of the frame, from 0 to 1 across the untrimmed, upright picture |
/// | `in.atlas_uv: vec2f` | the same point in the atlas's texture |
/// | `in.frame_size: vec2f` | the picture's size in texels |
/// | `in.position`, `in.pixel: vec2f` | the fragment's place in the layer, and on the target |
/// | `in.world_position: vec3f` | a billboard's fragment's place in the world. In a layer, it is `in.position` |
/// | `in.view_distance: f32` | how far a billboard's position is from the camera. In a layer, it is zero |
/// | `in.texel`, `in.tint`, `in.color: vec4f` | the frame's colour here, the sprite's tint, and their product |
/// | `in.opacity: f32` | the layer's opacity |
/// | `in.time: f32` | the seconds that the layer has been advanced by. To stay exact, it starts again every 14,200, which is a whole number of turns of `sin(in.time)` |
/// | `in.params`, `in.value: vec4f` | the layer's and the sprite's own numbers, which start at zero |
/// | `sprite_sample(uv)` | the frame's colour at another point: clear outside it, and never a neighbour's |
/// | `atlas_sample(atlas_uv)` | the atlas's colour anywhere |
/// | `noise_sample(uv)` | the colour of the texture that was named `noise` |
/// | `noise_texture`, `noise_sampler` | that texture's own bindings, with its bytes as they were given |
#[derive(Clone, Debug)]
pub struct SpriteShader {
    pub(crate) hook: ShaderHook,
    pub(crate) reads_values: bool,
}

impl SpriteShader {
    /// The most textures that a shader can have.
    pub const MAX_TEXTURES: usize = 8;

    /// Checks `source`.
    pub fn new(source: &str) -> Result<Self, ShaderError> {
        Self::with_textures(source, [])
    }

    /// Checks `source`, which can read these textures by name. Each is an atlas of one page, with that atlas's filter
    /// and wrap.
    pub fn with_textures<'a>(
        source: &str,
        textures: impl IntoIterator<Item = (&'a str, &'a Atlas)>,
    ) -> Result<Self, ShaderError> {
        let source = source.strip_prefix('\u{feff}').unwrap_or(source);
        let (mut bound, mut provided) = (Vec::<(String, Atlas)>::new(), Vec::new());
        for (name, atlas) in textures {
            if let Some(problem) = texture_problem(name, atlas, &bound) {
                return Err(ShaderError::Texture { name: name.to_owned(), problem });
            }
            provided.extend(["sample", "texture", "sampler"].map(|part| format!("{name}_{part}")));
            bound.push((name.to_owned(), atlas.clone()));
        }

        let shader = Namespaced::new(source, &provided)?;
        let text = check(source, &shader, bound.iter().map(|(name, _)| name.as_str()))?;
        let value = if shader.mentions_value { "extra_vec4(custom_values_column(slot))" } else { "vec4f(0.0)" };
        let wgsl =
            format!("{CUSTOM_INTERFACE}{HOOK_CUSTOM}fn custom_value(slot: u32) -> vec4f {{ return {value}; }}\n{text}");
        let mut hook = ShaderHook::new(HOOK, wgsl).texel().color().phase(Phase::Material);
        (hook.textures, hook.texture_prefix, hook.applies_opacity) = (bound, PREFIX, true);
        Ok(Self { hook, reads_values: shader.mentions_value })
    }
}

fn texture_problem(name: &str, atlas: &Atlas, earlier: &[(String, Atlas)]) -> Option<&'static str> {
    if !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        Some("needs a name of ASCII letters, digits and underscores that starts with a letter")
    } else if matches!(name, "sprite" | "atlas") || earlier.iter().any(|(other, _)| other == name) {
        Some("has a name that is taken")
    } else if !atlas.contents().has_one_page() {
        Some("must be an atlas of one page")
    } else if earlier.len() == SpriteShader::MAX_TEXTURES {
        Some("is over the limit of eight")
    } else {
        None
    }
}
