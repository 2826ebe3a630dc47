//! What an atlas takes on the GPU, and what adding to it uploads.

use super::*;

const MIB: u64 = 1 << 20;

/// Draws a pixel of each frame, and returns the bytes of texture that that took.
#[track_caller]
fn bytes_to_show(atlas: &Atlas, frames: &[FrameId]) -> u64 {
    let mut canvas = Canvas::new(&roomy_gpu(), [frames.len() as u32, 1]);
    let before = canvas.frame(()).memory.texture_bytes;
    let stats = canvas.frame(&mut swatches(atlas, frames.iter().copied()));
    assert_eq!(stats.draw_calls, 1);
    assert_image(&canvas.image(), &distinct([frames.len() as u32, 1]), 1, "a pixel of each");
    stats.memory.texture_bytes - before
}

#[test]
fn a_mix_of_pages_takes_three_tenths_more_than_its_pixels_and_a_page() {
    let mixes: [&[(usize, [u32; 2])]; 7] = [
        &[(16, [1024, 1024])],
        &[(64, [512, 512])],
        &[(8, [1920, 1080])],
        &[(1, [8192, 64]), (1, [64, 8192])],
        &[(3, [8192, 64]), (2, [64, 8192]), (1, [1024, 1024]), (20, [30, 50])],
        &[(1, [2048, 2048]), (20, [8192, 16])],
        &[(3, [16, 16]), (2, [40, 9])],
    ];
    for mix in mixes {
        let (atlas, sizes) = (Atlas::new(), mix.iter().flat_map(|&(count, size)| vec![size; count]));
        let frames: Vec<_> =
            sizes.clone().zip(0..).map(|(size, n)| atlas.add_image(flat(size, numbered(n))).unwrap()).collect();
        let bytes = sizes.map(|[width, height]| 4 * u64::from(width * height));
        let (taken, allowed) =
            (bytes_to_show(&atlas, &frames), bytes.clone().sum::<u64>() * 13 / 10 + bytes.max().unwrap());
        assert!(taken <= allowed, "{mix:?} took {taken} B, and may take {allowed}");
    }
}

#[test]
fn fonts_that_show_a_letter_each_take_little_and_leave_nothing() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(&private_gpu(), [24, 24]));
    let mut layer = layer_of(&atlas, [dot(23, RED)]);
    let empty = canvas.frame(&mut layer).memory.texture_bytes;
    let mut shown = Vec::new();
    for _ in 0..5 {
        let font = || Font::truetype(&atlas, [dejavu::sans::regular()], Default::default());
        let labels = (0..4).map(|_| Ok(layer.spawn_label([2.0, 2.0], Label::new(&font()?, "W"))?));
        let labels = labels.collect::<Result<Vec<_>>>()?;
        assert!(canvas.frame(&mut layer).memory.texture_bytes - empty <= MIB / 8);
        shown.push(canvas.image());
        labels.into_iter().try_for_each(|label| layer.remove(label).map(drop))?;
        assert_eq!((canvas.frame(&mut layer).memory.texture_bytes, page_count(&atlas)), (empty, 0));
    }
    assert!(shown[0].pixels().contains(&WHITE) && shown.iter().all(|image| *image == shown[0]));
    Ok(())
}

#[test]
fn streaming_uploads_about_each_picture_and_keeps_to_the_budget() -> Result {
    const BYTES: u64 = 256 * 256 * 4;
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(&private_gpu(), [400, 1]));
    let mut layer = swatches(&atlas, [FrameId::SOLID]);
    let empty = canvas.frame(&mut layer).memory.texture_bytes;
    layer.clear();
    for number in 0..400 {
        layer.add(dot(number, WHITE).frame(atlas.add_image(flat([256, 256], numbered(number)))?))?;
        let stats = canvas.frame(&mut layer);
        assert!(stats.texture_upload_bytes == BYTES && stats.upload_bytes <= 2 * BYTES, "{number}: {stats:?}");
        assert!(stats.memory.texture_bytes - empty <= u64::from(number + 1) * BYTES * 13 / 10 + BYTES, "{number}");
        // Nothing can be uploaded again after this, so growth has to be copied.
        atlas.discard_pixels();
    }
    assert_image(&canvas.image(), &distinct([400, 1]), 1, "all of them");
    Ok(())
}

#[test]
fn a_packer_uploads_each_picture_alone_as_its_first_page_fills() -> Result {
    let atlas = Atlas::new();
    let (mut packer, mut layer, mut canvas) =
        (Packer::new(&atlas), Layer::new(&atlas), Canvas::new(&private_gpu(), [150, 1]));
    for number in 0..150 {
        layer.add(dot(number, WHITE).frame(packer.add(&flat([99, 99], numbered(number)))?))?;
        assert_eq!(canvas.frame(&mut layer).texture_upload_bytes, 100 * 100 * 4, "{number}");
    }
    assert_image(&canvas.image(), &distinct([150, 1]), 1, "all of them");
    Ok(())
}

#[test]
fn equal_pages_share_their_pixels_until_one_changes() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(&private_gpu(), [2, 1]));
    let first = atlas.add_image(flat([300, 300], RED))?;
    let alone = canvas.frame(&mut swatches(&atlas, [first; 2])).memory.texture_bytes;
    let heap = heap::live_bytes();
    let second = atlas.add_image(flat([300, 300], RED))?;
    assert!(heap::live_bytes() - heap < 10_000);

    let mut layer = swatches(&atlas, [first, second]);
    let stats = canvas.frame(&mut layer);
    assert_eq!((stats.texture_upload_bytes, stats.memory.texture_bytes), (0, alone));
    atlas.replace_page(0, flat([300, 300], BLUE))?;
    assert_eq!(colors(&mut canvas, &mut layer), [BLUE, RED]);

    let third = atlas.add_image(flat([300, 300], RED))?;
    atlas.remove_image(second)?;
    let mut layer = swatches(&atlas, [first, third]);
    assert_eq!(canvas.frame(&mut layer).texture_upload_bytes, 0);
    assert_eq!(colors(&mut canvas, &mut layer), [BLUE, RED]);
    Ok(())
}

#[test]
fn a_picture_that_a_device_cannot_take_fails_alone() -> Result {
    let gpu =
        limited_gpu(wgpu::Limits { max_texture_dimension_2d: 64, max_texture_array_layers: 2, ..default_limits() });
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(&gpu, [3, 1]));
    let [wide, red] = [flat([20_000, 1], BLUE), flat([64, 64], RED)].map(|image| atlas.add_image(image).unwrap());
    let green = atlas.add_image(flat([64, 64], GREEN))?;
    let mut good = swatches(&atlas, [red, green, FrameId::SOLID]);
    assert_eq!(colors(&mut canvas, &mut good), [RED, GREEN, WHITE]);

    let one_too_many = atlas.add_image(flat([64, 64], YELLOW))?;
    for (frame, needed) in [(wide, 20_000), (one_too_many, 3)] {
        let refusal = canvas.try_frame(&mut swatches(&atlas, [red, frame]));
        assert!(matches!(refusal, Err(DrawError::Gpu(GpuError::OverLimit { needed: said, .. })) if said == needed));
        assert_eq!(colors(&mut canvas, &mut good), [RED, GREEN, WHITE]);
    }
    atlas.remove_image(red)?;
    assert_eq!(colors(&mut canvas, &mut swatches(&atlas, [one_too_many, green])), [YELLOW, GREEN]);
    Ok(())
}

#[test]
fn a_new_device_draws_whatever_has_not_been_discarded() -> Result {
    let atlas = Atlas::new();
    let lost = atlas.add_image(flat([8, 8], RED))?;
    atlas.discard_pixels();
    let (later, mut canvas) = (atlas.add_image(flat([8, 8], GREEN))?, Canvas::new(gpu(), [2, 1]));
    assert_eq!(colors(&mut canvas, &mut swatches(&atlas, [later])), [GREEN]);
    let mut both = swatches(&atlas, [lost, later]);
    assert!(matches!(canvas.try_frame(&mut both), Err(DrawError::Atlas(AtlasError::NoPixels))));
    atlas.replace_page(atlas.unrestorable_pages()[0], flat([8, 8], BLUE))?;
    assert_eq!(colors(&mut canvas, &mut both), [BLUE, GREEN]);
    Ok(())
}

#[test]
fn pages_are_moved_apart_for_a_filter_that_is_not_clamped() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(gpu(), [16, 16]));
    let frames: Vec<_> =
        (0..9).map(|red| atlas.add_image(flat([2, 2], Color::rgb(255 - red, 0, 255))).unwrap()).collect();
    let green = atlas.add_image(flat([2, 2], GREEN))?;
    canvas.frame(&mut swatches(&atlas, frames));
    let mut layer =
        layer_of(&atlas, [from_corner(green).scale(8.0)]).with_sampling(Sampling::LINEAR.clamp_to_frame(false));
    assert!(canvas.draw(&mut layer).pixels().iter().all(|color| color.r == 0 && color.b == 0 && color.g > 60));
    Ok(())
}

#[test]
fn a_compressed_texture_counts_for_its_blocks() -> Result {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (feature, format) = match adapter.features().contains(wgpu::Features::TEXTURE_COMPRESSION_BC) {
        true => (wgpu::Features::TEXTURE_COMPRESSION_BC, wgpu::TextureFormat::Bc7RgbaUnorm),
        false => (wgpu::Features::TEXTURE_COMPRESSION_ETC2, wgpu::TextureFormat::Etc2Rgba8Unorm),
    };
    let wanted = wgpu::DeviceDescriptor { required_features: feature, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
    let gpu = Gpu::from_device(&device, &queue);
    let _texture = gpu.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 16, height: 16, depth_or_array_layers: 1 },
        mip_level_count: 5,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })?;
    assert_eq!(gpu.memory().texture_bytes, (16 + 4 + 1 + 1 + 1) * 16);
    Ok(())
}
