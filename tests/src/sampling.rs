//! Filtering, scrolling and tiling, in frames whose neighbours must never show.

use spriggan::{Filter, PassInfo, Turn};

use crate::support::*;

#[test]
fn atlas_bleed() -> Result {
    let atlas = Atlas::new();
    let page = paint([48, 16], |x, _| [RED, GREEN, BLUE][x as usize / 16]);
    let tile = from_corner(atlas.add_grid(page, Grid::new([16, 16]))?.frame(1)?);
    let mut layer = layer_of(&atlas, (0..64).map(|i| tile.at(UVec2::new(i % 8, i / 8).as_vec2() * 16.0 + 2.0)));
    let mut renderer = SpriteRenderer::new();

    for (zoom, samples) in [0.73, 1.37, 2.5].into_iter().flat_map(|zoom| [(zoom, 1), (zoom, 4)]) {
        let host = HostPass::new(gpu(), PassInfo::new([(132.0 * zoom) as u32; 2], GAMMA).samples(samples));
        for (filter, step) in (0..16).flat_map(|step| [(Filter::Linear, step), (Filter::Nearest, step)]) {
            let offset = step as f32 / 16.0;
            layer.set_sampling(Sampling::default().filter(filter));
            renderer.set_camera(View::at([offset, offset]).zoom(zoom));
            let encoder = host.prepare(|frame| renderer.prepare(frame, &host.info, &mut layer));
            let image = host.render(encoder, MAGENTA, |pass| renderer.render(pass));

            let inside = (2.0 - offset) * zoom + 1.0..=(130.0 - offset) * zoom - 2.0;
            let what = format!("zoom {zoom}, offset {offset}, {filter:?}, {samples} samples");
            assert_pixels(&image, 1, what, |x, y| {
                (inside.contains(&(x as f32)) && inside.contains(&(y as f32))).then_some(GREEN)
            });
        }
    }
    Ok(())
}

#[test]
fn dark_halo() -> Result {
    let stripes = paint([256, 32], |x, _| if x % 2 == 0 { WHITE } else { CLEAR });
    for format in [GAMMA, LINEAR] {
        for (picture, mipmaps) in [(row(&[WHITE, CLEAR]), false), (stripes.clone(), true)] {
            let atlas = Atlas::with_sampling(Sampling::LINEAR.mipmaps(mipmaps));
            let mut layer = layer_of(&atlas, [from_corner(atlas.add_image(picture)?).size([64.0, 8.0])]);
            let what = format!("{format:?}, mipmaps: {mipmaps}");
            assert_filled(&draw_over(WHITE, format, [64, 8], &mut layer), WHITE, 1, &what);
            assert!(pixel(&draw_over(BLACK, format, [64, 8], &mut layer), 30, 4).r > 100, "{what}: nothing was drawn");
        }
    }
    Ok(())
}

#[test]
fn straight_filtering_and_bleeding_can_be_asked_for() -> Result {
    let atlas = Atlas::with_sampling(Sampling::LINEAR.premultiplied_filtering(false).clamp_to_frame(false));
    let white = atlas.add_grid(row(&[WHITE, CLEAR]), Grid::new([1, 1]))?.frame(0)?;
    let image = draw_over(WHITE, GAMMA, [2, 1], &mut layer_of(&atlas, [from_corner(white).size([2.0, 1.0])]));
    // The second pixel is a quarter clear black: 0.75 × 0.75 + 0.25.
    assert_image(&image, &row(&[WHITE, grey(207)]), 2, "a halo from the neighbour");
    Ok(())
}

#[test]
fn the_atlas_chooses_the_filter_unless_the_layer_does() -> Result {
    let atlas = Atlas::new();
    let frame = pack_whole(&atlas, &row(&[grey(40), grey(200)]), Turn::Upright);
    let (mut layer, mut canvas) = (layer_of(&atlas, [from_corner(frame).size([4.0, 1.0])]), Canvas::new(gpu(), [4, 1]));
    let (smooth, hard) = (row(&[40, 80, 160, 200].map(grey)), row(&[40, 40, 200, 200].map(grey)));
    assert_image(&canvas.draw(&mut layer), &smooth, 1, "the default");
    atlas.set_sampling(Sampling::NEAREST);
    assert_image(&canvas.draw(&mut layer), &hard, 0, "the atlas's");
    layer.set_sampling(Sampling::LINEAR);
    assert_image(&canvas.draw(&mut layer), &smooth, 1, "the layer's");
    Ok(())
}

/// What a sampler would read from `picture` if it were a whole texture, at a point in texels.
fn sample(picture: &Image, sampling: Sampling, tiling: Vec2, point: Vec2) -> Color {
    let size = picture.size().as_vec2();
    let repeats = tiling.cmpgt(Vec2::ONE)
        | tiling.cmplt(Vec2::ZERO)
        | spriggan::glam::BVec2::splat(sampling.wrap == Wrap::Repeat);
    let texel = |at: Vec2| {
        let at = Vec2::select(repeats, at.rem_euclid(size), at.clamp(Vec2::ZERO, size - 1.0));
        pixel(picture, at.x as u32, at.y as u32)
    };
    if sampling.filter == Filter::Nearest {
        return texel(point.floor());
    }
    let corner = (point - 0.5).floor();
    let weight = point - 0.5 - corner;
    let along = |start: Vec2| texel(start).lerp(texel(start + Vec2::X), weight.x);
    along(corner).lerp(along(corner + Vec2::Y), weight.y)
}

/// Draws an 8×4 picture four times enlarged. The scrolls and tilings keep pixel centres off the texels' edges.
#[track_caller]
fn assert_scrolls(sampling: Sampling, kept: PixelRect, tolerance: u8) {
    let picture = distinct([8, 4]);
    let visible = placed(&cropped(&picture, kept), kept.origin, picture.size(), BLACK);
    let cases = [
        ([0.25, 0.0], [1.0, 1.0]),
        ([-0.375, 0.75], [1.0, 1.0]),
        ([0.0, 0.0], [3.0, 2.0]),
        ([4096.5, -1024.25], [2.0, 1.0]),
        ([0.5, 0.5], [-1.0, 0.5]),
        ([0.25, -0.25], [0.5, 2.0]),
    ];
    for turn in TURNS {
        let atlas = Atlas::with_sampling(sampling);
        let sprite = from_corner(pack(&atlas, &picture, kept, turn)).scale(4.0);
        for (scroll, tiling) in cases {
            let expected = paint([32, 16], |x, y| {
                let on_sprite = (UVec2::new(x, y).as_vec2() + 0.5) / 4.0;
                let point = on_sprite * Vec2::from(tiling) + Vec2::from(scroll) * picture.size().as_vec2();
                // An axis that neither scrolls nor tiles does not wrap.
                let is_still = Vec2::from(scroll).cmpeq(Vec2::ZERO) & Vec2::from(tiling).cmpeq(Vec2::ONE);
                let inside = point.clamp(Vec2::splat(0.5), picture.size().as_vec2() - 0.5);
                sample(&visible, sampling, tiling.into(), Vec2::select(is_still, inside, point))
            });
            let mut layer = layer_of(&atlas, [sprite.scroll(scroll).tiling(tiling)]);
            let what = format!("{turn:?}, scroll {scroll:?}, tiling {tiling:?}");
            assert_image(&draw([32, 16], &mut layer), &expected, tolerance, &what);
            layer.edit(0).unwrap().set_flip(Flip::XY).set_position([32.0, 16.0]);
            assert_image(&draw([32, 16], &mut layer), &flipped(&expected, Flip::XY), tolerance, what + ", flipped");
        }
    }
}

const WHOLE: PixelRect = PixelRect { origin: UVec2::ZERO, size: UVec2::new(8, 4) };
/// Reaches the left and bottom edges only.
const TRIMMED: PixelRect = PixelRect { origin: UVec2::new(0, 1), size: UVec2::new(5, 3) };

#[test]
fn clamped_scrolling_stretches_the_edge() {
    assert_scrolls(Sampling::NEAREST, WHOLE, 1);
    assert_scrolls(Sampling::LINEAR, WHOLE, 3);
}

#[test]
fn repeating_stays_inside_the_frame() {
    assert_scrolls(Sampling::NEAREST.wrap(Wrap::Repeat), WHOLE, 1);
}

#[test]
fn smooth_repeating_blends_across_the_seam() {
    assert_scrolls(Sampling::LINEAR.wrap(Wrap::Repeat), WHOLE, 3);
}

#[test]
fn trimmed_margins_scroll_and_repeat_with_the_picture() {
    assert_scrolls(Sampling::NEAREST, TRIMMED, 1);
    assert_scrolls(Sampling::NEAREST.wrap(Wrap::Repeat), TRIMMED, 1);
}

#[test]
fn a_smooth_trimmed_frame_never_shows_its_neighbours() {
    for (turn, wrap) in TURNS.into_iter().flat_map(|turn| [(turn, Wrap::Clamp), (turn, Wrap::Repeat)]) {
        let atlas = Atlas::with_sampling(Sampling::LINEAR.wrap(wrap));
        let sprite = from_corner(pack(&atlas, &solid([8, 4], GREEN), TRIMMED, turn)).size([61.0, 47.0]);
        let image = draw([64, 48], &mut layer_of(&atlas, [sprite.scroll([-0.13, 0.29]).tiling([2.3, 1.7])]));
        assert!(image.pixels().contains(&GREEN));
        assert_pixels(&image, 0, format!("{turn:?}, {wrap:?}"), |x, y| Some(Color::rgb(0, pixel(&image, x, y).g, 0)));
    }
}

#[test]
fn the_seam_does_not_jump_when_a_scroll_passes_a_whole_number() {
    let atlas = Atlas::with_sampling(Sampling::LINEAR.wrap(Wrap::Repeat));
    let sprite = from_corner(pack_whole(&atlas, &row(&[grey(40), grey(200)]), Turn::Upright)).size([4.0, 1.0]);
    for scroll in [0.9999, 1.0, 1.0001] {
        let image = draw([4, 1], &mut layer_of(&atlas, [sprite.scroll([scroll, 0.0])]));
        assert_image(&image, &row(&[80, 80, 160, 160].map(grey)), 2, format!("scroll {scroll}"));
    }
}

#[test]
fn scrolling_one_sprite_leaves_the_others_as_they_were() -> Result {
    let atlas = Atlas::with_sampling(Sampling::LINEAR.wrap(Wrap::Repeat));
    let frames = TURNS.map(|turn| pack(&atlas, &distinct([8, 4]), TRIMMED, turn));
    let sprites = (0..4).map(|i| Sprite::new(frames[i]).at([16.0 + 30.0 * i as f32, 16.0]).scale(3.3).rotation(0.4));
    let mut layer = layer_of(&atlas, sprites);
    let plain = draw([128, 32], &mut layer);
    layer.add(Sprite::new(frames[0]).at([-99.0, 0.0]).scroll([0.5, 0.5]))?;
    assert!(plain.pixels().iter().any(|&color| color != BLACK));
    assert_image(&draw([128, 32], &mut layer), &plain, 2, "beside a scrolled sprite");
    Ok(())
}
