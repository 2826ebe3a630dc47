use std::ops::Range;

use spriggan_engine_core::{Frame, GpuError, USES_COMPUTE};
use spriggan_sprite_store::GpuColumn;

use super::{ColumnBuffer, scatter::Scatter};

/// A copy command costs about as much as sending this many more bytes.
const BYTES_PER_COPY: usize = 512;
/// And a compute pass about this many.
const BYTES_PER_SCATTER: usize = 16 * BYTES_PER_COPY;
/// Gathering pairs costs about this many times as much, byte for byte, as copying a range.
const GATHER_COST: usize = 4;

#[derive(Debug, PartialEq)]
enum Route {
    /// A copy for each run of changes.
    Runs,
    /// One copy, from the first change to the last.
    Span(Range<usize>),
    /// (index, value) pairs, which a compute shader puts in place.
    Scatter,
}

fn cheapest_route(runs: impl Iterator<Item = Range<usize>>, stride: usize, can_scatter: bool) -> Route {
    let (mut run_count, mut changed, mut span) = (0, 0, 0..0);
    for run in runs {
        span = if run_count == 0 { run.start } else { span.start }..run.end;
        (run_count, changed) = (run_count + 1, changed + run.len());
    }
    let by_runs = run_count * BYTES_PER_COPY + changed * stride;
    let by_span = BYTES_PER_COPY + span.len() * stride;
    let by_scatter = if can_scatter { BYTES_PER_SCATTER + changed * (stride + 4) * GATHER_COST } else { usize::MAX };
    if by_runs <= by_span.min(by_scatter) {
        Route::Runs
    } else if by_span <= by_scatter {
        Route::Span(span)
    } else {
        Route::Scatter
    }
}

/// Sends what `target` lacks of a column that starts `offset` bytes into it.
pub(super) fn upload(
    frame: &mut Frame<'_>,
    target: &mut ColumnBuffer,
    offset: u64,
    scatter: &mut Scatter,
    column: GpuColumn<'_>,
) -> Result<(), GpuError> {
    let before = frame.stats_mut().upload_bytes;
    let len = column.bytes.len() / column.stride;
    let mut runs = column.changes.runs(len);
    let can_scatter = USES_COMPUTE && frame.gpu().limits().max_compute_workgroups_per_dimension > 0;
    let route =
        if target.is_blank { Route::Span(0..len) } else { cheapest_route(runs.clone(), column.stride, can_scatter) };
    let mut copy = |slots: Range<usize>| {
        let bytes = slots.start * column.stride..slots.end * column.stride;
        frame.upload(&target.buffer, offset + bytes.start as u64, &column.bytes[bytes])
    };
    match route {
        Route::Span(span) => copy(span)?,
        Route::Scatter if can_scatter => scatter.send(frame, target, offset, &column)?,
        Route::Scatter | Route::Runs => runs.try_for_each(copy)?,
    }
    drop(runs);
    column.changes.clear();
    let stats = frame.stats_mut();
    stats.instance_upload_bytes += stats.upload_bytes - before;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_route_suits_the_changes() {
        let every = |step| cheapest_route((0..100_000).step_by(step).map(|slot| slot..slot + 1), 8, true);
        assert_eq!(every(2), Route::Span(0..99_999));
        assert_eq!(every(100), Route::Scatter);
        assert_eq!(every(25_000), Route::Runs);
        let without_compute = cheapest_route((0..100_000).step_by(100).map(|slot| slot..slot + 1), 8, false);
        assert_eq!(without_compute, Route::Runs);
    }
}
