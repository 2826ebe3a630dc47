//! Colours in both spaces, from the artist's bytes to the target's.

use spriggan::{ColorSpace, PassInfo};
use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba16Float, Rgba32Float};

use crate::support::*;

const OCHRE: Color = Color::rgb(200, 120, 40);

#[test]
fn srgb_round_trip() -> Result {
    // A texel, a tint on a white texel, a solid, and the background.
    let atlas = Atlas::new();
    let texels = atlas.add_grid(row(&[OCHRE, WHITE]), Grid::new([1, 1]))?;
    let white = from_corner(texels.frame(1)?).at([1.0, 0.0]);
    let mut layer = layer_of(&atlas, [from_corner(texels.frame(0)?), white.tint(OCHRE), dot(2, OCHRE)]);

    let swapped = Color::rgb(40, 120, 200);
    for (format, stored) in [(GAMMA, OCHRE), (LINEAR, OCHRE), (Bgra8Unorm, swapped), (Bgra8UnormSrgb, swapped)] {
        assert_filled(
            &draw_over(OCHRE, format, [4, 1], &mut layer),
            stored,
            1,
            format!("{format:?} as the background"),
        );
        let target = RenderTexture::with_format([3, 1], format);
        gpu().render(&target, |frame| frame.draw(&mut SpriteRenderer::new(), &mut layer))?;
        assert_filled(&gpu().read_image(&target)?, OCHRE, 1, format!("{format:?} over black"));
    }
    Ok(())
}

#[test]
fn every_opaque_level_survives_both_spaces() {
    let ramp = paint([256, 1], |x, _| grey(x as u8));
    for format in [GAMMA, LINEAR] {
        assert_image(&draw_over(MAGENTA, format, [256, 1], &mut showing(&ramp)), &ramp, 1, "texels");
        let mut tints = shapes((0..256).map(|x| dot(x, grey(x as u8))));
        assert_image(&draw_over(MAGENTA, format, [256, 1], &mut tints), &ramp, 1, "tints");
    }
}

#[test]
fn blend_space() -> Result {
    let half_white = Color::rgba(255, 255, 255, 128);
    let mut layer = showing(&row(&[half_white]));
    layer.add(dot(1, half_white))?;
    for (format, space, expected) in [(GAMMA, ColorSpace::Gamma, 128), (LINEAR, ColorSpace::Linear, 188)] {
        assert_eq!(PassInfo::new([2, 1], format).color_space(), space);
        assert_filled(&draw_over(BLACK, format, [2, 1], &mut layer), grey(expected), 1, format!("{space:?}"));
    }
    Ok(())
}

#[test]
fn a_tint_multiplies_and_its_alpha_fades() -> Result {
    let mut layer = showing(&row(&[Color::rgb(200, 100, 250)]));
    layer.edit(0)?.set_tint(Color::rgb(51, 255, 153));
    assert_filled(&draw([1, 1], &mut layer), Color::rgb(40, 100, 150), 1, "opaque");
    layer.edit(0)?.set_tint(Color::rgba(51, 255, 153, 102));
    assert_filled(&draw_over(grey(100), GAMMA, [1, 1], &mut layer), Color::rgb(76, 100, 120), 1, "translucent");
    Ok(())
}

#[test]
fn a_translucent_background_reads_back_as_given() -> Result {
    let glass = Color::rgba(200, 120, 40, 153);
    for format in [GAMMA, LINEAR] {
        let target = RenderTexture::with_format([1, 1], format);
        gpu().render(&target, |frame| frame.clear(glass))?;
        assert_filled(&gpu().read_image(&target)?, glass, 2, format!("{format:?}"));
    }
    Ok(())
}

/// Only for positive, normal numbers.
fn half_to_f32(bytes: &[u8]) -> f32 {
    let bits = u16::from_le_bytes([bytes[0], bytes[1]]);
    (1.0 + f32::from(bits & 0x3ff) / 1024.0) * 2f32.powi(i32::from(bits >> 10) - 15)
}

const OCHRE_LIGHT: [f32; 3] = [0.5776, 0.1878, 0.0212];

#[test]
fn a_half_float_target_holds_linear_light_beyond_white() -> Result {
    let mut layer = showing(&row(&[OCHRE]));
    layer.extend([dot(0, OCHRE); 2])?;
    layer.set_blend(Blend::Additive);
    let target = RenderTexture::with_format([1, 1], Rgba16Float);
    gpu().render(&target, |frame| frame.draw(&mut SpriteRenderer::new(), &mut layer))?;
    for (found, light) in stored_bytes(gpu(), &target).chunks(2).map(half_to_f32).zip(OCHRE_LIGHT) {
        assert!((found / (3.0 * light) - 1.0).abs() < 0.02, "{found} is not three times {light}");
    }
    Ok(())
}

#[test]
fn a_full_float_target_takes_sprites_that_do_not_blend() -> Result {
    let mut layer = showing(&row(&[OCHRE]));
    layer.set_blend(Blend::Opaque);
    let target = RenderTexture::with_format([1, 1], Rgba32Float);
    gpu().render(&target, |frame| frame.draw(&mut SpriteRenderer::new(), &mut layer))?;
    let stored: [f32; 4] = bytemuck::pod_read_unaligned(&stored_bytes(gpu(), &target));
    assert!(stored.iter().zip(OCHRE_LIGHT).all(|(found, light)| (found / light - 1.0).abs() < 0.02), "{stored:?}");
    Ok(())
}
