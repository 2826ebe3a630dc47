//! Stands in for an artist: it paints the lantern that a key describes, on the loader's threads.

use spriggan::{UVec2, prelude::*};

const SIZE: UVec2 = UVec2::new(72, 96);
const FLAME: Color = Color::hex(0xfff6c8);
const PAPERS: [Color; 6] = [
    Color::hex(0xe8542c),
    Color::hex(0xf08a24),
    Color::hex(0xf2b035),
    Color::hex(0xd9405a),
    Color::hex(0xee7040),
    Color::hex(0xc8508c),
];

/// Every paper, with three to six ribs.
pub(crate) fn lanterns() -> Vec<Texture> {
    let kinds = (0..PAPERS.len()).flat_map(|paper| (3..=6).map(move |ribs| format!("{paper}/{ribs}")));
    kinds.map(Texture::new).collect()
}

pub(crate) fn paint(key: &str) -> Result<Image, Box<dyn std::error::Error + Send + Sync>> {
    let (paper, ribs) = key.split_once('/').ok_or("a lantern is a paper and a number of ribs")?;
    let (paper, ribs) = (*PAPERS.get(paper.parse::<usize>()?).ok_or("there is no such paper")?, ribs.parse::<f32>()?);
    Ok(Image::from_fn(SIZE, |x, y| {
        let Vec2 { x, y } = (UVec2::new(x, y).as_vec2() + 0.5) / SIZE.as_vec2() * Vec2::new(2.0, 1.0) - Vec2::X;
        // A dome that narrows to an open hem.
        let half_width = (0.98 - 0.36 * y) * (1.0 - ((0.3 - y).max(0.0) / 0.29).powf(2.6)).max(0.0).powf(0.42);
        let (across, hem) = (x / half_width.max(0.01), Vec2::new(x / 0.65, (y - 0.9) / 0.085).length());
        let body = ((half_width - x.abs()) * 36.0).clamp(0.0, 1.0) * f32::from(y < 0.9);
        let opening = ((1.0 - hem) * 10.0).clamp(0.0, 1.0);

        let rib = (across.clamp(-1.0, 1.0).asin() * ribs).cos().abs().powi(40);
        let light = (1.0 - Vec2::new(x * 0.75, (y - 0.85) * 1.25).length()).clamp(0.0, 1.0);
        let lit = paper.lerp(Color::hex(0x50203c), 0.35 * across.powi(4) + 0.15 * rib).lerp(FLAME, light.powf(1.4));
        lit.lerp(FLAME.lerp(paper, hem.powi(4) * 0.8), opening).with_alpha(body.max(opening))
    })?)
}
