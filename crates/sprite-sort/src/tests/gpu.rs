use fastrand::Rng;
use spriggan_engine_core::{
    Frame, FrameStats, Gpu, GpuBuffer, GpuError, GpuOptions,
    wgpu::{self, BufferUsages, Limits},
};

use super::{sequence, shapes};
use crate::{CpuSorter, GpuSortInput, GpuSorter, SortInput, SortMethod, Sorter, kernels};

const TILE: usize = kernels::TILE as usize;
const METHODS: [SortMethod; 2] = [SortMethod::Cpu, SortMethod::Gpu];

fn gpu_with(limits: Limits) -> Gpu {
    Gpu::with_options(&GpuOptions::default().limits(limits)).expect("these tests need a GPU adapter")
}

fn gpu() -> Gpu {
    gpu_with(Limits::defaults())
}

fn sorter(method: SortMethod) -> Sorter {
    let mut sorter = Sorter::default();
    sorter.set_method(method);
    sorter
}

fn submit(gpu: &Gpu, record: impl FnOnce(&mut Frame<'_>) -> Result<(), GpuError>) -> Result<FrameStats, GpuError> {
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    let stats = gpu.record(&mut encoder, record);
    gpu.queue().submit([encoder.finish()]);
    stats
}

/// The first words of a buffer, as they were at one point of a frame.
struct Snapshot(GpuBuffer, usize);

impl Snapshot {
    fn take(frame: &mut Frame<'_>, array: &spriggan_gpu_array::ArrayStorage, words: usize) -> Self {
        let size = 4 * words.max(1) as u64;
        let copy = frame.gpu().create_buffer("copy", size, BufferUsages::MAP_READ | BufferUsages::COPY_DST).unwrap();
        frame.encoder().copy_buffer_to_buffer(array.as_buffer().unwrap(), 0, &copy, 0, size);
        Self(copy, words)
    }

    fn read(self, gpu: &Gpu) -> Vec<u32> {
        bytemuck::cast_slice(&pollster::block_on(gpu.read_buffer(&self.0)).unwrap())[..self.1].to_vec()
    }
}

/// Sorts all of `inputs` in one frame, and compares each order with the CPU's.
#[track_caller]
fn check(gpu: &Gpu, sorter: &mut Sorter, inputs: &[SortInput<'_>], what: &str) -> FrameStats {
    let mut snapshots = Vec::new();
    let stats = submit(gpu, |frame| {
        for &input in inputs {
            sorter.sort(frame, input)?;
            snapshots.push(Snapshot::take(frame, sorter.order(gpu).unwrap(), input.slot_count()));
        }
        Ok(())
    });
    for (index, (snapshot, &input)) in snapshots.into_iter().zip(inputs).enumerate() {
        assert!(snapshot.read(gpu) == CpuSorter::default().sort(input), "{what}: sort {index}, {:?}", sorter.method());
    }
    stats.unwrap()
}

#[test]
fn the_order_is_the_cpus_around_every_boundary() {
    let (gpu, mut sorter, mut random) = (gpu(), sorter(SortMethod::Gpu), Rng::with_seed(3));
    for count in [0, 1, 2, 17, 127, 257, TILE - 1, TILE, TILE + 1, 5 * TILE + 3, 2 * TILE] {
        for (shape, keys) in shapes(count, &mut random) {
            let input = SortInput::new(&keys);
            let slots = sequence(random.usize(..=2 * count + 1), count, &mut random);
            let inputs = [input, input.in_sequence(&slots, random.u64(..))];
            assert_eq!(check(&gpu, &mut sorter, &inputs, &format!("{count} {shape}")).sorts, 2);
        }
    }
}

fn check_many(count: usize) {
    let mut random = Rng::with_seed(4);
    let keys: Vec<u32> = (0..count).map(|_| random.u32(..) & 0xf3f0_3c8f).collect();
    check(&gpu(), &mut sorter(SortMethod::Gpu), &[SortInput::new(&keys)], &count.to_string());
}

#[test]
fn there_can_be_more_tiles_than_threads_to_scan_them() {
    let threads = kernels::THREADS as usize;
    for count in [threads * TILE, threads * TILE + 1, 1_000_003] {
        check_many(count);
    }
}

#[test]
#[ignore = "slow on an emulated GPU"]
fn the_whole_capacity_can_be_sorted() {
    check_many(10_000_019);
    check_many(GpuSorter::capacity(&gpu()));
}

#[test]
fn a_sequence_may_be_empty_or_have_no_keys() {
    let gpu = gpu();
    let inputs = [
        SortInput::new(&[]),
        SortInput::new(&[2, 1]).in_sequence(&[], 0),
        SortInput::new(&[]).in_sequence(&[4, 0, 9], 1),
        SortInput::unsorted(&[], 2),
    ];
    for method in METHODS {
        assert_eq!(check(&gpu, &mut sorter(method), &inputs, "empty").sorts, 3);
    }
}

#[test]
fn a_sequence_is_uploaded_once_for_each_revision() {
    let (gpu, mut sorter) = (gpu(), sorter(SortMethod::Gpu));
    let mut uploaded = |input| check(&gpu, &mut sorter, &[input], "revisions").upload_bytes;
    let keys = SortInput::new(&[5, 5, 1]);
    let without = uploaded(keys);
    assert_eq!(uploaded(keys.in_sequence(&[1, 0, 2], 1)), without + 12);
    assert_eq!(uploaded(keys.in_sequence(&[1, 0, 2], 1)), without);
    assert_eq!(uploaded(keys.in_sequence(&[2, 0, 1], 2)), without + 12);

    let unsorted = SortInput::unsorted(&[1, 2, 0], 3);
    assert_eq!([uploaded(unsorted), uploaded(unsorted)], [12, 0]);
    assert_eq!([uploaded(keys), uploaded(unsorted)], [without, 12], "a sort overwrites the unsorted order");
}

#[test]
fn the_order_stays_in_one_buffer() {
    let (gpu, mut sorter) = (gpu(), sorter(SortMethod::Gpu));
    let keys: Vec<u32> = (0..TILE as u32).rev().collect();
    check(&gpu, &mut sorter, &[SortInput::new(&keys)], "first");
    let first = sorter.order(&gpu).cloned();
    for method in [SortMethod::Cpu, SortMethod::Gpu, SortMethod::Auto] {
        sorter.set_method(method);
        let inputs = [SortInput::new(&keys[..9]), SortInput::unsorted(&keys, 0), SortInput::new(&keys)];
        check(&gpu, &mut sorter, &inputs, "again");
        assert_eq!(sorter.order(&gpu), first.as_ref());
    }
}

#[test]
fn a_new_device_and_an_abandoned_frame_lose_nothing() {
    let (old, new) = (gpu(), gpu());
    let keys = SortInput::new(&[3, 1, 3, 0]);
    for method in METHODS {
        for input in [keys.in_sequence(&[2, 1, 0], 1), SortInput::unsorted(&[2, 1, 0], 1)] {
            let mut sorter = sorter(method);
            assert!(sorter.order(&old).is_none());

            let mut encoder = old.device().create_command_encoder(&Default::default());
            old.record(&mut encoder, |frame| sorter.sort(frame, input)).unwrap();
            drop(encoder);
            assert!(sorter.order(&old).is_none());
            check(&old, &mut sorter, &[input], "after an abandoned frame");

            assert!(sorter.order(&new).is_none());
            check(&new, &mut sorter, &[input], "on a new device");
            assert!(sorter.order(&old).is_none());
        }
    }
}

#[test]
fn a_failed_sort_leaves_no_order() {
    let gpu = gpu_with(Limits { max_storage_buffer_binding_size: 12 * TILE as u64, ..Limits::defaults() });
    let keys: Vec<u32> = (0..=3 * TILE as u32).rev().collect();
    for method in METHODS {
        let mut sorter = sorter(method);
        for _ in 0..2 {
            check(&gpu, &mut sorter, &[SortInput::new(&keys[1..])], "at the limit");
            let failed = submit(&gpu, |frame| sorter.sort(frame, SortInput::new(&keys)));
            assert!(matches!(failed, Err(GpuError::OverLimit { .. })), "{failed:?}");
            assert!(sorter.order(&gpu).is_none());
        }
    }
}

#[test]
fn auto_takes_a_real_gpu_for_many_slots() {
    let (gpu, sorter) = (gpu(), Sorter::default());
    let is_real = gpu.device().adapter_info().device_type != wgpu::DeviceType::Cpu;
    assert_eq!(sorter.chooses_gpu(&gpu, 1_000_000, 1_000_000), is_real);
    assert!(!sorter.chooses_gpu(&gpu, 1_000, 1_000));
}

#[test]
fn without_compute_only_the_cpu_sorts() {
    let gpu = gpu_with(Limits { max_compute_invocations_per_workgroup: 64, ..Limits::defaults() });
    let keys: Vec<u32> = (0..100_000).rev().collect();
    check(&gpu, &mut Sorter::default(), &[SortInput::new(&keys)], "auto");
    let forced = submit(&gpu, |frame| sorter(SortMethod::Gpu).sort(frame, SortInput::new(&keys)));
    assert!(matches!(forced, Err(GpuError::Unsupported(_))), "{forced:?}");
}

#[test]
fn keys_can_start_on_the_gpu() {
    let (gpu, mut sorter) = (gpu(), GpuSorter::default());
    let mut sort = |words: [u32; 4], usage, key_count| {
        let keys = gpu.create_buffer("keys", 16, usage | BufferUsages::COPY_DST)?;
        let mut snapshot = None;
        submit(&gpu, |frame| {
            frame.upload(&keys, 0, bytemuck::bytes_of(&words))?;
            sorter.sort(frame, GpuSortInput::new(&keys, key_count).in_sequence(&[3, 2, 1, 0], 0))?;
            snapshot = sorter.order(&gpu).map(|order| Snapshot::take(frame, order, 4));
            Ok(())
        })?;
        Ok::<_, GpuError>(snapshot.unwrap().read(&gpu))
    };
    assert_eq!(sort([9, 4, 9, 0], BufferUsages::STORAGE, 4).unwrap(), [3, 1, 2, 0]);
    assert!(sort([0; 4], BufferUsages::STORAGE, 5).is_err());
    assert!(sort([0; 4], BufferUsages::UNIFORM, 4).is_err());
    assert_eq!(sort([1, 2, 0, 0], BufferUsages::STORAGE, 3).unwrap(), [2, 0, 1, 3]);
}

#[test]
fn sorters_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync>() {}
    shareable::<(Sorter, GpuSorter, CpuSorter)>();
}
