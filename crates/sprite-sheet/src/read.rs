use std::error::Error;

use spriggan_engine_core::Image;
use spriggan_sprite_atlas::{Atlas, Sheet};

use crate::{SheetError, description::Description, text};

/// Adds the sheet that `bytes` describe to `atlas`. `image` is asked for each page by the name that the sheet gives it,
/// which is empty if it gives none.
pub fn read_into<E: Into<Box<dyn Error + Send + Sync>>>(
    atlas: &Atlas,
    bytes: &[u8],
    mut image: impl FnMut(&str) -> Result<Image, E>,
) -> Result<Sheet, SheetError> {
    let Description { images, frames } = Description::parse(&text::decode(bytes)?)?;
    let page = |name: String| image(&name).map_err(|source| SheetError::Image { name, source: source.into() });
    let pages = images.into_iter().map(page).collect::<Result<Vec<_>, _>>()?;
    Ok(atlas.add_sheet(pages, frames)?)
}
