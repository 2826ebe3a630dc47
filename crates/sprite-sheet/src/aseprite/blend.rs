//! Aseprite's layer modes. They are those of the W3C's compositing, and three more, on sRGB values. Every step is
//! rounded to a byte as Aseprite rounds it, so that the result is its own.

use spriggan_engine_core::Color;

/// A colour's channels, from 0 to 1.
type Rgb = [f64; 3];

/// The mixed colour, from the one behind and the one in front.
#[derive(Clone, Copy)]
pub(super) enum BlendMode {
    Normal,
    EachChannel(fn(i32, i32) -> i32),
    Whole(fn(Rgb, Rgb) -> Rgb),
    Hue,
    Saturation,
}

impl BlendMode {
    pub(super) fn from_number(number: u16) -> Option<Self> {
        use BlendMode::{EachChannel, Hue, Normal, Saturation, Whole};
        Some(match number {
            0 => Normal,
            1 => EachChannel(multiply),
            2 => EachChannel(screen),
            3 => EachChannel(|back, front| hard_light(front, back)),
            4 => EachChannel(i32::min),
            5 => EachChannel(i32::max),
            6 => EachChannel(|back, front| divide(back, 255 - front)),
            7 => EachChannel(|back, front| 255 - divide(255 - back, front)),
            8 => EachChannel(hard_light),
            9 => EachChannel(soft_light),
            10 => EachChannel(|back, front| (back - front).abs()),
            11 => EachChannel(|back, front| back + front - 2 * multiply(back, front)),
            12 => Hue,
            13 => Saturation,
            14 => Whole(|back, front| with_luminosity(front, back)),
            15 => Whole(with_luminosity),
            16 => EachChannel(|back, front| (back + front).min(255)),
            17 => EachChannel(|back, front| (back - front).max(0)),
            18 => EachChannel(divide),
            _ => return None,
        })
    }

    /// Aseprite changed two modes in 1.3.15. A file that is known to be older gets the colours that its artist saw.
    pub(super) fn as_drawn(self, is_old: bool) -> Self {
        match self {
            Self::Hue if is_old => Self::Whole(|back, front| with_luminosity(with_old_saturation(front, back), back)),
            Self::Saturation if is_old => {
                Self::Whole(|back, front| with_luminosity(with_old_saturation(back, front), back))
            }
            other => other,
        }
    }

    /// Both colours and the result have straight alpha. `opacity` is from 0 to 255.
    pub(super) fn lay(self, front: Color, opacity: i32, back: Color) -> Color {
        let [front, back] = [front, back].map(|color| <[u8; 4]>::from(color).map(i32::from));
        let mut laid = over(front, opacity, back);
        if let Some([r, g, b]) = self.mix(back, front).filter(|_| back[3] > 0 && front[3] > 0) {
            // Where little is behind, a mode has little to act on. Aseprite gives it somewhat more than the W3C does.
            let mixed = over([r, g, b, front[3]], opacity, back);
            for share in [back[3], multiply(back[3], multiply(front[3], opacity))] {
                laid = [0, 1, 2, 3].map(|channel| laid[channel] + multiply(mixed[channel] - laid[channel], share));
            }
        }
        let [r, g, b, a] = laid.map(|channel| channel as u8);
        if a == 0 { Color::TRANSPARENT } else { Color::rgba(r, g, b, a) }
    }

    fn mix(self, back: [i32; 4], front: [i32; 4]) -> Option<[i32; 3]> {
        let whole = |mix: fn(Rgb, Rgb) -> Rgb| {
            let [back, front] = [back, front].map(|color| [0, 1, 2].map(|channel| f64::from(color[channel]) / 255.0));
            mix(back, front).map(|channel| (255.0 * channel) as i32)
        };
        Some(match self {
            Self::Normal => return None,
            Self::EachChannel(mix) => [0, 1, 2].map(|channel| mix(back[channel], front[channel])),
            Self::Whole(mix) => whole(mix),
            Self::Hue => whole(|back, front| with_luminosity(with_saturation(front, back), back)),
            Self::Saturation => whole(|back, front| with_luminosity(with_saturation(back, front), back)),
        })
    }
}

fn over(front: [i32; 4], opacity: i32, back: [i32; 4]) -> [i32; 4] {
    let cover = multiply(front[3], opacity);
    let alpha = cover + back[3] - multiply(back[3], cover);
    let [r, g, b] = [0, 1, 2].map(|channel| back[channel] + (front[channel] - back[channel]) * cover / alpha.max(1));
    [r, g, b, alpha]
}

/// Of two fractions of 255.
pub(super) fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

fn screen(back: i32, front: i32) -> i32 {
    back + front - multiply(back, front)
}

fn divide(back: i32, front: i32) -> i32 {
    match back {
        0 => 0,
        _ if back >= front => 255,
        _ => (back * 255 + front / 2) / front,
    }
}

fn hard_light(back: i32, front: i32) -> i32 {
    if front < 128 { multiply(back, 2 * front) } else { screen(back, 2 * front - 255) }
}

fn soft_light(back: i32, front: i32) -> i32 {
    let [back, front] = [back, front].map(|channel| f64::from(channel) / 255.0);
    let lightened = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let mixed = back + (2.0 * front - 1.0) * if front <= 0.5 { back * (1.0 - back) } else { lightened - back };
    (mixed * 255.0).round() as i32
}

fn range([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn with_luminosity(color: Rgb, of: Rgb) -> Rgb {
    let luminosity = |[r, g, b]: Rgb| 0.3 * r + 0.59 * g + 0.11 * b;
    let lift = luminosity(of) - luminosity(color);
    let color = color.map(|channel| channel + lift);
    let (grey, (least, most)) = (luminosity(color), range(color));
    // Towards grey, as far as it takes to fit.
    color
        .map(|channel| if least < 0.0 { grey + (channel - grey) * grey / (grey - least) } else { channel })
        .map(|channel| if most > 1.0 { grey + (channel - grey) * (1.0 - grey) / (most - grey) } else { channel })
}

fn with_saturation(color: Rgb, of: Rgb) -> Rgb {
    let ((least, most), (from, to)) = (range(color), range(of));
    color.map(|channel| if most > least { (channel - least) * (to - from) / (most - least) } else { 0.0 })
}

/// Where a colour's two least channels were equal, the first of them could be left as it was.
fn with_old_saturation(color @ [r, g, b]: Rgb, of: Rgb) -> Rgb {
    let [new_r, new_g, new_b] = with_saturation(color, of);
    [if r == g && g <= b { r } else { new_r }, if g == b && b < r { g } else { new_g }, new_b]
}
