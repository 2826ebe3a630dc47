//! The hooks of the sprite effects.

/// The hook that flashes.
pub const EFFECT_FLASH: &str = wgsl!("effect_flash.wgsl");
/// The hook that squashes and stretches.
pub const EFFECT_SQUASH: &str = wgsl!("effect_squash.wgsl");
/// The hook that shakes.
pub const EFFECT_SHAKE: &str = wgsl!("effect_shake.wgsl");
/// The hook that swaps palettes.
pub const EFFECT_PALETTE: &str = wgsl!("effect_palette.wgsl");
/// The hook that dissolves.
pub const EFFECT_DISSOLVE: &str = wgsl!("effect_dissolve.wgsl");
/// What completes it in a store where no container has dissolved.
pub const EFFECT_DISSOLVE_ALONE: &str = wgsl!("effect_dissolve_alone.wgsl");
/// What completes it in one where a container has.
pub const EFFECT_DISSOLVE_GROUPS: &str = wgsl!("effect_dissolve_groups.wgsl");
/// The hook that fills silhouettes.
pub const EFFECT_SILHOUETTE: &str = wgsl!("effect_silhouette.wgsl");
/// The hook that outlines.
pub const EFFECT_OUTLINE: &str = wgsl!("effect_outline.wgsl");
/// What completes it in a store where no container has had an outline.
pub const EFFECT_OUTLINE_ALONE: &str = wgsl!("effect_outline_alone.wgsl");
/// What completes it in one where a container has.
pub const EFFECT_OUTLINE_GROUPS: &str = wgsl!("effect_outline_groups.wgsl");
