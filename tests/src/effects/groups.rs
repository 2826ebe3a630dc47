//! Something made of many sprites takes an effect as one sprite with the same picture would.

use super::*;

const SIZE: [u32; 2] = [48, 32];

/// One sprite that shows all that `layer` does, with its top left at the origin.
fn flattened(layer: &mut Layer) -> Layer {
    showing(&draw_over(CLEAR, GAMMA, SIZE, layer))
}

/// Ragged parts that touch and overlap, as letters do.
fn ragged(random: &mut fastrand::Rng) -> Result<(Layer, Handle)> {
    let mut layer = Layer::new(&Atlas::with_sampling(Sampling::NEAREST));
    let root = layer.spawn_group([0.0, 0.0], [])?;
    let inner = layer.spawn_child(root, Sprite::container().at([1.0, 2.0]))?;
    for number in 0..12 {
        let picture = paint([6, 8], |_, _| if random.u8(..3) == 0 { numbered(number) } else { CLEAR });
        let frame = pack(layer.atlas(), &picture, PixelRect::new([1, 0], [5, 7]), TURNS[number as usize % 4]);
        let part = Sprite::new(frame)
            .at([8.0 + (number % 6 * 5) as f32, 9.0 + (number / 6 * 9) as f32])
            .flip(FLIPS[random.usize(..4)]);
        layer.spawn_child(if number % 3 == 0 { inner } else { root }, part)?;
    }
    Ok((layer, root))
}

#[test]
fn outline_joins() -> Result {
    for (tiled, opacity) in [(false, 1.0), (true, 1.0), (false, 0.5)] {
        let mut hud = Layer::new(&Atlas::with_sampling(Sampling::NEAREST));
        let panel = Panel::new(hud.atlas().add_image(solid([11, 11], WHITE))?, [40.0, 24.0]).borders(Borders::all(4));
        let panel = hud.spawn_panel([4.0, 4.0], panel.tiled(tiled))?;
        hud.edit(panel)?.set_opacity(opacity).outline(Outline::new(RED).width(2.0))?;
        let [line, body] = [RED, WHITE].map(|color| BLACK.lerp(color, opacity));
        assert_image(
            &draw(SIZE, &mut hud),
            &boxes(SIZE, &[(2..46, 2..30, line), (4..44, 4..28, body)]),
            1,
            format!("tiled: {tiled}, {opacity}"),
        );
    }
    Ok(())
}

#[test]
fn a_groups_outline_keeps_its_width_as_coarser_parts_join() -> Result {
    let mut layer = showing(&solid([20, 12], WHITE));
    let frame = layer.get(0)?.frame();
    let group = layer.spawn_group([4.0, 4.0], [from_corner(frame)])?;
    layer.remove(0)?;
    layer.edit(group)?.outline(Outline::new(RED))?;
    let letter = from_corner(layer.atlas().add_image(solid([1, 1], WHITE))?).at([4.0, 4.0]).scale(3.0);
    for count in 0..4 {
        assert_image(&draw(SIZE, &mut layer), &boxes(SIZE, &[(3..25, 3..17, RED), (4..24, 4..16, WHITE)]), 1, count);
        layer.spawn_child(group, letter)?;
    }
    Ok(())
}

#[test]
fn a_groups_outline_follows_every_change_inside_it() -> Result {
    let (mut random, outline) = (fastrand::Rng::with_seed(1), Outline::new(RED.with_alpha(0.6)).width(2.0));
    let ((mut plain, root), (mut outlined, outlined_root)) = (ragged(&mut random.clone())?, ragged(&mut random)?);
    outlined.edit(outlined_root)?.outline(outline)?;
    for step in 0..16 {
        let mut whole = flattened(&mut plain);
        whole.edit(0)?.outline(outline)?;
        assert_image(
            &draw_over(BEHIND, GAMMA, SIZE, &mut outlined),
            &draw_over(BEHIND, GAMMA, SIZE, &mut whole),
            1,
            step,
        );

        let parts: Vec<_> =
            plain.iter().filter(|part| part.frame() != FrameId::EMPTY).map(|part| part.index()).collect();
        let (part, way) = (parts[random.usize(..parts.len())], Vec2::new(random.i8(-1..=1).into(), 1.0));
        for (layer, root) in [(&mut plain, root), (&mut outlined, outlined_root)] {
            match step % 5 {
                0 => _ = layer.edit(part)?.translate(way),
                1 => layer.remove(part)?,
                2 => _ = layer.bring_to_front(part)?,
                3 => _ = layer.edit(part)?.set_visible(false),
                _ => _ = layer.edit(root)?.translate(way),
            }
        }
    }
    let mut canvas = Canvas::new(gpu(), SIZE);
    canvas.frame(&mut outlined);
    outlined.edit(outlined_root)?.translate([1.0, 0.0]);
    assert_eq!(canvas.frame(&mut outlined).instance_upload_bytes, as_uploaded(8), "moving it all");
    Ok(())
}

#[test]
fn a_dissolve_spans_a_whole_panel() -> Result {
    for (pattern, flip) in [
        (Pattern::LeftToRight, Flip::NONE),
        (Pattern::Noise, Flip::X),
        (Pattern::RadialOut, Flip::NONE),
        (Pattern::TopToBottom, Flip::XY),
    ] {
        let mut hud = Layer::new(&Atlas::with_sampling(Sampling::NEAREST));
        let panel = Panel::new(hud.atlas().add_image(solid([12, 12], WHITE))?, [48.0, 32.0]).borders(Borders::all(4));
        let panel = hud.spawn_panel([24.0, 16.0], panel.pivot([0.5, 0.5]))?;
        let (mut whole, dissolve) = (flattened(&mut hud), Dissolve::new(pattern).grains([12.0, 8.0]).duration(SECOND));
        hud.edit(panel)?.set_flip(flip).dissolve(dissolve)?;
        whole.edit(0)?.dissolve(dissolve)?;
        [&mut hud, &mut whole].into_iter().for_each(|layer| layer.advance(SECOND.mul_f32(0.47)));
        let picked = paint(SIZE, |x, y| {
            Picker::in_layer_space()
                .alpha(0.5)
                .pick([x as f32 + 0.5, y as f32 + 0.5], &hud)
                .unwrap()
                .map_or(BLACK, |_| WHITE)
        });
        for image in [draw(SIZE, &mut hud), picked] {
            assert_image(&image, &draw(SIZE, &mut whole), 0, format!("{pattern:?}"));
        }
    }
    Ok(())
}

#[test]
fn bounds_allow_for_a_squashed_container_and_shrink_when_it_is_done() -> Result {
    let mut layer = shapes([dot(0, BLUE)]);
    let group = layer.spawn_group([20.0, 16.0], [Sprite::rect([10.0, -2.0], [4.0, 4.0], WHITE)])?;
    let at_rest = layer.bounds();
    layer.edit(group)?.squash(Squash::new(0.4).duration(SECOND))?.shake(Shake::new(1.0).duration(SECOND))?;
    let bounds = layer.bounds().ok_or("no bounds")?;
    assert_eq!(bounds.min.x, 0.0, "the other sprite has no effect");
    for step in 0..10 {
        assert_pixels(&draw(SIZE, &mut layer), 0, step, |x, y| {
            (!bounds.contains([x as f32 + 0.5, y as f32 + 0.5])).then_some(BLACK)
        });
        layer.advance(SECOND / 10);
    }
    assert_eq!(layer.bounds(), at_rest);
    Ok(())
}
