//! A program's own filters, and the structs of parameters that those and sprite shaders take.

use std::time::Duration;

use spriggan::{ShaderError, glam::Mat2};

use super::*;

const PARAMS: &str = "struct Params { on: bool, steps: array<f32, 3>, turn: mat2x2f, count: i32, ink: vec4f }
fn shade(params: Params) -> vec4f {
    let own = vec3f(params.steps[2], (params.turn * vec2f(1.0, 0.0)).y, f32(-params.count) / 255.0);
    return select(from_srgb(params.ink), vec4f(own, 1.0), params.on);
}";

/// Sets each parameter of [`PARAMS`] but `on`.
macro_rules! set_params {
    ($owner:expr, $set:ident) => {
        $owner.$set("ink", Color::hex(0x336699))?;
        $owner.$set("steps", [0.0, 0.0, 0.2])?;
        $owner.$set("turn", Mat2::from_cols_array(&[0.0, 0.4, 1.0, 0.0]))?;
        $owner.$set("count", -7)?;
    };
}

#[test]
fn a_filter_reads_its_struct_of_parameters() -> Result {
    let mut filter = ShaderFilter::new(&format!(
        "{PARAMS} fn fragment(in: FilterFragment, params: Params) -> vec4f {{ return shade(params); }}"
    ))?;
    set_params!(filter, set_param);
    for (name, refused) in [
        ("inks", filter.set_param("inks", 1.0)),
        ("steps", filter.set_param("steps", [1.0; 2])),
        ("count", filter.set_param("count", 0.5)),
    ] {
        assert!(matches!(&refused, Err(ShaderError::Param { name: named, .. }) if named == name), "{refused:?}");
    }
    let mut group = filtered(filter);
    assert_filled(&draw_over(BLACK, LINEAR, SIZE, &mut group), Color::hex(0x336699), 1, "a colour");
    group.filter_mut::<ShaderFilter>().ok_or("no filter")?.set_param("on", true)?;
    assert_filled(&draw(SIZE, &mut group), Color::rgb(51, 102, 7), 0, "the others");
    Ok(())
}

#[test]
fn a_sprite_shader_reads_its_struct_of_parameters() -> Result {
    let shader = SpriteShader::new(&format!(
        "{PARAMS} fn fragment(in: SpriteFragment, params: Params) -> vec4f {{ return shade(params); }}"
    ))?;
    let mut layer = flood(RED);
    assert!(layer.set_shader_param("on", true).is_err());
    layer.set_shader(&shader);
    set_params!(layer, set_shader_param);
    assert_filled(&draw_over(BLACK, LINEAR, SIZE, &mut layer), Color::hex(0x336699), 1, "a colour");
    layer.set_shader_param("on", true)?;
    layer.set_shader(&shader);
    assert_filled(&draw(SIZE, &mut layer), Color::rgb(51, 102, 7), 0, "the others, after a reload");
    Ok(())
}

#[test]
fn a_batchs_shader_reads_its_struct_of_parameters() -> Result {
    let source =
        "struct Params { ink: vec4f } fn fragment(in: SpriteFragment, params: Params) -> vec4f { return params.ink; }";
    let (mut batch, mut renderer) = (Batch::new(), BatchRenderer::new());
    let shader = batch.add_shader(&SpriteShader::new(source)?)?;
    batch.push(dot(0, RED).shader(shader))?;
    for ink in [GREEN, BLUE] {
        batch.set_shader_param(shader, "ink", ink)?;
        assert_eq!(gpu().render_image([1, 1], |frame| frame.draw(&mut renderer, &mut batch))?, row(&[ink]));
    }
    assert!(Batch::new().set_shader_param(shader, "ink", RED).is_err());
    Ok(())
}

#[test]
fn a_filter_knows_its_place_its_time_and_its_textures() -> Result {
    let (noise, picture) = (Atlas::with_sampling(Sampling::NEAREST), distinct([16, 24]));
    noise.add_image(picture.clone())?;
    let mut renderer = SpriteRenderer::new()
        .with_viewport(PixelRect::new([16, 0], [16, 24]))
        .with_camera(View::at([-5.0, 0.0]).zoom(2.0));
    type Expected<'a> = &'a dyn Fn(u32, u32) -> Color;
    let cases: [(&str, Expected<'_>); 4] = [
        ("vec4f(floor(in.pixel) / 255.0, in.size.x / 255.0, 1.0)", &|x, y| Color::rgb(x as u8, y as u8, 16)),
        ("vec4f(vec3f(in.position.x * 4.0 + 20.0, in.scale, in.time) / 255.0, 1.0)", &|x, _| {
            Color::rgb(2 * x as u8 + 1, 2, 3)
        }),
        ("premultiply(noise_sample(in.uv))", &|x, y| pixel(&picture, x, y)),
        ("filter_sample(vec2f(1.0) - in.uv) + in.color.bgra * 0.0", &|x, y| if x < 6 && y >= 22 { RED } else { BLACK }),
    ];
    for (color, expected) in cases {
        let source = format!("fn fragment(in: FilterFragment) -> vec4f {{ return {color}; }}");
        let mut group = filtered(ShaderFilter::with_textures(&source, [("noise", &noise)])?);
        group.advance(Duration::from_secs(3));
        let image = draw_with(&mut renderer, SIZE, group.of(&mut block([0.0; 2], [99.0, 1.0], RED)));
        assert_pixels(&image, 0, color, |x, y| Some(x.checked_sub(16).map_or(BLACK, |x| expected(x, y))));
    }
    Ok(())
}

#[test]
fn a_filter_that_states_its_reach_runs_only_near_the_members() -> Result {
    let filter = ShaderFilter::new(
        "fn fragment(in: FilterFragment) -> vec4f { return filter_sample(in.uv - vec2f(3.0, 0.0) / in.size); }",
    )?;
    let image = draw(SIZE, filtered(filter.with_reach(3.0)).of(&mut block([-3.0, 4.0], [5.0, 5.0], RED)));
    assert_eq!(image, boxes(SIZE, &[(0..5, 4..9, RED)]));
    Ok(())
}

#[test]
fn a_wrong_filter_is_refused_when_it_is_made_and_sees_nothing_private() {
    for (source, line) in [
        ("fn fragment(in: FilterFragment) -> vec4f {\n return in.colour; }", 2),
        ("fn fragment(in: FilterFragment) -> vec4f {\n\n return first(in.pixel); }", 3),
        ("fn fragment(in: FilterFragment, gain: f32) -> vec4f { return in.color; }", 1),
        ("fn main() {}", 1),
    ] {
        let refused = ShaderFilter::new(source).err();
        assert!(matches!(refused, Some(ShaderError::Wgsl { line: found, .. }) if found == line), "{refused:?}");
    }
    let own_names = "fn first() -> f32 { return 1.0; } struct Picture { a: f32 }
        fn fragment(in: FilterFragment) -> vec4f { return vec4f(Picture(first()).a); } // The end.";
    assert_filled(&draw(SIZE, &mut filtered(ShaderFilter::new(own_names).unwrap())), WHITE, 0, "its own names");
}

#[test]
fn a_sprite_shader_in_a_group_sees_the_targets_pixels() -> Result {
    let mut layer = block([9.0, 7.0], [5.0, 5.0], RED);
    layer.set_shader(&SpriteShader::new(
        "fn fragment(in: SpriteFragment) -> vec4f { return vec4f(floor(in.pixel) / 255.0, 1.0, 1.0); }",
    )?);
    assert_eq!(draw(SIZE, Group::new().of(&mut layer)), draw(SIZE, &mut layer));
    Ok(())
}
