//! The TexturePacker sheet named on the command line, with its normal map. It loads on a thread, and is watched.

use spriggan_assets::Assets;
use spriggan_size::{Result, print_drawn};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::Sprite;

fn main() -> Result {
    let atlas = Atlas::new();
    let mut assets = Assets::watching(&atlas, ".");
    let sheet = assets.sheet(&std::env::args().nth(1).ok_or("name a sheet")?);
    while !assets.progress().is_done() {
        assets.update();
    }
    let mut layer = Layer::new(&atlas);
    layer.add(Sprite::new(sheet.require()?.frame(0)?).at([32.0, 32.0]))?;
    print_drawn(&mut layer)
}
