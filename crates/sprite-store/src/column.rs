use std::ops::Range;

use spriggan_engine_core::Resource;

use crate::{Changes, Step};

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
    pub(crate) fn apply_to_existing<T>(self, values: &mut Vec<T>) {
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

/// An extension's own values for the sprites of one store, which holds at most one column of each type.
pub trait Column: Resource {
    /// Keeps the values in step with the slots. A new column first gets a [`SlotChange::Resize`].
    fn follow(&mut self, change: SlotChange<'_>);

    /// Makes room for `capacity` slots in all, so that following does not allocate.
    fn reserve(&mut self, capacity: usize) {
        let _ = capacity;
    }

    /// Names the slots that cannot outlive `slot`, and are removed with it: all of them, however indirect.
    fn dependents(&self, slot: usize, each: &mut dyn FnMut(usize)) {
        let _ = (slot, each);
    }

    /// Moves time on.
    fn advance(&mut self, step: &mut Step<'_>) {
        let _ = step;
    }

    /// The values that shaders can read, if there are any.
    fn for_gpu(&mut self) -> Option<GpuColumn<'_>> {
        None
    }
}

/// A column on its way to the GPU. Get one from [`Tracked::for_gpu`](crate::Tracked::for_gpu).
///
/// For a column named `glow`, hooks can call `glow_column(index)` to find a value's first word, and read it with
/// `extra_f32`, `extra_vec2` or `extra_vec4`.
#[derive(Debug)]
#[non_exhaustive]
pub struct GpuColumn<'a> {
    /// Its name in WGSL.
    pub name: &'static str,
    /// The size of a value in bytes: a multiple of four.
    pub stride: usize,
    /// How many values there is room for.
    pub capacity: usize,
    /// The values.
    pub bytes: &'a [u8],
    /// Which of them the GPU has not seen.
    pub changes: &'a mut Changes,
}
