//! A tree of bounding boxes. Each node's children split its items in half, so the tree needs no links.

use std::ops::Range;

use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Rect;

const LEAF: usize = 8;

/// It touches nothing, and adds nothing to a union.
pub(crate) const NOWHERE: Rect = Rect { min: Vec2::MAX, max: Vec2::MIN };

#[inline]
pub(crate) fn touches(a: Rect, b: Rect) -> bool {
    (a.min.cmple(b.max) & b.min.cmple(a.max)).all()
}

#[derive(Debug, Default)]
pub(crate) struct Bvh {
    /// The boxes and their numbers, leaf by leaf.
    items: Vec<(Rect, u32)>,
    /// The root is node 1, and the children of `n` are `2n` and `2n + 1`.
    nodes: Vec<Rect>,
}

impl Bvh {
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.nodes.get(1).copied().unwrap_or(NOWHERE)
    }

    pub(crate) fn build(&mut self, boxes: impl Iterator<Item = Rect>) {
        self.items.clear();
        self.items.extend(boxes.zip(0..));
        split(&mut self.items);
        self.nodes.resize(2 * self.items.len().div_ceil(LEAF).next_power_of_two(), NOWHERE);
        self.measure(1, 0..self.items.len());
    }

    /// Takes new boxes for the same items, which stay in their leaves.
    pub(crate) fn refit(&mut self, box_of: impl Fn(usize) -> Rect) {
        self.items.iter_mut().for_each(|(bounds, number)| *bounds = box_of(*number as usize));
        self.measure(1, 0..self.items.len());
    }

    /// Names each item that touches `area`.
    pub(crate) fn query(&self, area: Rect, found: &mut impl FnMut(usize)) {
        if touches(self.bounds(), area) {
            self.visit(1, 0..self.items.len(), area, found);
        }
    }

    fn measure(&mut self, node: usize, items: Range<usize>) -> Rect {
        self.nodes[node] = match children(node, &items) {
            Some(both) => both.into_iter().fold(NOWHERE, |sum, (child, half)| sum.union(self.measure(child, half))),
            None => self.items[items].iter().fold(NOWHERE, |sum, item| sum.union(item.0)),
        };
        self.nodes[node]
    }

    fn visit(&self, node: usize, items: Range<usize>, area: Rect, found: &mut impl FnMut(usize)) {
        let Some(both) = children(node, &items) else {
            return self.items[items]
                .iter()
                .filter(|item| touches(item.0, area))
                .for_each(|item| found(item.1 as usize));
        };
        for (child, half) in both.into_iter().filter(|(child, _)| touches(self.nodes[*child], area)) {
            self.visit(child, half, area, found);
        }
    }
}

#[inline]
fn children(node: usize, items: &Range<usize>) -> Option<[(usize, Range<usize>); 2]> {
    let middle = items.start + items.len() / 2;
    (items.len() > LEAF).then_some([(2 * node, items.start..middle), (2 * node + 1, middle..items.end)])
}

fn split(items: &mut [(Rect, u32)]) {
    if items.len() <= LEAF {
        return;
    }
    let spread = Rect::around(items.iter().map(|item| item.0.center())).size();
    let (axis, middle) = (usize::from(spread.y > spread.x), items.len() / 2);
    items.select_nth_unstable_by(middle, |a, b| a.0.center()[axis].total_cmp(&b.0.center()[axis]));
    let (first, second) = items.split_at_mut(middle);
    split(first);
    split(second);
}
