/// Covers the rounding in which a quick test differs from an exact one.
pub(crate) const SLACK: f32 = 1.01;

/// Whether `distance` leaves any of a run of positions within `reach`. A NaN counts, so the exact test decides it.
#[inline]
pub(crate) fn any_nearby<P: Copy>(positions: &[P], reach: f32, distance: impl Fn(P) -> [f32; 2]) -> bool {
    let reach = reach * SLACK;
    let is_far = |[x, y]: [f32; 2]| (x > reach) | (y > reach);
    // Nearly every run is far, and without an early exit this loop vectorises.
    !positions.iter().fold(true, |all, &position| all & is_far(distance(position)))
}
