use bytemuck::NoUninit;
use spriggan_sprite_atlas::{AtlasContents, ClipId, FrameId};
use spriggan_sprite_store::{Attribute, GpuColumn, SlotChange, Tracked};

use super::reel::{Reel, ReelRow, TIME_BITS, has_one_size};
use crate::{
    playhead::{Playhead, Reached},
    timer::{Deltas, Pace, STRIDE, Timer},
};

/// A sprite's row has a byte for its clock, and zero there is none.
pub(super) const MOST_CLOCKS: usize = 255;
/// In place of a time: the slot has been turned away, and does not ask again until what it plays is changed.
const REFUSED: u128 = u128::MAX;

/// A clock's time within its cycle, and the first and the last row of its reel.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
pub(super) struct ClockRow([u32; 4]);

impl Attribute for ClockRow {
    const NAME: &'static str = "loop_clocks";
    const DEFAULT: Self = Self([0; 4]);
}

/// The time of all the sprites that play one reel at one pace.
#[derive(Debug)]
struct Clock {
    reel: usize,
    pace: Pace,
    time: u128,
    sprites: usize,
}

/// Where a sprite on a clock has got to.
pub(crate) struct Now {
    pub(crate) playhead: Playhead,
    pub(crate) timer: Timer,
    pub(crate) frame: FrameId,
}

/// The sprites of one store that are on clocks.
#[derive(Debug, Default)]
pub(crate) struct Loops {
    /// For each slot, how far it is ahead of its clock, under that clock's number plus one.
    rows: Tracked<u64>,
    /// For each slot, its clock's time when it joined.
    joined: Vec<u128>,
    /// For each stride of slots, whether any of its timers may be running.
    is_awake: Vec<bool>,
    clocks: Vec<Clock>,
    reels: Vec<Reel>,
    pub(super) reel_rows: Vec<ReelRow>,
    /// The atlas's, at the last step.
    frame_edits: u32,
}

impl Loops {
    pub(crate) fn follow(&mut self, change: SlotChange<'_>) {
        let old_len = self.joined.len();
        change.each_removed(old_len, |slot| {
            clock_of(self.rows[slot]).into_iter().for_each(|clock| self.clocks[clock].sprites -= 1);
        });
        self.rows.follow(change, 0);
        change.apply(&mut self.joined, || 0);
        self.is_awake.resize(self.joined.len().div_ceil(STRIDE), true);
        for run in change.disturbed(old_len, self.joined.len()).into_iter().filter(|run| !run.is_empty()) {
            self.is_awake[run.start / STRIDE..run.end.div_ceil(STRIDE)].fill(true);
        }
    }

    pub(crate) fn reserve(&mut self, capacity: usize) {
        self.rows.reserve(capacity);
        self.joined.reserve(capacity.saturating_sub(self.joined.len()));
        self.is_awake.reserve(capacity.div_ceil(STRIDE).saturating_sub(self.is_awake.len()));
    }

    pub(crate) fn for_gpu(&self) -> GpuColumn<'_> {
        self.rows.for_gpu("loops")
    }

    /// The frames that a shader may show.
    pub(crate) fn frames(&self) -> impl Iterator<Item = FrameId> {
        let playing = self.clocks.iter().filter(|clock| clock.sprites > 0);
        playing.flat_map(|clock| &self.reels[clock.reel].clip.frames).map(|&(frame, _)| frame)
    }

    pub(super) fn clock_rows(&self) -> impl ExactSizeIterator<Item = ClockRow> {
        self.clocks.iter().map(|clock| {
            let reel = &self.reels[clock.reel];
            let time = (clock.time % u128::from(reel.cycle)) as u64;
            ClockRow([time as u32, (time >> 32) as u32, reel.first_row as u32, reel.last_row as u32])
        })
    }

    /// Whether a clip's frames have come to differ in size, which its sprites would have to follow.
    pub(crate) fn has_resized_frame(&mut self, contents: &AtlasContents) -> bool {
        std::mem::replace(&mut self.frame_edits, contents.frame_edits().count()) != self.frame_edits
            && self.reels.iter().any(|reel| !has_one_size(&reel.clip, contents.frames()))
    }

    /// Forgets every clip, once all sprites have left.
    pub(crate) fn clear(&mut self) {
        self.clocks.clear();
        self.reels.clear();
        self.reel_rows.clear();
    }

    pub(crate) fn advance(&mut self, deltas: Deltas) {
        let playing = self.clocks.iter_mut().filter(|clock| clock.sprites > 0);
        playing.for_each(|clock| clock.time = clock.time.saturating_add(clock.pace.step(deltas)));
    }

    pub(crate) fn is_awake(&mut self, slot: usize) -> &mut bool {
        &mut self.is_awake[slot / STRIDE]
    }

    /// Puts a slot on a clock and stops its timer, if its clip suits.
    #[inline]
    pub(crate) fn offer(&mut self, slot: usize, cursor: &(ClipId, Playhead), timer: &mut Timer, atlas: &AtlasContents) {
        if cursor.1.loops_unheard() && timer.pace != Pace::STILL && self.joined[slot] != REFUSED {
            self.joined[slot] = self.join(slot, cursor, timer, atlas).unwrap_or(REFUSED);
        }
    }

    fn join(
        &mut self,
        slot: usize,
        (id, playhead): &(ClipId, Playhead),
        timer: &mut Timer,
        atlas: &AtlasContents,
    ) -> Option<u128> {
        let (clip, key) = (atlas.clips().get(*id).ok()?, (*id, playhead.way()));
        // A built-in frame has no size of its own, and an empty one makes a container.
        let has_pictures = clip.frames.iter().all(|(frame, _)| frame.atlas().is_some());
        if !has_pictures || !(playhead.keeps_size || has_one_size(clip, atlas.frames())) {
            return None;
        }
        let is_ours = |clock: &Clock| clock.pace == timer.pace && self.reels[clock.reel].key == key;
        let number = match self.clocks.iter().position(is_ours) {
            Some(found) => found,
            None => {
                let vacant = self.clocks.iter().position(|clock| clock.sprites == 0);
                let number = vacant.or((self.clocks.len() < MOST_CLOCKS).then_some(self.clocks.len()))?;
                let reel = self.reels.iter().position(|reel| reel.key == key).or_else(|| {
                    self.reels.push(Reel::new(key, clip, &mut self.reel_rows)?);
                    Some(self.reels.len() - 1)
                })?;
                let clock = Clock { reel, pace: timer.pace, time: 0, sprites: 0 };
                match self.clocks.get_mut(number) {
                    Some(vacant) => *vacant = clock,
                    None => self.clocks.push(clock),
                }
                number
            }
        };

        let clock = &mut self.clocks[number];
        let reel = &self.reels[clock.reel];
        let own = self.reel_rows[reel.first_row + playhead.place_in_cycle(clip.frames.len())].end() - timer.left;
        let ahead = (own + reel.cycle - (clock.time % u128::from(reel.cycle)) as u64) % reel.cycle;
        self.rows.edit()[slot] = (number as u64 + 1) << TIME_BITS | ahead;
        (clock.sprites, timer.pace) = (clock.sprites + 1, Pace::STILL);
        Some(clock.time)
    }

    /// Where a slot has got to, if it is on a clock, given the playhead and the timer that it joined with.
    pub(crate) fn now(&self, slot: usize, mut playhead: Playhead, timer: Timer) -> Option<Now> {
        let clock = &self.clocks[clock_of(self.rows[slot])?];
        let clip = &self.reels[clock.reel].clip;
        let into_frame = u128::from(playhead.frame_length(clip) - timer.left);
        let left = match playhead.run(clip, into_frame.saturating_add(clock.time - self.joined[slot]), &mut |_, _| {}) {
            Reached::Frame(left) => left,
            Reached::End(_) => 1,
        };
        Some(Now { playhead, timer: Timer { left, pace: clock.pace }, frame: clip.frames[playhead.frame as usize].0 })
    }

    /// Takes a slot off any clock. It may ask again when its frame ends.
    pub(crate) fn leave(&mut self, slot: usize) {
        if let Some(clock) = clock_of(self.rows[slot]) {
            self.clocks[clock].sprites -= 1;
            self.rows.edit()[slot] = 0;
        }
        (self.joined[slot], *self.is_awake(slot)) = (0, true);
    }
}

fn clock_of(row: u64) -> Option<usize> {
    ((row >> TIME_BITS) as usize).checked_sub(1)
}
