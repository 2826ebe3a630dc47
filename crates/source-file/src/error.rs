use std::{error::Error, io, path::PathBuf};

use spriggan_engine_core::ImageError;

use crate::NotText;

/// Why a file that another file names could not be had.
#[derive(thiserror::Error)]
#[error("{name:?}: {fault}")]
#[non_exhaustive]
pub struct FileError {
    /// The name that it was asked for by.
    pub name: String,
    /// What went wrong.
    #[source]
    pub fault: FileFault,
}

spriggan_engine_core::debug_as_display!(FileError);

/// The cause of a [`FileError`].
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum FileFault {
    /// Nothing of that name, in any letter case, is a plain file.
    #[error("there is no such file")]
    NotFound,
    /// No name matches exactly, and two differ from it only in letter case.
    #[error("it could be {} or {}", .0[0].display(), .0[1].display())]
    Ambiguous([PathBuf; 2]),
    /// The path, or a link on it, leads out of the folder that reading is confined to.
    #[error("it is outside {}", .0.display())]
    Outside(PathBuf),
    /// It is too large to read.
    #[error("it has {bytes} bytes, and the limit is {limit}")]
    TooLarge {
        /// Its size.
        bytes: u64,
        /// The most that it may have.
        limit: u64,
    },
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Text was expected.
    #[error(transparent)]
    NotText(#[from] NotText),
    /// A picture was expected.
    #[error(transparent)]
    Image(#[from] ImageError),
    /// The caller gave a picture for a file that is not one.
    #[error("its bytes are needed, and a picture was given")]
    NotBytes,
    /// The caller's own error.
    #[error(transparent)]
    Caller(Box<dyn Error + Send + Sync>),
}

spriggan_engine_core::debug_as_display!(FileFault);
