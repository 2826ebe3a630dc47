use std::{
    any::Any,
    fmt::Debug,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Any value that may hold wgpu objects: `Send + Sync` wherever they are, which is everywhere but the web.
pub trait Resource: Any + Debug + wgpu::WasmNotSendSync {}

impl<T: Any + Debug + wgpu::WasmNotSendSync> Resource for T {}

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
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
