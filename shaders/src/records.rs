//! Sprites that are more than a picture: shapes, meshes and emitters.

/// What their hooks share.
pub const RECORDS: &str = wgsl!("records.wgsl");
/// Takes the place of [`QUAD`](crate::QUAD), in a draw where some slots have many quads.
pub const QUAD_IN_PIECES: &str = wgsl!("slots_buffer.wgsl", "quad.wgsl", "pieces.wgsl", "arrays.wgsl");
/// What the plain path needs besides, in such a draw.
pub const PIECES_PLAIN: &str = wgsl!("pieces_plain.wgsl");
/// Takes the place of the hooked path's [`shade`](crate::HookedPath::shade) there.
pub const PIECES_HOOKED: &str =
    wgsl!("locate.wgsl", "scroll.wgsl", "shade_hooked.wgsl", "main_pieces.wgsl", "varyings.wgsl");
/// The hook that draws shapes.
pub const HOOK_SHAPE: &str = wgsl!("shape.wgsl", "shape_coverage.wgsl", "shape_paint.wgsl");
/// Completes it in a store that has had a path.
pub const SHAPE_OUTLINES: &str = wgsl!("shape_outlines.wgsl");
/// Completes it in any other.
pub const SHAPE_NO_OUTLINES: &str = wgsl!("shape_no_outlines.wgsl");
/// The hook that draws textured meshes.
pub const HOOK_MESH: &str = wgsl!("hook_mesh.wgsl");
/// The hook that draws a layer's particles.
pub const HOOK_PARTICLES_FLAT: &str = wgsl!("particles.wgsl", "particles_flat.wgsl");
/// The hook that draws a billboard system's.
pub const HOOK_PARTICLES_SPATIAL: &str = wgsl!("particles.wgsl", "particles_spatial.wgsl");
