use std::cmp::Ordering;

use spriggan_engine_core::{Frame, GpuError, wgpu};

use crate::{Column, Family, Slots};

/// Who chose a store's [`order`](Slots::order) among the others that are drawn with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderedBy {
    /// Nobody.
    Unset,
    /// The level that it is a layer of.
    Level,
    /// The program.
    Program,
}

/// Says which of two slots is drawn first.
pub type Comparer<'a> = &'a dyn Fn(usize, usize) -> Ordering;

/// Where a sprite comes in the draw order. Greater is drawn later, so it is in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// What is sorted on.
    pub key: u32,
    /// What breaks ties. It belongs to the sprite, so a swap-remove does not disturb it.
    pub rank: u64,
}

/// The slots to draw, back to front, as `u32`s in a storage buffer.
#[derive(Clone, Debug)]
pub struct DrawOrder {
    /// The buffer.
    pub buffer: wgpu::Buffer,
    /// How many entries it has.
    pub count: u32,
}

impl DrawOrder {
    /// An entry that draws nothing. Gaps let a sprite join a long order without moving the rest.
    pub const GAP: u32 = u32::MAX;

    /// The most entries, gaps included, that an order of so many slots may have.
    pub fn most_entries(slots: usize) -> usize {
        slots + slots / 4
    }
}

/// What a sort would be given, on the GPU, for a view that culls first and sorts only what is left.
#[derive(Clone, Debug, PartialEq)]
pub struct SortKeys {
    /// A storage buffer with a `u32` for each slot.
    pub keys: wgpu::Buffer,
    /// The slots in the order that breaks their ties, unless that is their own.
    pub sequence: Option<wgpu::Buffer>,
    /// How many entries that has, or else how many slots there are.
    pub count: u32,
    /// Changes whenever the contents of either do.
    pub revision: u64,
}

/// Decides the order of a store's sprites without moving them. Without one they are drawn by index.
pub trait OrderProvider<F: Family>: Column {
    /// What to call it in an error.
    fn name(&self) -> &'static str;

    /// Where a sprite comes, given its values now. This never sorts, and agrees with the next [`prepare`](Self::prepare).
    fn place(&self, slots: &Slots<F>, slot: usize) -> Place;

    /// Lends `work` a way to compare sprites as their places would, which may be quicker than finding those.
    fn with_comparer(&self, slots: &Slots<F>, work: &mut dyn FnMut(Comparer<'_>)) {
        work(&|a, b| self.place(slots, a).cmp(&self.place(slots, b)));
    }

    /// Brings the order up to date. The slots' columns still show what has changed since the last frame. `None` draws
    /// by index.
    fn prepare(&mut self, frame: &mut Frame<'_>, slots: &Slots<F>) -> Result<Option<DrawOrder>, GpuError>;

    /// In place of [`prepare`](Self::prepare), uploads what that would sort. `None` if it would not sort on the GPU.
    fn prepare_keys(&mut self, frame: &mut Frame<'_>, slots: &Slots<F>) -> Result<Option<SortKeys>, GpuError> {
        let _ = (frame, slots);
        Ok(None)
    }
}
