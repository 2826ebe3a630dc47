//! A frame of 100,000 sprites in 16 textures: pushing them, and then culling, sorting and staging them.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, ColorSpace, Gpu, Image, PassInfo, RenderingContext, Vec2};
use spriggan_sprite_batch::{Batch, BatchRenderer, Texture};
use spriggan_sprite_store::Sprite;

/// An empty batch, and sprites for it over so many screens each way.
fn scatter(screens: f32) -> (Batch, Vec<(Texture, Vec2)>) {
    let (mut batch, mut random) = (Batch::new(), fastrand::Rng::with_seed(1));
    let textures = Vec::from_iter((0..16).map(|number| {
        let (key, image) = (number.to_string(), Image::from_fn([16, 16], |_, _| Color::WHITE).expect("it is small"));
        batch.textures_mut().replace(&key, image).expect("it has pixels");
        Texture::new(key)
    }));
    let mut position = || Vec2::new(random.f32() * 1920.0, random.f32() * 1080.0) * screens;
    (batch, textures.iter().cycle().take(100_000).map(|texture| (texture.clone(), position())).collect())
}

fn refill(batch: &mut Batch, sprites: &[(Texture, Vec2)], z_per_y: f32) {
    batch.clear();
    batch
        .extend(sprites.iter().map(|(texture, at)| Sprite::new(texture).at(*at).z(at.y * z_per_y)))
        .expect("there is room");
}

fn push(criterion: &mut Criterion) {
    let (mut batch, sprites) = scatter(1.0);
    criterion.bench_function("push/sprites", |bencher| bencher.iter(|| refill(&mut batch, &sprites, 0.0)));
    criterion.bench_function("push/columns", |bencher| {
        bencher.iter(|| {
            batch.clear();
            let mut columns = batch.push_columns(sprites.iter().map(|sprite| &sprite.0)).expect("there is room");
            columns.positions(sprites.iter().map(|sprite| sprite.1));
        });
    });
}

fn prepare(criterion: &mut Criterion) {
    let gpu = Gpu::new().expect("there is an adapter");
    let pass = PassInfo::new([1920, 1080], ColorSpace::Gamma.rgba8_format());
    for (name, screens, z_per_y) in
        [("prepare/by_texture", 1.0, 0.0), ("prepare/by_z", 1.0, 1.0), ("prepare/mostly_culled", 10.0, 1.0)]
    {
        let ((mut batch, mut sprites), mut renderer, mut step) = (scatter(screens), BatchRenderer::new(), 1.0);
        let mut frame = || -> Duration {
            // What has not moved is not uploaded.
            step = -step;
            sprites.iter_mut().for_each(|sprite| sprite.1.x += step);
            refill(&mut batch, &sprites, z_per_y);
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            let stats = gpu.record(&mut encoder, |frame| renderer.prepare(frame, &pass, &mut batch));
            gpu.queue().submit([encoder.finish()]);
            gpu.wait().expect("the device works");
            stats.expect("it can be drawn").prepare_time
        };
        frame();
        criterion.bench_function(name, |bencher| bencher.iter_custom(|frames| (0..frames).map(|_| frame()).sum()));
    }
}

criterion_group!(benches, push, prepare);
criterion_main!(benches);
