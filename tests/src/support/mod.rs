//! What the tests share.

mod compare;
mod damage;
mod device;
pub(crate) mod heap;
mod host;
mod paint;
mod random_effects;
mod reference;
mod render;

use std::path::PathBuf;

pub(crate) use spriggan::{Result, prelude::*, wgpu};

pub(crate) use self::{
    compare::*, damage::*, device::*, host::*, paint::*, random_effects::*, reference::*, render::*,
};

/// A file of the corpus or the reference images. Its test carries `#[cfg_attr(not(outside_files), ignore = "…")]`.
pub(crate) fn outside_file(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("SPRIGGAN_SHARED").expect("SPRIGGAN_SHARED is not set")).join(path)
}

pub(crate) fn layer_of(atlas: &Atlas, sprites: impl IntoIterator<Item = Sprite>) -> Layer {
    let mut layer = Layer::new(atlas);
    layer.extend(sprites).unwrap();
    layer
}

/// A layer that needs no picture.
pub(crate) fn shapes(sprites: impl IntoIterator<Item = Sprite>) -> Layer {
    layer_of(&Atlas::new(), sprites)
}

/// A sprite whose top left is at its position.
pub(crate) fn from_corner(frame: FrameId) -> Sprite {
    Sprite::new(frame).pivot(Vec2::ZERO)
}

/// One solid pixel, `x` along the top row.
pub(crate) fn dot(x: u32, color: Color) -> Sprite {
    Sprite::rect([x as f32, 0.0], Vec2::ONE, color)
}

/// A layer that shows `image` texel for pixel, from the origin.
pub(crate) fn showing(image: &Image) -> Layer {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    layer_of(&atlas, [from_corner(atlas.add_image(image.clone()).unwrap())])
}
