#[cfg(not(target_arch = "wasm32"))]
use std::{error::Error, fs, path::Path};
use std::{hint::black_box, io::Cursor};

use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::{Image, ImageError};

impl Image {
    /// Decodes a file's bytes, telling the format from the content.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let format = image::guess_format(bytes).map_err(codec_error)?;
        match format {
            ImageFormat::Png if !cfg!(feature = "png") => return Err(ImageError::MissingCodec("png")),
            ImageFormat::Jpeg if !cfg!(feature = "jpeg") => return Err(ImageError::MissingCodec("jpeg")),
            ImageFormat::WebP if !cfg!(feature = "webp") => return Err(ImageError::MissingCodec("webp")),
            _ => {}
        }
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(codec_error)?;
        let size = decoder.dimensions();
        let (needed, limit) = (Self::pixel_count(size.into())? as u64, Self::most_pixels_in(bytes.len()));
        if needed > limit {
            return Err(ImageError::Implausible { needed, limit });
        }
        // The decoder would abort. It holds the file's own samples, and then their copy as RGBA.
        let copy_bytes = if decoder.color_type() == ColorType::Rgba8 { 0 } else { 4 * needed };
        let peak_bytes = usize::try_from(decoder.total_bytes() + copy_bytes).unwrap_or(usize::MAX);
        black_box(&mut Vec::<u8>::new()).try_reserve_exact(peak_bytes).or(Err(ImageError::NoMemory(needed)))?;
        Self::from_rgba(size, DynamicImage::from_decoder(decoder).map_err(codec_error)?.into_rgba8().into_raw())
    }

    /// Reads and decodes a file.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImageError> {
        let path = path.as_ref();
        let bytes = fs::read(path).map_err(|error| file_error(path, error))?;
        Self::decode(&bytes).map_err(|error| file_error(path, error))
    }

    /// The bytes of a PNG file.
    #[cfg(feature = "png")]
    pub fn encode_png(&self) -> Result<Vec<u8>, ImageError> {
        use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(self.as_rgba(), self.size().x, self.size().y, ExtendedColorType::Rgba8)
            .map_err(codec_error)?;
        Ok(png)
    }

    /// Writes a PNG file.
    #[cfg(all(feature = "png", not(target_arch = "wasm32")))]
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), ImageError> {
        fs::write(&path, self.encode_png()?).map_err(|error| file_error(path.as_ref(), error))
    }
}

fn codec_error(error: image::ImageError) -> ImageError {
    ImageError::Codec(error.into())
}

#[cfg(not(target_arch = "wasm32"))]
fn file_error(path: &Path, source: impl Error + Send + Sync + 'static) -> ImageError {
    ImageError::File { path: path.to_owned(), source: source.into() }
}

#[cfg(all(test, feature = "png"))]
mod tests {
    use super::*;
    use crate::Color;

    #[test]
    fn png_round_trips_and_a_cut_file_is_an_error() {
        let image = Image::from_fn([5, 3], |x, y| Color::rgba(x as u8 * 50, y as u8 * 100, 7, x as u8)).unwrap();
        let png = image.encode_png().unwrap();
        assert_eq!(Image::decode(&png).unwrap(), image);
        assert!(matches!(Image::decode(&png[..png.len() / 2]), Err(ImageError::Codec(_))));
    }

    #[test]
    fn a_missing_file_is_named() {
        assert!(Image::open("no/such.png").unwrap_err().to_string().starts_with("no/such.png: "));
    }
}
