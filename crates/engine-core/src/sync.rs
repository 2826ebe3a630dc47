use std::{
    any::Any,
    fmt,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Any value that may hold wgpu objects: `Send + Sync` wherever they are, which is everywhere but the web.
///
/// It does not ask for `Debug`, because a vtable would then keep all of wgpu's formatting code in every program.
pub trait Resource: Any + wgpu::WasmNotSendSync {}

impl<T: Any + wgpu::WasmNotSendSync> Resource for T {}

impl fmt::Debug for dyn Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Resource")
    }
}

/// A mutex that does not pass one thread's panic on to the others. Spriggan runs no caller's code under one, so
/// what it guards is whole even then.
#[derive(Debug, Default)]
pub struct Lock<T>(Mutex<T>);

impl<T> Lock<T> {
    /// Guards `value`.
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// Waits for exclusive access.
    #[inline(never)]
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
