use super::*;

#[test]
fn nested_masks_multiply() -> Result {
    let half = || Mask::layer(flood(WHITE.with_alpha(0.5)));
    let [mut outer, mut inner] = [half(), half()].map(|mask| Group::new().with_mask(mask));
    assert_filled(&draw(SIZE, outer.of(inner.of(&mut flood(WHITE)))), grey(64), 1, "nested");
    Ok(())
}

#[test]
fn every_kind_of_mask_is_read_in_every_mode() -> Result {
    let colors = [WHITE, Color::rgba(0, 255, 0, 128), BLACK, CLEAR];
    let (alphas, luminances) = ([1.0, 0.502, 1.0, 0.0, 0.0], [1.0, 0.359, 0.0, 0.0, 0.0]);
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let sprite = from_corner(atlas.add_image(row(&colors))?);
    for (mode, shown) in [
        (MaskMode::Alpha, alphas),
        (MaskMode::Luminance, luminances),
        (MaskMode::InvertedAlpha, alphas.map(|shown| 1.0 - shown)),
        (MaskMode::InvertedLuminance, luminances.map(|shown| 1.0 - shown)),
    ] {
        let expected = row(&shown.map(|shown: f32| Color::from([shown, shown, shown, 1.0])));
        let dots = || shapes((0..).zip(colors).map(|(x, color)| dot(x, color)));
        let mut group = Group::new().with_mask_mode(mode);
        assert_image(
            &draw([5, 1], group.of(&mut flood(WHITE)).masked_by(&mut dots())),
            &expected,
            1,
            format_args!("lent, {mode:?}"),
        );
        for (mask, kind) in [(Mask::layer(dots()), "layer"), (Mask::sprite(&atlas, sprite)?, "sprite")] {
            group.set_mask(mask);
            assert_image(&draw([5, 1], group.of(&mut flood(WHITE))), &expected, 1, format_args!("{kind}, {mode:?}"));
        }
    }
    Ok(())
}

#[test]
fn one_sprite_masks_as_it_would_be_drawn() -> Result {
    let (atlas, mut random) = (Atlas::new(), fastrand::Rng::with_seed(4));
    let picture = paint([8, 6], |x, y| Color::rgba(255, 40 * y as u8, 30 * x as u8, 255 - 25 * x as u8));
    for (turn, flip) in TURNS.into_iter().zip(FLIPS) {
        let frame = pack(&atlas, &picture, PixelRect::new([1, 1], [6, 4]), turn);
        let sprite = Sprite::new(frame).at([16.0, 12.0]).scale(3.0).flip(flip).tint(random_color(&mut random));
        let mut group = Group::new().with_mask_mode(MaskMode::Luminance);
        let drawn = draw(SIZE, group.of(&mut flood(WHITE)).masked_by(&mut layer_of(&atlas, [sprite])));
        group.set_mask(Mask::sprite(&atlas, sprite)?);
        let mut canvas = Canvas::new(gpu(), SIZE);
        assert_eq!(canvas.frame(group.of(&mut flood(WHITE))).offscreen_passes, 1);
        assert_image(&canvas.image(), &drawn, 2, format_args!("{turn:?}"));
    }
    Ok(())
}

#[test]
fn a_mask_follows_the_camera_unless_its_group_is_fixed_to_the_screen() {
    let mut renderer = SpriteRenderer::new()
        .with_camera(View::at([1.0, 2.0]).zoom(2.0))
        .with_viewport(PixelRect::new([3, 1], [29, 23]));
    let mut group = Group::new().with_mask(Mask::rect(Rect::new([4.0, 4.0], [5.0, 3.0])));
    assert_eq!(draw_with(&mut renderer, SIZE, group.of(&mut flood(RED))), boxes(SIZE, &[(9..19, 5..11, RED)]));
    group.set_fixed_to_screen(true);
    assert_eq!(draw_with(&mut renderer, SIZE, group.of(&mut flood(RED))), boxes(SIZE, &[(7..12, 5..8, RED)]));
}

#[test]
fn a_mask_of_nothing_hides_all_and_inverted_hides_nothing() {
    let backwards = Rect { min: Vec2::splat(20.0), max: Vec2::splat(4.0) };
    let masks =
        [Mask::circle([8.5, 8.5], 0.0), Mask::circle([8.0, 8.0], -5.0), Mask::rect(backwards), Mask::layer(shapes([]))];
    for (number, mask) in masks.into_iter().enumerate() {
        let mut group = Group::new().with_mask(mask);
        assert_filled(&draw(SIZE, group.of(&mut flood(RED))), BLACK, 0, number);
        group.set_mask_mode(MaskMode::InvertedAlpha);
        assert_filled(&draw(SIZE, group.of(&mut flood(RED))), RED, 0, number);
    }
}

#[test]
fn added_light_is_a_mask_too() -> Result {
    let (mut lamps, mut group, mut cave) =
        (shapes([dot(0, YELLOW), dot(1, grey(100))]).with_blend(Blend::Additive), Group::new(), flood(WHITE));
    assert_eq!(draw([3, 1], group.of(&mut cave).masked_by(&mut lamps)), row(&[WHITE, grey(100), BLACK]));
    assert!(Picker::in_layer_space().pick([1.5, 0.5], group.of_ref(&cave).masked_by(&lamps))?.is_some());
    Ok(())
}

#[test]
fn a_lent_mask_can_be_a_group() {
    let (mut group, mut soft) = (Group::new(), filtered(Blur::new(2.0)));
    let image =
        draw(SIZE, group.of(&mut flood(WHITE)).masked_by(soft.of(&mut block([-50.0, -50.0], [66.0, 200.0], RED))));
    assert_eq!([4, 28].map(|x| pixel(&image, x, 9)), [WHITE, BLACK]);
    // A quarter of a deviation outside.
    assert!(difference(pixel(&image, 16, 9), grey(102)) <= 1);
}

#[test]
fn a_mask_with_no_meaning_is_refused_and_the_next_frame_draws() {
    let (mut canvas, mut group) =
        (Canvas::new(gpu(), SIZE), Group::new().with_mask(Mask::circle([f32::NAN, 0.0], 4.0)));
    let refused = canvas.try_frame(group.of(&mut flood(RED)));
    assert!(matches!(refused, Err(DrawError::Sprite(SpriteError::NotFinite("mask")))), "{refused:?}");
    let refused = canvas.try_frame(group.of(&mut flood(RED)).masked_by(&mut flood(WHITE)));
    assert!(matches!(refused, Err(DrawError::Sprite(SpriteError::Conflict { .. }))), "{refused:?}");
    group.set_mask(None);
    assert_filled(&canvas.draw(group.of(&mut flood(RED))), RED, 0, "mended");
}
