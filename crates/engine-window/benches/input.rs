//! What input costs a frame.

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_window::{
    FixedStep, GamepadReader, Input, TouchPhase, WindowEvent,
    winit::event::{DeviceId, Touch},
};

fn ten_fingers(input: &mut Input, phase: TouchPhase) {
    for id in 0..10 {
        let location = (id as f64 * 40.0, id as f64 * 9.0).into();
        input.handle(&WindowEvent::Touch(Touch { device_id: DeviceId::dummy(), phase, location, force: None, id }));
    }
}

fn input(criterion: &mut Criterion) {
    let (mut input, mut gamepads, mut fixed) = (Input::default(), GamepadReader::new(), FixedStep::per_second(120));
    ten_fingers(&mut input, TouchPhase::Started);
    criterion.bench_function("ten_fingers_move_and_pinch", |bencher| {
        bencher.iter(|| {
            input.end_frame();
            ten_fingers(&mut input, TouchPhase::Moved);
            input.pinch()
        });
    });
    criterion.bench_function("two_fixed_steps", |bencher| {
        bencher.iter(|| {
            fixed.advance(Duration::from_secs(1) / 60, &input);
            while let Some((_, input)) = fixed.next_step() {
                black_box(input.direction());
            }
        });
    });
    criterion.bench_function("poll_gamepads", |bencher| bencher.iter(|| gamepads.poll(&mut input)));
}

criterion_group!(benches, input);
criterion_main!(benches);
