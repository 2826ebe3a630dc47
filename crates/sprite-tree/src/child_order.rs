/// How a container orders its own children, lowest at the back. Ties stay in the order they joined it, and a child
/// that is brought to the front joins anew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChildOrder {
    /// As they joined it.
    #[default]
    Added,
    /// By z.
    ///
    /// In a layer whose cut-outs are ordered by a depth buffer, this alone is left to that buffer, unless a container
    /// around it has another order. Each child is then drawn at its own z plus the container's, so keep those sums
    /// clear of the container's siblings. With any other order, the whole subtree shares the container's z.
    Z,
    /// By y inside the container.
    Y,
    /// By x inside the container.
    X,
    /// By the keys given to [`set_sort_key`](crate::Containers::set_sort_key), which start at zero.
    Key,
}
