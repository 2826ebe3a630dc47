//! How loaders answer. A store holds the only strong reference to a load's ticket, so dropping that is all it takes to
//! cancel the load.

use std::{
    error::Error,
    fmt,
    sync::{Arc, Weak, mpsc::Sender},
};

use spriggan_engine_core::Image;

use crate::TextureError;

/// It holds the number of the source that the load is for.
pub(super) type Ticket = Arc<usize>;

pub(super) struct Report {
    pub(super) ticket: Weak<usize>,
    pub(super) news: News,
}

pub(super) enum News {
    Finished(Result<Image, TextureError>),
    /// What was loaded has since changed.
    #[cfg(all(feature = "watch", not(target_arch = "wasm32")))]
    Outdated,
}

/// The way back to a store, for one load.
#[derive(Clone)]
pub(super) struct Reply {
    pub(super) ticket: Weak<usize>,
    pub(super) reports: Sender<Report>,
}

impl Reply {
    pub(super) fn is_wanted(&self) -> bool {
        self.ticket.strong_count() > 0
    }

    pub(super) fn send(&self, news: News) {
        // It fails only once the store is gone.
        let _ = self.reports.send(Report { ticket: self.ticket.clone(), news });
    }
}

/// One image that a loader has been asked for. It can be finished at any time, on any thread. Dropping it fails the load.
pub struct Load {
    key: Arc<str>,
    pub(super) reply: Reply,
    result: Option<Result<Image, TextureError>>,
}

impl Load {
    pub(super) fn new(key: Arc<str>, reply: Reply) -> Self {
        Self { key, reply, result: None }
    }

    /// The name of the image.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Whether an answer would still be used. It is not once the key has been unloaded, reloaded or replaced.
    pub fn is_wanted(&self) -> bool {
        self.reply.is_wanted()
    }

    /// Answers.
    pub fn finish(mut self, result: Result<Image, impl Into<Box<dyn Error + Send + Sync>>>) {
        self.result = Some(result.map_err(|error| TextureError::Loader(error.into())));
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        self.reply.send(News::Finished(self.result.take().unwrap_or(Err(TextureError::Unanswered))));
    }
}

impl fmt::Debug for Load {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Load").field(&self.key).finish()
    }
}
