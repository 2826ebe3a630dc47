//! What lights and occluders share in following sprites.

use std::collections::BTreeSet;

use crate::carrier::{Carrier, Views};

/// A set in which some slots follow a sprite.
pub(crate) trait Followers: Sized {
    fn followers(&self) -> &BTreeSet<usize>;

    /// The sprite that a slot follows, while it is shown.
    fn carrier(&self, slot: usize) -> Option<Carrier>;

    /// Works out where a slot is in the world.
    fn place(&mut self, slot: usize, views: Views);

    fn has_followers(&self) -> bool {
        !self.followers().is_empty()
    }

    /// `visit` may remove the one that it is given.
    fn each_follower(&mut self, mut visit: impl FnMut(&mut Self, usize)) {
        let mut next = 0;
        while let Some(&slot) = self.followers().range(next..).next() {
            visit(self, slot);
            next = slot + 1;
        }
    }

    /// Moves the followers after a change of view: all, or those that have parallax.
    fn move_followers(&mut self, views: Views, is_all: bool) {
        self.each_follower(|this, slot| {
            if this.carrier(slot).is_some_and(|carrier| is_all || carrier.has_parallax()) {
                this.place(slot, views);
            }
        });
    }
}
