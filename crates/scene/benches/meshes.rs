//! The CPU's share of getting 1,000 meshes ready, under a camera that turns.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, ColorSpace, DepthInfo, Gpu, PassInfo, RenderingContext, wgpu};
use spriggan_scene::{Camera, Mesh, SceneView};

fn prepare(criterion: &mut Criterion) {
    let gpu = Gpu::new().expect("there is an adapter");
    let depth = DepthInfo::reversed(wgpu::TextureFormat::Depth32Float);
    let pass = PassInfo::new([1920, 1080], ColorSpace::Gamma.rgba8_format()).depth(Some(depth));
    let camera = |yaw| Camera::perspective(0.8, 0.1, 1000.0).orbiting([20.0, 0.0, 12.0], yaw, 0.3, 80.0);
    for (name, alpha) in [("opaque", 255), ("transparent", 128)] {
        let block = Mesh::cuboid([0.5; 3]).color(Color::rgba(200, 120, 40, alpha));
        let mut meshes =
            Vec::from_iter((0..1000).map(|cell| block.clone().at([cell % 40, 0, cell / 40].map(f64::from))));

        let (mut view, mut yaw) = (SceneView::new(camera(0.0)), 0.0);
        let mut frame = || -> Duration {
            yaw += 0.01;
            view.set_camera(camera(yaw));
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            let stats = gpu.record(&mut encoder, |frame| view.prepare(frame, &pass, &mut meshes));
            gpu.queue().submit([encoder.finish()]);
            gpu.wait().expect("the device works");
            stats.expect("it can be drawn").prepare_time
        };
        frame();
        criterion.bench_function(name, |bencher| bencher.iter_custom(|frames| (0..frames).map(|_| frame()).sum()));
    }
}

criterion_group!(benches, prepare);
criterion_main!(benches);
