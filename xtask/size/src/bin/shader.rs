//! A custom shader.

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_shader::{Shaded, SpriteShader};

fn main() -> Result {
    let mut layer = layer()?;
    layer.set_shader(&SpriteShader::new("fn fragment(in: SpriteFragment) -> vec4f { return in.color; }")?);
    print_drawn(&mut layer)
}
