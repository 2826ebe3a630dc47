//! A program's own fragment shaders.

use std::time::Duration;

use spriggan::{DrawError, GpuError, Turn};

use crate::support::*;

fn source(body: &str) -> String {
    format!("fn fragment(in: SpriteFragment) -> vec4f {{ {body} }}")
}

fn shader(body: &str) -> SpriteShader {
    SpriteShader::new(&source(body)).unwrap()
}

fn shaded(mut layer: Layer, body: &str) -> Layer {
    layer.set_shader(&shader(body));
    layer
}

/// How a shader's `vec4f(point, 0.0, 1.0)` is stored.
fn red_green(point: Vec2) -> Color {
    let bytes = (point * 255.0).round().as_uvec2();
    Color::rgb(bytes.x as u8, bytes.y as u8, 0)
}

fn center_of(x: u32, y: u32) -> Vec2 {
    UVec2::new(x, y).as_vec2() + 0.5
}

#[test]
fn uv_is_in_the_upright_untrimmed_picture() {
    let (size, kept) = (UVec2::new(8, 6), PixelRect::new([1, 2], [5, 3]));
    let gradient = paint(size, |x, y| red_green(center_of(x, y) / size.as_vec2()));
    let upright = placed(&cropped(&gradient, kept), kept.origin, size, BLACK);
    for (turn, flip) in TURNS.into_iter().flat_map(|turn| FLIPS.map(|flip| (turn, flip))) {
        let atlas = Atlas::new();
        let sprite = Sprite::new(pack(&atlas, &distinct(size), kept, turn)).at([4.0, 3.0]).flip(flip);
        let mut layer = shaded(layer_of(&atlas, [sprite]), "return vec4f(in.uv, 0.0, 1.0);");
        assert_image(&draw(size, &mut layer), &flipped(&upright, flip), 1, format!("{turn:?}, {flip:?}"));

        layer.set_shader(&shader("return vec4f(in.frame_size / 255.0, 0.0, 1.0);"));
        assert_eq!(pixel(&draw(size, &mut layer), 4, 3), Color::rgb(8, 6, 0), "{turn:?}");
    }
}

#[test]
fn every_way_of_reading_the_frame_gives_its_picture() {
    let (picture, kept) = (distinct([8, 6]), PixelRect::new([1, 2], [5, 3]));
    let expected = placed(&cropped(&picture, kept), kept.origin, picture.size(), BLACK);
    // The frames are on different pages of one array.
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let frames = TURNS.map(|turn| pack(&atlas, &picture, kept, turn));
    for read in ["in.texel", "sprite_sample(in.uv)", "atlas_sample(in.atlas_uv)"] {
        for frame in frames {
            let mut layer = shaded(layer_of(&atlas, [from_corner(frame).tint(RED)]), &format!("return {read};"));
            assert_image(&draw([8, 6], &mut layer), &expected, 0, format!("{read}, {frame:?}"));
        }
    }
}

#[test]
fn atlas_uv_spans_the_page_and_only_atlas_sample_sees_neighbours() -> Result {
    let (atlas, page) = (Atlas::with_sampling(Sampling::NEAREST), distinct([8, 4]));
    atlas.add_image(page.clone())?;
    let frame = atlas.add_frame(AtlasFrame::new(PixelRect::new([2, 1], [4, 2])))?;
    let drawn = |body| draw([4, 2], &mut shaded(layer_of(&atlas, [from_corner(frame)]), body));

    let expected = paint([4, 2], |x, y| red_green(center_of(x + 2, y + 1) / Vec2::new(8.0, 4.0)));
    assert_image(&drawn("return vec4f(in.atlas_uv, 0.0, 1.0);"), &expected, 1, "atlas_uv");
    let shifted = cropped(&page, PixelRect::new([4, 1], [4, 2]));
    assert_image(&drawn("return atlas_sample(in.atlas_uv + vec2f(0.25, 0.0));"), &shifted, 0, "atlas_sample");
    let expected = paint([4, 2], |x, y| if x < 2 { pixel(&shifted, x, y) } else { BLACK });
    assert_image(&drawn("return sprite_sample(in.uv + vec2f(0.5, 0.0));"), &expected, 0, "sprite_sample");
    Ok(())
}

#[test]
fn position_is_in_the_layer_and_pixel_is_on_the_target() -> Result {
    let mut layer = shapes([]);
    layer.spawn_group([10.0, 20.0], [Sprite::rect([-2.0, -2.0], [12.0, 12.0], WHITE)])?;
    let viewport = PixelRect::new([2, 1], [8, 8]);
    let mut renderer = SpriteRenderer::new().with_camera(View::at([10.0, 20.0]).zoom(2.0)).with_viewport(viewport);
    for (input, first, step) in [("position", Vec2::new(10.0, 20.0), 0.5), ("pixel", Vec2::new(2.0, 1.0), 1.0)] {
        layer.set_shader(&shader(&format!("return vec4f(in.{input} / 32.0, 0.0, 1.0);")));
        let expected = paint([8, 8], |x, y| red_green((first + center_of(x, y) * step) / 32.0));
        assert_image(&cropped(&draw_with(&mut renderer, [10, 9], &mut layer), viewport), &expected, 1, input);
    }
    Ok(())
}

#[test]
fn colours_have_straight_alpha_and_neither_tint_nor_opacity_is_applied_afterwards() -> Result {
    let mut layer = showing(&solid([1, 1], Color::rgba(200, 100, 50, 204)));
    layer.edit(0)?.set_tint(Color::rgba(255, 51, 102, 153));
    layer.set_opacity(0.2)?;
    for (result, expected) in [
        ("vec4f(in.texel.rgb, 1.0)", Color::rgb(200, 100, 50)),
        ("vec4f(in.tint.rgb, 1.0)", Color::rgb(255, 51, 102)),
        ("vec4f(in.color.rgb, 1.0)", Color::rgb(200, 20, 20)),
        ("vec4f(in.texel.a, in.tint.a, in.color.a, 1.0)", Color::rgb(204, 153, 122)),
        ("vec4f(1.0)", WHITE),
        ("vec4f(1.0, 1.0, 1.0, in.opacity)", grey(51)),
    ] {
        layer.set_shader(&shader(&format!("return {result};")));
        assert_filled(&draw([1, 1], &mut layer), expected, 2, result);
    }
    Ok(())
}

#[test]
fn a_shader_that_returns_its_colour_changes_nothing_in_either_colour_space() {
    let picture = paint([8, 8], |x, y| Color { a: (y * 36) as u8, ..numbered(x) });
    for format in [GAMMA, LINEAR] {
        let plain = draw_over(grey(70), format, [8, 8], &mut showing(&picture));
        let through = draw_over(grey(70), format, [8, 8], &mut shaded(showing(&picture), "return in.color;"));
        assert_image(&through, &plain, 2, format!("{format:?}"));
    }
}

#[test]
fn time_moves_only_with_advance_and_params_only_when_set() -> Result {
    let mut layer = shaded(shapes([dot(0, WHITE)]), "return vec4f(in.time, in.params.xw, 1.0);");
    let mut canvas = Canvas::new(gpu(), [1, 1]);
    assert_filled(&canvas.draw(&mut layer), BLACK, 0, "at first");
    layer.set_shader_params([0.4, 9.0, 9.0, 0.8])?;
    for red in [51, 102] {
        layer.advance(Duration::from_millis(200));
        for _ in 0..3 {
            assert_filled(&canvas.draw(&mut layer), Color::rgb(red, 102, 204), 1, "advanced");
        }
    }
    layer.set_shader_time(Duration::from_secs(1))?;
    layer.clear();
    layer.add(dot(0, WHITE))?;
    assert_filled(&canvas.draw(&mut layer), Color::rgb(255, 102, 204), 1, "set, and kept through clearing");
    Ok(())
}

#[test]
fn a_value_stays_with_its_sprite() -> Result {
    let mut layer = shaded(shapes((0..4).map(|x| dot(x, WHITE))), "return vec4f(in.value.xyw, 1.0);");
    layer.enable_y_sort(YSort::default())?;
    layer.set_y_bias(0, 5.0)?;
    let mut canvas = Canvas::new(gpu(), [4, 1]);
    layer.set_shader_value(0, [1.0, 0.0, 0.0, 0.0])?;
    layer.set_shader_value(1, [0.0, 1.0, 0.0, 0.0])?;
    layer.set_shader_value(3, [0.0, 0.0, 0.0, 1.0])?;
    assert_image(&canvas.draw(&mut layer), &row(&[RED, GREEN, BLACK, BLUE]), 0, "as set");

    layer.remove(0)?;
    layer.extend([dot(0, WHITE); 100])?;
    assert_image(&canvas.draw(&mut layer), &row(&[BLACK, GREEN, BLACK, BLUE]), 0, "after a swap-remove and growth");
    Ok(())
}

#[test]
fn named_textures_have_their_own_filter_and_wrap() -> Result {
    let samplings = [Sampling::NEAREST, Sampling::NEAREST.wrap(Wrap::Repeat), Sampling::LINEAR];
    let [clamped, repeated, smooth] = samplings.map(Atlas::with_sampling);
    for atlas in [&clamped, &repeated, &smooth] {
        atlas.add_image(row(&[BLACK, WHITE]))?;
    }
    let body = "let uv = in.uv * 2.0;
        let smoothed = textureSample(soft_texture, soft_sampler, uv);
        return vec4f(edge_sample(uv).r, tile_sample(uv).g, smoothed.b, 1.0);";
    let mut layer = shapes([Sprite::rect([0.0, 0.0], [8.0, 1.0], WHITE)]);
    let textures = [("edge", &clamped), ("tile", &repeated), ("soft", &smooth)];
    layer.set_shader(&SpriteShader::with_textures(&source(body), textures)?);

    let expected = paint([8, 1], |x, _| {
        let smoothed = [0, 64, 191].get(x as usize).copied().unwrap_or(255);
        Color::rgb(if x < 2 { 0 } else { 255 }, if x % 4 < 2 { 0 } else { 255 }, smoothed)
    });
    let mut canvas = Canvas::new(gpu(), [8, 1]);
    assert_image(&canvas.draw(&mut layer), &expected, 2, "three samplers");

    clamped.replace_page(0, row(&[WHITE, BLACK]))?;
    assert_eq!(pixel(&canvas.draw(&mut layer), 0, 0), RED, "a replaced page");
    Ok(())
}

#[test]
fn a_discarded_fragment_leaves_even_an_opaque_blend_alone() {
    let layer = shapes([Sprite::rect([0.0, 0.0], [4.0, 1.0], RED)]).with_blend(Blend::Opaque);
    let mut layer = shaded(layer, "if in.uv.x < 0.5 { discard; } return in.color;");
    assert_image(&draw_over(BLUE, GAMMA, [4, 1], &mut layer), &row(&[BLUE, BLUE, RED, RED]), 0, "half");
}

#[test]
fn swapping_a_shader_keeps_its_inputs_and_removing_it_forgets_them() -> Result {
    let (mut layer, mut canvas) = (shaded(shapes([dot(0, YELLOW)]), "return in.params;"), Canvas::new(gpu(), [1, 1]));
    layer.set_shader_params([1.0, 0.0, 0.0, 1.0])?;
    layer.set_shader_value(0, [0.0, 1.0, 0.0, 0.0])?;
    layer.advance(Duration::from_secs(1));
    assert_filled(&canvas.draw(&mut layer), RED, 0, "the first");

    let all_inputs = shader("return vec4f(in.params.r, in.value.g, in.time, 1.0);");
    layer.set_shader(&all_inputs);
    assert_filled(&canvas.draw(&mut layer), WHITE, 0, "the second");
    assert!(layer.remove_shader());
    assert_filled(&canvas.draw(&mut layer), YELLOW, 0, "none");
    layer.set_shader(&all_inputs);
    assert_filled(&canvas.draw(&mut layer), BLACK, 0, "the second, afresh");
    Ok(())
}

#[test]
fn a_post_process_reads_what_the_same_frame_drew_and_is_rebuilt_on_resize() -> Result {
    let scanlines = shader(
        "let mirrored = sprite_sample(vec2f(1.0 - in.uv.x, in.uv.y));
        return vec4f(mirrored.rgb * select(1.0, 0.5, u32(in.pixel.y) % 2u == 1u), 1.0);",
    );
    let picture = distinct([12, 10]);
    let (mut world, mut first_pass, mut second_pass) =
        (showing(&picture), SpriteRenderer::new(), SpriteRenderer::new());
    for size in [UVec2::new(8, 6), UVec2::new(10, 8)] {
        let (offscreen, atlas) = (RenderTexture::new(size), Atlas::with_sampling(Sampling::NEAREST));
        let mut screen = layer_of(&atlas, [from_corner(atlas.add_image(&offscreen)?)]);
        screen.set_shader(&scanlines);
        for scroll in [0, 2] {
            first_pass.set_camera(View::at([scroll as f32, 0.0]));
            let image = gpu().render_image(size, |frame| {
                frame.draw_to(&offscreen, &mut first_pass, &mut world)?;
                frame.draw(&mut second_pass, &mut screen)
            })?;
            let expected = paint(size, |x, y| {
                let Color { r, g, b, .. } = pixel(&picture, size.x - 1 - x + scroll, y);
                Color::rgb(r >> (y % 2), g >> (y % 2), b >> (y % 2))
            });
            assert_image(&image, &expected, 1, format!("{size}, scrolled by {scroll}"));
        }
    }
    Ok(())
}

#[test]
fn a_named_texture_that_cannot_be_read_is_an_error_at_draw_time() -> Result {
    let (mut canvas, atlas) = (Canvas::new(&private_gpu(), [1, 1]), Atlas::new());
    let mut layer = shapes([dot(0, WHITE)]);
    let reading = |atlas| SpriteShader::with_textures(&source("return mask_sample(in.uv);"), [("mask", atlas)]);
    atlas.add_image(&canvas.target)?;
    layer.set_shader(&reading(&atlas)?);
    assert!(matches!(canvas.try_frame(&mut layer), Err(DrawError::Feedback)));

    let grown = Atlas::new();
    grown.add_image(solid([1, 1], GREEN))?;
    layer.set_shader(&reading(&grown)?);
    assert_filled(&canvas.draw(&mut layer), GREEN, 0, "one page");
    pack_whole(&grown, &solid([1, 1], RED), Turn::Upright);
    let outcome = canvas.try_frame(&mut layer);
    assert!(matches!(&outcome, Err(DrawError::ShaderTexture(name)) if name == "mask"), "{outcome:?}");
    Ok(())
}

#[test]
fn a_matrix_in_a_struct_keeps_what_is_stored_in_it() {
    let text = "struct Warp { turn: mat2x2f, wide: mat3x2f }
        fn double(warp: ptr<function, Warp>) { (*warp).turn *= 2.0; }
        fn fragment(in: SpriteFragment) -> vec4f {
            var warp: Warp;
            let one = u32(in.pixel.x + 1.0);
            warp.turn = mat2x2f(10.0, 0.0, 0.0, 0.0);
            warp.turn[one] = vec2(0.0, 20.0);
            double(&warp);
            warp.wide[one][one] += 70.0;
            return vec4f(vec3f(warp.turn * vec2f(1.0), warp.wide[1].y) / 255.0, 1.0);
        }";
    let mut layer = shapes([dot(0, WHITE)]);
    layer.set_shader(&SpriteShader::new(text).unwrap());
    assert_filled(&draw([1, 1], &mut layer), Color::rgb(20, 40, 70), 0, "the stores");
}

/// GLSL joins each texture to one sampler, so OpenGL's compiler refuses what the others draw.
#[test]
fn what_a_backends_compiler_refuses_is_a_typed_error_and_harms_no_other_draw() -> Result {
    let [red, blue] = [RED, BLUE].map(|color| showing(&solid([1, 1], color)).atlas().clone());
    let text = source("return max(red_sample(in.uv), textureSample(red_texture, blue_sampler, in.uv));");
    let (mut canvas, mut layer) = (Canvas::new(&private_gpu(), [1, 1]), shapes([dot(0, WHITE)]));
    layer.set_shader(&SpriteShader::with_textures(&text, [("red", &red), ("blue", &blue)])?);
    if canvas.gpu.device().adapter_info().backend == wgpu::Backend::Gl {
        let error = canvas.try_frame(&mut layer).unwrap_err();
        assert!(matches!(&error, DrawError::Gpu(GpuError::ShaderRefused(why)) if why.contains("sampler")), "{error}");
    } else {
        assert_filled(&canvas.draw(&mut layer), RED, 0, "with the shader");
    }
    layer.remove_shader();
    assert_filled(&canvas.draw(&mut layer), WHITE, 0, "without it");
    Ok(())
}
