//! The pieces that leave out what is out of view or hidden.

/// Tells whether a quad is in view. It is appended to a draw's module, and an entry point to that.
pub const CULL_VIEW: &str = wgsl!("cull.wgsl", "cull_view.wgsl");
/// The entry point that marks the quads that are.
pub const CULL_MARK: &str = wgsl!("cull_mark.wgsl");
/// The compute shader that lists what was marked.
pub const CULL_COMPACT: &str = wgsl!("cull.wgsl", "cull_compact.wgsl");

/// Tells whether later quads hide one.
pub const OCCLUSION_TEST: &str = wgsl!("occlusion_grid.wgsl", "occlusion_test.wgsl");
/// Completes that for a layer.
pub const OCCLUSION_BY_ORDER: &str = wgsl!("occlusion_by_order.wgsl");
/// Completes it for billboards.
pub const OCCLUSION_BY_DEPTH: &str = wgsl!("float_key.wgsl", "occlusion_by_depth.wgsl");
/// The entry point that marks the quads that are in view and not hidden.
pub const OCCLUSION_MARK: &str = wgsl!("occlusion_mark.wgsl");
/// The entry point that notes what quads cover.
pub const OCCLUSION_COVER: &str = wgsl!("mask.wgsl", "occlusion_cover.wgsl");
/// The compute shader that carries that between the levels of the grid.
pub const OCCLUSION_REDUCE: &str = wgsl!("occlusion_grid.wgsl", "occlusion_reduce.wgsl");
/// The entry point that finds where an atlas's frames are opaque.
pub const MASK_SCAN: &str = wgsl!("mask.wgsl", "mask_scan.wgsl");
