use std::{
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

/// How many slots share a word of bits, and their memos.
pub const BLOCK: usize = u64::BITS as usize;

/// The things that readers can remember of a block of values. Each has one meaning for each column.
#[derive(Clone, Copy, Debug)]
pub enum Memo {
    /// How far its values reach.
    Extent,
    /// How much its containers enlarge.
    Scale,
    /// Yes or no.
    Flag,
}

#[derive(Debug, Default)]
struct Block {
    bits: u64,
    /// Zero once a slot has changed. They outlast uploads.
    memos: [AtomicU32; 3],
}

impl Clone for Block {
    fn clone(&self) -> Self {
        Self { bits: self.bits, ..Self::default() }
    }
}

/// Which slots of a column have changed since it was last uploaded: a bit each.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    blocks: Vec<Block>,
    /// A bit for each block that has any, so that a few changes among millions are quick to find.
    touched: Vec<u64>,
    has_any: bool,
}

impl Changes {
    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        !self.has_any
    }

    /// The unbroken runs of changed slots below `len`, in order.
    pub fn runs(&self, len: usize) -> impl Iterator<Item = Range<usize>> + Clone {
        let len = if self.has_any { len.min(self.blocks.len() * BLOCK) } else { 0 };
        let mut from = 0;
        std::iter::from_fn(move || {
            let start = self.next(true, from, len);
            from = self.next(false, start, len);
            (start < from).then_some(start..from)
        })
    }

    /// The first slot from `from` whose bit is `wanted`, or `len`.
    fn next(&self, wanted: bool, mut from: usize, len: usize) -> usize {
        while from < len {
            let (block, bits) = (from / BLOCK, self.blocks[from / BLOCK].bits);
            let ahead = (if wanted { bits } else { !bits }) >> (from % BLOCK);
            if ahead != 0 {
                return len.min(from + ahead.trailing_zeros() as usize);
            }
            let later = self.touched[block / BLOCK] >> (block % BLOCK) >> 1;
            let untouched = (later.trailing_zeros() as usize).min(BLOCK - 1 - block % BLOCK);
            from = (block + 1 + if wanted { untouched } else { 0 }) * BLOCK;
        }
        len
    }

    /// Forgets every change, once a GPU copy has caught up.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.has_any) {
            for (touched, blocks) in self.touched.iter_mut().zip(self.blocks.chunks_mut(BLOCK)) {
                while *touched != 0 {
                    blocks[touched.trailing_zeros() as usize].bits = 0;
                    *touched &= *touched - 1;
                }
            }
        }
    }

    /// What `measure` says of a block's slots. It is asked again only after one of them has changed.
    #[inline]
    #[doc(hidden)]
    pub fn memo(&self, block: usize, memo: Memo, measure: impl FnOnce() -> f32) -> f32 {
        // The bits are kept inverted, so that zero stands for a NaN and not for a likely answer.
        let memo = &self.blocks[block].memos[memo as usize];
        if memo.load(Relaxed) == 0 {
            memo.store(!measure().to_bits(), Relaxed);
        }
        f32::from_bits(!memo.load(Relaxed))
    }

    #[inline]
    pub(crate) fn mark(&mut self, slot: usize) {
        self.mark_bits(slot / BLOCK, 1 << (slot % BLOCK));
    }

    pub(crate) fn mark_range(&mut self, slots: Range<usize>) {
        if slots.is_empty() {
            return;
        }
        let (first, last) = (slots.start / BLOCK, (slots.end - 1) / BLOCK);
        let (head, tail) = (u64::MAX << (slots.start % BLOCK), u64::MAX >> (BLOCK - 1 - (slots.end - 1) % BLOCK));
        for block in first..last + 1 {
            let bits = if block == first { head } else { u64::MAX } & if block == last { tail } else { u64::MAX };
            self.mark_bits(block, bits);
        }
    }

    #[inline]
    fn mark_bits(&mut self, block: usize, bits: u64) {
        let old = self.blocks.get(block).map_or(0, |block| block.bits);
        if old == 0 {
            self.touch(block);
        }
        self.blocks[block] = Block { bits: old | bits, ..Block::default() };
    }

    fn touch(&mut self, block: usize) {
        if self.blocks.len() <= block {
            self.blocks.resize_with(block + 1, Block::default);
            self.touched.resize(block / BLOCK + 1, 0);
        }
        self.touched[block / BLOCK] |= 1 << (block % BLOCK);
        self.has_any = true;
    }

    pub(crate) fn reserve(&mut self, slots: usize) {
        self.blocks.reserve_exact(slots.div_ceil(BLOCK).saturating_sub(self.blocks.len()));
        self.touched.reserve(slots.div_ceil(BLOCK * BLOCK).saturating_sub(self.touched.len()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_match_a_list_of_flags() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut changes = Changes::default();
        for _ in 0..200 {
            let mut flags = [false; 10_000];
            for _ in 0..random.usize(..6) {
                let start = random.usize(..9_860);
                let run = start..start + random.usize(..140);
                changes.mark_range(run.clone());
                flags[run].fill(true);
                let slot = random.usize(..10_000);
                changes.mark(slot);
                flags[slot] = true;
            }
            let len = random.usize(..=10_000);
            let runs: Vec<_> = changes.runs(len).collect();
            assert!(runs.windows(2).all(|pair| pair[0].end < pair[1].start));
            assert!(runs.into_iter().flatten().eq((0..len).filter(|&slot| flags[slot])));
            changes.clear();
            assert!(changes.is_empty());
        }
    }
}
