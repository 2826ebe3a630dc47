use std::ops::Range;

use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Rect;

/// A region is this many times as wide as what it was made for, and is made anew once the view has shrunk as much again.
const ROOM: f32 = 1.25;

/// The labels in and around the view, by rank. While the view stays inside their region, no others are read.
#[derive(Debug, Default)]
pub(super) struct Nearby {
    region: Option<Rect>,
    pub(super) ranks: Vec<u32>,
    /// The x and y of each one's position, and of the left end of its middle line from there.
    pub(super) starts: [Vec<f32>; 4],
    /// In whole cells.
    pub(super) widths: Vec<u8>,
}

impl Nearby {
    /// Unless it serves for `needed` already, empties it and returns the region to fill it from.
    pub(super) fn renew_for(&mut self, needed: Rect) -> Option<Rect> {
        let serves =
            |region: Rect| region.union(needed) == region && region.size().cmple(ROOM * ROOM * needed.size()).all();
        if self.region.is_some_and(serves) {
            return None;
        }
        self.ranks.clear();
        self.starts.iter_mut().for_each(Vec::clear);
        self.widths.clear();
        self.region = Some(needed.union(Rect::new(needed.center() - needed.size() * ROOM / 2.0, needed.size() * ROOM)));
        self.region
    }

    pub(super) fn push(&mut self, rank: u32, start: [f32; 4], width: u8) {
        self.ranks.push(rank);
        self.starts.iter_mut().zip(start).for_each(|(values, value)| values.push(value));
        self.widths.push(width);
    }

    pub(super) fn change(&mut self, rank: u32, start: [f32; 4], width: u8) {
        match self.ranks.binary_search(&rank) {
            Ok(at) => {
                self.starts.iter_mut().zip(start).for_each(|(values, value)| values[at] = value);
                self.widths[at] = width;
            }
            Err(_) => _ = self.region.take_if(|region| region.contains(Vec2::new(start[0], start[1]))),
        }
    }

    /// The places from `first` on of the ranks before `end`. There are mostly few, so it looks in ever longer steps.
    pub(super) fn before(&self, first: usize, end: u32) -> Range<usize> {
        let rest = &self.ranks[first..];
        let most = (3..).map(|power| 1 << power).find(|&count| rest.get(count).is_none_or(|&rank| rank >= end));
        first..first + rest[..most.unwrap_or(0).min(rest.len())].partition_point(|&rank| rank < end)
    }
}
