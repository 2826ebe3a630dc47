use std::fmt::Display;

use spriggan::{Color, Image};

/// The largest difference in any channel.
pub(crate) fn difference(a: Color, b: Color) -> u8 {
    a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)).max(a.a.abs_diff(b.a))
}

#[track_caller]
pub(crate) fn assert_image(actual: &Image, expected: &Image, tolerance: u8, what: impl Display) {
    assert_eq!(actual.size(), expected.size(), "{what}");
    assert_pixels(actual, tolerance, what, |x, y| expected.pixel([x, y]));
}

#[track_caller]
pub(crate) fn assert_filled(actual: &Image, expected: Color, tolerance: u8, what: impl Display) {
    assert_pixels(actual, tolerance, what, |_, _| Some(expected));
}

/// Compares the pixels for which `expected_at` has an answer, and returns how many that was.
#[track_caller]
pub(crate) fn assert_pixels(
    actual: &Image,
    tolerance: u8,
    what: impl Display,
    mut expected_at: impl FnMut(u32, u32) -> Option<Color>,
) -> usize {
    let (mut compared, mut wrong, mut first) = (0, 0, None);
    for (&found, index) in actual.pixels().iter().zip(0..) {
        let (x, y) = (index % actual.size().x, index / actual.size().x);
        let Some(expected) = expected_at(x, y) else { continue };
        compared += 1;
        if difference(found, expected) > tolerance {
            wrong += 1;
            first.get_or_insert((x, y, <[u8; 4]>::from(found), <[u8; 4]>::from(expected)));
        }
    }
    if let Some((x, y, found, expected)) = first {
        panic!("{what}: ({x}, {y}) is {found:?}, not {expected:?} ± {tolerance}; {wrong} of {compared} pixels differ");
    }
    assert!(compared > 0, "{what}: no pixel was compared");
    compared
}
