use bytemuck::NoUninit;
use spriggan_sprite_atlas::{AtlasFrame, Clip, ClipId, FrameId};
use spriggan_sprite_store::Attribute;

use crate::{playhead::Way, timer::frame_time};

/// A time within a cycle has so many bits, which is 72 seconds.
pub(super) const TIME_BITS: u32 = 56;

/// When a frame ends, and its index.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
pub(super) struct ReelRow([u32; 3]);

impl ReelRow {
    pub(super) fn end(self) -> u64 {
        u64::from(self.0[0]) | u64::from(self.0[1]) << 32
    }
}

impl Attribute for ReelRow {
    const NAME: &'static str = "loop_reels";
    const DEFAULT: Self = Self([0; 3]);
}

/// One cycle of a clip, as rows of a table.
#[derive(Debug)]
pub(super) struct Reel {
    pub(super) key: (ClipId, Way),
    /// As it was then, so that sprites can catch up after the atlas's has been rewritten.
    pub(super) clip: Clip,
    pub(super) first_row: usize,
    pub(super) last_row: usize,
    pub(super) cycle: u64,
}

impl Reel {
    /// Adds its rows to `table`, unless its cycle is too long.
    pub(super) fn new((id, way): (ClipId, Way), clip: &Clip, table: &mut Vec<ReelRow>) -> Option<Self> {
        let frames = way.cycle(clip.frames.len()).map(|number| clip.frames[number]);
        let cycle = frames.clone().try_fold(0, |sum: u64, (_, time)| sum.checked_add(frame_time(time)));
        let (cycle, first_row) = (cycle.filter(|cycle| cycle >> TIME_BITS == 0)?, table.len());
        table.extend(frames.scan(0, |end, (frame, time)| {
            *end += frame_time(time);
            Some(ReelRow([*end as u32, (*end >> 32) as u32, frame.index()]))
        }));
        Some(Self { key: (id, way), clip: clip.clone(), first_row, last_row: table.len() - 1, cycle })
    }
}

/// Whether a sprite that keeps its scale keeps its size too, all through a clip.
pub(super) fn has_one_size(clip: &Clip, frames: &[AtlasFrame]) -> bool {
    let size = |frame: FrameId| frames.get(frame.index() as usize).map(|frame| frame.source_size);
    clip.frames.iter().all(|&(frame, _)| size(frame) == size(clip.frames[0].0))
}
