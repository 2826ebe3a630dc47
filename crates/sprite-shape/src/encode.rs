//! Checks a shape, and turns it into its record.

use std::f32::consts::TAU;

use bytemuck::{Zeroable, cast};
use spriggan_engine_core::Vec2;
use spriggan_sprite_store::{RecordPicture, SpriteError};

use crate::{
    Cap, Paint, Shape, ShapeError,
    error::{check_lengths, check_numbers},
    paint::unturned,
    record::{ARC, BOX, CIRCLE, DOT, ELLIPSE, HAS_STROKE, Head, IS_GRADIENT, IS_HAIRLINE, IS_ROUND, IS_SQUARE, LINE},
    shape::{Form, Width},
};

/// Fills `words`.
pub(crate) fn encode(shape: &Shape, words: &mut Vec<u32>) -> Result<(), ShapeError> {
    let (fill, stroke) = shape.paints();
    let width = if let Some((Width::Units(width), _)) = stroke { width } else { 0.0 };
    check_lengths(&[width], "width of a stroke")?;
    check_numbers(shape.offset.as_ref(), "offset of a shape")?;
    check_form(&shape.form)?;

    words.clear();
    words.resize(Head::WORDS, 0);
    let mut head = match plain_head(shape, width / 2.0) {
        Some(head) => head,
        None => cfg_select! { feature = "paths" => path_head(shape, words)?, _ => Head::zeroed() },
    };
    head.flags |= match stroke {
        Some((Width::OnePixel, _)) => HAS_STROKE | IS_HAIRLINE,
        _ if width > 0.0 => HAS_STROKE,
        _ => 0,
    };
    for (part, paint) in [fill, stroke.map(|(_, paint)| paint)].into_iter().enumerate() {
        match paint {
            Some(&Paint::Solid(color)) => head.paints[part] = cast(color),
            Some(Paint::Gradient(gradient)) => {
                (head.paints[part], head.flags) = (words.len() as u32, head.flags | IS_GRADIENT[part]);
                gradient.write(head.picture, words)?;
            }
            None => {}
        }
    }
    if head.flags == CIRCLE {
        head.flags = DOT;
    }
    head.picture.corner += unturned(shape.offset, head.picture.turn);
    words[..Head::WORDS].copy_from_slice(bytemuck::cast_slice(&[head]));
    Ok(())
}

fn check_form(form: &Form) -> Result<(), SpriteError> {
    match form {
        Form::Ellipse(radii) => check_lengths(radii.as_ref(), "radius"),
        Form::Rect { size, radii } => check_lengths(size.as_ref(), "size").and(check_lengths(radii, "radius")),
        Form::Capsule { ends, radius } => {
            check_numbers(bytemuck::cast_slice(ends), "end of a capsule").and(check_lengths(&[*radius], "radius"))
        }
        Form::Line(ends) => check_numbers(bytemuck::cast_slice(ends), "end of a line"),
        Form::Arc { radius, angles } => {
            check_lengths(&[*radius], "radius").and(check_numbers(&[angles.start, angles.end], "angle"))
        }
        #[cfg(feature = "paths")]
        Form::Path(path) => path.check(),
    }
}

/// The head of a form that the shader knows, but for its paints.
fn plain_head(shape: &Shape, half_width: f32) -> Option<Head> {
    let caps = match shape.cap {
        Cap::Butt => 0,
        Cap::Round => IS_ROUND,
        Cap::Square => IS_SQUARE,
    };
    let joins = cfg_select! { feature = "paths" => plain_joins(shape)?, _ => 0 };
    let along = |[from, to]: [Vec2; 2]| ((to - from).normalize_or(Vec2::X), from.midpoint(to), from.distance(to) / 2.0);
    let (mut turn, mut center, mut margin) = (Vec2::X, Vec2::ZERO, half_width);
    let (flags, half_size, detail) = match shape.form {
        Form::Ellipse(radii) if radii.x == radii.y => (CIRCLE, radii, [0.0; 4]),
        // The shader divides by them.
        Form::Ellipse(radii) => (ELLIPSE, radii.max(Vec2::splat(radii.max_element() * 1e-6)), [0.0; 4]),
        Form::Rect { size, radii } => {
            (BOX | joins, size / 2.0, radii.map(|radius| radius.min(size.min_element() / 2.0)))
        }
        Form::Capsule { ends, radius } => {
            let half_length;
            (turn, center, half_length) = along(ends);
            (BOX | IS_ROUND, Vec2::new(half_length + radius, radius), [radius; 4])
        }
        Form::Line(ends) => {
            let half_length;
            (turn, center, half_length) = along(ends);
            (LINE | caps, Vec2::new(half_length, 0.0), [0.0; 4])
        }
        Form::Arc { radius, ref angles } if (angles.end - angles.start).abs() >= TAU => {
            (CIRCLE, Vec2::splat(radius), [0.0; 4])
        }
        Form::Arc { radius, ref angles } => {
            let end = Vec2::from_angle((angles.end - angles.start).abs() / 2.0);
            turn = Vec2::from_angle(angles.start.midpoint(angles.end));
            if shape.cap == Cap::Square {
                margin = (radius + half_width).hypot(half_width) - radius;
            }
            (ARC | caps, Vec2::splat(radius), [end.x, end.y, 0.0, 0.0])
        }
        #[cfg(feature = "paths")]
        Form::Path(_) => return None,
    };
    let (center, reach) = (unturned(center, turn), half_size + margin);
    let picture = RecordPicture::new(turn, [center - reach, center + reach]);
    Some(Head { picture, flags, half_width, half_size, detail: cast(detail), ..Head::zeroed() })
}

/// The flags of a box's joins, unless the stroke has to be made into a path.
#[cfg(feature = "paths")]
fn plain_joins(shape: &Shape) -> Option<u32> {
    let is_box = matches!(shape.form, Form::Rect { .. });
    match shape.join {
        _ if !shape.dashes.is_empty() => None,
        crate::Join::Round => Some(IS_ROUND),
        crate::Join::Miter(limit) if limit >= std::f32::consts::SQRT_2 => Some(0),
        _ => (!is_box).then_some(0),
    }
}

/// Adds the outlines of any other form to `words`.
#[cfg(feature = "paths")]
fn path_head(shape: &Shape, words: &mut Vec<u32>) -> Result<Head, ShapeError> {
    let outlines = crate::outline::outlines_of(shape)?;
    let points = outlines.iter().flatten().flatten().map(|point| point.map(|value| value as f32).into());
    let bounds = spriggan_sprite_2d::Rect::around(points);
    check_numbers(bytemuck::cast_slice(&[bounds.min, bounds.max]), "reach of a stroke")?;
    let picture = RecordPicture::new(Vec2::X, [bounds.min, bounds.max]);
    let mut head = Head { picture, flags: crate::record::PATH, ..Head::zeroed() };
    for (start, outline) in head.detail.iter_mut().zip(&outlines).filter(|(_, outline)| !outline.is_empty()) {
        *start = words.len() as u32;
        crate::cells::write(outline, picture, words);
    }
    Ok(head)
}
