use std::{collections::HashMap, sync::Arc};

use foldhash::fast::FixedState;
use spriggan_sprite_store::{Column, GpuColumn, SlotChange, Tracked};

use crate::curves::Curves;

/// In words. A table of less is never tidied.
const SMALL: usize = 1 << 16;

/// The outlines that one store's glyphs have shown, end to end, as `glyph_curves.wgsl` reads them.
#[derive(Debug, Default)]
pub(crate) struct CurveTable {
    words: Tracked<u32>,
    listed: Listed,
    /// By each one's address, which the list keeps from being used again.
    starts: HashMap<usize, u32, FixedState>,
    most_words: usize,
}

/// Outlines, each with its first word, in order.
#[derive(Debug, Default)]
pub(crate) struct Listed(Vec<(u32, Arc<Curves>)>);

impl Listed {
    pub(crate) fn at(&self, start: u32) -> Option<&Arc<Curves>> {
        Some(&self.0[self.0.binary_search_by_key(&start, |listed| listed.0).ok()?].1)
    }
}

impl CurveTable {
    /// Adds an outline, unless it is there.
    pub(crate) fn start_of(&mut self, curves: &Arc<Curves>) -> u32 {
        *self.starts.entry(Arc::as_ptr(curves).addr()).or_insert_with(|| {
            let start = self.words.len() as u32;
            curves.words().iter().for_each(|&word| self.words.push(word));
            self.listed.0.push((start, Arc::clone(curves)));
            start
        })
    }

    /// Returns what it held.
    pub(crate) fn empty_if_large(&mut self) -> Option<Listed> {
        (self.words.len() > self.most_words.max(SMALL)).then(|| {
            self.words.assign(&[]);
            self.starts.clear();
            std::mem::take(&mut self.listed)
        })
    }

    pub(crate) fn allow_to_double(&mut self) {
        self.most_words = 2 * self.words.len();
    }
}

impl Column for CurveTable {
    fn follow(&mut self, _: SlotChange<'_>) {}

    fn for_gpu(&self) -> Option<GpuColumn<'_>> {
        Some(self.words.for_gpu("curves"))
    }
}
