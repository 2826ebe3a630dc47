//! The GPU answers a pick a frame or two late, with the index that a sprite had when it was asked. What has happened
//! to the slots since then is kept here, so that the answer still leads to that sprite.

use std::collections::VecDeque;

use crate::{Column, SlotChange};

/// Twice as many as one picker has in flight.
const MOST_PICKS: usize = 32;
/// So that a store which is no longer picked in stops growing.
const MOST_ENTRIES: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Entry {
    /// The pick's stamp, and which of its items the store was.
    Picked(u64, usize),
    CutTo(usize),
    Swapped(usize, usize),
    SwapRemoved {
        slot: usize,
        last: usize,
    },
    Moved {
        from: usize,
        to: usize,
    },
    /// Those after it moved down.
    Removed(usize),
}

impl Entry {
    fn carry(self, index: usize) -> Option<usize> {
        let closing = |gap: usize| index - usize::from(index > gap);
        match self {
            Self::Picked(..) => Some(index),
            Self::CutTo(len) => (index < len).then_some(index),
            Self::SwapRemoved { slot, last } => (index != slot).then_some(if index == last { slot } else { index }),
            Self::Swapped(a, b) => Some(if index == a {
                b
            } else if index == b {
                a
            } else {
                index
            }),
            Self::Moved { from, to } if index == from => Some(to),
            Self::Moved { from, to } => Some(closing(from) + usize::from(closing(from) >= to)),
            Self::Removed(slot) => (index != slot).then(|| closing(slot)),
        }
    }
}

/// Only a store that has been picked in has one.
#[derive(Debug, Default)]
pub struct PickLog {
    entries: VecDeque<Entry>,
    picks: usize,
    len: usize,
}

impl PickLog {
    /// Notes that the store is drawn now as item `item` of the pick that has this stamp.
    pub fn note_pick(&mut self, stamp: u64, item: usize) {
        self.picks += 1;
        self.push(Entry::Picked(stamp, item));
    }

    /// Where the sprite is now that had `index` in that pick.
    pub fn index_now(&self, stamp: u64, item: usize, index: usize) -> Option<usize> {
        let asked = self.entries.iter().rposition(|&entry| entry == Entry::Picked(stamp, item))?;
        self.entries.range(asked..).try_fold(index, |index, entry| entry.carry(index))
    }

    fn push(&mut self, entry: Entry) {
        self.entries.push_back(entry);
        while self.picks > MOST_PICKS || self.entries.len() > MOST_ENTRIES {
            self.picks -= usize::from(matches!(self.entries.pop_front(), Some(Entry::Picked(..))));
        }
    }
}

impl Column for PickLog {
    fn follow(&mut self, change: SlotChange<'_>) {
        let old_len = self.len;
        self.len = change.new_len(old_len);
        match change {
            _ if self.picks == 0 => {}
            SlotChange::Resize(len) if len >= old_len => {}
            SlotChange::Resize(len) => self.push(Entry::CutTo(len)),
            SlotChange::SwapRemove(slot) => self.push(Entry::SwapRemoved { slot, last: self.len }),
            SlotChange::SwapToFront(slot) => self.push(Entry::Swapped(slot, self.len - 1)),
            SlotChange::Move { from, to } => self.push(Entry::Moved { from, to }),
            SlotChange::Retain(keep) => {
                (0..old_len).rev().filter(|&slot| !keep[slot]).for_each(|slot| self.push(Entry::Removed(slot)));
            }
        }
    }
}
