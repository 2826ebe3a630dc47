use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{Frame, Gpu, GpuError, PixelRect, Vec2, wgpu};
use spriggan_gpu_array::GpuArray;
use spriggan_sprite_atlas::{AtlasContents, AtlasFrame, FrameId, Turn};

use super::{
    arrangement::Placement,
    pages::{Effect, Pages},
    texels::STREAMING,
};

const STORED_SWAPPED: u32 = 1;
const STORED_MIRRORED_X: u32 = 2;
const STORED_MIRRORED_Y: u32 = 4;
const SOLID: u32 = 8;
const TOP_LEVEL_SHIFT: u32 = 8;
/// A frame's layer has the number of its texture above this bit.
pub(super) const TEXTURE_SHIFT: u32 = 16;

#[cfg(test)]
pub(crate) const FLAGS: [(&str, u32); 5] = [
    ("STORED_SWAPPED", STORED_SWAPPED),
    ("STORED_MIRRORED_X", STORED_MIRRORED_X),
    ("STORED_MIRRORED_Y", STORED_MIRRORED_Y),
    ("SOLID", SOLID),
    ("TOP_LEVEL_SHIFT", TOP_LEVEL_SHIFT),
];

/// `Frame` in `quad.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FrameRecord {
    pub(crate) trim: [Vec2; 2],
    pub(crate) rect: [Vec2; 2],
    pub(crate) pivot: Vec2,
    pub(crate) layer: u32,
    pub(crate) flags: u32,
}

impl FrameRecord {
    fn new(frame: &AtlasFrame, page: Placement, is_solid: bool) -> Self {
        let (start, end) = (page.spot.origin + frame.rect.origin, page.spot.origin + frame.rect.end());
        let top_level = frame.rect.size.min_element().max(1).ilog2().min(page.footprint.top_level);
        let turn = match frame.turn {
            Turn::Upright => 0,
            Turn::Clockwise => STORED_SWAPPED | STORED_MIRRORED_X,
            Turn::Half => STORED_MIRRORED_X | STORED_MIRRORED_Y,
            Turn::Anticlockwise => STORED_SWAPPED | STORED_MIRRORED_Y,
        };
        Self {
            trim: frame.trim(),
            rect: [start.as_vec2(), end.as_vec2()],
            pivot: frame.pivot,
            layer: page.texture << TEXTURE_SHIFT | page.spot.layer,
            flags: turn | if is_solid { SOLID } else { 0 } | top_level << TOP_LEVEL_SHIFT,
        }
    }
}

/// Every frame of an atlas, so that a sprite needs only an index.
#[derive(Debug, Default)]
pub(super) struct FrameTable {
    array: GpuArray,
    len: usize,
    edit_count: u32,
    upheavals: u32,
}

impl FrameTable {
    /// Uploads the frames that are new or have changed, after `pages` have been updated with this effect.
    pub(super) fn update(
        &mut self,
        frame: &mut Frame<'_>,
        contents: &AtlasContents,
        (pages, effect): (&Pages, Effect),
    ) -> Result<(), GpuError> {
        let (frames, gpu) = (contents.frames(), frame.gpu());
        let bytes_of = |count: usize| (count * size_of::<FrameRecord>()) as u64;
        let edited = contents.frame_edits().since(self.edit_count).filter(|_| effect != Effect::Moved);
        // Draws that were prepared earlier keep the old table, which suits the textures that they keep too, and still has
        // the frames that have since been removed.
        let is_outdated = effect != Effect::None || self.upheavals != contents.upheavals();
        if is_outdated || self.array.buffer(gpu).is_none_or(|buffer| buffer.size() < bytes_of(frames.len())) {
            let (mut array, kept) = (GpuArray::default(), edited.filter(|_| STREAMING).map_or(0, |_| self.len));
            let new = array.reserve(gpu, bytes_of(frames.len()))?;
            if let Some(old) = self.array.buffer(gpu).filter(|_| kept > 0) {
                frame.copy_ahead(|encoder| encoder.copy_buffer_to_buffer(old, 0, new, 0, bytes_of(kept)))?;
            }
            (self.array, self.len) = (array, kept);
        }

        let record = |index: usize| {
            let (mut own, is_solid) = (frames[index], index == FrameId::SOLID.index() as usize);
            let page = contents.pages().get(own.page).and_then(|page| pages.placement(page.picture()));
            if STREAMING && page.is_none() && !is_solid {
                own.rect = PixelRect::default();
            }
            FrameRecord::new(&own, page.unwrap_or_default(), is_solid)
        };
        let buffer = self.array.reserve(gpu, 0)?;
        let mut write = |indices: Range<usize>| {
            let (offset, records) = (bytes_of(indices.start), indices.map(record).collect::<Vec<_>>());
            gpu.queue().write_buffer(buffer, offset, bytemuck::cast_slice(&records));
            frame.stats_mut().upload_bytes += bytes_of(records.len());
        };
        let known = edited.map_or(0, |_| self.len);
        write(known..frames.len());
        for run in edited.unwrap_or_default().iter().filter(|run| (run.start as usize) < known) {
            write(run.start as usize..run.end as usize);
        }
        (self.len, self.edit_count, self.upheavals) =
            (frames.len(), contents.frame_edits().count(), contents.upheavals());
        Ok(())
    }

    pub(super) fn buffer(&self, gpu: &Gpu) -> Option<&wgpu::Buffer> {
        self.array.buffer(gpu)
    }
}
