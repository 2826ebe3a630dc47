//! What a camera and a HUD's pins cost in each frame.

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::Color;
use spriggan_sprite_2d::{Layer, Rect};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_camera::{CameraRig, Edge, Pins, Resolution};
use spriggan_sprite_store::{Sprite, SpriteError};

fn measure(criterion: &mut Criterion) -> Result<(), SpriteError> {
    let mut camera = CameraRig::new(Resolution::extend([400.0, 225.0]).pixel_art())?
        .with_bounds(Rect::new([0.0, 0.0], [1e6, 1e3]))?
        .with_dead_zone([32.0, 24.0])?
        .with_smoothing(0.1)?;
    camera.resize([1920.0, 1080.0], 1.0)?;
    let mut x = 0.0;
    criterion.bench_function("camera/follow and show", |bencher| {
        bencher.iter(|| {
            x = (x + 1.5) % 1e6;
            camera.follow([x, 500.0], Duration::from_millis(16)).map(|()| camera.screen())
        });
    });

    let mut hud = Layer::new(&Atlas::new());
    for slot in hud.extend([Sprite::rect([0.0, 0.0], [8.0, 8.0], Color::WHITE); 1000])? {
        hud.pin(slot, Edge::BottomRight, [-(slot as f32), -8.0])?;
    }
    criterion.bench_function("camera/1,000 still pins", |bencher| {
        bencher.iter(|| hud.place_pins(black_box(camera.hud_bounds())));
    });
    Ok(())
}

criterion_group!(benches, run);
criterion_main!(benches);

fn run(criterion: &mut Criterion) {
    measure(criterion).expect("the settings are in range");
}
