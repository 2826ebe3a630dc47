//! A picture that a device cannot be given fails alone, and only the draws that show it are told.

use std::sync::Arc;

use spriggan_engine_core::GpuError;
use spriggan_sprite_atlas::{AtlasContents, AtlasError, FrameId, Page};

use crate::DrawError;

/// Why a picture cannot be shown. Unlike an error, it can be reported again.
#[derive(Clone, Debug)]
pub(super) enum Failure {
    OverLimit(&'static str, u64, u64),
    Refused(String),
    NoPixels,
    ForeignTexture,
    Feedback,
}

impl Failure {
    /// Gives the error back if it is no picture's fault.
    pub(super) fn of(error: GpuError) -> Result<Self, GpuError> {
        match error {
            GpuError::OverLimit { what, needed, limit } => Ok(Self::OverLimit(what, needed, limit)),
            GpuError::Refused(message) => Ok(Self::Refused(message)),
            error => Err(error),
        }
    }

    fn error(&self) -> DrawError {
        match *self {
            Self::OverLimit(what, needed, limit) => GpuError::OverLimit { what, needed, limit }.into(),
            Self::Refused(ref message) => GpuError::Refused(message.clone()).into(),
            Self::NoPixels => AtlasError::NoPixels.into(),
            Self::ForeignTexture => DrawError::ForeignTexture,
            Self::Feedback => DrawError::Feedback,
        }
    }
}

/// The pictures that one draw cannot show, by number.
#[derive(Debug)]
pub(in crate::atlas) struct Failures {
    pub(super) contents: Arc<AtlasContents>,
    pub(super) pictures: Vec<(u32, Failure)>,
}

impl Failures {
    pub(in crate::atlas) fn check(&self, frames: impl Iterator<Item = u32>) -> Result<(), DrawError> {
        let own = frames.filter(|&index| index > FrameId::EMPTY.index());
        let shown =
            own.filter_map(|index| self.contents.frames().get(index as usize)).filter(|frame| !frame.rect.is_empty());
        let mut pictures = shown.filter_map(|frame| self.contents.pages().get(frame.page)).map(Page::picture);
        let failure = pictures.find_map(|picture| self.pictures.iter().find(|failed| failed.0 as usize == picture));
        failure.map_or(Ok(()), |(_, failure)| Err(failure.error()))
    }
}
