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

/// By the limits that the reference images' README sets.
#[track_caller]
pub(crate) fn assert_matches_reference(image: &Image, name: &str) {
    let reference = Image::open(super::outside_file(&format!("reference-images/{name}.png"))).unwrap();
    assert_eq!(image.size(), reference.size());
    let total: u32 = image.as_rgba().iter().zip(reference.as_rgba()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    let mean = f64::from(total) / (image.pixels().len() * 3) as f64;
    let far_off = image.pixels().iter().zip(reference.pixels()).filter(|(a, b)| difference(**a, **b) > 2).count();
    let report = format!("{name}: the mean difference is {mean:.4}, and {far_off} pixels are off by over 2");
    assert!(mean <= 0.02 && far_off <= 200, "{report}");
    println!("{report}");
}
