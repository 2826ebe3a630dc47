//! One layout for every kind of font: text is cut into characters, styled, shaped, broken into lines and placed.

mod carets;
mod lines;
mod runs;
mod text_layout;

pub(crate) use self::runs::{Resolved, Shaped};
pub use self::text_layout::TextLayout;
