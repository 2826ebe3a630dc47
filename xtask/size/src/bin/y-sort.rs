//! A y-sorted layer.

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_y_sort::{YSort, YSorted};

fn main() -> Result {
    let mut layer = layer()?;
    layer.enable_y_sort(YSort::default())?;
    layer.set_y_bias(0, 1.0)?;
    print_drawn(&mut layer)
}
