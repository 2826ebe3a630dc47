//! A custom shader with a struct of parameters.

use spriggan_size::{Result, layer, print_drawn};
use spriggan_sprite_shader::{Shaded, SpriteShader};

const SHADER: &str = "struct Params { gain: f32 }
fn fragment(in: SpriteFragment, params: Params) -> vec4f { return in.color * params.gain; }";

fn main() -> Result {
    let mut layer = layer()?;
    layer.set_shader(&SpriteShader::new(SHADER)?);
    layer.set_shader_param("gain", 0.5)?;
    print_drawn(&mut layer)
}
