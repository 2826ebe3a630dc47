//! Sprites that are sized in pixels, and worlds that are far from the origin.

mod billboards;
mod far;
mod layers;

use crate::support::*;

const SIZE: [u32; 2] = [64, 48];

fn draw_through(view: View, layers: impl spriggan::LendMut<spriggan::LayerSlots>) -> Image {
    draw_with(&mut SpriteRenderer::new().with_camera(view), SIZE, layers)
}

/// Every pixel that is not black is picked, and no other.
#[track_caller]
fn assert_picked_as_drawn(image: &Image, is_hit: impl Fn(Vec2) -> bool, what: impl std::fmt::Display) {
    let picked =
        paint(image.size(), |x, y| if is_hit(UVec2::new(x, y).as_vec2() + 0.5) { WHITE } else { Color::BLACK });
    let drawn = paint(image.size(), |x, y| if pixel(image, x, y) == Color::BLACK { Color::BLACK } else { WHITE });
    assert_image(&picked, &drawn, 0, format!("picks of {what}"));
}
