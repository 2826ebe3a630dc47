//! The examples' creatures, as Spriggan and bare wgpu each take them.

use spriggan::{AtlasFrame, ColorSpace, Result, Turn, glam::IVec2, prelude::*};

use crate::workload::Workload;

const SIZE: Vec2 = Vec2::new(26.0, 37.0);
const CREATURES: [&str; 6] = ["bunny_0", "bunny_1", "fox", "owl", "slime", "spriggan_0"];
/// Their number has no factor in common with the creatures', so each comes in every size.
const MIXED_SCALES: [f32; 7] = [0.5, 1.5, 0.67, 1.33, 0.83, 1.17, 1.0];

pub(crate) fn woodland(atlas: &Atlas) -> Result<Sheet> {
    let files = &mut Files::embedded(&[("woodland.png", include_bytes!("../../../examples/art/woodland.png"))]);
    Ok(sheet::read_into(atlas, "woodland.json", include_bytes!("../../../examples/art/woodland.json"), files)?)
}

/// The frames and sizes that a crowd's sprites have, in turn.
pub(crate) fn kinds(art: &Sheet, workload: Workload) -> Result<Vec<(FrameId, Vec2)>> {
    let scales = if workload == Workload::CrowdYsortMixed { &MIXED_SCALES[..] } else { &[1.0] };
    let pairs = CREATURES.iter().cycle().zip(scales.iter().cycle()).take(CREATURES.len() * scales.len());
    pairs.map(|(name, scale)| Ok((art.frame(name)?, SIZE * scale))).collect()
}

/// Its sprites are centred on their positions, so they fill the screen to every edge.
pub(crate) fn layer<T>(atlas: &Atlas) -> Result<Layer<T>> {
    let mut layer = Layer::with_data(atlas);
    layer.set_pivot([0.5, 0.5])?;
    Ok(layer)
}

/// The premultiplied page, and each `Kind` of `bare.wgsl`. Its quads are trimmed as Spriggan's are.
pub(crate) fn for_bare(workload: Workload) -> Result<(Image, Vec<[Vec2; 5]>)> {
    let atlas = Atlas::new();
    let kinds = kinds(&woodland(&atlas)?, workload)?;
    let frames = kinds.iter().map(|&(frame, _)| atlas.frame(frame)).collect::<Result<Vec<AtlasFrame>, _>>()?;
    let contents = atlas.contents();
    let page = contents.pages().iter().find_map(|page| page.image()).ok_or("the sheet has no page")?;

    // A copy of its edge around each frame saves the shader from clamping.
    let extruded = Image::from_fn(page.size(), |x, y| {
        let texel = UVec2::new(x, y).as_ivec2();
        let nearest = |frame: &AtlasFrame| texel.clamp(frame.rect.origin.as_ivec2(), frame.rect.end().as_ivec2() - 1);
        let inside = frames.iter().map(nearest).find(|inside| (inside - texel).abs().cmple(IVec2::ONE).all());
        ColorSpace::Linear.premultiply(page.pixel(inside.unwrap_or(texel).as_uvec2()).unwrap_or_default())
    })?;
    let kind = |(frame, &(_, size)): (&AtlasFrame, &(FrameId, Vec2))| {
        let [start, span] = [frame.rect.origin, frame.rect.size].map(|texels| texels.as_vec2() / page.size().as_vec2());
        let ([min, max], x, y) = (frame.trim().map(|corner| (corner - 0.5) * size), span * Vec2::X, span * Vec2::Y);
        if frame.turn == Turn::Clockwise { [min, max, start + x, y, -x] } else { [min, max, start, x, y] }
    };
    Ok((extruded, frames.iter().zip(&kinds).map(kind).collect()))
}
