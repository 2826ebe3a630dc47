//! The draw order inside containers.

use std::ops::Range;

use spriggan_engine_core::FrameStats;
use spriggan_sprite_2d::{DepthBuffer, Flat, LayerSlots};
use spriggan_sprite_order::{Member, Nesting, float_key};
use spriggan_sprite_store::{Tracked, Z};

use crate::{
    ChildOrder,
    tree::{NodeId, Tree},
};

/// Finds what children are sorted by.
struct Keys<'a> {
    slots: &'a LayerSlots,
    tree: &'a Tree,
    zs: &'a [Z],
    has_depth_buffer: bool,
}

impl<'a> Keys<'a> {
    fn of(slots: &'a LayerSlots) -> Option<Self> {
        let has_depth_buffer = matches!(slots.family.depth_buffer, Some(DepthBuffer::Cutout(_)));
        Some(Self { slots, tree: slots.column()?, zs: slots.attributes(), has_depth_buffer })
    }

    /// How the CPU must order a container's children: not at all, where the depth buffer will.
    fn order_in(&self, container: NodeId) -> ChildOrder {
        let is_by_z = |id| self.tree[id].child_order == ChildOrder::Z;
        let is_left_to_depth = self.has_depth_buffer && self.tree.lineage(container).all(is_by_z);
        if is_left_to_depth { ChildOrder::Added } else { self.tree[container].child_order }
    }

    fn key(&self, child: NodeId, order: ChildOrder) -> u32 {
        let node = &self.tree[child];
        float_key(match order {
            ChildOrder::Added => 0.0,
            ChildOrder::Z => self.zs.get(node.slot).map_or(0.0, |z| z.0),
            ChildOrder::Y => self.slots.positions()[node.slot].y,
            ChildOrder::X => self.slots.positions()[node.slot].x,
            ChildOrder::Key => node.sort_key,
        })
    }
}

/// A child whose place depends on a value that can change without the tree hearing of it.
#[derive(Debug)]
struct Watched {
    child: NodeId,
    order: ChildOrder,
    key: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Arrangement {
    /// The tree's revision, and whether there was a depth buffer.
    made_for: Option<(u64, bool)>,
    members: Vec<Member>,
    previous_members: Vec<Member>,
    /// For each top-level container, by node, its part of `members`.
    spans: Vec<Range<u32>>,
    /// For each child, by node, its index in `members`.
    member_indices: Vec<u32>,
    watched: Vec<Watched>,
    /// The children of each container that is being laid out, as (key, tie rank, child).
    siblings: Vec<(u32, u32, NodeId)>,
    has_sorted: bool,
}

impl Arrangement {
    /// The children whose keys may have changed since it was laid out. `None` if the tree itself has.
    fn suspects(&self, keys: &Keys<'_>) -> Option<&[Watched]> {
        let zs = keys.slots.column::<Tracked<Z>>();
        let is_still = keys.slots.positions().changes().is_empty() && zs.is_none_or(|zs| zs.changes().is_empty());
        let suspects = if is_still { &[][..] } else { &self.watched };
        (self.made_for == Some((keys.tree.revision, keys.has_depth_buffer))).then_some(suspects)
    }

    fn is_current(&self, keys: &Keys<'_>) -> bool {
        self.suspects(keys).is_some_and(|suspects| suspects.iter().all(|it| keys.key(it.child, it.order) == it.key))
    }

    fn lay_out(&mut self, keys: &Keys<'_>, container: NodeId, root: u32) {
        let (start, order) = (self.siblings.len(), keys.order_in(container));
        for (rank, child) in (0..).zip(keys.tree.children(container)) {
            let key = keys.key(child, order);
            self.siblings.push((key, rank, child));
            if matches!(order, ChildOrder::Z | ChildOrder::Y | ChildOrder::X) {
                self.watched.push(Watched { child, order, key });
            }
        }
        if !self.siblings[start..].is_sorted_by_key(|&(key, ..)| key) {
            self.siblings[start..].sort_unstable_by_key(|&(key, rank, _)| (key, rank));
            self.has_sorted = true;
        }
        for index in start..self.siblings.len() {
            let (.., child) = self.siblings[index];
            self.member_indices[child.index()] = self.members.len() as u32;
            self.members.push(Member { slot: keys.tree[child].slot as u32, root });
            self.lay_out(keys, child, root);
        }
        self.siblings.truncate(start);
    }
}

impl Nesting<Flat> for Arrangement {
    fn locate(&self, slots: &LayerSlots, slot: usize) -> (usize, u32) {
        let Some((id, keys)) = Keys::of(slots).and_then(|keys| Some((keys.tree.node_at(slot)?, keys))) else {
            return (slot, 0);
        };
        let tree = keys.tree;
        // Counting siblings for each hit of a rectangle would take quadratic time, so use the last layout if it holds.
        if let (Some([]), Some(root)) = (self.suspects(&keys), tree.lineage(id).skip(1).last()) {
            return (tree[root].slot, 1 + self.member_indices[id.index()] - self.spans[root.index()].start);
        }
        let (mut root, mut before) = (slot, 0);
        for (child, container) in tree.lineage(id).zip(tree.lineage(id).skip(1)) {
            let order = keys.order_in(container);
            let (own_key, mut has_passed) = (keys.key(child, order), false);
            for sibling in tree.children(container) {
                has_passed |= sibling == child;
                if (keys.key(sibling, order), has_passed) < (own_key, true) {
                    before += 1 + tree.descendants(sibling).count() as u32;
                }
            }
            (root, before) = (tree[container].slot, before + 1);
        }
        (root, before)
    }

    fn refresh(&mut self, slots: &LayerSlots, stats: &mut FrameStats) -> bool {
        let Some(keys) = Keys::of(slots).filter(|keys| !self.is_current(keys)) else { return false };
        self.made_for = Some((keys.tree.revision, keys.has_depth_buffer));
        std::mem::swap(&mut self.members, &mut self.previous_members);
        self.members.clear();
        self.watched.clear();
        self.spans.clear();
        self.spans.resize(keys.tree.id_limit(), 0..0);
        self.member_indices.resize(keys.tree.id_limit(), 0);
        for root in keys.tree.roots() {
            let start = self.members.len() as u32;
            self.lay_out(&keys, root, keys.tree[root].slot as u32);
            self.spans[root.index()] = start..self.members.len() as u32;
        }
        stats.sorts += u32::from(std::mem::take(&mut self.has_sorted));
        self.members != self.previous_members
    }

    fn members(&self) -> &[Member] {
        &self.members
    }

    fn expand(&self, slots: &LayerSlots, by_rank: Option<&[u32]>, sequence: &mut Vec<u32>) {
        let Some(tree) = slots.column::<Tree>() else { return };
        for rank in 0..slots.len() {
            let slot = by_rank.map_or(rank as u32, |slots| slots[rank]);
            match tree.node_at(slot as usize) {
                None => sequence.push(slot),
                Some(id) if tree[id].parent.is_none() => {
                    let Range { start, end } = self.spans[id.index()];
                    sequence.push(slot);
                    sequence.extend(self.members[start as usize..end as usize].iter().map(|member| member.slot));
                }
                Some(_) => {}
            }
        }
    }
}
