//! Lights together with everything else that a layer can do.

use spriggan::{DrawError, SpriteError, extend::HasDrawable};

use super::*;

fn lamplit() -> Lights {
    let lamp = Light2d::point([20.0, 14.0], 50.0).color(YELLOW).shadows(Shadows::Soft(3.0));
    lights_of([lamp, Light2d::ambient(Color::hex(0x303060))], [Occluder::circle([30.0, 22.0], 4.0)])
}

#[test]
fn translucent_sprites_are_each_lit_by_their_own_normals_in_one_draw() -> Result {
    let (atlas, frame) = mapped(Companion::Normal, FACES_RIGHT);
    let pane = |y: f32| Sprite::new(frame).at([32.0, y]).size([200.0; 2]);
    let mut layer = layer_of(&atlas, [pane(2.0).flip(Flip::X).opacity(0.5), pane(1.0)]);
    layer.enable_y_sort(YSort::default())?;
    let mut canvas = Canvas::new(gpu(), SIZE);
    assert_eq!(canvas.frame(lights_of([from_the_right()], []).on(&mut layer)).draw_calls, 1);
    assert_filled(&canvas.image(), WHITE.lerp(shade(0.28), 0.5), 2, "half over whole");
    Ok(())
}

#[test]
fn only_what_is_lent_with_lights_is_lit_and_only_in_that_draw() {
    let (red, green) = (lights_of([Light2d::ambient(RED)], []), lights_of([Light2d::ambient(GREEN)], []));
    let ([mut a, mut b, mut c], mut canvas) = ([0, 1, 2].map(|x| shapes([dot(x, WHITE)])), Canvas::new(gpu(), [3, 1]));
    assert_image(&canvas.draw((red.on(&mut a), &mut b, green.on(&mut c))), &row(&[RED, WHITE, GREEN]), 0, "two sets");
    assert_image(&canvas.draw((&mut a, red.on(&mut b), &mut c)), &row(&[WHITE, RED, WHITE]), 0, "the next draw");
    assert_eq!(Picker::in_layer_space().pick([0.5, 0.5], red.on(&a)).unwrap().map(|hit| hit.index), Some(0));
}

#[test]
fn a_view_of_the_layers_and_the_lights_is_like_a_camera_even_far_away() -> Result {
    let view = View::at([-7.0, 3.0]).zoom(1.5).rotation(0.3);
    let expected = draw_with(&mut SpriteRenderer::new().with_camera(view), SIZE, lamplit().on(floor()));
    let mut lights = lamplit();
    lights.set_view(view)?;
    assert_image(&lit(&lights, floor().with_view(view)), &expected, 1, "a view");

    let far = Vec2::new(1_000_000.0, -2_000_000.0);
    let lamp = |origin: Vec2| Light2d::point(origin + Vec2::new(5.0, 4.0), 12.0).shadows(Shadows::Soft(1.0));
    let [here, there] = [Vec2::ZERO, far].map(|origin| {
        let lights = lights_of([lamp(origin)], [Occluder::rect(Rect::new(origin + 7.0, [2.0; 2]))]);
        let floor = shapes([Sprite::rect(origin, [16.0; 2], WHITE)]);
        draw_with(&mut SpriteRenderer::new().with_camera(View::at(origin).zoom(4.0)), SIZE, lights.on(floor))
    });
    assert_image(&there, &here, 1, "two million units away");
    Ok(())
}

#[test]
fn a_host_can_prepare_two_views_before_it_renders_either() {
    let (lights, mut layer, host) = (lamplit(), floor(), HostPass::new(gpu(), PassInfo::new(SIZE, GAMMA)));
    let mut views = [(0, [0.0, 0.0]), (32, [25.0, 9.0])]
        .map(|(x, at)| SpriteRenderer::hud().with_viewport(PixelRect::new([x, 0], [32, 48])).with_camera(View::at(at)));
    let expected =
        gpu().render_image(SIZE, |frame| views.iter_mut().try_for_each(|view| frame.draw(view, lamplit().on(floor()))));
    let encoder = host
        .prepare(|frame| views.iter_mut().try_for_each(|view| view.prepare(frame, &host.info, lights.on(&mut layer))));
    let image = host.render(encoder, BLACK, |pass| views.iter().for_each(|view| view.render(pass)));
    assert_image(&image, &expected.unwrap(), 1, "a split screen");
    assert_image(
        &cropped(&image, PixelRect::new([32, 0], [32, 39])),
        &cropped(&lit(&lights, floor()), PixelRect::new([25, 9], [32, 39])),
        1,
        "its right",
    );
}

#[test]
fn it_survives_a_lost_device_and_an_abandoned_frame() -> Result {
    let ((atlas, frame), mut lights) = (mapped(Companion::Normal, FACES_RIGHT), lamplit());
    let (mut layer, mut canvas) =
        (layer_of(&atlas, [Sprite::new(frame).size([200.0; 2])]), Canvas::new(&private_gpu(), SIZE));
    let before = canvas.draw(lights.on(&mut layer));
    lose(&canvas.gpu);
    assert!(canvas.try_frame(lights.on(&mut layer)).is_err());
    canvas.gpu = private_gpu();
    assert_image(&canvas.draw(lights.on(&mut layer)), &before, 0, "a new device");

    lights.add(Light2d::point([50.0, 30.0], 20.0))?;
    let abandoned: Result<_> = canvas.gpu.render(&canvas.target, |frame| {
        frame.draw(&mut canvas.renderer, lights.on(&mut layer))?;
        Err("the program gives up".into())
    });
    assert!(abandoned.is_err());
    assert_image(&canvas.draw(lights.on(&mut layer)), &lit(&lights, &mut layer), 0, "after an abandoned frame");
    Ok(())
}

#[test]
fn flashes_and_outlines_take_no_light_and_multiplying_is_not_lit_twice() -> Result {
    let (dim, atlas) =
        (lights_of([Light2d::ambient(WHITE).intensity(0.25)], []), Atlas::with_sampling(Sampling::NEAREST));
    let frame = atlas.add_image(solid([1, 1], WHITE))?;
    let mut layer = layer_of(&atlas, [1.5, 3.5].map(|x| Sprite::new(frame).at([x, 0.5])));
    layer.edit(0)?.outline(Outline::new(RED))?;
    layer.edit(1)?.flash(Flash::WHITE)?;
    assert_image(&draw([4, 1], dim.on(&mut layer)), &row(&[RED, shade(0.25), RED, WHITE]), 1, "effects");

    let stain = shapes([dot(0, grey(128))]).with_blend(Blend::Multiply);
    assert_filled(&draw([1, 1], dim.on((floor(), stain))), grey(shade(0.25).r / 2), 1, "a stain");
    Ok(())
}

#[test]
fn a_custom_shader_is_lit_unless_it_applies_the_light_itself() -> Result {
    let (lights, mut layer) = (lights_of([even([0.0; 2]).color(Color::rgb(255, 128, 0))], []), floor());
    let tint = Atlas::new();
    tint.add_image(solid([1, 1], YELLOW))?;
    let source =
        "fn fragment(in: SpriteFragment) -> vec4f { return tint_sample(in.uv).bgra; } // No sprite_light() here.";
    layer.set_shader(&SpriteShader::with_textures(source, [("tint", &tint)])?);
    assert_filled(&lit(&lights, &mut layer), Color::rgb(0, 128, 0), 1, "its colour, lit");

    layer.set_shader(&SpriteShader::new(
        "fn fragment(in: SpriteFragment) -> vec4f { return vec4f(in.color.rgb * sprite_light().bgr, 1.0); }",
    )?);
    for format in [GAMMA, LINEAR] {
        assert_filled(
            &draw_over(BLACK, format, SIZE, lights.on(&mut layer)),
            Color::rgb(0, 128, 255),
            1,
            "the light, swapped",
        );
    }
    assert_filled(&draw(SIZE, &mut layer), WHITE, 0, "with no lights");

    let own = "fn sprite_light() -> vec3f { return vec3f(1.0); } fn fragment(in: SpriteFragment) -> vec4f { return vec4f(sprite_light(), 1.0); }";
    layer.set_shader(&SpriteShader::new(own)?);
    assert_filled(&lit(&lights, &mut layer), Color::rgb(255, 128, 0), 1, "a function of its own by that name");
    Ok(())
}

#[test]
fn a_draw_with_too_many_textures_is_refused() -> Result {
    let ((atlas, frame), names) = (mapped(Companion::Normal, FACES_RIGHT), ["a", "b", "c", "d", "e", "f", "g", "h"]);
    let mut layer = layer_of(&atlas, [Sprite::new(frame)]);
    layer.set_shader(&SpriteShader::with_textures(
        "fn fragment(in: SpriteFragment) -> vec4f { return in.color; }",
        names.map(|name| (name, &atlas)),
    )?);
    assert!(matches!(Canvas::new(gpu(), SIZE).try_frame(lamplit().on(&mut layer)), Err(DrawError::TooMany { .. })));
    Ok(())
}

#[test]
fn light_above_white_is_kept_and_feeds_a_bloom() {
    let spot = |intensity| {
        let lights = lights_of([Light2d::point([32.0, 24.0], 5.0).falloff(0.0).intensity(intensity)], []);
        draw(SIZE, Group::new().with_filter(Bloom::default().sigma(4.0)).of(lights.on(floor())))
    };
    assert_eq!(pixel(&spot(0.5), 40, 24), BLACK);
    let [bright, brighter] = [4.0, 16.0].map(|intensity| pixel(&spot(intensity), 40, 24).r);
    assert!(0 < bright && bright + 10 < brighter, "{bright}, {brighter}");
}

#[test]
fn groups_of_every_kind_are_lit_as_their_members_would_be() -> Result {
    let (mut lights, plain) = (lamplit(), lit(&lamplit(), floor()));
    assert_image(&draw(SIZE, Group::new().of(lights.on(floor()))), &plain, 1, "lights in a group");
    let mut by_brightness = Group::new().with_mask_mode(MaskMode::Luminance);
    assert_image(&lit(&lights, by_brightness.of(floor()).masked_by(floor())), &plain, 1, "a masked group in lights");

    let mut halves = shapes([]);
    for x in [0.0, 32.0] {
        let half = halves.spawn_group([x, 0.0], [Sprite::rect([0.0; 2], [32.0, 48.0], WHITE)])?;
        halves.set_group(half, Group::new().with_filter(ColorMatrix::invert(0.0)))?;
    }
    assert_image(&lit(&lights, &mut halves), &plain, 1, "containers' groups");

    let (mut cached, mut layer, mut canvas) = (Group::new().with_cached(true), floor(), Canvas::new(gpu(), SIZE));
    canvas.frame(cached.of(lights.on(&mut layer)));
    assert_eq!(canvas.frame(cached.of(lights.on(&mut layer))).offscreen_passes, 0);
    lights.add(Light2d::point([50.0, 40.0], 20.0))?;
    assert_image(
        &canvas.draw(cached.of(lights.on(&mut layer))),
        &lit(&lights, floor()),
        1,
        "a cached group, after a change",
    );
    assert_filled(&canvas.draw(cached.of(&mut layer)), WHITE, 0, "and with no lights");
    Ok(())
}

#[test]
fn culling_and_depth_buffers_change_no_lit_pixel() -> Result {
    let tiles = || {
        shapes((0..48).map(|index| {
            Sprite::rect([index % 8, index / 8].map(|at| 8.0 * at as f32), [9.0; 2], numbered(index)).z(index as f32)
        }))
    };
    let expected = lit(&lamplit(), tiles());
    let mut culled = tiles();
    culled.set_culling(Culling::Full);
    assert_image(&lit(&lamplit(), culled), &expected, 0, "culled");
    for order in [ZOrder::CUTOUT, ZOrder::Hybrid] {
        let mut layer = tiles();
        layer.enable_z_order(order)?;
        assert_image(&lit(&lamplit(), layer), &expected, 0, format!("{order:?}"));
    }
    Ok(())
}

#[test]
fn a_drawable_is_refused_unless_it_is_unlit() -> Result {
    use spriggan::extend::{DrawSlot, Drawable, LayerView};

    struct Nothing;
    impl Drawable for Nothing {
        fn prepare(
            &mut self,
            _: &mut Frame<'_>,
            _: &LayerView<'_>,
            _: &mut LayerSlots,
            _: &mut DrawSlot,
        ) -> Result<(), DrawError> {
            Ok(())
        }
    }
    let (mut layer, mut canvas) = (floor(), Canvas::new(gpu(), SIZE));
    layer.set_drawable(Nothing)?;
    assert!(matches!(canvas.try_frame(lamplit().on(&mut layer)), Err(DrawError::Sprite(SpriteError::Conflict { .. }))));
    canvas.try_frame(&mut layer)?;
    layer.set_lighting(Lighting::UNLIT);
    canvas.try_frame(lamplit().on(&mut layer))?;
    Ok(())
}
