use std::{
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

pub(crate) const WORD: usize = u64::BITS as usize;

#[derive(Debug, Default)]
struct Word {
    bits: u64,
    /// What a reader has worked out about these slots, or zero once one has changed. It outlasts uploads.
    memo: AtomicU32,
}

impl Word {
    #[inline]
    fn mark(&mut self, bits: u64) {
        *self = Self { bits: self.bits | bits, memo: AtomicU32::new(0) };
    }
}

impl Clone for Word {
    fn clone(&self) -> Self {
        Self { bits: self.bits, ..Self::default() }
    }
}

/// Which slots of a column have changed since it was last uploaded: a bit each.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    words: Vec<Word>,
    /// No bit is set outside these words, so an untouched column costs nothing to check.
    touched: Range<usize>,
}

impl Changes {
    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        self.touched.is_empty()
    }

    /// The unbroken runs of changed slots below `len`, in order.
    pub fn runs(&self, len: usize) -> impl Iterator<Item = Range<usize>> + Clone {
        let len = len.min(self.touched.end * WORD);
        let mut from = self.touched.start * WORD;
        std::iter::from_fn(move || {
            let start = self.next(true, from, len);
            from = self.next(false, start, len);
            (start < from).then_some(start..from)
        })
    }

    /// The first slot from `from` whose bit is `wanted`, or `len`.
    fn next(&self, wanted: bool, mut from: usize, len: usize) -> usize {
        while from < len {
            let word = self.words[from / WORD].bits;
            let ahead = (if wanted { word } else { !word }) >> (from % WORD);
            if ahead != 0 {
                return len.min(from + ahead.trailing_zeros() as usize);
            }
            from = (from / WORD + 1) * WORD;
        }
        len
    }

    /// Forgets every change, once a GPU copy has caught up.
    pub fn clear(&mut self) {
        self.words[std::mem::take(&mut self.touched)].iter_mut().for_each(|word| word.bits = 0);
    }

    /// What `measure` says of a word's slots. It is asked again only after one of them has changed.
    #[inline]
    pub(crate) fn memo(&self, word: usize, measure: impl FnOnce() -> f32) -> f32 {
        // The bits are kept inverted, so that zero stands for a NaN and not for a likely answer.
        let memo = &self.words[word].memo;
        if memo.load(Relaxed) == 0 {
            memo.store(!measure().to_bits(), Relaxed);
        }
        f32::from_bits(!memo.load(Relaxed))
    }

    #[inline]
    pub(crate) fn mark(&mut self, slot: usize) {
        let word = slot / WORD;
        if !self.touched.contains(&word) {
            self.touch(word..word + 1);
        }
        self.words[word].mark(1 << (slot % WORD));
    }

    pub(crate) fn mark_range(&mut self, slots: Range<usize>) {
        if slots.is_empty() {
            return;
        }
        let (first, last) = (slots.start / WORD, (slots.end - 1) / WORD);
        let (head, tail) = (u64::MAX << (slots.start % WORD), u64::MAX >> (WORD - 1 - (slots.end - 1) % WORD));
        self.touch(first..last + 1);
        for (index, word) in (first..).zip(&mut self.words[first..last + 1]) {
            word.mark(if index == first { head } else { u64::MAX } & if index == last { tail } else { u64::MAX });
        }
    }

    pub(crate) fn reserve(&mut self, slots: usize) {
        self.words.reserve_exact(slots.div_ceil(WORD).saturating_sub(self.words.len()));
    }

    fn touch(&mut self, words: Range<usize>) {
        if self.words.len() < words.end {
            self.words.resize_with(words.end, Word::default);
        }
        self.touched = match self.is_empty() {
            true => words,
            false => self.touched.start.min(words.start)..self.touched.end.max(words.end),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_match_a_list_of_flags() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut changes = Changes::default();
        for _ in 0..500 {
            let mut flags = [false; 400];
            for _ in 0..random.usize(..6) {
                let start = random.usize(..260);
                let run = start..start + random.usize(..140);
                changes.mark_range(run.clone());
                flags[run].fill(true);
                let slot = random.usize(..400);
                changes.mark(slot);
                flags[slot] = true;
            }
            let len = random.usize(..=400);
            let runs: Vec<_> = changes.runs(len).collect();
            assert!(runs.windows(2).all(|pair| pair[0].end < pair[1].start));
            assert!(runs.into_iter().flatten().eq((0..len).filter(|&slot| flags[slot])));
            changes.clear();
            assert!(changes.is_empty());
        }
    }
}
