//! A group reaches its renderer among the layers, as empty ones that mark where it starts and ends. So it goes wherever a
//! layer can.

use std::borrow::{Borrow, BorrowMut};

use spriggan_engine_core::{Lend, LendMut};
use spriggan_sprite_2d::{Layer, LayerSlots};
use spriggan_sprite_atlas::Atlas;

use crate::{
    Group,
    compositor::needs_compositor,
    settings::{Mark, Settings},
};

/// A group with its members, to give to a renderer or a picker. [`Group::of`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use = "it is drawn only when it is given to a renderer"]
pub struct Grouped<G, Members, MaskLayers = ()> {
    group: G,
    members: Members,
    mask: Option<MaskLayers>,
}

impl Group {
    /// A group that changes nothing yet.
    pub fn new() -> Self {
        let atlas = Atlas::new();
        let mut marks = Box::new([(); 3].map(|()| Layer::new(&atlas)));
        let [start, between, end] = marks.each_mut().map(|mark| mark.slots_mut());
        needs_compositor(start);
        start.extension_or_default::<Settings>();
        *between.extension_or_default() = Mark::MaskFollows;
        *end.extension_or_default() = Mark::End;
        Self { marks }
    }

    /// The group with these members, to draw: anything that a renderer takes, other groups too. A group with no members, such
    /// as a pane of glass, is lent as it is.
    pub fn of<M: Lend<LayerSlots>>(&mut self, members: M) -> Grouped<&mut Self, M> {
        Grouped { group: self, members, mask: None }
    }

    /// The same through a shared reference, which is enough to pick.
    pub fn of_ref<M: Lend<LayerSlots>>(&self, members: M) -> Grouped<&Self, M> {
        Grouped { group: self, members, mask: None }
    }
}

impl Default for Group {
    fn default() -> Self {
        Self::new()
    }
}

impl<G, M> Grouped<G, M> {
    /// Shows the group only through what these layers draw. They are placed like any others, and are not shown themselves. It
    /// fails to draw if the group has a mask of its own too: nest it in another for both.
    pub fn masked_by<L: Lend<LayerSlots>>(self, mask: L) -> Grouped<G, M, L> {
        Grouped { group: self.group, members: self.members, mask: Some(mask) }
    }
}

impl<G: Borrow<Group>, M: Lend<LayerSlots>, L: Lend<LayerSlots>> Lend<LayerSlots> for Grouped<G, M, L> {
    fn lend<'a>(&'a self, visit: &mut dyn FnMut(&'a LayerSlots)) {
        let [start, between, end] = &*self.group.borrow().marks;
        start.lend(visit);
        self.members.lend(visit);
        if let Some(mask) = &self.mask {
            between.lend(visit);
            mask.lend(visit);
        }
        end.lend(visit);
    }
}

impl<G: BorrowMut<Group>, M: LendMut<LayerSlots>, L: LendMut<LayerSlots>> LendMut<LayerSlots> for Grouped<G, M, L> {
    fn lend_mut<'a>(&'a mut self, visit: &mut dyn FnMut(&'a mut LayerSlots)) {
        let [start, between, end] = &mut *self.group.borrow_mut().marks;
        start.lend_mut(visit);
        self.members.lend_mut(visit);
        if let Some(mask) = &mut self.mask {
            between.lend_mut(visit);
            mask.lend_mut(visit);
        }
        end.lend_mut(visit);
    }
}

impl Lend<LayerSlots> for Group {
    fn lend<'a>(&'a self, visit: &mut dyn FnMut(&'a LayerSlots)) {
        self.marks.iter().step_by(2).for_each(|mark| mark.lend(visit));
    }
}

impl LendMut<LayerSlots> for Group {
    fn lend_mut<'a>(&'a mut self, visit: &mut dyn FnMut(&'a mut LayerSlots)) {
        self.marks.iter_mut().step_by(2).for_each(|mark| mark.lend_mut(visit));
    }
}
