//! Draw order: a stable sort of slots by `u32` keys, on the CPU or in compute shaders. Both give the same order, ties
//! included, so a scene looks the same whichever runs.
//!
//! | Type | Keys are | The order ends up |
//! |---|---|---|
//! | [`CpuSorter`] | in a slice | in a slice |
//! | [`Sorter`] | in a slice | in a buffer, sorted wherever that is quicker |
//! | [`GpuSorter`] | in a buffer | in a buffer |
//!
//! ```
//! use spriggan_engine_core::{Gpu, GpuError};
//! use spriggan_sprite_sort::{CpuSorter, SortInput, Sorter, float_key};
//!
//! let keys = [30.0, -10.0, 20.0, 20.0].map(float_key);
//! assert_eq!(CpuSorter::default().sort(SortInput::new(&keys)), [1, 2, 3, 0]);
//!
//! // A sequence chooses the slots, and breaks their ties.
//! let input = SortInput::new(&keys).in_sequence(&[3, 0, 2], 1);
//! assert_eq!(CpuSorter::default().sort(input), [3, 2, 0]);
//!
//! let gpu = Gpu::new()?;
//! let mut encoder = gpu.device().create_command_encoder(&Default::default());
//! let mut sorter = Sorter::default();
//! gpu.record(&mut encoder, |frame| sorter.sort(frame, input))?;
//! gpu.queue().submit([encoder.finish()]);
//! assert!(sorter.order(&gpu).is_some());
//! # Ok::<(), GpuError>(())
//! ```

mod cpu;
mod gpu;
mod input;
mod kernels;
mod key;
mod sorter;
#[cfg(test)]
mod tests;

pub use crate::{
    cpu::CpuSorter,
    gpu::GpuSorter,
    input::{GpuSortInput, SortInput},
    key::float_key,
    sorter::{SortMethod, Sorter},
};
