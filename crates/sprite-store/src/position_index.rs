//! A spatial index of the positions that are at rest, so that a pick need not read them all.
//!
//! Each *page* of 64 blocks has a grid over its own bounds. A cell has a bit for each block that has a position in it.

use std::sync::{Mutex, MutexGuard};

use spriggan_engine_core::{UVec2, Vec2};
use spriggan_gpu_array::{BLOCK, Cursor, Tracked};

const BLOCKS_PER_PAGE: usize = u64::BITS as usize;
const PAGE: usize = BLOCKS_PER_PAGE * BLOCK;
/// Cells to a side, which leaves four positions to a cell.
const SIDE: usize = 32;
/// A page gets its grid once it has not changed for so many searches, since one that moves would only waste it.
const SEARCHES_AT_REST: u8 = 4;
/// So that no one search is slow.
const GRIDS_PER_SEARCH: usize = 4;

/// It is brought up to date by searches, which have no more than a shared reference to their store.
#[derive(Debug, Default)]
pub struct PositionIndex(Mutex<Pages>);

#[derive(Debug, Default)]
struct Pages {
    cursor: Cursor,
    /// The slots after the last whole one have none.
    all: Vec<Page>,
}

#[derive(Debug, Default)]
struct Page {
    searches_at_rest: u8,
    grid: Option<Grid>,
}

impl PositionIndex {
    /// Starts a search about an upright rectangle, unless another one is under way.
    pub fn search(&self, positions: &Tracked<Vec2>, (center, half_size): (Vec2, Vec2)) -> Option<PositionSearch<'_>> {
        let mut pages = self.0.try_lock().ok()?;
        pages.update(positions);
        Some(PositionSearch { pages, center, half_size, last: None })
    }
}

impl Pages {
    fn update(&mut self, positions: &Tracked<Vec2>) {
        self.all.resize_with(positions.len() / PAGE, Page::default);
        for run in positions.changes_since(&mut self.cursor) {
            let end = run.end.div_ceil(PAGE).min(self.all.len());
            self.all[run.start / PAGE..end].fill_with(Page::default);
        }
        let mut grids_left = GRIDS_PER_SEARCH;
        for (page, positions) in self.all.iter_mut().zip(positions.chunks(PAGE)) {
            if page.searches_at_rest < SEARCHES_AT_REST {
                page.searches_at_rest += 1;
            } else if page.grid.is_none() && grids_left > 0 {
                (page.grid, grids_left) = (Some(Grid::of(positions)), grids_left - 1);
            }
        }
    }
}

/// Tells which blocks are too far from one rectangle.
#[derive(Debug)]
pub struct PositionSearch<'a> {
    pages: MutexGuard<'a, Pages>,
    center: Vec2,
    half_size: Vec2,
    /// A page, a reach, and the blocks of that page which are within it.
    last: Option<(usize, f32, u64)>,
}

impl PositionSearch<'_> {
    /// Whether every position of a block is known to be more than `reach` outside the rectangle.
    #[inline]
    pub fn rules_out(&mut self, block: usize, reach: f32) -> bool {
        let page = block / BLOCKS_PER_PAGE;
        let near = match self.last {
            Some((last, searched, near)) if last == page && reach <= searched => near,
            _ => self.last.insert((page, reach, self.blocks_near(page, reach))).2,
        };
        near >> (block % BLOCKS_PER_PAGE) & 1 == 0
    }

    fn blocks_near(&self, page: usize, reach: f32) -> u64 {
        let (min, max) = (self.center - (self.half_size + reach), self.center + (self.half_size + reach));
        let grid = self.pages.all.get(page).and_then(|page| page.grid.as_ref());
        grid.filter(|_| min.is_finite() && max.is_finite()).map_or(u64::MAX, |grid| grid.blocks_in(min, max))
    }
}

#[derive(Debug)]
struct Grid {
    min: Vec2,
    max: Vec2,
    cells_per_unit: Vec2,
    cells: Box<[u64]>,
}

impl Grid {
    fn of(positions: &[Vec2]) -> Self {
        let finite = positions.iter().filter(|position| position.is_finite());
        let (min, max) = finite.fold((Vec2::MAX, Vec2::MIN), |(min, max), &next| (min.min(next), max.max(next)));
        let mut this = Self { min, max, cells_per_unit: SIDE as f32 / (max - min), cells: vec![0; SIDE * SIDE].into() };
        for (slot, &position) in positions.iter().enumerate() {
            let [column, row] = this.cell_of(position);
            this.cells[row * SIDE + column] |= 1 << (slot / BLOCK);
        }
        this
    }

    /// However it rounds, a greater coordinate never has an earlier cell.
    fn cell_of(&self, point: Vec2) -> [usize; 2] {
        let cell = ((point - self.min) * self.cells_per_unit).as_uvec2().min(UVec2::splat(SIDE as u32 - 1));
        [cell.x as usize, cell.y as usize]
    }

    fn blocks_in(&self, min: Vec2, max: Vec2) -> u64 {
        let (min, max) = (min.max(self.min), max.min(self.max));
        if min.cmpgt(max).any() {
            return 0;
        }
        let ([left, top], [right, bottom]) = (self.cell_of(min), self.cell_of(max));
        let rows = self.cells.chunks(SIDE).take(bottom + 1).skip(top);
        rows.flat_map(|row| row.iter().take(right + 1).skip(left)).fold(0, |all, cell| all | cell)
    }
}

#[cfg(test)]
mod tests {
    use spriggan_gpu_array::SlotChange;

    use super::*;

    /// Spread evenly, on one line, at one point, and among wild values.
    fn position(random: &mut fastrand::Rng, page: usize) -> Vec2 {
        let even = Vec2::new(random.f32(), random.f32()) * 1000.0;
        match page % 4 {
            0 => even,
            1 => even.with_y(500.0),
            2 => Vec2::splat(500.0),
            _ => even.with_x([even.x, f32::NAN, f32::INFINITY, f32::MAX, f32::MIN][random.usize(..5)]),
        }
    }

    #[test]
    fn it_rules_out_most_blocks_and_never_a_near_one() {
        let (random, index, mut positions) =
            (&mut fastrand::Rng::with_seed(1), PositionIndex::default(), Tracked::default());
        let mut ruled_out = [0; 5];
        for step in 0..240 {
            if step % 80 == 40 {
                positions.follow(SlotChange::Resize(PAGE + 9), Vec2::ZERO);
            }
            (positions.len()..4 * PAGE + 70).for_each(|slot| positions.push(position(random, slot / PAGE)));
            let slot = random.usize(..positions.len());
            if step % 10 == 0 {
                positions.edit()[slot] = position(random, 0);
            }
            let (center, half_size) = (positions[slot], Vec2::splat(f32::from(random.u8(..3))));
            let mut search = index.search(&positions, (center, half_size)).unwrap();
            for (block, run) in positions.chunks(BLOCK).enumerate() {
                let reach = f32::from(random.u8(..4));
                let is_near =
                    |&position: &Vec2| ((position - center).abs() - half_size).cmple(Vec2::splat(reach)).all();
                let is_ruled_out = search.rules_out(block, reach);
                assert!(!(is_ruled_out && run.iter().any(is_near)), "step {step}, block {block}");
                ruled_out[block / BLOCKS_PER_PAGE] += usize::from(is_ruled_out);
            }
            assert!(!search.rules_out(0, f32::NAN) && index.search(&positions, (center, half_size)).is_none());
        }
        // The last page is not whole.
        assert!(ruled_out[0] > 240 * BLOCKS_PER_PAGE * 2 / 3 && ruled_out[4] == 0, "{ruled_out:?}");
    }
}
