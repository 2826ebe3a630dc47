use std::{error::Error, sync::Arc};

pub(crate) type Cause = Box<dyn Error + Send + Sync>;

/// Why an [`Asset`](crate::Asset) has nothing to give.
#[derive(Clone, thiserror::Error)]
#[non_exhaustive]
pub enum AssetError {
    /// Its file, or one that that names, could not be fetched or read. What it gave before is as it was.
    #[error("{name} did not load: {source}")]
    Failed {
        /// The name that it was asked for by.
        name: String,
        /// The reader's own error, such as a `SheetError`.
        source: Arc<dyn Error + Send + Sync>,
    },
    /// It is still loading, or its latest version has been taken.
    #[error("{name} is still loading, or has been taken already")]
    NotReady {
        /// The name that it was asked for by.
        name: String,
    },
}

spriggan_engine_core::debug_as_display!(AssetError);
