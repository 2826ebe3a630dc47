//! The passes over a large batch that are bound by how fast one core reads memory.

use bytemuck::NoUninit;
use rayon::prelude::*;
use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::FrameId;
use spriggan_sprite_store::{ColumnMut, Look, Sprite, SpriteError};

use crate::{Batch, BatchColumns, Picture, columns::Pushed};

/// Waking threads takes about as long as one of them takes over so many sprites.
const FEWEST: usize = 32_768;
/// The least that is worth handing to another thread.
const SHARE: usize = 8192;
/// So many values are compared, and uploaded if any has changed.
const BLOCK: usize = 256;

/// For the crate that extracts entities.
#[doc(hidden)]
impl Batch {
    /// Whether so many sprites are done sooner on several threads.
    pub fn is_worth_threads(count: usize) -> bool {
        count >= FEWEST && rayon::current_num_threads() > 1
    }

    /// Like [`push_columns`](Self::push_columns). `ids` has one for each. For a sprite's number, `position` places it, and `describe` sets its look
    /// and returns whether the size there is its own, and not a multiple of its picture's.
    pub fn push_on_threads(
        &mut self,
        pictures: impl ExactSizeIterator<Item = impl Picture>,
        ids: &[u32],
        position: impl Fn(usize) -> Vec2 + Send + Sync,
        describe: impl Fn(usize, &mut Look) -> bool + Send + Sync,
    ) -> Result<BatchColumns<'_>, SpriteError> {
        let (start, columns) = (self.check_room(pictures.len())?, &mut self.columns);
        let mut regions_seen = columns.regions_seen;
        columns.regions.resize(pictures.len(), 0);
        for (region, picture) in columns.regions.iter_mut().zip(pictures) {
            *region = picture.region_in(&mut self.textures)?;
            regions_seen.add(*region);
        }
        columns.regions_seen = regions_seen;

        let plain = Sprite::<Vec2>::new(FrameId::EMPTY).into_parts().look;
        columns.looks.par_extend(columns.regions.par_iter().enumerate().with_min_len(SHARE).map(
            |(number, &region)| {
                let mut pushed = Pushed::new(plain, region, true);
                let has_own_size = describe(number, pushed.look_mut());
                pushed.set_region(region, !has_own_size);
                pushed
            },
        ));
        columns.positions.par_extend((0..columns.regions.len()).into_par_iter().with_min_len(SHARE).map(position));
        columns.ids.up_to(start).par_extend(ids.par_iter().with_min_len(SHARE));
        Ok(BatchColumns::since(self, start))
    }

    /// The atlas of the sprites in `slots`, if they are many and can all be drawn alike.
    pub(crate) fn atlas_of_one_run(&self, slots: &[u32]) -> Option<u32> {
        let (looks, regions) = (&self.columns.looks, &self.textures.regions);
        let atlas_of = |&slot: &u32| looks[slot as usize].region(regions).shown.atlas_index;
        let first = atlas_of(
            slots.first().filter(|_| self.columns.states.is_unused() && Self::is_worth_threads(slots.len()))?,
        )?;
        let is_alike = |share: &[u32]| share.iter().all(|slot| atlas_of(slot) == Some(first));
        (!self.columns.regions_seen.are_several() || all_shares(slots, is_alike)).then_some(first)
    }
}

/// Whether `values` are many, and `holds` for each share of them.
pub(crate) fn all_shares<T: Sync>(values: &[T], holds: impl Fn(&[T]) -> bool + Send + Sync) -> bool {
    Batch::is_worth_threads(values.len()) && values.par_chunks(SHARE).all(holds)
}

/// Makes `column` start with the values of `slots`. Only the blocks that differ are written. `changed` is scratch space.
pub(crate) fn write_changed<T: NoUninit + Send + Sync>(
    mut column: ColumnMut<'_, T>,
    slots: &[u32],
    value_of: impl Fn(usize) -> T + Sync,
    changed: &mut Vec<bool>,
) {
    let differs = |(old, &slot): (&T, &u32)| bytemuck::bytes_of(old) != bytemuck::bytes_of(&value_of(slot as usize));
    let blocks = column.par_chunks(BLOCK).zip(slots.par_chunks(BLOCK)).with_min_len(SHARE / BLOCK);
    blocks.map(|(old, slots)| old.iter().zip(slots).any(differs)).collect_into_vec(changed);

    let mut start = 0;
    for run in changed.chunk_by(|a, b| a == b) {
        let range = start..slots.len().min(start + run.len() * BLOCK);
        if run[0]
            && let Some(old) = column.range_mut(range.clone())
        {
            let values = old.par_iter_mut().zip(&slots[range.clone()]).with_min_len(SHARE);
            values.for_each(|(old, &slot)| *old = value_of(slot as usize));
        }
        start = range.end;
    }
}
