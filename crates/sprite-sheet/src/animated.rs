//! Animated GIF, PNG and WebP, as browsers play them.

use std::{io::Cursor, time::Duration};

use image::{AnimationDecoder, ImageDecoder, ImageFormat, Limits, codecs, metadata::LoopCount};
use spriggan_engine_core::{Image, ImageError, UVec2};
use spriggan_source_file::{Budget, FileFault};
use spriggan_sprite_atlas::{Clip, Repeat};

use crate::{SheetFault, SheetFormat, description::Description, sequence, tags::UNTAGGED};

/// Old tools wrote no time, or this little, and meant the usual one.
const UNTIMED: Duration = Duration::from_millis(10);
/// What a frame takes besides its pixels, in pixels.
const FRAME_COST: u64 = 64;

pub(crate) fn parse(file_name: &str, bytes: &[u8], budget: &mut Budget) -> Result<Description, SheetFault> {
    let (file, mut limits) = (Cursor::new(bytes), Limits::no_limits());
    limits.max_alloc = Some(16 * Image::most_pixels_in(bytes.len()));
    let missing = |feature| Err(SheetFault::Unreadable(ImageError::MissingCodec(feature).into()));
    let mut animation = Animation { file_name, budget, uncounted_plays: 0 };
    match image::guess_format(bytes).map_err(broken)? {
        ImageFormat::Png => {
            let decoder = codecs::png::PngDecoder::with_limits(file, limits).map_err(broken)?;
            match decoder.is_apng().map_err(broken)? {
                true => animation.read(decoder.dimensions(), decoder.apng().map_err(broken)?),
                false => Err(SheetFault::UnknownFormat),
            }
        }
        #[cfg(feature = "gif")]
        ImageFormat::Gif => {
            let mut decoder = codecs::gif::GifDecoder::new(file).map_err(broken)?;
            decoder.set_limits(limits).map_err(broken)?;
            // It counts the times that it starts again.
            Animation { uncounted_plays: 1, ..animation }.read(decoder.dimensions(), decoder)
        }
        #[cfg(feature = "webp")]
        ImageFormat::WebP => match codecs::webp::WebPDecoder::new(file).map_err(broken)? {
            decoder if decoder.has_animation() => animation.read(decoder.dimensions(), decoder),
            _ => Err(SheetFault::UnknownFormat),
        },
        other => missing(if other == ImageFormat::Gif { "gif" } else { "webp" }),
    }
}

struct Animation<'a> {
    file_name: &'a str,
    budget: &'a mut Budget,
    uncounted_plays: u32,
}

impl Animation<'_> {
    fn read<'f>(&mut self, size: (u32, u32), decoder: impl AnimationDecoder<'f>) -> Result<Description, SheetFault> {
        let repeat = match decoder.loop_count() {
            LoopCount::Infinite => Repeat::Forever,
            LoopCount::Finite(plays) => Repeat::Times(plays.saturating_add(self.uncounted_plays)),
        };
        let cost = u64::from(size.0) * u64::from(size.1) + FRAME_COST;
        // For the decoder's own canvas, and before it makes that.
        self.budget.spend(cost)?;
        let (mut pictures, mut times) = (Vec::new(), Vec::new());
        for frame in decoder.into_frames() {
            self.budget.spend(cost)?;
            let frame = frame.map_err(broken)?;
            let time = Some(Duration::from(frame.delay())).filter(|&time| time > UNTIMED);
            times.push(time.unwrap_or(Clip::DEFAULT_FRAME_TIME).min(Clip::MAX_FRAME_TIME));
            let picture = Image::from_rgba(size, frame.into_buffer().into_raw());
            pictures.push((UVec2::ZERO, picture.map_err(|error| SheetFault::Unreadable(error.into()))?));
        }
        if pictures.is_empty() {
            return Err(SheetFault::Inconsistent("it has no frames".to_owned()));
        }
        let mut description = sequence::describe(SheetFormat::Animated, self.file_name, size.into(), &pictures)?;
        description.parts.clips.push((UNTAGGED.to_owned(), Clip::timed(times.into_iter().enumerate()).repeat(repeat)));
        Ok(description)
    }
}

fn broken(error: image::ImageError) -> SheetFault {
    SheetFault::Unreadable(FileFault::Image(ImageError::Codec(error.into())))
}
