//! An atlas that art leaves, and in which it is replaced.

use spriggan_engine_core::{Image, RenderTexture};
use spriggan_size::{PAGE_SIZE, Result, layer_of_pages, page, print_drawn};

fn main() -> Result {
    let mut layer = layer_of_pages()?;
    let passing = layer.atlas().add_image(&RenderTexture::following_target(1.0))?;
    layer.atlas().replace_image(passing, Image::from_rgba(PAGE_SIZE, page())?)?;
    layer.atlas().remove_image(passing)?;
    print_drawn(&mut layer)
}
