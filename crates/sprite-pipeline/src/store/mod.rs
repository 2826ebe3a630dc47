//! The GPU copy of a store, which lives in the store and is shared by every view of it.

mod scatter;
mod upload;

use std::{any::Any, sync::Arc};

use spriggan_engine_core::{Bindings, Frame, GpuBuffer, GpuError, Receipt, wgpu};
use spriggan_sprite_store::{Family, GpuColumn, Slots};

use self::{scatter::Scatter, upload::upload};
use crate::{DrawError, compose::Extensions};

pub(crate) const MAX_COLUMNS: usize = 24;

/// What a draw needs of a store.
pub(crate) struct StoreBinding {
    pub(crate) positions: wgpu::Buffer,
    pub(crate) looks: wgpu::Buffer,
    pub(crate) extras: Option<wgpu::Buffer>,
    /// In words.
    pub(crate) column_starts: [u32; MAX_COLUMNS],
    pub(crate) extensions: Arc<Extensions>,
    /// Grows whenever the buffers' contents change.
    #[cfg(feature = "cull")]
    pub(crate) revision: u64,
}

#[derive(Debug, Default)]
struct StoreCopy {
    written: Receipt,
    shader_revision: Option<u64>,
    extensions: Arc<Extensions>,
    positions: Option<ColumnBuffer>,
    looks: Option<ColumnBuffer>,
    /// The optional columns, end to end, because a shader stage gets only eight buffers.
    extras: Option<ColumnBuffer>,
    /// In bytes: where each of them starts, and then where the last ends.
    extra_offsets: [u64; MAX_COLUMNS + 1],
    scatter: Scatter,
    #[cfg(feature = "cull")]
    bytes_uploaded: u64,
}

#[derive(Debug)]
struct ColumnBuffer {
    buffer: GpuBuffer,
    for_scatter: Bindings,
    /// Nothing has been uploaded to it, whatever its columns say has changed.
    is_blank: bool,
}

impl ColumnBuffer {
    fn new(frame: &Frame<'_>, label: &str, size: u64) -> Result<Self, GpuError> {
        let buffer =
            frame.gpu().create_buffer(label, size, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST)?;
        Ok(Self { buffer, for_scatter: Bindings::default(), is_blank: true })
    }
}

/// Brings a store's copy up to date ahead of its draw, and returns the storage buffer that starts with its positions.
pub fn upload_positions<F: Family>(frame: &mut Frame<'_>, slots: &mut Slots<F>) -> Result<wgpu::Buffer, DrawError> {
    Ok(bind(frame, slots)?.positions)
}

/// Brings the store's copy up to date.
#[inline(never)]
pub(crate) fn bind<F: Family>(frame: &mut Frame<'_>, slots: &mut Slots<F>) -> Result<StoreBinding, DrawError> {
    // After an error the copy is not put back, so the next frame starts afresh.
    let held = slots.gpu_copy.take().and_then(|copy| (copy as Box<dyn Any>).downcast::<StoreCopy>().ok());
    let mut copy = held.filter(|copy| copy.written.is_good(frame.gpu())).unwrap_or_default();

    if copy.shader_revision != Some(slots.shader_revision()) {
        let columns: Vec<_> = slots.for_gpu().1.map(|column| (column.name, column.stride)).collect();
        DrawError::check_count("optional columns", columns.len(), MAX_COLUMNS)?;
        copy.extensions = Arc::new(Extensions::new(&mut columns.into_iter(), slots.hooks()));
        (copy.shader_revision, copy.extras) = (Some(slots.shader_revision()), None);
    }
    copy.make_room_for_extras(frame, &mut slots.for_gpu().1)?;

    let uploaded_before = frame.stats_mut().upload_bytes;
    let ([positions, looks], extras) = slots.for_gpu();
    let binding = StoreBinding {
        positions: update_alone(frame, &mut copy.positions, &mut copy.scatter, positions)?,
        looks: update_alone(frame, &mut copy.looks, &mut copy.scatter, looks)?,
        extras: copy.update_extras(frame, &mut { extras })?,
        column_starts: std::array::from_fn(|column| (copy.extra_offsets[column] / 4) as u32),
        extensions: Arc::clone(&copy.extensions),
        #[cfg(feature = "cull")]
        revision: {
            copy.bytes_uploaded += frame.stats_mut().upload_bytes - uploaded_before;
            copy.bytes_uploaded
        },
    };
    if frame.stats_mut().upload_bytes > uploaded_before {
        copy.written = frame.receipt();
    }
    slots.gpu_copy = Some(copy);
    Ok(binding)
}

impl StoreCopy {
    fn make_room_for_extras(
        &mut self,
        frame: &Frame<'_>,
        columns: &mut dyn Iterator<Item = GpuColumn<'_>>,
    ) -> Result<(), GpuError> {
        let (mut roomy, mut tight) = ([0; MAX_COLUMNS + 1], [0; MAX_COLUMNS + 1]);
        let (mut count, mut all_fit) = (0, self.extras.is_some());
        for (index, column) in columns.enumerate() {
            all_fit &= self.extra_offsets[index] + column.bytes.len() as u64 <= self.extra_offsets[index + 1];
            count = index + 1;
            roomy[count] = roomy[index] + (column.capacity * column.stride) as u64;
            tight[count] = tight[index] + column.bytes.len() as u64;
        }
        // Spare capacity alone must not run into the device's limit.
        let offsets = if roomy[count] <= frame.gpu().max_storage_bytes() { roomy } else { tight };
        if !all_fit && offsets[count] > 0 {
            (self.extras, self.extra_offsets) = (Some(ColumnBuffer::new(frame, "extras", offsets[count])?), offsets);
        }
        Ok(())
    }

    fn update_extras(
        &mut self,
        frame: &mut Frame<'_>,
        columns: &mut dyn Iterator<Item = GpuColumn<'_>>,
    ) -> Result<Option<wgpu::Buffer>, GpuError> {
        let Some(extras) = &mut self.extras else { return Ok(None) };
        for (column, offset) in columns.zip(self.extra_offsets) {
            upload(frame, extras, offset, &mut self.scatter, column)?;
        }
        extras.is_blank = false;
        Ok(Some(extras.buffer.clone()))
    }
}

/// Updates a column that has a buffer to itself.
fn update_alone(
    frame: &mut Frame<'_>,
    held: &mut Option<ColumnBuffer>,
    scatter: &mut Scatter,
    column: GpuColumn<'_>,
) -> Result<wgpu::Buffer, GpuError> {
    let needed = column.bytes.len() as u64;
    let target = match held {
        Some(target) if target.buffer.size() >= needed => target,
        outgrown => {
            // Spare capacity alone must not run into the device's limit.
            let most = frame.gpu().max_storage_bytes() / column.stride as u64;
            let size = (most.min(column.capacity as u64) * column.stride as u64).max(needed);
            outgrown.insert(ColumnBuffer::new(frame, column.name, size)?)
        }
    };
    upload(frame, target, 0, scatter, column)?;
    target.is_blank = false;
    Ok(target.buffer.clone())
}
