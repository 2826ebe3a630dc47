//! The pieces of 3D scenes.

/// A scene's camera, light and fog.
pub const SCENE: &str = wgsl!("scene.wgsl");
/// A fragment of the pick pass.
pub const PICKED: &str = wgsl!("picked.wgsl");
/// Plain meshes.
pub const MESH: &str = wgsl!("mesh.wgsl");
/// Lays a picture over a target of its own size.
pub const OVERLAY: &str = wgsl!("overlay.wgsl");
/// Places billboards in a scene.
pub const PLACE_BILLBOARD: &str = wgsl!("positions_spatial_buffer.wgsl", "place_billboard.wgsl");
/// Turns all of a system's billboards alike.
pub const BASIS_SHARED: &str = wgsl!("basis_shared.wgsl");
/// Turns each billboard in its own way.
pub const BASIS_OWN: &str = wgsl!("basis_own.wgsl");
/// Gives all of a system's billboards one cutoff, filter and lighting.
pub const STYLE_SHARED: &str = wgsl!("style_shared.wgsl");
/// Gives each billboard its own.
pub const STYLE_OWN: &str = wgsl!("style_own.wgsl");
/// Cuts billboards out.
pub const KEEP_CUTOUT: &str = wgsl!("keep_cutout.wgsl");
/// The stages of billboards that take light and fog.
pub const STAGES_LIT: &str = wgsl!("stages_billboard.wgsl", "soft_none.wgsl", "finish_lit.wgsl", "finish_fogged.wgsl");
/// The same as those, for billboards that fade in front of what is solid.
pub const STAGES_SOFT_LIT: &str =
    wgsl!("stages_billboard.wgsl", "soft_depth.wgsl", "finish_lit.wgsl", "finish_fogged.wgsl");
/// The same as [`STAGES_FOGGED`](crate::STAGES_FOGGED), for such billboards.
pub const STAGES_SOFT_FOGGED: &str =
    wgsl!("stages_billboard.wgsl", "soft_depth.wgsl", "finish_unlit.wgsl", "finish_fogged.wgsl");
/// The stages of billboards in the pick pass.
pub const STAGES_PICKED: &str =
    wgsl!("stages_billboard.wgsl", "soft_none.wgsl", "finish_unlit.wgsl", "finish_picked.wgsl", "picked.wgsl");
/// The compute shader that gives billboards their sort keys.
pub const DEPTH_KEYS: &str = wgsl!("float_key.wgsl", "depth_keys.wgsl");
/// The hook that gives the sprites of a hosted layer their depths.
pub const HOOK_HOSTED: &str = wgsl!("hook_hosted.wgsl");
/// The stages of a hosted layer in the pick pass.
pub const STAGES_HOSTED_PICK: &str = wgsl!("finish_hosted_pick.wgsl");
/// The hook that hides billboards with what they follow.
pub const HOOK_FOLLOWED: &str = wgsl!("hook_followed.wgsl");
/// Places billboards by their positions alone.
pub const ANCHOR_NEAR: &str = wgsl!("anchor_near.wgsl");
/// Places billboards that may be far from their system's origin.
pub const ANCHOR_FAR: &str = wgsl!("anchor_far.wgsl");
