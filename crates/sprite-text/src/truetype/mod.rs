//! Outline fonts. `harfrust` shapes them and `skrifa` reads their glyphs, which the shader then draws from their curves.

mod artwork;
mod cache;
mod face;
mod shaping;
mod sources;

pub use self::face::TrueTypeOptions;
