//! Runs the manual's programs as doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("sprites.md")]
#[cfg_attr(feature = "gamepad", doc = include_str!("window.md"))]
#[doc = include_str!("art.md")]
#[doc = include_str!("loading.md")]
#[doc = include_str!("effects.md")]
#[doc = include_str!("maps.md")]
#[doc = include_str!("text.md")]
#[doc = include_str!("files.md")]
#[doc = include_str!("batches.md")]
#[doc = include_str!("billboards.md")]
#[doc = include_str!("scene-files.md")]
#[doc = include_str!("embedding.md")]
#[doc = include_str!("extending.md")]
#[cfg_attr(feature = "webgl2", doc = include_str!("web.md"))]
struct Manual;
