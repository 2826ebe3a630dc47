//! Images by key, and their lifetimes.

mod atlas_pool;
#[cfg(all(feature = "files", not(target_arch = "wasm32")))]
mod folder;
mod load;
mod picture;
mod regions;
mod sheet;
mod source;
mod status;
mod store;
mod texture;
mod user_atlas;
#[cfg(all(feature = "watch", not(target_arch = "wasm32")))]
mod watch;
#[cfg(not(target_arch = "wasm32"))]
mod workers;

pub(crate) use self::{
    atlas_pool::PooledAtlas,
    picture::Sealed,
    regions::{Region, Regions, Shown},
};
pub use self::{
    load::Load,
    picture::Picture,
    sheet::TextureSheet,
    status::{TextureError, TextureState, TextureStats},
    store::Textures,
    texture::{Texture, TextureId},
};
