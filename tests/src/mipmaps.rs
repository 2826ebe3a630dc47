//! Reduced sprites that read prefiltered copies.

use spriggan::Turn;

use crate::support::*;

const MIPMAPPED: Sampling = Sampling::LINEAR.mipmaps(true);

/// One column in four is `color`, and a plain filter at a quarter of the size misses them all.
fn pinstripes(color: Color, background: Color) -> Image {
    paint([64, 64], |x, _| if x % 4 == 0 { color } else { background })
}

fn stretched(atlas: &Atlas, frame: FrameId, size: [u32; 2]) -> Layer {
    layer_of(atlas, [from_corner(frame).size(UVec2::from(size).as_vec2())])
}

#[test]
fn a_reduced_sprite_shows_the_average_in_the_targets_space() -> Result {
    let atlas = Atlas::with_sampling(MIPMAPPED);
    let frame = atlas.add_image(pinstripes(WHITE, BLACK))?;
    for (format, quarter) in [(GAMMA, 64), (LINEAR, 137)] {
        for side in [16, 11, 4, 1] {
            let image = draw_over(MAGENTA, format, [side; 2], &mut stretched(&atlas, frame, [side; 2]));
            assert_filled(&image, grey(quarter), 2, format!("{format:?} at {side} px"));
        }
    }
    atlas.set_sampling(Sampling::LINEAR);
    assert_filled(&draw([16, 16], &mut stretched(&atlas, frame, [16, 16])), BLACK, 1, "without mipmaps");
    Ok(())
}

#[test]
fn tiling_reduces_too() -> Result {
    let atlas = Atlas::with_sampling(MIPMAPPED.wrap(Wrap::Repeat));
    let mut layer = stretched(&atlas, atlas.add_image(pinstripes(WHITE, BLACK))?, [64, 64]);
    layer.edit(0)?.set_tiling([5.0, 5.0]).set_scroll([0.3, 0.1]);
    assert_filled(&draw([64, 64], &mut layer), grey(64), 2, "five times across");
    Ok(())
}

#[test]
fn invisible_colours_do_not_tint_the_average() -> Result {
    let atlas = Atlas::with_sampling(MIPMAPPED);
    let frame = atlas.add_image(pinstripes(GREEN, MAGENTA.with_alpha(0.0)))?;
    assert_filled(&draw([8, 8], &mut stretched(&atlas, frame, [8, 8])), Color::rgb(0, 64, 0), 2, "a quarter green");
    Ok(())
}

#[test]
fn an_image_that_was_saved_premultiplied_keeps_its_brightness() -> Result {
    let atlas = Atlas::with_sampling(MIPMAPPED);
    let mut layer = stretched(&atlas, atlas.add_image(pinstripes(WHITE, CLEAR))?, [8, 8]);
    layer.set_blend(Blend::Premultiplied);
    assert_filled(&draw([8, 8], &mut layer), grey(64), 2, "a quarter white");
    Ok(())
}

#[test]
fn at_full_size_mipmaps_change_nothing() {
    for (size, turn) in [[16, 16], [13, 7], [37, 21], [30, 50]].into_iter().zip(TURNS) {
        let (atlas, picture) = (Atlas::with_sampling(MIPMAPPED), distinct(size));
        let sprite = from_corner(pack_whole(&atlas, &picture, turn)).at([3.0, 2.0]);
        let image = draw([61, 59], &mut layer_of(&atlas, [sprite]));
        assert_image(&image, &placed(&picture, [3, 2], [61, 59], BLACK), 3, format!("{size:?}"));
    }
}

#[test]
fn a_slightly_reduced_sprite_keeps_its_outline() {
    let atlas = Atlas::with_sampling(MIPMAPPED);
    let outlined = placed(&solid([30, 30], BLACK), [1, 1], [32, 32], WHITE);
    let sprite = from_corner(pack_whole(&atlas, &outlined, Turn::Upright)).scale(0.995);
    let image = draw([32, 32], &mut layer_of(&atlas, [sprite]));
    assert_pixels(&image, 8, "the top and left edges", |x, y| (x.min(y) == 0).then_some(WHITE));
}

#[test]
fn frames_of_odd_sizes_and_places_do_not_bleed_at_any_level() {
    for size in [[37, 21], [64, 64], [5, 90], [1, 1], [3, 2]] {
        for (turn, wrap) in TURNS.into_iter().zip([Wrap::Clamp, Wrap::Repeat, Wrap::Repeat, Wrap::Clamp]) {
            let atlas = Atlas::with_sampling(MIPMAPPED.wrap(wrap));
            let frame = pack_whole(&atlas, &solid(size, GREEN), turn);
            for (side, tiling) in [(29, 1.0), (13, 1.0), (6, 1.0), (1, 1.0), (13, 3.7)] {
                let mut layer = stretched(&atlas, frame, [side; 2]);
                layer.edit(0).unwrap().set_tiling([tiling; 2]);
                let what = format!("{size:?}, {turn:?}, {wrap:?}, {tiling} times in {side} px");
                assert_filled(&draw([side; 2], &mut layer), GREEN, 1, what);
            }
        }
    }
}

#[test]
fn joined_pages_keep_apart_at_every_level() -> Result {
    let (atlas, mut frames) = (Atlas::with_sampling(MIPMAPPED), Vec::new());
    for (size, number) in [[33, 17], [100, 60], [1, 1], [7, 129], [64, 64], [3, 3], [255, 31]].into_iter().zip(0..) {
        frames.push(atlas.add_image(solid(size, numbered(number)))?);
        for side in [1, 3, 10] {
            let sprites = frames
                .iter()
                .zip(0..)
                .map(|(&frame, i)| from_corner(frame).at([(i * side) as f32, 0.0]).size([side as f32; 2]));
            let expected = paint([side * (number + 1), side], |x, _| numbered(x / side));
            let image = draw(expected.size(), &mut layer_of(&atlas, sprites));
            assert_image(&image, &expected, 1, format!("{} pages at {side} px", frames.len()));
        }
    }
    Ok(())
}

#[test]
fn replacing_a_page_replaces_its_levels() -> Result {
    let atlas = Atlas::with_sampling(MIPMAPPED);
    let mut layer = stretched(&atlas, atlas.add_image(solid([40, 24], RED))?, [3, 3]);
    assert_filled(&draw([3, 3], &mut layer), RED, 1, "before");
    atlas.replace_page(0, solid([40, 24], BLUE))?;
    assert_filled(&draw([3, 3], &mut layer), BLUE, 1, "after");
    Ok(())
}

#[test]
fn mip_wobble() -> Result {
    let mut random = fastrand::Rng::with_seed(5);
    for size in [UVec2::new(16, 16), UVec2::new(23, 18)] {
        let (picture, atlas) =
            (paint(size, |_, _| grey(random.u8(..2) * 255)), Atlas::with_sampling(Sampling::LINEAR.mipmaps(true)));
        let origins = [[0, 0], [25, 1], [50, 3], [79, 6]];
        let stored: Vec<_> = TURNS.map(|turn| turned(&picture, turn)).into_iter().zip(origins).collect();
        let page = paint([110, 32], |x, y| {
            stored
                .iter()
                .find_map(|(copy, [left, top])| copy.pixel([x.wrapping_sub(*left), y.wrapping_sub(*top)]))
                .unwrap_or(MAGENTA)
        });
        let frames = stored.iter().zip(TURNS).map(|((copy, origin), turn)| {
            (format!("{turn:?}"), AtlasFrame::new(PixelRect::new(*origin, copy.size())).turned(turn))
        });
        let mut frames: Vec<_> = atlas.add_sheet([page], frames)?.frames().collect();
        let mut packer = spriggan::Packer::new(&atlas);
        for scale in [0.25, 0.4, 0.125] {
            frames.push(packer.add(&picture)?);
            let copies: Vec<_> = frames
                .iter()
                .map(|&frame| draw([10, 8], &mut layer_of(&atlas, [from_corner(frame).scale(scale)])))
                .collect();
            copies.iter().enumerate().for_each(|(number, copy)| {
                assert_image(copy, &copies[0], 2, format!("copy {number} of {size} at {scale}"));
            });
        }
    }
    Ok(())
}
