//! Turns a shape into polygons that overlap nowhere, so that a translucent stroke is as pale where it crosses itself as elsewhere.
//! `kurbo` dashes curves and cuts them into lines, and `i_overlay` resolves the overlaps.

use std::f64::consts::TAU;

use i_overlay::{core::fill_rule::FillRule as Rule, float::simplify::SimplifyShape};
use kurbo::{Affine, Arc, BezPath, ParamCurve, ParamCurveExtrema, PathEl, PathSeg, Point, Shape as _};
use spriggan_sprite_store::SpriteError;

use crate::{
    FillRule, Join, Shape, ShapeError,
    error::{check_count, check_lengths, check_numbers},
    path::point,
    shape::{Form, Width},
    widen::{Knot, Pen},
};

const MAX_SEGMENTS: usize = 1 << 16;
const MAX_DASHES: usize = 1 << 16;
const MAX_EDGES: usize = 1 << 20;
/// A curve strays from its lines by this share of its size: a quarter of a pixel, once it fills a 4K screen.
const FLATNESS: f64 = 1.0 / 16_384.0;
/// Or a stroke's by this share of its width, since the curve of a short dash is tiny.
const STROKE_FLATNESS: f64 = 1.0 / 1024.0;

/// Closed loops of points. Holes run the other way.
pub(crate) type Outline = Vec<Vec<[f64; 2]>>;

/// Those of the fill and of the stroke.
pub(crate) fn outlines_of(shape: &Shape) -> Result<[Outline; 2], ShapeError> {
    let (edge, (fill, stroke)) = (edge_of(&shape.form), shape.paints());
    check_count(edge.elements().len(), MAX_SEGMENTS, "lines and curves")?;
    let mut outlines = [Outline::new(), Outline::new()];
    if fill.is_some() {
        let mut edge = edge.clone();
        if matches!(shape.form, Form::Arc { .. }) {
            edge.line_to(Point::ZERO);
        }
        let rule = if shape.fill_rule == FillRule::EvenOdd { Rule::EvenOdd } else { Rule::NonZero };
        let loops = pieces_of(&edge, 0.0).map(|(knots, _)| knots.into_iter().map(|knot| knot.at).collect());
        outlines[0] = resolved(loops, rule)?;
    }
    match stroke {
        Some((Width::OnePixel, _)) => {
            return Err(SpriteError::Conflict { wanted: "a hairline", present: "a path, dashes or a bevel" }.into());
        }
        Some((Width::Units(width), _)) if width > 0.0 => {
            if let Join::Miter(limit) = shape.join {
                check_lengths(&[limit], "mitre limit")?;
            }
            let (width, pen) =
                (f64::from(width), Pen { half_width: f64::from(width) / 2.0, cap: shape.cap, join: shape.join });
            let edge = dashed(shape, width, edge)?;
            let pieces = pieces_of(&edge, width * STROKE_FLATNESS);
            outlines[1] =
                resolved(pieces.flat_map(|(mut knots, is_closed)| pen.widen(&mut knots, is_closed)), Rule::NonZero)?;
        }
        _ => {}
    }
    Ok(outlines)
}

/// Round forms start at their right, and go clockwise.
fn edge_of(form: &Form) -> BezPath {
    let arc = |radii: kurbo::Vec2, start: f64, sweep: f64| {
        let mut path = Arc::new(Point::ZERO, radii, start, sweep, 0.0).to_path(radii.length().max(1e-9) * FLATNESS);
        if sweep.abs() >= TAU {
            path.close_path();
        }
        path
    };
    match form {
        Form::Ellipse(radii) => arc(point(*radii).to_vec2(), 0.0, TAU),
        Form::Rect { size, radii } => rounded(point(*size).to_vec2(), radii.map(f64::from)),
        Form::Capsule { ends, radius } => {
            let ([from, to], radius) = (ends.map(point), f64::from(*radius));
            let upright = rounded((from.distance(to) + 2.0 * radius, 2.0 * radius).into(), [radius; 4]);
            Affine::rotate((to - from).atan2()).then_translate(from.midpoint(to).to_vec2()) * upright
        }
        Form::Line([from, to]) => kurbo::Line::new(point(*from), point(*to)).to_path(0.0),
        Form::Arc { radius, angles } => {
            let sweep = f64::from(angles.end) - f64::from(angles.start);
            arc(kurbo::Vec2::splat((*radius).into()), angles.start.into(), sweep.clamp(-TAU, TAU))
        }
        Form::Path(path) => BezPath::from_vec(path.0.clone()),
    }
}

/// Clockwise from the left end of its top. `kurbo`'s own gives a sharp corner an arc of no size, which spoils its join.
fn rounded(size: kurbo::Vec2, radii: [f64; 4]) -> BezPath {
    let (half, radii) = (size / 2.0, radii.map(|radius| radius.min(size.x.min(size.y) / 2.0)));
    let mut path = BezPath::new();
    let mut pen = Point::new(radii[0] - half.x, -half.y);
    path.move_to(pen);
    for (corner, [x, y]) in [(1, [1.0, -1.0]), (2, [1.0, 1.0]), (3, [-1.0, 1.0]), (0, [-1.0, -1.0])] {
        let (radius, start) = (radii[corner], (corner as f64 - 2.0) * TAU / 4.0);
        let center = Point::new(x * (half.x - radius), y * (half.y - radius));
        let [first, last] =
            [start, start + TAU / 4.0].map(|angle| center + kurbo::Vec2::from_angle(angle).round() * radius);
        if first.distance(pen) > size.length() * 1e-9 {
            path.line_to(first);
        }
        if radius > 0.0 {
            path.extend(Arc::new(center, (radius, radius), start, TAU / 4.0, 0.0).append_iter(radius * FLATNESS));
        }
        pen = last;
    }
    path.close_path();
    path
}

fn dashed(shape: &Shape, width: f64, edge: BezPath) -> Result<BezPath, ShapeError> {
    check_lengths(&shape.dashes, "length of a dash")?;
    check_numbers(&[shape.dash_offset], "offset of the dashes")?;
    if shape.dashes.iter().all(|&length| length == 0.0) {
        return Ok(edge);
    }
    // An odd list draws on its second round what it left out on its first. A dash of no length would have no direction for its caps.
    let lengths = shape.dashes.iter().cycle().take(shape.dashes.len() << (shape.dashes.len() % 2));
    let pattern: Vec<f64> = lengths.map(|&length| f64::from(length).max(width * 1e-5)).collect();
    let period: f64 = pattern.iter().sum();
    let pieces = edge.elements().iter().filter(|element| matches!(element, PathEl::MoveTo(_))).count();
    let dashes = (edge.perimeter(period) / period + pieces as f64) * pattern.len() as f64 / 2.0;
    check_count(dashes as usize, MAX_DASHES, "dashes")?;
    Ok(kurbo::dash(edge.into_iter(), f64::from(shape.dash_offset).rem_euclid(period), &pattern).collect())
}

/// Each piece of a path that draws anything, cut into lines, and whether it is closed.
fn pieces_of(path: &BezPath, least_tolerance: f64) -> impl Iterator<Item = (Vec<Knot>, bool)> {
    path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))).filter_map(move |piece| {
        let mut knots = Vec::new();
        kurbo::segments(piece.iter().copied()).for_each(|segment| flatten(segment, least_tolerance, &mut knots));
        knots.retain(|knot| knot.at.is_finite());
        knots.dedup_by_key(|knot| knot.at);
        let is_closed = piece.last() == Some(&PathEl::ClosePath) && knots.len() > 2;
        let first = knots.first()?.at;
        knots.pop_if(|last| is_closed && last.at == first);
        Some((knots, is_closed))
    })
}

fn flatten(segment: PathSeg, least_tolerance: f64, knots: &mut Vec<Knot>) {
    let (corner, smooth) = (|at| Knot { at, is_corner: true }, |at| Knot { at, is_corner: false });
    knots.push(corner(segment.start()));
    if !matches!(segment, PathSeg::Line(_)) {
        // A tiny step at each end gives joins and caps the curve's own direction.
        const NEAR_END: f64 = 1e-5;
        let tolerance = (ParamCurveExtrema::bounding_box(&segment).size().max_side() * FLATNESS).max(least_tolerance);
        let middle = segment.subsegment(NEAR_END..1.0 - NEAR_END);
        kurbo::flatten([PathEl::MoveTo(middle.start()), middle.as_path_el()], tolerance.max(1e-30), |element| {
            knots.extend(element.end_point().map(smooth));
        });
    }
    knots.push(corner(segment.end()));
}

fn resolved(loops: impl Iterator<Item = Vec<Point>>, rule: Rule) -> Result<Outline, ShapeError> {
    let (mut outline, mut count) = (Outline::new(), 0);
    for points in loops.filter(|points| points.len() >= 3) {
        count += points.len();
        check_count(count, MAX_EDGES, "edges in its outline")?;
        outline.push(points.into_iter().filter(|point| point.is_finite()).map(|Point { x, y }| [x, y]).collect());
    }
    if count > 0 {
        outline = outline.simplify_shape(rule).into_iter().flatten().collect();
    }
    check_count(outline.iter().map(Vec::len).sum(), MAX_EDGES, "edges in its outline")?;
    Ok(outline)
}
