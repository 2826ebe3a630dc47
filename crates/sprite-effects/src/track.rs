//! The column of one kind of effect.

use std::{collections::VecDeque, ops::IndexMut};

use bytemuck::Zeroable;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_handle::Handle;
use spriggan_sprite_store::{Column, Family, GpuColumn, Growth, ParentLink, SlotChange, Slots, Step, Tracked};

use crate::{Effect, EffectEvent, timer::Clock};

const NO_RUN: u32 = u32::MAX;
const UNDRAINED_KEPT: usize = 256;

/// The effects are packed apart from the slots, so that a step costs as much as there are effects, not sprites.
#[derive(Debug)]
pub(crate) struct Track<E: Effect> {
    // For each slot.
    pub(crate) rows: Tracked<E::Row>,
    run_of: Vec<u32>,
    // For each effect.
    runs: Vec<Run>,
    settings: Vec<(E, Option<Handle>)>,

    pub(crate) events: VecDeque<EffectEvent>,
    pub(crate) is_active: bool,
    /// The most that any of its effects has needed.
    pub(crate) growth: Growth,
}

#[derive(Debug)]
struct Run {
    slot: u32,
    clock: Option<Clock>,
}

impl<E: Effect> Default for Track<E> {
    fn default() -> Self {
        Self {
            rows: Tracked::default(),
            run_of: Vec::new(),
            runs: Vec::new(),
            settings: Vec::new(),
            events: VecDeque::new(),
            is_active: true,
            growth: Growth::NONE,
        }
    }
}

impl<E: Effect> Track<E> {
    pub(crate) fn len(&self) -> usize {
        self.runs.len()
    }

    pub(crate) fn get(&self, slot: usize) -> Option<&E> {
        self.settings.get(self.run_of[slot] as usize).map(|(effect, _)| effect)
    }

    pub(crate) fn start(&mut self, slot: usize, effect: E, row: E::Row, sprite: Option<Handle>) {
        self.forget(slot);
        self.run_of[slot] = self.runs.len() as u32;
        self.rows.edit()[slot] = row;
        self.runs.push(Run { slot: slot as u32, clock: effect.timer().map(Clock::new) });
        self.settings.push((effect, sprite));
        self.rewind(self.runs.len() - 1);
    }

    pub(crate) fn stop(&mut self, slot: usize) {
        if self.forget(slot) {
            self.rows.edit()[slot] = Zeroable::zeroed();
        }
    }

    pub(crate) fn rewind_all(&mut self) {
        (0..self.runs.len()).for_each(|run| self.rewind(run));
    }

    fn rewind(&mut self, run: usize) {
        if let Run { slot, clock: Some(clock) } = &mut self.runs[run] {
            clock.elapsed = 0;
            self.settings[run].0.update(clock.fraction(), clock.easing, &mut self.rows.edit()[*slot as usize]);
        }
    }

    /// Drops a slot's effect and leaves its row. Returns whether it had one.
    fn forget(&mut self, slot: usize) -> bool {
        let run = std::mem::replace(&mut self.run_of[slot], NO_RUN);
        if run != NO_RUN {
            self.runs.swap_remove(run as usize);
            self.settings.swap_remove(run as usize);
            if let Some(moved) = self.runs.get(run as usize) {
                self.run_of[moved.slot as usize] = run;
            }
        }
        run != NO_RUN
    }

    fn finish_ended(&mut self, step: &mut Step<'_>) {
        // Backwards, so that the run that takes a finished one's place has been looked at.
        for run in (0..self.runs.len()).rev() {
            if self.runs[run].clock.is_some_and(|clock| clock.has_ended()) {
                let (slot, (effect, sprite)) = (self.runs[run].slot as usize, &self.settings[run]);
                effect.finish(slot, step);
                self.events.extend(sprite.map(|sprite| EffectEvent { sprite, kind: E::KIND }));
                self.stop(slot);
            }
        }
    }
}

impl<E: Effect> Column for Track<E> {
    fn follow(&mut self, change: SlotChange<'_>) {
        let old_len = self.run_of.len();
        change.each_removed(old_len, |slot| _ = self.forget(slot));
        change.apply(&mut self.run_of, || NO_RUN);
        self.rows.follow(change, Zeroable::zeroed());
        for slot in change.disturbed(old_len, self.run_of.len()).into_iter().flatten() {
            if let Some(run) = self.runs.get_mut(self.run_of[slot] as usize) {
                run.slot = slot as u32;
            }
        }
    }

    fn reserve(&mut self, capacity: usize) {
        self.rows.reserve(capacity);
        self.run_of.reserve(capacity.saturating_sub(self.run_of.len()));
    }

    fn frames(&self, _: &Atlas, each: &mut dyn FnMut(FrameId)) {
        self.settings.iter().for_each(|(effect, _)| effect.frames(each));
    }

    fn advance(&mut self, step: &mut Step<'_>) {
        let kept = UNDRAINED_KEPT.max(self.run_of.len());
        self.events.drain(..self.events.len().saturating_sub(kept));
        if !self.is_active || self.runs.first().is_none_or(|run| run.clock.is_none()) {
            return;
        }
        let deltas = Clock::deltas(step.tick());
        let (runs, mut rows) = (self.runs.iter_mut().zip(&self.settings), self.rows.edit());
        // Noting a row as changed is a good part of its step, so where all change, they are noted at once.
        let any_ended = match self.settings.len() == rows.len() && !deltas.contains(&0) {
            true => step_runs(runs, deltas, &mut *rows),
            false => step_runs(runs, deltas, &mut rows),
        };
        if any_ended {
            self.finish_ended(step);
        }
    }

    fn for_gpu(&self) -> Option<GpuColumn<'_>> {
        Some(self.rows.for_gpu(E::NAME))
    }
}

/// Returns whether any has ended.
#[inline]
fn step_runs<'a, E: Effect>(
    runs: impl Iterator<Item = (&'a mut Run, &'a (E, Option<Handle>))>,
    deltas: [u64; 2],
    rows: &mut (impl IndexMut<usize, Output = E::Row> + ?Sized),
) -> bool {
    let mut any_ended = false;
    for (run, (effect, _)) in runs {
        let Some(clock) = &mut run.clock else { continue };
        if clock.step(deltas) {
            effect.update(clock.fraction(), clock.easing, &mut rows[run.slot as usize]);
        }
        any_ended |= clock.has_ended();
    }
    any_ended
}

/// A slot's own effect of a kind, and its row. It is for a hook's twin.
pub fn own_effect<F: Family, E: Effect>(slots: &Slots<F>, slot: usize) -> Option<(&E, E::Row)> {
    let track = slots.column::<Track<E>>()?;
    Some((track.get(slot)?, track.rows[slot]))
}

/// The slot whose effect of a kind applies to a sprite: its own, or else that of the nearest container that has one.
pub(crate) fn owner<F: Family, E: Effect>(slots: &Slots<F>, slot: usize) -> Option<usize> {
    let track = slots.column::<Track<E>>()?;
    std::iter::once(slot).chain(ParentLink::ancestors(slots.links(), slot)).find(|&slot| track.get(slot).is_some())
}

/// The effect of a kind that applies to a sprite, which is its own or else its nearest container's: that slot, the
/// effect and its row. It is for a hook's twin.
pub fn applied_effect<F: Family, E: Effect>(slots: &Slots<F>, slot: usize) -> Option<(usize, &E, E::Row)> {
    let owner = owner::<F, E>(slots, slot)?;
    own_effect::<F, E>(slots, owner).map(|(effect, row)| (owner, effect, row))
}

/// The twin's `growth`, for a kind that moves what has it.
pub(crate) fn own_growth<F: Family, E: Effect>(slots: &Slots<F>, slot: usize) -> Growth {
    own_effect::<F, E>(slots, slot).map_or(Growth::NONE, |(effect, _)| effect.growth())
}
