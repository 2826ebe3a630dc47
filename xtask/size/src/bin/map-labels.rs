//! Map labels in the built-in font.

use std::time::Duration;

use spriggan_size::{PICTURE_SIDE, Result, print_drawn};
use spriggan_sprite_2d::View;
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_text::{Font, Label, MapLabel, MapLabels};

fn main() -> Result {
    let atlas = Atlas::new();
    let mut labels = MapLabels::new(&atlas);
    labels.add(MapLabel::new([2.0, 2.0], Label::new(&Font::builtin(&atlas)?, "Rye")))?;
    labels.update(View::IDENTITY, [PICTURE_SIDE as f32; 2], Duration::ZERO)?;
    print_drawn(labels.layer_mut())
}
