use std::ops::Range;

use spriggan_engine_core::{Counted, Frame, Gpu, GpuError, GpuId, Receipt};

#[cfg(feature = "webgl2")]
use crate::plot::Plot;
#[cfg(feature = "compute")]
use crate::scatter::Scatter;
use crate::{
    ArrayStorage, Cursor, GpuColumn,
    route::{Route, cheapest_route},
};

/// An array that shaders read. It needs no GPU to make.
///
/// It keeps one [`ArrayStorage`] until it has to grow. On another device, or after a frame that wrote to it was abandoned, it
/// starts afresh, so whatever keeps one survives device loss.
#[derive(Debug, Default)]
pub struct GpuArray {
    storage: Option<(GpuId, Counted<ArrayStorage>)>,
    /// Of the last frame that wrote to it, if any has.
    written: Option<Receipt>,
    /// The columns that it is a copy of, end to end.
    parts: Vec<Part>,
    revision: u64,
    #[cfg(feature = "compute")]
    scatter: Scatter,
    #[cfg(feature = "webgl2")]
    plot: Plot,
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
    pub fn update(&mut self, frame: &mut Frame<'_>, columns: &[GpuColumn<'_>]) -> Result<&ArrayStorage, GpuError> {
        let (gpu, fits) = (frame.gpu(), |(part, column): (&Part, &GpuColumn<'_>)| {
            part.room.start + column.bytes.len() as u64 <= part.room.end
        });
        if self.storage(gpu).is_none() || self.parts.len() != columns.len() || !self.parts.iter().zip(columns).all(fits)
        {
            self.lay_out(gpu, columns)?;
        }
        for (index, column) in columns.iter().enumerate() {
            // The cursor moves only once the changes are on their way.
            let Part { room, mut cursor } = self.parts[index].clone();
            let mut changes = column.changes_since(&mut cursor);
            if let Some((_, storage)) = self.storage.as_ref().filter(|_| !changes.is_empty()) {
                (self.written, self.revision) = (Some(frame.receipt()), self.revision + 1);
                let mut copy = |slots: Range<usize>| {
                    let part = slots.start * column.stride..slots.end * column.stride;
                    storage.upload_part(frame, room.start, column.bytes, part)
                };
                let can_scatter = gpu.capabilities().keeps_arrays_in_textures();
                #[cfg(feature = "compute")]
                let can_scatter = can_scatter || Scatter::runs_on(gpu);
                match (cheapest_route(changes.clone(), column.stride, can_scatter), &**storage) {
                    (Route::Span(span), _) => copy(span)?,
                    #[cfg(feature = "compute")]
                    (Route::Scatter, ArrayStorage::Buffer(buffer)) => {
                        self.scatter.send(frame, (buffer, room.start), column, changes)?;
                    }
                    #[cfg(feature = "webgl2")]
                    (Route::Scatter, ArrayStorage::Texture(view)) => {
                        self.plot.send(frame, (view, room.start), column, changes)?;
                    }
                    _ => changes.try_for_each(copy)?,
                }
            }
            self.parts[index].cursor = cursor;
        }
        self.made()
    }

    /// Makes room for `bytes` that the caller will write. In new storage, that is the next power of two.
    ///
    /// # Errors
    ///
    /// As for [`update`](Self::update).
    pub fn reserve(&mut self, gpu: &Gpu, bytes: u64) -> Result<&ArrayStorage, GpuError> {
        if self.storage(gpu).is_none_or(|storage| storage.size() < bytes) {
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
    pub fn overwrite(&mut self, frame: &Frame<'_>, bytes: u64) -> Result<&ArrayStorage, GpuError> {
        self.reserve(frame.gpu(), bytes)?;
        (self.written, self.revision) = (Some(frame.receipt()), self.revision + 1);
        self.made()
    }

    /// Its storage, unless that is on another device or has missed a write.
    pub fn storage(&self, gpu: &Gpu) -> Option<&ArrayStorage> {
        let (made_on, storage) = self.storage.as_ref()?;
        (*made_on == gpu.id() && self.written.as_ref().is_none_or(|receipt| receipt.is_good(gpu))).then_some(storage)
    }

    /// Where each column starts, in bytes.
    pub fn offsets(&self) -> impl Iterator<Item = u64> {
        self.parts.iter().map(|part| part.room.start)
    }

    /// A number that grows whenever its storage or its contents change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn made(&self) -> Result<&ArrayStorage, GpuError> {
        let Some((_, storage)) = &self.storage else { return Err(GpuError::DeviceLost) };
        Ok(storage)
    }

    fn lay_out(&mut self, gpu: &Gpu, columns: &[GpuColumn<'_>]) -> Result<(), GpuError> {
        let tight = |column: &GpuColumn<'_>| ArrayStorage::round_up(gpu, column.bytes.len() as u64);
        let roomy = |column: &GpuColumn<'_>| ArrayStorage::round_up(gpu, (column.capacity * column.stride) as u64);
        let (mut needed, mut wanted) = (0, 0);
        for column in columns {
            (needed, wanted) = (needed + tight(column), wanted + roomy(column));
        }
        // One column may follow whatever was there. Several may not, since draws that were prepared earlier know where
        // each started.
        let kept = self.storage(gpu).map(ArrayStorage::size).filter(|&size| size >= needed && columns.len() == 1);
        // Spare capacity alone must not run into the device's limit.
        let size = kept.unwrap_or(wanted.min(gpu.capabilities().max_array_bytes() / 4 * 4).max(needed));
        if kept.is_none() || self.parts.len() > 1 {
            self.replace(gpu, size)?;
        }
        self.parts.clear();
        let mut start = 0;
        for (column, later) in columns.iter().zip((0..columns.len()).rev()) {
            let room = if size >= wanted { roomy(column) } else { tight(column) };
            let end = if later == 0 { size } else { start + room };
            self.parts.push(Part { room: start..end, cursor: Cursor::default() });
            start = end;
        }
        Ok(())
    }

    fn replace(&mut self, gpu: &Gpu, size: u64) -> Result<(), GpuError> {
        *self = Self { revision: self.revision + 1, ..Self::default() };
        self.storage = Some((gpu.id(), ArrayStorage::new(gpu, size)?));
        Ok(())
    }
}
