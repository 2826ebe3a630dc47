//! A sprite that plays a clip.

use std::time::Duration;

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_animation::Animate;
use spriggan_sprite_atlas::Clip;

pub(crate) fn main() -> Result {
    let mut layer = layer()?;
    let clip = layer.atlas().add_clip(Clip::new(layer.iter().map(|sprite| sprite.frame())))?;
    layer.edit(0)?.play(clip)?;
    layer.advance(Duration::from_millis(400));
    print_drawn(&mut layer)
}
