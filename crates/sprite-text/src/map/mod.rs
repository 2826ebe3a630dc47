//! Labels for maps, of which only those that have room are shown.

mod bit_grid;
mod label;
mod labels;
mod nearby;
mod occupancy;
mod ranking;
mod sprites;

pub use self::{
    label::{MapLabel, MapLabelId},
    labels::MapLabels,
};
