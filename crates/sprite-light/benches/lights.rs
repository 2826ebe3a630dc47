//! The CPU's share of lighting a view of 1920×1080, and of asking about light.

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, ColorSpace, Gpu, PassInfo, RenderingContext, Vec2};
use spriggan_sprite_2d::{Contours, Layer, Rect};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_light::{Light2d, LightId, Lights, Occluder, Shadows};
use spriggan_sprite_renderer::SpriteRenderer;
use spriggan_sprite_store::Sprite;

const SCREEN: Vec2 = Vec2::new(1920.0, 1080.0);

fn places(count: usize, seed: u64) -> impl Iterator<Item = Vec2> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(move |_| Vec2::new(random.f32(), random.f32()) * SCREEN)
}

/// Lights like `light` among 500 boxes.
fn scene(count: usize, light: Light2d) -> (Lights, Vec<LightId>) {
    let mut lights = Lights::new();
    for place in places(500, 1) {
        let block = Occluder::rect(Rect::new([-8.0; 2], [16.0; 2])).at(place).rotation(place.x);
        lights.add_occluder(block).expect("it is finite");
    }
    let ids = places(count, 2).map(|place| lights.add(light.at(place)).expect("it is finite")).collect();
    (lights, ids)
}

/// Each light moves by `step` in each frame.
fn measure(criterion: &mut Criterion, gpu: &Gpu, name: &str, (mut lights, ids): (Lights, Vec<LightId>), mut step: f32) {
    let (mut renderer, pass) = (SpriteRenderer::new(), PassInfo::new(SCREEN, ColorSpace::Gamma.rgba8_format()));
    let mut floor = Layer::new(&Atlas::new());
    floor.add(Sprite::rect(Vec2::ZERO, SCREEN, Color::WHITE)).expect("there is room");
    let mut frame = || -> Duration {
        step = -step;
        ids.iter().for_each(|&id| lights.edit(id, |light| light.position.x += step).expect("it is there"));
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let stats = gpu.record(&mut encoder, |frame| renderer.prepare(frame, &pass, lights.on(&mut floor)));
        gpu.queue().submit([encoder.finish()]);
        gpu.wait().expect("the device works");
        stats.expect("the lights draw").prepare_time
    };
    frame();
    criterion.bench_function(name, |bencher| bencher.iter_custom(|frames| (0..frames).map(|_| frame()).sum()));
}

fn lights(criterion: &mut Criterion) {
    let gpu = Gpu::new().expect("there is an adapter");
    let lamp = Light2d::point(Vec2::ZERO, 200.0).shadows(Shadows::Soft(8.0));
    measure(criterion, &gpu, "1000_moving_lights", scene(1000, Light2d::point(Vec2::ZERO, 50.0)), 1.0);
    measure(criterion, &gpu, "64_moving_shadows", scene(64, lamp), 1.0);
    measure(criterion, &gpu, "64_still_shadows", scene(64, lamp), 0.0);

    let (lights, _) = scene(64, lamp);
    criterion.bench_function("brightness_at", |bencher| bencher.iter(|| lights.brightness_at(black_box(SCREEN / 2.0))));
    criterion.bench_function("has_line_of_sight", |bencher| {
        bencher.iter(|| lights.has_line_of_sight(black_box([800.0, 400.0]), [1000.0, 600.0], 1));
    });
    for side in [100, 316] {
        let mut random = fastrand::Rng::with_seed(3);
        let cells = (0..side * side).filter(|_| random.bool()).map(|cell| [(cell % side) as f32, (cell / side) as f32]);
        let squares: Vec<_> = cells.map(|corner| Rect::new(corner, [1.0; 2]).corners()).collect();
        let name = format!("join_{}_cells", squares.len());
        criterion.bench_function(&name, |bencher| bencher.iter(|| Contours::union(squares.iter().copied())));
    }
}

criterion_group!(benches, lights);
criterion_main!(benches);
