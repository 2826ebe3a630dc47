use spriggan_engine_core::Resource;
use spriggan_sprite_store::{Family, Slots};

/// Ranks that do not depend on when a sprite arrived, for sprites that come and go as the view moves. Among equal keys,
/// those that have one are behind those that do not. A slot gets its rank when it is added, and keeps it.
pub trait FixedRanks<F: Family>: Resource {
    /// A slot's rank, if it has one: that of its set, and its own in that set, which is below 2⁴⁸.
    fn rank(&self, slots: &Slots<F>, slot: usize) -> Option<[u64; 2]>;

    /// Puts every slot in `sequence`, by rank. That holds them as containers have arranged them, if there are any, and
    /// is otherwise empty. `by_arrival` is `None` if they arrived in the order of the slots.
    fn arrange(&mut self, slots: &Slots<F>, by_arrival: Option<&[u32]>, sequence: &mut Vec<u32>);
}
