//! Where a sprite's pixels land.

use std::f32::consts::FRAC_PI_2;

use spriggan::{AtlasFrame, Turn};

use crate::support::*;

const KEPT: PixelRect = PixelRect { origin: UVec2::new(4, 8), size: UVec2::new(10, 20) };

#[test]
fn odd_size_texels() -> Result {
    let (atlas, texels) = (Atlas::with_sampling(Sampling::NEAREST), distinct([7, 5]));
    let sprite = Sprite::new(atlas.add_image(texels.clone())?).scale(3.0);
    let blocks = paint([21, 15], |x, y| pixel(&texels, x / 3, y / 3));
    for size in [UVec2::new(100, 100), UVec2::new(101, 99)] {
        let mut layer = layer_of(&atlas, [sprite.at(size.as_vec2() / 2.0)]);
        layer.set_snaps_to_pixels(true);
        let image = draw(size, &mut layer);

        let first = image.pixels().iter().position(|&color| color != BLACK).ok_or("nothing was drawn")? as u32;
        let corner = UVec2::new(first % size.x, first / size.x);
        assert!((corner.as_vec2() - (size - blocks.size()).as_vec2() / 2.0).abs().max_element() <= 0.5, "{corner}");
        assert_image(&image, &placed(&blocks, corner, size, BLACK), 1, size);
    }
    Ok(())
}

#[test]
fn snapping_keeps_smooth_filtering_sharp_under_a_fractional_camera() -> Result {
    let (atlas, texels) = (Atlas::new(), distinct([7, 5]));
    let mut layer = layer_of(&atlas, [from_corner(atlas.add_image(texels.clone())?).at([3.3, 2.1])]);
    layer.set_snaps_to_pixels(true);
    let image = draw_with(&mut SpriteRenderer::new().with_camera(View::at([0.6, -0.2])), [16, 16], &mut layer);
    // The sprite is rounded to (3, 2), and the camera to (1, 0).
    assert_image(&image, &placed(&texels, [2, 2], [16, 16], BLACK), 1, "snapped");
    Ok(())
}

#[test]
fn trimmed_flip() {
    let atlas = Atlas::new();
    let sprite = Sprite::new(pack(&atlas, &solid([32, 32], GREEN), KEPT, Turn::Upright)).at([100.0, 100.0]);
    for (pivot, flip, xs) in
        [(0.5, false, 88..98), (0.5, true, 102..112), (0.25, false, 96..106), (0.25, true, 94..104)]
    {
        let image = draw([128, 128], &mut layer_of(&atlas, [sprite.pivot([pivot, 1.0]).flip_x(flip)]));
        assert_image(&image, &boxes([128, 128], &[(xs, 76..96, GREEN)]), 1, format!("pivot {pivot}, flip {flip}"));
    }
}

#[test]
fn rotated_frame() {
    let picture = distinct([32, 32]);
    let visible = placed(&cropped(&picture, KEPT), KEPT.origin, [32, 32], BLACK);
    for (turn, flip) in TURNS.into_iter().flat_map(|turn| FLIPS.map(|flip| (turn, flip))) {
        let atlas = Atlas::new();
        let sprite = Sprite::new(pack(&atlas, &picture, KEPT, turn)).at([100.0, 100.0]).flip(flip);
        for pivot_x in [16, 8] {
            let image = draw([140, 140], &mut layer_of(&atlas, [sprite.pivot([pivot_x as f32 / 32.0, 1.0])]));
            let corner = [100 - if flip.x { 32 - pivot_x } else { pivot_x }, if flip.y { 100 } else { 68 }];
            let expected = placed(&flipped(&visible, flip), corner, [140, 140], BLACK);
            assert_image(&image, &expected, 1, format!("{turn:?}, {flip:?}, pivot at {pivot_x}"));
        }
    }
}

#[test]
fn a_diagonal_flip_swaps_rows_and_columns_before_the_other_flips() {
    let (atlas, picture) = (Atlas::with_sampling(Sampling::NEAREST), distinct([6, 4]));
    for (turn, flip) in TURNS.into_iter().flat_map(|turn| FLIPS.map(|flip| (turn, Flip { diagonal: true, ..flip }))) {
        let sprite = Sprite::new(pack_whole(&atlas, &picture, turn)).at([4.0, 4.0]).flip(flip);
        let expected = placed(&flipped(&picture, flip), [2, 1], [8, 8], BLACK);
        assert_image(&draw([8, 8], &mut layer_of(&atlas, [sprite])), &expected, 1, format!("{turn:?}, {flip:?}"));
    }
}

#[test]
fn rotation_is_clockwise_about_the_pivot() -> Result {
    let mut layer = showing(&row(&[RED, GREEN, BLUE]));
    layer.edit(0)?.set_position([2.0, 1.0]).set_rotation(FRAC_PI_2);
    let expected = boxes([4, 5], &[(1..2, 1..2, RED), (1..2, 2..3, GREEN), (1..2, 3..4, BLUE)]);
    assert_image(&draw([4, 5], &mut layer), &expected, 0, "a quarter turn");
    Ok(())
}

#[test]
fn a_sprites_pivot_wins_over_its_layers_which_wins_over_its_frames() -> Result {
    let atlas = Atlas::new();
    let frame = AtlasFrame::new(PixelRect::new([0, 0], [4, 1])).pivot([0.25, 0.0]);
    let sprite = Sprite::new(atlas.add_sheet([solid([4, 1], RED)], [("bar", frame)])?.frame("bar")?);
    let mut layer = layer_of(&atlas, [sprite.at([4.0, 0.0]), sprite.at([4.0, 1.0])]);
    let mut canvas = Canvas::new(gpu(), [8, 2]);
    let mut assert_starts = |layer: &mut Layer, first: u32, second: u32, what| {
        let expected = boxes([8, 2], &[(first..first + 4, 0..1, RED), (second..second + 4, 1..2, RED)]);
        assert_image(&canvas.draw(layer), &expected, 0, what);
    };

    assert_starts(&mut layer, 3, 3, "the frame's");
    layer.edit(1)?.set_pivot([1.0, 0.0]);
    assert_starts(&mut layer, 3, 0, "the sprite's over the frame's");
    layer.set_pivot([0.5, 0.0])?;
    assert_starts(&mut layer, 2, 0, "the sprite's over the layer's");
    layer.edit(1)?.reset_pivot();
    assert_starts(&mut layer, 2, 2, "the layer's");
    layer.reset_pivot();
    assert_starts(&mut layer, 3, 3, "the frame's again");
    Ok(())
}

#[test]
fn a_grid_skips_its_margin_and_spacing() -> Result {
    let cells = [(2..6, 2..5, RED), (7..11, 2..5, GREEN), (2..6, 6..9, BLUE), (7..11, 6..9, YELLOW)];
    let atlas = Atlas::new();
    let sheet = atlas.add_grid(boxes([13, 11], &cells), Grid::new([4, 3]).margin(2).spacing(1).pivot([0.0, 0.0]))?;
    let sprites = sheet.frames().zip(0..).map(|(frame, index)| Sprite::new(frame).at([index as f32 * 4.0, 0.0]));
    let expected = paint([16, 3], |x, _| cells[x as usize / 4].2);
    assert_image(&draw([16, 3], &mut layer_of(&atlas, sprites)), &expected, 0, "four cells");
    Ok(())
}

#[test]
fn rectangles_and_lines_are_solid_whatever_the_atlas_holds() -> Result {
    let sprites = [
        Sprite::rect([1.0, 1.0], [5.0, 3.0], RED),
        Sprite::line([2.0, 7.0], [12.0, 7.0], 2.0, GREEN),
        Sprite::line([14.0, 13.0], [14.0, 3.0], 2.0, BLUE),
        Sprite::line([5.0, 12.0], [5.0, 12.0], 4.0, MAGENTA),
    ];
    let expected = boxes([16, 16], &[(1..6, 1..4, RED), (2..12, 6..8, GREEN), (13..15, 3..13, BLUE)]);
    assert_image(&draw([16, 16], &mut shapes(sprites)), &expected, 0, "an empty atlas");

    let repeating = Sampling::LINEAR.wrap(Wrap::Repeat);
    for sampling in [Sampling::LINEAR, Sampling::LINEAR.clamp_to_frame(false), repeating.mipmaps(true)] {
        let atlas = Atlas::with_sampling(sampling);
        atlas.add_image(solid([8, 8], CLEAR))?;
        assert_image(&draw([16, 16], &mut layer_of(&atlas, sprites)), &expected, 0, format!("{sampling:?}"));
    }
    Ok(())
}

#[test]
fn a_slanted_line_covers_what_lies_within_half_its_width() {
    let (from, to) = (Vec2::new(5.0, 26.0), Vec2::new(27.0, 9.0));
    let image = draw([32, 32], &mut shapes([Sprite::line(from, to, 5.0, WHITE)]));
    assert_pixels(&image, 0, "the line", |x, y| {
        let (offset, along) = (UVec2::new(x, y).as_vec2() + 0.5 - from.midpoint(to), (to - from).normalize());
        let outside = (offset.dot(along).abs() - from.distance(to) / 2.0).max(offset.perp_dot(along).abs() - 2.5);
        (outside.abs() > 0.1).then_some(if outside < 0.0 { WHITE } else { BLACK })
    });
}
