use std::{
    fmt, io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, mpsc},
    thread,
};

use spriggan_engine_core::Lock;

/// Enough to hide a slow file or two, and few enough to leave the game its cores.
const MOST_THREADS: usize = 4;

type Work<J> = dyn Fn(J) + Send + Sync;

/// Threads that load. They start with the first jobs, and end when this is dropped.
pub struct Workers<J> {
    sender: mpsc::Sender<J>,
    queue: Arc<Lock<mpsc::Receiver<J>>>,
    work: Arc<Work<J>>,
    threads: usize,
}

impl<J: Send + 'static> Workers<J> {
    /// If `work` panics, its job is dropped, and the thread goes on.
    pub fn new(work: impl Fn(J) + Send + Sync + 'static) -> Self {
        let (sender, queue) = mpsc::channel();
        Self { sender, queue: Arc::new(Lock::new(queue)), work: Arc::new(work), threads: 0 }
    }

    /// Queues a job, or gives it back if there is no thread to do it.
    pub fn run(&mut self, job: J) -> Result<(), (J, io::Error)> {
        if self.threads < MOST_THREADS {
            let (queue, work) = (Arc::clone(&self.queue), Arc::clone(&self.work));
            let serve = move || {
                for job in std::iter::from_fn(|| queue.lock().recv().ok()) {
                    let _ = catch_unwind(AssertUnwindSafe(|| work(job)));
                }
            };
            match thread::Builder::new().name("spriggan loader".into()).spawn(serve) {
                Ok(_) => self.threads += 1,
                Err(error) if self.threads == 0 => return Err((job, error)),
                Err(_) => {}
            }
        }
        let _ = self.sender.send(job);
        Ok(())
    }
}

impl<J> fmt::Debug for Workers<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Workers({})", self.threads)
    }
}
