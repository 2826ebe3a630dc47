//! A layer as the documentation describes it, with no thought for speed.

use crate::support::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    ByIndex,
    ByY(YSort),
    ByZ(ZOrder),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Item {
    /// No other live item has it.
    pub(super) id: u32,
    pub(super) handle: Option<Handle>,
    pub(super) is_container: bool,
    pub(super) is_hidden: bool,
    pub(super) position: Vec2,
    pub(super) z: f32,
    pub(super) bias: f32,
    pub(super) sort_key: f32,
    pub(super) child_order: ChildOrder,
    /// An id.
    pub(super) parent: Option<u32>,
    /// When it came to the layer, and to its container.
    pub(super) arrived: u32,
    pub(super) joined: u32,
}

#[derive(Debug, Default)]
pub(super) struct Model {
    /// By index.
    pub(super) items: Vec<Item>,
    pub(super) dead_handles: Vec<Handle>,
    pub(super) mode: Mode,
    /// From then on, removals no longer disturb the order even of an unsorted layer.
    pub(super) has_used_containers: bool,
    clock: u32,
}

impl Model {
    fn now(&mut self) -> u32 {
        self.clock += 1;
        self.clock
    }

    fn default_bias(&self) -> f32 {
        if let Mode::ByY(options) = self.mode { options.bias } else { 0.0 }
    }

    pub(super) fn index_of(&self, id: u32) -> usize {
        self.items.iter().position(|item| item.id == id).unwrap()
    }

    /// An item, and then each container around it.
    pub(super) fn lineage(&self, index: usize) -> impl Iterator<Item = &Item> {
        std::iter::successors(Some(&self.items[index]), |item| Some(&self.items[self.index_of(item.parent?)]))
    }

    pub(super) fn add(&mut self, item: Item) {
        let (now, bias) = (self.now(), self.default_bias());
        self.items.push(Item { arrived: now, joined: now, bias, ..item });
    }

    pub(super) fn set_parent(&mut self, index: usize, parent: Option<u32>) {
        (self.items[index].parent, self.items[index].joined) = (parent, self.now());
    }

    pub(super) fn bring_to_front(&mut self, index: usize) {
        let is_by_index = self.mode == Mode::ByIndex && !self.has_used_containers;
        let (item, now) =
            (if is_by_index { self.items.remove(index) } else { self.items.swap_remove(index) }, self.now());
        self.items.push(Item { arrived: now, joined: now, ..item });
    }

    /// Takes out the items with these ids and all that is inside them, from the highest index down.
    pub(super) fn remove(&mut self, ids: &[u32], take: fn(&mut Vec<Item>, usize) -> Item) {
        let is_doomed = |&index: &usize| self.lineage(index).any(|item| ids.contains(&item.id));
        let doomed: Vec<_> = (0..self.items.len()).rev().filter(is_doomed).collect();
        for index in doomed {
            self.dead_handles.extend(take(&mut self.items, index).handle);
        }
        if self.mode == Mode::ByIndex && !self.has_used_containers {
            self.rank_by_index();
        }
    }

    /// Returns whether the layer should accept it.
    pub(super) fn set_mode(&mut self, mode: Mode) -> bool {
        match (self.mode, mode) {
            (Mode::ByY(_), Mode::ByZ(_)) | (Mode::ByZ(_), Mode::ByY(_)) => return false,
            (Mode::ByIndex, Mode::ByIndex) | (Mode::ByY(_), Mode::ByY(_)) => {}
            (Mode::ByZ(_), Mode::ByZ(_)) => self.mode = mode,
            _ => {
                self.mode = mode;
                let bias = self.default_bias();
                self.items.iter_mut().for_each(|item| item.bias = bias);
                self.rank_by_index();
            }
        }
        true
    }

    fn rank_by_index(&mut self) {
        for index in 0..self.items.len() {
            self.items[index].arrived = self.now();
        }
    }

    /// The indices of the sprites that can be seen.
    pub(super) fn back_to_front(&self) -> Vec<usize> {
        let has_depth_buffer = matches!(self.mode, Mode::ByZ(ZOrder::Cutout(_)));
        let top_level = self.sorted_children(None, |item| match self.mode {
            Mode::ByY(_) => (item.position.y + item.bias, item.arrived),
            Mode::ByZ(_) if !has_depth_buffer => (item.z, item.arrived),
            _ => (0.0, item.arrived),
        });
        let mut order: Vec<_> = top_level.into_iter().flat_map(|root| self.subtree(root, has_depth_buffer)).collect();
        if has_depth_buffer {
            order.sort_by(|&a, &b| self.depth_z(a).partial_cmp(&self.depth_z(b)).unwrap());
        }
        order.retain(|&index| !self.items[index].is_container && self.lineage(index).all(|item| !item.is_hidden));
        order
    }

    fn subtree(&self, index: usize, may_use_depth: bool) -> Vec<usize> {
        let Item { id, child_order, .. } = self.items[index];
        let uses_depth = may_use_depth && child_order == ChildOrder::Z;
        let children = self.sorted_children(Some(id), |item| match child_order {
            ChildOrder::Z if !uses_depth => (item.z, item.joined),
            ChildOrder::Y => (item.position.y, item.joined),
            ChildOrder::X => (item.position.x, item.joined),
            ChildOrder::Key => (item.sort_key, item.joined),
            _ => (0.0, item.joined),
        });
        [index].into_iter().chain(children.into_iter().flat_map(|child| self.subtree(child, uses_depth))).collect()
    }

    pub(super) fn sorted_children(&self, parent: Option<u32>, key: impl Fn(&Item) -> (f32, u32)) -> Vec<usize> {
        let mut children: Vec<_> = (0..self.items.len()).filter(|&index| self.items[index].parent == parent).collect();
        children.sort_by(|&a, &b| key(&self.items[a]).partial_cmp(&key(&self.items[b])).unwrap());
        children
    }

    fn depth_z(&self, index: usize) -> f32 {
        let z_inside = |inner, item: &Item| if item.child_order == ChildOrder::Z { inner } else { 0.0 };
        self.lineage(index).fold(0.0, |inner, item| item.z + z_inside(inner, item))
    }
}
