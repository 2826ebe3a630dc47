//! Cuts the draw order into runs of like sprites.

use std::{collections::HashMap, ops::Range};

use spriggan_engine_core::{Frame, PassInfo, Vec2, wgpu};
use spriggan_sprite_pipeline::{DrawError, DrawSpec, QuadSource};
use spriggan_sprite_store::{Look, SpriteError};

use super::material::{Material, MaterialKey, Stretch};
use crate::{Batch, columns::Pushed, state::State, textures::Shown};

/// How many sprites are gathered at a time: few enough to stay in the first-level cache.
const BLOCK: usize = 256;

#[derive(Debug)]
struct Run {
    material: usize,
    quads: Range<usize>,
}

/// The sprites of a block, in draw order.
#[derive(Debug, Default)]
struct Gathered {
    looks: Vec<Look>,
    /// Where each stretch of one state and one atlas starts.
    starts: Vec<(usize, State, Option<u32>)>,
    has_offset_white: bool,
}

impl Gathered {
    /// `atlas_index` is that of the sprite before. White, which every atlas has, stays there and so never ends a run.
    fn fill(&mut self, batch: &Batch, slots: &[u32], pushed: &[Pushed], atlas_index: &mut Option<u32>) {
        let (columns, regions) = (&batch.columns, &batch.textures.regions);
        let mut is_one_atlas = true;
        self.looks.clear();
        self.looks.extend(pushed.iter().map(|pushed| {
            let region = pushed.region(regions);
            is_one_atlas &= region.shown.atlas_index == *atlas_index;
            pushed.look(region)
        }));
        self.starts.clear();
        self.has_offset_white = false;
        if is_one_atlas && atlas_index.is_some() && columns.states.is_unused() {
            return self.starts.push((0, State::default(), *atlas_index));
        }
        for (place, (pushed, &slot)) in pushed.iter().zip(slots).enumerate() {
            let (shown, state) = (&pushed.region(regions).shown, columns.states.get(slot));
            match shown.atlas_index {
                None => self.has_offset_white |= shown.pivot != Shown::CENTER,
                own => *atlas_index = own,
            }
            if self.starts.last().is_none_or(|last| (last.1, last.2) != (state, *atlas_index)) {
                self.starts.push((place, state, *atlas_index));
            }
        }
    }
}

/// It has a short loop of its own, so that the cache misses overlap.
fn gather<'a, T: Copy>(column: &'a [T], slots: &[u32], scratch: &'a mut Vec<T>) -> &'a [T] {
    scratch.clear();
    scratch.extend(slots.iter().map(|&slot| column[slot as usize]));
    scratch
}

/// The same slots as a range, if they follow one another.
fn as_range(slots: &[u32]) -> Option<Range<usize>> {
    let first = *slots.first()?;
    let is_unbroken = slots.iter().zip(first..).fold(true, |all, (&slot, next)| all & (slot == next));
    is_unbroken.then(|| first as usize..first as usize + slots.len())
}

#[derive(Debug, Default)]
pub(crate) struct Runs {
    runs: Vec<Run>,
    materials: Vec<Material>,
    numbers: HashMap<MaterialKey, usize>,
    scratch: (Gathered, Vec<Vec2>, Vec<Pushed>),
}

impl Runs {
    pub(crate) fn len(&self) -> usize {
        self.runs.len()
    }

    pub(crate) fn clear(&mut self) {
        self.runs.clear();
        let count = self.materials.len();
        self.materials.retain_mut(Material::start_frame);
        if self.materials.len() != count {
            self.numbers.clear();
            self.numbers.extend(self.materials.iter().map(|material| material.key).zip(0..));
        }
    }

    pub(crate) fn fill(&mut self, batch: &Batch, sequence: &[u32]) -> Result<(), SpriteError> {
        #[cfg(feature = "threads")]
        if let Some(atlas_index) = batch.atlas_of_one_run(sequence) {
            self.lengthen(batch, State::default(), Some(atlas_index), sequence.len())?
                .fill_on_threads(batch, sequence)?;
            return self.end_run();
        }
        let (mut gathered, mut some_positions, mut some_looks) = std::mem::take(&mut self.scratch);
        let columns = &batch.columns;
        let atlas_of = |&slot: &u32| columns.looks[slot as usize].region(&batch.textures.regions).shown.atlas_index;
        let mut atlas_index = sequence.iter().find_map(atlas_of);
        for slots in sequence.chunks(BLOCK) {
            let (positions, pushed) = match as_range(slots) {
                Some(range) => (&columns.positions[range.clone()], &columns.looks[range]),
                None => (
                    gather(&columns.positions, slots, &mut some_positions),
                    gather(&columns.looks, slots, &mut some_looks),
                ),
            };
            gathered.fill(batch, slots, pushed, &mut atlas_index);
            let Gathered { looks, starts, has_offset_white } = &gathered;
            let ends = starts.iter().skip(1).map(|next| next.0).chain([slots.len()]);
            for (&(start, state, atlas_index), end) in starts.iter().zip(ends) {
                let (slots, positions, looks) = (&slots[start..end], &positions[start..end], &looks[start..end]);
                let stretch = Stretch { slots, positions, looks, has_offset_white: *has_offset_white };
                self.lengthen(batch, state, atlas_index, slots.len())?.append(batch, &stretch)?;
            }
        }
        self.scratch = (gathered, some_positions, some_looks);
        self.end_run()
    }

    /// Adds `count` sprites to the last run, or to a new one, and returns the material that is to be given them.
    fn lengthen(
        &mut self,
        batch: &Batch,
        state: State,
        atlas_index: Option<u32>,
        count: usize,
    ) -> Result<&mut Material, SpriteError> {
        let pooled = batch.textures.pooled_atlas(atlas_index);
        let sampling = state.sampling().unwrap_or(pooled.sampling);
        let key =
            MaterialKey { atlas: pooled.atlas.id(), shader: state.shader(), sampling, blend: batch.blends.of(state) };
        if self.runs.last().is_none_or(|run| self.materials[run.material].key != key) {
            self.end_run()?;
            let material = *self.numbers.entry(key).or_insert_with(|| {
                self.materials.push(Material::new(key, pooled));
                self.materials.len() - 1
            });
            let start = self.materials[material].filled;
            self.runs.push(Run { material, quads: start..start });
        }
        let last = self.runs.len() - 1;
        self.runs[last].quads.end += count;
        Ok(&mut self.materials[self.runs[last].material])
    }

    fn end_run(&mut self) -> Result<(), SpriteError> {
        self.runs.last().map_or(Ok(()), |run| self.materials[run.material].end_run(run.quads.start))
    }

    pub(crate) fn upload(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        spec: &DrawSpec<'_>,
        #[cfg(feature = "lights")] (batch, view): (&Batch, &spriggan_sprite_renderer::LayerView<'_>),
    ) -> Result<(), DrawError> {
        let draws_before = frame.stats_mut().draw_calls;
        for material in self.materials.iter_mut().filter(|material| material.filled > 0) {
            let source = QuadSource::of(frame, pass, material.layer.slots_mut(), spec, None)?;
            #[cfg(feature = "lights")]
            let mut source = source;
            #[cfg(feature = "lights")]
            batch.lights.shine(frame, view, material.layer.slots_mut(), &mut source)?;
            material.draw.prepare(frame, pass, &source, spec)?;
        }
        frame.stats_mut().draw_calls = draws_before + self.runs.len() as u32;
        Ok(())
    }

    pub(crate) fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        for Run { material, quads } in &self.runs {
            self.materials[*material].draw.render_part(pass, quads.start as u32..quads.end as u32);
        }
    }
}
