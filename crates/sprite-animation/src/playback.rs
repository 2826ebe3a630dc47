use spriggan_sprite_atlas::ClipId;
use spriggan_sprite_store::{Family, Slots, SpriteMut, SpriteRef};

use crate::{players::Players, views::Heading};

/// Where a sprite's clip has got to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playback {
    /// The clip.
    pub clip: ClipId,
    /// The number of its frame in the clip.
    pub frame: usize,
    /// How many passes are behind it.
    pub pass: u64,
    /// How many times as fast as the clip says it goes.
    pub speed: f32,
    /// Whether it is held.
    pub paused: bool,
    /// Whether it has reached its end.
    pub finished: bool,
    /// How many clips are waiting after it.
    pub queued: usize,
}

/// What clips add to a sprite that is being read.
pub trait Animated {
    /// Its clip, unless it has never played one or has been stopped.
    fn playback(&self) -> Option<Playback>;

    /// The way that it faces; see [`Animate::set_heading`](crate::Animate::set_heading).
    fn heading(&self) -> Option<f32>;
}

macro_rules! animated {
    ($sprite:ident) => {
        impl<F: Family, T> Animated for $sprite<'_, F, T> {
            fn playback(&self) -> Option<Playback> {
                playback(self.slots(), self.index())
            }

            fn heading(&self) -> Option<f32> {
                self.slots().attribute::<Heading>(self.index()).get()
            }
        }
    };
}

animated!(SpriteRef);
animated!(SpriteMut);

fn playback<F: Family>(slots: &Slots<F>, slot: usize) -> Option<Playback> {
    let players = slots.column::<Players>()?;
    let (playlist, (clip, playhead)) = players.playlists[slot].as_ref().zip(players.cursors[slot])?;
    Some(Playback {
        clip,
        frame: playhead.frame as usize,
        pass: playhead.pass,
        speed: playlist.play.speed,
        paused: playlist.is_paused,
        finished: playlist.is_finished,
        queued: playlist.queue.len(),
    })
}
