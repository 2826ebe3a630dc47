/// What decides which of two quads is in front, for a draw in which an opaque one hides what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// The order of a 2D layer, which no depth test overrules.
    Order,
    /// The depth of billboards that are sorted from far to near.
    Depth,
}
