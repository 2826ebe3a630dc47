use std::ops::Range;

use spriggan_sprite_sort::Words;
use spriggan_sprite_store::Tracked;

/// With more runs of changes than this, one copy of everything is about as quick.
const MOST_RUNS: usize = 256;

/// Words that know how they differ from their last revision.
#[derive(Debug, Default)]
pub(crate) struct Revised {
    pub(crate) words: Tracked<u32>,
    revision: u64,
    earlier: u64,
    runs: Vec<Range<usize>>,
    len: usize,
}

impl Revised {
    /// If they have changed, makes them the revision after `latest`.
    pub(crate) fn commit(&mut self, latest: &mut u64) {
        if std::mem::replace(&mut self.len, self.words.len()) != self.len || !self.words.changes().is_empty() {
            *latest += 1;
            (self.earlier, self.revision) = (self.revision, *latest);
            self.runs.clear();
            self.runs.reserve(MOST_RUNS + 1);
            self.runs.extend(self.words.changes().runs(self.len).take(MOST_RUNS + 1));
            self.words.clear_changes();
        }
    }

    pub(crate) fn committed(&self) -> Words<'_> {
        let edits = (self.runs.len() <= MOST_RUNS).then_some((self.earlier, &*self.runs));
        Words { words: &self.words, revision: Some(self.revision), edits }
    }
}
