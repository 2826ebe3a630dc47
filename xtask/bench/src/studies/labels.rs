use spriggan::Gpu;

use crate::measure::Row;

pub(super) fn run(_: &Gpu, _: Option<u32>, _: u32) -> spriggan::Result<Vec<Row>> {
    Ok(Vec::new())
}
