//! One layer, drawn with no window and no image codec.

use spriggan_size::{Result, layer, print_drawn};

fn main() -> Result {
    print_drawn(&mut layer()?)
}
