//! Cuts an outline into the cells of a grid, as `shape_outlines.wgsl` reads it, so that a pixel reads only the edges near it.

use std::{collections::BTreeMap, iter};

use kurbo::Point;
use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_store::RecordPicture;

/// A pixel that holds a whole shape reads them all.
const MOST_CELLS: f64 = 16_384.0;
/// Across a cell: as many as an `f32` tells apart.
const STEPS: u32 = 1 << 24;

/// Two points of a cell.
type Edge = [[u32; 2]; 2];

/// Adds an outline that lies in `picture` to a record.
pub(crate) fn write(outline: &[Vec<[f64; 2]>], picture: RecordPicture, words: &mut Vec<u32>) {
    let [corner, size] =
        [picture.corner, picture.size].map(|vector| kurbo::Vec2::new(vector.x.into(), vector.y.into()));
    let edges = || {
        let around = outline.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
        around.map(|(from, to)| [from, to].map(|&[x, y]| Point::new(x, y) - corner))
    };
    // Several cells for each edge, but not so small that long edges are cut into very many parts.
    let (count, length) =
        edges().fold((0.0, 0.0), |(count, length), [from, to]| (count + 1.0, length + from.distance(to)));
    let side = (size.x * size.y / f64::min(4.0 * count, MOST_CELLS)).sqrt().max(length / (8.0 * count));
    let [columns, rows] = [size.x, size.y].map(|length| (length / side).ceil().clamp(1.0, MOST_CELLS) as usize);

    let mut cells = vec![Vec::new(); columns * rows];
    // In whole steps, so that two edges agree on the point that they share.
    let stepped = |at: f64, length: f64, cells: usize| {
        ((at / length).clamp(0.0, 1.0) * cells as f64 * f64::from(STEPS)).round() as i64
    };
    for edge in edges() {
        cut(
            edge.map(|Point { x, y }| [stepped(x, size.x, columns), stepped(y, size.y, rows)]),
            1,
            rows,
            &mut |row, part| {
                cut(part, 0, columns, &mut |column, part| {
                    cells[row * columns + column].push(part.map(|point| point.map(|steps| steps as u32)));
                });
            },
        );
    }
    cells.chunks_mut(columns).for_each(close_row);

    let start = words.len();
    words.extend([columns as u32, rows as u32]);
    words.resize(start + 2 + 2 * cells.len() + 1, 0);
    for (number, edges) in cells.iter().enumerate() {
        let areas = edges
            .iter()
            .map(|[from, to]| (f64::from(from[0]) + f64::from(to[0])) * (f64::from(to[1]) - f64::from(from[1])));
        let inside = (areas.sum::<f64>() / (2.0 * f64::from(STEPS).powi(2))).abs() as f32;
        (words[start + 2 + 2 * number], words[start + 3 + 2 * number]) =
            ((words.len() - start) as u32, inside.to_bits());
        if inside > 0.0 && inside < 1.0 {
            words.extend(edges.iter().flatten().flatten().map(|&steps| (steps as f32 / STEPS as f32).to_bits()));
        }
    }
    words[start + 2 + 2 * cells.len()] = (words.len() - start) as u32;
}

/// Cuts an edge where it passes from one of `count` bands to the next along an axis, and gives each part in its
/// band's own steps.
fn cut([from, to]: [[i64; 2]; 2], axis: usize, count: usize, each: &mut dyn FnMut(usize, [[i64; 2]; 2])) {
    let (steps, other) = (i64::from(STEPS), 1 - axis);
    let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
    let first = (low / steps).min(count as i64 - 1);
    for band in first..=((high - 1) / steps).max(first) {
        let part = [from, to].map(|mut end| {
            let inside = end[axis].clamp(band * steps, (band + 1) * steps);
            if inside != end[axis] {
                let across = i128::from(to[other] - from[other]) * i128::from(inside - from[axis]);
                end[other] = from[other] + (across / i128::from(to[axis] - from[axis])) as i64;
            }
            end[axis] = inside - band * steps;
            end
        });
        if part[0] != part[1] {
            each(band as usize, part);
        }
    }
}

/// Closes the loops of a row's cells along their sides. What runs along a cell's right side is all that the cells beyond it add up to.
fn close_row(row: &mut [Vec<Edge>]) {
    let (mut beyond, mut loose) = (LooseEnds::default(), LooseEnds::default());
    for cell in row.iter_mut().rev() {
        let own = cell.len();
        cell.extend(beyond.joins().map(|ends| ends.map(|y| [STEPS, y])));
        cell[..own].iter().for_each(|[from, to]| beyond.add([from[1], to[1]]));

        // What is still open ends on the other three sides: leftwards along the bottom, up, and rightwards along the top.
        let side = STEPS;
        let along = |point: [u32; 2]| match point {
            [x, y] if y == side => side - x,
            [0, y] => 2 * side - y,
            [x, 0] => 2 * side + x,
            // Elsewhere, edges only meet each other.
            _ => 3 * side,
        };
        let point = |along: u32| {
            [side.saturating_sub(along) + along.saturating_sub(2 * side), (2 * side).saturating_sub(along).min(side)]
        };
        cell.iter().for_each(|[from, to]| loose.add([*to, *from].map(along)));
        loose.0.extend([side, 2 * side].map(|corner| (corner, loose.0.get(&corner).copied().unwrap_or(0))));
        cell.extend(loose.joins().map(|ends| ends.map(point)));
        loose.0.clear();
    }
}

/// For each place along a line, how many more edges start there than end there.
#[derive(Default)]
struct LooseEnds(BTreeMap<u32, i32>);

impl LooseEnds {
    fn add(&mut self, [from, to]: [u32; 2]) {
        for (place, step) in [(from, 1), (to, -1)] {
            let count = self.0.entry(place).or_default();
            *count += step;
            if *count == 0 {
                self.0.remove(&place);
            }
        }
    }

    /// Edges along the line that start and end as those did.
    fn joins(&self) -> impl Iterator<Item = [u32; 2]> {
        let gaps = self.0.iter().zip(self.0.keys().skip(1)).scan(0, |winding, ((&low, count), &high)| {
            *winding += count;
            Some(iter::repeat_n(if *winding > 0 { [low, high] } else { [high, low] }, winding.unsigned_abs() as usize))
        });
        gaps.flatten()
    }
}

/// Whether an outline that has been written holds a point of its picture.
pub(crate) fn holds(words: &[u32], point: Vec2) -> bool {
    let counts = UVec2::from_slice(words);
    let cell = (point * counts.as_vec2()).as_uvec2().min(counts - 1);
    let (place, at) = (point * counts.as_vec2() - cell.as_vec2(), 2 + 2 * (cell.y * counts.x + cell.x) as usize);
    let edges = bytemuck::cast_slice::<_, [Vec2; 2]>(&words[words[at] as usize..words[at + 2] as usize]);
    let to_the_right = edges.iter().filter(|[from, to]| {
        (from.y <= place.y) != (to.y <= place.y)
            && from.x + (to.x - from.x) * (place.y - from.y) / (to.y - from.y) > place.x
    });
    if edges.is_empty() { f32::from_bits(words[at + 1]) > 0.5 } else { to_the_right.count() % 2 == 1 }
}
