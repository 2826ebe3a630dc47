//! A shape is a sprite like any other.

use super::*;

const SIZE: [u32; 2] = [64, 64];

fn badge() -> Shape {
    Shape::rect([30.0, 20.0])
        .rounded(6.0)
        .fill(Gradient::linear([-15.0, 0.0], [15.0, 0.0], [RED, BLUE]))
        .stroke(3.0, GREEN)
}

fn star() -> Shape {
    Shape::polygon((0..5).map(|tip| Vec2::from_angle(tip as f32 * 2.513) * 20.0)).fill(YELLOW).stroke(2.0, RED)
}

#[test]
fn shapes_share_a_draw_and_a_y_sort_with_sprites() -> Result {
    let atlas = Atlas::new();
    let picture = Sprite::new(atlas.add_image(distinct([24, 24]))?).at([32.0, 30.0]);
    let (mut back, mut front) = (showing_shape([28.0, 24.0], &star()), showing_shape([36.0, 38.0], &badge()));
    let expected = draw(SIZE, (&mut back, &mut layer_of(&atlas, [picture]), &mut front));

    let (mut layer, mut canvas) = (Layer::new(&atlas), Canvas::new(gpu(), SIZE));
    layer.enable_y_sort(YSort::default())?;
    layer.add_shape([36.0, 38.0], &badge())?;
    layer.add(picture)?;
    layer.add_shape([28.0, 24.0], &star())?;
    for culling in [Culling::Never, Culling::Full] {
        layer.set_culling(culling);
        assert_eq!(canvas.frame(&mut layer).draw_calls, 1);
        assert_image(&canvas.image(), &expected, 1, format!("{culling:?}"));
    }
    assert_eq!(canvas.frame(&mut layer).instance_upload_bytes, 0);
    assert_survives_in_a_hosts_pass(SIZE, &mut layer);
    Ok(())
}

#[test]
fn a_shape_reaches_into_view_and_is_picked_far_from_its_position() -> Result {
    let mut layer = Layer::new(&Atlas::new());
    let disc = layer.spawn_shape([-400.0, 32.0], &Shape::circle(10.0).offset([210.0, 0.0]))?;
    layer.edit(disc)?.set_scale(2.0);
    layer.set_culling(Culling::Always);
    assert_image(
        &draw(SIZE, &mut layer),
        &draw(SIZE, &mut showing_shape([20.0, 32.0], &Shape::circle(20.0))),
        1,
        "culled",
    );
    let picked = |picker: Picker, point: [f32; 2]| picker.pick(point, &layer).unwrap().and_then(|hit| hit.handle);
    assert_eq!(picked(Picker::in_layer_space(), [38.0, 50.0]), Some(disc));
    assert_eq!(picked(Picker::in_layer_space().alpha(0.5), [38.0, 50.0]), None);
    assert_eq!(picked(Picker::in_layer_space(), [41.0, 32.0]), None);
    Ok(())
}

#[test]
fn a_pick_by_alpha_agrees_with_the_picture() -> Result {
    let fading = Gradient::linear([-20.0, 0.0], [20.0, 5.0], [WHITE, CLEAR]);
    for shape in [
        Shape::rect([40.0, 24.0]).corners([0.0, 4.0, 8.0, 12.0]).stroke(6.0, WHITE),
        Shape::ellipse([24.0, 18.0]).stroke(5.0, WHITE),
        Shape::circle(20.0).fill(fading).offset([3.0, 4.0]),
        Shape::capsule([-9.0, -9.0], [12.0, 5.0], 8.0),
        Shape::line([-15.0, 9.0], [15.0, -3.0]).stroke(9.0, WHITE).cap(Cap::Round),
        Shape::arc(18.0, 0.5..4.5).stroke(8.0, WHITE).cap(Cap::Square),
        Shape::arc(24.0, 2.0..3.0).fill(WHITE),
        star().fill(WHITE).stroke(3.0, WHITE),
    ] {
        let mut layer = showing_shape([31.3, 32.6], &shape);
        layer.edit(0)?.set_rotation(0.4).set_flip_x(true);
        let (image, picker) = (draw(SIZE, &mut layer), Picker::through(View::IDENTITY).alpha(0.5));
        let compared = assert_pixels(&image, 100, format!("{shape:?}"), |x, y| {
            let is_hit = picker.pick([x as f32 + 0.5, y as f32 + 0.5], &layer).unwrap().is_some();
            (!(60..195).contains(&pixel(&image, x, y).r)).then_some(if is_hit { WHITE } else { BLACK })
        });
        assert!(compared > 3000);
    }
    Ok(())
}

#[test]
fn containers_masks_and_effects_apply() -> Result {
    let mut alone = showing_shape([32.0, 40.0], &badge());
    alone.edit(0)?.set_rotation(std::f32::consts::FRAC_PI_2).set_scale(2.0).set_opacity(0.5);
    let expected = draw(SIZE, &mut alone);

    let mut layer = Layer::new(&Atlas::new());
    let holder =
        layer.spawn(Sprite::container().at([32.0; 2]).rotation(std::f32::consts::FRAC_PI_2).scale(2.0).opacity(0.5))?;
    let child = layer.spawn_shape([4.0, 0.0], &badge())?;
    layer.set_parent(child, holder)?;
    assert_image(&draw(SIZE, &mut layer), &expected, 1, "in a container");
    layer.edit(child)?.outline(Outline::new(WHITE))?;
    assert_image(&draw(SIZE, &mut layer), &expected, 1, "an outline follows a frame, and it has none");
    assert_eq!(Picker::in_layer_space().alpha(0.5).pick([60.0, 40.0], &layer)?, None, "nor is one picked");
    layer.set_group(holder, Group::new())?;
    assert_image(&draw(SIZE, &mut layer), &expected, 2, "in a group");

    let disc = |color| showing_shape([30.0; 2], &Shape::circle(20.0).fill(color));
    let (mut sheet, mut group) = (shapes([Sprite::rect([0.0; 2], [64.0; 2], RED)]), Group::new());
    assert_image(
        &draw(SIZE, group.of(&mut sheet).masked_by(&mut disc(WHITE))),
        &draw(SIZE, &mut disc(RED)),
        1,
        "as a mask",
    );
    let mut flashing = disc(BLUE);
    flashing.edit(0)?.flash(Flash::new(RED))?;
    assert_image(&draw(SIZE, &mut flashing), &draw(SIZE, &mut disc(RED)), 1, "a flash");
    for blend in [Blend::OneOne, Blend::Additive, Blend::Premultiplied] {
        assert_image(
            &draw(SIZE, &mut disc(RED).with_blend(blend)),
            &draw(SIZE, &mut disc(RED)),
            1,
            format!("{blend:?}"),
        );
    }
    Ok(())
}

#[test]
fn a_billboard_can_be_a_shape() -> Result {
    let (mut signs, mut scene) = (Billboards::new(&Atlas::new()), flat_scene(SIZE));
    let sign = signs.spawn_shape([2.0, 5.0, 0.0], &star())?;
    let image = gpu().render_image(SIZE, |frame| frame.draw(&mut scene, signs.in_scene()))?;
    assert_image(&image, &draw(SIZE, &mut showing_shape([34.0, 27.0], &star())), 3, "a star");
    let hit = BillboardPicker::through(&scene.camera().viewpoint(SIZE)?).alpha(0.5).pick([46.0, 27.0], &signs)?;
    assert_eq!(hit.and_then(|hit| hit.handle), Some(sign));
    Ok(())
}

#[test]
fn shapes_that_come_go_and_change_draw_as_a_fresh_layer_does() -> Result {
    let (random, mut canvas) = (&mut fastrand::Rng::with_seed(7), Canvas::new(gpu(), SIZE));
    let mut layer = Layer::<usize>::with_data(&Atlas::new());
    let palette = [badge(), star(), Shape::circle(5.0), Shape::circle(14.0).stroke(2.0, BLUE).dashes([3.0])];
    for round in 0..30 {
        for _ in 0..20 {
            let (kind, slot) = (random.usize(..palette.len()), random.usize(..layer.len().max(1)));
            match random.u32(..if layer.len() < 6 { 1 } else { 3 }) {
                0 => {
                    let slot = layer.add_shape([random.f32() * 64.0, random.f32() * 64.0], &palette[kind])?;
                    *layer.edit(slot)?.data_mut() = kind;
                }
                1 => drop(layer.remove(slot)?),
                _ => {
                    layer.set_shape(slot, &palette[kind])?;
                    *layer.edit(slot)?.data_mut() = kind;
                }
            }
        }
        let mut fresh = Layer::new(layer.atlas());
        layer.iter().try_for_each(|sprite| fresh.add_shape(sprite.position(), &palette[*sprite.data()]).map(drop))?;
        assert_image(&canvas.draw(&mut layer), &draw(SIZE, &mut fresh), 0, round);
    }
    let words =
        layer.slots().gpu_columns().find(|column| column.name == "records").map(|column| column.bytes.len() / 4);
    assert!(words < Some(3 * 6000 * layer.len()), "{words:?} words for {} shapes", layer.len());
    Ok(())
}

#[test]
fn a_sketch_has_lines_of_one_pixel_at_any_zoom_and_does_not_allocate() -> Result {
    let mut sketch = Sketch::new();
    for zoom in [0.01, 1.0, 50.0] {
        let redraw = |sketch: &mut Sketch| {
            sketch.clear();
            sketch.rect(Rect::new(Vec2::splat(4.5) / zoom, Vec2::splat(20.0) / zoom), RED).unwrap();
            sketch.circle(Vec2::splat(44.0) / zoom, 10.0 / zoom, GREEN).unwrap();
            sketch.line(Vec2::new(4.0, 60.5) / zoom, Vec2::new(24.0, 60.5) / zoom, BLUE).unwrap();
        };
        redraw(&mut sketch);
        assert_eq!(heap::allocations_outside_wgpu(|| redraw(&mut sketch)), [""; 0]);
        let image = draw_with(&mut SpriteRenderer::new().with_camera(View::zoomed(zoom)), SIZE, &mut sketch);
        let frame = boxes([32, 32], &[(4..25, 4..25, RED), (5..24, 5..24, BLACK)]);
        assert_image(&cropped(&image, PixelRect::new([0, 0], [32, 32])), &frame, 1, zoom);
        let green: f32 = image.pixels().iter().map(|color| f32::from(color.g) / 255.0).sum();
        assert!((green - 62.83).abs() < 0.5, "{green} at {zoom}");
        assert_eq!([59, 60, 61].map(|y| pixel(&image, 14, y)), [BLACK, BLUE, BLACK], "{zoom}");
    }
    assert!(sketch.polygon([[0.0, 0.0], [9.0, 0.0], [9.0, f32::NAN]], RED).is_err() && sketch.len() == 3);
    Ok(())
}
