use std::ops::Range;

use spriggan_engine_core::Vec2;

use spriggan_gpu_array::{BLOCK, Memo};

use crate::{Family, Growth, Phase, Pivot, Slots, Tracked, twin::twin_of};

impl<F: Family> Slots<F> {
    /// The slots in blocks, each with a distance: no picture in it reaches further from its own position. A search can
    /// pass over most sprites by their positions alone, since looks are read again only after they change.
    ///
    /// Hooks count, and containers do not.
    #[doc(hidden)]
    pub fn reaches(&self) -> impl Iterator<Item = (Range<usize>, f32)> {
        // All in fractions of a picture, from its middle.
        let (mut corner, mut frames_pivot, mut largest_view) = (0.5, 0.0, 1.0);
        let contents = self.atlas.contents();
        match contents.frames() {
            // Going through the frames would take longer than going through the sprites.
            frames if frames.len() > self.len() => corner = f32::INFINITY,
            frames => {
                for frame in frames {
                    corner = frame.trim().into_iter().map(off_center).fold(corner, greater);
                    frames_pivot = greater(frames_pivot, off_center(frame.pivot));
                }
                let size = |index: u32| frames[index as usize].source_size.as_vec2().max(Vec2::ONE);
                for directional in contents.directional_frames() {
                    let views =
                        directional.views.iter().map(|view| size(view.shows.index()) / size(directional.frame.index()));
                    largest_view = views.map(Vec2::max_element).fold(largest_view, greater);
                }
            }
        }
        let (shared_pivot, own_pivots) = (self.pivot.map_or(frames_pivot, off_center), self.column::<Tracked<Pivot>>());
        let Growth { relative, absolute, texels } = self.growth();
        #[cfg(feature = "records")]
        let records = self.column::<crate::Records>();

        (0..self.len().div_ceil(BLOCK)).map(move |block| {
            let diagonal = self.looks.block_most(block, Memo::Extent, |_, look| look.size().length_squared()).sqrt();
            #[cfg(feature = "records")]
            let diagonal = greater(diagonal, 2.0 * records.map_or(0.0, |records| records.reach(block, &self.looks)));
            let own_pivot = own_pivots
                .map_or(0.0, |own| own.block_most(block, Memo::Extent, |_, own| own.get().map_or(0.0, off_center)));
            // A texel is at most the whole picture, and a squash is about a point inside that.
            let fractions =
                (corner + texels) * (1.0 + 2.0 * relative) + greater(own_pivot, shared_pivot) * (1.0 + relative);
            let reach = greater(f32::MIN_POSITIVE, diagonal) * largest_view * fractions + 2.0 * absolute;
            (block * BLOCK..self.len().min((block + 1) * BLOCK), reach)
        })
    }

    /// Whether those distances hold. They may not if a hook changes quads, and says neither how nor how far.
    #[doc(hidden)]
    pub fn has_known_reaches(&self) -> bool {
        self.hooks().iter().all(|hook| {
            let has_twin = twin_of::<F>(hook).is_some_and(|twin| !hook.pose || twin.pose.is_some());
            // A container's pose moves what is in it by any distance.
            let has_growth = hook.growth != Growth::NONE && (!hook.pose || self.links().is_empty());
            let keeps_size = hook.phase == Phase::Depth || *hook.source == *spriggan_shaders::HOOK_TREE;
            !(hook.vertex || hook.pose) || has_twin || has_growth || keeps_size
        })
    }

    /// Whether a slot is a shape, a mesh or an emitter, whose quad stands for a box and not for a frame.
    #[doc(hidden)]
    #[inline]
    #[cfg_attr(not(feature = "records"), expect(unused_variables, reason = "none can be"))]
    pub fn has_record(&self, slot: usize) -> bool {
        cfg_select! { feature = "records" => self.column::<crate::Records>().is_some_and(|records| records.has(slot)), _ => false }
    }

    /// Whether any slot is a mesh or an emitter.
    #[doc(hidden)]
    #[inline]
    pub fn has_pieces(&self) -> bool {
        cfg_select! { feature = "records" => self.column::<crate::Records>().is_some_and(|records| records.has_pieces()), _ => false }
    }
}

fn off_center(fraction: Vec2) -> f32 {
    (fraction - 0.5).abs().max_element()
}

/// `f32::max` in one instruction, for a `most` that is not NaN.
fn greater(most: f32, next: f32) -> f32 {
    if next > most { next } else { most }
}
