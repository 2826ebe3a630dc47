//! Chooses the labels that have room, from the highest priority down.

use std::ops::Range;

use spriggan_engine_core::{Vec2, glam::Mat2};
use spriggan_sprite_2d::{Rect, View};

use super::{
    label::MapLabel,
    occupancy::{Occupancy, overlap},
};

/// Labels are chosen this many pixels beyond the screen, so that they have settled by the time they come into view.
const MARGIN: f32 = 96.0;
/// A newcomer needs this much more room than one that is shown needs to stay. So a view that trembles changes nothing.
const SLACK: f32 = 3.0;

/// Where the world is on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    origin: Vec2,
    to_screen: Mat2,
    zoom: f32,
    pub(super) screen: Rect,
}

impl Sight {
    pub(super) fn new(view: View, size: Vec2) -> Self {
        let to_screen = Mat2::from_cols(view.x_axis(), view.x_axis().perp());
        Self { origin: view.position, to_screen, zoom: view.zoom.abs(), screen: Rect::new(Vec2::ZERO, size) }
    }

    #[inline]
    pub(super) fn to_screen(self, position: Vec2) -> Vec2 {
        self.to_screen * (position - self.origin)
    }
}

/// What choosing needs to know of a label, besides its position.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    bounds: Rect,
    zooms: [f32; 2],
    priority: f32,
    entry: u32,
}

#[derive(Debug, Default)]
pub(super) struct Ranking {
    /// Both are by rank. Most labels are passed over by their positions alone.
    positions: Vec<Vec2>,
    candidates: Vec<Candidate>,
    /// By entry.
    ranks: Vec<u32>,
    /// Around the bounds of them all.
    reach: Rect,
    occupancy: Occupancy,
    kept: Vec<u32>,
}

impl Ranking {
    /// Takes each label with its entry and its bounds, in the order they were added.
    pub(super) fn rebuild<'a>(&mut self, labels: impl Iterator<Item = (u32, &'a MapLabel, Rect)>, entries: usize) {
        let ranked = |(entry, label, bounds): (u32, &MapLabel, Rect)| {
            let zooms = [*label.zooms.start(), *label.zooms.end()];
            // Adding zero makes its two signs one.
            (label.position, Candidate { bounds, zooms, priority: label.priority + 0.0, entry })
        };
        let mut all: Vec<_> = labels.map(ranked).collect();
        all.sort_by(|a, b| b.1.priority.total_cmp(&a.1.priority));
        (self.positions, self.candidates) = all.into_iter().unzip();
        self.ranks.resize(entries, 0);
        self.candidates.iter().zip(0..).for_each(|(candidate, rank)| self.ranks[candidate.entry as usize] = rank);
        self.reach = self.candidates.iter().fold(Rect::default(), |reach, candidate| reach.union(candidate.bounds));
    }

    /// Follows a change that leaves a label's priority as it was.
    pub(super) fn change(&mut self, entry: u32, label: &MapLabel, bounds: Rect) {
        let rank = self.ranks[entry as usize] as usize;
        let candidate = &mut self.candidates[rank];
        (candidate.bounds, candidate.zooms) = (bounds, [*label.zooms.start(), *label.zooms.end()]);
        (self.positions[rank], self.reach) = (label.position, self.reach.union(bounds));
    }

    /// Gives `choose` the entry of each label that has room. `placed` are those that had it before.
    pub(super) fn place(
        &mut self,
        sight: Sight,
        spacing: f32,
        placed: impl Iterator<Item = u32>,
        mut choose: impl FnMut(u32),
    ) {
        let mut kept = std::mem::take(&mut self.kept);
        kept.clear();
        kept.extend(placed.map(|entry| self.ranks[entry as usize]));
        kept.sort_unstable();
        self.occupancy.reset(sight.screen.grown(2.0 * MARGIN));
        let mut next = 0;
        for &rank in &kept {
            // It goes before the newcomers of its own priority.
            let Candidate { priority, entry, .. } = self.candidates[rank as usize];
            let higher = next + self.candidates[next..].partition_point(|other| other.priority > priority);
            self.place_newcomers(std::mem::replace(&mut next, higher)..higher, sight, spacing, &mut choose);
            let rect = self.on_screen(rank as usize, sight, sight.screen.grown(MARGIN * 1.5));
            if let Some(rect) = rect.filter(|rect| self.occupancy.is_clear(rect.grown(spacing))) {
                self.occupancy.take(rect);
                choose(entry);
            }
        }
        self.place_newcomers(next..self.candidates.len(), sight, spacing, &mut choose);
        self.kept = kept;
    }

    /// One that has been placed already is in its own way, so none is placed twice.
    fn place_newcomers(&mut self, ranks: Range<usize>, sight: Sight, spacing: f32, choose: &mut impl FnMut(u32)) {
        let area = sight.screen.grown(MARGIN);
        let near = Rect { min: area.min - self.reach.max, max: area.max - self.reach.min };
        for rank in ranks {
            if near.contains(sight.to_screen(self.positions[rank]))
                && let Some(rect) = self.on_screen(rank, sight, area)
                && self.occupancy.has_room(rect.grown(spacing + SLACK))
            {
                self.occupancy.take(rect);
                choose(self.candidates[rank].entry);
            }
        }
    }

    #[inline]
    fn on_screen(&self, rank: usize, sight: Sight, area: Rect) -> Option<Rect> {
        let (Candidate { bounds, zooms, .. }, at) = (&self.candidates[rank], sight.to_screen(self.positions[rank]));
        let rect = Rect { min: at + bounds.min, max: at + bounds.max };
        ((zooms[0]..=zooms[1]).contains(&sight.zoom) && overlap(rect, area)).then_some(rect)
    }
}
