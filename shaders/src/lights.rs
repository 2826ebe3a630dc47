//! Lights, normal maps and shadows.

/// Reads normal and emissive maps.
pub const LIGHT_MAPS: &str = wgsl!("light_maps.wgsl");
/// Reads those where the frame is read.
pub const LIGHT_MAP_POINT: &str = wgsl!("light_map_point.wgsl");
/// The same, in a store with [`HOOK_SMOOTH_PIXELS`](crate::HOOK_SMOOTH_PIXELS).
pub const LIGHT_MAP_POINT_SMOOTH: &str = wgsl!("light_map_point_smooth.wgsl");
/// Hands the light to a custom shader.
pub const LIGHT_TO_SHADER: &str = wgsl!("light_to_shader.wgsl");
/// The hooks that light a 2D layer.
pub const LIGHT_FLAT: &str = wgsl!("light_flat.wgsl", "light_sum.wgsl", "light_shadow.wgsl");
/// Lights all of a layer's sprites by the same rules.
pub const LIGHT_RULES_SHARED: &str = wgsl!("light_rules_shared.wgsl");
/// Lets each have its own.
pub const LIGHT_RULES_OWN: &str = wgsl!("light_rules_own.wgsl");
/// Gives all of a layer's sprites one y-sort bias.
pub const LIGHT_BIAS_SHARED: &str = wgsl!("light_bias_shared.wgsl");
/// Gives each its own.
pub const LIGHT_BIAS_OWN: &str = wgsl!("light_bias_own.wgsl");
/// The hooks that light billboards through their maps.
pub const LIGHT_BILLBOARD: &str = wgsl!("light_billboard.wgsl");
/// The stages of billboards that have those hooks.
pub const STAGES_FOGGED: &str =
    wgsl!("stages_billboard.wgsl", "soft_none.wgsl", "finish_unlit.wgsl", "finish_fogged.wgsl");
/// Lets a custom shader read the light.
pub const CUSTOM_LIGHT: &str = wgsl!("custom_light.wgsl");
/// What a custom shader that may do so is checked against.
pub const CUSTOM_CHECK_LIGHT: &str = wgsl!("custom_check.wgsl", "custom_check_light.wgsl");
