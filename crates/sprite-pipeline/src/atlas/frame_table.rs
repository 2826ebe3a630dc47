use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{Frame, Gpu, GpuError, PixelRect, Vec2};
use spriggan_gpu_array::{ArrayStorage, GpuArray};
use spriggan_sprite_atlas::{AtlasContents, AtlasFrame, FrameId, Turn};

use super::texture::Spot;

const STORED_SWAPPED: u32 = 1;
const STORED_MIRRORED_X: u32 = 2;
const STORED_MIRRORED_Y: u32 = 4;
const SOLID: u32 = 8;
const TOP_LEVEL_SHIFT: u32 = 8;
/// A frame's layer has the number of its texture above this bit.
pub(crate) const TEXTURE_SHIFT: u32 = 16;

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
    fn new(frame: &AtlasFrame, (page, top_level): (Spot, u32), is_solid: bool) -> Self {
        let (start, end) = (page.origin + frame.rect.origin, page.origin + frame.rect.end());
        let top_level = frame.rect.size.min_element().max(1).ilog2().min(top_level);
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
            layer: page.layer,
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
}

impl FrameTable {
    /// Uploads the frames that are new or have changed. `locate` gives where a page is and its coarsest mip level, or nothing
    /// if its frames are to be clear.
    pub(super) fn update(
        &mut self,
        frame: &mut Frame<'_>,
        contents: &AtlasContents,
        locate: impl Fn(usize) -> Option<(Spot, u32)>,
    ) -> Result<(), GpuError> {
        let frames = contents.frames();
        let edited = contents.frame_edits().since(self.edit_count).filter(|_| self.has_room(frame.gpu(), contents));
        let storage = self.array.reserve(frame.gpu(), bytes_of(frames.len()))?;
        let record = |index: usize| {
            let (mut own, is_solid) = (frames[index], index == FrameId::SOLID.index() as usize);
            let page = locate(own.page);
            if page.is_none() && !is_solid {
                own.rect = PixelRect::default();
            }
            FrameRecord::new(&own, page.unwrap_or_default(), is_solid)
        };
        let mut write = |indices: Range<usize>| {
            let (offset, records) = (bytes_of(indices.start), indices.map(record).collect::<Vec<_>>());
            storage.write(frame.gpu().queue(), offset, bytemuck::cast_slice(&records));
            frame.stats_mut().upload_bytes += bytes_of(records.len());
        };
        write(edited.map_or(0, |_| self.len)..frames.len());
        edited.unwrap_or_default().iter().for_each(|run| write(run.start as usize..run.end as usize));
        (self.len, self.edit_count) = (frames.len(), contents.frame_edits().count());
        Ok(())
    }

    pub(super) fn has_room(&self, gpu: &Gpu, contents: &AtlasContents) -> bool {
        self.array.storage(gpu).is_some_and(|storage| storage.size() >= bytes_of(contents.frames().len()))
    }

    /// Copies it on the GPU, to where there is room for all of the frames. Whoever has the old storage sees no more changes.
    #[cfg(feature = "streaming")]
    pub(super) fn move_to_new_storage(
        &mut self,
        frame: &mut Frame<'_>,
        contents: &AtlasContents,
    ) -> Result<(), GpuError> {
        let mut array = GpuArray::default();
        if let Some(old) = self.array.storage(frame.gpu()) {
            let new = array.reserve(frame.gpu(), bytes_of(contents.frames().len()))?;
            frame.copy_ahead(|encoder| old.copy_to(encoder, new, bytes_of(self.len)))?;
        }
        self.array = array;
        Ok(())
    }

    pub(super) fn storage(&self, gpu: &Gpu) -> Option<&ArrayStorage> {
        self.array.storage(gpu)
    }
}

fn bytes_of(records: usize) -> u64 {
    (records * size_of::<FrameRecord>()) as u64
}
