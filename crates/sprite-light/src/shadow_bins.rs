//! Sorts the edges near a light into bins, so that a pixel looks at only the few that could hide it. `light_shadow.wgsl` gives
//! the layout.

use spriggan_engine_core::{Vec2, glam::UVec2};
use spriggan_sprite_2d::Rect;
use spriggan_sprite_pipeline::DrawError;

use crate::{blocker::Blocker, occluder::Occluder};

pub(crate) const FIRST_BIN: usize = 2;
pub(crate) const EDGE_IS_CIRCLE: u32 = 1 << 18;
pub(crate) const EDGE_IS_LOW: u32 = 1 << 19;
pub(crate) const EDGE_NEAR_SHIFT: u32 = 20;
const DEEPEST: f32 = 4095.0;
/// An entry has 18 bits for the texel of its edge, and the bins come before those.
pub(crate) const MAX_EDGES: usize = 250_000;
/// A word of the heading that is always zero, and so is an empty list.
const EMPTY_LIST: u32 = 3;

/// What the shape of a light's shadow depends on, besides its edges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lamp {
    pub(crate) range: f32,
    pub(crate) height: f32,
    pub(crate) radius: f32,
    /// The most that a pixel reaches from its middle.
    pub(crate) half_pixel: f32,
}

/// The bins that one edge is in.
#[derive(Clone, Copy, Debug)]
struct Span {
    entry: u32,
    /// Around a light, the first may be past the last bin, and wraps. In a grid, it is that of the first row.
    first: u32,
    count: u16,
    rows: u16,
}

#[derive(Clone, Copy, Debug)]
struct Bin {
    /// How many entries it has, and later the word that the next goes in.
    next: u32,
    /// In 65,535ths of the range: nothing nearer is in shadow, and nothing further is lit.
    near: u16,
    dark: u16,
}

/// It is kept for its memory.
#[derive(Debug, Default)]
pub(crate) struct Binner {
    /// Measured from the light.
    pub(crate) blockers: Vec<Blocker>,
    nearest: Vec<f32>,
    spans: Vec<Span>,
    bins: Vec<Bin>,
}

impl Binner {
    /// For a point or a spot light, whose bins go round it. Returns the base-2 logarithm of their number.
    pub(crate) fn around(&mut self, lamp: Lamp, words: &mut Vec<u32>) -> Result<u32, DrawError> {
        let Lamp { range, half_pixel, .. } = lamp;
        self.nearest.clear();
        self.blockers.retain(|blocker| {
            let nearest = blocker.nearest();
            (nearest < range + half_pixel).then(|| self.nearest.push(nearest)).is_some()
        });
        let radius = fitted_radius(lamp, self.blockers.iter().zip(self.nearest.iter().copied()));
        let bits = (2 * self.blockers.len()).next_power_of_two().ilog2().clamp(5, 9);
        let (first_edge, count) = (self.start(1 << bits)?, (1u32 << bits) as f32);

        // Where the edges that have followed one another started, how far they go, and the widest of their margins.
        let mut chain: Option<(Vec2, f32, f32, f32)> = None;
        for (number, (blocker, &nearest)) in self.blockers.iter().zip(&self.nearest).enumerate() {
            // How far to the side a beam can see it, in turns.
            let width = half_pixel + radius * (1.0 - (nearest - radius - half_pixel).max(0.0) / range);
            let margin = if width < nearest { most_asin(width / nearest) / 4.0 } else { 1.0 };
            let (ends, faces_away) = silhouette(blocker);
            let [start, end] = ends.map(turn_of);
            // Nearly along a ray, rounding may put its ends the wrong way round.
            let sweep = (if end < start - 0.25 { end + 1.0 - start } else { end - start }).max(0.0);
            let sweep = if sweep > 0.75 { 0.0 } else { sweep };
            let [first, last] = [start - margin, start + sweep + margin].map(|turn| ((turn + 1.0) * count) as u32);
            let depth = ((nearest - half_pixel) / range * DEEPEST) as u32;
            let entry = entry_of(blocker, first_edge + number) | depth << EDGE_NEAR_SHIFT;
            self.spans.push(Span { entry, first, count: (last - first + 1).min(1 << bits) as u16, rows: 1 });

            if !faces_away || blocker.height < Occluder::TALLEST {
                chain = None;
                continue;
            }
            let furthest = if blocker.is_circle() { blocker.a.length() + blocker.radius } else { blocker.furthest() };
            let dark = |furthest: f32| ((furthest + half_pixel) / range * 65535.0 + 1.0) as u16;
            darken(&mut self.bins, [start + margin, start + sweep - margin], dark(furthest));
            // The beams that pass where two edges meet are stopped by both together.
            if let Some((_, last_sweep, last_furthest, last_margin)) = chain.filter(|chain| chain.0 == ends[0]) {
                let (wider, reach) = (margin.max(last_margin), margin.max(last_margin) + 1.0 / count);
                let shared = [start - (last_sweep - wider).min(reach), start + (sweep - wider).min(reach)];
                darken(&mut self.bins, shared, dark(furthest.max(last_furthest)));
            }
            chain = (!blocker.is_circle()).then_some((ends[1], sweep, furthest, margin));
        }
        self.spans.sort_unstable_by_key(|span| span.entry);
        self.write(radius, [0.0; 4], 0, words);
        Ok(bits)
    }

    /// For a directional light that comes from `towards`. Its bins are a square grid over `region`, which is measured from the
    /// light. Returns the base-2 logarithm of the grid's side.
    pub(crate) fn across(
        &mut self,
        lamp: Lamp,
        towards: Vec2,
        region: Rect,
        words: &mut Vec<u32>,
    ) -> Result<u32, DrawError> {
        let upright = |point: Vec2| Vec2::new(towards.perp_dot(point), -towards.dot(point));
        let grid = Rect::around(region.corners().map(upright));
        let bits = (self.blockers.len().next_power_of_two().ilog2() / 2 + 2).clamp(3, 6);
        let (first_edge, side) = (self.start(1 << (2 * bits))?, 1u32 << bits);
        let scale = side as f32 / grid.size();

        let (spread, secant) = (lamp.radius / lamp.range, lamp.height.hypot(1.0));
        for (number, blocker) in self.blockers.iter().enumerate() {
            // Its shadow ends where the lowest ray of a beam passes over it.
            let fall = lamp.height - spread * secant;
            let length = if fall > 0.0 {
                ((blocker.height + lamp.half_pixel * secant) / fall).min(lamp.range)
            } else {
                lamp.range
            };
            let own = Rect::around([blocker.a, blocker.b].map(upright)).grown(blocker.radius);
            let margin = lamp.half_pixel + spread * length;
            let [min, max] =
                [own.min - Vec2::X * margin, own.max + Vec2::new(margin, length)].map(|at| (at - grid.min) * scale);
            if max.min_element() < 0.0 || min.max_element() >= side as f32 {
                continue;
            }
            let [min, max] = [min, max].map(|cell| cell.as_uvec2().min(UVec2::splat(side - 1)));
            let size = max - min + 1;
            // The end of every shadow fades, which is done where heights are.
            let entry = entry_of(blocker, first_edge + number) | EDGE_IS_LOW;
            self.spans.push(Span { entry, first: min.y * side + min.x, count: size.x as u16, rows: size.y as u16 });
        }
        // The last to stand in the light's way is the likeliest to hide all of it.
        self.spans.sort_unstable_by_key(|span| (std::cmp::Reverse(span.first / side), span.entry));
        self.write(lamp.radius, [grid.min.x, grid.min.y, scale.x, scale.y], side, words);
        Ok(bits)
    }

    /// Returns the texel of the first edge.
    fn start(&mut self, bins: usize) -> Result<usize, DrawError> {
        if self.blockers.len() > MAX_EDGES {
            return Err(DrawError::TooMany {
                what: "edges that face away from one light",
                count: self.blockers.len(),
                limit: MAX_EDGES,
            });
        }
        self.spans.clear();
        self.bins.clear();
        self.bins.resize(bins, Bin { next: 0, near: u16::MAX, dark: u16::MAX });
        Ok(FIRST_BIN + bins / 2)
    }

    /// `row` is the step from one row of a grid to the next. With no edge in any bin, it leaves `words` empty.
    fn write(&mut self, radius: f32, grid: [f32; 4], row: u32, words: &mut Vec<u32>) {
        let Self { blockers, spans, bins, .. } = self;
        words.clear();
        if spans.is_empty() {
            return;
        }
        each_entry(spans, row, bins, |bin, _, near| (bin.next, bin.near) = (bin.next + 1, bin.near.min(near)));

        let first_edge = FIRST_BIN + bins.len() / 2;
        let first_height = 4 * (first_edge + blockers.len());
        let heights = if spans.iter().any(|span| span.entry & EDGE_IS_LOW != 0) { blockers.len() } else { 0 };
        words.extend([radius.to_bits(), (first_height - first_edge) as u32, 0, 0]);
        words.extend(grid.map(f32::to_bits));
        let mut end = (first_height + heights) as u32;
        words.extend(bins.iter_mut().flat_map(|bin| {
            let count = std::mem::replace(&mut bin.next, end);
            end += count + u32::from(count > 0);
            [
                if count > 0 { bin.next } else { EMPTY_LIST },
                u32::from(bin.near.min(bin.dark)) | u32::from(bin.dark) << 16,
            ]
        }));
        words.extend(blockers.iter().flat_map(|&Blocker { a, b, radius, .. }| {
            [a.x, a.y, if radius > 0.0 { radius } else { b.x }, b.y].map(f32::to_bits)
        }));
        words.extend(blockers[..heights].iter().map(|blocker| blocker.height.to_bits()));
        words.resize((end as usize).next_multiple_of(4), 0);
        each_entry(spans, row, bins, |bin, entry, _| {
            words[bin.next as usize] = entry;
            bin.next += 1;
        });
    }
}

/// A light shrinks until it is inside no occluder that is as high as it is. Otherwise part of it would shine from the far side of a
/// thin wall.
pub(crate) fn fitted_radius<'a>(lamp: Lamp, blockers: impl Iterator<Item = (&'a Blocker, f32)>) -> f32 {
    let high = blockers.filter(|(blocker, _)| blocker.height >= lamp.height);
    high.fold(lamp.radius, |radius, (_, nearest)| radius.min(0.99 * nearest)).max(0.0)
}

/// Visits each bin of each span, with the span's entry and how near that comes. An edge that lies in the dark is left out.
#[inline]
fn each_entry(spans: &[Span], row: u32, bins: &mut [Bin], mut visit: impl FnMut(&mut Bin, u32, u16)) {
    let wrap = bins.len() - 1;
    for &Span { entry, first, count, rows } in spans {
        let near = ((entry >> EDGE_NEAR_SHIFT) << 4) as u16;
        for start in (0..u32::from(rows)).map(|step| (first + step * row) as usize) {
            for number in start..start + usize::from(count) {
                let bin = &mut bins[number & wrap];
                if near <= bin.dark {
                    visit(bin, entry, near);
                }
            }
        }
    }
}

fn entry_of(blocker: &Blocker, texel: usize) -> u32 {
    texel as u32
        | if blocker.is_circle() { EDGE_IS_CIRCLE } else { 0 }
        | if blocker.height < Occluder::TALLEST { EDGE_IS_LOW } else { 0 }
}

/// Its ends as the light sees them, clockwise, and whether it faces away from the light.
#[inline]
fn silhouette(blocker: &Blocker) -> ([Vec2; 2], bool) {
    let &Blocker { a, b, radius, .. } = blocker;
    if blocker.is_circle() {
        let tangent = (a.length_squared() - radius * radius).max(0.0).sqrt();
        return ([-radius, radius].map(|side| a * tangent + a.perp() * side), true);
    }
    if a.perp_dot(b) > 0.0 { ([a, b], true) } else { ([b, a], false) }
}

/// `shadow_turn` in the WGSL. It grows by at most a quarter in a radian.
#[inline]
fn turn_of(direction: Vec2) -> f32 {
    let quarters = direction.x / direction.abs().element_sum().max(f32::MIN_POSITIVE);
    if direction.y < 0.0 { 0.75 + 0.25 * quarters } else { 0.25 - 0.25 * quarters }
}

/// At least the arcsine of a number from 0 to 1.
#[inline]
fn most_asin(sine: f32) -> f32 {
    sine * (1.0 + 0.571 * sine * sine)
}

/// Notes that nothing beyond `dark` is lit, in the bins that lie wholly between two turns.
#[inline]
fn darken(bins: &mut [Bin], [from, to]: [f32; 2], dark: u16) {
    let (count, wrap) = (bins.len() as f32, bins.len() - 1);
    for number in ((from + 1.0) * count) as usize + 1..((to + 1.0) * count) as usize {
        bins[number & wrap].dark = bins[number & wrap].dark.min(dark);
    }
}
