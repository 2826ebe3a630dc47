//! Images by key, and their lifetimes.

mod cuts;
#[cfg(all(feature = "files", not(target_arch = "wasm32")))]
mod folder;
mod guest;
mod homes;
mod load;
mod picture;
mod sheet;
mod source;
mod status;
mod store;
mod texture;
#[cfg(all(feature = "watch", not(target_arch = "wasm32")))]
mod watch;
#[cfg(not(target_arch = "wasm32"))]
mod workers;

pub(crate) use self::{
    cuts::{Cut, Cuts, Shown},
    homes::Home,
    picture::Sealed,
};
pub use self::{
    load::Load,
    picture::Picture,
    sheet::TextureSheet,
    status::{TextureError, TextureState, TextureStats},
    store::Textures,
    texture::{Texture, TextureId},
};
