//! Which way changes travel.

use std::ops::Range;

/// A copy command costs about as much as sending this many more bytes.
const BYTES_PER_COPY: usize = 512;
/// And a pass about this many.
const BYTES_PER_SCATTER: usize = 16 * BYTES_PER_COPY;
/// Gathering pairs costs about this many times as much, byte for byte, as copying a range.
const GATHER_COST: usize = 4;

#[derive(Debug, PartialEq)]
pub(crate) enum Route {
    /// A copy for each run of changes.
    Runs,
    /// One copy, from the first change to the last.
    Span(Range<usize>),
    /// (index, value) pairs, which a shader puts in place.
    Scatter,
}

pub(crate) fn cheapest_route(runs: impl Iterator<Item = Range<usize>>, stride: usize, can_scatter: bool) -> Route {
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
