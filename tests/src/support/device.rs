use std::sync::LazyLock;

use spriggan::{Gpu, GpuOptions, wgpu};

/// The device for tests that only look at pixels.
pub(crate) fn gpu() -> &'static Gpu {
    static SHARED: LazyLock<Gpu> = LazyLock::new(private_gpu);
    &SHARED
}

/// A device for a test that measures it or loses it.
pub(crate) fn private_gpu() -> Gpu {
    Gpu::with_options(&GpuOptions::from_env()).expect("the tests need a GPU adapter")
}

pub(crate) fn limited_gpu(limits: wgpu::Limits) -> Gpu {
    Gpu::with_options(&GpuOptions::from_env().limits(limits)).expect("the tests need a GPU adapter")
}

/// A device that Spriggan did not make, with default limits and no optional feature.
pub(crate) fn host_device() -> (wgpu::Device, wgpu::Queue) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()));
    pollster::block_on(adapter.expect("the tests need a GPU adapter").request_device(&Default::default())).unwrap()
}

pub(crate) fn lose(gpu: &Gpu) {
    gpu.device().destroy();
    // The loss is reported only once the device has been polled.
    _ = gpu.wait();
}

/// A private one, for a test that watches the heap. wgpu's allocator has a hash table of staging buffers, which doubles at a
/// random time while it is over half full, so that is grown first.
pub(crate) fn settled_gpu() -> Gpu {
    let gpu = private_gpu();
    let buffer = gpu.create_buffer("staged", 4, wgpu::BufferUsages::COPY_DST).unwrap();
    (0..1000).for_each(|_| gpu.queue().write_buffer(&buffer, 0, &[0; 4]));
    gpu
}
