//! What a program sets, it reads back, and what it steps a little at a time gets there.

use std::time::Duration;

use spriggan::{AtlasError, Look};

use crate::support::*;

#[test]
fn stepped_fade() -> Result {
    for (seconds, rate) in [(3, 60), (10, 144), (60, 240)] {
        let (mut layer, step) = (shapes([dot(0, WHITE), dot(1, WHITE)]), 1.0 / (seconds * rate) as f32);
        for _ in 0..seconds * rate / 2 {
            let mut sprite = layer.edit(0)?;
            sprite.set_opacity(sprite.opacity() - step).set_tint(RED).set_flip_y(false).set_frame(FrameId::SOLID)?;
            let look = &mut layer.columns_mut().looks[1];
            look.set_opacity(look.opacity() - step);
        }
        assert!(layer.iter().all(|sprite| (sprite.opacity() - 0.5).abs() < 0.01), "{seconds} s at {rate} Hz");
        assert_image(&draw([2, 1], &mut layer), &row(&[Color::rgb(128, 0, 0), grey(128)]), 2, seconds);
    }
    assert_eq!(size_of::<Look>(), 20);
    Ok(())
}

#[test]
fn an_opacity_reads_back_whatever_else_changes() -> Result {
    let atlas = Atlas::new();
    let cells = atlas.add_grid(solid([256, 256], WHITE), Grid::new([1, 1]))?;
    let mut layer = layer_of(&atlas, [from_corner(cells.frame(9)?)]);
    for opacity in (0..=10_000).map(|step| step as f32 / 10_000.0).chain((0..=255).map(|byte| byte as f32 / 255.0)) {
        let twin = layer.edit(0)?.set_opacity(opacity).set_frame(cells.frame(30_000)?)?.to_sprite();
        assert_eq!((layer.get(0)?.opacity(), layer.edit(0)?.set(twin)?.opacity()), (opacity, opacity));
    }
    // A long index takes some of the room, and none of the opacity may leak into it.
    for number in [32_765, 32_766, 65_535, 3] {
        let mut sprite = layer.edit(0)?;
        sprite.set_opacity(0.61).set_frame(cells.frame(number)?)?.set_opacity(0.4);
        assert!(sprite.frame() == cells.frame(number)? && (sprite.opacity() - 0.4).abs() < 4e-4, "{number}");
        assert_filled(&draw([1, 1], &mut layer), grey(102), 1, number);
    }
    Ok(())
}

#[test]
fn opacity_then_tint() -> Result {
    let plain = Sprite::<Vec2>::new(FrameId::SOLID);
    for tint in [RED, RED.with_alpha(0.5)] {
        assert_eq!(plain.opacity(0.3).tint(tint), plain.tint(tint).opacity(0.3));
    }
    let mut layer = shapes([dot(0, WHITE), dot(1, WHITE.with_alpha(0.2))]);
    assert_eq!(layer.edit(0)?.set_opacity(0.4).set_tint(RED).opacity(), 0.4);
    assert_eq!(layer.edit(1)?.set_tint(GREEN).opacity(), 1.0, "a tint replaces another's alpha");
    assert_image(&draw([2, 1], &mut layer), &row(&[Color::rgb(102, 0, 0), GREEN]), 1, "drawn");
    Ok(())
}

fn mixed_clip(atlas: &Atlas) -> Result<(FrameId, ClipId)> {
    let (tall, wide) = (atlas.add_image(solid([16, 32], RED))?, atlas.add_image(solid([40, 24], GREEN))?);
    Ok((tall, atlas.add_clip(Clip::new([tall, wide, FrameId::EMPTY]).fps(1.0))?))
}

#[test]
fn mixed_size_frames() -> Result {
    let atlas = Atlas::new();
    let (tall, clip) = mixed_clip(&atlas)?;
    for start in [tall, FrameId::EMPTY] {
        let mut layer = layer_of(&atlas, [from_corner(start).stretch([1.5, 0.5])]);
        layer.edit(0)?.play(clip)?;
        for _ in 0..2 {
            for expected in [(0..24, 0..16, RED), (0..60, 0..12, GREEN), (0..0, 0..0, BLACK)] {
                assert_image(&draw([64, 20], &mut layer), &boxes([64, 20], &[expected]), 0, format!("from {start:?}"));
                layer.advance(Duration::from_secs(1));
            }
        }
    }
    Ok(())
}

#[test]
fn a_clip_keeps_a_size_that_is_asked_for() -> Result {
    let atlas = Atlas::new();
    let (tall, clip) = mixed_clip(&atlas)?;
    let mut layer =
        layer_of(&atlas, [tall, FrameId::SOLID, FrameId::EMPTY].map(|frame| Sprite::new(frame).size([8.0, 8.0])));
    layer.edit(0)?.play(Play::new(clip).keep_size())?;
    for index in [1, 2] {
        assert_eq!(layer.edit(index)?.play(clip)?.size(), Vec2::splat(8.0));
    }
    layer.advance(Duration::from_secs(1));
    assert_eq!(
        Vec::from_iter(layer.iter().map(|sprite| sprite.size().to_array())),
        [[8.0, 8.0], [20.0, 6.0], [20.0, 6.0]]
    );
    Ok(())
}

#[test]
fn a_sprite_that_is_stopped_on_a_blank_frame_keeps_its_scale() -> Result {
    let atlas = Atlas::new();
    let (tall, clip) = mixed_clip(&atlas)?;
    let mut layer = layer_of(&atlas, [Sprite::new(tall).scale(2.0)]);
    layer.edit(0)?.play(clip)?;
    layer.advance(Duration::from_secs(2));
    assert_eq!(layer.get(0)?.frame(), FrameId::EMPTY);
    assert_eq!(layer.edit(0)?.stop().set_frame(tall)?.size(), Vec2::new(32.0, 64.0));
    Ok(())
}

#[test]
fn shader_time() -> Result {
    let mut layer = shapes([dot(0, WHITE)]);
    layer.set_shader(&SpriteShader::new("fn fragment(in: SpriteFragment) -> vec4f { return vec4f(fract(in.time), 0.5 + sin(in.time) / 2.0, 0.0, 1.0); }")?);
    let (mut canvas, month) = (Canvas::new(gpu(), [1, 1]), Duration::from_secs(30 * 24 * 3600));
    layer.advance(month);
    for frame in 1..60 {
        layer.advance(Duration::from_secs(1) / 60);
        let seconds = f64::from(frame) / 60.0;
        let wave = 0.5 + (month.as_secs_f64() + seconds).sin() / 2.0;
        let Color { r, g, .. } = pixel(&canvas.draw(&mut layer), 0, 0);
        // The sine has lost a thousandth of a radian each time that the clock started again.
        assert!(
            (f64::from(r) - seconds * 255.0).abs() < 1.5 && (f64::from(g) - wave * 255.0).abs() < 32.0,
            "frame {frame}: {r}, {g}"
        );
    }
    assert!(layer.shader_time()? > month);
    Ok(())
}

#[test]
fn a_hosted_depth_reads_back() -> Result {
    let mut layer = shapes([dot(0, RED)]);
    layer.enable_hosting(Hosting::TEST)?;
    for depth in [0.0, 1e-9, 0.1, 0.7, 1.0] {
        layer.set_depth(0, depth)?;
        assert_eq!(layer.depth(0)?, depth);
    }
    Ok(())
}

#[test]
fn unsuitable_texture() -> Result {
    for format in [wgpu::TextureFormat::Depth32Float, wgpu::TextureFormat::R32Float, wgpu::TextureFormat::Rgba8Uint] {
        let (atlas, texture) = (Atlas::new(), RenderTexture::with_format([2, 2], format));
        assert!(matches!(atlas.add_image(&texture), Err(AtlasError::UnsuitableTexture(_))), "{format:?}");
        let frame = atlas.add_image(solid([2, 2], GREEN))?;
        assert!(matches!(atlas.replace_page(0, &texture), Err(AtlasError::UnsuitableTexture(_))), "{format:?}");
        assert!(matches!(Textures::new().replace("depth", &texture), Err(AtlasError::UnsuitableTexture(_))));
        assert_filled(&draw([2, 2], &mut layer_of(&atlas, [from_corner(frame)])), GREEN, 0, "afterwards");
    }
    Ok(())
}
