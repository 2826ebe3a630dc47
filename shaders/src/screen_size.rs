//! Sprites that are sized in pixels of the screen. Their hook is one piece of each pair.

/// For a layer.
pub const SCREEN_SIZE_FLAT: &str = wgsl!("screen_size.wgsl", "screen_size_flat.wgsl");
/// For a billboard system.
pub const SCREEN_SIZE_SPATIAL: &str = wgsl!("screen_size.wgsl", "screen_size_spatial.wgsl");
/// Where some sprites have rules of their own.
pub const SCREEN_SIZE_OWN: &str = wgsl!("screen_size_own.wgsl");
/// Where none has.
pub const SCREEN_SIZE_SHARED: &str = wgsl!("screen_size_shared.wgsl");
/// Where some are shapes, meshes or emitters.
pub const SCREEN_SIZE_RECORDS: &str = wgsl!("screen_size_records.wgsl");
/// Where none is.
pub const SCREEN_SIZE_FRAMES: &str = wgsl!("screen_size_frames.wgsl");
