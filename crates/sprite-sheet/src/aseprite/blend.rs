//! Aseprite's layer modes. They are those of the W3C's compositing, and three more, on sRGB values.

use spriggan_engine_core::{Color, glam::Vec3};

/// The mixed colour, from the one behind and the one in front.
#[derive(Clone, Copy)]
pub(super) enum BlendMode {
    Normal,
    EachChannel(fn(f32, f32) -> f32),
    Whole(fn(Vec3, Vec3) -> Vec3),
}

impl BlendMode {
    pub(super) fn from_number(number: u16) -> Option<Self> {
        use BlendMode::{EachChannel, Normal, Whole};
        Some(match number {
            0 => Normal,
            1 => EachChannel(|back, front| back * front),
            2 => EachChannel(screen),
            3 => EachChannel(|back, front| hard_light(front, back)),
            4 => EachChannel(f32::min),
            5 => EachChannel(f32::max),
            6 => EachChannel(|back, front| divide(back, 1.0 - front)),
            7 => EachChannel(|back, front| 1.0 - divide(1.0 - back, front)),
            8 => EachChannel(hard_light),
            9 => EachChannel(soft_light),
            10 => EachChannel(|back, front| (back - front).abs()),
            11 => EachChannel(|back, front| back + front - 2.0 * back * front),
            12 => Whole(|back, front| with_luminosity(with_saturation(front, back), back)),
            13 => Whole(|back, front| with_luminosity(with_saturation(back, front), back)),
            14 => Whole(|back, front| with_luminosity(front, back)),
            15 => Whole(with_luminosity),
            16 => EachChannel(|back, front| (back + front).min(1.0)),
            17 => EachChannel(|back, front| (back - front).max(0.0)),
            18 => EachChannel(divide),
            _ => return None,
        })
    }

    /// Both colours and the result have straight alpha.
    pub(super) fn lay(self, front: Color, opacity: f32, back: Color) -> Color {
        let split = |Color { r, g, b, a }| (Vec3::from([r, g, b].map(f32::from)) / 255.0, f32::from(a) / 255.0);
        let ((back_color, back_alpha), (front_color, front_alpha)) = (split(back), split(front));
        let front_alpha = front_alpha * opacity;
        if front_alpha == 0.0 {
            return back;
        }
        let mixed = match self {
            Self::Normal => front_color,
            Self::EachChannel(mix) => {
                Vec3::from([0, 1, 2].map(|channel| mix(back_color[channel], front_color[channel])))
            }
            Self::Whole(mix) => mix(back_color, front_color),
        };
        // Where little is behind, a mode has little to act on. Aseprite gives it somewhat more than the W3C does.
        let source = front_color.lerp(mixed, back_alpha + (1.0 - back_alpha) * back_alpha * front_alpha);
        let alpha = front_alpha + back_alpha * (1.0 - front_alpha);
        back_color.lerp(source, front_alpha / alpha).extend(alpha).to_array().into()
    }
}

fn screen(back: f32, front: f32) -> f32 {
    back + front - back * front
}

fn divide(back: f32, front: f32) -> f32 {
    if back == 0.0 { 0.0 } else { (back / front).min(1.0) }
}

fn hard_light(back: f32, front: f32) -> f32 {
    if front <= 0.5 { back * 2.0 * front } else { screen(back, 2.0 * front - 1.0) }
}

fn soft_light(back: f32, front: f32) -> f32 {
    let lightened = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    back + (2.0 * front - 1.0) * if front <= 0.5 { back * (1.0 - back) } else { lightened - back }
}

fn with_luminosity(color: Vec3, of: Vec3) -> Vec3 {
    let weights = Vec3::new(0.3, 0.59, 0.11);
    let (wanted, from_grey) = (of.dot(weights), color - color.dot(weights));
    // Towards grey, as far as it takes to fit.
    let room = [wanted / -from_grey.min_element(), (1.0 - wanted) / from_grey.max_element()];
    wanted + from_grey * room.into_iter().filter(|room| *room >= 0.0).fold(1.0, f32::min)
}

fn with_saturation(color: Vec3, of: Vec3) -> Vec3 {
    let spread = |color: Vec3| color.max_element() - color.min_element();
    if spread(color) == 0.0 { Vec3::ZERO } else { (color - color.min_element()) * spread(of) / spread(color) }
}
