//! Widens a polyline into loops that go round every point of its stroke at least once, and always the same way.
//!
//! `kurbo`'s stroker cuts across the inside of a bend. That leaves holes where a stroke is wider than its segments are long, as in a dense
//! chart or a small circle.

use std::f64::consts::PI;

use kurbo::{Point, Vec2};

use crate::{Cap, Join};

/// Of an arc, in radians. It then strays by 1/2,048 of its radius.
const STEP: f64 = 1.0 / 16.0;

/// A point of a polyline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knot {
    pub(crate) at: Point,
    /// Otherwise it is inside a curve, and its join is always round.
    pub(crate) is_corner: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub(crate) half_width: f64,
    pub(crate) cap: Cap,
    pub(crate) join: Join,
}

impl Pen {
    /// No two of `knots` that follow each other are the same.
    pub(crate) fn widen(self, knots: &mut [Knot], is_closed: bool) -> Vec<Vec<Point>> {
        let mut sides = [Vec::new(), Vec::new()];
        for (side, lone_way) in sides.iter_mut().zip([1.0, -1.0]) {
            let (len, ends) = (knots.len(), usize::from(!is_closed));
            for index in ends..len - ends {
                self.turn([knots[(index + len - 1) % len].at, knots[(index + 1) % len].at], knots[index], side);
            }
            if !is_closed {
                let last = knots[len - 1].at;
                self.end(
                    last,
                    if len > 1 { (last - knots[len - 2].at).normalize() } else { Vec2::new(lone_way, 0.0) },
                    side,
                );
            }
            knots.reverse();
        }
        if is_closed { sides.into() } else { vec![sides.concat()] }
    }

    fn side_of(self, way: Vec2) -> Vec2 {
        Vec2::new(way.y, -way.x) * self.half_width
    }

    fn turn(self, [before, after]: [Point; 2], Knot { at, is_corner }: Knot, side: &mut Vec<Point>) {
        let (arriving, leaving) = ((at - before).normalize(), (after - at).normalize());
        let (first, last, cosine) = (self.side_of(arriving), self.side_of(leaving), arriving.dot(leaving));
        // Both sides of a line that doubles back are its outside.
        let angle = if cosine < -1.0 + 1e-12 { PI } else { arriving.cross(leaving).atan2(cosine) };
        let miter = at + (first + last) / (1.0 + cosine);
        if angle < 0.0 {
            let has_room = (-angle / 2.0).tan() * self.half_width <= before.distance(at).min(after.distance(at)) / 2.0;
            return if has_room { side.push(miter) } else { side.extend([at + first, at, at + last]) };
        }
        match if is_corner { self.join } else { Join::Round } {
            _ if angle <= STEP => side.push(miter),
            Join::Miter(limit) if (angle / 2.0).cos() * f64::from(limit) >= 1.0 => side.push(miter),
            Join::Round => arc(at, first, angle, side),
            _ => side.extend([at + first, at + last]),
        }
    }

    fn end(self, at: Point, way: Vec2, side: &mut Vec<Point>) {
        let (across, beyond) =
            (self.side_of(way), if self.cap == Cap::Square { at + way * self.half_width } else { at });
        match self.cap {
            Cap::Round => arc(at, across, PI, side),
            _ => side.extend([beyond + across, beyond - across]),
        }
    }
}

fn arc(center: Point, start: Vec2, angle: f64, side: &mut Vec<Point>) {
    let steps = (angle / STEP).ceil();
    side.extend((0..=steps as u32).map(|step| {
        let turn = Vec2::from_angle(angle * f64::from(step) / steps);
        center + start * turn.x + start.turn_90() * turn.y
    }));
}
