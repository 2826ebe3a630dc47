//! A change log that takes no more room however much changes, and that any number of readers follow.
//!
//! Each read ends an *epoch*. A block of slots remembers which of them changed in the last epoch that touched it, and
//! when the one before that was. A reader that has missed only that epoch learns exactly which slots changed. One that has
//! missed more is told that the whole block did.

use std::{
    ops::Range,
    sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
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

/// Which of 64 things changed in `epoch`. Any of them may have changed up to `earlier`.
#[derive(Clone, Copy, Debug, Default)]
struct Marks {
    bits: u64,
    epoch: u64,
    earlier: u64,
}

impl Marks {
    fn add(&mut self, bits: u64, epoch: u64) {
        if self.epoch != epoch {
            *self = Self { bits: 0, epoch, earlier: self.epoch };
        }
        self.bits |= bits;
    }

    fn since(self, epoch: u64) -> u64 {
        if self.earlier >= epoch {
            u64::MAX
        } else if self.epoch >= epoch {
            self.bits
        } else {
            0
        }
    }
}

#[derive(Debug, Default)]
struct Block {
    slots: Marks,
    /// Zero once a slot has changed.
    memos: [AtomicU32; 3],
}

/// How far one reader has read the changes of one column. A new one, or one from another column, has read nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cursor {
    log: u64,
    /// The first that it has not seen.
    epoch: u64,
    len: usize,
}

#[derive(Debug)]
pub(crate) struct ChangeLog {
    id: u64,
    blocks: Vec<Block>,
    /// Marks for the blocks, so that a few changes among millions are quick to find.
    groups: Vec<Marks>,
    /// The epoch of the last change, and that of the next.
    latest: u64,
    epoch: AtomicU64,
}

impl Default for ChangeLog {
    fn default() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(1);
        Self { id: MADE.fetch_add(1, Relaxed), blocks: Vec::new(), groups: Vec::new(), latest: 0, epoch: 1.into() }
    }
}

impl ChangeLog {
    pub(crate) fn read(&self, cursor: &mut Cursor, len: usize) -> Changes<'_> {
        self.epoch.store(self.latest + 1, Relaxed);
        let old = std::mem::replace(cursor, Cursor { log: self.id, epoch: self.latest + 1, len });
        let since = if old.log == self.id { old.epoch } else { 0 };
        let end = if since > self.latest { 0 } else { len };
        Changes { log: self, since, unread: 0..end, has_any: old != *cursor }
    }

    /// What `measure` says of a block's slots. It is asked again only after one of them has changed.
    #[inline]
    pub(crate) fn memo(&self, block: usize, memo: Memo, measure: impl FnOnce() -> f32) -> f32 {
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
    fn mark_bits(&mut self, index: usize, bits: u64) {
        let epoch = *self.epoch.get_mut();
        if self.blocks.get(index).is_none_or(|block| block.slots.epoch != epoch) {
            self.touch(index, epoch);
        }
        let block = &mut self.blocks[index];
        (block.slots.bits, block.memos) = (block.slots.bits | bits, Default::default());
    }

    fn touch(&mut self, block: usize, epoch: u64) {
        if self.blocks.len() <= block {
            self.blocks.resize_with(block + 1, Block::default);
            self.groups.resize(block / BLOCK + 1, Marks::default());
        }
        self.blocks[block].slots.add(0, epoch);
        self.groups[block / BLOCK].add(1 << (block % BLOCK), epoch);
        self.latest = epoch;
    }

    pub(crate) fn reserve(&mut self, slots: usize) {
        self.blocks.reserve_exact(slots.div_ceil(BLOCK).saturating_sub(self.blocks.len()));
        self.groups.reserve(slots.div_ceil(BLOCK * BLOCK).saturating_sub(self.groups.len()));
    }
}

/// The slots that have changed since a reader last looked, as unbroken runs in order. It may name more, and never fewer.
#[derive(Clone, Debug)]
pub struct Changes<'a> {
    log: &'a ChangeLog,
    since: u64,
    unread: Range<usize>,
    has_any: bool,
}

impl Changes<'_> {
    /// Whether the column is as it was. Cutting slots from its end is a change too, though it makes no run.
    pub fn is_empty(&self) -> bool {
        !self.has_any
    }

    /// Moves on to the first slot whose mark is `wanted`, or to the end.
    fn seek(&mut self, wanted: bool) -> usize {
        let Range { start: mut slot, end } = self.unread;
        while slot < end {
            let block = slot / BLOCK;
            let bits = self.log.blocks[block].slots.since(self.since);
            let ahead = (if wanted { bits } else { !bits }) >> (slot % BLOCK);
            if ahead != 0 {
                slot += ahead.trailing_zeros() as usize;
                break;
            }
            let later = self.log.groups[block / BLOCK].since(self.since) >> (block % BLOCK) >> 1;
            let untouched = (later.trailing_zeros() as usize).min(BLOCK - 1 - block % BLOCK);
            slot = (block + 1 + if wanted { untouched } else { 0 }) * BLOCK;
        }
        self.unread.start = slot.min(end);
        self.unread.start
    }
}

impl Iterator for Changes<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        Some(self.seek(true)..self.seek(false)).filter(|run| !run.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reader_sees_every_change_and_one_that_keeps_up_sees_no_more() {
        const LEN: usize = 10_000;
        let (mut random, mut log) = (fastrand::Rng::with_seed(1), ChangeLog::default());
        log.mark_range(0..LEN);
        let mut readers = [1, 1, 3, 17].map(|period| (period, Cursor::default(), [true; LEN]));
        for step in 0..200 {
            for _ in 0..random.usize(..6) {
                let (start, slot) = (random.usize(..LEN - 140), random.usize(..LEN));
                let run = start..start + random.usize(..140);
                log.mark_range(run.clone());
                log.mark(slot);
                for (.., changed) in &mut readers {
                    changed[run.clone()].fill(true);
                    changed[slot] = true;
                }
            }
            random.shuffle(&mut readers);
            for (period, cursor, changed) in readers.iter_mut().filter(|(period, ..)| step % period == 0) {
                let changes = log.read(cursor, LEN);
                assert_eq!(changes.is_empty(), !changed.contains(&true));
                let runs: Vec<_> = changes.collect();
                assert!(runs.windows(2).all(|pair| pair[0].end < pair[1].start));
                for slot in runs.into_iter().flatten() {
                    assert!(std::mem::take(&mut changed[slot]) || *period > 1, "step {step}, slot {slot}");
                }
                assert!(!changed.contains(&true), "step {step}");
            }
        }
    }

    #[test]
    fn a_cursor_from_another_log_has_read_nothing() {
        let ([mut first, mut second], mut cursor) = (<[ChangeLog; 2]>::default(), Cursor::default());
        first.mark_range(0..100);
        second.mark_range(0..100);
        for log in [&first, &second, &first] {
            assert!(log.read(&mut cursor, 100).flatten().eq(0..100));
        }
        let cut_short = first.read(&mut cursor, 99);
        assert!(!cut_short.is_empty() && cut_short.count() == 0);
    }
}
