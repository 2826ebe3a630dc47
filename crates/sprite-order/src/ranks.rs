use spriggan_sprite_store::SlotChange;

const GONE: u32 = u32::MAX;

/// The order that sprites arrived in, which breaks ties and is kept through swap-removes in constant time. Until the
/// first of those it is the order of the slots, and takes no memory.
#[derive(Debug, Default)]
pub(crate) struct Ranks {
    len: usize,
    is_shuffled: bool,
    /// The slots by rank, with `GONE` where a sprite has left.
    slots: Vec<u32>,
    /// Each slot's index in `slots`.
    of_slot: Vec<u32>,
}

impl Ranks {
    pub(crate) fn of(&self, slot: usize) -> u32 {
        self.of_slot.get(slot).copied().unwrap_or(slot as u32)
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn is_shuffled(&self) -> bool {
        self.is_shuffled
    }

    /// The slots by rank, unless that is their own order.
    pub(crate) fn sequence(&mut self) -> Option<&[u32]> {
        if self.slots.len() > self.of_slot.len() {
            self.close_gaps();
        }
        self.is_shuffled.then_some(&self.slots)
    }

    /// Ranks the sprites by their slots again.
    pub(crate) fn reset(&mut self) {
        self.is_shuffled = false;
        self.slots.clear();
        self.of_slot.clear();
    }

    /// Returns whether anything happened.
    pub(crate) fn follow(&mut self, change: SlotChange<'_>) -> bool {
        let old_len = self.len;
        self.len = change.new_len(old_len);
        match change {
            SlotChange::Resize(len) if len == old_len => return false,
            SlotChange::Resize(0) => self.reset(),
            SlotChange::SwapRemove(slot) | SlotChange::SwapToFront(slot)
                if !self.is_shuffled && slot != old_len - 1 =>
            {
                self.is_shuffled = true;
                self.slots.extend(0..old_len as u32);
                self.of_slot.extend(0..old_len as u32);
            }
            _ => {}
        }
        if !self.is_shuffled {
            return true;
        }

        change.each_removed(old_len, |slot| self.slots[self.of_slot[slot] as usize] = GONE);
        let mut arrive = || {
            self.slots.push(GONE);
            self.slots.len() as u32 - 1
        };
        change.apply(&mut self.of_slot, &mut arrive);
        // A sprite that is brought to the front arrives anew.
        if let SlotChange::SwapToFront(_) | SlotChange::Move { .. } = change {
            let old_rank = std::mem::replace(&mut self.of_slot[self.len - 1], arrive());
            self.slots[old_rank as usize] = GONE;
        }
        for slot in change.disturbed(old_len, self.len).into_iter().flatten() {
            self.slots[self.of_slot[slot] as usize] = slot as u32;
        }
        // A layer that is not being drawn must not grow without end.
        if self.slots.len() > 2 * self.len + 64 {
            self.close_gaps();
        }
        true
    }

    fn close_gaps(&mut self) {
        self.slots.retain(|&slot| slot != GONE);
        for (rank, &slot) in (0..).zip(&self.slots) {
            self.of_slot[slot as usize] = rank;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_order_slots_as_serial_numbers_would() {
        for seed in 0..30 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut ranks, mut serials, mut numbers) = (Ranks::default(), Vec::new(), 0..);
            for _ in 0..400 {
                let (len, keep): (_, Vec<_>) = (serials.len(), serials.iter().map(|_| random.u8(..8) > 0).collect());
                let change = match if len == 0 { 0 } else { random.u8(..50) } {
                    0..14 => SlotChange::Resize(len + random.usize(..5)),
                    14..40 => SlotChange::SwapRemove(random.usize(..len)),
                    40..43 => SlotChange::SwapToFront(random.usize(..len)),
                    43..46 => SlotChange::Move { from: random.usize(..len), to: len - 1 },
                    46..49 => SlotChange::Retain(&keep),
                    _ => SlotChange::Resize(len / 2 * random.usize(..2)),
                };
                ranks.follow(change);
                change.apply(&mut serials, || numbers.next());
                if let SlotChange::SwapToFront(_) | SlotChange::Move { .. } = change {
                    serials[len - 1] = numbers.next();
                }

                let mut expected: Vec<u32> = (0..serials.len() as u32).collect();
                expected.sort_by_key(|&slot| serials[slot as usize]);
                assert!(expected.is_sorted_by(|&a, &b| ranks.of(a as usize) < ranks.of(b as usize)));
                if random.u8(..20) == 0 {
                    assert!(ranks.sequence().map_or(expected.is_sorted(), |sequence| sequence == expected));
                }
            }
        }
    }
}
