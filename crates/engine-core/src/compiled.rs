//! Pipelines, and what the shader compiler made of them. Natively that is known at once. A browser says it later.

use std::ops::Deref;

use crate::{Gpu, GpuError, error_trap::LateErrors};

/// Something that holds pipelines. Call [`check`](Self::check) in each frame that uses it.
#[derive(Clone, Debug)]
pub struct Compiled<T> {
    made: T,
    errors: LateErrors,
}

impl Gpu {
    /// Like [`checked`](Self::checked), for making shaders and pipelines.
    pub fn compile<T>(&self, make: impl FnOnce(&wgpu::Device) -> T) -> Result<Compiled<T>, GpuError> {
        let errors = LateErrors::new();
        errors.listen(self.device());
        let made = self.checked(make);
        errors.ask(self.device(), &self.0.late_errors);
        Ok(Compiled { made: made?, errors })
    }
}

impl<T> Compiled<T> {
    /// Fails once a browser has said that it refused the shader.
    pub fn check(&self) -> Result<(), GpuError> {
        self.errors.check()
    }
}

impl<T> Deref for Compiled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.made
    }
}
