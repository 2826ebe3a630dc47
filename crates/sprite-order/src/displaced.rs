/// An order of fewer slots is made anew for any change, which is about as quick as mending it.
pub(crate) const FEWEST_TO_MEND: usize = 1024;

/// The slots that have lost their places in an order, for as long as they are few enough to put back one by one. It may
/// name one twice, or one that has since gone.
#[derive(Debug, Default)]
pub(crate) struct Displaced {
    pub(crate) slots: Vec<u32>,
    pub(crate) are_many: bool,
}

impl Displaced {
    /// Notes one of `len` slots.
    #[inline]
    pub(crate) fn push(&mut self, slot: usize, len: usize) {
        self.are_many |= len < FEWEST_TO_MEND || self.slots.len() >= (len / 64).clamp(256, 4096);
        if !self.are_many {
            self.slots.push(slot as u32);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty() && !self.are_many
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.are_many = false;
    }
}
