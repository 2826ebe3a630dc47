use spriggan_engine_core::Image;

/// What one load may unpack to, over all of its files. It is counted in pixels, and anything else at four bytes to the
/// pixel. Compression, links and repeated names would otherwise let a small file ask for any amount.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    file_bytes: usize,
    kept: u64,
    worked: u64,
}

/// A load asks for more than files of its size can be believed to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the load comes to {needed} pixels or more, counting its cells and tiles, and the limit for files of its size is {limit}"
)]
#[non_exhaustive]
pub struct OverBudget {
    /// How much it had asked for when it was stopped.
    pub needed: u64,
    /// How much it may have.
    pub limit: u64,
}

impl Budget {
    /// Makes room for a file that has been read.
    pub(crate) fn grant(&mut self, file_bytes: usize) {
        self.file_bytes = self.file_bytes.saturating_add(file_bytes);
    }

    /// For what stays in memory. Once this has failed, the load is over.
    pub fn spend(&mut self, pixels: u64) -> Result<(), OverBudget> {
        let limit = self.limit();
        add(&mut self.kept, pixels, limit)
    }

    /// For what is gone through and let go, of which there may be more.
    pub fn work(&mut self, pixels: u64) -> Result<(), OverBudget> {
        let limit = self.limit().saturating_mul(4);
        add(&mut self.worked, pixels, limit)
    }

    /// Many large files may together hold more than one picture can.
    fn limit(&self) -> u64 {
        Image::most_pixels_in(self.file_bytes).max((self.file_bytes as u64).saturating_mul(64))
    }
}

fn add(total: &mut u64, pixels: u64, limit: u64) -> Result<(), OverBudget> {
    *total = total.saturating_add(pixels);
    if *total > limit { Err(OverBudget { needed: *total, limit }) } else { Ok(()) }
}
