//! The CPU's twin of the fragment shader's sampling.

use std::cell::Cell;

use spriggan_engine_core::{ColorSpace, Vec2, glam::Vec4};
use spriggan_sprite_atlas::{AtlasContents, Filter, FrameId};
use spriggan_sprite_store::{Family, Fragment, Quad, Quads};

/// The alpha that a sprite shows at a point of its picture, before its tint. `None` if its page is not on the CPU.
pub(crate) fn alpha_at<F: Family>(
    quads: &Quads<'_, F>,
    slot: usize,
    quad: &Quad,
    filter: Filter,
    point: Vec2,
) -> Option<f32> {
    let (filter, has_pixels) = (if quad.is_sharp { Filter::Nearest } else { filter }, Cell::new(true));
    let sample = &|frame, point| {
        texel(quads.atlas(), frame, filter, point).unwrap_or_else(|| {
            has_pixels.set(false);
            Vec4::ZERO
        })
    };
    Some(Fragment { quads, slot, quad, point, sample }.alpha()).filter(|_| has_pixels.get())
}

pub(crate) fn texel(atlas: &AtlasContents, index: u32, filter: Filter, point: Vec2) -> Option<Vec4> {
    let frame = atlas.frames().get(index as usize)?;
    let [trim_min, trim_max] = frame.trim();
    if (point.cmplt(trim_min) | point.cmpgt(trim_max)).any() || frame.rect.is_empty() {
        return Some(Vec4::ZERO);
    } else if index == FrameId::SOLID.index() {
        return Some(Vec4::ONE);
    }
    let image = atlas.pages().get(frame.page)?.image()?;
    let point = point * frame.source_size.as_vec2() - frame.offset;
    // A whole number gives all the weight to one texel.
    let point = if filter == Filter::Nearest { point.floor() } else { point - 0.5 };
    let (corner, weight) = (point.floor(), point.fract_gl());
    let [top_left, top_right, bottom_left, bottom_right] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| {
        let pixel = frame.page_pixel((corner + step).as_uvec2().min(frame.kept_size() - 1));
        Vec4::from(ColorSpace::Gamma.decode(image.pixel(pixel).unwrap_or_default()))
    });
    let mix = |from: Vec4, to: Vec4, t: f32| from + (to - from) * t;
    Some(mix(mix(top_left, top_right, weight.x), mix(bottom_left, bottom_right, weight.x), weight.y))
}
