//! The CPU's share of keeping 10,000 sprites over their points of the world.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{ColorSpace, DepthInfo, Gpu, PassInfo, RenderingContext, wgpu};
use spriggan_scene::{Camera, SceneView};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_scene::{Anchor, Anchored, Hosted, Hosting};
use spriggan_sprite_store::Sprite;

fn prepare(criterion: &mut Criterion) {
    let gpu = Gpu::new().expect("there is an adapter");
    let depth = DepthInfo::reversed(wgpu::TextureFormat::Depth32Float);
    let pass = PassInfo::new([1920, 1080], ColorSpace::Gamma.rgba8_format()).depth(Some(depth));
    let camera = |yaw| Camera::perspective(0.8, 0.1, 1000.0).orbiting([50.0, 0.0, 50.0], yaw, 0.3, 200.0);
    for (name, turn) in [("still", 0.0), ("turning", 0.01)] {
        let mut plates = Layer::new(&Atlas::new());
        plates.enable_hosting(Hosting::TEST).expect("it has no other order");
        for cell in 0..10_000 {
            let plate = plates.add(Sprite::new(FrameId::SOLID)).expect("there is room");
            plates.set_anchor(plate, Anchor::at([cell % 100, 0, cell / 100].map(f64::from))).expect("it exists");
        }

        let (mut view, mut yaw) = (SceneView::new(camera(0.0)), 0.0);
        let mut frame = || -> Duration {
            yaw += turn;
            view.set_camera(camera(yaw));
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            let stats = gpu.record(&mut encoder, |frame| view.prepare(frame, &pass, plates.in_scene()));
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
