//! A store's hooks, and the WGSL that runs them. That is written as they are set, so a program that sets none links none of
//! this.

use std::{fmt::Write, sync::Arc};

use crate::{Family, Growth, ShaderHook, Slots};

/// Those before it are the pipeline's own, in `varyings.wgsl`.
const FIRST_VARYING: usize = 5;

#[derive(Default)]
struct Hooks {
    list: Vec<ShaderHook>,
    wgsl: Arc<HookWgsl>,
}

/// What takes the place of `no_hooks.wgsl` and `no_pixel_hooks.wgsl`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct HookWgsl {
    /// The hooks themselves, and what runs their stages for each vertex.
    pub common: String,
    /// What runs their other stages.
    pub per_pixel: String,
    /// Whether a draw needs that.
    pub runs_per_pixel: bool,
}

impl HookWgsl {
    /// For these hooks, in the order they run.
    pub fn new(hooks: &[ShaderHook]) -> Self {
        // `$` in a call stands for the name of each hook that takes part.
        let calls = |has: fn(&ShaderHook) -> bool, call: &str| {
            let mut text = String::new();
            for hook in hooks.iter().filter(|hook| has(hook)) {
                call.chars().for_each(|next| if next == '$' { text.push_str(hook.name) } else { text.push(next) });
            }
            text
        };
        let mut common = String::new();
        hooks.iter().for_each(|hook| _ = writeln!(common, "{}", hook.source));
        let [vertex, pose, wash] = [
            calls(|hook| hook.vertex, "$_vertex(quad);"),
            calls(|hook| hook.pose, "c = $_pose(slot, c);"),
            calls(|hook| hook.wash, "c = $_wash(slot, c);"),
        ];
        let _ = writeln!(
            common,
            "{}{}const WASHED = {};\
             fn run_vertex_hooks(quad: ptr<function, Quad>) {{ {vertex} }}\
             fn run_pose_hooks(slot: u32, start: Pose) -> Pose {{ var c = start; {pose} return c; }}\
             fn run_wash_hooks(slot: u32) -> mat2x3f {{ var c = mat2x3f(vec3f(1.0), vec3f(0.0)); {wash} return c; }}",
            spriggan_shaders::PRELUDE,
            calls(|hook| hook.corner, "var<private> $_varying: vec4f;"),
            !wash.is_empty(),
        );

        let mut start = calls(|hook| hook.corner, "$_varying = in.$_value;");
        let textures =
            hooks.iter().flat_map(|hook| hook.textures.iter().map(|(name, _)| [hook.texture_prefix, name].concat()));
        for (number, name) in textures.enumerate() {
            // Its two bindings are also its two bits of `TEXTURE_KINDS`.
            let (texture, sampler) = (2 * number, 2 * number + 1);
            let _ = writeln!(
                common,
                "@group(1) @binding({texture}) var {name}_texture: texture_2d<f32>;\
                 @group(1) @binding({sampler}) var {name}_sampler: sampler;\
                 fn {name}_sample(uv: vec2f) -> vec4f {{\
                 return straight_texel(textureSampleLevel({name}_texture, {name}_sampler, uv, 0.0),\
                 ((TEXTURE_KINDS >> {texture}) & 1u) != 0u, ((TEXTURE_KINDS >> {sampler}) & 1u) != 0u); }}"
            );
            // A layout has only the bindings that its shader names.
            let _ = write!(start, "_ = {name}_sample(vec2f());");
        }

        let mut per_pixel = String::new();
        for (hook, location) in hooks.iter().filter(|hook| hook.corner).zip(FIRST_VARYING..) {
            let _ = write!(per_pixel, "@location({location}) {}_value: vec4f,", hook.name);
        }
        let [corner, texel, color] = [
            calls(|hook| hook.corner, "(*out).$_value = $_corner(quad, (*out).point);"),
            calls(|hook| hook.texel, "c = $_texel(at, c);"),
            calls(|hook| hook.color, "c = $_color(at, c);"),
        ];
        let has_fragment_hooks = !texel.is_empty() || !color.is_empty();
        let _ = writeln!(
            per_pixel,
            "}}const FRAGMENT_HOOKS = {has_fragment_hooks};const HOOK_FADES = {};\
             fn run_corner_hooks(quad: Quad, out: ptr<function, Varyings>) {{ {corner} }}\
             fn start_fragment_hooks(in: Varyings) {{ {start} }}\
             fn run_pixel_hooks(at: Fragment, start: vec4f) -> vec4f {{ var c = start; {texel} c *= at.tint; {color} return c; }}",
            hooks.iter().any(|hook| hook.applies_opacity),
        );
        Self { common, per_pixel, runs_per_pixel: has_fragment_hooks || !start.is_empty() }
    }
}

/// # Shader hooks
impl<F: Family> Slots<F> {
    /// The hooks, in the order they run.
    pub fn hooks(&self) -> &[ShaderHook] {
        self.extension::<Hooks>().map_or(&[], |hooks| &hooks.list)
    }

    /// Adds a hook, in place of any other of its name. The columns that it reads must be there by the next draw.
    pub fn set_hook(&mut self, hook: ShaderHook) {
        self.columns.hooked_path = Some(&spriggan_shaders::HOOKED_PATH);
        let Hooks { list, wgsl } = self.extension_or_default();
        if !list.contains(&hook) {
            list.retain(|other| other.name != hook.name);
            list.insert(list.partition_point(|other| (other.phase, other.order) <= (hook.phase, hook.order)), hook);
            *wgsl = Arc::new(HookWgsl::new(list));
        }
    }

    /// Removes a hook. Returns whether there was one of this name.
    pub fn remove_hook(&mut self, name: &str) -> bool {
        let Some(found) = self.hooks().iter().position(|hook| hook.name == name) else { return false };
        let Hooks { list, wgsl } = self.extension_or_default();
        list.remove(found);
        *wgsl = Arc::new(HookWgsl::new(list));
        true
    }

    /// How far all the hooks together can grow a sprite.
    pub fn growth(&self) -> Growth {
        self.hooks().iter().fold(Growth::NONE, |sum, hook| Growth {
            relative: sum.relative + hook.growth.relative,
            absolute: sum.absolute + hook.growth.absolute,
            texels: sum.texels + hook.growth.texels,
        })
    }

    /// What runs the hooks, if there are any.
    #[doc(hidden)]
    pub fn hook_wgsl(&self) -> Option<Arc<HookWgsl>> {
        self.extension::<Hooks>().filter(|hooks| !hooks.list.is_empty()).map(|hooks| Arc::clone(&hooks.wgsl))
    }
}
