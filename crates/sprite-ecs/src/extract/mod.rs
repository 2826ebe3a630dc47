//! From components to a batch. Most entities go a column at a time, as hecs stores them; the rest go one by one.

mod by_column;
mod by_entity;
mod column;
#[cfg(feature = "lights")]
mod lighting;
#[cfg(feature = "threads")]
mod on_threads;
mod optional;

use hecs::{Or, World};
use spriggan_sprite_batch::Batch;

use self::{
    by_column::Table,
    optional::{ShaderId, ShaderValue},
};
use crate::{Drawn, Fault, Tiling, hierarchy::Hierarchy};

type Unusual<'a> = Or<&'a Tiling, Or<&'a ShaderId, &'a ShaderValue>>;

pub(crate) fn extract(world: &World, hierarchy: &mut Hierarchy, batch: &mut Batch, faults: &mut Vec<Fault>) {
    let len = batch.len();
    let mut usual = world.archetypes().filter(|each| each.has::<Drawn>() && !each.satisfies::<Unusual<'_>>());
    #[cfg(feature = "lights")]
    let lighting = lighting::lighting_in(batch);
    let extracted = usual.try_for_each(|archetype| {
        Table {
            world,
            archetype,
            hierarchy,
            #[cfg(feature = "lights")]
            lighting,
        }
        .extract(batch)
    });
    if extracted.is_ok() {
        by_entity::extract::<Unusual<'static>>(world, hierarchy, batch, faults);
    } else {
        // Only this way can leave out the entities that are at fault, and name them.
        batch.truncate(len);
        by_entity::extract::<()>(world, hierarchy, batch, faults);
    }
}
