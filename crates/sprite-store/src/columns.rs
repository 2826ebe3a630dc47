use crate::{ColumnMut, Look};

/// A store's columns as slices, each with a value for every index.
#[derive(Debug)]
#[non_exhaustive]
pub struct Columns<'a, P, T> {
    /// Where the sprites are.
    pub positions: &'a [P],
    /// Their sizes, rotations, tints, flips and visibility.
    pub looks: &'a [Look],
    /// The program's own values.
    pub data: &'a [T],
}

/// A store's columns borrowed together, for loops over all its sprites. Only what is written is uploaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct ColumnsMut<'a, P, T> {
    /// Where the sprites are.
    pub positions: ColumnMut<'a, P>,
    /// Their sizes, rotations, tints, flips and visibility.
    pub looks: ColumnMut<'a, Look>,
    /// The program's own values.
    pub data: &'a mut [T],
}
