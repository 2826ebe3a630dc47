//! Arrays that live on the CPU and are read on the GPU. A [`Tracked`] array logs its changes, each reader follows that log
//! with a [`Cursor`] of its own, and a [`GpuArray`] is the reader that uploads them.
//!
//! ```
//! use spriggan_engine_core::{Gpu, GpuError, RenderTexture};
//! use spriggan_gpu_array::{GpuArray, Tracked};
//!
//! let (gpu, target) = (Gpu::new()?, RenderTexture::new([1, 1]));
//! let (mut heights, mut copy) = (Tracked::default(), GpuArray::default());
//! let mut upload = |heights: &Tracked<f32>| {
//!     gpu.render(&target, |frame| copy.update(frame, &[heights.for_gpu("heights")]).map(drop))
//! };
//!
//! heights.assign(&[0.0; 1000]);
//! assert_eq!(upload(&heights)?.upload_bytes, 4000);
//! heights.edit()[7] = 1.5;
//! assert_eq!(upload(&heights)?.upload_bytes, 4);
//! # Ok::<(), GpuError>(())
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]

mod array;
mod changes;
#[cfg(feature = "webgl2")]
mod plot;
mod route;
#[cfg(feature = "compute")]
mod scatter;
mod slot_change;
mod storage;
#[cfg(feature = "webgl2")]
mod texels;
mod tracked;

pub use crate::{
    array::GpuArray,
    changes::{Changes, Cursor},
    slot_change::SlotChange,
    storage::ArrayStorage,
    tracked::{ColumnMut, GpuColumn, Tracked},
};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::changes::{BLOCK, Memo};
