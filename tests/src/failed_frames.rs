//! A frame that fails affects only itself.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use spriggan::{DrawError, GpuError, SortMethod};

use crate::support::*;

fn fail_after_drawing(canvas: &mut Canvas, layers: &mut [&mut Layer]) {
    let failed = canvas.gpu.render(&canvas.target, |frame| {
        frame.draw(&mut canvas.renderer, layers)?;
        Err(DrawError::Gpu(GpuError::NoTarget))
    });
    assert!(matches!(failed, Err(DrawError::Gpu(GpuError::NoTarget))));
}

#[test]
fn failed_frame_elsewhere() -> Result {
    let (gpu, is_done) = (private_gpu(), AtomicBool::new(false));
    let post = |y, color| Sprite::rect([0.0, y], [1.0, 100.0], color).pivot([0.0, 0.5]);
    let (mut sorted, mut still) = (shapes([post(2.0, GREEN), post(1.0, MAGENTA)]), shapes(vec![dot(1, BLUE); 200]));
    sorted.enable_y_sort(YSort::default())?;
    let mut canvas = Canvas::new(&gpu, [2, 1]);
    canvas.frame(&mut still);

    let frames: Vec<_> = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                _ = gpu.render(&RenderTexture::new([0, 0]), |_| Err(GpuError::NoTarget));
            }
        });
        let frame = |number: u32| {
            sorted.set_sort_method(if number.is_multiple_of(25) { SortMethod::Gpu } else { SortMethod::Cpu }).ok()?;
            sorted.edit(0).ok()?.set_position([0.0, 2.0 + (number % 7) as f32]);
            let uploaded = canvas.try_frame([&mut sorted, &mut still]).ok()?.instance_upload_bytes;
            Some((canvas.image(), uploaded))
        };
        let frames = (0..200).map(frame).collect();
        is_done.store(true, Relaxed);
        frames
    });
    for (number, (image, uploaded)) in frames.into_iter().map(Option::unwrap).enumerate() {
        assert_image(&image, &row(&[GREEN, BLUE]), 0, number);
        assert!(uploaded < 100, "frame {number} uploaded {uploaded} B");
    }
    Ok(())
}

#[test]
fn only_what_a_failed_frame_uploaded_is_uploaded_again() -> Result {
    let (mut changed, mut still) = (shapes([dot(0, RED)]), shapes(vec![dot(1, BLUE); 200]));
    let mut canvas = Canvas::new(gpu(), [2, 1]);
    canvas.frame([&mut changed, &mut still]);
    for color in [GREEN, YELLOW, WHITE] {
        changed.edit(0)?.set_tint(color);
        fail_after_drawing(&mut canvas, &mut [&mut changed, &mut still]);
        assert!(canvas.frame([&mut changed, &mut still]).instance_upload_bytes < 100);
        assert_image(&canvas.image(), &row(&[color, BLUE]), 0, "after the failure");
    }
    Ok(())
}
