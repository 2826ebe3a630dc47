//! A glyph's outline, in the form that `glyph_curves.wgsl` describes.

use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_2d::Rect;
use zeno::Command;

const GROUP: usize = u32::BITS as usize;
const MASK_STEPS: u32 = 16;
/// In ems: an eighth of a pixel at the largest size.
const TOLERANCE: f32 = 1.0 / 32_768.0;
const STEPS: f32 = u16::MAX as f32;

type Quadratic = [Vec2; 3];

#[derive(Debug)]
pub(crate) struct Curves {
    bounds: Rect,
    words: Vec<u32>,
}

impl Curves {
    /// `None` if the path, which is in ems, encloses nothing.
    pub(crate) fn new(path: &[Command]) -> Option<Self> {
        let pieces = monotonic_pieces(path);
        let bounds = Rect::around(pieces.iter().flat_map(|piece| [piece[0], piece[2]]));
        if pieces.is_empty() || !bounds.size().is_finite() || bounds.size().min_element() <= 0.0 {
            return None;
        }
        let rounded = |piece: Quadratic| {
            let [first, control, last] =
                piece.map(|point| ((point - bounds.min) / bounds.size() * STEPS).round().as_uvec2());
            [first, control.clamp(first.min(last), first.max(last)), last]
        };
        let curves: Vec<_> = pieces.into_iter().map(rounded).filter(|curve| curve[0] != curve[2]).collect();
        let mut words = vec![curves.len().div_ceil(GROUP) as u32];
        for group in curves.chunks(GROUP) {
            let mask = |has: &dyn Fn(UVec2, UVec2) -> bool| {
                group
                    .iter()
                    .rfold(0, |later, &[first, _, last]| later << 1 | u32::from(has(first.min(last), first.max(last))))
            };
            // Each edge is in both of the steps that meet there.
            let edge = |step: u32| step * u32::from(u16::MAX) / MASK_STEPS;
            for axis in 0..2 {
                words.extend((0..MASK_STEPS).map(|step| mask(&|min, _| min[axis] <= edge(step + 1) + 1)));
                words.extend((0..MASK_STEPS).map(|step| mask(&|_, max| max[axis] + 1 >= edge(step))));
            }
            words.push(mask(&|min, max| min.cmplt(max).all()));
            words.extend(group.iter().flatten().map(|point| point.x | point.y << 16));
        }
        Some(Self { bounds, words })
    }

    /// In ems.
    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(crate) fn words(&self) -> &[u32] {
        &self.words
    }
}

fn monotonic_pieces(path: &[Command]) -> Vec<Quadratic> {
    let (mut pieces, mut start, mut pen) = (Vec::new(), Vec2::ZERO, Vec2::ZERO);
    let point = |point: zeno::Point| Vec2::new(point.x, point.y);
    for &command in path {
        let from = pen;
        match command {
            Command::MoveTo(to) => [start, pen] = [point(to); 2],
            Command::LineTo(to) => {
                pen = point(to);
                pieces.push([from, from, pen]);
            }
            Command::Close => {
                pen = start;
                pieces.push([from, from, pen]);
            }
            Command::QuadTo(control, to) => {
                pen = point(to);
                split_at_turns([from, point(control), pen], &mut pieces);
            }
            Command::CurveTo(first, second, to) => {
                pen = point(to);
                let cubic = [from, point(first), point(second), pen];
                quadratics_of(cubic).for_each(|quadratic| split_at_turns(quadratic, &mut pieces));
            }
        }
    }
    pieces
}

fn split_at_turns([first, control, last]: Quadratic, pieces: &mut Vec<Quadratic>) {
    // With equal times it is a point of the curve, and otherwise the control point of the part between them.
    let blossom = |a: f32, b: f32| {
        let mix = |from: Vec2, to: Vec2, time: f32| from * (1.0 - time) + to * time;
        mix(mix(first, control, a), mix(control, last, a), b)
    };
    let turns =
        ((first - control) / (first - 2.0 * control + last)).map(|time| if time > 0.0 { time.min(1.0) } else { 0.0 });
    let times = [0.0, turns.min_element(), turns.max_element(), 1.0];
    let parts = times.array_windows().filter(|[from, to]| from < to);
    pieces.extend(parts.map(|&[from, to]| [blossom(from, from), blossom(from, to), blossom(to, to)]));
}

/// The error of one quadratic falls with the cube of how many share the cubic.
fn quadratics_of(cubic: [Vec2; 4]) -> impl Iterator<Item = Quadratic> {
    let [a, b, c, d] = cubic;
    let error = (d - 3.0 * c + 3.0 * b - a).length() * 3.0_f32.sqrt() / 36.0;
    let count = ((error / TOLERANCE).cbrt().ceil() as usize).clamp(1, 16);
    let at = move |step: usize| {
        let (t, u) = (step as f32 / count as f32, (count - step) as f32 / count as f32);
        let point = a * (u * u * u) + b * (3.0 * u * u * t) + c * (3.0 * u * t * t) + d * (t * t * t);
        (point, 3.0 * ((b - a) * (u * u) + (c - b) * (2.0 * u * t) + (d - c) * (t * t)) / count as f32)
    };
    (0..count).map(move |step| {
        let ((first, leaving), (last, arriving)) = (at(step), at(step + 1));
        [first, first.midpoint(last) + (leaving - arriving) / 4.0, last]
    })
}
