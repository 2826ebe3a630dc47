//! A shape's record, as `shape.wgsl` reads it, and what a pick finds in one.

use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::Vec2;
use spriggan_sprite_store::RecordPicture;

use crate::paint::{Gradient, alpha_of};

const FORM: u32 = 7;
pub(crate) const CIRCLE: u32 = 0;
pub(crate) const BOX: u32 = 1;
pub(crate) const LINE: u32 = 2;
pub(crate) const ELLIPSE: u32 = 3;
pub(crate) const ARC: u32 = 4;
pub(crate) const PATH: u32 = 5;
pub(crate) const DOT: u32 = 6;
const ANY_GRADIENT: u32 = 7;

/// Of the fill, and of the stroke.
pub(crate) const IS_GRADIENT: [u32; 2] = [8, 16];
pub(crate) const HAS_STROKE: u32 = 32;
pub(crate) const IS_HAIRLINE: u32 = 64;
pub(crate) const IS_ROUND: u32 = 128;
pub(crate) const IS_SQUARE: u32 = 256;

/// What every record starts with. Its gradients and outlines follow.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    pub(crate) picture: RecordPicture,
    pub(crate) flags: u32,
    /// Of the fill, and of the stroke.
    pub(crate) paints: [u32; 2],
    pub(crate) half_width: f32,
    pub(crate) half_size: Vec2,
    /// A box's radii, the way to an arc's end, or where a path's two outlines are.
    pub(crate) detail: [u32; 4],
}

impl Head {
    pub(crate) const WORDS: usize = size_of::<Self>() / 4;

    pub(crate) fn of(words: &[u32]) -> &Self {
        &bytemuck::cast_slice(&words[..Self::WORDS])[0]
    }

    /// The bits of `SHAPE_FORMS` that it needs.
    pub(crate) fn forms(&self) -> u32 {
        1 << (self.flags & FORM) | u32::from(self.has(IS_GRADIENT[0] | IS_GRADIENT[1])) << ANY_GRADIENT
    }

    pub(crate) fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// Whether a place is in the fill of a form that is no path, and whether it is in the stroke.
    fn holds(&self, place: Vec2) -> [bool; 2] {
        let (half, grown, detail) = (self.half_size, self.half_width, self.detail.map(f32::from_bits));
        let in_box = |half: Vec2, radius: f32| {
            let corner = place.abs() - half + radius;
            corner.max_element() <= radius && corner.max(Vec2::ZERO).length() <= radius.max(0.0)
        };
        let (is_round, has_caps) = (self.has(IS_ROUND), self.has(IS_ROUND | IS_SQUARE));
        match self.flags & FORM {
            BOX => {
                let radius = detail[usize::from(place.x > 0.0) ^ (3 * usize::from(place.y > 0.0))];
                let outer = in_box(half + grown, if is_round || radius > 0.0 { radius + grown } else { 0.0 });
                [in_box(half, radius), outer && !in_box(half - grown, (radius - grown).max(0.0))]
            }
            LINE => {
                let half = half + Vec2::new(if has_caps { grown } else { 0.0 }, grown);
                [false, in_box(half, if is_round { grown } else { 0.0 })]
            }
            ARC => {
                let (place, end) = (Vec2::new(place.x, place.y.abs()), Vec2::from_slice(&detail));
                let (is_swept, from_end) = (end.perp_dot(place) <= 0.0, place - end * half.x);
                let in_square = from_end.dot(end).abs() <= grown && (0.0..=grown).contains(&end.perp_dot(from_end));
                let in_cap = if is_round { from_end.length() <= grown } else { has_caps && in_square };
                [is_swept && place.length() <= half.x, in_cap || (is_swept && (place.length() - half.x).abs() <= grown)]
            }
            _ => {
                let in_ellipse = |radii: Vec2| radii.min_element() > 0.0 && (place / radii).length() <= 1.0;
                [in_ellipse(half), in_ellipse(half + grown) && !in_ellipse(half - grown)]
            }
        }
    }
}

/// The alpha of a shape at a point of its picture, with hard edges. `hairline` is added to half of its stroke's width.
pub(crate) fn alpha_at(words: &[u32], point: Vec2, hairline: f32) -> f32 {
    let mut head = *Head::of(words);
    head.half_width += hairline;
    let place = (point - 0.5) * head.picture.size;
    let holds = match head.flags & FORM {
        #[cfg(feature = "paths")]
        PATH => [0, 1]
            .map(|part| head.detail[part] != 0 && crate::cells::holds(&words[head.detail[part] as usize..], point)),
        _ => head.holds(place),
    };
    let [fill, stroke] = [0, 1].map(|part| match head.paints[part] {
        _ if !holds[part] => 0.0,
        start if head.has(IS_GRADIENT[part]) => Gradient::alpha_at(&words[start as usize..], place),
        color => alpha_of(color),
    });
    stroke + fill * (1.0 - stroke)
}
