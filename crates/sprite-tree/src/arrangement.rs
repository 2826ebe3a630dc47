//! The draw order inside containers.

use std::cmp::Ordering;

use spriggan_engine_core::FrameStats;
use spriggan_sprite_2d::{DepthBuffer, Flat, LayerSlots};
use spriggan_sprite_order::{Nesting, float_key};
use spriggan_sprite_store::{Cursor, Tracked, Z};

use crate::{
    ChildOrder,
    tree::{NodeId, Tree},
};

/// A child's key, and when it joined its container. Siblings are drawn in the order of these.
type Rank = (u32, u64);

/// Finds what children are sorted by.
struct Keys<'a> {
    slots: &'a LayerSlots,
    tree: &'a Tree,
    zs: &'a [Z],
    leaves_z_to_depth: bool,
}

impl<'a> Keys<'a> {
    fn of(slots: &'a LayerSlots, is_keyed: bool) -> Option<Self> {
        let leaves_z_to_depth = !is_keyed && matches!(slots.family.depth_buffer, Some(DepthBuffer::Cutout(_)));
        Some(Self { slots, tree: slots.column()?, zs: slots.attributes(), leaves_z_to_depth })
    }

    /// How the CPU must order a container's children: not at all, where the depth buffer will.
    fn order_in(&self, container: NodeId) -> ChildOrder {
        let is_by_z = |id| self.tree[id].child_order == ChildOrder::Z;
        let is_left_to_depth = self.leaves_z_to_depth && self.tree.lineage(container).all(is_by_z);
        if is_left_to_depth { ChildOrder::Added } else { self.tree[container].child_order }
    }

    fn rank(&self, child: NodeId) -> Rank {
        let node = &self.tree[child];
        let key = match node.parent.map_or(ChildOrder::Added, |parent| self.order_in(parent)) {
            ChildOrder::Added => 0.0,
            ChildOrder::Z => self.zs.get(node.slot).map_or(0.0, |z| z.0),
            ChildOrder::Y => self.slots.positions()[node.slot].y,
            ChildOrder::X => self.slots.positions()[node.slot].x,
            ChildOrder::Key => node.sort_key,
        };
        (float_key(key), node.joined)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Arrangement {
    /// By node: the rank and the order of children that the draw order has it with.
    known: Vec<(Rank, ChildOrder)>,
    /// The children of each container that is being laid out.
    siblings: Vec<(Rank, NodeId)>,
    /// In the positions, the zs and the links.
    cursors: [Cursor; 3],
}

impl Arrangement {
    /// Returns whether that is news.
    fn learn(&mut self, keys: &Keys<'_>, id: NodeId) -> bool {
        let now = (keys.rank(id), keys.tree[id].child_order);
        std::mem::replace(&mut self.known[id.index()], now) != now
    }

    /// Appends a node and all that is inside it. Returns whether anything had to be sorted.
    fn lay_out(&mut self, keys: &Keys<'_>, id: NodeId, sequence: &mut Vec<u32>) -> bool {
        self.learn(keys, id);
        sequence.push(keys.tree[id].slot as u32);
        let start = self.siblings.len();
        self.siblings.extend(keys.tree.children(id).map(|child| (keys.rank(child), child)));
        let mut has_sorted = !self.siblings[start..].is_sorted_by_key(|&(rank, _)| rank);
        if has_sorted {
            self.siblings[start..].sort_unstable_by_key(|&(rank, _)| rank);
        }
        for index in start..self.siblings.len() {
            has_sorted |= self.lay_out(keys, self.siblings[index].1, sequence);
        }
        self.siblings.truncate(start);
        has_sorted
    }
}

impl Nesting<Flat> for Arrangement {
    fn count_before(&self, slots: &LayerSlots, is_keyed: bool, slot: usize) -> u32 {
        let Some(keys @ Keys { tree, .. }) = Keys::of(slots, is_keyed) else { return 0 };
        let mut before = 0;
        for child in tree.node_at(slot).into_iter().flat_map(|id| tree.lineage(id)) {
            let Some(container) = tree[child].parent else { break };
            let behind = tree.children(container).filter(|&sibling| keys.rank(sibling) < keys.rank(child));
            before += 1 + behind.map(|sibling| 1 + tree.descendants(sibling).count() as u32).sum::<u32>();
        }
        before
    }

    fn compare(&self, slots: &LayerSlots, is_keyed: bool, pair: [usize; 2]) -> Ordering {
        let compare = || {
            let keys @ Keys { tree, .. } = Keys::of(slots, is_keyed)?;
            let (a, b) = (tree.node_at(pair[0])?, tree.node_at(pair[1])?);
            let [depth_a, depth_b] = [a, b].map(|id| tree.lineage(id).count());
            // Up from the same depth, to where they are siblings. If they never are, one is inside the other.
            let (up_a, up_b) = (
                tree.lineage(a).skip(depth_a.saturating_sub(depth_b)),
                tree.lineage(b).skip(depth_b.saturating_sub(depth_a)),
            );
            let siblings = up_a.zip(up_b).take_while(|(a, b)| a != b).last();
            Some(siblings.map_or(depth_a.cmp(&depth_b), |(a, b)| keys.rank(a).cmp(&keys.rank(b))))
        };
        compare().unwrap_or(Ordering::Equal)
    }

    fn each_displaced(&mut self, slots: &LayerSlots, is_keyed: bool, each: &mut dyn FnMut(usize)) {
        let Some(keys @ Keys { tree, .. }) = Keys::of(slots, is_keyed) else { return };
        self.known.resize(tree.id_limit(), Default::default());
        let [positions, zs, links] = &mut self.cursors;
        let zs = slots.column::<Tracked<Z>>().map(|column| column.changes_since(zs));
        let values = [Some(slots.positions().changes_since(positions)), zs].into_iter().flatten();
        for changes in values.filter(|_| tree.has_ordered_by_value).chain([tree.links.changes_since(links)]) {
            for id in changes.flatten().filter_map(|slot| tree.node_at(slot)) {
                if self.learn(&keys, id) {
                    each(tree[id].slot);
                    for inside in tree.descendants(id) {
                        self.learn(&keys, inside);
                        each(tree[inside].slot);
                    }
                }
            }
        }
    }

    fn expand(
        &mut self,
        slots: &LayerSlots,
        is_keyed: bool,
        by_rank: Option<&[u32]>,
        sequence: &mut Vec<u32>,
        stats: &mut FrameStats,
    ) {
        let Some(keys @ Keys { tree, .. }) = Keys::of(slots, is_keyed) else { return };
        self.known.resize(tree.id_limit(), Default::default());
        let mut has_sorted = false;
        for rank in 0..slots.len() {
            let slot = by_rank.map_or(rank as u32, |slots| slots[rank]);
            match tree.node_at(slot as usize) {
                None => sequence.push(slot),
                Some(id) if tree[id].parent.is_none() => has_sorted |= self.lay_out(&keys, id, sequence),
                Some(_) => {}
            }
        }
        stats.sorts += u32::from(has_sorted);
    }
}
