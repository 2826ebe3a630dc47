//! Effects as per-sprite data, for layers and billboards alike. They cost no draw call and never change the order.
//!
//! | Effect | Lasts | Runs |
//! |---|---|---|
//! | [`Flash`], [`Squash`], [`Shake`] | for a time | for each vertex |
//! | [`Dissolve`] | for a time | for each pixel |
//! | [`PaletteSwap`], [`Outline`], [`Silhouette`] | until stopped | for each pixel |
//!
//! A sprite has one effect of each kind, and starting another restarts it. Different kinds combine: palette, tint,
//! dissolve, silhouette, outline, and last the flash. Colours mix in the space that the target blends in. An effect
//! never changes the sprite's own values, and a store has the code and columns of only the kinds that it has used.
//!
//! A container is one thing: it squashes and shakes as a whole, one pattern spans it, and one outline goes around it. A
//! sprite inside it that has its own effect of a kind keeps that.
//!
//! ```
//! use std::time::Duration;
//!
//! use spriggan_sprite_2d::Layer;
//! use spriggan_sprite_atlas::{Atlas, FrameId};
//! use spriggan_sprite_effects::{Affect, Completion, Dissolve, EffectKind, Effects, Flash};
//! use spriggan_sprite_store::Sprite;
//!
//! let mut layer = Layer::new(&Atlas::new());
//! let bat = layer.add(Sprite::new(FrameId::SOLID))?;
//! layer.edit(bat)?.flash(Flash::WHITE)?.dissolve(Dissolve::default().then(Completion::Remove))?;
//!
//! layer.advance(Duration::from_secs(1));
//! let finished: Vec<_> = layer.drain_effect_events().map(|event| event.kind).collect();
//! assert!(layer.is_empty() && finished == [EffectKind::Flash, EffectKind::Dissolve]);
//! # Ok::<(), spriggan_sprite_store::SpriteError>(())
//! ```

mod affect;
mod dissolve;
mod effect;
mod effects;
mod flash;
mod groups;
mod outline;
mod palette;
mod shake;
mod silhouette;
mod squash;
#[cfg(test)]
mod tests;
mod timer;
mod track;

pub use crate::{
    affect::{Affect, Affected},
    dissolve::{Completion, Dissolve, Pattern},
    effect::{Effect, EffectEvent, EffectKind},
    effects::Effects,
    flash::{Flash, FlashBlend},
    outline::Outline,
    palette::{Palette, PaletteSwap},
    shake::Shake,
    silhouette::Silhouette,
    squash::Squash,
    timer::{Easing, EffectTimer},
    track::{applied_effect, own_effect},
};
