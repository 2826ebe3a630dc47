//! Where a clip has got to. It knows nothing of sprites.

use spriggan_sprite_atlas::{Clip, Direction, Repeat};

use crate::{Play, timer::frame_time};

/// With more frames than this to report in one step, whole cycles are reported once, with a count.
const MOST_REPORTED: u128 = 4096;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Playhead {
    /// The number of the frame, in the clip's own list.
    pub(crate) frame: u32,
    /// How many passes are behind it.
    pub(crate) pass: u64,
    /// It finishes at the end of this pass.
    last_pass: u64,
    pub(crate) keeps_size: bool,
    is_backward: bool,
    turns: bool,
    reports_frames: bool,
    reports_loops: bool,
}

/// Where a stretch of time leaves a playhead.
pub(crate) enum Reached {
    /// With this much of its frame left.
    Frame(u64),
    /// The end, with this much time over.
    End(u128),
}

impl Playhead {
    pub(crate) fn new<F, C>(clip: &Clip<F>, play: &Play<C>) -> Self {
        let direction = play.direction.unwrap_or(clip.direction);
        let is_backward = matches!(direction, Direction::Reverse | Direction::PingPongReverse);
        Self {
            frame: if is_backward { clip.frames.len() as u32 - 1 } else { 0 },
            pass: 0,
            last_pass: match play.repeat.unwrap_or(clip.repeat) {
                Repeat::Forever => u64::MAX,
                Repeat::Times(passes) => u64::from(passes.get()) - 1,
            },
            is_backward,
            turns: matches!(direction, Direction::PingPong | Direction::PingPongReverse) && clip.frames.len() > 1,
            keeps_size: play.keeps_size,
            reports_frames: play.reports_frames,
            reports_loops: play.reports_loops,
        }
    }

    /// A playhead `time` into a clip, with no events, and how much of its frame is left. Past the end, that is the last
    /// moment of the last frame, so that the next step finishes it.
    pub(crate) fn cued<F, C>(clip: &Clip<F>, play: &Play<C>, time: u128) -> (Self, u64) {
        let mut playhead = Self::new(clip, play);
        match playhead.run(clip, time, &mut |_, _| {}) {
            Reached::Frame(left) => (playhead, left),
            Reached::End(_) => (playhead, 1),
        }
    }

    /// Goes on in a clip that has been rewritten. It keeps its frame and its pass, as far as the clip has them.
    pub(crate) fn refit<F, C>(&mut self, clip: &Clip<F>, play: &Play<C>, has_queue: bool) {
        let new = Self::new(clip, play);
        let is_backward = if new.turns && self.turns { self.is_backward } else { new.is_backward };
        *self = Self { frame: self.frame.min(clip.frames.len() as u32 - 1), pass: self.pass, is_backward, ..new };
        self.last_pass = self.last_pass.max(self.pass);
        if has_queue {
            self.end_with_this_pass();
        }
    }

    /// Has an endless clip finish when its present pass does.
    pub(crate) fn end_with_this_pass(&mut self) {
        if self.last_pass == u64::MAX {
            self.last_pass = self.pass;
        }
    }

    /// Moves on to `time` after the start of its present frame. `report` is told what happens, and how many times.
    #[inline]
    pub(crate) fn run<F>(
        &mut self,
        clip: &Clip<F>,
        mut time: u128,
        report: &mut impl FnMut(ClipEventKind, u64),
    ) -> Reached {
        let mut has_skipped = false;
        loop {
            let length = self.frame_length(clip);
            if time < length.into() {
                return Reached::Frame(length - time as u64);
            }
            time -= u128::from(length);
            let pass = self.pass;
            if !self.move_on(clip, 1, report) {
                return Reached::End(time);
            }
            if self.pass != pass && !has_skipped && time >= self.frame_length(clip).into() {
                (time, has_skipped) = (self.skip_cycles(clip, time, report), true);
            }
        }
    }

    #[inline]
    pub(crate) fn frame_length<F>(&self, clip: &Clip<F>) -> u64 {
        frame_time(clip.frames[self.frame as usize].1)
    }

    /// Returns whether there was a next frame.
    #[inline]
    fn move_on<F>(&mut self, clip: &Clip<F>, times: u64, report: &mut impl FnMut(ClipEventKind, u64)) -> bool {
        let last = clip.frames.len() as u32 - 1;
        let is_at_end = self.frame == if self.is_backward { 0 } else { last };
        if is_at_end {
            if self.pass >= self.last_pass {
                return false;
            }
            self.pass += 1;
            self.is_backward ^= self.turns;
            if self.reports_loops {
                report(ClipEventKind::Looped, times);
            }
        }
        self.frame = match (is_at_end && !self.turns, self.is_backward) {
            (true, _) => last - self.frame,
            (false, true) => self.frame - 1,
            (false, false) => self.frame + 1,
        };
        if self.reports_frames {
            report(ClipEventKind::Frame(self.frame as usize), times);
        }
        true
    }

    /// From the start of a pass, goes round as many whole times as fit in `time`, and returns what is left of that.
    #[cold]
    fn skip_cycles<F>(&mut self, clip: &Clip<F>, time: u128, report: &mut impl FnMut(ClipEventKind, u64)) -> u128 {
        let (count, lengths) = (clip.frames.len(), clip.frames.iter().map(|frame| u128::from(frame_time(frame.1))));
        let between_ends = lengths.clone().take(count - 1).skip(1).sum::<u128>();
        let (cycle, frames, passes) = match self.turns {
            true => (lengths.sum::<u128>() + between_ends, 2 * count - 2, 2),
            false => (lengths.sum(), count, 1),
        };
        let cycles = (time / cycle).min(((self.last_pass - self.pass) / passes).into()) as u64;
        let is_reported = self.reports_frames || self.reports_loops;
        if cycles == 0 || (is_reported && u128::from(cycles) * frames as u128 <= MOST_REPORTED) {
            return time;
        }
        (0..frames).for_each(|_| _ = self.move_on(clip, cycles, report));
        self.pass += (cycles - 1) * passes;
        time - u128::from(cycles) * cycle
    }
}

/// The order in which an endless clip goes round its frames.
#[cfg(feature = "gpu-clips")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Forward,
    Backward,
    ThereAndBack,
}

#[cfg(feature = "gpu-clips")]
impl Way {
    /// The numbers of the frames of one cycle, for a clip of so many.
    pub(crate) fn cycle(self, count: usize) -> impl Iterator<Item = usize> + Clone {
        let (forward, backward) = match self {
            Self::Forward => (0..count, 0..0),
            Self::Backward => (0..0, 0..count),
            Self::ThereAndBack => (0..count, 1..count - 1),
        };
        forward.chain(backward.rev())
    }
}

#[cfg(feature = "gpu-clips")]
impl Playhead {
    /// Whether it never ends, and nobody is told where it is.
    #[inline]
    pub(crate) fn loops_unheard(&self) -> bool {
        self.last_pass == u64::MAX && !self.reports_frames && !self.reports_loops
    }

    pub(crate) fn way(&self) -> Way {
        match (self.turns, self.is_backward) {
            (true, _) => Way::ThereAndBack,
            (false, true) => Way::Backward,
            (false, false) => Way::Forward,
        }
    }

    /// Where its frame is in the [`cycle`](Way::cycle) of a clip of so many.
    pub(crate) fn place_in_cycle(&self, count: usize) -> usize {
        let frame = self.frame as usize;
        match (self.turns, self.is_backward) {
            (_, false) => frame,
            (false, true) => count - 1 - frame,
            (true, true) => (2 * count - 2 - frame) % (2 * count - 2),
        }
    }
}

/// What a [`ClipEvent`](crate::ClipEvent) tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClipEventKind {
    /// It moved on to the frame that has this number in the clip. See [`Play::report_frames`](crate::Play::report_frames).
    Frame(usize),
    /// It began another pass. See [`Play::report_loops`](crate::Play::report_loops).
    Looped,
    /// Its last frame has had its time. This is always reported, and once.
    Finished,
}
