//! The pieces for a device that keeps arrays in textures.

/// Each reader of storage buffers, and the reader of textures that takes its place. A piece that reads an array starts with
/// its reader, and nothing else in it knows what the array is kept in.
pub const READERS: [[&str; 2]; 4] = [
    // Every module has frames, so this one brings what the others call.
    [wgsl!("frames_buffer.wgsl"), wgsl!("array_texels.wgsl", "frames_texture.wgsl")],
    [wgsl!("slots_buffer.wgsl"), wgsl!("slots_texture.wgsl")],
    [wgsl!("positions_flat_buffer.wgsl"), wgsl!("positions_flat_texture.wgsl")],
    [wgsl!("positions_spatial_buffer.wgsl"), wgsl!("positions_spatial_texture.wgsl")],
];
/// The shaders that write scattered changes into a column.
pub const PLOT: &str = wgsl!("plot.wgsl");
