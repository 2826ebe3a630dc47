use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use spriggan::{Result, UVec2, prelude::*};

const WEIGHT: FontWeight = FontWeight::Bold;
const HEIGHT: RasterHeight = RasterHeight::Size20;
const MARGIN: UVec2 = UVec2::new(12, 3);
const PAPER: Color = Color::hex(0x1b1d2e);
const INK: Color = Color::hex(0xfff3d6);

/// Adds a picture of one line of ASCII on a dark pill.
pub fn caption(atlas: &Atlas, text: &str) -> Result<FrameId> {
    let glyphs: Vec<_> = text.chars().filter_map(|letter| get_raster(letter, WEIGHT, HEIGHT)).collect();
    let advance = get_raster_width(WEIGHT, HEIGHT);
    let size = UVec2::new((glyphs.len() * advance) as u32, HEIGHT.val() as u32) + 2 * MARGIN;
    let radius = size.y as f32 / 2.0;
    let image = Image::from_fn(size, |x, y| {
        let [column, row] = UVec2::new(x, y).wrapping_sub(MARGIN).to_array().map(|offset| offset as usize);
        let ink = glyphs
            .get(column / advance)
            .and_then(|glyph| glyph.raster().get(row))
            .map_or(0, |row| row[column % advance]);
        let point = UVec2::new(x, y).as_vec2() + 0.5;
        let from_spine = point.distance(Vec2::new(point.x.clamp(radius, size.x as f32 - radius), radius));
        PAPER.with_alpha(0.78 * (radius - from_spine).clamp(0.0, 1.0)).lerp(INK, f32::from(ink) / 255.0)
    })?;
    Ok(atlas.add_image(image)?)
}
