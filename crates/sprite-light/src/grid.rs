//! Lists the lights that reach each cell of a view, so that a pixel looks at only those.

use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_2d::Rect;

use crate::record::Record;

const CELL_PIXELS: f32 = 16.0;
/// Cells grow until the lists are about this long together. Only many large lights need that, and they gain little from small cells.
const MOST_ENTRIES: f32 = 500_000.0;

/// Square cells over a part of the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Grid {
    pub(crate) origin: Vec2,
    pub(crate) cell: f32,
    pub(crate) size: UVec2,
}

impl Grid {
    /// One that covers `bounds` with a little to spare, since layers that snap see slightly different parts of the world.
    pub(crate) fn over(bounds: Rect, zoom: f32) -> Self {
        let cell = CELL_PIXELS / zoom;
        let spared = bounds.grown(cell / 4.0);
        let origin = ((spared.min / cell).floor() * cell).min(spared.min);
        Self { origin, cell, size: ((spared.max - origin) / cell).as_uvec2().min(UVec2::splat(4095)) + 1 }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect { min: self.origin, max: self.origin + self.size.as_vec2() * self.cell }
    }

    /// The same with cells that suit these lights.
    pub(crate) fn suiting(mut self, lights: &[Record]) -> Self {
        let whole = self.bounds().size();
        let area = |light: &Record| (2.0 * Vec2::splat(light.inverse_range.recip())).min(whole) / self.cell;
        let mut entries: f32 = lights.iter().map(|light| area(light).element_product()).sum();
        while entries > MOST_ENTRIES && self.size != UVec2::ONE {
            (self.cell, self.size, entries) = (2.0 * self.cell, (self.size + 1) / 2, entries / 4.0);
        }
        self
    }
}

/// The cells of one row that one light reaches.
#[derive(Clone, Copy, Debug)]
struct Run {
    first: u32,
    end: u32,
    /// The texel of its record.
    light: u32,
}

/// It is kept for its memory.
#[derive(Debug, Default)]
pub(crate) struct Lister {
    runs: Vec<Run>,
    cursors: Vec<u32>,
}

impl Lister {
    /// Makes `words` a word for each cell, and then the lists. In the array, they follow the records of `lights`, which start at
    /// the texel `first_light`. The array's first word is zero, and is the list of a cell that no light reaches.
    pub(crate) fn list(&mut self, grid: &Grid, lights: &[Record], first_light: usize, words: &mut Vec<u32>) {
        let (Self { runs, cursors }, cells) = (self, grid.size.element_product() as usize);
        runs.clear();
        for (light, texel) in lights.iter().zip((first_light as u32..).step_by(Record::TEXELS)) {
            add_runs(grid, light, texel, runs);
        }
        // Each run adds one from its first cell on, and takes one off from its end.
        cursors.clear();
        cursors.resize(cells + 1, 0);
        for run in &*runs {
            cursors[run.first as usize] = cursors[run.first as usize].wrapping_add(1);
            cursors[run.end as usize] = cursors[run.end as usize].wrapping_sub(1);
        }
        let first_word = 4 * (first_light + Record::TEXELS * lights.len()) as u32;
        let (mut count, mut end) = (0u32, cells as u32);
        words.clear();
        words.extend(cursors[..cells].iter_mut().map(|cursor| {
            count = count.wrapping_add(std::mem::replace(cursor, end));
            end += count + u32::from(count > 0);
            if count > 0 { first_word + *cursor } else { 0 }
        }));
        words.resize((end as usize).next_multiple_of(4), 0);
        for run in &*runs {
            for cursor in &mut cursors[run.first as usize..run.end as usize] {
                words[*cursor as usize] = run.light;
                *cursor += 1;
            }
        }
    }
}

fn add_runs(grid: &Grid, light: &Record, texel: u32, runs: &mut Vec<Run>) {
    let UVec2 { x: width, y: height } = grid.size;
    if light.inverse_range == 0.0 {
        return runs.push(Run { first: 0, end: width * height, light: texel });
    }
    let (center, radius) = (light.position / grid.cell, light.range / grid.cell);
    for row in (center.y - radius) as u32..((center.y + radius + 1.0) as u32).min(height) {
        let away = (row as f32 - center.y).max(center.y - (row + 1) as f32).max(0.0);
        let half = (radius * radius - away * away).max(0.0).sqrt();
        let [first, end] =
            [center.x - half, center.x + half + 1.0].map(|column| row * width + (column as u32).min(width));
        runs.extend((first < end).then_some(Run { first, end, light: texel }));
    }
}
