//! The CPU's twin of the fragment shader's sampling, for alpha alone.

use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::{AtlasContents, Filter, FrameId, Sampling};
use spriggan_sprite_store::{Look, Scroll};

/// The alpha of the texel that a sprite shows at `uv`. `None` if its page is not on the CPU.
pub(crate) fn texel_alpha(
    atlas: &AtlasContents,
    look: &Look,
    scroll: Option<Scroll>,
    sampling: Sampling,
    uv: Vec2,
) -> Option<f32> {
    if look.frame_index() == FrameId::SOLID.index() {
        return Some(1.0);
    }
    let frame = atlas.frames().get(look.frame_index() as usize)?;
    let image = atlas.pages().get(frame.page)?.image()?;
    let [trim_min, trim_max] = frame.trim();
    let shown = scroll.map_or(uv, |scroll| scroll.apply(uv, sampling.wrap));
    if (shown.cmplt(trim_min) | shown.cmpgt(trim_max)).any() {
        return Some(0.0);
    }

    let alpha_at = |point: Vec2| {
        let pixel = frame.page_pixel(point.as_uvec2().min(frame.kept_size() - 1));
        image.pixel(pixel).map_or(0.0, |color| f32::from(color.a) / 255.0)
    };
    let point = shown * frame.source_size.as_vec2() - frame.offset;
    // A whole number gives all the weight to one texel.
    let point = if sampling.filter == Filter::Nearest { point.floor() } else { point - 0.5 };
    let (corner, weight) = (point.floor(), point.fract_gl());
    let [top_left, top_right, bottom_left, bottom_right] =
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| alpha_at(corner + step));
    let mix = |from: f32, to: f32, t: f32| from + (to - from) * t;
    Some(mix(mix(top_left, top_right, weight.x), mix(bottom_left, bottom_right, weight.x), weight.y))
}
