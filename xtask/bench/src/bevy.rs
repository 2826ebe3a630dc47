use std::{path::Path, process::Command};

use crate::measure::Row;

/// Runs the Bevy peer, which is a program of its own, and reads its median. It lacks some workloads.
pub(crate) fn frame_ms(peer: &Path, row: &Row) -> spriggan::Result<Option<f64>> {
    let workload = match row.workload.as_str() {
        "ecs" => "moving",
        same @ ("static" | "sparse" | "moving" | "ysort") => same,
        _ => return Ok(None),
    };
    let output = Command::new(peer).args([workload, &row.count.to_string()]).output();
    let output = output.map_err(|error| format!("{}: {error}", peer.display()))?;
    let report = String::from_utf8_lossy(&output.stdout);
    match report.split_whitespace().find_map(|word| word.strip_prefix("median_ms=")) {
        Some(median) => Ok(Some(median.parse()?)),
        None => Err(format!("the Bevy peer gave no time: {}", String::from_utf8_lossy(&output.stderr)).into()),
    }
}
