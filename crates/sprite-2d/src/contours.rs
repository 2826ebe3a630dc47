use i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};
use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_atlas::{Atlas, AtlasError, FrameId};
use spriggan_sprite_store::SpriteError;

use crate::Rect;

/// The boundary of a solid area, as closed loops. The solid side is on the right of each, so an outer loop goes clockwise and a
/// hole anticlockwise.
///
/// ```
/// use spriggan_sprite_2d::{Contours, Rect};
///
/// let bricks = (0..10).map(|x| Rect::new([16.0 * x as f32, 0.0], [16.0, 16.0]).corners());
/// let wall = Contours::union(bricks)?;
/// assert_eq!(wall.loops().map(<[_]>::len).collect::<Vec<_>>(), [4]);
/// # Ok::<(), spriggan_sprite_store::SpriteError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contours(Vec<Vec<Vec2>>);

impl Contours {
    /// The boundary of all that any of these polygons covers. They may go either way round. Where they touch or overlap they
    /// are joined, and points on a straight line are dropped.
    ///
    /// # Errors
    ///
    /// A point is not finite.
    pub fn union(
        polygons: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Vec2>>>,
    ) -> Result<Self, SpriteError> {
        let mut all = Vec::new();
        for polygon in polygons {
            let mut points: Vec<Vec2> = polygon.into_iter().map(Into::into).collect();
            SpriteError::check_finite(points.iter().all(|point| point.is_finite()), "polygon")?;
            if !Self::is_clockwise(&points) {
                points.reverse();
            }
            all.push(points);
        }
        Ok(Self::of_clockwise(&all))
    }

    /// The boundary of the texels of a frame that are at least half opaque, in pixels from the top left of its untrimmed picture.
    ///
    /// # Errors
    ///
    /// The frame is not the atlas's, or its pixels are not on the CPU.
    pub fn of_frame(atlas: &Atlas, frame: FrameId) -> Result<Self, AtlasError> {
        let contents = atlas.contents();
        let own = contents.frame(frame)?;
        let size = own.kept_size();
        if frame == FrameId::SOLID {
            return Ok(Self(vec![Rect::new(Vec2::ZERO, Vec2::ONE).corners().into()]));
        } else if own.rect.is_empty() {
            return Ok(Self::default());
        }
        let image = contents.pages().get(own.page).and_then(|page| page.image()).ok_or(AtlasError::NoPixels)?;
        let mut runs = Vec::new();
        for y in 0..size.y {
            let is_solid = |x| image.pixel(own.page_pixel(UVec2::new(x, y))).is_some_and(|color| color.a >= 128);
            let mut x = 0;
            while let Some(start) = (x..size.x).find(|&x| is_solid(x)) {
                x = (start..size.x).find(|&x| !is_solid(x)).unwrap_or(size.x);
                let corner = own.offset + UVec2::new(start, y).as_vec2();
                runs.push(Rect::new(corner, [(x - start) as f32, 1.0]).corners().into());
            }
        }
        Ok(Self::of_clockwise(&runs))
    }

    /// With fewer points, and no loop moved by more than `tolerance`. One that is smaller than that stays as it is.
    #[must_use]
    pub fn simplified(&self, tolerance: f32) -> Self {
        let simplified = |points: &Vec<Vec2>| {
            let fewer = simplify(points, tolerance);
            let is_alike = fewer.len() >= 3 && Self::is_clockwise(&fewer) == Self::is_clockwise(points);
            if is_alike { fewer } else { points.clone() }
        };
        Self(self.0.iter().map(simplified).collect())
    }

    /// The points of each loop. The last is joined to the first.
    pub fn loops(&self) -> impl ExactSizeIterator<Item = &[Vec2]> {
        self.0.iter().map(Vec::as_slice)
    }

    /// Whether a loop goes clockwise on the screen, where +Y is down.
    #[doc(hidden)]
    pub fn is_clockwise(points: &[Vec2]) -> bool {
        let from_first = |pair: &[Vec2]| f64::from((pair[0] - points[0]).perp_dot(pair[1] - points[0]));
        points.windows(2).map(from_first).sum::<f64>() >= 0.0
    }

    fn of_clockwise(polygons: &[Vec<Vec2>]) -> Self {
        let widened = |points: &Vec<Vec2>| points.iter().map(|point| point.to_array().map(f64::from)).collect();
        let polygons: Vec<Vec<[f64; 2]>> = polygons.iter().filter(|points| points.len() >= 3).map(widened).collect();
        let narrowed = |points: Vec<[f64; 2]>| points.into_iter().map(|[x, y]| Vec2::new(x as f32, y as f32)).collect();
        Self(polygons.simplify_shape(FillRule::NonZero).into_iter().flatten().map(narrowed).collect())
    }
}

/// Douglas and Peucker's method, on a loop that is cut at its leftmost point, which is sure to be a corner.
fn simplify(points: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let leftmost = (0..points.len()).min_by(|&a, &b| points[a].x.total_cmp(&points[b].x)).unwrap_or(0);
    let point = |number: usize| points[(leftmost + number) % points.len()];
    let (mut kept, mut spans) = (Vec::new(), vec![(0, points.len())]);
    while let Some((first, last)) = spans.pop() {
        let (start, step) = (point(first), point(last) - point(first));
        let off_line = |number| {
            let from_start = point(number) - start;
            from_start
                .distance(step * (from_start.dot(step) / step.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0))
        };
        match (first + 1..last).map(|number| (number, off_line(number))).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((furthest, distance)) if distance > tolerance => spans.extend([(furthest, last), (first, furthest)]),
            _ => kept.push(start),
        }
    }
    kept
}
