use spriggan::{Lend, UVec2};

use super::*;

/// The colour of the sprite that is picked at each pixel.
fn picked(picker: Picker, plain: &[&Layer], layers: impl Lend<LayerSlots>) -> Image {
    paint(SIZE, |x, y| {
        let hit = picker.pick(UVec2::new(x, y).as_vec2() + 0.5, &layers).unwrap();
        hit.map_or(BLACK, |hit| plain[hit.layer].get(hit.index).unwrap().tint())
    })
}

#[test]
fn what_is_picked_is_what_shows_through_masks_and_clip_rectangles() -> Result {
    let (atlas, mut random) = (Atlas::with_sampling(Sampling::NEAREST), fastrand::Rng::with_seed(2));
    let holed =
        from_corner(atlas.add_image(paint([3, 3], |x, y| [WHITE, CLEAR, BLACK][(x + y) as usize % 3]))?).scale(6.0);
    for round in 0..24 {
        let mut opaque = |count| -> Vec<_> {
            random_blocks(&mut random, SIZE, count)
                .into_iter()
                .map(|(rect, color)| (rect, Color { a: 255, ..color }))
                .collect()
        };
        let [mut back, mut front, mut member] = [(); 3].map(|()| layer_of_blocks(&opaque(6)));
        let [window, clip] = [opaque(1)[0].0, opaque(1)[0].0];
        let mut stencil = layer_of(&atlas, [holed, holed.at([12.0, 6.0])]);
        let mode =
            [MaskMode::Alpha, MaskMode::Luminance, MaskMode::InvertedAlpha, MaskMode::InvertedLuminance][round % 4];
        let mask = || if round % 3 == 0 { Ok(Mask::rect(window)) } else { Mask::sprite(&atlas, holed) };

        let [masked, clipped] =
            [RED, BLUE].map(|color| front.spawn_group([3.0, 2.0], [Sprite::rect([0.0; 2], [20.0; 2], color)]).unwrap());
        front.set_group(masked, Group::new().with_mask(mask()?).with_mask_mode(mode))?;
        front.set_clip_rect(clipped, clip)?;
        let mut outer = Group::new().with_mask_mode(mode).with_order(round as i32 % 3 - 1);
        let mut inner = Group::new().with_mask(mask()?).with_fixed_to_screen(round % 2 == 0);
        let mut renderer =
            SpriteRenderer::new().with_camera(View::at([-2.0, 1.0])).with_viewport(PixelRect::new([1, 2], [30, 20]));

        let drawn = draw_with(
            &mut renderer,
            SIZE,
            (&mut back, outer.of((&mut front, inner.of(&mut member))).masked_by(&mut stencil)),
        );
        let lent = (&back, outer.of_ref((&front, inner.of_ref(&member))).masked_by(&stencil));
        assert_image(
            &picked(Picker::through(renderer.screen()), &[&back, &front, &member], lent),
            &drawn,
            0,
            format_args!("round {round}"),
        );
    }
    Ok(())
}

#[test]
fn a_round_mask_is_picked_as_round_and_a_hidden_group_not_at_all() -> Result {
    let (layer, mut group) = (flood(RED), Group::new().with_mask(Mask::circle([10.0, 10.0], 10.0)));
    let hits = |group: &Group, point: [f32; 2]| {
        Picker::in_layer_space().pick_all(point, group.of_ref(&layer)).map(|hits| hits.len())
    };
    assert_eq!([hits(&group, [3.1, 3.1])?, hits(&group, [2.8, 2.8])?], [1, 0]);
    group.set_visible(false);
    assert_eq!(hits(&group, [10.0, 10.0])?, 0);
    Ok(())
}

#[test]
fn a_box_selects_only_within_the_bounds_of_masks_and_clip_rectangles() -> Result {
    let mut layer = shapes([]);
    let list = layer.spawn_group([0.0, 0.0], (0..9).map(|n| Sprite::rect([0.0, n as f32 * 10.0], [10.0, 8.0], RED)))?;
    layer.set_clip_rect(list, Rect::new([0.0, 19.0], [10.0, 50.0]))?;
    let selected = |layers: &dyn Lend<LayerSlots>| -> Vec<_> {
        Picker::in_layer_space()
            .pick_rect(Rect::new([-5.0; 2], [99.0; 2]), layers)
            .iter()
            .map(|hit| hit.index)
            .collect()
    };
    assert_eq!(selected(&layer), [7, 6, 5, 4, 3]);
    let stencil = || block([2.0, 0.0], [4.0, 39.0], WHITE);
    assert_eq!(selected(&Group::new().of_ref(&layer).masked_by(&stencil())), [4, 3]);
    for mask in [Mask::layer(stencil()), Mask::ellipse(Rect::new([0.0; 2], [10.0, 39.0]))] {
        assert_eq!(selected(&Group::new().with_mask(mask).of_ref(&layer)), [4, 3]);
    }
    Ok(())
}
