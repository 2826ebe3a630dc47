//! Whether looking for hidden quads is worth its cost. The CPU guesses whether there is enough to draw, and the GPU reports
//! how much of that was hidden.

use spriggan_engine_core::{Gpu, PassInfo};
use spriggan_sprite_pipeline::Culling;
use spriggan_sprite_store::{Blend, Family, Slots};

use super::counts::Counts;
use crate::{choice, kernels::THREADS};

const STORAGE_BUFFERS: u32 = 8;
/// Drawing fewer pixels than this is about as quick as the dispatches.
const LEAST_PIXELS: f32 = 16e6;
/// Sprites that lie fewer deep than this leave too many gaps.
const LEAST_DEPTH: f32 = 4.0;
/// In pixels. The core of a narrower sprite holds hardly a cell.
const NARROWEST: f32 = 8.0;
const FEWEST_SPRITES: usize = 128;
/// So many are worth a try, when only the GPU knows where they are.
const FEWEST_UNSEEN_SPRITES: usize = 20_000;
/// In frames: how long it waits after finding too little. Each time in a row doubles that.
const FIRST_REST: u32 = 64;
const LONGEST_REST: u32 = 1024;

#[derive(Debug, Default)]
pub(crate) struct Payoff {
    /// The frames to wait before the next try, and how many that was at first.
    rest: u32,
    last_rest: u32,
    /// The last guess, and the one with which it found too little.
    pixels: f32,
    pixels_in_vain: f32,
}

impl Payoff {
    /// Called once for each frame. `scale` is as for [`Culler::is_wanted`](crate::Culler::is_wanted).
    pub(crate) fn is_worth_it<F: Family>(
        &mut self,
        (gpu, pass): (&Gpu, &PassInfo),
        slots: &Slots<F>,
        scale: impl Fn(usize) -> Option<f32>,
        is_running: bool,
    ) -> bool {
        let is_wanted = match slots.extension().copied().unwrap_or_default() {
            Culling::Never => false,
            Culling::Full => !slots.is_empty(),
            _ if slots.len() < FEWEST_SPRITES => false,
            _ if slots.position_buffer(gpu).is_some() => self.allows(slots.len() as f32, FEWEST_UNSEEN_SPRITES as f32),
            _ => {
                let enough = LEAST_PIXELS.max(LEAST_DEPTH * pass.size.as_vec2().element_product());
                // Starting again makes buffers, so a view that has started is slower to stop.
                self.allows(opaque_pixels(pass, slots, scale), if is_running { enough / 2.0 } else { enough })
            }
        };
        is_wanted && can_hide(slots) && gpu.capabilities().max_workgroups(THREADS, STORAGE_BUFFERS, 0) > 0
    }

    pub(crate) fn learn(&mut self, Counts { hidden, shown }: Counts) {
        // Finding what a quad covers can cost half as much as drawing it.
        self.last_rest = if hidden >= shown { 0 } else { (2 * self.last_rest).clamp(FIRST_REST, LONGEST_REST) };
        (self.rest, self.pixels_in_vain) = (self.last_rest, self.pixels);
    }

    fn allows(&mut self, pixels: f32, enough: f32) -> bool {
        let has_grown = pixels > 1.5 * self.pixels_in_vain;
        (self.rest, self.pixels) = (if has_grown { 0 } else { self.rest.saturating_sub(1) }, pixels);
        self.rest == 0 && pixels >= enough
    }
}

/// Whether an opaque texel leaves nothing of what is behind it.
fn can_hide<F: Family>(slots: &Slots<F>) -> bool {
    matches!(slots.blend, Blend::Alpha | Blend::Premultiplied | Blend::Opaque)
        && slots.opacity >= 1.0
        && slots.hooks().iter().all(|hook| hook.keeps_opaque || !(hook.texel || hook.color))
}

/// Guesses the area of the quads in view that may hide others.
fn opaque_pixels<F: Family>(pass: &PassInfo, slots: &Slots<F>, scale: impl Fn(usize) -> Option<f32>) -> f32 {
    let area = |slot: usize| {
        let look = Some(slots.looks()[slot]).filter(|look| look.tint().a == u8::MAX && !look.has_empty_frame())?;
        let size = (look.size().abs() * scale(slot)?).min(pass.size.as_vec2());
        (size.min_element() >= NARROWEST).then(|| size.element_product())
    };
    let sample = choice::sample(slots.len());
    slots.len() as f32 / sample.len() as f32 * sample.filter_map(area).sum::<f32>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_rests_ever_longer_while_little_is_hidden_unless_the_crowd_grows() {
        let mut payoff = Payoff::default();
        assert!(!payoff.allows(9.0, 10.0) && payoff.allows(10.0, 10.0));
        let mut wait_after = |hidden, pixels| {
            payoff.learn(Counts { hidden, shown: 50 });
            (1..).find(|_| payoff.allows(pixels, 10.0)).unwrap()
        };
        assert_eq!([49; 6].map(|hidden| wait_after(hidden, 10.0)), [64, 128, 256, 512, 1024, 1024]);
        assert_eq!([wait_after(49, 16.0), wait_after(50, 16.0), wait_after(0, 16.0)], [1, 1, 64]);
    }
}
