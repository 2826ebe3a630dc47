use spriggan::{DrawError, SpriteError, ViewportFit};

use super::*;

/// Under the flat camera, the origin's depth is 0.5.
fn hosted(hosting: Hosting, sprites: impl IntoIterator<Item = (Sprite, f32)>) -> Layer {
    let mut layer = shapes([]);
    layer.enable_hosting(hosting).unwrap();
    for (sprite, depth) in sprites {
        let index = layer.add(sprite).unwrap();
        layer.set_depth(index, depth).unwrap();
    }
    layer
}

fn sheet(color: Color) -> Sprite {
    Sprite::rect([0.0, 0.0], [32.0, 32.0], color)
}

#[test]
fn each_sprite_is_hidden_by_its_own_depth() {
    let dots = [0.0, 0.49, 0.51, 1.0, -7.0].into_iter().zip(0..).map(|(depth, x)| (dot(x, RED), depth));
    let mut layer = hosted(Hosting::TEST, dots);
    let image = see(flat_camera(), (layer.in_scene(), wall([0.0; 3], [32.0; 2], BLUE)));
    assert_eq!([0, 1, 2, 3, 4].map(|x| pixel(&image, x, 0)), [RED, RED, BLUE, BLUE, RED]);
    assert_eq!(count(&see(flat_camera(), layer.in_scene()), RED), 5);
}

#[test]
fn only_a_layer_that_writes_depth_hides_others_and_never_with_clear_texels() -> Result {
    for (hosting, expected) in [(Hosting::TEST, BLUE), (Hosting::TEST_AND_WRITE, RED)] {
        let mut layer = hosted(hosting, [(sheet(CLEAR), 0.1), (sheet(RED), 0.2), (sheet(BLUE), 0.3)]);
        assert_eq!(middle(&see(flat_camera(), layer.in_scene())), expected);
        layer.remove(0)?;
        let picked = Picker::through(View::IDENTITY).pick([16.0, 16.0], &layer)?.ok_or("a miss")?;
        assert_eq!([layer.get(picked.index)?.tint(), middle(&see(flat_camera(), layer.in_scene()))], [expected; 2]);
    }
    Ok(())
}

#[test]
fn the_default_depth_is_taken_when_a_sprite_is_added() -> Result {
    let mut layer = shapes([dot(0, RED)]);
    layer.enable_hosting(Hosting::TEST.default_depth(0.25))?;
    layer.add(dot(1, RED))?;
    layer.enable_hosting(Hosting::TEST.default_depth(0.75))?;
    layer.add(dot(2, RED))?;
    assert_eq!([0, 1, 2].map(|index| layer.depth(index)), [Ok(0.25), Ok(0.25), Ok(0.75)]);
    layer.remove(0)?;
    let image = see(flat_camera(), (layer.in_scene(), wall([0.0; 3], [32.0; 2], BLUE)));
    assert_eq!([1, 2].map(|x| pixel(&image, x, 0)), [RED, BLUE]);
    Ok(())
}

#[test]
fn refusals_go_both_ways() -> Result {
    let (mut stage, mut layer) = (Stage::new(flat_camera()), shapes([sheet(RED)]));
    assert!(stage.try_frame(layer.in_scene()).unwrap_err().to_string().ends_with("depth hosting is not enabled"));
    assert_eq!(layer.set_depth(0, 0.1), Err(SpriteError::NotEnabled("depth hosting")));
    layer.enable_y_sort(YSort::default())?;
    assert!(matches!(layer.enable_hosting(Hosting::TEST), Err(SpriteError::Conflict { .. })));
    layer.disable_y_sort();
    assert!(layer.enable_hosting(Hosting::TEST.default_depth(f32::NAN)).is_err() && layer.hosting().is_none());

    layer.enable_hosting(Hosting::TEST)?;
    let refusals = [layer.enable_y_sort(YSort::default()), layer.enable_z_order(ZOrder::CUTOUT)];
    assert!(
        refusals.iter().all(|refusal| matches!(refusal, Err(SpriteError::Conflict { present: "depth hosting", .. })))
    );
    let mut canvas = Canvas::new(&stage.gpu, [SIDE; 2]);
    assert!(matches!(canvas.try_frame(&mut layer), Err(DrawError::DepthHosted)));
    assert_eq!([layer.disable_hosting(), layer.disable_hosting()], [true, false]);
    assert_filled(&canvas.draw(&mut layer), RED, 0, "plain again");
    Ok(())
}

#[test]
fn alpha_to_coverage_lets_what_is_behind_through() {
    for (on, most_blue) in [(false, 0..1), (true, 96..160)] {
        let hosting = Hosting::TEST_AND_WRITE.alpha_to_coverage(on);
        let mut layer =
            hosted(hosting, [(sheet(RED.with_alpha(0.49)), 0.1), (sheet(BLUE), 0.2)]).with_blend(Blend::Opaque);
        let target = RenderTexture::new([SIDE; 2]);
        gpu()
            .render(&target, |frame| frame.draw(&mut Scene::new(flat_camera()).with_samples(4), layer.in_scene()))
            .unwrap();
        let blue = stored_bytes(gpu(), &target).chunks(4).map(|texel| u32::from(texel[2])).sum::<u32>() / (SIDE * SIDE);
        assert!(most_blue.contains(&blue), "{on}: {blue}");
    }
}

#[test]
fn a_viewport_squeezes_the_layer_or_keeps_its_pixels() -> Result {
    let camera = flat_camera().viewport(PixelRect::new([8, 4], [16, 8]));
    let viewpoint = camera.viewpoint([SIDE; 2])?;
    for (fit, xs, ys) in [(ViewportFit::Squeeze, 10..16, 5..9), (ViewportFit::KeepPixels, 12..24, 8..12)] {
        let mut layer = hosted(Hosting::TEST.fit(fit), [(Sprite::rect([4.0, 4.0], [12.0, 16.0], RED), 0.5)]);
        let corner = Vec2::new(xs.start as f32, ys.start as f32);
        assert_image(&see(camera, layer.in_scene()), &boxes([SIDE; 2], &[(xs, ys, RED)]), 0, format!("{fit:?}"));
        assert_eq!(
            (fit.to_target(&viewpoint, [4.0, 4.0]), fit.to_screen(&viewpoint, corner)),
            (corner, Vec2::splat(4.0))
        );
    }
    Ok(())
}
