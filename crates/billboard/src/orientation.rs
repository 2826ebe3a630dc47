use spriggan_engine_core::glam::{Mat3, Quat, Vec3};
use spriggan_sprite_store::SpriteError;

/// How a billboard turns as the camera does. Both of its sides are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Orientation {
    /// It stays parallel to the screen: smoke, sparks and labels.
    #[default]
    Facing,
    /// Its top points along this axis, and it turns about that to show as much of itself as it can: trees and people.
    AxisLocked(Vec3),
    /// It does not turn: signs and decals. With no rotation, it reads the right way round from +Z.
    Fixed(Quat),
}

impl Orientation {
    /// Locked to +Y.
    pub const UPRIGHT: Self = Self::AxisLocked(Vec3::Y);
    /// Lying on the ground, with its top to -Z.
    pub const ON_GROUND: Self =
        Self::Fixed(Quat::from_xyzw(-std::f32::consts::FRAC_1_SQRT_2, 0.0, 0.0, std::f32::consts::FRAC_1_SQRT_2));

    /// The directions of the picture's right and down in a camera's view, where +Y is up and +Z is towards the viewer.
    /// They are always of unit length and at right angles.
    #[doc(hidden)]
    pub fn basis(self, view_from_world: Mat3) -> [Vec3; 2] {
        match self {
            Self::Facing => [Vec3::X, Vec3::NEG_Y],
            Self::AxisLocked(axis) => {
                let axis = view_from_world * axis;
                let across = axis.cross(Vec3::Z);
                // Seen along its axis it is edge on, and the least nudge would spin it.
                [if across.length() < 1e-3 { Vec3::X - axis * axis.x } else { across }.normalize_or_zero(), -axis]
            }
            Self::Fixed(rotation) => [Vec3::X, Vec3::NEG_Y].map(|side| view_from_world * (rotation * side)),
        }
    }

    pub(crate) fn normalized(self) -> Result<Self, SpriteError> {
        let length = |squared: f32, what| match squared {
            _ if !squared.is_finite() => Err(SpriteError::NotFinite(what)),
            ..1e-8 => Err(SpriteError::OutOfRange(what)),
            _ => Ok(squared.sqrt()),
        };
        Ok(match self {
            Self::Facing => self,
            Self::AxisLocked(axis) => Self::AxisLocked(axis / length(axis.length_squared(), "length of the axis")?),
            Self::Fixed(turn) => Self::Fixed(turn / length(turn.length_squared(), "length of the quaternion")?),
        })
    }
}
