//! The numbers of one of LDtk's `IntGrid` layers.

use std::sync::Arc;

use spriggan_engine_core::glam::IVec2;

pub(crate) type ValueNames = Arc<[(u32, String)]>;

#[derive(Debug, Default)]
pub(crate) struct IntGrid {
    /// By rows.
    values: Vec<u32>,
    width: usize,
    names: Option<ValueNames>,
}

impl IntGrid {
    pub(crate) fn new(values: Vec<u32>, width: usize, names: ValueNames) -> Self {
        Self { values, width, names: Some(names) }
    }

    /// Whether its layer is of another kind.
    #[cfg(feature = "solids")]
    pub(crate) fn is_absent(&self) -> bool {
        self.values.is_empty()
    }

    pub(crate) fn get(&self, cell: IVec2) -> u32 {
        let index = || {
            let x = usize::try_from(cell.x).ok().filter(|&x| x < self.width)?;
            usize::try_from(cell.y).ok()?.checked_mul(self.width)?.checked_add(x)
        };
        index().and_then(|index| self.values.get(index)).copied().unwrap_or(0)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let cell = |index: usize| Some(IVec2::new(index.checked_rem(self.width)? as i32, (index / self.width) as i32));
        let filled = self.values.iter().enumerate().filter(|&(_, &value)| value != 0);
        filled.filter_map(move |(index, &value)| Some((cell(index)?, value)))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = (u32, &str)> {
        self.names.iter().flat_map(|names| names.iter()).map(|(value, name)| (*value, &**name))
    }
}

/// An `IntGrid` layer has no value of some name.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("the layer has no value named {name:?}, only {known:?}")]
#[non_exhaustive]
pub struct UnknownValue {
    /// The name that was asked for.
    pub name: String,
    /// The names that it has.
    pub known: Vec<String>,
}

spriggan_engine_core::debug_as_display!(UnknownValue);
