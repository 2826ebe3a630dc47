use std::{collections::HashMap, sync::Arc};

use crate::{ClipId, Slice};

/// What a sheet knows besides which frames are its own.
#[derive(Debug)]
pub(crate) struct Catalog {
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
