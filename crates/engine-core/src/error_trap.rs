use crate::GpuError;
#[cfg(all(target_arch = "wasm32", feature = "webgpu"))]
pub(crate) use crate::browser_errors::LateErrors;

/// Catches what wgpu reports on this thread, which would otherwise be a panic.
#[cfg(any(not(target_arch = "wasm32"), feature = "webgl2"))]
pub(crate) struct ErrorTrap {
    /// Innermost first, which is the order that they must be popped or dropped in.
    scopes: [wgpu::ErrorScopeGuard; 3],
}

#[cfg(any(not(target_arch = "wasm32"), feature = "webgl2"))]
impl ErrorTrap {
    #[inline(never)]
    pub(crate) fn set(device: &wgpu::Device) -> Self {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};

        // The innermost error is the one reported. A pipeline that a compiler refused goes on to fail validation too.
        let (outer, middle) = (device.push_error_scope(Validation), device.push_error_scope(Internal));
        Self { scopes: [device.push_error_scope(OutOfMemory), middle, outer] }
    }

    #[inline(never)]
    pub(crate) fn close(self) -> Result<(), GpuError> {
        use std::task::{Context, Poll, Waker};

        let mut result = Ok(());
        for scope in self.scopes {
            if let Poll::Ready(Some(error)) = std::pin::pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()))
            {
                let is_compilers = matches!(error, wgpu::Error::Internal { .. });
                let kind = if is_compilers { GpuError::ShaderRefused } else { GpuError::Refused };
                result = result.and(Err(kind(error.to_string())));
            }
        }
        result
    }
}

/// A browser's WebGPU answers too late to be of use and never panics, so its errors are left to reach the console. Those of
/// shaders are the exception; see [`Compiled`](crate::Compiled).
#[cfg(all(target_arch = "wasm32", not(feature = "webgl2")))]
pub(crate) struct ErrorTrap;

#[cfg(all(target_arch = "wasm32", not(feature = "webgl2")))]
impl ErrorTrap {
    pub(crate) fn set(_: &wgpu::Device) -> Self {
        Self
    }

    pub(crate) fn close(self) -> Result<(), GpuError> {
        Ok(())
    }
}

/// Outside a browser, no error is late.
#[cfg(not(all(target_arch = "wasm32", feature = "webgpu")))]
#[derive(Clone, Debug)]
pub(crate) struct LateErrors;

#[cfg(not(all(target_arch = "wasm32", feature = "webgpu")))]
impl LateErrors {
    pub(crate) fn new() -> Self {
        Self
    }

    pub(crate) fn listen(&self, _: &wgpu::Device) {}

    pub(crate) fn ask(&self, _: &wgpu::Device, _: &Self) {}

    pub(crate) fn clear(&self) {}

    pub(crate) fn check(&self) -> Result<(), GpuError> {
        Ok(())
    }
}
