//! What a sort costs. `whole` runs both methods to the end of the GPU's work, uploads included: `SortMethod::Auto`
//! should change sides where they cross.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::{BenchmarkId, Criterion, Throughput};
use spriggan_engine_core::{Frame, Gpu, GpuError, wgpu::BufferUsages};
use spriggan_sprite_sort::{CpuSorter, GpuSortInput, GpuSorter, SortInput, SortMethod, Sorter, float_key};

const COUNTS: [usize; 6] = [1_000, 10_000, 30_000, 100_000, 300_000, 1_000_000];
const SCREEN_HEIGHT: f32 = 1080.0;

/// Sprites that wander up and down a screen, so that no two sorts see the same keys.
struct Crowd {
    random: fastrand::Rng,
    ys: Vec<f32>,
    keys: Vec<u32>,
}

impl Crowd {
    fn new(count: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let ys = (0..count).map(|_| random.f32() * SCREEN_HEIGHT).collect();
        Self { random, ys, keys: Vec::new() }
    }

    fn keys(&mut self) -> &[u32] {
        self.keys.clear();
        self.keys.extend(self.ys.iter().map(|&y| float_key(y)));
        &self.keys
    }

    /// Times making the keys and sorting them, but not moving the sprites.
    fn time(&mut self, frames: u64, mut sort: impl FnMut(&[u32])) -> Duration {
        let frame = |_| {
            for y in &mut self.ys {
                let moved = *y + self.random.f32() * 4.0 - 2.0;
                *y = moved.abs().min(2.0 * SCREEN_HEIGHT - moved);
            }
            let start = Instant::now();
            sort(self.keys());
            start.elapsed()
        };
        (0..frames).map(frame).sum()
    }
}

fn run_to_completion(gpu: &Gpu, record: impl FnOnce(&mut Frame<'_>) -> Result<(), GpuError>) {
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    gpu.record(&mut encoder, record).expect("the frame records");
    gpu.queue().submit([encoder.finish()]);
    gpu.wait().expect("the device lives");
}

fn cpu(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("cpu");
    let mut sorter = CpuSorter::default();
    for count in COUNTS {
        let mut crowd = Crowd::new(count);
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::new("slightly_moved", count), |bencher| {
            bencher.iter_custom(|frames| crowd.time(frames, |keys| _ = black_box(sorter.sort(SortInput::new(keys)))));
        });
    }

    let mut crowd = Crowd::new(10_000);
    let mut slots: Vec<u32> = (0..10_000).collect();
    crowd.random.shuffle(&mut slots);
    group.throughput(Throughput::Elements(10_000));
    group.bench_function("slightly_moved_in_sequence/10000", |bencher| {
        bencher.iter_custom(|frames| {
            crowd.time(frames, |keys| _ = black_box(sorter.sort(SortInput::new(keys).in_sequence(&slots, 0))))
        });
    });
    let clustered = slots.iter().map(|slot| [0, 1 << 11, u32::MAX][(slot % 3) as usize]).collect();
    for (name, keys) in
        [("equal", vec![7; 10_000]), ("reversed", (0..10_000).rev().collect()), ("clustered", clustered)]
    {
        group.bench_function(BenchmarkId::new(name, 10_000), |bencher| {
            bencher.iter(|| _ = black_box(sorter.sort(SortInput::new(&keys))));
        });
    }
}

fn whole(criterion: &mut Criterion, gpu: &Gpu) {
    let mut group = criterion.benchmark_group("whole");
    for count in COUNTS {
        for (name, method) in [("cpu", SortMethod::Cpu), ("gpu", SortMethod::Gpu)] {
            let (mut crowd, mut sorter) = (Crowd::new(count), Sorter::default());
            sorter.set_method(method);
            let mut sort = |keys: &[u32]| run_to_completion(gpu, |frame| sorter.sort(frame, SortInput::new(keys)));
            group.throughput(Throughput::Elements(count as u64));
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter_custom(|frames| crowd.time(frames, &mut sort));
            });
        }
    }
}

/// The dispatches alone, from recording to completion.
fn keys_on_gpu(criterion: &mut Criterion, gpu: &Gpu) {
    let mut group = criterion.benchmark_group("keys_on_gpu");
    for count in COUNTS {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST;
        let keys = gpu.create_buffer("keys", 4 * count as u64, usage).expect("the keys fit");
        run_to_completion(gpu, |frame| frame.upload(&keys, 0, bytemuck::cast_slice(Crowd::new(count).keys())));
        let mut sorter = GpuSorter::default();
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::from_parameter(count), |bencher| {
            bencher.iter(|| run_to_completion(gpu, |frame| sorter.sort(frame, GpuSortInput::new(&keys, count))));
        });
    }
}

fn main() -> Result<(), GpuError> {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    cpu(&mut criterion);
    let gpu = Gpu::new()?;
    eprintln!("GPU: {}", gpu.device().adapter_info().name);
    whole(&mut criterion, &gpu);
    keys_on_gpu(&mut criterion, &gpu);
    criterion.final_summary();
    Ok(())
}
