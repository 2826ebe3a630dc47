//! A layer drawn as the extension example's ribbon.

/// The example's own file, so that what is weighed is what the manual teaches.
#[path = "../../../../examples/extension/src/ribbon.rs"]
pub mod ribbon;

use spriggan::{Color, FrameId, extend::HasDrawable};
use spriggan_size::{Result, layer, print_drawn};

fn main() -> Result {
    let mut layer = layer()?;
    layer.set_drawable(ribbon::Ribbon::new(FrameId::SOLID, 4.0, Color::WHITE))?;
    print_drawn(&mut layer)
}
