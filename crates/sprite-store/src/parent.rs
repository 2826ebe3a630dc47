use bytemuck::NoUninit;

use crate::Attribute;

const ORDERS_BY_Z: u32 = 1 << 31;

/// A slot's link in a tree of containers, as the vertex shader reads it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, NoUninit)]
#[repr(transparent)]
pub struct ParentLink(u32);

impl Attribute for ParentLink {
    const NAME: &'static str = "parent";
    const DEFAULT: Self = Self(0);
}

impl ParentLink {
    /// For a slot inside `parent`, which may itself be a container that orders its children by z.
    pub fn new(parent: Option<usize>, orders_by_z: bool) -> Self {
        Self(parent.map_or(0, |slot| slot as u32 + 1) | if orders_by_z { ORDERS_BY_Z } else { 0 })
    }

    /// The slot of its container.
    #[inline]
    pub fn parent(self) -> Option<usize> {
        ((self.0 & !ORDERS_BY_Z) as usize).checked_sub(1)
    }

    /// The containers that a slot is in, from the innermost.
    #[inline]
    pub fn ancestors(links: &[Self], slot: usize) -> impl Iterator<Item = usize> {
        let parent = |slot: &usize| links.get(*slot)?.parent();
        std::iter::successors(parent(&slot), parent)
    }

    /// The outermost container that a slot is in, or else that slot.
    #[inline]
    pub fn root(links: &[Self], slot: usize) -> usize {
        Self::ancestors(links, slot).last().unwrap_or(slot)
    }

    /// Whether its own children's z counts.
    #[inline]
    pub fn orders_by_z(self) -> bool {
        self.0 & ORDERS_BY_Z != 0
    }
}
