//! The blend modes, against their formulas.

use spriggan::{Alpha, Turn};

use crate::support::*;

const BACKDROP: Color = Color::rgb(60, 140, 200);
/// Clear but coloured, translucent, and opaque.
const TEXELS: [Color; 3] = [Color::rgba(90, 50, 20, 0), Color::rgba(120, 80, 40, 153), Color::rgb(180, 90, 30)];

/// One channel's inputs, from 0 to 1.
#[derive(Clone, Copy)]
struct Inputs {
    source: f32,
    alpha: f32,
    opacity: f32,
    behind: f32,
}

fn channels(color: Color) -> [f32; 4] {
    <[u8; 4]>::from(color).map(|value| f32::from(value) / 255.0)
}

/// `coverage` gives the target's alpha from the sprite's, once that is faded.
#[track_caller]
fn assert_blend(blend: Blend, formula: fn(Inputs) -> f32, coverage: fn(f32) -> f32) {
    for (opacity, is_scrolled) in [(1.0, false), (0.4, false), (0.0, false), (0.4, true)] {
        let mut layer = showing(&row(&TEXELS));
        layer.set_blend(blend);
        layer.set_opacity(opacity).unwrap();
        if is_scrolled {
            // This moves nothing in a picture one texel high, but takes the shader's other path.
            layer.edit(0).unwrap().set_scroll([0.0, 0.25]);
        }
        let expected = TEXELS.map(|texel| {
            let (texel, backdrop) = (channels(texel), channels(BACKDROP));
            let channel =
                |i: usize| formula(Inputs { source: texel[i], alpha: texel[3], opacity, behind: backdrop[i] });
            Color::from([channel(0), channel(1), channel(2), coverage(texel[3] * opacity)])
        });
        let what = format!("{blend:?} at opacity {opacity}, scrolled: {is_scrolled}");
        assert_image(&draw_over(BACKDROP, GAMMA, [3, 1], &mut layer), &row(&expected), 1, what);
    }
}

#[test]
fn alpha_is_over() {
    assert_blend(Blend::Alpha, |i| i.behind + (i.source - i.behind) * i.alpha * i.opacity, |_| 1.0);
}

#[test]
fn premultiplied_takes_the_colour_as_already_weighted() {
    assert_blend(Blend::Premultiplied, |i| i.source * i.opacity + i.behind * (1.0 - i.alpha * i.opacity), |_| 1.0);
}

#[test]
fn additive_is_weighted_by_alpha() {
    assert_blend(Blend::Additive, |i| i.behind + i.source * i.alpha * i.opacity, |_| 1.0);
}

#[test]
fn one_one_is_faded_only_by_opacity() {
    assert_blend(Blend::OneOne, |i| i.behind + i.source * i.opacity, |_| 1.0);
}

#[test]
fn multiply_changes_nothing_where_it_is_transparent() {
    assert_blend(Blend::Multiply, |i| i.behind * (1.0 + (i.source - 1.0) * i.alpha * i.opacity), |_| 1.0);
}

#[test]
fn opaque_replaces_colour_and_alpha() {
    assert_blend(Blend::Opaque, |i| i.source, |alpha| alpha);
}

#[test]
fn a_custom_blend_gets_the_kind_of_source_it_asks_for() {
    use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};
    for (source, src_factor) in [(Alpha::Straight, BlendFactor::SrcAlpha), (Alpha::Premultiplied, BlendFactor::One)] {
        let color =
            BlendComponent { src_factor, dst_factor: BlendFactor::One, operation: BlendOperation::ReverseSubtract };
        let subtract = Blend::Custom { state: BlendState { color, alpha: BlendComponent::OVER }, source };
        assert_blend(subtract, |i| i.behind - i.source * i.alpha * i.opacity, |_| 1.0);
    }
}

#[test]
fn layers_of_one_atlas_blend_each_in_its_own_way() {
    let atlas = Atlas::new();
    let frame = pack_whole(&atlas, &solid([1, 1], Color::rgba(200, 200, 200, 102)), Turn::Upright);
    let mut layers = [(0.0, Blend::Alpha), (1.0, Blend::OneOne), (2.0, Blend::Additive)].map(|(x, blend)| {
        let mut layer = layer_of(&atlas, [from_corner(frame).at([x, 0.0])]);
        layer.set_blend(blend);
        layer
    });
    assert_image(&draw_over(grey(50), GAMMA, [3, 1], &mut layers), &row(&[110, 250, 130].map(grey)), 1, "three blends");
}

#[test]
fn blend_and_opacity_can_change_between_frames() -> Result {
    let (mut layer, mut canvas) = (showing(&row(&[grey(100)])), Canvas::new(gpu(), [1, 1]));
    canvas.renderer.set_background(grey(50));
    for (blend, opacity, expected) in [(Blend::Alpha, 1.0, 100), (Blend::OneOne, 1.0, 150), (Blend::OneOne, 0.5, 100)] {
        layer.set_blend(blend);
        layer.set_opacity(opacity)?;
        assert_filled(&canvas.draw(&mut layer), grey(expected), 1, format!("{blend:?} at {opacity}"));
    }
    Ok(())
}

#[test]
fn target_alpha_hole() {
    let mut shade = shapes([dot(0, BLACK.with_alpha(0.25))]);
    assert_filled(&draw_over(WHITE, GAMMA, [1, 1], &mut shade), grey(191), 1, "a quarter of black over white");
}

#[test]
fn coverage_adds_up_on_a_transparent_target() {
    let layer = &mut shapes([dot(0, RED.with_alpha(0.5)), dot(0, BLUE.with_alpha(0.5))]);
    assert_filled(&draw_over(CLEAR, GAMMA, [1, 1], &mut *layer), Color::rgba(64, 0, 128, 192), 1, "as stored");
    let image = draw_with(&mut SpriteRenderer::new().with_background(CLEAR), [1, 1], layer);
    assert_filled(&image, Color::rgba(85, 0, 170, 192), 2, "as an image");
}
