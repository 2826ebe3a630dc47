//! The values and defaults that several parts of the file have.

use serde::Deserialize;
use spriggan_engine_core::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) enum FilterData {
    Nearest,
    #[default]
    Linear,
}

pub(super) fn yes() -> bool {
    true
}

pub(super) fn one() -> f32 {
    1.0
}

pub(super) fn ones<const N: usize>() -> [f32; N] {
    [1.0; N]
}

/// `#RRGGBB` or `#RGB`.
pub(crate) fn parse_color(text: &str) -> Option<Color> {
    let digits: Vec<_> =
        text.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
    match digits[..] {
        [r, g, b] => Some(Color::rgb(r * 17, g * 17, b * 17)),
        [r, r2, g, g2, b, b2] => Some(Color::rgb(r << 4 | r2, g << 4 | g2, b << 4 | b2)),
        _ => None,
    }
}

/// White for a colour that is left out or is none.
pub(crate) fn color_or_white(text: &Option<String>) -> Color {
    text.as_deref().and_then(parse_color).unwrap_or(Color::WHITE)
}
