//! The CPU's twin of `place_flat.wgsl`.

use spriggan_engine_core::{Vec2, glam::Mat2};
use spriggan_sprite_store::Quad;

use crate::{Flat, View};

/// A little over a half, so that no round number lies where the least error would tip it.
const HALF: f32 = 0.50293;
/// While a snapping camera stays within so many pixels, every sum stays the same, and so does its rounding.
const STEADY_PIXELS: f32 = 8192.0;

/// How a layer lands on a screen. The point `p` of it is at `to_screen * (p - origin - fraction) + shift`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Placement {
    /// The layer's own view and then the camera, as one.
    pub view: View,
    /// That view's zoom and turn.
    pub to_screen: Mat2,
    /// A round number near the view, which comes off a position exactly.
    pub origin: Vec2,
    /// What comes off a corner after that.
    pub fraction: Vec2,
    /// Whole pixels.
    pub shift: Vec2,
    /// Whether edges land on whole pixels.
    pub snaps_to_pixels: bool,
    /// Whether they land on whole units.
    pub snaps_to_units: bool,
}

impl Placement {
    /// `None` if the layer shows nothing through `camera`.
    pub fn new(layer: &Flat, camera: View) -> Option<Self> {
        let mut camera = camera.with_parallax(layer.parallax);
        if layer.snaps_to_units {
            camera.position =
                Vec2::select(layer.parallax.cmpeq(Vec2::ONE), camera.position, nearest_line(camera.position));
        }
        let own = layer.own_view();
        let view = own.then(camera).ok().filter(View::is_invertible)?;
        let (x_axis, origin) = (view.x_axis(), view.position.as_ivec2().as_vec2());
        let snaps = cfg_select! { feature = "camera" => layer.snap || camera.snaps, _ => layer.snap };
        let mut this = Self {
            view,
            to_screen: Mat2::from_cols(x_axis, x_axis.perp()),
            origin,
            fraction: cfg_select! { feature = "f64-origin" => -view.offset_to(origin), _ => view.position - origin },
            shift: Vec2::ZERO,
            // At a fractional zoom, whole units alone would still fall on pixels in another way as the camera moved.
            snaps_to_pixels: snaps || layer.snaps_to_units,
            snaps_to_units: layer.snaps_to_units,
        };
        if this.snaps_to_pixels {
            // Sprites are rounded in the layer's own grid, and each view then moves all of them by whole pixels.
            let power_of_two = f32::from_bits((STEADY_PIXELS / view.zoom.abs()).to_bits() & 0x7f80_0000);
            let cell = power_of_two.clamp(if layer.snaps_to_units { 1.0 } else { 1e-30 }, 1e30);
            this.origin = (view.position / cell + 0.5).floor() * cell;
            let (mut phase, start) = (Vec2::ZERO, in_pixels(x_axis, [this.origin.x.into(), this.origin.y.into()]));
            let travels =
                [in_pixels(x_axis, own.exact_position()), in_pixels(camera.x_axis(), camera.exact_position())];
            for axis in 0..2 {
                let [own, shared] = travels.map(|pixels| (f64::from(HALF) - pixels[axis]).floor());
                phase[axis] = (start[axis].floor() - start[axis]) as f32;
                this.shift[axis] = (start[axis].floor() + own + shared) as f32;
            }
            this.fraction = Vec2::new(x_axis.x, -x_axis.y).rotate(phase) / view.zoom / view.zoom;
        }
        Some(this)
    }

    /// For points that stay in the layer's own space.
    pub fn in_layer(layer: &Flat) -> Self {
        Self {
            view: View { z_range: layer.view.z_range, ..View::IDENTITY },
            to_screen: Mat2::IDENTITY,
            origin: Vec2::ZERO,
            fraction: Vec2::ZERO,
            shift: Vec2::ZERO,
            snaps_to_pixels: false,
            snaps_to_units: layer.snaps_to_units,
        }
    }

    /// Where a point of the layer is on the screen.
    #[inline]
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.to_screen * (point - self.origin - self.fraction) + self.shift
    }

    /// The point of the layer at a point of the screen.
    pub fn to_layer(&self, point: Vec2) -> Vec2 {
        self.origin + (self.fraction + self.to_screen.inverse() * (point - self.shift))
    }

    /// A quad as it is on the screen.
    #[inline]
    pub fn place(&self, mut quad: Quad) -> Quad {
        quad.position -= self.origin;
        if self.snaps_to_units {
            snap(&mut quad);
        }
        (quad.position, quad.axes) = (self.to_screen * (quad.position - self.fraction), self.to_screen * quad.axes);
        if self.snaps_to_pixels {
            snap(&mut quad);
        }
        quad.position += self.shift;
        quad
    }
}

/// A far point has more pixels to it than an `f32` can count.
fn in_pixels(x_axis: Vec2, [x, y]: [f64; 2]) -> [f64; 2] {
    let (cos, sin) = (f64::from(x_axis.x), f64::from(x_axis.y));
    [cos * x - sin * y, sin * x + cos * y]
}

fn nearest_line(point: Vec2) -> Vec2 {
    (point + HALF).floor()
}

fn snap(quad: &mut Quad) {
    let (across, down) = (quad.axes.x_axis.abs(), quad.axes.y_axis.abs());
    if across.min_element() > across.max_element() * 1e-3 || down.min_element() > down.max_element() * 1e-3 {
        return;
    }
    let [first, last] = [Vec2::ZERO, Vec2::ONE].map(|corner| quad.point_at(corner));
    let (start, span) = (nearest_line(first), nearest_line(last) - nearest_line(first));
    let span = Vec2::select(span.cmpeq(Vec2::ZERO), (last - first).round(), span);
    let [x, y] = [Vec2::X * span.x, Vec2::Y * span.y];
    quad.axes = if across.x < across.y { Mat2::from_cols(y, x) } else { Mat2::from_cols(x, y) };
    (quad.position, quad.pivot) = (start, Vec2::ZERO);
}
