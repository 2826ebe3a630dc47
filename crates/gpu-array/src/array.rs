use std::ops::Range;

use spriggan_engine_core::{
    Frame, Gpu, GpuBuffer, GpuError, GpuId, Receipt,
    wgpu::{self, BufferUsages},
};

#[cfg(feature = "compute")]
use crate::scatter::Scatter;
use crate::{
    Cursor, GpuColumn,
    route::{Route, cheapest_route},
};

const USAGE: BufferUsages =
    BufferUsages::STORAGE.union(BufferUsages::VERTEX).union(BufferUsages::COPY_SRC).union(BufferUsages::COPY_DST);

/// An array that shaders read as a storage buffer or a vertex buffer. It needs no GPU to make.
///
/// It stays one buffer until it has to grow. On another device, or after a frame that wrote to it was abandoned, it
/// starts afresh, so whatever keeps one survives device loss.
#[derive(Debug, Default)]
pub struct GpuArray {
    buffer: Option<(GpuId, GpuBuffer)>,
    /// Of the last frame that wrote to it, if any has.
    written: Option<Receipt>,
    /// The columns that it is a copy of, end to end.
    parts: Vec<Part>,
    revision: u64,
    #[cfg(feature = "compute")]
    scatter: Scatter,
}

#[derive(Clone, Debug)]
struct Part {
    room: Range<u64>,
    cursor: Cursor,
}

impl GpuArray {
    /// Makes it a copy of `columns`, end to end, from this point of the frame on. It uploads only what has changed, and
    /// has as much room to spare as they do.
    ///
    /// # Errors
    ///
    /// They are over the device's limit, or the device is lost or out of memory.
    #[inline(never)]
    pub fn update(&mut self, frame: &mut Frame<'_>, columns: &[GpuColumn<'_>]) -> Result<&wgpu::Buffer, GpuError> {
        let (gpu, fits) = (frame.gpu(), |(part, column): (&Part, &GpuColumn<'_>)| {
            part.room.start + column.bytes.len() as u64 <= part.room.end
        });
        if self.buffer(gpu).is_none() || self.parts.len() != columns.len() || !self.parts.iter().zip(columns).all(fits)
        {
            self.lay_out(gpu, columns)?;
        }
        for (index, column) in columns.iter().enumerate() {
            // The cursor moves only once the changes are on their way.
            let Part { room, mut cursor } = self.parts[index].clone();
            let mut changes = column.changes_since(&mut cursor);
            if let Some((_, buffer)) = self.buffer.as_ref().filter(|_| !changes.is_empty()) {
                (self.written, self.revision) = (Some(frame.receipt()), self.revision + 1);
                let mut copy = |slots: Range<usize>| {
                    let bytes = slots.start * column.stride..slots.end * column.stride;
                    frame.upload(buffer, room.start + bytes.start as u64, &column.bytes[bytes])
                };
                let can_scatter = cfg_select! { feature = "compute" => Scatter::runs_on(gpu), _ => false };
                match cheapest_route(changes.clone(), column.stride, can_scatter) {
                    Route::Span(span) => copy(span)?,
                    #[cfg(feature = "compute")]
                    Route::Scatter => self.scatter.send(frame, (buffer, room.start), column, changes)?,
                    _ => changes.try_for_each(copy)?,
                }
            }
            self.parts[index].cursor = cursor;
        }
        self.made()
    }

    /// Makes room for `bytes` that the caller will write. In a new buffer, that is the next power of two.
    ///
    /// # Errors
    ///
    /// As for [`update`](Self::update).
    pub fn reserve(&mut self, gpu: &Gpu, bytes: u64) -> Result<&wgpu::Buffer, GpuError> {
        if self.buffer(gpu).is_none_or(|buffer| buffer.size() < bytes) {
            self.replace(gpu, bytes.next_power_of_two().min(gpu.capabilities().max_array_bytes() / 4 * 4).max(bytes))?;
        }
        self.parts.clear();
        self.made()
    }

    /// Like [`reserve`](Self::reserve), for contents that last only if this frame is submitted.
    ///
    /// # Errors
    ///
    /// As for [`update`](Self::update).
    pub fn overwrite(&mut self, frame: &Frame<'_>, bytes: u64) -> Result<&wgpu::Buffer, GpuError> {
        self.reserve(frame.gpu(), bytes)?;
        (self.written, self.revision) = (Some(frame.receipt()), self.revision + 1);
        self.made()
    }

    /// Its buffer, unless that is on another device or has missed a write.
    pub fn buffer(&self, gpu: &Gpu) -> Option<&wgpu::Buffer> {
        let (made_on, buffer) = self.buffer.as_ref()?;
        (*made_on == gpu.id() && self.written.as_ref().is_none_or(|receipt| receipt.is_good(gpu))).then_some(buffer)
    }

    /// Where each column starts, in bytes.
    pub fn offsets(&self) -> impl Iterator<Item = u64> {
        self.parts.iter().map(|part| part.room.start)
    }

    /// A number that grows whenever its buffer or its contents change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn made(&self) -> Result<&wgpu::Buffer, GpuError> {
        let Some((_, buffer)) = &self.buffer else { return Err(GpuError::DeviceLost) };
        Ok(buffer)
    }

    fn lay_out(&mut self, gpu: &Gpu, columns: &[GpuColumn<'_>]) -> Result<(), GpuError> {
        let roomy = |column: &GpuColumn<'_>| (column.capacity * column.stride) as u64;
        let (mut needed, mut wanted) = (0, 0);
        for column in columns {
            (needed, wanted) = (needed + column.bytes.len() as u64, wanted + roomy(column));
        }
        // One column may follow whatever was there. Several may not, since draws that were prepared earlier know where
        // each started.
        let kept = self.buffer(gpu).map(wgpu::Buffer::size).filter(|&size| size >= needed && columns.len() == 1);
        // Spare capacity alone must not run into the device's limit.
        let size = kept.unwrap_or(wanted.min(gpu.capabilities().max_array_bytes() / 4 * 4).max(needed));
        if kept.is_none() || self.parts.len() > 1 {
            self.replace(gpu, size)?;
        }
        self.parts.clear();
        let mut start = 0;
        for (column, later) in columns.iter().zip((0..columns.len()).rev()) {
            let room = if size >= wanted { roomy(column) } else { column.bytes.len() as u64 };
            let end = if later == 0 { size } else { start + room };
            self.parts.push(Part { room: start..end, cursor: Cursor::default() });
            start = end;
        }
        Ok(())
    }

    fn replace(&mut self, gpu: &Gpu, size: u64) -> Result<(), GpuError> {
        *self = Self { revision: self.revision + 1, ..Self::default() };
        // An empty buffer cannot be bound.
        self.buffer = Some((gpu.id(), gpu.create_buffer("array", size.max(4), USAGE)?));
        Ok(())
    }
}
