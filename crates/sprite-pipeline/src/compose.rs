//! Joins pieces of WGSL into the module that one draw needs. Options become constants, which the driver folds away, so
//! no shader branches on what its layer does not use. Its own lines are as bare as the stripped pieces.

use std::{fmt::Write, sync::Arc};

use spriggan_engine_core::ShaderSource;
use spriggan_shaders::{self as wgsl, HookedPath};
use spriggan_sprite_store::{Attribute, HookWgsl, ParentLink, Pivot, Scroll, ShaderHook, Z};

use crate::{AtlasWgsl, ContextWgsl};

/// Large enough to fill any GPU's waves, and small enough that the last chunk's spare quads cost nothing.
pub(crate) const QUADS_PER_CHUNK: u32 = 1024;

/// The yes-or-no choices of a draw, in the order of their bits. Each is a WGSL constant.
pub(crate) const SWITCHES: [&str; 8] = [
    "PREMULTIPLIED_OUTPUT",
    "MULTIPLIES",
    "CLAMP_TO_FRAME",
    "REPEAT",
    "NEAREST_FILTER",
    "KEEPS_COVERAGE",
    "ORDERED",
    "FRONT_TO_BACK",
];

/// All that decides the text of the module that draws some quads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuadShader {
    pub(crate) switches: u32,
    pub(crate) atlas: AtlasWgsl,
    /// For each of the hooks' textures, a bit for linear and a bit for premultiplied.
    pub(crate) texture_kinds: u32,
    pub(crate) context: ContextWgsl,
    pub(crate) columns: Arc<ColumnWgsl>,
    pub(crate) hooks: Option<Arc<HookWgsl>>,
    /// It is here if anything that may need it is.
    pub(crate) hooked_path: Option<&'static HookedPath>,
    #[cfg(feature = "pieces")]
    pub(crate) is_in_pieces: bool,
}

impl QuadShader {
    /// The module for these columns (name and stride in bytes) and hooks, to check a hook's WGSL before any draw. A hook that
    /// is valid in it is valid in every module of the same context. It starts with the hooks' own text, on its second line.
    pub fn sample(context: ContextWgsl, columns: &[(&'static str, usize)], hooks: &[ShaderHook]) -> Self {
        Self {
            switches: 0,
            atlas: AtlasWgsl::default(),
            texture_kinds: 0,
            context,
            columns: Arc::new(ColumnWgsl(columns.to_vec())),
            hooks: (!hooks.is_empty()).then(|| Arc::new(HookWgsl::new(hooks))),
            hooked_path: Some(&wgsl::HOOKED_PATH),
            #[cfg(feature = "pieces")]
            is_in_pieces: false,
        }
    }

    #[cfg(feature = "lights")]
    pub(crate) fn with_hooks(self, hooks: &Arc<HookWgsl>) -> Self {
        Self { hooks: Some(Arc::clone(hooks)), hooked_path: Some(&wgsl::HOOKED_PATH), ..self }
    }
}

impl ShaderSource for QuadShader {
    #[inline(never)]
    fn wgsl(&self) -> String {
        let (ContextWgsl { placement, keep, stages, library, options }, hooks) = (self.context, self.hooks.as_deref());
        // naga does not apply this rule, and Chromium would refuse a custom shader that every other platform draws.
        let mut module = String::from("diagnostic(off,derivative_uniformity);\n");
        module.push_str(hooks.map_or(wgsl::NO_HOOKS, |hooks| &hooks.common));
        self.atlas.write(&mut module);
        self.columns.write(&mut module, hooks.is_some());
        for (name, value) in
            [("QUADS_PER_CHUNK", QUADS_PER_CHUNK), ("TEXTURE_KINDS", self.texture_kinds), ("OPTIONS", options)]
        {
            let _ = writeln!(module, "const {name}={value}u;");
        }
        for (bit, name) in SWITCHES.iter().enumerate() {
            let _ = writeln!(module, "const {name}={};", self.switches >> bit & 1 != 0);
        }

        let reads_frames_freely = stages.is_some()
            || self.atlas.has_mipmaps
            || self.columns.has(Scroll::NAME)
            || hooks.is_some_and(|hooks| hooks.runs_per_pixel);
        let shading = match self.hooked_path.filter(|_| reads_frames_freely) {
            Some(path) => [
                path.shade,
                hooks.map_or(path.no_hooks, |hooks| &hooks.per_pixel),
                stages.map_or(path.no_stages, |own| own.0),
            ],
            None => [wgsl::SHADE_PLAIN, "", ""],
        };
        let quad = wgsl::QUAD;
        #[cfg(feature = "pieces")]
        let (quad, shading) = match shading {
            _ if !self.is_in_pieces => (quad, shading),
            [plain, "", ""] => (wgsl::QUAD_IN_PIECES, [plain, wgsl::PIECES_PLAIN, ""]),
            [_, hooks, stages] => (wgsl::QUAD_IN_PIECES, [wgsl::PIECES_HOOKED, hooks, stages]),
        };
        for pieces in [&[quad, placement, keep][..], &shading, &library] {
            pieces.iter().for_each(|piece| self.atlas.push(&mut module, piece));
        }
        module
    }
}

/// The name and the stride of each of a source's optional columns.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct ColumnWgsl(pub(crate) Vec<(&'static str, usize)>);

impl ColumnWgsl {
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|column| column.0 == name)
    }

    fn write(&self, module: &mut String, has_hooks: bool) {
        // The pipeline's own pieces name these whether they are there or not.
        for name in [Pivot::NAME, Scroll::NAME, Z::NAME, ParentLink::NAME, "record"] {
            let _ = writeln!(module, "const HAS_{name}={};", self.has(name));
            if !self.has(name) {
                let _ = writeln!(module, "fn {name}_column(i:u32)->u32{{return 0u;}}");
            }
        }
        for (number, (name, stride)) in self.0.iter().enumerate() {
            let start = format_args!("uniforms.batch.column_starts[{}][{}]", number / 4, number % 4);
            let _ = writeln!(module, "fn {name}_column(i:u32)->u32{{return {start}+i*{}u;}}", stride / 4);
            if has_hooks {
                let _ = writeln!(
                    module,
                    "fn {name}_owner(i:u32)->u32{{return owner_in({name}_column(0u),{name}_column(1u),i);}}"
                );
            }
        }
    }
}
