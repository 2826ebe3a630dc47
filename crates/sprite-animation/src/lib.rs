//! Plays an atlas's clips on sprites and billboards. Time moves only when the program calls `advance`, and is counted
//! in whole numbers, so one long step and many short ones give the same frames and the same events.
//!
//! ```
//! use std::time::Duration;
//!
//! use spriggan_engine_core::{Color, Image};
//! use spriggan_sprite_2d::Layer;
//! use spriggan_sprite_animation::{Animate, ClipEventKind, ClipEvents, Play};
//! use spriggan_sprite_atlas::{Atlas, Clip, Grid, Repeat};
//! use spriggan_sprite_store::Sprite;
//!
//! let atlas = Atlas::new();
//! let cells = atlas.add_grid(Image::from_fn([64, 16], |_, _| Color::WHITE)?, Grid::new([16, 16]))?;
//! let burst = atlas.add_clip(Clip::new(cells.frames()).fps(8.0).repeat(Repeat::ONCE))?;
//!
//! let mut layer = Layer::new(&atlas);
//! let spark = layer.add(Sprite::new(cells.frame(0)?))?;
//! layer.edit(spark)?.play(Play::new(burst).remove_when_finished())?;
//!
//! layer.advance(Duration::from_millis(300));
//! assert_eq!(layer.get(spark)?.frame(), cells.frame(2)?);
//! layer.advance(Duration::from_millis(200));
//! assert!(layer.is_empty() && layer.drain_clip_events().any(|event| event.kind == ClipEventKind::Finished));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animate;
mod animation;
#[cfg(feature = "gpu-clips")]
mod gpu;
mod play;
mod players;
mod playhead;
#[cfg(test)]
mod tests;
mod timer;
mod views;

pub use crate::{
    animate::{Animate, Animated, Playback, SpawnClips},
    animation::Animation,
    play::Play,
    players::{ClipEvent, ClipEvents},
    playhead::ClipEventKind,
};
