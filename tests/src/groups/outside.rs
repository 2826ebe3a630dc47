//! Random pictures, against the same as SVG drawn by resvg. Both round to eight bits after each step.

use fastrand::Rng;
use resvg::{tiny_skia, usvg};

use super::*;

const PICTURE: [u32; 2] = [64, 48];

/// The premultiplied bytes that resvg draws.
fn by_resvg(body: &str) -> Image {
    let [width, height] = PICTURE;
    let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>"#);
    let mut pixmap = tiny_skia::Pixmap::new(width, height).unwrap();
    resvg::render(
        &usvg::Tree::from_str(&svg, &Default::default(), &Default::default()).unwrap(),
        Default::default(),
        &mut pixmap.as_mut(),
    );
    Image::from_rgba(PICTURE, pixmap.take()).unwrap()
}

/// Some rectangles, as a layer and as SVG.
fn art(random: &mut Rng) -> (Layer, String) {
    art_of(&random_blocks(random, PICTURE, 14))
}

/// The same, in colours that no change of luminosity takes below zero. The standard then moves towards grey, and tiny-skia 0.12
/// clips each channel.
fn pale_art(random: &mut Rng) -> (Layer, String) {
    let pale = |(rect, color): (Rect, Color)| (rect, Color { a: color.a, ..color.lerp(WHITE, 0.55) });
    art_of(&random_blocks(random, PICTURE, 14).into_iter().map(pale).collect::<Vec<_>>())
}

fn art_of(blocks: &[(Rect, Color)]) -> (Layer, String) {
    let element = |&(rect, Color { r, g, b, a }): &(Rect, Color)| {
        format!(r#"<rect {} fill="rgb({r},{g},{b})" fill-opacity="{}"/>"#, placed_at(rect), f32::from(a) / 255.0)
    };
    (layer_of_blocks(blocks), blocks.iter().map(element).collect())
}

fn placed_at(rect: Rect) -> String {
    format!(r#"x="{}" y="{}" width="{}" height="{}""#, rect.min.x, rect.min.y, rect.size().x, rect.size().y)
}

/// All of the picture and more, for a mask or a filter.
const EVERYWHERE: &str = r#"x="-64" y="-64" width="192" height="176""#;

fn with_filter(primitive: &str, body: &str) -> String {
    format!(
        r#"<filter id="f" filterUnits="userSpaceOnUse" {EVERYWHERE} color-interpolation-filters="sRGB">{primitive}</filter>
           <g filter="url(#f)">{body}</g>"#
    )
}

#[test]
fn blend_modes_agree_over_a_translucent_backdrop() -> Result {
    for (seed, (mode, name)) in (0..).zip(BLEND_MODES.into_iter().cycle().take(48)) {
        let random = &mut Rng::with_seed(seed);
        let is_separable =
            !matches!(mode, BlendMode::Hue | BlendMode::Saturation | BlendMode::Color | BlendMode::Luminosity);
        let art = if is_separable { art } else { pale_art };
        let [(_, under), (_, over)] = [art(random), art(random)];
        // Dodge, burn and hue magnify a step of rounding, so both start from the same bytes.
        let [mut backdrop, mut source] =
            [&under, &over].map(|svg| showing(&by_resvg(svg)).with_blend(Blend::Premultiplied));
        let opacity = if seed % 3 == 2 && mode == BlendMode::Multiply { 0.6 } else { 1.0 };
        let mut group = Group::new().with_blend_mode(mode).with_opacity(opacity)?;
        let theirs = by_resvg(&format!(r#"{under}<g opacity="{opacity}" style="mix-blend-mode:{name}">{over}</g>"#));
        assert_image(
            &stored(PICTURE, (&mut backdrop, group.of(&mut source))),
            &theirs,
            2,
            format_args!("{name}, seed {seed}"),
        );
    }
    Ok(())
}

#[test]
fn masks_by_alpha_and_luminance_agree() -> Result {
    for (seed, (mode, name)) in
        (0..8).zip([(MaskMode::Alpha, "alpha"), (MaskMode::Luminance, "luminance")].into_iter().cycle())
    {
        let random = &mut Rng::with_seed(seed);
        let ([(mut layer, body), (mut mask, stencil)], opacity) =
            ([art(random), art(random)], 0.5 + random.f32() / 2.0);
        let theirs = by_resvg(&format!(
            r#"<mask id="m" maskUnits="userSpaceOnUse" {EVERYWHERE} style="mask-type:{name}">{stencil}</mask>
               <g mask="url(#m)" opacity="{opacity}">{body}</g>"#
        ));
        let mut group = Group::new().with_mask_mode(mode).with_opacity(opacity)?;
        assert_image(
            &stored(PICTURE, group.of(&mut layer).masked_by(&mut mask)),
            &theirs,
            3,
            format_args!("{name}, seed {seed}"),
        );
    }
    Ok(())
}

#[test]
fn shapes_agree_under_a_turned_camera() {
    for seed in 0..9 {
        let random = &mut Rng::with_seed(seed);
        let rect = Rect::new(
            [10.0 + random.f32() * 9.0, random.f32() * 4.0],
            [12.0 + random.f32() * 20.0, 12.0 + random.f32() * 12.0],
        );
        let (mask, radii) = match seed % 3 {
            0 => (Mask::rect(rect), Vec2::ZERO),
            1 => (Mask::rounded_rect(rect, 5.0), Vec2::splat(5.0)),
            _ => (Mask::ellipse(rect), rect.size() / 2.0),
        };
        let (zoom, turn) = (0.8 + random.f32() * 0.6, random.f32() * 0.4);
        let transform = format!("rotate({}) scale({zoom})", turn.to_degrees());
        let theirs = by_resvg(&format!(
            r#"<rect {} rx="{}" ry="{}" fill="white" transform="{transform}"/>"#,
            placed_at(rect),
            radii.x,
            radii.y
        ));
        let mut renderer = SpriteRenderer::new().with_camera(View::zoomed(zoom).rotation(turn));
        let ours = draw_with(&mut renderer, PICTURE, Group::new().with_mask(mask).of(&mut flood(WHITE)));
        // resvg has four samples down a pixel, and so is itself up to an eighth out along an edge.
        assert_pixels(&ours, 56, format_args!("seed {seed}"), |x, y| Some(grey(pixel(&theirs, x, y).a)));
        let area = |image: &Image| image.pixels().iter().map(|color| f32::from(color.r)).sum::<f32>();
        assert!(
            (area(&ours) / area(&theirs) - 1.0).abs() < 0.015,
            "seed {seed}: {} and {}",
            area(&ours),
            area(&theirs)
        );
    }
}

#[test]
fn blurs_and_shadows_agree() {
    for (seed, sigma) in (0..).zip([2.5, 4.0, 6.0, 9.0, 14.0]) {
        let (mut layer, body) = art(&mut Rng::with_seed(seed));
        // SVG allows three box blurs in place of a Gaussian, which are within 3% of it. resvg uses them.
        let theirs = by_resvg(&with_filter(&format!(r#"<feGaussianBlur stdDeviation="{sigma}"/>"#), &body));
        assert_image(
            &stored(PICTURE, filtered(Blur::new(sigma)).of(&mut layer)),
            &theirs,
            8,
            format_args!("blur {sigma}"),
        );
        let theirs = by_resvg(&with_filter(
            &format!(r#"<feDropShadow dx="5" dy="-3" stdDeviation="{sigma}" flood-color="blue"/>"#),
            &body,
        ));
        let ours = stored(PICTURE, filtered(DropShadow::new([5.0, -3.0], sigma).color(BLUE)).of(&mut layer));
        assert_image(&ours, &theirs, 8, format_args!("shadow {sigma}"));
    }
}

#[test]
fn colour_matrices_and_their_presets_agree() {
    for seed in 0..6 {
        let random = &mut Rng::with_seed(seed);
        let (mut layer, body) = art(random);
        let rows: [[f32; 5]; 4] = std::array::from_fn(|row| {
            std::array::from_fn(|column| f32::from(row == column) * 0.6 + random.f32() * 0.5 - 0.2)
        });
        let values: String = rows.as_flattened().iter().map(|value| format!("{value} ")).collect();
        let theirs = by_resvg(&with_filter(&format!(r#"<feColorMatrix values="{values}"/>"#), &body));
        assert_image(
            &stored(PICTURE, filtered(ColorMatrix::new(rows)).of(&mut layer)),
            &theirs,
            4,
            format_args!("seed {seed}"),
        );

        let amount = random.f32();
        for (matrix, css) in [
            (ColorMatrix::saturate(amount * 2.0), format!("saturate({})", amount * 2.0)),
            (ColorMatrix::grayscale(amount), format!("grayscale({amount})")),
            (ColorMatrix::sepia(amount), format!("sepia({amount})")),
            (ColorMatrix::hue_rotate(amount * 6.0), format!("hue-rotate({}rad)", amount * 6.0)),
            (ColorMatrix::invert(amount), format!("invert({amount})")),
            (ColorMatrix::brightness(amount * 1.5), format!("brightness({})", amount * 1.5)),
            (ColorMatrix::contrast(amount * 1.5), format!("contrast({})", amount * 1.5)),
        ] {
            let theirs = by_resvg(&format!(r#"<g filter="{css}">{body}</g>"#));
            assert_image(&stored(PICTURE, filtered(matrix).of(&mut layer)), &theirs, 4, css);
        }
    }
}
