//! One file's way from its bytes to its [`Asset`](crate::Asset), with the types taken off.

use std::{
    path::PathBuf,
    sync::{Arc, Weak, mpsc::Sender},
};

use spriggan_engine_core::{Lock, Resource};
use spriggan_source_file::Files;

use crate::{AssetError, asset::Inbox, error::Cause};

pub(crate) trait Job: Resource {
    /// The slow part, on any thread. It keeps what it has read.
    fn read(&self, name: &str, bytes: &[u8], files: &mut Files<'_>) -> Result<(), Cause>;

    /// The quick part, on the frame's thread, so that nothing that is shown changes in the middle of a frame.
    fn deliver(&self) -> Result<(), Cause>;

    fn set_error(&self, error: Option<AssetError>);

    fn is_wanted(&self) -> bool;
}

/// `read` makes a `P` of a file, and `place` puts that in the inbox as a `T`.
pub(crate) struct Steps<T, P, R, F> {
    pub(crate) inbox: Weak<Lock<Inbox<T>>>,
    pub(crate) read: R,
    pub(crate) pending: Lock<Option<P>>,
    pub(crate) place: Lock<F>,
}

impl<T, P, R, F> Job for Steps<T, P, R, F>
where
    Self: Resource,
    R: Fn(&str, &[u8], &mut Files<'_>) -> Result<P, Cause>,
    F: FnMut(P, &mut Inbox<T>) -> Result<(), Cause>,
{
    fn read(&self, name: &str, bytes: &[u8], files: &mut Files<'_>) -> Result<(), Cause> {
        let read = (self.read)(name, bytes, files)?;
        *self.pending.lock() = Some(read);
        Ok(())
    }

    fn deliver(&self) -> Result<(), Cause> {
        let Some((read, inbox)) = self.pending.lock().take().zip(self.inbox.upgrade()) else { return Ok(()) };
        self.place.lock()(read, &mut inbox.lock())
    }

    fn set_error(&self, error: Option<AssetError>) {
        // A run that lacked a file may have left something.
        self.pending.lock().take();
        if let Some(inbox) = self.inbox.upgrade() {
            inbox.lock().error = error;
        }
    }

    fn is_wanted(&self) -> bool {
        self.inbox.strong_count() > 0
    }
}

/// One run of a job. It reports when it is dropped, so that even a reader's panic ends it.
pub(crate) struct Run {
    pub(crate) job: Arc<dyn Job>,
    pub(crate) name: String,
    pub(crate) report: Report,
    pub(crate) reports: Sender<Report>,
}

#[derive(Default)]
pub(crate) struct Report {
    pub(crate) id: u64,
    /// `None` if the reader never returned.
    pub(crate) outcome: Option<Result<(), Cause>>,
    /// The files on the disk that it read.
    #[cfg_attr(
        any(not(feature = "watch"), target_arch = "wasm32"),
        allow(dead_code, reason = "they are for watching")
    )]
    pub(crate) paths: Vec<PathBuf>,
}

impl Drop for Run {
    fn drop(&mut self) {
        // It fails only once the loader is gone.
        let _ = self.reports.send(std::mem::take(&mut self.report));
    }
}
