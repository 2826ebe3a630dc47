use std::ops::Range;

/// Covers the rounding in which a quick test differs from an exact one.
const SLACK: f32 = 1.01;

/// The slots of a run that `distance` does not put beyond its reach.
#[inline]
pub(crate) fn nearby<P: Copy>(
    positions: &[P],
    (run, reach): (Range<usize>, f32),
    distance: impl Fn(P) -> [f32; 2],
) -> impl Iterator<Item = usize> {
    let reach = reach * SLACK;
    // Written so that a NaN is not far, and is left to the exact test.
    let is_far = move |position: P| distance(position).iter().fold(false, |far, &along| far | (along > reach));
    // Nearly every run is far, and without an early exit this loop vectorises.
    let all_far = positions[run.clone()].iter().fold(true, |all, &position| all & is_far(position));
    (if all_far { 0..0 } else { run }).filter(move |&slot| !is_far(positions[slot]))
}
