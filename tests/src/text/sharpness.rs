//! Outline fonts at any size and angle, against another reader of fonts and another rasteriser.

use resvg::tiny_skia::{FillRule, Mask as Raster, Path, PathBuilder, Transform};

use super::*;

const EM: f32 = 2048.0;
const ASCENT: f32 = 1901.0;
/// The other rasteriser works at so many times the size.
const FINER: u32 = 8;

struct Tracer {
    path: PathBuilder,
    pen: Vec2,
    area: f32,
}

impl ttf_parser::OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(x, y);
        self.pen = Vec2::new(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.quad_to(x, y, x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(cx, cy, x, y);
        let (control, to) = (Vec2::new(cx, cy), Vec2::new(x, y));
        self.area += self.pen.perp_dot(to) / 2.0 + (control - self.pen).perp_dot(to - control) / 3.0;
        self.pen = to;
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("the font is quadratic");
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// A letter's outline in the font's units, and its area in square ems.
fn outline(letter: char) -> (Path, f32) {
    let face = ttf_parser::Face::parse(dejavu::sans::regular(), 0).unwrap();
    let mut tracer = Tracer { path: PathBuilder::new(), pen: Vec2::ZERO, area: 0.0 };
    face.outline_glyph(face.glyph_index(letter).unwrap(), &mut tracer).unwrap();
    (tracer.path.finish().unwrap(), tracer.area.abs() / (EM * EM))
}

#[test]
fn a_glyph_covers_the_area_of_its_outline() {
    let atlas = Atlas::new();
    let font = sans(&atlas);
    // The last is a small label, seen from far off.
    for (size, zoom) in [(32.0, 1.0), (128.0, 1.0), (512.0, 1.0), (16.0, 0.3)] {
        for letter in ['g', '&', 'ق'] {
            let mut layer = showing_label(&atlas, [size / 4.0, 4.0], Label::new(&font, letter).size(size));
            let image = draw_with(
                &mut SpriteRenderer::new().with_camera(View::zoomed(zoom)),
                [size as u32 * 3 / 2; 2],
                &mut layer,
            );
            assert_near(ink(&image, |color| color.r) / (outline(letter).1 * (size * zoom).powi(2)), 1.0, 0.005);
        }
    }
}

#[test]
fn glyphs_agree_with_another_rasteriser_at_any_scale_and_angle() -> Result {
    const SIDE: u32 = 64;
    let (atlas, mut random) = (Atlas::new(), fastrand::Rng::with_seed(2));
    let (font, mut layer, mut canvas) = (sans(&atlas), Layer::new(&atlas), Canvas::new(gpu(), [SIDE; 2]));
    for round in 0..60 {
        let (letter, size) = (
            random.choice(['a', 'g', 'S', '8', '@', 'W', 'ж', 'ß', '&']).unwrap(),
            8.0 * 2.0_f32.powf(random.f32() * 9.0),
        );
        let (on_screen, is_turned) = (6.0 * 2.0_f32.powf(random.f32() * 7.0), round % 2 == 1);
        let (angle, scale) = (if is_turned { random.f32() * 6.3 } else { 0.0 }, on_screen / size);
        // Some point of the outline is in the middle of the picture.
        let path = outline(letter).0;
        let point = random.choice(path.points()).map(|point| Vec2::new(point.x, -point.y) / EM * size).unwrap();
        let baseline = (ASCENT / EM * size).round();
        let position = SIDE as f32 / 2.0 - Vec2::from_angle(angle).rotate((point + Vec2::Y * baseline) * scale);
        layer.clear();
        let label = layer.spawn_label(position, Label::new(&font, letter).size(size))?;
        layer.edit(label)?.set_scale(scale).set_rotation(angle);

        let transform = Transform::from_scale(size / EM, -size / EM)
            .post_translate(0.0, baseline)
            .post_scale(scale, scale)
            .post_rotate(angle.to_degrees())
            .post_translate(position.x, position.y)
            .post_scale(FINER as f32, FINER as f32);
        let mut fine = Raster::new(SIDE * FINER, SIDE * FINER).unwrap();
        fine.fill_path(&path, FillRule::Winding, true, transform);
        let expected = paint([SIDE; 2], |x, y| {
            let sample = |at: u32| {
                u32::from(fine.data()[((y * FINER + at / FINER) * SIDE * FINER + x * FINER + at % FINER) as usize])
            };
            grey(((0..FINER * FINER).map(sample).sum::<u32>() / (FINER * FINER)) as u8)
        });
        // Our box turns with the glyph, and so takes in other corners than a pixel does.
        assert_image(
            &canvas.draw(&mut layer),
            &expected,
            if is_turned { 30 } else { 12 },
            format!("{round}: {letter}"),
        );
    }
    Ok(())
}

fn greys(image: &Image) -> f32 {
    image.pixels().iter().filter(|color| (1..255).contains(&color.r)).count() as f32
}

#[test]
fn zoomed_text() {
    let atlas = Atlas::new();
    let font = sans(&atlas);
    let grey_pixels = |size: f32, zoom: f32| {
        let mut layer = showing_label(&atlas, [0.0; 2], Label::new(&font, "Hamburgefonstiv").size(size));
        greys(&draw_with(&mut SpriteRenderer::new().with_camera(View::zoomed(zoom)), [320, 48], &mut layer))
    };
    assert_near(grey_pixels(16.0, 2.0) / grey_pixels(32.0, 1.0), 1.0, 0.02);
}

#[test]
fn small_text_is_hinted_and_stays_so_between_pixels() {
    let atlas = Atlas::new();
    let label = Label::new(&sans(&atlas), "HEFT").size(13.0);
    let whole = draw([40, 20], &mut showing_label(&atlas, [2.0, 1.0], label.clone()));
    // Unhinted, the bar of the `T` would be 1.08 pixels thick, and lie across two rows.
    let rows = (0..20).map(|y| pixel(&whole, 29, y).r).filter(|&red| red > 0);
    assert_eq!(Vec::from_iter(rows), [255]);
    for position in [[2.3, 1.4], [1.6, 0.7]] {
        assert_image(
            &draw([40, 20], &mut showing_label(&atlas, position, label.clone())),
            &whole,
            0,
            format!("{position:?}"),
        );
    }
}

#[test]
fn zooming_uploads_nothing() {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(&private_gpu(), [64, 64]));
    let mut layer = showing_label(&atlas, [0.0; 2], Label::new(&sans(&atlas), "Nearer and nearer"));
    canvas.frame(&mut layer);
    let revision = atlas.contents().revision();
    for zoom in [0.5, 1.0, 1.7, 40.0] {
        canvas.renderer.set_camera(View::zoomed(zoom));
        assert_eq!((canvas.frame(&mut layer).instance_upload_bytes, atlas.contents().revision()), (0, revision));
    }
}

#[test]
fn the_built_in_font_has_sharp_pixels_whatever_the_filter() -> Result {
    for sampling in [Sampling::LINEAR, Sampling::NEAREST, Sampling::LINEAR.mipmaps(true)] {
        let atlas = Atlas::with_sampling(sampling);
        let font = Font::builtin(&atlas)?;
        let image = |size: f32| {
            draw([size as u32 * 4; 2], &mut showing_label(&atlas, [0.0; 2], Label::new(&font, "Ré1").size(size)))
        };
        let small = image(8.0);
        assert!(greys(&small) == 0.0 && ink(&small, |color| color.r) > 50.0);
        assert_image(&image(24.0), &paint([96; 2], |x, y| pixel(&small, x / 3, y / 3)), 0, "three times the size");
        assert_near(ink(&image(12.0), |color| color.r) / ink(&small, |color| color.r), 2.25, 0.02);
        assert_eq!(Label::new(&font, "111").measure()?, Label::new(&font, "808").measure()?);
    }
    Ok(())
}
