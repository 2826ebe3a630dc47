//! A device that keeps its arrays in textures, whichever this run's own is. `cargo xtask test --webgl2` runs every other test
//! on one.

use fastrand::Rng;
use spriggan::{
    DrawError, GpuError, Tier,
    extend::{GpuArray, ShaderHook, SlotChange, Tracked},
};

use crate::support::*;

fn webgl2_gpu(side: u32) -> Gpu {
    let gpu = limited_gpu(wgpu::Limits { max_texture_dimension_2d: side, ..wgpu::Limits::downlevel_webgl2_defaults() });
    assert_eq!(gpu.capabilities().tier(), Tier::Textures);
    gpu
}

/// Changes its length, a run of it, or values here and there.
fn change<const WORDS: usize>(random: &mut Rng, column: &mut Tracked<[u32; WORDS]>) {
    let (len, mut values) = (column.len(), random.fork());
    let mut value = || [(); WORDS].map(|()| values.u32(..));
    match random.u8(..4) {
        0 => column.follow(SlotChange::Resize(random.usize(1..16_000)), value()),
        1 if len > 0 => {
            (random.usize(..len)..len).take(random.usize(..3000)).for_each(|slot| column.edit()[slot] = value());
        }
        _ => (random.usize(..9)..len).step_by(random.usize(1..300)).for_each(|slot| column.edit()[slot] = value()),
    }
}

#[test]
fn an_array_holds_its_columns_after_any_changes() -> Result {
    for side in [256, 2048] {
        let (gpu, random, mut array) = (webgl2_gpu(side), &mut Rng::with_seed(side.into()), GpuArray::default());
        let (mut ones, mut threes, mut fives) = Default::default();
        for step in 0..60 {
            change::<1>(random, &mut ones);
            change::<3>(random, &mut threes);
            change::<5>(random, &mut fives);
            let columns = [ones.for_gpu("ones"), threes.for_gpu("threes"), fives.for_gpu("fives")];
            gpu.render(&RenderTexture::new([1, 1]), |frame| array.update(frame, &columns).map(drop))?;
            let words = stored_words(&gpu, array.storage(&gpu).ok_or("no storage")?);
            for (column, start) in columns.iter().zip(array.offsets()) {
                let stored = &bytemuck::cast_slice::<_, u8>(&words)[start as usize..][..column.bytes.len()];
                assert!(stored == column.bytes, "{} at step {step}, with rows of {side}", column.name);
            }
        }
    }
    Ok(())
}

/// Its arrays run over many rows, and the sprites start at every word of a texel.
#[test]
fn every_sprite_of_a_large_layer_has_its_own_place_and_colour() -> Result {
    let (gpu, atlas) = (webgl2_gpu(2048), Atlas::with_sampling(Sampling::NEAREST));
    let (tints, frames) = (|x: u32, y: u32| numbered(x * 7 + y), distinct([50, 20]));
    let grid = atlas.add_grid(frames.clone(), Grid::new([1, 1]))?;
    let (mut layer, mut canvas) = (Layer::new(&atlas), Canvas::new(&gpu, [200, 100]));
    for (x, y) in (0..100).flat_map(|y| (0..200).map(move |x| (x, y))) {
        let sprite = match (x + y) % 2 {
            0 => from_corner(grid.frame((y % 20 * 50 + x % 50) as usize)?),
            _ => dot(0, tints(x, y)),
        };
        layer.add(sprite.at([x as f32, y as f32]))?;
    }
    let expected =
        paint([200, 100], |x, y| if (x + y) % 2 == 0 { pixel(&frames, x % 50, y % 20) } else { tints(x, y) });
    assert_image(&canvas.draw(&mut layer), &expected, 0, "by index");
    layer.enable_y_sort(YSort::default())?;
    assert_image(&canvas.draw(&mut layer), &expected, 0, "sorted");
    Ok(())
}

#[test]
fn a_still_layer_uploads_nothing_and_scattered_changes_a_texel_each() {
    let (mut layer, mut canvas) = (shapes(vec![dot(0, RED); 40_000]), Canvas::new(&webgl2_gpu(2048), [1, 1]));
    canvas.frame(&mut layer);
    assert_eq!(canvas.frame(&mut layer).upload_bytes, 0);
    for changed in [40, 400, 2000] {
        (0..40_000).step_by(40_000 / changed).for_each(|slot| layer.columns_mut().positions[slot].y += 1.0);
        // A texel, and where it goes.
        assert_eq!(canvas.frame(&mut layer).upload_bytes, (16 + 8) * changed as u64);
    }
    layer.columns_mut().positions.fill(Vec2::ONE);
    assert_eq!(canvas.frame(&mut layer).upload_bytes, 8 * 40_000);
}

#[test]
fn a_hook_that_does_not_say_how_far_it_moves_sprites_stops_the_cpu_from_culling() {
    let (mut layer, mut canvas) = (shapes([dot(5000, RED); 9]), Canvas::new(&webgl2_gpu(2048), [1, 1]));
    layer.set_culling(Culling::Always);
    let stats = canvas.frame(&mut layer);
    assert_eq!((stats.culls, stats.draw_calls), (1, 0));

    let wgsl = "fn pull_vertex(quad: ptr<function, Quad>) { (*quad).position.x -= 5000.0; }";
    layer.slots_mut().set_hook(ShaderHook::new("pull", wgsl).vertex());
    assert_eq!(canvas.frame(&mut layer).culls, 0);
    assert_filled(&canvas.image(), RED, 0, "pulled into view");
}

#[test]
fn a_culled_view_follows_an_order_that_replaces_another() -> Result {
    let sprite = |y: f32, z: f32, color| Sprite::rect([0.0, y], [9.0, 9.0], color).z(z);
    let mut layer = shapes([sprite(-1.0, 0.0, RED), sprite(-2.0, 1.0, GREEN), sprite(-3.0, -1.0, BLUE)]);
    let mut canvas = Canvas::new(&webgl2_gpu(2048), [1, 1]);
    layer.set_culling(Culling::Always);
    layer.enable_y_sort(YSort::default())?;
    assert_filled(&canvas.draw(&mut layer), RED, 0, "by y");
    layer.disable_y_sort();
    layer.enable_z_order(ZOrder::Sorted)?;
    assert_filled(&canvas.draw(&mut layer), GREEN, 0, "by z");
    layer.disable_z_order();
    assert_filled(&canvas.draw(&mut layer), BLUE, 0, "by index");
    Ok(())
}

/// However many changes came before, so that no count of them can pass for the last.
#[test]
fn a_culled_view_notices_a_new_column() -> Result {
    let gpu = webgl2_gpu(2048);
    for changes in 0..4u8 {
        let mut layer = shapes([Sprite::new(FrameId::SOLID).at([50.0, 0.0]).size([2.0, 2.0]).tiling([2.0, 2.0]); 9]);
        let mut canvas = Canvas::new(&gpu, [1, 1]);
        layer.set_culling(Culling::Always);
        for change in 0..=changes {
            layer.edit(0)?.set_tiling([3.0 + f32::from(change), 1.0]);
            assert_filled(&canvas.draw(&mut layer), BLACK, 0, "out of view");
        }
        layer.edit(0)?.set_pivot(Vec2::new(25.0, 0.0));
        assert_filled(&canvas.draw(&mut layer), WHITE, 0, format!("by its pivot, after {changes} changes"));
    }
    Ok(())
}

#[test]
fn a_draw_has_eleven_textures_beside_its_arrays() -> Result {
    let (atlas, mask, gpu) = (Atlas::new(), Atlas::new(), webgl2_gpu(2048));
    mask.add_image(solid([1, 1], WHITE))?;
    let hook = (0..8).fold(ShaderHook::new("masks", ""), |hook, number| hook.texture(format!("mask{number}"), &mask));
    let (mut layer, mut canvas) = (Layer::new(&atlas), Canvas::new(&gpu, [1, 1]));
    layer.slots_mut().set_hook(hook);
    let mut add_texture = |color| -> Result<Result<_, DrawError>> {
        let texture = RenderTexture::new([1, 1]);
        gpu.render(&texture, |frame| frame.clear(color))?;
        layer.add(from_corner(atlas.add_image(&texture)?))?;
        Ok(canvas.try_frame(&mut layer).map(|_| pixel(&canvas.image(), 0, 0)))
    };
    // The atlas has one of its own too.
    for color in [RED, GREEN] {
        assert_eq!(add_texture(color)??, color);
    }
    let error = add_texture(WHITE)?.unwrap_err();
    assert!(matches!(error, DrawError::TooMany { count: 12, limit: 11, .. }), "{error}");
    Ok(())
}

#[test]
fn a_custom_shader_that_needs_more_than_its_device_has_is_refused() -> Result {
    let (mut layer, mask) = (shapes([dot(0, RED)]), Atlas::new());
    mask.add_image(solid([1, 1], WHITE))?;
    let wgsl = "fn gather_color(at: Fragment, color: vec4f) -> vec4f { return textureGather(0, mask_texture, mask_sampler, at.point); }";
    layer.slots_mut().set_hook(ShaderHook::new("gather", wgsl).color().texture("mask", &mask));
    let mut canvas = Canvas::new(&webgl2_gpu(2048), [1, 1]);
    // Only that run has OpenGL ES 3.0 behind the limits.
    if is_webgl2() && canvas.gpu.device().adapter_info().backend == wgpu::Backend::Gl {
        let error = canvas.try_frame(&mut layer).unwrap_err();
        assert!(matches!(error, DrawError::Gpu(GpuError::ShaderRefused(_))), "{error}");
    } else {
        assert_filled(&canvas.draw(&mut layer), WHITE, 0, "gathered");
    }
    Ok(())
}

#[test]
fn an_array_that_is_a_texture_says_that_it_is_no_buffer() -> Result {
    let error = GpuArray::default().reserve(&webgl2_gpu(2048), 4)?.as_buffer().unwrap_err();
    assert!(matches!(error, GpuError::Unsupported(_)), "{error}");
    Ok(())
}
