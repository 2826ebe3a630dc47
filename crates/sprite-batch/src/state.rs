//! What sprites must agree on to share a draw, besides their atlas.

use bytemuck::NoUninit;
use spriggan_sprite_atlas::{Filter, Sampling, Wrap};
use spriggan_sprite_store::{Blend, SpriteError};

const BLEND_BITS: u32 = 10;
const SAMPLING_BITS: u32 = 6;
const SHADER_SHIFT: u32 = SAMPLING_BITS + BLEND_BITS;

const PLAIN_BLENDS: [Blend; 6] =
    [Blend::Alpha, Blend::Premultiplied, Blend::Additive, Blend::OneOne, Blend::Multiply, Blend::Opaque];

/// A shader, a sampling and a blend in one word, which sorts by them in that order. Zero is the default of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, NoUninit)]
#[repr(transparent)]
pub(crate) struct State(pub(crate) u32);

impl State {
    #[cfg(feature = "shader")]
    pub(crate) const MAX_SHADERS: usize = (1 << (u32::BITS - SHADER_SHIFT)) - 1;

    /// The blend is a number from [`Blends`].
    #[inline]
    pub(crate) fn new(shader: Option<u16>, sampling: Option<Sampling>, blend: u32) -> Self {
        Self(shader.map_or(0, |number| u32::from(number) + 1) << SHADER_SHIFT).with_sampling(sampling).with_blend(blend)
    }

    #[inline]
    pub(crate) fn with_sampling(self, sampling: Option<Sampling>) -> Self {
        let bits = sampling.map_or(0, |sampling| {
            let Sampling { filter, wrap, mipmaps, clamp_to_frame, premultiplied_filtering, .. } = sampling;
            let bits =
                [filter == Filter::Nearest, wrap == Wrap::Repeat, mipmaps, !clamp_to_frame, !premultiplied_filtering];
            bits.into_iter().fold(1, |word, bit| word << 1 | u32::from(bit))
        });
        Self(self.0 & !((1 << SHADER_SHIFT) - (1 << BLEND_BITS)) | bits << BLEND_BITS)
    }

    #[inline]
    pub(crate) fn with_blend(self, blend: u32) -> Self {
        Self(self.0 >> BLEND_BITS << BLEND_BITS | blend)
    }

    pub(crate) fn shader(self) -> Option<usize> {
        ((self.0 >> SHADER_SHIFT) as usize).checked_sub(1)
    }

    pub(crate) fn sampling(self) -> Option<Sampling> {
        let [is_own, nearest, repeat, mipmaps, unclamped, straight] =
            [5, 4, 3, 2, 1, 0].map(|bit| self.0 >> (BLEND_BITS + bit) & 1 != 0);
        let filtered = if nearest { Sampling::NEAREST } else { Sampling::LINEAR };
        let wrapped = filtered.wrap(if repeat { Wrap::Repeat } else { Wrap::Clamp });
        is_own.then(|| wrapped.mipmaps(mipmaps).clamp_to_frame(!unclamped).premultiplied_filtering(!straight))
    }
}

/// Numbers the blends: the plain ones, and then custom ones as they are met.
#[derive(Debug)]
pub(crate) struct Blends(Vec<Blend>);

impl Blends {
    pub(crate) fn new() -> Self {
        Self(PLAIN_BLENDS.to_vec())
    }

    #[inline]
    pub(crate) fn number(&mut self, blend: Blend) -> Result<u32, SpriteError> {
        if matches!(blend, Blend::Alpha) { Ok(0) } else { self.find_or_add(blend) }
    }

    fn find_or_add(&mut self, blend: Blend) -> Result<u32, SpriteError> {
        let number = self.0.iter().position(|known| *known == blend).unwrap_or(self.0.len());
        if number == 1 << BLEND_BITS {
            return Err(SpriteError::OutOfRange("number of different blends"));
        }
        self.0.extend((number == self.0.len()).then_some(blend));
        Ok(number as u32)
    }

    pub(crate) fn of(&self, state: State) -> Blend {
        self.0[state.0 as usize % (1 << BLEND_BITS)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_state_comes_back_and_sorts_by_shader_then_sampling_then_blend() {
        let (mut blends, mut words) = (Blends::new(), Vec::new());
        let samplings = (0..32).map(|bits: u32| {
            let on = |bit: u32| bits >> bit & 1 != 0;
            let filtered = if on(4) { Sampling::NEAREST } else { Sampling::LINEAR };
            let wrapped = filtered.wrap(if on(3) { Wrap::Repeat } else { Wrap::Clamp });
            Some(wrapped.mipmaps(on(2)).clamp_to_frame(!on(1)).premultiplied_filtering(!on(0)))
        });
        for shader in [None, Some(0), Some(u16::MAX - 1)] {
            for sampling in [None].into_iter().chain(samplings.clone()) {
                for blend in PLAIN_BLENDS {
                    let state = State::new(shader, sampling, blends.number(blend).unwrap());
                    assert_eq!((state.shader(), state.sampling()), (shader.map(usize::from), sampling));
                    assert_eq!(blends.of(state), blend);
                    words.push(state.0);
                }
            }
        }
        assert!(words.is_sorted_by(|a, b| a < b) && words[0] == 0);
    }
}
