use spriggan_engine_core::{
    PassInfo, PixelRect,
    glam::{Mat4, Vec3, Vec4},
};

use crate::kernels::window_in_clip;

/// The share of a distance by which the CPU's rounding and a shader's may differ.
const ROUNDING: f32 = 1.0 / (1 << 20) as f32;

/// What a view shows of a store: the space between four planes, through its left, right, bottom and top edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    origin: Vec3,
    /// The x, y and z of the four normals, which point inwards and have unit length.
    normals: [Vec4; 3],
    /// How far inside each plane the origin is.
    offsets: Vec4,
    /// Its product with a position from the origin is how long a pixel is there.
    pixel: Vec4,
}

impl Window {
    /// `to_clip` takes a position, less `origin`, to the clip space of `pass`. A placement may move a quad by `slack`.
    pub fn new((pass, scissor): (&PassInfo, Option<PixelRect>), origin: Vec3, to_clip: Mat4, slack: f32) -> Self {
        let ([min, max], [x, y, w]) = (window_in_clip(pass, scissor), [0, 1, 3].map(|row| to_clip.row(row)));
        let [left, right, bottom, top] =
            [x - min.x * w, max.x * w - x, y - min.y * w, max.y * w - y].map(|plane| plane / plane.truncate().length());
        let planes = Mat4::from_cols(left, right, bottom, top).transpose();
        let offsets = planes.w_axis + slack + (planes.w_axis.abs() + origin.length()) * ROUNDING;
        // An off-centre projection adds some of `w` to `y`.
        let up = y.truncate().reject_from_normalized(w.truncate().normalize_or_zero());
        let pixel = w * 2.0 / (up.length() * pass.size.y as f32);
        Self { origin, normals: [planes.x_axis, planes.y_axis, planes.z_axis], offsets, pixel }
    }

    /// How long a pixel is at `position`.
    #[inline]
    pub(crate) fn pixel_at(&self, position: Vec3) -> f32 {
        self.pixel.dot((position - self.origin).extend(1.0)).abs()
    }

    /// Whether all that lies within `reach` of `position` is outside. It is not if anything is NaN.
    #[inline]
    pub(crate) fn misses(&self, position: Vec3, reach: f32) -> bool {
        let (Vec3 { x, y, z }, [xs, ys, zs]) = (position - self.origin, self.normals);
        let inside = xs * x + ys * y + zs * z + self.offsets;
        inside.cmplt(Vec4::splat(-reach)).any()
    }
}

#[cfg(test)]
mod tests {
    use spriggan_engine_core::{ColorSpace, UVec2};

    use super::*;

    #[test]
    fn it_misses_what_is_further_outside_than_it_reaches() {
        // A hundred units of a layer from (1000, 0), on as many pixels, with two to spare on every side.
        let pass = PassInfo::new(UVec2::splat(100), ColorSpace::Gamma.rgba8_format());
        let to_clip = Mat4::from_translation(Vec3::new(-1.0, 1.0, 0.0)) * Mat4::from_scale(Vec3::new(0.02, -0.02, 0.0));
        let whole = Window::new((&pass, None), Vec3::X * 1000.0, to_clip, 0.0);
        let misses = |x, y| whole.misses(Vec3::new(x, y, 0.0), 10.0);
        assert!(!misses(1050.0, 50.0) && !misses(988.1, 50.0) && !misses(1050.0, 111.9) && !misses(f32::NAN, 0.0));
        assert!(misses(987.9, 50.0) && misses(1112.1, 50.0) && misses(1050.0, -12.1) && misses(1050.0, 112.1));

        let top = Window::new((&pass, Some(PixelRect::new([0, 0], [100, 20]))), Vec3::ZERO, to_clip, 1.0);
        assert!(!top.misses(Vec3::Y * 22.9, 0.0) && top.misses(Vec3::Y * 23.1, 0.0));
    }
}
