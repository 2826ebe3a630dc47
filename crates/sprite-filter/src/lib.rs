//! What a group can do to its picture: blur it, make it glow, grade its colours, bend it, or run a shader of the program's own.
//!
//! A filter is only settings, and needs no GPU. Its lengths are in its group's units, so they follow the camera's zoom. A
//! setting that is not finite, or is out of range, fails the draw with an error that names it. A negative width
//! counts as zero.
//!
//! ```
//! use spriggan_engine_core::Color;
//! use spriggan_sprite_filter::{Bloom, ColorMatrix, DropShadow};
//!
//! let shadow = DropShadow::new([0.0, 3.0], 2.0).color(Color::rgba(0, 0, 0, 160));
//! let bloom = Bloom::default().threshold(1.0);
//! let old_photo = ColorMatrix::sepia(1.0).then(ColorMatrix::contrast(1.2));
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync, reason = "wgpu is `Send` only natively"))]

mod area;
mod bloom;
mod blur;
mod brightness;
mod color_lookup;
mod color_matrix;
mod displacement;
mod filter;
mod pass;
mod picture;
mod pixelate;
mod pool;
mod reused;
#[cfg(feature = "shader")]
mod shader_filter;
mod shadow;
mod textures;
mod tone_map;
mod vignette;

#[cfg(feature = "shader")]
pub use crate::shader_filter::ShaderFilter;
pub use crate::{
    bloom::Bloom,
    blur::Blur,
    brightness::Brighten,
    color_lookup::{ColorLookup, LookupError},
    color_matrix::ColorMatrix,
    displacement::Displacement,
    filter::ImageFilter,
    pixelate::Pixelate,
    shadow::{DropShadow, Glow},
    tone_map::{ToneCurve, ToneMap},
    vignette::Vignette,
};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::{
    area::Area,
    pass::{Filtering, Passes},
    picture::{ColorFormat, Picture, PictureUniform},
    pool::{Pool, Scratch},
    reused::Reused,
    textures::atlas_revision,
};
