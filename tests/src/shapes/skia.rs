//! Random shapes, against what `tiny-skia` draws at eight times the size.

use fastrand::Rng;
use resvg::tiny_skia::{self as skia, PathBuilder};

use super::*;

const SIDE: u32 = 64;
const FINER: u32 = 8;
const SEEDS: u64 = 160;
/// In 255ths. Where a thin stroke lies over a fill's edge, or two edges meet, a pixel's coverages are multiplied and not measured.
const WORST: u32 = 56;
const MEAN: f32 = 6.5;

fn point(random: &mut Rng) -> Vec2 {
    Vec2::new(random.f32(), random.f32()) * 44.0 - 22.0
}

fn add_arc(path: &mut PathBuilder, center: Vec2, radii: Vec2, angles: [f32; 2]) {
    // It would put a cap on a corner that is given many times.
    for step in 0..=if radii == Vec2::ZERO { 0 } else { 256 } {
        let Vec2 { x, y } =
            center + Vec2::from_angle(angles[0] + (angles[1] - angles[0]) * step as f32 / 256.0) * radii;
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
}

/// With its edge, and whether it can be filled.
fn form(random: &mut Rng, kind: u32) -> (Shape, skia::Path, bool) {
    use std::f32::consts::{FRAC_PI_2, TAU};

    let (mut path, [a, b]) = (PathBuilder::new(), [point(random), point(random)]);
    let radii = a.abs() / 2.0 + 9.0;
    let (shape, is_closed) = match kind {
        0 | 1 => {
            let radii = if kind == 0 { Vec2::splat(radii.x) } else { radii };
            add_arc(&mut path, Vec2::ZERO, radii, [0.0, TAU]);
            (Shape::ellipse(radii), true)
        }
        2 => {
            let corners = [0; 4].map(|_| if random.bool() { 0.0 } else { 3.0 + random.f32() * 6.0 });
            for (turn, (side, radius)) in
                (2..).zip([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].into_iter().zip(corners))
            {
                let angles = [turn, turn + 1].map(|turn| turn as f32 * FRAC_PI_2);
                add_arc(&mut path, Vec2::from(side) * (radii - radius), Vec2::splat(radius), angles);
            }
            (Shape::rect(radii * 2.0).corners(corners), true)
        }
        3 => {
            let across = (b - a).to_angle() + FRAC_PI_2;
            add_arc(&mut path, a, Vec2::splat(5.0), [across, across + TAU / 2.0]);
            add_arc(&mut path, b, Vec2::splat(5.0), [across - TAU / 2.0, across]);
            (Shape::capsule(a, b, 5.0), true)
        }
        4 => {
            path.move_to(a.x, a.y);
            path.line_to(b.x, b.y);
            (Shape::line(a, b), false)
        }
        5 => {
            let (start, sweep) = (random.f32() * TAU, 0.5 + random.f32() * 5.0);
            add_arc(&mut path, Vec2::ZERO, Vec2::splat(radii.x), [start, start + sweep]);
            (Shape::arc(radii.x, start..start + sweep), false)
        }
        _ => {
            let mut ours = Path2d::new().move_to(a);
            path.move_to(a.x, a.y);
            for _ in 0..random.u32(2..6) {
                let [c, d, e] = [0; 3].map(|_| point(random));
                ours = match if kind == 6 { 0 } else { random.u32(0..3) } {
                    0 => (path.line_to(c.x, c.y), ours.line_to(c)).1,
                    1 => (path.quad_to(c.x, c.y, d.x, d.y), ours.quad_to(c, d)).1,
                    _ => (path.cubic_to(c.x, c.y, d.x, d.y, e.x, e.y), ours.cubic_to(c, d, e)).1,
                };
            }
            let is_closed = random.bool();
            (Shape::path(if is_closed { ours.close() } else { ours }), is_closed)
        }
    };
    if is_closed {
        path.close();
    }
    (shape, path.finish().unwrap(), !matches!(kind, 4 | 5))
}

fn paint(random: &mut Rng) -> (Paint, skia::Paint<'static>) {
    let alpha = if random.bool() { 255 } else { random.u8(100..) };
    let colors = [0; 3].map(|_| Color::rgba(random.u8(..), random.u8(..), random.u8(..), alpha));
    let theirs = colors.map(|Color { r, g, b, a }| skia::Color::from_rgba8(r, g, b, a));
    let stops = || (0..).zip(theirs).map(|(stop, color)| skia::GradientStop::new(stop as f32 / 2.0, color)).collect();
    let [from, to] = [point(random) - 8.0, point(random) + 30.0];
    let ([start, end], pad, still) =
        ([from, to].map(|at| skia::Point::from_xy(at.x, at.y)), skia::SpreadMode::Pad, skia::Transform::identity());
    let (ours, shader) = match random.u32(0..4) {
        0 => (
            Gradient::linear(from, to, colors).into(),
            skia::LinearGradient::new(start, end, stops(), pad, still).unwrap(),
        ),
        1 => (
            Gradient::radial(from, 40.0, colors).into(),
            skia::RadialGradient::new(start, 0.0, start, 40.0, stops(), pad, still).unwrap(),
        ),
        _ => (colors[0].into(), skia::Shader::SolidColor(theirs[0])),
    };
    (ours, skia::Paint { shader, ..Default::default() })
}

fn stroke(random: &mut Rng, shape: Shape, may_dash: bool) -> (Shape, skia::Stroke) {
    let (cap, line_cap) =
        [(Cap::Butt, skia::LineCap::Butt), (Cap::Round, skia::LineCap::Round), (Cap::Square, skia::LineCap::Square)]
            [random.usize(..3)];
    let (join, line_join) = [
        (Join::Miter(4.0), skia::LineJoin::Miter),
        (Join::Round, skia::LineJoin::Round),
        (Join::Bevel, skia::LineJoin::Bevel),
    ][random.usize(..3)];
    let dashes = if may_dash && random.u32(..3) == 0 { vec![4.0 + random.f32() * 6.0, 7.0] } else { Vec::new() };
    let theirs = skia::Stroke {
        width: 0.6 + random.f32() * 4.0,
        miter_limit: 4.0,
        line_cap,
        line_join,
        dash: skia::StrokeDash::new(dashes.clone(), 2.0),
    };
    (shape.cap(cap).join(join).dashes(dashes).dash_offset(2.0), theirs)
}

fn halved_down(fine: &skia::Pixmap) -> Image {
    crate::support::paint([SIDE; 2], |x, y| {
        let pixels =
            (0..FINER * FINER).map(|part| fine.pixel(x * FINER + part % FINER, y * FINER + part / FINER).unwrap());
        let sum = pixels.fold([0; 3], |[r, g, b], pixel| {
            [r + u32::from(pixel.red()), g + u32::from(pixel.green()), b + u32::from(pixel.blue())]
        });
        let [r, g, b] = sum.map(|sum| ((sum + FINER * FINER / 2) / (FINER * FINER)) as u8);
        Color::rgb(r, g, b)
    })
}

#[test]
fn random_shapes_agree_with_tiny_skia() -> Result {
    let (mut layer, mut canvas) = (showing_shape([0.0; 2], &Shape::circle(1.0)), Canvas::new(gpu(), [SIDE; 2]));
    let mut faults = Vec::new();
    for seed in 0..SEEDS {
        let (random, kind) = (&mut Rng::with_seed(seed), seed as u32 % 8);
        let (mut shape, edge, can_fill) = form(random, kind);
        let (position, angle) = (point(random) / 20.0 + 32.0, random.f32() * 7.0);
        let stretch = if random.bool() { Vec2::ONE } else { Vec2::new(0.6 + random.f32() * 0.6, -0.9) };
        layer.edit(0)?.set_position(position).set_rotation(angle).set_stretch(stretch);
        let [x, y] = [Vec2::X, Vec2::Y].map(|axis| Vec2::from_angle(angle).rotate(axis * stretch));
        let placed = skia::Transform::from_row(x.x, x.y, y.x, y.y, position.x, position.y)
            .post_scale(FINER as f32, FINER as f32);
        let mut fine = skia::Pixmap::new(SIDE * FINER, SIDE * FINER).unwrap();

        let is_filled = can_fill && random.bool();
        if is_filled {
            let (ours, theirs) = paint(random);
            let (rule, their_rule) =
                [(FillRule::EvenOdd, skia::FillRule::EvenOdd), (FillRule::NonZero, skia::FillRule::Winding)]
                    [random.usize(..2)];
            shape = shape.fill(ours).fill_rule(rule);
            fine.fill_path(&edge, &theirs, their_rule, placed, None);
        }
        let mut is_dashed = false;
        if !is_filled || random.bool() {
            // Rectangles and capsules start their dashes at another corner.
            let ((ours, theirs), (styled, style)) = (paint(random), stroke(random, shape, !matches!(kind, 2 | 3)));
            (shape, is_dashed) = (styled.stroke(style.width, ours), style.dash.is_some());
            fine.stroke_path(&edge, &theirs, &style, placed, None);
        }
        layer.set_shape(0, &shape)?;

        let (found, expected) = (canvas.draw(&mut layer), halved_down(&fine));
        let errors: Vec<_> =
            found.pixels().iter().zip(expected.pixels()).map(|(&a, &b)| u32::from(difference(a, b))).collect();
        let inked = expected.pixels().iter().filter(|&&color| color != BLACK).count().max(1);
        let (worst, mean) =
            (errors.iter().copied().max().unwrap_or(0), errors.iter().sum::<u32>() as f32 / inked as f32);
        // The two measure a curve's length a little differently, which can take the end of a dash round a corner.
        if errors.iter().filter(|&&error| error > WORST).count() > 2 * usize::from(is_dashed) || mean > MEAN {
            faults.push(format!("seed {seed} (kind {kind}): {worst} at worst, and {mean:.1} a pixel"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    Ok(())
}
