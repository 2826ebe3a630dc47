use std::ops::Range;

/// What has just happened to the slots. Every add, remove, reorder and clear is one of these.
#[derive(Clone, Copy, Debug)]
pub enum SlotChange<'a> {
    /// Slots were added to the end, or cut from it, to make this many.
    Resize(usize),
    /// A slot was removed, and the last one took its place.
    SwapRemove(usize),
    /// A slot changed places with the last, and now counts as the latest to have arrived.
    SwapToFront(usize),
    /// A slot was taken out and put back elsewhere, and those between moved up or down by one.
    Move {
        /// Where it was.
        from: usize,
        /// Where it is.
        to: usize,
    },
    /// The slots marked `true` were kept, in order.
    Retain(&'a [bool]),
}

impl SlotChange<'_> {
    /// Does the same to `values`, which has one for each slot as they were. New slots get theirs from `fill`.
    pub fn apply<T>(self, values: &mut Vec<T>, fill: impl FnMut() -> T) {
        match self {
            Self::Resize(len) => values.resize_with(len, fill),
            _ => self.apply_to_existing(values),
        }
    }

    /// Like [`apply`](Self::apply), for a column that already has the values of any new slots.
    pub fn apply_to_existing<T>(self, values: &mut Vec<T>) {
        match self {
            Self::Resize(len) => values.truncate(len),
            Self::SwapRemove(slot) => drop(values.swap_remove(slot)),
            Self::SwapToFront(slot) => {
                let last = values.len() - 1;
                values.swap(slot, last);
            }
            Self::Move { from, to } => {
                let moved = values.remove(from);
                values.insert(to, moved);
            }
            // `Vec::retain` is several times the code, for each type of column.
            Self::Retain(keep) => {
                let mut len = 0;
                for (slot, _) in (0..values.len()).zip(keep).filter(|&(_, &kept)| kept) {
                    values.swap(len, slot);
                    len += 1;
                }
                values.truncate(len);
            }
        }
    }

    /// How many slots there are, given how many there were.
    pub fn new_len(self, old_len: usize) -> usize {
        match self {
            Self::Resize(len) => len,
            Self::SwapRemove(_) => old_len - 1,
            Self::SwapToFront(_) | Self::Move { .. } => old_len,
            Self::Retain(keep) => keep.iter().filter(|&&kept| kept).count(),
        }
    }

    /// Names the slots whose sprites are gone, as they were numbered when there were `old_len`.
    pub fn each_removed(self, old_len: usize, mut each: impl FnMut(usize)) {
        match self {
            Self::Resize(len) => (len..old_len).for_each(each),
            Self::SwapRemove(slot) => each(slot),
            Self::SwapToFront(_) | Self::Move { .. } => {}
            Self::Retain(keep) => (0..old_len).filter(|&slot| !keep[slot]).for_each(each),
        }
    }

    /// The slots that may now hold another sprite than before, given how many slots there were and are.
    pub fn disturbed(self, old_len: usize, new_len: usize) -> [Range<usize>; 2] {
        let run = match self {
            Self::Resize(_) => old_len.min(new_len)..new_len,
            Self::SwapRemove(slot) => slot..new_len.min(slot + 1),
            Self::SwapToFront(slot) => return [slot..slot + 1, new_len - 1..new_len],
            Self::Move { from, to } => from.min(to)..from.max(to) + 1,
            Self::Retain(keep) => keep.iter().position(|kept| !kept).unwrap_or(new_len)..new_len,
        };
        [run, 0..0]
    }
}
