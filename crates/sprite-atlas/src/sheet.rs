use std::{collections::HashMap, ops::Range, sync::Arc};

use crate::{AtlasError, AtlasId, FrameId};

/// The frames that entered an atlas together, by number and by name. Names are the sheet's own, so two sheets of one
/// atlas may use the same ones. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) atlas: AtlasId,
    pub(crate) frames: Range<u32>,
    pub(crate) names: Option<Arc<Names>>,
}

#[derive(Debug, Default)]
pub(crate) struct Names {
    in_order: Vec<Arc<str>>,
    numbers: HashMap<Arc<str>, usize>,
}

impl Names {
    pub(crate) fn push(&mut self, name: &str) -> Result<(), AtlasError> {
        let shared = Arc::<str>::from(name);
        if self.numbers.insert(Arc::clone(&shared), self.in_order.len()).is_some() {
            return Err(AtlasError::DuplicateName(name.to_owned()));
        }
        self.in_order.push(shared);
        Ok(())
    }
}

impl Sheet {
    /// A frame by its number in the sheet, or by its name, from which a final `.png` may be left off.
    pub fn frame(&self, key: impl FrameKey) -> Result<FrameId, AtlasError> {
        let number = key.number_in(self)?;
        let index = self.frames.clone().nth(number).ok_or(AtlasError::UnknownNumber { number, count: self.len() })?;
        Ok(FrameId { atlas: Some(self.atlas), index })
    }

    /// Every frame, in the order they were given.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = FrameId> + DoubleEndedIterator + Clone + use<> {
        let atlas = Some(self.atlas);
        self.frames.clone().map(move |index| FrameId { atlas, index })
    }

    /// Every name with its frame, in the same order. A grid has none.
    pub fn named_frames(&self) -> impl Iterator<Item = (&str, FrameId)> {
        self.names.iter().flat_map(|names| &names.in_order).map(|name| &**name).zip(self.frames())
    }

    /// How many frames it has.
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    /// Whether it has no frames.
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }
}

/// A frame's number in a [`Sheet`], or its name.
pub trait FrameKey {
    /// The number that this stands for.
    fn number_in(&self, sheet: &Sheet) -> Result<usize, AtlasError>;
}

impl FrameKey for usize {
    fn number_in(&self, _: &Sheet) -> Result<usize, AtlasError> {
        Ok(*self)
    }
}

impl FrameKey for str {
    fn number_in(&self, sheet: &Sheet) -> Result<usize, AtlasError> {
        let find = |name: &Self| sheet.names.as_ref()?.numbers.get(name).copied();
        find(self).or_else(|| find(&format!("{self}.png"))).ok_or_else(|| AtlasError::UnknownName(self.to_owned()))
    }
}

impl FrameKey for String {
    fn number_in(&self, sheet: &Sheet) -> Result<usize, AtlasError> {
        self.as_str().number_in(sheet)
    }
}

impl<K: FrameKey + ?Sized> FrameKey for &K {
    fn number_in(&self, sheet: &Sheet) -> Result<usize, AtlasError> {
        K::number_in(self, sheet)
    }
}
