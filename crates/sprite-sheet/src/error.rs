use spriggan_source_file::{FileError, FileFault, NotText, OverBudget, Place, Text};
use spriggan_sprite_atlas::AtlasError;

use crate::SheetFormat;

/// Why a sheet could not be read. The atlas is then as it was.
#[derive(thiserror::Error)]
#[error("{file}: {fault}")]
#[non_exhaustive]
pub struct SheetError {
    /// The sheet's file, as it was named.
    pub file: String,
    /// What is wrong with it.
    #[source]
    pub fault: SheetFault,
}

spriggan_engine_core::debug_as_display!(SheetError);

/// The cause of a [`SheetError`].
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum SheetFault {
    /// The file itself could not be read.
    #[error(transparent)]
    Unreadable(FileFault),
    /// It is not text, and in no binary format.
    #[error(transparent)]
    NotText(#[from] NotText),
    /// It has nothing in it.
    #[error("the file is empty")]
    Empty,
    /// It is in no format that Spriggan knows.
    #[error("this is not a sprite sheet in any format that Spriggan knows")]
    UnknownFormat,
    /// Its format's reader is not compiled in.
    #[error("reading {0} needs the `{feature}` feature", feature = .0.feature())]
    MissingFeature(SheetFormat),
    /// Its text breaks its format's rules.
    #[error("{place}: {message}")]
    Malformed {
        /// Where.
        place: Place,
        /// How.
        message: String,
    },
    /// Its bytes break its format's rules.
    #[error("byte {offset}: {message}")]
    Corrupt {
        /// Where, from zero.
        offset: usize,
        /// How.
        message: String,
    },
    /// Its parts contradict each other, or what the caller has asked for. The message names them.
    #[error("{0}")]
    Inconsistent(String),
    /// It unpacks to more than files of its size may.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
    /// One of its images could not be had.
    #[error("its image {0}")]
    Image(#[source] FileError),
    /// Another file of the same pack could not be read.
    #[error("its related sheet {0}")]
    Related(#[source] Box<SheetError>),
    /// Its frames do not suit its images, or the atlas.
    #[error(transparent)]
    Atlas(#[from] AtlasError),
}

spriggan_engine_core::debug_as_display!(SheetFault);

impl SheetFault {
    pub(crate) fn malformed((place, message): (Place, String)) -> Self {
        Self::Malformed { place, message }
    }

    pub(crate) fn at(text: &Text<'_>, offset: usize, message: impl Into<String>) -> Self {
        Self::Malformed { place: text.place(offset), message: message.into() }
    }

    pub(crate) fn in_file(self, file: impl Into<String>) -> SheetError {
        SheetError { file: file.into(), fault: self }
    }
}
