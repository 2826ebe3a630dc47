//! The parts of a container, in a store of any family.

use std::iter;

use spriggan_sprite_store::{Family, Slots, Sprite, SpriteError, Store};

use crate::{
    MAX_NESTING, TreeError,
    tree::{Node, NodeId, Tree},
};

/// Has a store keep a link from each sprite to its container. What that means on the screen is for a hook to say.
pub fn link<F: Family>(slots: &mut Slots<F>) {
    slots.parent_links = Some(|slots| slots.column::<Tree>().map(|tree| &tree.links));
    slots.column_or_default::<Tree>();
}

/// Rewrites the parts that make a container what it is, such as a label's glyphs, in a store that is [linked](link). They
/// stay behind any other children, which it leaves alone. If a part is refused, nothing changes.
pub fn set_own_parts<F: Family, T: Default>(
    store: &mut Store<F, T>,
    container: usize,
    parts: &[Sprite<F::Point>],
) -> Result<(), TreeError> {
    rewrite_parts(store, container, parts, true)
}

/// The slots of those parts, in order.
pub fn own_parts<F: Family>(slots: &Slots<F>, container: usize) -> impl Iterator<Item = usize> {
    let node = slots.column::<Tree>().and_then(|tree| Some((tree, tree.node_at(container)?)));
    let children = node.into_iter().flat_map(|(tree, id)| tree.children(id).map(move |child| &tree[child]));
    children.filter(|child| child.is_own_part()).map(|child| child.slot)
}

/// Puts those parts in the order of `parts`.
pub fn rejoin<F: Family>(slots: &mut Slots<F>, container: usize, parts: &[usize]) {
    let tree = slots.column_or_default::<Tree>();
    parts.iter().for_each(|&part| tree.set_parent(part, Some(container), true));
}

/// Makes `parts` a container's own parts if they `are_own`, and otherwise all of its children.
pub(crate) fn rewrite_parts<F: Family, T: Default>(
    store: &mut Store<F, T>,
    container: usize,
    parts: &[Sprite<F::Point>],
    are_own: bool,
) -> Result<(), TreeError> {
    let contents = store.atlas().contents();
    let check = |part: &Sprite<F::Point>| contents.frame(part.into_parts().frame).map(drop);
    parts.iter().try_for_each(check).map_err(SpriteError::from)?;
    let tree = &*store.slots_mut().column_or_default::<Tree>();
    let is_rewritten = |node: &Node| !are_own || node.is_own_part();
    let root = tree.node_at(container);
    let count = root.map_or(0, |root| tree.children(root).filter(|&child| is_rewritten(&tree[child])).count());
    let mut next = root.and_then(|root| tree[root].first_child);
    if count == 0 {
        check_room(tree, container, None)?;
    }

    let added = if parts.len() > count { store.extend(parts[count..].iter().copied())? } else { 0..0 };
    for part in parts.iter().map(Some).chain(iter::repeat(None)).take(count) {
        let tree = &*store.slots_mut().column_or_default::<Tree>();
        let mut later = iter::successors(next, |&child| tree[child].next).map(|child| &tree[child]);
        let Some(child) = later.find(|node| is_rewritten(node)) else { break };
        let slot = child.slot;
        next = child.next;
        match part {
            Some(&part) => _ = store.edit(slot)?.set_in(part, &contents)?,
            None => drop(store.remove(slot)?),
        }
    }
    if !added.is_empty() {
        store.slots_mut().column_or_default::<Tree>().adopt(container, added, are_own);
    }
    Ok(())
}

/// Whether `container` can take `child`, which is `None` for a sprite that has never been nested.
pub(crate) fn check_room(tree: &Tree, container: usize, child: Option<NodeId>) -> Result<(), TreeError> {
    let lineage = || tree.node_at(container).into_iter().flat_map(|id| tree.lineage(id));
    if lineage().any(|id| Some(id) == child) {
        return Err(TreeError::Cycle);
    }
    let depth = lineage().count().max(1) + child.map_or(0, |child| tree.height(child));
    if depth > MAX_NESTING { Err(TreeError::TooDeep(depth)) } else { Ok(()) }
}
