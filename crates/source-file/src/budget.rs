use spriggan_engine_core::Image;

use crate::{FileFault, OverBudget};

/// What one load may unpack to, over all of its files. It is counted in pixels, and anything else at four bytes to the
/// pixel. Compression, links and repeated names would otherwise let a small file ask for any amount.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    file_bytes: usize,
    kept: u64,
    worked: u64,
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

    /// Decodes a picture in any format that `spriggan-engine-core` has, if there is room for it.
    #[cfg(feature = "png")]
    pub fn decode_picture(&mut self, bytes: &[u8]) -> Result<Image, FileFault> {
        match Image::decode_if(bytes, |pixels| Ok(self.spend(pixels)?)) {
            Err(_) if crate::Text::decode(bytes).is_ok_and(|text| text.xml_root() == Some("svg")) => {
                Err(FileFault::Svg)
            }
            outcome => outcome,
        }
    }

    /// Refuses every picture.
    #[cfg(not(feature = "png"))]
    pub fn decode_picture(&mut self, _: &[u8]) -> Result<Image, FileFault> {
        Err(spriggan_engine_core::ImageError::MissingCodec("png").into())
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
