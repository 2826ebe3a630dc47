//! Sorts the edges near a light into bins, so that a pixel looks at only the few that could hide it. `light_shadow.wgsl` gives
//! the layout.

use spriggan_engine_core::{Vec2, glam::UVec2};
use spriggan_sprite_2d::Rect;
use spriggan_sprite_pipeline::DrawError;

use crate::{blocker::Blocker, occluder::Occluder};

pub(crate) const FIRST_BIN: u32 = 2;
pub(crate) const EDGE_COUNT_SHIFT: u32 = 20;
pub(crate) const EDGE_IS_CIRCLE: u32 = 1 << 24;
pub(crate) const EDGE_IS_PARTIAL: u32 = 1 << 25;
/// An entry has 20 bits for the texel of its edge, and the bins and the chords take some of those.
const MAX_EDGES: usize = 250_000;
/// The most edges under one chord. A pixel that is among them looks at all.
const LONGEST_RUN: usize = 8;
/// The second pair of the heading is always zero, and so is an empty list.
const EMPTY_LIST: u32 = 1;

/// What the shape of a light's shadow depends on, besides its edges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lamp {
    pub(crate) range: f32,
    pub(crate) height: f32,
    pub(crate) radius: f32,
    /// The most that a pixel reaches from its middle.
    pub(crate) half_pixel: f32,
}

/// One entry, and the bins that it is in.
#[derive(Clone, Copy, Debug)]
struct Span {
    /// Its texel counts from the first edge.
    edge: u32,
    depths: [u16; 2],
    /// Around a light, it may be past the last bin, and wraps. In a grid, it is that of the first row.
    first: u16,
    count: u16,
    rows: u16,
}

#[derive(Clone, Copy, Debug)]
struct Bin {
    /// How many entries it has, and later the pair that the next goes in.
    next: u32,
    /// Nothing nearer is in shadow, and nothing further is lit.
    near: u16,
    dark: u16,
}

/// It is kept for its memory.
#[derive(Debug, Default)]
pub(crate) struct Binner {
    /// Measured from the light.
    pub(crate) blockers: Vec<Blocker>,
    nearest: Vec<f32>,
    /// The blockers, with a chord before each run.
    edges: Vec<Blocker>,
    spans: Vec<Span>,
    bins: Vec<Bin>,
}

impl Binner {
    /// For a point or a spot light, whose bins go round it. Returns the base-2 logarithm of their number.
    pub(crate) fn around(&mut self, lamp: Lamp, words: &mut Vec<u32>) -> Result<u32, DrawError> {
        self.nearest.clear();
        self.blockers.retain(|blocker| {
            let nearest = blocker.nearest();
            (nearest < lamp.range + lamp.half_pixel).then(|| self.nearest.push(nearest)).is_some()
        });
        let lamp = Lamp { radius: fitted_radius(lamp, self.blockers.iter().zip(self.nearest.iter().copied())), ..lamp };
        let bits = (3 * self.blockers.len() / 2).next_power_of_two().ilog2().clamp(6, 9);
        self.start(1 << bits)?;
        let mut first = 0;
        while first < self.blockers.len() {
            first += self.add_run(first, lamp);
        }
        self.spans.sort_unstable_by_key(|span| span.depths[0]);
        self.write(lamp.radius, [0.0; 4], 0, words);
        Ok(bits)
    }

    /// Adds a blocker, with those after it that carry on its outline. Returns how many they are.
    fn add_run(&mut self, first: usize, Lamp { range, radius, half_pixel, .. }: Lamp) -> usize {
        let (mut chord, mut count) = (self.blockers[first], 1);
        let (mut nearest, mut furthest) = (self.nearest[first], chord.furthest());
        // From anywhere in the light, such edges lie side by side.
        let can_join = |edge: &Blocker| edge.height == Occluder::TALLEST && edge.has_behind_it(radius + half_pixel);
        let later = self.blockers[first + 1..].iter().zip(&self.nearest[first + 1..]);
        for (next, &next_nearest) in later.take(if can_join(&chord) { LONGEST_RUN - 1 } else { 0 }) {
            let longer = Blocker { b: next.b, ..chord };
            let carries_on = next.a == chord.b && next.owner == chord.owner;
            if !carries_on || !can_join(next) || !can_join(&longer) || longer.a.dot(longer.b) <= 0.0 {
                break;
            }
            let extent = (nearest.min(next_nearest), furthest.max(next.furthest()));
            if extent.1 - extent.0 > range / 4.0 {
                break;
            }
            (chord, count, (nearest, furthest)) = (longer, count + 1, extent);
        }
        let run = &self.blockers[first..first + if count > 1 { count } else { 0 }];
        let edge = entry_of(&chord, self.edges.len()) | (run.len() as u32) << EDGE_COUNT_SHIFT;
        self.edges.push(chord);
        self.edges.extend_from_slice(run);

        // How far to the side a beam can see it, in turns.
        let width = half_pixel + radius * (1.0 - (nearest - radius - half_pixel).max(0.0) / range);
        let margin = if width < nearest { most_asin(width / nearest) / 4.0 } else { 1.0 };
        let (ends, faces_away) = silhouette(&chord);
        let [start, end] = ends.map(turn_of);
        let sweep = if end < start { end + 1.0 - start } else { end - start };
        // Nearly along a ray, rounding may put its ends the wrong way round.
        let sweep = if sweep > 0.75 { 0.0 } else { sweep };
        let bins = self.bins.len() as u16;
        let [from, to] = [start - margin, start + sweep + margin].map(|turn| ((turn + 1.0) * f32::from(bins)) as u16);
        let depths = [nearest - half_pixel, furthest + half_pixel].map(|distance| distance / range * 65535.0);
        let depths = [depths[0] as u16, (depths[1] + 1.0) as u16];
        self.spans.push(Span { edge, depths, first: from, count: (to - from + 1).min(bins), rows: 1 });
        if faces_away && !chord.is_partial() {
            darken(&mut self.bins, [start + margin, start + sweep - margin], depths[1]);
        }
        count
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
        self.start(1 << (2 * bits))?;
        let (side, spread, secant) = (1u32 << bits, lamp.radius / lamp.range, lamp.height.hypot(1.0));
        let scale = side as f32 / grid.size();
        for blocker in &self.blockers {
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
            let [first, count, rows] =
                [min.y * side + min.x, max.x - min.x + 1, max.y - min.y + 1].map(|number| number as u16);
            // The end of every shadow fades, which is done where heights are.
            self.spans.push(Span {
                edge: entry_of(blocker, self.edges.len()) | EDGE_IS_PARTIAL,
                depths: [0; 2],
                first,
                count,
                rows,
            });
            self.edges.push(*blocker);
        }
        // The last to stand in the light's way is the likeliest to hide all of it.
        self.spans.sort_unstable_by_key(|span| std::cmp::Reverse(span.first));
        self.write(lamp.radius, [grid.min.x, grid.min.y, scale.x, scale.y], side as usize, words);
        Ok(bits)
    }

    fn start(&mut self, bins: usize) -> Result<(), DrawError> {
        if self.blockers.len() > MAX_EDGES {
            return Err(DrawError::TooMany {
                what: "edges that face away from one light",
                count: self.blockers.len(),
                limit: MAX_EDGES,
            });
        }
        self.edges.clear();
        self.spans.clear();
        self.bins.clear();
        self.bins.resize(bins, Bin { next: 0, near: u16::MAX, dark: u16::MAX });
        Ok(())
    }

    /// `row` is the step from one row of a grid to the next. With no edge in any bin, it leaves `words` empty.
    fn write(&mut self, radius: f32, grid: [f32; 4], row: usize, words: &mut Vec<u32>) {
        let Self { edges, spans, bins, .. } = self;
        words.clear();
        if spans.is_empty() {
            return;
        }
        each_entry(spans, row, bins, |bin, span| (bin.next, bin.near) = (bin.next + 1, bin.near.min(span.depths[0])));

        let first_edge = FIRST_BIN as usize + bins.len() / 2;
        let first_height = 2 * (first_edge + edges.len());
        let heights = if spans.iter().any(|span| span.edge & EDGE_IS_PARTIAL != 0) { edges.len() } else { 0 };
        let mut end = (first_height + heights) as u32;
        words.extend([radius.to_bits(), (first_height - first_edge) as u32, 0, 0]);
        words.extend(grid.map(f32::to_bits));
        words.resize(2 * first_height, 0);
        let (headings, ends) = words[4 * FIRST_BIN as usize..].split_at_mut(2 * bins.len());
        for (heading, bin) in headings.as_chunks_mut().0.iter_mut().zip(&mut *bins) {
            let count = std::mem::replace(&mut bin.next, end);
            end += count + u32::from(count > 0);
            *heading = [if count > 0 { bin.next } else { EMPTY_LIST }, packed([bin.near.min(bin.dark), bin.dark])];
        }
        for (texel, &Blocker { a, b, radius, .. }) in ends.as_chunks_mut().0.iter_mut().zip(&*edges) {
            *texel = [a.x, a.y, if radius > 0.0 { radius } else { b.x }, b.y].map(f32::to_bits);
        }
        words.extend(edges[..heights].iter().flat_map(|edge| [edge.height.to_bits(), edge.owner]));
        words.resize((2 * end as usize).next_multiple_of(4), 0);
        let pairs = words.as_chunks_mut().0;
        each_entry(spans, row, bins, |bin, span| {
            pairs[bin.next as usize] = [span.edge + first_edge as u32, packed(span.depths)];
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

/// Visits each bin of each span, but for those in which it lies in the dark.
#[inline]
fn each_entry(spans: &[Span], row: usize, bins: &mut [Bin], mut visit: impl FnMut(&mut Bin, &Span)) {
    let wrap = bins.len() - 1;
    for span in spans {
        for start in (0..usize::from(span.rows)).map(|step| usize::from(span.first) + step * row) {
            for number in start..start + usize::from(span.count) {
                let bin = &mut bins[number & wrap];
                if span.depths[0] <= bin.dark {
                    visit(bin, span);
                }
            }
        }
    }
}

fn entry_of(blocker: &Blocker, number: usize) -> u32 {
    number as u32
        | if blocker.is_circle() { EDGE_IS_CIRCLE } else { 0 }
        | if blocker.is_partial() { EDGE_IS_PARTIAL } else { 0 }
}

fn packed([low, high]: [u16; 2]) -> u32 {
    u32::from(low) | u32::from(high) << 16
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
