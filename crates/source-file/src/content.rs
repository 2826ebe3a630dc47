use std::borrow::Cow;

use spriggan_engine_core::Image;

/// What a caller gives for a file that it is asked for. Bytes and images both convert into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum FileContent<'a> {
    /// The file as it is stored.
    Bytes(Cow<'a, [u8]>),
    /// A picture that has been decoded already.
    Image(Image),
}

impl From<Image> for FileContent<'_> {
    fn from(image: Image) -> Self {
        Self::Image(image)
    }
}

impl From<Vec<u8>> for FileContent<'_> {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes.into())
    }
}

impl<'a, B: AsRef<[u8]> + ?Sized> From<&'a B> for FileContent<'a> {
    fn from(bytes: &'a B) -> Self {
        Self::Bytes(bytes.as_ref().into())
    }
}
