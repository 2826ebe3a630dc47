//! What is inside what, and in which order, among the layers of one draw.

use std::ops::{Deref, Range};

use spriggan_sprite_2d::LayerSlots;
use spriggan_sprite_store::Stacking;

use crate::{
    mask::Stencil,
    runs::{Part, Runs, has_groups, settings_at},
    settings::{Mark, Settings},
};

/// The groups of one draw. Its first node is the root, and every other comes after the one that it is in.
#[derive(Debug, Default)]
pub struct Tree {
    /// The root, the groups and their masks.
    pub nodes: Vec<Node>,
    /// By node, and then from back to front.
    entries: Vec<Entry>,
    /// The nodes that have started and not ended.
    open: Vec<(usize, Stacking)>,
}

/// Things that are drawn on one picture.
#[derive(Clone, Debug)]
pub struct Node {
    /// What that picture is for.
    pub role: Role,
    /// The node that a group is in, or the group that a mask is of.
    pub parent: usize,
    /// The node of a group's mask, if that is made of layers.
    pub mask: Option<usize>,
    /// How many pictures lie between it and the target, its own included.
    pub(crate) level: usize,
    entries: Range<usize>,
}

/// What a node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// All that is in no group.
    Root,
    /// A group.
    Group {
        /// The layer that marks its start, or has its container.
        layer: usize,
        /// That container.
        container: Option<usize>,
    },
    /// Layers that were lent as a mask.
    LentMask,
    /// The layer that a group's own mask keeps. It has no items.
    OwnMask,
}

/// One thing in a node.
#[derive(Clone, Debug)]
pub enum Item {
    /// A whole layer, by the index that it was lent at.
    Layer(usize),
    /// Some entries of the order of a layer that has groups.
    Run(usize, Range<u32>),
    /// A group, by its node.
    Group(usize),
}

#[derive(Debug)]
struct Entry {
    /// The node, the order in it, and when it came.
    place: (usize, i32, usize),
    item: Item,
}

impl Tree {
    /// Whether a layer only marks where a group or its mask starts or ends.
    pub fn is_mark(layer: &LayerSlots) -> bool {
        layer.extension::<Settings>().is_some() || layer.extension::<Mark>().is_some()
    }

    /// Starts afresh with these layers. It `splits` those that have groups by the runs that they were last given.
    pub fn read(&mut self, layers: &[impl Deref<Target = LayerSlots>], splits: bool) {
        self.nodes.clear();
        self.entries.clear();
        self.open.clear();
        self.start(Role::Root, 0, 0);
        for (index, layer) in layers.iter().enumerate() {
            match layer.extension() {
                Some(Mark::End) => self.end(),
                Some(Mark::MaskFollows) => {
                    let group = self.current();
                    self.end();
                    self.nodes[group].mask = Some(self.start(Role::LentMask, group, self.nodes[group].level));
                }
                None => self.read_layer(index, layer, splits),
            }
        }
        self.entries.sort_unstable_by_key(|entry| entry.place);
        let mut first = 0;
        for run in self.entries.chunk_by(|a, b| a.place.0 == b.place.0) {
            self.nodes[run[0].place.0].entries = first..first + run.len();
            first += run.len();
        }
    }

    /// What is in a node, from back to front.
    pub fn items(&self, node: usize) -> impl ExactSizeIterator<Item = &Item> {
        self.entries[self.nodes[node].entries.clone()].iter().map(|entry| &entry.item)
    }

    /// The settings of a node that is a group.
    pub fn settings<'a>(&self, layers: &'a [impl Deref<Target = LayerSlots>], node: usize) -> Option<&'a Settings> {
        let Role::Group { layer, container } = self.nodes[node].role else { return None };
        settings_at(&layers[layer], container)
    }

    fn read_layer(&mut self, index: usize, layer: &LayerSlots, splits: bool) {
        let order = self.open.last_mut().map_or(0, |(_, stacking)| stacking.next(layer));
        if layer.extension::<Settings>().is_some() {
            return self.start_group(layer, (index, None), order);
        }
        let Some(runs) = Runs::of(layer).filter(|_| splits && layer.is_drawn() && has_groups(layer)) else {
            return self.add(order, Item::Layer(index));
        };
        for part in &runs.parts {
            match part {
                Part::Run(run) => self.add(order, Item::Run(index, run.clone())),
                Part::Start(container) => self.start_group(layer, (index, Some(*container)), order),
                Part::End => self.end(),
            }
        }
    }

    fn start_group(&mut self, slots: &LayerSlots, (layer, container): (usize, Option<usize>), order: i32) {
        let (parent, level) = (self.current(), self.nodes[self.current()].level + 1);
        self.add(order, Item::Group(self.nodes.len()));
        let group = self.start(Role::Group { layer, container }, parent, level);
        if let Some(Stencil::Layer(_)) = settings_at(slots, container).and_then(Settings::stencil) {
            self.nodes[group].mask = Some(self.start(Role::OwnMask, group, level));
            self.end();
        }
    }

    fn current(&self) -> usize {
        self.open.last().map_or(0, |&(node, _)| node)
    }

    fn add(&mut self, order: i32, item: Item) {
        self.entries.push(Entry { place: (self.current(), order, self.entries.len()), item });
    }

    fn start(&mut self, role: Role, parent: usize, level: usize) -> usize {
        self.open.push((self.nodes.len(), Stacking::default()));
        self.nodes.push(Node { role, parent, mask: None, level, entries: 0..0 });
        self.nodes.len() - 1
    }

    /// The root never ends.
    fn end(&mut self) {
        self.open.truncate((self.open.len() - 1).max(1));
    }
}
