//! A nine-slice panel.

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_atlas::Borders;
use spriggan_sprite_panel::{Panel, Panels};

fn main() -> Result {
    let mut layer = layer()?;
    let paper = layer.get(0)?.frame();
    let panel = layer.spawn_panel([4.0, 4.0], Panel::new(paper, [24.0, 16.0]).borders(Borders::all(2)))?;
    layer.set_panel_size(panel, [56.0, 16.0])?;
    print_drawn(&mut layer)
}
