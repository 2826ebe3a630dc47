//! Loading on threads.

use std::{
    error::Error,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, mpsc},
    thread,
};

use spriggan_engine_core::{Image, Lock};

use crate::{Load, Textures};

/// Enough to hide a slow file or two, and few enough to leave the game its cores.
const MOST_THREADS: usize = 4;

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
        let (sender, queue) = mpsc::channel::<Load>();
        let shared = Arc::new((Lock::new(queue), work));
        let start_thread = move || -> io::Result<()> {
            let shared = Arc::clone(&shared);
            let serve = move || {
                let (queue, work) = &*shared;
                for load in std::iter::from_fn(|| queue.lock().recv().ok()).filter(Load::is_wanted) {
                    // Unwinding drops the load, which reports it.
                    let _ = catch_unwind(AssertUnwindSafe(|| work(load)));
                }
            };
            thread::Builder::new().name("spriggan textures".into()).spawn(serve).map(drop)
        };
        let mut threads = 0;
        Self::with_loader(move |load| {
            if threads < MOST_THREADS {
                match start_thread() {
                    Ok(()) => threads += 1,
                    Err(error) if threads == 0 => return load.finish(Err(error)),
                    Err(_) => {}
                }
            }
            let _ = sender.send(load);
        })
    }
}
