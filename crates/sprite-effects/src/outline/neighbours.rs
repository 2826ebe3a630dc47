//! A group has one outline because each part knows the others that it may touch, and leaves out what they cover. So it
//! takes no second draw, and stays even when the group fades. The rows are read by `effect_outline_groups.wgsl`.

use bytemuck::{NoUninit, Pod, Zeroable};
use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::FrameId;
use spriggan_sprite_store::{Attribute, Column, Family, GpuColumn, Quad, Quads, SlotChange, Slots, Tracked};

use super::Outline;
use crate::{
    effect::{own, owner},
    groups,
};

/// Each pixel of an outline asks this many at most.
const MOST_NEIGHBOURS: usize = 64;
/// Rows that are no longer used are cleared out once there are this many, and as many as there were in all.
const FEWEST_SPARE_ROWS: usize = 4096;

#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub(super) struct Part {
    /// In fractions of its picture.
    pub(super) reach: Vec2,
    first: u32,
    count: u32,
    /// How many rows are its own.
    room: u32,
}

impl Attribute for Part {
    const NAME: &'static str = "outline_parts";
    const DEFAULT: Self = Self { reach: Vec2::ZERO, first: 0, count: 0, room: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Neighbour {
    map: [f32; 6],
    frame: u32,
    scroll: [f32; 4],
    reach: Vec2,
}

/// Every part's neighbours, end to end.
#[derive(Debug, Default)]
pub(super) struct Neighbours {
    rows: Tracked<Neighbour>,
    /// How many there were when none was spare.
    needed: usize,
    scratch: Scratch,
}

#[derive(Debug, Default)]
struct Scratch {
    members: Vec<Member>,

    /// Of members, by their places in the list.
    pairs: Vec<(u32, u32)>,
}

#[derive(Debug)]
struct Member {
    slot: usize,
    /// Its place in the draw order.
    rank: usize,
    quad: Quad,
    /// Whether the group's outline is its, and not that of something nearer to it.
    is_outlined: bool,
    reach: Vec2,
    bounds: [Vec2; 2],
    neighbours: usize,
}

impl Column for Neighbours {
    fn follow(&mut self, _: SlotChange<'_>) {}

    fn for_gpu(&mut self) -> Option<GpuColumn<'_>> {
        Some(self.rows.for_gpu("outline_neighbours"))
    }
}

/// How many texels there are across and down a sprite.
pub(super) fn texel_count<F: Family>(quads: &Quads<'_, F>, quad: &Quad) -> Vec2 {
    let tiling = quad.scroll.map_or(Vec2::ONE, |scroll| scroll.tiling().abs().max(Vec2::splat(1e-3)));
    quads.atlas().frames()[quad.frame as usize].source_size.as_vec2() * tiling
}

pub(super) fn prepare<F: Family>(slots: &mut Slots<F>) {
    let Some(column) = slots.column_mut::<Neighbours>() else { return };
    let mut scratch = std::mem::take(&mut column.scratch);
    let starts_afresh = column.rows.len() > 2 * column.needed + FEWEST_SPARE_ROWS;
    if starts_afresh {
        column.rows.follow(SlotChange::Resize(0), Neighbour::zeroed());
        groups::forget::<F, Part>(slots);
    }
    let was_empty = slots.column_or_default::<Neighbours>().rows.is_empty();
    groups::each_stale::<F, Outline, Part>(slots, &mut |slots, group, parts| {
        slots.with_comparer(&mut |compare| parts.sort_unstable_by(|&a, &b| compare(a, b)));
        scratch.measure(&Quads::of(slots), group, parts);
        scratch.pair();
        scratch.write(slots);
    });
    let column = slots.column_or_default::<Neighbours>();
    column.needed = if was_empty { column.rows.len() } else { column.needed };
    column.scratch = scratch;
}

impl Scratch {
    /// Lists the parts that show, each with its reach.
    fn measure<F: Family>(&mut self, quads: &Quads<'_, F>, group: usize, back_to_front: &[usize]) {
        let sides = |quad: &Quad| Vec2::new(quad.axes.x_axis.length(), quad.axes.y_axis.length());
        self.members.clear();
        let mut texel = None;
        for (rank, &slot) in back_to_front.iter().enumerate() {
            let shows = |quad: &Quad| quad.opacity > 0.0 && quad.axes.determinant() != 0.0;
            let Some(quad) = quads.within(slot, Some(group)).filter(shows) else { continue };
            let is_outlined = owner::<F, Outline>(quads.slots(), slot) == Some(group);
            self.members.push(Member {
                slot,
                rank,
                quad,
                is_outlined,
                reach: Vec2::ZERO,
                bounds: [Vec2::ZERO; 2],
                neighbours: 0,
            });
            // Not one that is stretched, so that a panel's edges have the same line as its corners.
            let Vec2 { x, y } = sides(&quad) / texel_count(quads, &quad);
            if quad.frame != FrameId::SOLID.index() && (x - y).abs() <= x * 1e-3 {
                texel.get_or_insert(x);
            }
        }
        let width =
            own::<F, Outline>(quads.slots(), group).map_or(0.0, |(outline, _)| outline.width * texel.unwrap_or(1.0));
        for Member { quad, is_outlined, reach, bounds, .. } in &mut self.members {
            *reach = if *is_outlined { width / sides(quad) } else { Vec2::ZERO };
            let [min, max] = if quad.scroll.is_some() {
                [Vec2::ZERO, Vec2::ONE]
            } else {
                quads.atlas().frames()[quad.frame as usize].trim()
            };
            quad.region = [min - *reach, max + *reach];
            *bounds = quad.bounds();
        }
    }

    /// Finds the members whose bounds meet, by a sweep along the group's longer side.
    fn pair(&mut self) {
        let Self { members, pairs, .. } = self;
        let corners = || members.iter().map(|member| member.bounds[0]);
        let extent = corners().fold(Vec2::MIN, Vec2::max) - corners().fold(Vec2::MAX, Vec2::min);
        let axis = usize::from(extent.y > extent.x);
        members.sort_unstable_by(|a, b| a.bounds[0][axis].total_cmp(&b.bounds[0][axis]));
        pairs.clear();
        for a in 0..members.len() {
            for b in a + 1..members.len() {
                let ([a_min, a_max], [b_min, b_max]) = (members[a].bounds, members[b].bounds);
                if b_min[axis] > a_max[axis] || members[a].neighbours == MOST_NEIGHBOURS {
                    break;
                }
                if (a_min.cmplt(b_max) & b_min.cmplt(a_max)).all() && members[b].neighbours < MOST_NEIGHBOURS {
                    pairs.extend([(a as u32, b as u32), (b as u32, a as u32)]);
                    members[a].neighbours += 1;
                    members[b].neighbours += 1;
                }
            }
        }
        pairs.sort_unstable();
    }

    fn write<F: Family>(&self, slots: &mut Slots<F>) {
        let mut rest = &self.pairs[..];
        for member in &self.members {
            let pairs;
            (pairs, rest) = rest.split_at(member.neighbours);
            if !member.is_outlined {
                continue;
            }
            let mut part = Part { reach: member.reach, count: pairs.len() as u32, ..slots.attribute(member.slot) };
            let rows = &mut slots.column_or_default::<Neighbours>().rows;
            if part.count > part.room {
                (part.first, part.room) = (rows.len() as u32, part.count);
                rows.follow(SlotChange::Resize(rows.len() + pairs.len()), Neighbour::zeroed());
            }
            for (&(_, other), row) in pairs.iter().zip(part.first as usize..) {
                let other = &self.members[other as usize];
                let new = Neighbour {
                    map: (groups::placement(&other.quad).inverse() * groups::placement(&member.quad)).to_cols_array(),
                    frame: other.quad.frame,
                    scroll: other.quad.scroll.map_or([0.0, 0.0, 1.0, 1.0], bytemuck::cast),
                    reach: if other.rank < member.rank { other.reach } else { Vec2::ZERO },
                };
                if rows[row] != new {
                    rows.edit()[row] = new;
                }
            }
            slots.set_attribute(member.slot, part);
        }
    }
}
