use std::any::{Any, TypeId};

use spriggan_shaders::HookedPath;

use crate::{Attribute, Column, Look, Scroll, SlotChange, Tracked};

/// A store's optional columns, at most one of each type. New ones take their length and their room from its `looks`.
#[derive(Default)]
pub(crate) struct ColumnSet {
    pub(crate) list: Vec<Box<dyn Column>>,
    /// It comes with the first thing that may need it, so that a program with none does not link it.
    pub(crate) hooked_path: Option<&'static HookedPath>,
}

impl ColumnSet {
    pub(crate) fn get<C: Column>(&self) -> Option<&C> {
        self.list.iter().find_map(|column| (&**column as &dyn Any).downcast_ref())
    }

    pub(crate) fn get_mut<C: Column>(&mut self) -> Option<&mut C> {
        self.list.iter_mut().find_map(|column| (&mut **column as &mut dyn Any).downcast_mut())
    }

    pub(crate) fn get_or_default<C: Column + Default>(&mut self, looks: &Tracked<Look>) -> &mut C {
        if self.get::<C>().is_none() {
            self.add(looks, Box::<C>::default());
            if TypeId::of::<C>() == TypeId::of::<Tracked<Scroll>>() {
                self.hooked_path = Some(&spriggan_shaders::HOOKED_PATH);
            }
        }
        self.get_mut().unwrap_or_else(|| unreachable!())
    }

    pub(crate) fn add(&mut self, looks: &Tracked<Look>, mut column: Box<dyn Column>) {
        column.reserve(looks.capacity());
        column.follow(SlotChange::Resize(looks.len()));
        self.list.push(column);
    }

    pub(crate) fn set_attribute<A: Attribute>(&mut self, looks: &Tracked<Look>, slot: usize, value: A) {
        let old = self.get::<Tracked<A>>().and_then(|values| values.get(slot).copied()).unwrap_or(A::DEFAULT);
        if slot < looks.len() && bytemuck::bytes_of(&value) != bytemuck::bytes_of(&old) {
            let values = self.get_or_default::<Tracked<A>>(looks);
            // While a batch is being added, the columns have not heard of it yet.
            values.follow(SlotChange::Resize(looks.len()), A::DEFAULT);
            values.edit()[slot] = value;
        }
    }
}
