//! The atlases that a filter reads by name.

use std::{fmt::Write, sync::Arc};

use spriggan_sprite_atlas::{Atlas, Page};

/// A filter's own textures, and the WGSL that declares them.
#[derive(Clone, Debug)]
pub(crate) struct Textures {
    pub(crate) named: Vec<(String, Atlas)>,
    pub(crate) wgsl: Arc<str>,
}

impl Textures {
    /// Their declarations are added to `wgsl`. One named `map` is `user_map_texture`, `user_map_sampler` and `user_map_sample`.
    pub(crate) fn new(named: Vec<(String, Atlas)>, mut wgsl: String) -> Self {
        let mut uses = String::new();
        for (number, (name, _)) in named.iter().enumerate() {
            // Its two bindings are also its two bits of `TEXTURE_KINDS`.
            let (first, second) = (2 * number, 2 * number + 1);
            let _ = writeln!(
                wgsl,
                "\n@group(1)@binding({first})var user_{name}_texture:texture_2d<f32>;\
                 @group(1)@binding({second})var user_{name}_sampler:sampler;\
                 fn user_{name}_sample(uv:vec2f)->vec4f{{\
                 let texel=textureSampleLevel(user_{name}_texture,user_{name}_sampler,uv,0.0);\
                 return straight_texel(texel,(TEXTURE_KINDS&{}u)!=0u,(TEXTURE_KINDS&{}u)!=0u);}}",
                1 << first,
                1 << second,
            );
            let _ = write!(uses, "_=user_{name}_sample(vec2f());");
        }
        let _ = writeln!(wgsl, "fn name_textures(){{{uses}}}");
        Self { named, wgsl: wgsl.into() }
    }

    pub(crate) fn one(name: &str, atlas: &Atlas) -> Self {
        Self::new(vec![(name.to_owned(), atlas.clone())], String::new())
    }

    pub(crate) fn revision(&self) -> Option<u64> {
        self.named.iter().map(|(_, atlas)| atlas_revision(atlas)).sum()
    }
}

/// A number that grows whenever an atlas changes, unless it shows a texture, which changes unseen.
pub fn atlas_revision(atlas: &Atlas) -> Option<u64> {
    let contents = atlas.contents();
    (!contents.pages().iter().any(Page::is_texture)).then(|| contents.revision())
}
