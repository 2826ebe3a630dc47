//! Joins pieces of WGSL into the module that one draw needs. Options become constants, which the driver folds away, so
//! no shader branches on what its layer does not use.

use std::{fmt::Write, sync::Arc};

use spriggan_shaders as wgsl;
use spriggan_sprite_store::{Attribute, Pivot, Scroll, ShaderHook, Z};

use crate::{ContextWgsl, pipelines::QUADS_PER_CHUNK};

macro_rules! switches {
    ($($(#[$doc:meta])* $name:ident,)+) => {
        /// A yes-or-no choice in a shader. Each is a WGSL constant of the same name.
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "named as they are in WGSL")]
        #[derive(Clone, Copy)]
        pub(crate) enum Switch {
            $($(#[$doc])* $name,)+
        }

        pub(crate) const SWITCH_NAMES: &[&str] = &[$(stringify!($name),)+];
    };
}

switches! {
    LINEAR_TARGET,
    LINEAR_TEXELS,
    PREMULTIPLIED_TEXELS,
    PREMULTIPLIED_OUTPUT,
    CLAMP_TO_FRAME,
    MIPMAPS,
    REPEAT,
    NEAREST_FILTER,
    KEEPS_COVERAGE,
    MULTIPLIES,
    PAGE_ARRAY,
    ORDERED,
    FRONT_TO_BACK,
}

/// All that decides a module's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ShaderKey {
    pub(crate) switches: u32,
    /// For each of the hooks' textures, a bit for linear and a bit for premultiplied.
    pub(crate) texture_kinds: u32,
    pub(crate) context: ContextWgsl,
    pub(crate) extensions: Arc<Extensions>,
}

impl ShaderKey {
    pub(crate) fn set(&mut self, switch: Switch, on: bool) {
        self.switches |= u32::from(on) << switch as u32;
    }

    pub(crate) fn has(&self, switch: Switch) -> bool {
        self.switches >> switch as u32 & 1 != 0
    }

    #[inline(never)]
    pub(crate) fn compose(&self) -> String {
        let ContextWgsl { placement, keep, stages, library, options } = self.context;
        // naga does not apply this rule, and Chromium would refuse a custom shader that every other platform draws.
        let mut module = String::from("diagnostic(off,derivative_uniformity);");
        for (name, value) in
            [("QUADS_PER_CHUNK", QUADS_PER_CHUNK), ("TEXTURE_KINDS", self.texture_kinds), ("OPTIONS", options)]
        {
            let _ = writeln!(module, "const {name} = {value}u;");
        }
        for (bit, name) in SWITCH_NAMES.iter().enumerate() {
            let _ = writeln!(module, "const {name} = {};", self.switches >> bit & 1 != 0);
        }
        let page = if self.has(Switch::PAGE_ARRAY) { wgsl::PAGE_ARRAY } else { wgsl::PAGE_SINGLE };
        let shading = match stages.is_some() || self.extensions.reads_frames_freely || self.has(Switch::MIPMAPS) {
            true => [wgsl::SHADE_HOOKED, stages.unwrap_or(wgsl::NO_STAGES), &self.extensions.fragment_wgsl],
            false => [wgsl::SHADE_PLAIN, "", ""],
        };
        let pieces = [[wgsl::QUAD, wgsl::COLOR, page], shading, [placement, keep, &self.extensions.wgsl]];
        pieces.as_flattened().iter().chain(&library).for_each(|piece| module.push_str(piece));
        module
    }
}

/// What a store's optional columns and hooks add to its shader.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Extensions {
    pub(crate) texture_count: usize,
    reads_frames_freely: bool,
    wgsl: String,
    /// Left out of the plain path, which has no `Fragment`.
    fragment_wgsl: String,
}

impl Extensions {
    /// `columns` gives each one's name and stride in bytes.
    #[inline(never)]
    pub(crate) fn new(columns: &mut dyn Iterator<Item = (&str, usize)>, hooks: &[ShaderHook]) -> Self {
        let mut this = Self::default();
        let (mut vertex_calls, mut has_parents) = (String::new(), false);

        let mut own_z = "0.0";
        for (number, (name, stride)) in columns.enumerate() {
            let start = format_args!("uniforms.batch.column_starts[{}][{}]", number / 4, number % 4);
            let _ = writeln!(this.wgsl, "fn {name}_column(i: u32) -> u32 {{ return {start} + i * {}u; }}", stride / 4);
            this.reads_frames_freely |= name == Scroll::NAME;
            has_parents |= name == "parent";
            if name == Z::NAME {
                own_z = "extra_f32(z_column(slot))";
            }
            let built_in_hook = match name {
                Pivot::NAME => wgsl::HOOK_PIVOT,
                Scroll::NAME => wgsl::HOOK_SCROLL,
                _ => continue,
            };
            this.wgsl.push_str(built_in_hook);
            let _ = write!(vertex_calls, "{name}_vertex(quad);");
        }

        let _ = writeln!(this.wgsl, "fn own_z(slot: u32) -> f32 {{ return {own_z}; }}");

        let _ = writeln!(this.fragment_wgsl, "const SCROLLS = {};", this.reads_frames_freely);
        if !has_parents {
            this.wgsl.push_str("fn parent_link(slot: u32) -> u32 { return 0u; }\n");
        }

        for hook @ ShaderHook { name, source, .. } in hooks {
            let _ = writeln!(this.wgsl, "{source}");
            if hook.vertex {
                let _ = write!(vertex_calls, "{name}_vertex(quad);");
            }
            hook.textures.iter().for_each(|(name, _)| this.declare_texture(hook.texture_prefix, name));
        }
        let _ = writeln!(this.wgsl, "fn run_vertex_hooks(quad: ptr<function, Quad>) {{ {vertex_calls} }}");

        let pose = "(at: u32, start: Pose) -> Pose { var c = start;";
        chain(&mut this.wgsl, "pose", pose, hooks, |hook| hook.pose);
        let wash = "(at: u32) -> mat2x3f { var c = mat2x3f(vec3f(1.0), vec3f(0.0));";
        let washes = chain(&mut this.wgsl, "wash", wash, hooks, |hook| hook.wash);
        let _ = writeln!(this.wgsl, "const WASHED = {washes};");

        let per_pixel = "(at: Fragment, start: vec4f) -> vec4f { var c = start;";
        let has_fragment_hooks = chain(&mut this.fragment_wgsl, "texel", per_pixel, hooks, |hook| hook.texel)
            | chain(&mut this.fragment_wgsl, "color", per_pixel, hooks, |hook| hook.color);
        this.reads_frames_freely |= has_fragment_hooks;
        let _ = writeln!(this.fragment_wgsl, "const FRAGMENT_HOOKS = {has_fragment_hooks};");
        let _ = writeln!(this.fragment_wgsl, "const HOOK_FADES = {};", hooks.iter().any(|hook| hook.applies_opacity));
        this
    }

    /// Filled in by hand, since `str::replace` would add 2 KB to every program.
    fn declare_texture(&mut self, prefix: &str, name: &str) {
        let first = self.texture_count * 2;
        self.texture_count += 1;
        for byte in wgsl::HOOK_TEXTURE.bytes() {
            let _ = match byte {
                b'$' => write!(self.wgsl, " {prefix}{name}"),
                b'#' | b'?' => write!(self.wgsl, "{}", first + usize::from(byte == b'?')),
                _ => self.wgsl.write_char(byte.into()),
            };
        }
    }
}

/// Writes the function that hands a value through each hook of a stage. Returns whether there are any.
fn chain(wgsl: &mut String, stage: &str, opening: &str, hooks: &[ShaderHook], has: fn(&ShaderHook) -> bool) -> bool {
    let _ = write!(wgsl, "fn run_{stage}_hooks{opening}");
    for ShaderHook { name, .. } in hooks.iter().filter(|hook| has(hook)) {
        let _ = write!(wgsl, "c = {name}_{stage}(at, c);");
    }
    wgsl.push_str("return c; }\n");
    hooks.iter().any(has)
}

/// A whole module with these columns (name and stride in bytes) and hooks, for checking a hook's WGSL before any
/// draw. A hook that is valid in it is valid in every module of the same context.
pub fn sample_module(context: ContextWgsl, columns: &[(&str, usize)], hooks: &[ShaderHook]) -> String {
    let extensions = Arc::new(Extensions::new(&mut columns.iter().copied(), hooks));
    ShaderKey { switches: 0, texture_kinds: 0, context, extensions }.compose()
}
