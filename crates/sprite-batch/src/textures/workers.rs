//! Loading on threads.

use std::error::Error;

use spriggan_engine_core::Image;
use spriggan_source_file::Workers;

use crate::{Load, Textures};

/// # Loading on threads
impl Textures {
    /// A store that calls `load` with each key, on a few threads of its own.
    pub fn from_fn<E: Into<Box<dyn Error + Send + Sync>>>(
        load: impl Fn(&str) -> Result<Image, E> + Send + Sync + 'static,
    ) -> Self {
        Self::on_threads(move |wanted| {
            let result = load(wanted.key());
            wanted.finish(result);
        })
    }

    /// The threads start with the first loads, and end when the store is dropped.
    pub(super) fn on_threads(work: impl Fn(Load) + Send + Sync + 'static) -> Self {
        // A panic drops the load, which reports it.
        let mut workers = Workers::new(move |load: Load| {
            if load.is_wanted() {
                work(load);
            }
        });
        Self::with_loader(move |load| workers.run(load).unwrap_or_else(|(load, error)| load.finish(Err(error))))
    }
}
