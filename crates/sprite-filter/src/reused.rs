/// Things that are handed out in the same order in each steady frame, so that each finds its own uniforms again.
#[derive(Debug, Default)]
pub struct Reused<T> {
    /// All that have ever been handed out.
    pub all: Vec<T>,
    used: usize,
}

impl<T: Default> Reused<T> {
    /// The index of the next.
    pub fn take(&mut self) -> usize {
        if self.used == self.all.len() {
            self.all.push(T::default());
        }
        self.used += 1;
        self.used - 1
    }

    /// Ends a draw, and gives `release` those that it did not take.
    pub fn finish(&mut self, release: impl FnMut(&mut T)) {
        self.all[std::mem::take(&mut self.used)..].iter_mut().for_each(release);
    }
}
