//! Who holds what, across frames, devices and threads.

use std::{sync::Barrier, thread};

use spriggan::PassInfo;

use crate::support::*;

#[test]
fn a_device_may_die_at_any_point_of_a_frame() -> Result {
    let picture = distinct([8, 8]);
    for (is_wrapped, point) in (0..3).flat_map(|point| [(false, point), (true, point)]) {
        let (device, queue) = host_device();
        let gpu = if is_wrapped { Gpu::from_device(&device, &queue) } else { private_gpu() };
        let (mut layer, mut canvas) = (showing(&picture), Canvas::new(&gpu, [8, 8]));
        canvas.frame(&mut layer);
        let what = format!("wrapped: {is_wrapped}, lost at point {point}");

        // A host's device is the host's to watch, so on one of those a frame need not notice.
        for _ in 0..2 {
            let result = gpu.render(&canvas.target, |frame| {
                for step in 0..3 {
                    if step == point {
                        lose(&gpu);
                    }
                    layer.edit(0).unwrap().set_position(Vec2::ZERO);
                    frame.draw(&mut canvas.renderer, [&mut layer, &mut showing(&picture)])?;
                }
                Ok::<_, spriggan::DrawError>(())
            });
            assert!(is_wrapped || result.is_err(), "{what}");
        }
        assert!(gpu.read_image(&canvas.target).is_err(), "{what}");
        canvas.gpu = crate::support::gpu().clone();
        assert_image(&canvas.draw(&mut layer), &picture, 0, what);
    }
    Ok(())
}

#[test]
fn one_layer_can_alternate_between_two_devices() -> Result {
    let mut layer = shapes([dot(0, BLACK), dot(1, BLACK)]);
    let mut canvases = [gpu().clone(), private_gpu()].map(|gpu| Canvas::new(&gpu, [2, 1]));
    let mut colors = [BLACK; 2];
    for turn in 0..4 {
        colors[turn % 2] = numbered(turn as u32);
        layer.edit(turn % 2)?.set_tint(colors[turn % 2]);
        assert_image(&canvases[turn % 2].draw(&mut layer), &row(&colors), 0, format!("turn {turn}"));
    }
    Ok(())
}

#[test]
fn eight_threads_give_the_serial_result_with_one_atlas_upload() -> Result {
    let atlas = Atlas::new();
    let cells = atlas.add_grid(distinct([64, 8]), Grid::new([8, 8]))?;
    let animate = |gpu: &Gpu, number: usize| {
        let sprite = Sprite::new(cells.frame(number).unwrap());
        let (mut layer, mut canvas) = (Layer::new(&atlas), Canvas::new(gpu, [32, 32]));
        let (mut images, mut texel_bytes) = (Vec::new(), 0);
        for step in 0..12 {
            layer.add(sprite.at([4.0 + 2.0 * step as f32, 8.0 + number as f32]).rotation(step as f32))?;
            texel_bytes += canvas.frame(&mut layer).texture_upload_bytes;
            images.push(canvas.image());
        }
        Result::<_>::Ok((images, texel_bytes))
    };

    let (crowded, start) = (private_gpu(), Barrier::new(8));
    let results = thread::scope(|scope| {
        let run = |number| {
            let (start, animate, crowded) = (&start, &animate, &crowded);
            scope.spawn(move || {
                start.wait();
                animate(crowded, number)
            })
        };
        std::array::from_fn::<_, 8, _>(run).map(|thread| thread.join().unwrap())
    });

    let mut total_texel_bytes = 0;
    for (number, result) in results.into_iter().enumerate() {
        let (images, texel_bytes) = result?;
        total_texel_bytes += texel_bytes;
        for (image, serial) in images.iter().zip(animate(gpu(), number)?.0) {
            assert!(serial.pixels().iter().any(|&color| color != BLACK));
            assert_image(image, &serial, 0, format!("thread {number}"));
        }
    }
    assert_eq!(total_texel_bytes, 64 * 8 * 4);
    Ok(())
}

/// Changes a sprite, an optional column, the atlas and the camera, and has `abandon` prepare that and never submit it.
#[track_caller]
fn assert_no_upload_is_lost(abandon: impl Fn(&mut Canvas, &mut Layer)) -> Result {
    let (mut layer, mut canvas) = (showing(&row(&[RED, GREEN])), Canvas::new(&private_gpu(), [4, 1]));
    abandon(&mut canvas, &mut layer);
    assert_image(&canvas.draw(&mut layer), &row(&[RED, GREEN, BLACK, BLACK]), 0, "after an abandoned first frame");

    layer.edit(0)?.set_position([5.0, 0.0]).set_flip_x(true).set_pivot([0.5, 0.0]);
    layer.atlas().replace_page(0, row(&[BLUE, YELLOW]))?;
    canvas.renderer.set_camera(View::at([2.0, 0.0]));
    abandon(&mut canvas, &mut layer);
    assert_image(&canvas.draw(&mut layer), &row(&[BLACK, BLACK, YELLOW, BLUE]), 0, "after abandoned changes");
    assert_eq!(canvas.frame(&mut layer).upload_bytes, 0);
    Ok(())
}

fn prepared_encoder(canvas: &mut Canvas, layer: &mut Layer) -> wgpu::CommandEncoder {
    let host = HostPass::new(&canvas.gpu, PassInfo::new(canvas.target.size(), GAMMA));
    host.prepare(|frame| canvas.renderer.prepare(frame, &host.info, layer))
}

#[test]
fn a_frame_whose_closure_fails_loses_no_upload() -> Result {
    assert_no_upload_is_lost(|canvas, layer| {
        let result = canvas.gpu.render(&canvas.target, |frame| -> Result {
            frame.draw(&mut canvas.renderer, layer)?;
            Err("the program's own".into())
        });
        assert_eq!(result.unwrap_err().to_string(), "the program's own");
    })
}

#[test]
fn a_host_that_drops_its_encoder_loses_no_upload() -> Result {
    assert_no_upload_is_lost(|canvas, layer| drop(prepared_encoder(canvas, layer)))
}

#[test]
fn a_host_that_drops_its_command_buffer_loses_no_upload() -> Result {
    assert_no_upload_is_lost(|canvas, layer| drop(prepared_encoder(canvas, layer).finish()))
}

#[test]
fn dropping_frees_gpu_memory() -> Result {
    let gpu = private_gpu();
    // Upload memory is pooled, and is let go only after it has been idle for a while.
    let (mut idle_layer, mut idle) = (shapes([dot(0, RED)]), Canvas::new(&gpu, [1, 1]));
    let mut settled_memory = || (0..200).map(|_| idle.frame(&mut idle_layer).memory).last().unwrap();
    let baseline = settled_memory();

    let atlas = Atlas::new();
    let mut layer = layer_of(&atlas, vec![from_corner(atlas.add_image(solid([128, 128], RED))?).scale(0.01); 1000]);
    let mut canvas = Canvas::new(&gpu, [16, 16]);
    let in_use = canvas.frame(&mut layer).memory;

    drop(layer);
    let without_layer = gpu.memory();
    assert!(in_use.buffer_bytes - without_layer.buffer_bytes >= 1000 * 28, "{in_use:?} to {without_layer:?}");
    drop(atlas);
    let without_atlas = gpu.memory();
    assert_eq!(without_layer.texture_bytes - without_atlas.texture_bytes, 128 * 128 * 4);
    drop(canvas.renderer);
    assert!(gpu.memory().buffer_bytes < without_atlas.buffer_bytes);
    drop(canvas.target);
    assert_eq!(settled_memory(), baseline);
    Ok(())
}

#[test]
fn one_renderer_draws_twice_in_a_frame_with_a_new_camera_and_other_layers() -> Result {
    let (mut red, mut green, mut renderer) = (shapes([dot(0, RED)]), showing(&row(&[GREEN])), SpriteRenderer::new());
    for _ in 0..2 {
        let image = gpu().render_image([4, 1], |frame| {
            [(0.0, true), (-1.0, false), (-3.0, true)].into_iter().try_for_each(|(x, is_red)| {
                renderer.set_camera(View::at([x, 0.0]));
                frame.draw(&mut renderer, if is_red { &mut red } else { &mut green })
            })
        })?;
        assert_image(&image, &row(&[RED, GREEN, BLACK, RED]), 0, "three draws");
    }
    Ok(())
}

#[test]
fn each_draw_of_a_layer_shows_it_as_it_was_then() -> Result {
    // One change is copied, a few dozen are scattered by a shader, and growing makes new buffers.
    for (changed, added) in [(1, 0), (40, 0), (40, 9000)] {
        let unseen = dot(0, MAGENTA).at([-9.0, -9.0]);
        let (mut layer, mut canvas) = (shapes(vec![unseen; 8000]), Canvas::new(&private_gpu(), [changed, 3]));
        canvas.frame(&mut layer);
        canvas.gpu.render(&canvas.target, |frame| -> Result {
            for y in 0..3 {
                for x in 0..changed {
                    layer.edit(x as usize * 200)?.set(dot(0, numbered(y * changed + x)).at([x as f32, y as f32]))?;
                }
                frame.draw(&mut canvas.renderer, &mut layer)?;
                layer.extend(vec![unseen; added])?;
            }
            Ok(())
        })?;
        assert_image(&canvas.image(), &distinct([changed, 3]), 0, format!("{changed} changed and {added} added"));
    }
    Ok(())
}
