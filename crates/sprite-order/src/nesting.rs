use spriggan_engine_core::{FrameStats, Resource};
use spriggan_sprite_store::{Family, Slots};

/// A slot that is inside another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// The slot.
    pub slot: u32,
    /// The top-level slot that it is somewhere inside.
    pub root: u32,
}

/// Slots inside other slots. Each takes the key of its top-level root, and is drawn right after that.
pub trait Nesting<F: Family>: Resource {
    /// A slot's root, and how many of that root's slots are drawn before it, as of now and without sorting.
    fn locate(&self, slots: &Slots<F>, slot: usize) -> (usize, u32);

    /// Brings [`members`](Self::members) up to date, and returns whether they changed.
    fn refresh(&mut self, slots: &Slots<F>, stats: &mut FrameStats) -> bool;

    /// Every slot that is inside another.
    fn members(&self) -> &[Member];

    /// Appends each top-level slot to `sequence`, followed by what is inside it from back to front. `by_rank` lists
    /// every slot in the order to take them, unless that is their own.
    fn expand(&self, slots: &Slots<F>, by_rank: Option<&[u32]>, sequence: &mut Vec<u32>);
}
