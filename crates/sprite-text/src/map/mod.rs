//! Labels for maps, of which only those that have room are shown.

mod label;
mod labels;
mod occupancy;
mod ranking;

pub use self::{
    label::{MapLabel, MapLabelId},
    labels::MapLabels,
};
