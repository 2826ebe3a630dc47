//! The first clip of the sheet named on the command line, which may be in any format and encoding.

use spriggan_size::{Result, print_drawn};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::Sprite;

fn main() -> Result {
    let atlas = Atlas::new();
    let sheet = spriggan_sprite_sheet::load_into(&atlas, std::env::args_os().nth(1).ok_or("name a sheet")?)?;
    let (_, clip) = sheet.clips().next().ok_or("it has no clips")?;
    let mut layer = Layer::new(&atlas);
    layer.add(Sprite::new(atlas.first_frame(clip)?))?;
    print_drawn(&mut layer)
}
