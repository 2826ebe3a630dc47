//! The pictures of still groups, by their signatures.

use spriggan_engine_core::{Frame, Gpu, Receipt};
use spriggan_sprite_filter::Picture;

#[derive(Debug, Default)]
pub(crate) struct Cache {
    /// From the last draw, each with its signature.
    kept: Vec<(u64, Picture, Receipt)>,
    /// Where a search starts. A steady frame asks for them in the order that they were kept.
    resume: usize,
    /// For the next.
    next: Vec<(u64, Picture, Receipt)>,
}

impl Cache {
    /// A picture of the last draw, which is then kept for the next too.
    pub(crate) fn find(&mut self, gpu: &Gpu, signature: u64) -> Option<Picture> {
        let index =
            (self.resume..self.kept.len()).chain(0..self.resume).find(|&index| self.kept[index].0 == signature)?;
        self.resume = index + 1;
        let found = &self.kept[index];
        found.2.is_good(gpu).then(|| self.next.push_mut(found.clone()).1.clone())
    }

    /// Frees the textures of all that was not found.
    pub(crate) fn drop_stale(&mut self) {
        self.kept.clear();
        self.resume = 0;
    }

    pub(crate) fn keep(&mut self, frame: &Frame<'_>, signature: u64, picture: &Picture) {
        self.next.push((signature, picture.clone(), frame.receipt()));
    }

    /// Ends a draw.
    pub(crate) fn finish(&mut self) {
        self.drop_stale();
        self.kept.append(&mut self.next);
    }
}
