use spriggan_sprite_atlas::ClipId;
use spriggan_sprite_handle::Handle;
use spriggan_sprite_store::{Family, Store};

use crate::players::Players;

/// Something that a sprite's clip did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClipEvent {
    /// The sprite, which may since have been removed. One that had no handle is given one when it first plays.
    pub sprite: Handle,
    /// The clip.
    pub clip: ClipId,
    /// What it did.
    pub kind: ClipEventKind,
    /// How many times it did that. It is one, unless a single step went through thousands of frames: then the events
    /// of one cycle stand for them all.
    pub times: u64,
}

/// What a [`ClipEvent`] tells of.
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

/// The events of a layer's or a billboard system's clips.
pub trait ClipEvents {
    /// Takes the oldest event. Each sprite's come in the order they happened. Sprites can be edited between calls, so
    /// `while let` is the way to answer events.
    ///
    /// A program need not call this: of what earlier steps have left, only the latest 256 are kept, or four for each
    /// sprite if that is more.
    fn next_clip_event(&mut self) -> Option<ClipEvent>;

    /// Takes events for as long as it is iterated.
    fn drain_clip_events(&mut self) -> impl Iterator<Item = ClipEvent> {
        std::iter::from_fn(|| self.next_clip_event())
    }
}

impl<F: Family, T> ClipEvents for Store<F, T> {
    fn next_clip_event(&mut self) -> Option<ClipEvent> {
        self.slots_mut().column_mut::<Players>()?.events.pop_front()
    }
}
