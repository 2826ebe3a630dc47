use std::{error::Error, path::PathBuf};

use spriggan_sprite_atlas::AtlasError;

/// Why a sheet could not be read. The atlas is then as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SheetError {
    /// Any of the others, and the file that it happened in.
    #[error("{}: {source}", path.display())]
    InFile {
        /// The sheet's file.
        path: PathBuf,
        /// What is wrong with it.
        source: Box<Self>,
    },
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The bytes are not UTF-8, nor UTF-16 with a byte order mark.
    #[error("this is not UTF-8 or UTF-16 text")]
    NotText,
    /// No reader that is compiled in knows the format.
    #[error("this is not a sprite sheet in any format that is compiled in")]
    UnknownFormat,
    /// The text breaks its format's rules.
    #[error("line {line}, column {column}: {message}")]
    Malformed {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// What is wrong there.
        message: String,
    },
    /// One of its images could not be had.
    #[error("its image {name:?} could not be loaded: {source}")]
    Image {
        /// The image's name in the sheet.
        name: String,
        /// Why not.
        source: Box<dyn Error + Send + Sync>,
    },
    /// Its frames do not suit its images, or the atlas.
    #[error(transparent)]
    Atlas(#[from] AtlasError),
}
