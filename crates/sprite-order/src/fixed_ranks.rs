use spriggan_engine_core::Resource;
use spriggan_sprite_store::{Family, Slots};

/// Ranks that do not depend on when a sprite arrived, for sprites that come and go as the view moves. Among equal keys,
/// those that have one are behind those that do not. A slot gets its rank when it is added, and keeps it.
pub trait FixedRanks<F: Family>: Resource {
    /// A slot's rank, which is below 2^63.
    fn of(&self, slots: &Slots<F>, slot: usize) -> Option<u64>;

    /// Works out the sequence from that of arrival, which is `None` if it is the order of the slots.
    fn arrange(&mut self, slots: &Slots<F>, by_arrival: Option<&[u32]>);

    /// Every slot: those that have a rank by it, and then the others by arrival.
    fn sequence(&self) -> &[u32];
}
