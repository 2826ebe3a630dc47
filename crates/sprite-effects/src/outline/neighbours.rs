//! A group has one outline because each part knows the others that it may touch, and leaves out what they cover. So it
//! takes no second draw, and stays even when the group fades. The rows are read by `effect_outline_groups.wgsl`.

use bytemuck::NoUninit;
use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::FrameId;
use spriggan_sprite_store::{Attribute, Family, Quad, Quads, SlotChange, Slots, Table};

use crate::{
    Effect, groups,
    track::{own_effect, owner},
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

#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub(super) struct Neighbour {
    map: [f32; 6],
    frame: u32,
    scroll: [f32; 4],
    reach: Vec2,
}

/// Its table has every part's neighbours, end to end.
impl Attribute for Neighbour {
    const NAME: &'static str = "outline_neighbours";
    const DEFAULT: Self = Self { map: [0.0; 6], frame: 0, scroll: [0.0; 4], reach: Vec2::ZERO };
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// How many rows there were when none was spare.
    needed: usize,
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

/// How many texels there are across and down a sprite.
pub(super) fn texel_count<F: Family>(quads: &Quads<'_, F>, quad: &Quad) -> Vec2 {
    let tiling = quad.scroll.map_or(Vec2::ONE, |scroll| scroll.tiling().abs().max(Vec2::splat(1e-3)));
    quads.atlas().frames()[quad.frame as usize].source_size.as_vec2() * tiling
}

/// The width of an outline `E` is its growth in texels.
pub(super) fn prepare<F: Family, E: Effect>(slots: &mut Slots<F>) {
    let Some(rows) = slots.column::<Table<Neighbour>>().map(|rows| rows.len()) else { return };
    let mut scratch: Scratch = std::mem::take(slots.extension_or_default());
    let starts_afresh = rows > 2 * scratch.needed + FEWEST_SPARE_ROWS;
    if starts_afresh {
        slots.column_or_default::<Table<Neighbour>>().assign(&[]);
        groups::forget::<F, Part>(slots);
    }
    groups::each_stale::<F, E, Part>(slots, &mut |slots, group, parts| {
        slots.with_comparer(&mut |compare| parts.sort_unstable_by(|&a, &b| compare(a, b)));
        scratch.measure::<F, E>(&Quads::of(slots), group, parts);
        scratch.pair();
        scratch.write(slots);
    });
    if starts_afresh || rows == 0 {
        scratch.needed = slots.column_or_default::<Table<Neighbour>>().len();
    }
    *slots.extension_or_default() = scratch;
}

impl Scratch {
    /// Lists the parts that show, each with its reach.
    fn measure<F: Family, E: Effect>(&mut self, quads: &Quads<'_, F>, group: usize, back_to_front: &[usize]) {
        let sides = |quad: &Quad| Vec2::new(quad.axes.x_axis.length(), quad.axes.y_axis.length());
        self.members.clear();
        let mut texel = None;
        for (rank, &slot) in back_to_front.iter().enumerate() {
            let shows = |quad: &Quad| quad.opacity > 0.0 && quad.axes.determinant() != 0.0;
            let Some(quad) = quads.within(slot, Some(group)).filter(shows).filter(|_| !quads.slots().has_record(slot))
            else {
                continue;
            };
            let is_outlined = owner::<F, E>(quads.slots(), slot) == Some(group);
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
        let width = own_effect::<F, E>(quads.slots(), group)
            .map_or(0.0, |(outline, _)| outline.growth().texels * texel.unwrap_or(1.0));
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
            let rows = slots.column_or_default::<Table<Neighbour>>();
            if part.count > part.room {
                (part.first, part.room) = (rows.len() as u32, part.count);
                let len = rows.len() + pairs.len();
                rows.follow(SlotChange::Resize(len), Neighbour::DEFAULT);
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
