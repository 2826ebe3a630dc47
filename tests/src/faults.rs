//! Bad input gives a typed error or no picture, never a panic, and what follows it is unharmed.

use spriggan::{AtlasError, DepthInfo, DrawError, GpuError, PassInfo};
use wgpu::{TextureFormat, TextureUsages};

use crate::support::*;

#[test]
fn zero_size_target() -> Result {
    let (picture, mut renderer) = (distinct([64, 64]), SpriteRenderer::new());
    let mut layer = showing(&picture);
    for size in [[64, 64], [0, 0], [64, 0], [64, 64]] {
        let image = draw_with(&mut renderer, size, &mut layer);
        if size == [64, 64] {
            assert_image(&image, &picture, 0, "with an area");
        } else {
            assert!(image.pixels().is_empty());
            let host = HostPass::new(gpu(), PassInfo::new([1, 1], GAMMA));
            let encoder = host.prepare(|frame| renderer.prepare(frame, &PassInfo::new(size, GAMMA), &mut layer));
            assert_filled(&host.render(encoder, BLUE, |pass| renderer.render(pass)), BLUE, 0, "in a host's pass");
        }
    }
    Ok(())
}

#[test]
fn texture_limits() -> Result {
    let limits = wgpu::Limits { max_texture_dimension_2d: 2048, max_texture_array_layers: 256, ..default_limits() };
    let mut canvas = Canvas::new(&limited_gpu(limits), [2048, 4]);
    let widest = distinct([2048, 4]);
    assert_image(&canvas.draw(&mut showing(&widest)), &widest, 0, "at the limit");

    let error = canvas.try_frame(&mut showing(&distinct([2049, 4]))).unwrap_err();
    assert!(matches!(error, DrawError::Gpu(GpuError::OverLimit { needed: 2049, limit: 2048, .. })), "{error:?}");
    assert!(error.to_string().contains("2049") && error.to_string().contains("2048"), "{error}");
    assert_eq!(Atlas::new().add_image(solid([0, 4], RED)), Err(AtlasError::EmptyPage(UVec2::new(0, 4))));

    let mut tiles = Layer::new(&Atlas::new());
    for number in 0..300 {
        let tile = tiles.atlas().add_image(solid([16, 16], numbered(number)))?;
        tiles.add(from_corner(tile).at([number as f32 * 4.0, 0.0]).scale(0.25))?;
    }
    let expected = paint([2048, 4], |x, _| if x < 1200 { numbered(x / 4) } else { BLACK });
    assert_image(&canvas.draw(&mut tiles), &expected, 1, "300 tiles");
    Ok(())
}

#[test]
fn nan_position() -> Result {
    let atlas = Atlas::new();
    let sprite = Sprite::new(atlas.add_image(distinct([9, 9]))?);
    let sound = |i: u32| sprite.at([(i % 10 * 6) as f32, (i / 10 * 6) as f32]).tint(numbered(i)).rotation(i as f32);
    let (nan, infinity) = (f32::NAN, f32::INFINITY);
    let nowhere = [[nan, 9.0], [9.0, nan], [infinity, 9.0], [9.0, -infinity], [-infinity, infinity]];
    let spoil = |i: u32| if i.is_multiple_of(7) { sound(i).at(nowhere[i as usize % 5]) } else { sound(i) };

    for snaps in [false, true] {
        let mut layers =
            [layer_of(&atlas, (0..100).map(spoil)), layer_of(&atlas, (0..100).filter(|i| i % 7 != 0).map(sound))];
        layers.iter_mut().for_each(|layer| layer.set_snaps_to_pixels(snaps));
        let [spoiled, clean] = layers.each_mut().map(|layer| draw([64, 64], layer));
        assert_ne!(pixel(&clean, 6, 6), BLACK);
        assert_image(&spoiled, &clean, 0, format!("snapping: {snaps}"));
        assert_eq!(layers[0].bounds(), layers[1].bounds());
    }
    Ok(())
}

#[test]
fn a_sprite_with_a_senseless_size_or_rotation_is_not_drawn() {
    let blot = Sprite::new(FrameId::SOLID).at([1.0, 0.5]).size([9.0, 9.0]).tint(MAGENTA);
    let spoiled =
        [f32::NAN, f32::INFINITY].map(|bad| [blot.size([bad, 9.0]), blot.size([9.0, bad]), blot.rotation(bad)]);
    let mut layer = shapes([dot(0, RED), blot.size([0.0, 9.0])].into_iter().chain(spoiled.into_iter().flatten()));
    assert_image(&draw([2, 1], &mut layer), &row(&[RED, BLACK]), 0, "only the sound one");
}

#[test]
fn a_pass_that_cannot_exist_is_an_error() {
    let mut canvas = Canvas::new(&private_gpu(), [1, 1]);
    let (mut layer, sound) = (shapes([dot(0, RED)]), PassInfo::new([1, 1], GAMMA));
    let passes = [
        sound.samples(0),
        sound.samples(3),
        sound.depth(DepthInfo::standard(GAMMA)),
        PassInfo::new([1, 1], TextureFormat::Depth32Float),
        PassInfo::new([1, 1], TextureFormat::Rgba8Uint),
        PassInfo::new([1, 1], TextureFormat::Bc1RgbaUnorm),
    ];
    for pass in passes {
        let mut encoder = canvas.gpu.device().create_command_encoder(&Default::default());
        let result = canvas.gpu.record(&mut encoder, |frame| canvas.renderer.prepare(frame, &pass, &mut layer));
        assert!(matches!(result, Err(DrawError::Gpu(GpuError::Refused(_)))), "{pass:?} gave {result:?}");
        // A host may carry on regardless.
        canvas.gpu.queue().submit([encoder.finish()]);
        assert_filled(&canvas.draw(&mut layer), RED, 0, format!("after {pass:?}"));
    }
}

#[test]
fn a_target_that_cannot_be_drawn_to_is_an_error() {
    let (gpu, mut layer, mut renderer) = (private_gpu(), shapes([dot(0, RED)]), SpriteRenderer::new());
    let mut refusal =
        |target: &dyn spriggan::AsTarget| match gpu.render(target, |frame| frame.draw(&mut renderer, &mut layer)) {
            Err(DrawError::Gpu(error)) => error,
            other => panic!("{other:?}"),
        };
    let texture = |samples, usage| host_texture(&gpu, [1, 1], GAMMA, samples, usage);
    assert!(matches!(refusal(&texture(1, TextureUsages::COPY_DST)), GpuError::UnsuitableTexture(_)));
    assert!(matches!(refusal(&texture(4, TextureUsages::RENDER_ATTACHMENT)), GpuError::UnsuitableTexture(_)));
    assert!(matches!(refusal(&RenderTexture::new([1 << 20, 1])), GpuError::OverLimit { .. }));
    // Mesa's OpenGL ES can blend full floats.
    let full_floats = (!is_webgl2()).then_some(TextureFormat::Rgba32Float);
    for format in [TextureFormat::Depth32Float, TextureFormat::Rgb9e5Ufloat].into_iter().chain(full_floats) {
        assert!(matches!(refusal(&RenderTexture::with_format([1, 1], format)), GpuError::Refused(_)), "{format:?}");
    }
    let destroyed = texture(1, TextureUsages::RENDER_ATTACHMENT);
    destroyed.destroy();
    assert!(matches!(refusal(&destroyed), GpuError::Refused(_)));

    let depth = RenderTexture::with_format([1, 1], TextureFormat::Depth32Float);
    assert!(matches!(gpu.render(&depth, |frame| frame.clear(RED)), Err(GpuError::Refused(_))));
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    assert!(matches!(gpu.record(&mut encoder, |frame| frame.clear(RED)), Err(GpuError::NoTarget)));
    drop(encoder);
    assert_filled(&Canvas::new(&gpu, [1, 1]).draw(&mut layer), RED, 0, "afterwards");
}

fn gpu_with_small_buffers() -> Gpu {
    limited_gpu(match is_webgl2() {
        true => wgpu::Limits { max_texture_dimension_2d: 64, ..default_limits() },
        false => wgpu::Limits { max_storage_buffer_binding_size: 1 << 16, ..default_limits() },
    })
}

#[test]
fn more_sprites_than_a_buffer_holds_is_an_error_until_some_are_removed() {
    let (mut layer, mut canvas) = (shapes(vec![dot(0, RED); 5000]), Canvas::new(&gpu_with_small_buffers(), [1, 1]));
    let error = canvas.try_frame(&mut layer).unwrap_err();
    assert!(matches!(error, DrawError::Gpu(GpuError::OverLimit { limit: 65536, .. })), "{error:?}");
    layer.retain(|sprite| sprite.index() < 3000);
    assert_filled(&canvas.draw(&mut layer), RED, 0, "with fewer");
}

#[test]
fn spare_capacity_alone_is_never_over_a_limit() -> Result {
    let (mut layer, mut canvas) = (shapes([]), Canvas::new(&gpu_with_small_buffers(), [3, 1]));
    layer.reserve(100_000)?;
    for (x, color) in (0..).zip([RED, GREEN, BLUE]) {
        layer.add(dot(x, color).tiling([2.0, 2.0]))?;
        canvas.try_frame(&mut layer)?;
    }
    assert_image(&canvas.image(), &row(&[RED, GREEN, BLUE]), 0, "three sprites with optional columns");

    // 1,300 frames fit in the table's buffer, but not with a quarter to spare.
    let atlas = Atlas::new();
    let last = atlas.add_grid(solid([50, 26], RED), Grid::new([1, 1]))?.frame(1299)?;
    assert_filled(&canvas.draw(&mut layer_of(&atlas, [from_corner(last).scale(3.0)])), RED, 0, "many frames");
    Ok(())
}
