//! `normals`.

use spriggan::PixelRect;

use super::*;

fn disc(side: u32) -> Image {
    let from_middle = |at: u32| (2 * at + 1).abs_diff(side).pow(2);
    let color_at =
        |x, y| if from_middle(x) + from_middle(y) < (side - 4).pow(2) { Color::WHITE } else { Color::TRANSPARENT };
    Image::from_fn([side; 2], color_at).unwrap()
}

#[test]
fn a_disc_is_rounded_alike_alone_in_a_grid_and_in_a_sheet() {
    let desk = Desk::new();
    desk.save("art/disc.png", &disc(20));
    desk.save("pair.png", &Image::from_fn([40, 20], |x, y| disc(20).pixel([x % 20, y]).unwrap()).unwrap());
    for command in [
        "normals art/disc.png -o alone.png",
        "normals pair.png --grid 20x20 -o pair_n.png",
        "pack art -o sheet.json",
        "normals sheet.json -o sheet_n.png",
    ] {
        let outcome = desk.run(command.split(' '));
        assert_eq!(outcome.code, 0, "{command}: {outcome:?}");
    }
    let [alone, pair, sheet] =
        ["alone.png", "pair_n.png", "sheet_n.png"].map(|name| Image::open(desk.path(name)).unwrap());
    let [left, right, top, bottom] = [[3, 10], [16, 10], [10, 3], [10, 16]].map(|at| alone.pixel(at).unwrap());
    assert!(left.r < 90 && right.r > 165 && top.g > 165 && bottom.g < 90, "{left:?} {right:?} {top:?} {bottom:?}");
    assert_eq!(pair.cropped(PixelRect::new([20, 0], [20, 20])), alone);
    assert!(
        [left, right, top, bottom].iter().all(|side| sheet.pixels().iter().any(|found| found
            .r
            .abs_diff(side.r)
            .max(found.g.abs_diff(side.g))
            < 8))
    );
}

#[test]
fn mistakes_are_named_and_write_nothing() {
    let desk = Desk::new();
    desk.save("disc.png", &disc(20));
    for (arguments, code, message) in [
        ("disc.png -o disc.png", 1, "is an input"),
        ("disc.png -o out.png --bevel NaN", 1, "must be finite"),
        ("disc.png -o out.png --page 1", 1, "has 1 page"),
        ("disc.png -o out.png --grid 0x4", 2, "16x16"),
        ("missing.png -o out.png", 1, "missing.png"),
    ] {
        let outcome = desk.run(["normals"].into_iter().chain(arguments.split(' ')));
        assert!(outcome.code == code && outcome.err.contains(message), "{arguments}: {outcome:?}");
    }
    assert!(!desk.path("out.png").exists() && Image::open(desk.path("disc.png")).unwrap() == disc(20));
}
