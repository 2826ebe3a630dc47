//! A pick by alpha.

use spriggan_size::{Result, SPRITES, layer, print_drawn};
use spriggan_sprite_2d::View;
use spriggan_sprite_picking::Picker;

fn main() -> Result {
    let mut layer = layer()?;
    Picker::through(View::IDENTITY).alpha(0.1).pick(SPRITES[0].position, &layer)?.ok_or("the pick missed")?;
    print_drawn(&mut layer)
}
