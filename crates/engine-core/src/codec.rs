#[cfg(not(target_arch = "wasm32"))]
use std::{error::Error, fs, path::Path};
use std::{hint::black_box, io::Cursor};

use image::{ColorType, ImageDecoder, ImageFormat, ImageResult, Limits, codecs};

use crate::{Image, ImageError};

const FEATURES: [(ImageFormat, &str); 5] = [
    (ImageFormat::Png, "png"),
    (ImageFormat::Jpeg, "jpeg"),
    (ImageFormat::WebP, "webp"),
    (ImageFormat::Gif, "gif"),
    (ImageFormat::Bmp, "bmp"),
];

impl Image {
    /// Decodes a file's bytes, telling the format from the content.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        Self::decode_if(bytes, |_| Ok(()))
    }

    /// Whether these bytes start as a picture's file does, in a format that can be decoded or not.
    #[doc(hidden)]
    pub fn is_encoded_in(bytes: &[u8]) -> bool {
        format_of(bytes).is_some()
    }

    /// Like [`decode`](Self::decode), if `admit` allows its number of pixels.
    #[doc(hidden)]
    pub fn decode_if<E: From<ImageError>>(bytes: &[u8], admit: impl FnOnce(u64) -> Result<(), E>) -> Result<Self, E> {
        let format = format_of(bytes).ok_or(ImageError::UnknownFormat)?;
        // Each decoder is named, so that a program links only what it takes to read pixels.
        let file = Cursor::new(bytes);
        let missing = match format {
            #[cfg(feature = "png")]
            ImageFormat::Png => {
                return read(codecs::png::PngDecoder::with_limits(file, Limits::default()), bytes, admit);
            }
            #[cfg(feature = "jpeg")]
            ImageFormat::Jpeg => return read(codecs::jpeg::JpegDecoder::new(file), bytes, admit),
            #[cfg(feature = "webp")]
            ImageFormat::WebP => return read(codecs::webp::WebPDecoder::new(file), bytes, admit),
            #[cfg(feature = "gif")]
            ImageFormat::Gif => return read(codecs::gif::GifDecoder::new(file), bytes, admit),
            #[cfg(feature = "bmp")]
            ImageFormat::Bmp => return read(codecs::bmp::BmpDecoder::new(file), bytes, admit),
            other => FEATURES.into_iter().find(|&(known, _)| known == other),
        };
        Err(missing.map_or(ImageError::UnknownFormat, |(_, feature)| ImageError::MissingCodec(feature)).into())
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

fn read<E: From<ImageError>>(
    decoder: ImageResult<impl ImageDecoder>,
    file: &[u8],
    admit: impl FnOnce(u64) -> Result<(), E>,
) -> Result<Image, E> {
    let mut decoder = decoder.map_err(codec_error)?;
    decoder.set_limits(Limits::default()).map_err(codec_error)?;
    let (size, samples) = (decoder.dimensions(), decoder.color_type());
    let (needed, limit) = (Image::pixel_count(size.into())? as u64, Image::most_pixels_in(file.len()));
    if needed > limit {
        return Err(ImageError::Implausible { needed, limit }.into());
    }
    admit(needed)?;
    // Allocating would abort. There are the file's own samples, and then their copy as RGBA.
    let copy_bytes = if samples == ColorType::Rgba8 { 0 } else { 4 * needed };
    let peak_bytes = usize::try_from(decoder.total_bytes() + copy_bytes).unwrap_or(usize::MAX);
    black_box(&mut Vec::<u8>::new()).try_reserve_exact(peak_bytes).or(Err(ImageError::NoMemory(needed)))?;
    let mut stored = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut stored).map_err(codec_error)?;
    Ok(Image::from_rgba(size, as_rgba(stored, samples))?)
}

/// `image` can do this too, but would link its colour management into every program.
fn as_rgba(mut stored: Vec<u8>, samples: ColorType) -> Vec<u8> {
    if samples.bytes_per_pixel() > samples.channel_count() {
        let narrow = |&wide| ((u32::from(u16::from_ne_bytes(wide)) + 128) / 257) as u8;
        stored = stored.as_chunks().0.iter().map(narrow).collect();
    }
    let pixels: Vec<_> = match samples.channel_count() {
        1 => stored.iter().map(|&grey| [grey, grey, grey, u8::MAX]).collect(),
        2 => stored.as_chunks().0.iter().map(|&[grey, a]| [grey, grey, grey, a]).collect(),
        3 => stored.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, u8::MAX]).collect(),
        _ => return stored,
    };
    pixels.into_flattened()
}

/// Some signatures are only a few letters, with which a text could start. No text has a zero.
fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(|_| bytes.contains(&0))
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
    fn every_depth_and_set_of_channels_is_widened_as_image_does() {
        use image::{DynamicImage, ImageBuffer, Rgba};

        let noise = |x: u32, y: u32| Rgba([1, 2, 3, 4].map(|channel| ((x + 9 * y) * 7919 * channel) as u16));
        let all = DynamicImage::from(ImageBuffer::from_fn(9, 7, noise));
        let narrow = [all.to_luma8().into(), all.to_luma_alpha8().into(), all.to_rgb8().into()];
        let wide = [all.to_luma16().into(), all.to_luma_alpha16().into(), all.to_rgb16().into(), all];
        for picture in narrow.into_iter().chain::<[DynamicImage; 4]>(wide) {
            let mut png = Cursor::new(Vec::new());
            picture.write_to(&mut png, ImageFormat::Png).unwrap();
            assert_eq!(
                Image::decode(png.get_ref()).unwrap().as_rgba(),
                picture.to_rgba8().into_raw(),
                "{:?}",
                picture.color()
            );
        }
    }

    #[test]
    fn a_missing_file_is_named() {
        assert!(Image::open("no/such.png").unwrap_err().to_string().starts_with("no/such.png: "));
    }
}
