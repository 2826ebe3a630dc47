//! Every line of WGSL in Spriggan, as string constants. A program embeds only the ones that its crates name.
//!
//! Most are pieces that `spriggan-sprite-pipeline` joins into a module.
//! Only the names that the manual's page on extending lists are stable.
//!
//! ```
//! assert!(spriggan_shaders::SCATTER.contains("@compute"));
//! ```

mod strip;

/// Files of `wgsl/`, joined and stripped of comments and white space while compiling.
macro_rules! wgsl {
    ($($file:literal),+) => {{
        const SOURCE: &[u8] = concat!($(include_str!(concat!("../wgsl/", $file))),+).as_bytes();
        const STRIPPED: [u8; crate::strip::strip::<0>(SOURCE).1] = crate::strip::strip(SOURCE).0;
        match str::from_utf8(&STRIPPED) {
            Ok(text) => text,
            Err(_) => panic!("WGSL is UTF-8"),
        }
    }};
}

mod culling;
mod effects;
mod groups;
mod lights;
mod records;
mod screen_size;
mod spatial;
mod text;
mod texture_arrays;

pub use crate::{
    culling::*, effects::*, groups::*, lights::*, records::*, screen_size::*, spatial::*, text::*, texture_arrays::*,
};

/// The entry points for quads that scroll, use mipmaps or have code for each pixel, and what completes them.
#[derive(Debug, PartialEq, Eq)]
pub struct HookedPath {
    /// The entry points, and the functions that sample a frame.
    pub shade: &'static str,
    /// Runs no hook there.
    pub no_hooks: &'static str,
    /// Adds none of a context's stages.
    pub no_stages: &'static str,
}

/// The one such path.
pub const HOOKED_PATH: HookedPath = HookedPath {
    shade: wgsl!("locate.wgsl", "scroll.wgsl", "shade_hooked.wgsl", "main_hooked.wgsl", "varyings.wgsl"),
    no_hooks: wgsl!("no_pixel_hooks.wgsl"),
    no_stages: wgsl!("no_stages.wgsl"),
};

/// The records and arrays of the quad pipeline, and the function that turns a slot into a quad.
pub const QUAD: &str = wgsl!("slots_buffer.wgsl", "quad.wgsl", "load_quad.wgsl", "arrays.wgsl");
/// An atlas's frames.
pub const ATLAS: &str = wgsl!("frames_buffer.wgsl", "atlas.wgsl");
/// Conversions between colour spaces and kinds of alpha.
pub const COLOR: &str = wgsl!("color.wgsl");
/// Reads an atlas in a pipeline that is not the quads'.
pub const ATLAS_COLOR: &str = wgsl!("locate.wgsl", "atlas_color.wgsl");
/// The functions that only hooks call.
pub const PRELUDE: &str = wgsl!("prelude.wgsl");
/// Runs no hook.
pub const NO_HOOKS: &str = wgsl!("no_hooks.wgsl");
/// What a hook is checked against.
pub const PLACE_NOWHERE: &str = wgsl!("place_nowhere.wgsl");
/// Discards no fragment.
pub const KEEP_ALL: &str = wgsl!("keep_all.wgsl");
/// Discards the fragments whose alpha is outside a range.
pub const ALPHA_TEST: &str = wgsl!("alpha_test.wgsl");
/// Discards the fragments whose texels are below a cutoff.
pub const CUTOUT_TEST: &str = wgsl!("cutout_test.wgsl");
/// Reads an atlas that is one 2D texture.
pub const PAGE_SINGLE: &str = wgsl!("page_single.wgsl");
/// Reads an atlas that is a texture array.
pub const PAGE_ARRAY: &str = wgsl!("page_array.wgsl");
/// Reads an atlas of several textures.
pub const PAGE_SEVERAL: &str = wgsl!("page_several.wgsl");
/// The entry points for quads that only sample and tint.
pub const SHADE_PLAIN: &str = wgsl!("shade_plain.wgsl");
/// The hook that passes containers' transforms, tints and z down to their sprites.
pub const HOOK_TREE: &str = wgsl!("hook_tree.wgsl");
/// The hook that gives each sprite a matrix.
pub const HOOK_TRANSFORM: &str = wgsl!("hook_transform.wgsl");
/// The hook that keeps pixel art sharp and even at any zoom.
pub const HOOK_SMOOTH_PIXELS: &str = wgsl!("hook_smooth_pixels.wgsl");
/// The hook that turns a 2D sprite's z into depth.
pub const HOOK_DEPTH_BY_Z: &str = wgsl!("hook_depth_by_z.wgsl");
/// The hook that turns a 2D sprite's place in the order into depth.
pub const HOOK_DEPTH_BY_SEQUENCE: &str = wgsl!("hook_depth_by_sequence.wgsl");
/// The hook that chooses among the views of directional frames.
pub const HOOK_VIEWS: &str = wgsl!("hook_views.wgsl");
/// The hook that plays looping clips.
pub const HOOK_LOOPS: &str = wgsl!("hook_loops.wgsl");
/// The hook that runs a custom shader.
pub const HOOK_CUSTOM: &str = wgsl!("hook_custom.wgsl");
/// What a custom shader is told.
pub const CUSTOM_INTERFACE: &str = wgsl!("custom_interface.wgsl");
/// Where a custom shader's parameters come from.
pub const CUSTOM_PARAMS: &str = wgsl!("custom_params.wgsl");
/// What a custom shader is checked against.
pub const CUSTOM_CHECK: &str = wgsl!("custom_check.wgsl");
/// Places the quads of a 2D layer on the screen.
pub const PLACE_FLAT: &str = wgsl!("positions_flat_buffer.wgsl", "place_flat.wgsl");
/// The compute shader that writes scattered changes into a column.
pub const SCATTER: &str = wgsl!("scatter.wgsl");
/// The compute shaders of the stable radix sort.
pub const SORT: &str = wgsl!("sort.wgsl");
/// The compute shader that gives the sprites of a y-sorted layer their keys.
pub const Y_KEYS: &str = wgsl!("float_key.wgsl", "y_keys.wgsl");
