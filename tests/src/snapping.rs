//! Texels and edges on the grid of pixels, wherever the sprites and the camera are.

use spriggan::AtlasFrame;

use crate::support::*;

#[test]
fn half_pixel() -> Result {
    let (stripes, mut canvas) = (distinct([16, 9]), Canvas::new(&roomy_gpu(), [24, 14]));
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let whole = atlas.frame(atlas.add_image(placed(&stripes, [2981, 1], [3000, 11], MAGENTA))?)?;
    let frame = atlas.add_frame(AtlasFrame::new(PixelRect::new([2981, 1], [16, 9])).page(whole.page))?;
    for (flip, is_hooked) in FLIPS.into_iter().flat_map(|flip| [(flip, false), (flip, true)]) {
        let mut layer = layer_of(&atlas, [Sprite::new(frame).flip(flip)]);
        layer.extend(is_hooked.then(|| Sprite::container().scroll([0.5, 0.0])))?;
        for offset in [0.5, 0.5 - 1.0 / 512.0, 0.5 + 1.0 / 512.0, 0.5 + 1.0 / 256.0, 0.4999, 0.5001, 0.25, 0.0] {
            layer.edit(0)?.set_position(Vec2::new(11.0, 6.5) + offset);
            let image = canvas.draw(&mut layer);
            let first = image.pixels().iter().position(|&color| color != BLACK).unwrap() as u32;
            let expected = placed(&flipped(&stripes, flip), [first % 24, first / 24], [24, 14], BLACK);
            assert_image(&image, &expected, 0, format!("{flip:?} at {offset}, hooked: {is_hooked}"));
        }
    }
    Ok(())
}

#[test]
fn tiling() -> Result {
    let picture = distinct([4, 3]);
    for sampling in [Sampling::LINEAR, Sampling::NEAREST] {
        let atlas = Atlas::with_sampling(sampling);
        let sprite = from_corner(pack_whole(&atlas, &picture, Turn::Clockwise));
        let mut layer = layer_of(&atlas, [sprite.size([16.0, 3.0]).tiling([4.0, 1.0])]);
        assert_image(&draw([16, 3], &mut layer), &paint([16, 3], |x, y| pixel(&picture, x % 4, y)), 1, "four copies");
    }
    Ok(())
}

fn checkered(corner: Vec2) -> Layer {
    let cell =
        |x: u32, y: u32| Sprite::rect(corner + UVec2::new(x, y).as_vec2() * 16.0, [16.0, 16.0], numbered(y * 12 + x));
    let mut layer = shapes((0..12).flat_map(|y| (0..12).map(move |x| cell(x, y))));
    layer.set_snaps_to_pixels(true);
    layer
}

#[test]
fn snapped_tiles() -> Result {
    let mut canvas = Canvas::new(gpu(), [64, 64]);
    for (corner, zoom, turn) in [
        (0.0, 1.33, 0.0),
        (1e6, 1.33, 0.0),
        (-0.3, 0.77, 0.0),
        (0.0, 2.5, 0.4),
        (0.0, 1.33, std::f32::consts::FRAC_PI_2),
    ] {
        let (mut layer, middle) = (checkered(Vec2::splat(corner)), Vec2::splat(corner + 96.0));
        for step in 0..8 {
            canvas
                .renderer
                .set_camera(View::zoomed(zoom).rotation(turn).centered_on(middle + step as f32 * 0.37, [64.0; 2])?);
            assert!(
                !canvas.draw(&mut layer).pixels().contains(&BLACK),
                "at {corner}, zoom {zoom}, turn {turn}, step {step}"
            );
        }
    }

    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let mut hud = Layer::new(&atlas);
    hud.set_snaps_to_pixels(true);
    hud.spawn_panel(
        [-1.3, -0.7],
        Panel::new(atlas.add_image(solid([15, 15], GREEN))?, [55.0, 57.0]).borders(Borders::all(5)).tiled(true),
    )?;
    canvas.renderer.set_camera(View::zoomed(1.25));
    assert_filled(&canvas.draw(&mut hud), GREEN, 0, "a panel");
    Ok(())
}

#[test]
fn a_camera_moves_a_snapped_picture_as_a_whole() {
    let (mut random, mut canvas) = (fastrand::Rng::with_seed(4), Canvas::new(gpu(), [96, 96]));
    let mut pair = |most: f32| Vec2::new(random.f32(), random.f32()) * most;
    let mut layers = [0, 100]
        .map(|first| shapes((first..first + 60).map(|number| Sprite::rect(pair(70.0), pair(9.0), numbered(number)))));
    layers[1].set_view(View::at([0.4, -0.3]));
    for (zoom, to_units) in [(1.0, false), (1.33, false), (1.5, true)] {
        for layer in &mut layers {
            layer.set_snaps_to_pixels(!to_units);
            layer.set_snaps_to_units(to_units);
        }
        canvas.renderer.set_camera(View::zoomed(zoom));
        let whole = canvas.draw(&mut layers);
        for _ in 0..12 {
            let position = pair(10.0);
            canvas.renderer.set_camera(View::at(position).zoom(zoom));
            let moved = (position * zoom).round().as_uvec2();
            assert_pixels(&canvas.draw(&mut layers), 0, format!("{position} at zoom {zoom}"), |x, y| {
                whole.pixel(moved + UVec2::new(x, y))
            });
        }
    }
}

#[test]
fn groups_snap_as_their_parts_would_alone() -> Result {
    for (to_units, turn) in [(false, 0.0), (true, 0.0), (false, 0.3)] {
        let (mut loose, mut grouped, mut canvas) =
            (checkered(Vec2::splat(0.625)), shapes([]), Canvas::new(gpu(), [64, 64]));
        for index in 0..loose.len() {
            let (sprite, inner) = (loose.get(index)?, Vec2::splat((index % 3) as f32 * 0.375));
            grouped.spawn_group(sprite.position() - inner, [Sprite::rect(inner, [16.0; 2], sprite.tint())])?;
        }
        grouped.set_snaps_to_pixels(true);
        [&mut loose, &mut grouped].into_iter().for_each(|layer| layer.set_snaps_to_units(to_units));
        canvas.renderer.set_camera(View::IDENTITY.rotation(turn).centered_on([96.0; 2], [64.0; 2])?);
        assert_image(&canvas.draw(&mut grouped), &canvas.draw(&mut loose), 0, format!("{to_units}, {turn}"));
    }
    Ok(())
}

#[test]
fn a_distant_layer_stays_on_a_pixel_cameras_grid() -> Result {
    let mut layer = shapes([dot(4, RED)]).with_parallax([0.25, 1.0])?;
    layer.set_snaps_to_units(true);
    let mut renderer = SpriteRenderer::new().with_camera(View::at([5.0, 0.0]).zoom(4.0));
    assert_image(
        &draw_with(&mut renderer, [20, 4], &mut layer),
        &boxes([20, 4], &[(12..16, 0..4, RED)]),
        0,
        "a whole unit back",
    );
    Ok(())
}
