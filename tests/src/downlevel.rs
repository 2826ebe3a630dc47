//! Devices that lack what their limits do not show. `cargo xtask platforms downlevel` has Mesa's OpenGL play them.

use crate::support::*;

const NEEDS: &str = "the driver still has what this test is to do without";

/// A row of dots, of which every hundredth then moves down: scattered changes, in a layer that the CPU has to cull.
fn draws_a_changing_layer(gpu: &Gpu) -> Result {
    let mut layer = shapes((0..100_000).map(|number| dot(number, RED)));
    layer.set_culling(Culling::Always);
    let mut canvas = Canvas::new(gpu, [1000, 2]);
    assert_eq!(canvas.frame(&mut layer).culls, 1);
    for number in (0..100_000).step_by(100) {
        layer.edit(number)?.translate([0.0, 1.0]);
    }
    let expected = paint([1000, 2], |x, y| if (x % 100 == 0) == (y == 1) { RED } else { BLACK });
    assert_image(&canvas.draw(&mut layer), &expected, 0, "the dots");
    Ok(())
}

#[test]
#[ignore = "needs a driver that lacks them"]
fn without_indirect_draws() -> Result {
    let gpu = private_gpu();
    assert!(gpu.create_buffer("arguments", 4, wgpu::BufferUsages::INDIRECT).is_err(), "{NEEDS}");
    assert!(gpu.limits().max_compute_workgroups_per_dimension > 0, "it lacks compute shaders too");
    draws_a_changing_layer(&gpu)
}

#[test]
#[ignore = "needs a driver that lacks them"]
fn without_compute_shaders() -> Result {
    let gpu = private_gpu();
    assert_eq!(gpu.limits().max_compute_workgroups_per_dimension, 0, "{NEEDS}");
    draws_a_changing_layer(&gpu)
}

#[test]
fn a_device_that_may_dispatch_nothing_takes_scattered_changes() -> Result {
    let gpu = limited_gpu(wgpu::Limits { max_compute_workgroups_per_dimension: 0, ..default_limits() });
    draws_a_changing_layer(&gpu)
}
