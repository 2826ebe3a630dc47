//! A blend mode gives the same picture directly, through a render texture, and in a float target.

use spriggan::{FrameStats, LayerSlots, LendMut};
use wgpu::TextureFormat::{self, Rgba16Float};

use crate::support::*;

/// A layer that shows what `layers` leave in a texture.
fn through(format: TextureFormat, background: Color, layers: impl LendMut<LayerSlots>) -> Result<Layer> {
    let (texture, atlas) = (RenderTexture::with_format([2, 1], format), Atlas::with_sampling(Sampling::NEAREST));
    let mut renderer = SpriteRenderer::new().with_background(background);
    let _: FrameStats = gpu().render(&texture, |frame| frame.draw(&mut renderer, layers))?;
    Ok(layer_of(&atlas, [from_corner(atlas.add_image(&texture)?)]))
}

fn with_shader(mut layer: Layer, color: &str) -> Result<Layer> {
    layer.set_shader(&SpriteShader::new(&format!("fn fragment(in: SpriteFragment) -> vec4f {{ return {color}; }}"))?);
    Ok(layer)
}

#[test]
fn additive_float() -> Result {
    for (format, blend) in
        [Rgba16Float, LINEAR].into_iter().flat_map(|format| [(format, Blend::Additive), (format, Blend::OneOne)])
    {
        let shown = || through(format, grey(0x40), &mut shapes([dot(0, grey(0x40)); 2]).with_blend(blend));
        for mut layer in [shown()?, with_shader(shown()?, "vec4f(in.texel.rgb, 1.0)")?] {
            assert_image(
                &draw([2, 1], &mut layer),
                &row(&[grey(109), grey(0x40)]),
                1,
                format!("{format:?}, {blend:?}"),
            );
        }
    }
    Ok(())
}

#[test]
fn additive_through_clear() -> Result {
    let glow = || shapes([dot(0, BLACK), dot(1, Color::rgba(200, 0, 0, 128))]).with_blend(Blend::Additive);
    let shown = || through(GAMMA, CLEAR, &mut glow());
    let ways = [
        glow(),
        shown()?,
        with_shader(shown()?, "in.color")?,
        shown()?.with_blend(Blend::OneOne),
        through(GAMMA, CLEAR, &mut shown()?)?,
    ];
    for (way, mut layer) in ways.into_iter().enumerate() {
        assert_image(
            &draw_over(grey(100), GAMMA, [2, 1], &mut layer),
            &row(&[grey(100), Color::rgb(200, 100, 100)]),
            1,
            way,
        );
    }
    let linear = draw_over(grey(100), LINEAR, [2, 1], &mut glow());
    assert_image(
        &draw_over(grey(100), LINEAR, [2, 1], &mut through(Rgba16Float, CLEAR, &mut glow())?),
        &linear,
        1,
        "in floats",
    );
    assert_image(
        &draw([2, 1], &mut through(Rgba16Float, CLEAR, &mut glow())?),
        &draw_over(BLACK, LINEAR, [2, 1], &mut glow()),
        1,
        "across spaces",
    );
    assert_image(
        &gpu()
            .render_image([2, 1], |frame| frame.draw(&mut SpriteRenderer::new().with_background(CLEAR), &mut glow()))?,
        &row(&[CLEAR, Color::rgba(255, 0, 0, 100)]),
        1,
        "as an image",
    );
    Ok(())
}

#[test]
fn a_shadow_darkens_through_a_clear_texture() -> Result {
    let layers = || {
        [
            shapes([dot(1, RED.with_alpha(0.5))]),
            shapes([dot(0, BLACK.with_alpha(0.4)), dot(1, grey(128))]).with_blend(Blend::Multiply),
        ]
    };
    let direct = draw_over(grey(200), GAMMA, [2, 1], &mut layers());
    assert_image(&direct, &row(&[grey(120), Color::rgb(114, 50, 50)]), 1, "directly");
    assert_image(
        &draw_over(grey(200), GAMMA, [2, 1], &mut through(GAMMA, CLEAR, &mut layers())?),
        &direct,
        1,
        "through it",
    );
    Ok(())
}
