//! A post-process in two passes. The scene is drawn into a texture, and then one sprite of that texture fills the
//! window, through the picture tube in `crt.wgsl`.
//!
//! Space turns the effect off, which draws the scene straight into the window, and on again. Escape leaves.

mod scene;

use spriggan::{Result, UVec2, prelude::*};
use spriggan_example_support::{Dusk, run};

use crate::scene::Scene;

/// The texture that the scene is drawn into, and the layer that shows it.
struct Tube {
    texture: RenderTexture,
    layer: Layer,
}

impl Tube {
    fn new(size: UVec2, shader: &SpriteShader) -> Result<Self> {
        let texture = RenderTexture::new(size);
        let atlas = Atlas::new();
        let mut layer = Layer::new(&atlas);
        layer.add(Sprite::new(atlas.add_image(&texture)?).pivot(Vec2::ZERO))?;
        layer.set_shader(shader);
        Ok(Self { texture, layer })
    }
}

fn main() -> Result {
    let shader = SpriteShader::new(include_str!("crt.wgsl"))?;
    let size = UVec2::new(1120, 630);
    let mut tube = Tube::new(size, &shader)?;
    let mut scene = Scene::new()?;

    let mut is_on = true;
    let mut scene_renderer = SpriteRenderer::new().with_background(Dusk::BACKGROUND);
    let mut tube_renderer = SpriteRenderer::new();
    run(Window::titled("CRT | Space to switch").size(size), move |frame| {
        is_on ^= frame.input().was_pressed(Key::Space);
        scene_renderer.set_camera(scene.update(frame.size(), frame.tick().elapsed_seconds())?);
        if !is_on {
            return Ok(frame.draw(&mut scene_renderer, scene.layers())?);
        }

        // A texture's size is fixed, so a resized window needs a new one. Dropping the old one frees it.
        let size = frame.size().as_uvec2();
        if tube.texture.size() != size {
            tube = Tube::new(size, &shader)?;
        }
        tube.layer.advance(frame.tick());
        frame.draw_to(&tube.texture, &mut scene_renderer, scene.layers())?;
        Ok(frame.draw(&mut tube_renderer, &mut tube.layer)?)
    })
}
