use spriggan_sprite_store::{Column, SlotChange, Tracked};

use crate::Rect;

/// For each container that has one, such as a label, the rectangle inside it that is picked even where it shows nothing.
#[derive(Debug, Default)]
pub struct HitBoxes(pub Tracked<Option<Rect>>);

impl Column for HitBoxes {
    fn follow(&mut self, change: SlotChange<'_>) {
        self.0.follow(change, None);
    }
}
