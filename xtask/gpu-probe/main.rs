//! Succeeds if wgpu gets a device, and otherwise says why it does not.

use std::process::ExitCode;

use spriggan_engine_core::{Gpu, GpuOptions, wgpu::Backends};

fn main() -> ExitCode {
    // With all features on OpenGL is compiled in, but it is not what users get, so it does not count.
    match Gpu::with_options(&GpuOptions::default().backends(Backends::PRIMARY)) {
        Ok(_) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
