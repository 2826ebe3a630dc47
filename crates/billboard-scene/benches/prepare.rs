//! The CPU's share of getting 100,000 billboards ready. Only blended ones under a camera that turns are sorted again.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_billboard::Billboards;
use spriggan_billboard_scene::BillboardsInScene;
use spriggan_engine_core::{ColorSpace, DepthInfo, Gpu, PassInfo, RenderingContext, wgpu};
use spriggan_scene::{Camera, SceneView};
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::Sprite;

fn prepare(criterion: &mut Criterion) {
    let gpu = Gpu::new().expect("there is an adapter");
    let depth = DepthInfo::reversed(wgpu::TextureFormat::Depth32Float);
    let pass = PassInfo::new([1920, 1080], ColorSpace::Gamma.rgba8_format()).depth(Some(depth));
    let camera = |yaw| Camera::perspective(0.8, 0.1, 1000.0).orbiting([50.0; 3], yaw, 0.3, 200.0);
    for (name, cutoff, turn) in
        [("still", None, 0.0), ("turning/blended", None, 0.01), ("turning/cutout", Some(0.5), 0.01)]
    {
        let (mut system, mut random) = (Billboards::new(&Atlas::new()), fastrand::Rng::with_seed(1));
        system.set_cutoff(cutoff).expect("it is in range");
        let billboards = (0..100_000)
            .map(|_| Sprite::new(FrameId::SOLID).size([1.0, 1.0]).at([(); 3].map(|()| random.f64() * 100.0)));
        system.extend(billboards).expect("there is room");

        let (mut view, mut yaw) = (SceneView::new(camera(0.0)), 0.0);
        let mut frame = || -> Duration {
            yaw += turn;
            view.set_camera(camera(yaw));
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            let stats = gpu.record(&mut encoder, |frame| view.prepare(frame, &pass, system.in_scene()));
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
