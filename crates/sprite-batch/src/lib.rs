//! Immediate mode: push each frame's sprites to a [`Batch`], with any textures, blends and shaders, and a
//! [`BatchRenderer`] culls them, sorts them and draws each run of like ones in one call. The batch's [`Textures`] load
//! by name, off the frame's thread. This is also all that an ECS needs in order to draw.
//!
//! ```
//! use spriggan_engine_core::{Color, Gpu, Image};
//! use spriggan_sprite_batch::{Batch, BatchRenderer, Batched, Texture};
//! use spriggan_sprite_store::{Blend, Sprite};
//!
//! let mut batch = Batch::new();
//! batch.textures_mut().replace("ember", Image::from_fn([4, 4], |_, _| Color::rgb(200, 0, 0))?)?;
//! let ember = Texture::new("ember");
//!
//! // Each frame:
//! batch.clear();
//! batch.push(Sprite::new(&ember).at([4.0, 4.0]).z(1.0).blend(Blend::Additive))?;
//! batch.push(Sprite::rect([0.0, 0.0], [8.0, 8.0], Color::rgb(0, 0, 80)))?;
//! batch.push(Sprite::new(&ember).at([900.0, 4.0]))?;
//!
//! let mut renderer = BatchRenderer::new();
//! let image = Gpu::new()?.render_image([8, 8], |frame| frame.draw(&mut renderer, &mut batch))?;
//! assert_eq!(image.pixel([4, 4]), Some(Color::rgb(200, 0, 80)));
//! assert_eq!((renderer.stats().visible, renderer.stats().culled), (2, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `files` | `Textures::in_folder`, with PNG and whichever other codecs are on |
//! | `watch` | `Textures::watching_folder`, which loads a file again when it changes |
//! | `shader` | `Batch::add_shader`, for custom fragment shaders |
//! | `lights` | `Batched::lighting`, and what lets 2D lights shine on a batch |
//! | `serde` | `Serialize` and `Deserialize` for [`Texture`] |

#![cfg_attr(docsrs, feature(doc_cfg))]

mod batch;
mod by_column;
mod columns;
#[cfg(feature = "lights")]
mod lit;
#[cfg(feature = "parts")]
mod part_values;
#[cfg(feature = "parts")]
mod parts;
mod renderer;
#[cfg(feature = "shader")]
mod shaders;
mod sprite;
mod state;
mod textures;
#[cfg(feature = "threads")]
mod threads;
mod view;

#[cfg(feature = "shader")]
pub use crate::shaders::ShaderId;
pub use crate::{
    batch::Batch,
    by_column::BatchColumns,
    renderer::BatchRenderer,
    sprite::{BatchSprite, Batched},
    textures::{Load, Picture, Texture, TextureError, TextureId, TextureSheet, TextureState, TextureStats, Textures},
    view::BatchStats,
};
// For Spriggan's other crates, and free to change.
#[cfg(feature = "parts")]
#[doc(hidden)]
pub use crate::part_values::PartValues;
