use std::{path::Path, process::Command};

use crate::workload::Workload;

/// Runs the Bevy peer, which is a program of its own, and reads its median.
pub(crate) fn frame_ms(peer: &Path, workload: Workload, count: u32) -> spriggan::Result<f64> {
    let output = Command::new(peer).args([workload.to_string(), count.to_string()]).output();
    let output = output.map_err(|error| format!("{}: {error}", peer.display()))?;
    let report = String::from_utf8_lossy(&output.stdout);
    match report.split_whitespace().find_map(|word| word.strip_prefix("median_ms=")) {
        Some(median) => Ok(median.parse()?),
        None => Err(format!("the Bevy peer gave no time: {}", String::from_utf8_lossy(&output.stderr)).into()),
    }
}
