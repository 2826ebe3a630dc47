use std::time::Duration;

use fastrand::Rng;
use spriggan::{Dissolve, Family, Outline, Pattern, Shake, SpriteMut, Squash, prelude::*};

use super::Result;

/// Starts some of the effects that change which pixels a sprite covers. What it covers keeps the colour of its tint.
pub(crate) fn start_random_effects<F: Family>(random: &mut Rng, sprite: &mut SpriteMut<'_, F>) -> Result {
    if random.u8(..4) == 0 {
        sprite.squash(Squash::new(0.2 + random.f32() * 0.4))?;
    }
    if random.u8(..4) == 0 {
        sprite.shake(Shake::new(1.0 + random.f32() * 3.0))?;
    }
    if random.u8(..4) == 0 {
        sprite.dissolve(
            Dissolve::new(Pattern::Noise).seed(random.u32(..)).duration(Duration::from_millis(random.u64(50..250))),
        )?;
    }
    if random.u8(..4) == 0 && sprite.frame() != FrameId::EMPTY {
        sprite.outline(Outline::new(sprite.tint()).width(f32::from(random.u8(1..3))))?;
    }
    Ok(())
}
