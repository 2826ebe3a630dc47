//! A layer whose positions are in a buffer of the program's.

use spriggan_engine_core::{Gpu, wgpu::BufferUsages};
use spriggan_size::{Result, layer, print_drawn_on};

fn main() -> Result {
    let (gpu, mut layer) = (Gpu::new()?, layer()?);
    let bytes = bytemuck::cast_slice(layer.columns().positions);
    let buffer = gpu.create_buffer("positions", bytes.len() as u64, BufferUsages::STORAGE | BufferUsages::COPY_DST)?;
    gpu.queue().write_buffer(&buffer, 0, bytes);
    layer.set_position_buffer(&gpu, &buffer)?;
    print_drawn_on(&gpu, &mut layer)
}
