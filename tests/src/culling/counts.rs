//! What is culled, when, and at what cost.

use spriggan::{FrameStats, SortMethod};

use super::*;
use crate::support::heap::allocations_outside_wgpu;

/// Every hundredth sprite is at the origin's column, and the rest are far to its right. Later ones are higher up.
fn world(count: usize) -> Layer {
    let place = |index: usize| [(index % 100) as f32 * 100.0, 40.0 - (index / 100 % 40) as f32];
    shapes((0..count).map(|index| Sprite::rect(place(index), Vec2::ONE, RED)))
}

fn drawn(layer: &mut Layer) -> Vec<u32> {
    let (order, count) = listed(layer, View::IDENTITY, [SIDE; 2]);
    stored_words(gpu(), &order.unwrap())[..count].to_vec()
}

#[test]
fn only_what_is_in_view_is_listed_and_then_sorted() {
    let mut layer = world(100_000);
    let mut in_view: Vec<u32> = (0..100_000).step_by(100).collect();
    assert_eq!(drawn(&mut layer), in_view);

    layer.enable_y_sort(YSort::default()).unwrap();
    in_view.sort_by_key(|index| std::cmp::Reverse(index / 100 % 40));
    for method in [SortMethod::Gpu, SortMethod::Cpu] {
        layer.set_sort_method(method).unwrap();
        assert_eq!(drawn(&mut layer), in_view, "{method:?}");
    }
}

#[test]
fn a_world_is_culled_and_sorted_only_when_it_or_the_view_changes() {
    let counts = |stats: FrameStats| (stats.draw_calls, stats.culls, stats.sorts, stats.instance_upload_bytes);
    let (mut layer, mut canvas) = (world(60_000), Canvas::new(&private_gpu(), [SIDE; 2]));
    // A rectangle has a pivot of its own.
    assert_eq!(counts(canvas.frame(&mut layer)), (1, 1, 0, 60_000 * (28 + 8)));
    assert_eq!(counts(canvas.frame(&mut layer)), (1, 0, 0, 0));
    canvas.renderer.set_camera(View::at([1.0, 0.0]));
    let panned = canvas.frame(&mut layer);
    assert!(counts(panned) == (1, 1, 0, 0) && panned.upload_bytes < 1024, "{panned:?}");

    layer.enable_y_sort(YSort::default()).unwrap();
    layer.set_sort_method(SortMethod::Gpu).unwrap();
    assert_eq!(counts(canvas.frame(&mut layer)), (1, 1, 1, 0));
    assert_eq!(counts(canvas.frame(&mut layer)), (1, 0, 0, 0));
    layer.set_y_bias(7, 3.0).unwrap();
    assert_eq!(counts(canvas.frame(&mut layer)), (1, 1, 1, 0));
}

#[test]
fn small_layers_and_those_in_full_view_are_left_alone() {
    let mut canvas = Canvas::new(&private_gpu(), [1, 1]);
    let mut small: Vec<_> = (0..10).map(|_| world(100)).collect();
    let stats = canvas.frame(&mut small);
    assert_eq!((stats.draw_calls, stats.culls), (10, 0));

    let mut large = world(60_000);
    canvas.renderer.set_camera(View::zoomed(1e-5));
    assert_eq!(canvas.frame(&mut large).culls, 0);
}

#[test]
fn a_device_without_compute_shaders_culls_on_the_cpu() {
    let limits = wgpu::Limits { max_compute_invocations_per_workgroup: 0, ..default_limits() };
    let (mut layer, mut canvas) = (world(200), Canvas::new(&limited_gpu(limits), [SIDE; 2]));
    layer.set_culling(Culling::Always);
    assert_eq!(canvas.frame(&mut layer).culls, 1);
    assert_eq!(pixel(&canvas.image(), 0, 40), RED);
}

#[test]
fn panning_over_a_culled_world_does_not_allocate() {
    let (mut layer, mut canvas) = (world(5000), Canvas::new(&private_gpu(), [8, 8]));
    layer.enable_y_sort(YSort::default()).unwrap();
    layer.set_sort_method(SortMethod::Gpu).unwrap();
    layer.set_culling(Culling::Always);
    let mut frames = |count| {
        for _ in 0..count {
            canvas.renderer.set_camera(View::at(canvas.renderer.camera().position + Vec2::X));
            assert_eq!(canvas.frame(&mut layer).culls, 1);
        }
    };
    frames(8);
    let found = allocations_outside_wgpu(|| frames(2));
    assert!(found.is_empty(), "{} allocations, the first at\n{}", found.len(), found[0]);
}
