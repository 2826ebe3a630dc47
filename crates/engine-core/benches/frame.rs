//! What a frame costs the CPU before it has any sprites: its submit, its uploads, and reading it back.

use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, Frame, Gpu, GpuError, RenderTexture, wgpu::BufferUsages};

const UPLOAD_BYTES: usize = 4 << 20;

/// Leaves out the wait for the GPU.
fn time_frame(
    gpu: &Gpu,
    target: &RenderTexture,
    fill: impl FnOnce(&mut Frame<'_>) -> Result<(), GpuError>,
) -> Duration {
    let start = Instant::now();
    gpu.render(target, fill).expect("the frame is valid");
    let time = start.elapsed();
    gpu.wait().expect("the device works");
    time
}

fn frames(criterion: &mut Criterion) {
    let (gpu, target) = (Gpu::new().expect("there is an adapter"), RenderTexture::new([64, 64]));
    criterion.bench_function("empty_frame", |bencher| {
        bencher.iter_custom(|frames| {
            (0..frames).map(|_| time_frame(&gpu, &target, |frame| frame.clear(Color::BLACK))).sum()
        });
    });

    let buffer = gpu.create_buffer("uploads", UPLOAD_BYTES as u64, BufferUsages::COPY_DST).expect("it fits");
    let bytes = vec![1; UPLOAD_BYTES];
    for (name, piece) in [("upload/whole", UPLOAD_BYTES), ("upload/1024_pieces", UPLOAD_BYTES / 1024)] {
        let upload = |frame: &mut Frame<'_>| {
            let mut pieces = bytes.chunks(piece).zip((0..).step_by(piece));
            pieces.try_for_each(|(bytes, offset)| frame.upload(&buffer, offset, bytes))
        };
        criterion.bench_function(name, |bencher| {
            bencher.iter_custom(|frames| (0..frames).map(|_| time_frame(&gpu, &target, upload)).sum());
        });
    }

    let screen = RenderTexture::new([1920, 1080]);
    time_frame(&gpu, &screen, |frame| frame.clear(Color::rgba(200, 120, 40, 128)));
    criterion.bench_function("read/premultiplied", |bencher| {
        bencher.iter(|| gpu.read_image(&screen).expect("it is readable"));
    });
    criterion.bench_function("read/straight", |bencher| {
        bencher.iter(|| gpu.read_straight_image(&screen).expect("it is readable"));
    });
}

criterion_group!(benches, frames);
criterion_main!(benches);
