//! The sprites of the labels on the screen. Labels come and go by the dozen in each frame, so they are not containers:
//! each is a run of slots, which another of its length takes over.

use std::{collections::HashMap, ops::Range, sync::Arc};

use spriggan_engine_core::{Color, Vec2};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::{ColumnsMut, Sprite};

use crate::{
    Label, TextError,
    ink_column::set_ink,
    parts::{Painter, Part},
};

/// Runs are a multiple of this long, so that more of them are alike.
const GRAIN: usize = 4;

/// One label's sprites.
#[derive(Debug, Default)]
pub(super) struct Run {
    start: usize,
    parts: Vec<Part>,
    /// Theirs again, close together, since they are read in every frame.
    corners: Vec<Vec2>,
    colors: Vec<Color>,
    leases: Vec<Arc<()>>,
    /// The position and the opacity that they have, once they have any.
    written: Option<(Vec2, f32)>,
    has_motion: bool,
}

impl Run {
    fn slots(&self) -> Range<usize> {
        self.start..self.start + self.parts.len()
    }

    fn room(&self) -> usize {
        self.parts.len().next_multiple_of(GRAIN)
    }
}

#[derive(Debug)]
pub(super) struct Sprites {
    pub(super) layer: Layer,
    painter: Painter,
    /// The runs that no label has, by their room. Their sprites are hidden.
    spare: HashMap<usize, Vec<Run>>,
    spare_slots: usize,
}

impl Sprites {
    pub(super) fn new(atlas: &Atlas) -> Self {
        let mut layer = Layer::new(atlas);
        layer.slots_mut().pivot = Some(Vec2::ZERO);
        Self { layer, painter: Painter::default(), spare: HashMap::new(), spare_slots: 0 }
    }

    pub(super) fn add(&mut self, label: &Label) -> Result<Run, TextError> {
        self.painter.paint(label)?;
        let room = self.painter.parts.len().next_multiple_of(GRAIN);
        let mut run = match self.spare.get_mut(&room).and_then(Vec::pop) {
            Some(spare) => {
                self.spare_slots -= room;
                spare
            }
            None => Run { start: self.claim(room)?, ..Run::default() },
        };
        run.parts.append(&mut self.painter.parts);
        run.corners.clear();
        run.corners.extend(run.parts.iter().map(|part| part.picture.corner));
        run.colors.clear();
        run.colors.extend(run.parts.iter().map(|part| part.picture.color.unwrap_or_default()));
        run.leases.append(self.painter.leases());
        run.has_motion = run.parts.iter().any(|part| part.motion.is_some());
        match self.write(&mut run) {
            Ok(()) => Ok(run),
            Err(error) => {
                self.remove(run);
                Err(error)
            }
        }
    }

    pub(super) fn remove(&mut self, mut run: Run) {
        let (room, mut looks) = (run.room(), self.layer.columns_mut().looks);
        looks.range_mut(run.slots()).into_iter().flatten().for_each(|look| look.set_visible(false));
        run.parts.clear();
        run.leases.clear();
        self.spare_slots += room;
        self.spare.entry(room).or_default().push(run);
    }

    /// Whatever is written is uploaded, so it writes only what differs.
    pub(super) fn place(&mut self, run: &mut Run, position: Vec2, opacity: f32, time: f32) {
        if run.has_motion {
            let seconds = self.layer.slots().elapsed().as_secs_f64() + f64::from(time);
            run.corners.iter_mut().zip(&run.parts).for_each(|(corner, part)| *corner = part.corner_at(seconds));
        }
        let (ColumnsMut { mut positions, mut looks, .. }, old) =
            (self.layer.columns_mut(), run.written.replace((position, opacity)));
        if run.has_motion || old.is_none_or(|old| old.0 != position) {
            let own = positions.range_mut(run.slots()).unwrap_or_default();
            own.iter_mut().zip(&run.corners).for_each(|(own, corner)| *own = position + corner);
        }
        if old.is_none_or(|old| old.1 != opacity) {
            let level = (opacity * 256.0) as u16;
            for (look, color) in looks.range_mut(run.slots()).unwrap_or_default().iter_mut().zip(&run.colors) {
                look.set_tint(Color { a: ((u16::from(color.a) * level) >> 8) as u8, ..*color });
            }
        }
    }

    /// Closes the gaps between runs, once those are most of the layer. Each must then be placed again.
    pub(super) fn compact(&mut self, each_run: impl FnOnce(&mut dyn FnMut(&mut Run))) -> Result<(), TextError> {
        let mut outcome = Ok(());
        if 3 * self.spare_slots > 2 * self.layer.len() {
            self.layer.clear();
            self.spare.clear();
            self.spare_slots = 0;
            each_run(&mut |run| {
                let moved = self.claim(run.room()).map(|start| run.start = start).and_then(|()| self.write(run));
                if outcome.is_ok() {
                    outcome = moved;
                }
            });
        }
        outcome
    }

    fn claim(&mut self, room: usize) -> Result<usize, TextError> {
        Ok(self.layer.extend(std::iter::repeat_n(Sprite::container().visible(false), room))?.start)
    }

    fn write(&mut self, run: &mut Run) -> Result<(), TextError> {
        let contents = self.layer.atlas().contents();
        run.written = None;
        for (slot, part) in run.slots().zip(&run.parts) {
            self.layer.edit(slot)?.set_in(part.sprite(), &contents)?;
            set_ink(self.layer.slots_mut(), slot, Some(&part.picture.ink));
        }
        Ok(())
    }
}
