use std::sync::Arc;

/// A count of the changes to something, and where the latest of them were. With it, a GPU copy that is not far behind
/// uploads only those. It remembers at least `KEPT`, past which one large upload is the quicker anyway.
#[derive(Clone, Debug)]
pub struct Edits<T, const KEPT: usize = 256> {
    count: u32,
    latest: Option<Arc<Vec<T>>>,
}

impl<T, const KEPT: usize> Edits<T, KEPT> {
    pub(crate) const NONE: Self = Self { count: 0, latest: None };

    /// How many changes there have been.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Where the changes after the first `count` were, or `None` if they may have been anywhere.
    pub fn since(&self, count: u32) -> Option<&[T]> {
        let latest = self.latest.as_deref().map_or(&[][..], Vec::as_slice);
        latest.get(latest.len().checked_sub(self.count.wrapping_sub(count) as usize)?..)
    }

    pub(crate) fn after_one_everywhere(&self) -> Self {
        Self { count: self.count.wrapping_add(1), latest: None }
    }

    pub(crate) fn push(&mut self, place: T)
    where
        T: Clone,
    {
        let latest = Arc::make_mut(self.latest.get_or_insert_default());
        if latest.len() == 2 * KEPT {
            latest.drain(..KEPT);
        }
        // A busy log takes all of its room at once, and so does not go on growing for thousands of frames.
        if cfg!(feature = "streaming") && latest.len() >= 16 {
            latest.reserve_exact(2 * KEPT - latest.len());
        }
        latest.push(place);
        self.count = self.count.wrapping_add(1);
    }
}

impl<T, const KEPT: usize> Default for Edits<T, KEPT> {
    fn default() -> Self {
        Self::NONE
    }
}
