use std::{collections::HashMap, ops::RangeInclusive, sync::Arc};

use crate::{AtlasError, AtlasId, ClipId, FrameId, Slice, id::Serial};

/// The frames and clips that entered an atlas together, by number and by name. Names are the sheet's own, so two sheets of one
/// atlas may use the same ones. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) atlas: AtlasId,
    pub(crate) bundle: Serial,
    pub(crate) catalog: Arc<Catalog>,
}

impl Sheet {
    /// A frame by its number in the sheet, or by its name, from which a final `.png` may be left off.
    pub fn frame(&self, key: impl FrameKey) -> Result<FrameId, AtlasError> {
        let number = key.number_in(self)?;
        let &index =
            self.catalog.frames.get(number).ok_or(AtlasError::UnknownFrameNumber { number, count: self.len() })?;
        Ok(FrameId { atlas: Some(self.atlas), index, bundle: self.bundle })
    }

    /// Every frame, in the order they were given.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = FrameId> + DoubleEndedIterator + Clone + use<> {
        let (atlas, bundle, catalog) = (Some(self.atlas), self.bundle, Arc::clone(&self.catalog));
        (0..self.len()).map(move |number| FrameId { atlas, index: catalog.frames[number], bundle })
    }

    /// Every name with its frame, in the same order. A grid has none.
    pub fn named_frames(&self) -> impl Iterator<Item = (&str, FrameId)> {
        self.catalog.names.iter().flat_map(|names| names.frame_names.iter()).zip(self.frames())
    }

    /// The frames with these numbers, both ends included: what to make a [`Clip`](crate::Clip) of a grid from.
    pub fn range(&self, numbers: RangeInclusive<usize>) -> Result<Vec<FrameId>, AtlasError> {
        numbers.map(|number| self.frame(number)).collect()
    }

    /// One of the clips that came with it.
    pub fn clip(&self, name: &str) -> Result<ClipId, AtlasError> {
        self.catalog.clip_named(name).ok_or_else(|| AtlasError::UnknownClip(name.to_owned()))
    }

    /// Every clip that came with it, in the order they were given.
    pub fn clips(&self) -> impl Iterator<Item = (&str, ClipId)> {
        self.catalog.names.iter().flat_map(|names| names.clip_names.iter().zip(names.clips.iter().copied()))
    }

    /// The first of its slices that has this name.
    pub fn slice(&self, name: &str) -> Result<&Slice, AtlasError> {
        self.slices().iter().find(|slice| slice.name == name).ok_or_else(|| AtlasError::UnknownSlice(name.to_owned()))
    }

    /// Every slice.
    pub fn slices(&self) -> &[Slice] {
        self.catalog.names.as_ref().map_or(&[], |names| &names.slices)
    }

    /// What its reader had to guess or leave out, as sentences.
    pub fn warnings(&self) -> &[String] {
        self.catalog.names.as_ref().map_or(&[], |names| &names.warnings)
    }

    /// How many frames it has.
    pub fn len(&self) -> usize {
        self.catalog.frames.len()
    }

    /// Whether it has no frames.
    pub fn is_empty(&self) -> bool {
        self.catalog.frames.is_empty()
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
        let find = |name: &Self| sheet.catalog.names.as_ref()?.frame_names.number(name);
        find(self).or_else(|| find(&format!("{self}.png"))).ok_or_else(|| AtlasError::UnknownFrame(self.to_owned()))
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

/// One version of a sheet.
#[derive(Debug)]
pub(crate) struct Catalog {
    /// Their indices, by number.
    pub(crate) frames: Vec<u32>,
    /// A grid has none.
    pub(crate) names: Option<Box<Directory>>,
}

impl Catalog {
    /// The index of the frame that has this name, and not as an alias. In a grid, it is the one that has this number.
    #[cfg(feature = "streaming")]
    pub(crate) fn frame_named(&self, name: &str, number: usize) -> Option<u32> {
        let own = |names: &Names| names.number(name).filter(|&found| *names.in_order[found] == *name);
        self.frames.get(self.names.as_ref().map_or(Some(number), |names| own(&names.frame_names))?).copied()
    }

    pub(crate) fn clip_named(&self, name: &str) -> Option<ClipId> {
        let names = self.names.as_ref()?;
        Some(names.clips[names.clip_names.number(name)?])
    }
}

/// What a sheet knows besides which frames are its own.
#[derive(Debug)]
pub(crate) struct Directory {
    pub(crate) frame_names: Names,
    pub(crate) clip_names: Names,
    pub(crate) clips: Vec<ClipId>,
    pub(crate) slices: Vec<Slice>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Names {
    in_order: Vec<Arc<str>>,
    numbers: HashMap<Arc<str>, usize>,
}

impl Names {
    /// Fails if the name is taken.
    pub(crate) fn push(&mut self, name: &str) -> Result<(), ()> {
        let (name, number) = (Arc::<str>::from(name), self.in_order.len());
        self.in_order.push(Arc::clone(&name));
        self.numbers.insert(name, number).map_or(Ok(()), |_| Err(()))
    }

    pub(crate) fn alias(&mut self, name: Arc<str>, number: usize) {
        self.numbers.entry(name).or_insert(number);
    }

    pub(crate) fn number(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.in_order.iter().map(|name| &**name)
    }
}
