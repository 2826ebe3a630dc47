use std::ops::Range;

use spriggan::{Atlas, AtlasFrame, Color, Flip, FrameId, Image, PixelRect, Turn, UVec2};

pub(crate) const BLACK: Color = Color::BLACK;
pub(crate) const WHITE: Color = Color::WHITE;
pub(crate) const CLEAR: Color = Color::TRANSPARENT;
pub(crate) const RED: Color = Color::rgb(255, 0, 0);
pub(crate) const GREEN: Color = Color::rgb(0, 255, 0);
pub(crate) const BLUE: Color = Color::rgb(0, 0, 255);
pub(crate) const YELLOW: Color = Color::rgb(255, 255, 0);
/// Kept for what must never show.
pub(crate) const MAGENTA: Color = Color::rgb(255, 0, 255);

pub(crate) const FLIPS: [Flip; 4] = [Flip::NONE, Flip::X, Flip::Y, Flip::XY];
pub(crate) const TURNS: [Turn; 4] = [Turn::Upright, Turn::Clockwise, Turn::Half, Turn::Anticlockwise];

pub(crate) const fn grey(level: u8) -> Color {
    Color::rgb(level, level, level)
}

/// An opaque colour that is unlike those of nearby numbers, and is never black or magenta.
pub(crate) const fn numbered(number: u32) -> Color {
    Color::rgb((number * 67 % 251) as u8, (40 + number * 29 % 211) as u8, (number * 113 % 241) as u8)
}

pub(crate) fn paint(size: impl Into<UVec2>, color_at: impl FnMut(u32, u32) -> Color) -> Image {
    Image::from_fn(size, color_at).unwrap()
}

pub(crate) fn solid(size: impl Into<UVec2>, color: Color) -> Image {
    paint(size, |_, _| color)
}

/// An image one pixel high.
pub(crate) fn row(colors: &[Color]) -> Image {
    paint([colors.len() as u32, 1], |x, _| colors[x as usize])
}

/// An opaque image in which no two pixels are alike.
pub(crate) fn distinct(size: impl Into<UVec2>) -> Image {
    let size = size.into();
    paint(size, |x, y| numbered(y * size.x + x))
}

/// Black, with boxes that each cover a range of x and of y. Later ones are in front.
pub(crate) fn boxes(size: impl Into<UVec2>, boxes: &[(Range<u32>, Range<u32>, Color)]) -> Image {
    let color_at = |x, y| boxes.iter().rfind(|(xs, ys, _)| xs.contains(&x) && ys.contains(&y)).map(|found| found.2);
    paint(size, |x, y| color_at(x, y).unwrap_or(BLACK))
}

pub(crate) fn pixel(image: &Image, x: u32, y: u32) -> Color {
    image.pixel([x, y]).unwrap_or_else(|| panic!("({x}, {y}) is outside {image:?}"))
}

pub(crate) fn cropped(image: &Image, rect: PixelRect) -> Image {
    paint(rect.size, |x, y| pixel(image, rect.origin.x + x, rect.origin.y + y))
}

/// `image` with its top left at `origin`, on a field of `background`.
pub(crate) fn placed(image: &Image, origin: impl Into<UVec2>, size: impl Into<UVec2>, background: Color) -> Image {
    let origin = origin.into();
    paint(size, |x, y| image.pixel([x.wrapping_sub(origin.x), y.wrapping_sub(origin.y)]).unwrap_or(background))
}

pub(crate) fn flipped(image: &Image, flip: Flip) -> Image {
    let size = if flip.diagonal { UVec2::new(image.size().y, image.size().x) } else { image.size() };
    paint(size, |x, y| {
        let (x, y) = (if flip.x { size.x - 1 - x } else { x }, if flip.y { size.y - 1 - y } else { y });
        if flip.diagonal { pixel(image, y, x) } else { pixel(image, x, y) }
    })
}

pub(crate) fn turned(image: &Image, turn: Turn) -> Image {
    let flip = match turn {
        Turn::Upright => Flip::NONE,
        Turn::Clockwise => Flip { diagonal: true, ..Flip::X },
        Turn::Half => Flip::XY,
        Turn::Anticlockwise => Flip { diagonal: true, ..Flip::Y },
    };
    flipped(image, flip)
}

/// Adds `picture` as a careless packer would: trimmed to `kept`, turned, and with magenta right up to its edges.
pub(crate) fn pack(atlas: &Atlas, picture: &Image, kept: PixelRect, turn: Turn) -> FrameId {
    let stored = turned(&cropped(picture, kept), turn);
    let rect = PixelRect::new([3, 5], stored.size());
    let frame = AtlasFrame::new(rect).turned(turn).trimmed(picture.size(), kept.origin.as_vec2());
    let page = placed(&stored, rect.origin, rect.end() + 4, MAGENTA);
    atlas.add_sheet([page], [("packed", frame)]).unwrap().frame(0).unwrap()
}

/// Like [`pack`], with nothing trimmed.
pub(crate) fn pack_whole(atlas: &Atlas, picture: &Image, turn: Turn) -> FrameId {
    pack(atlas, picture, PixelRect::new([0, 0], picture.size()), turn)
}
