//! A post-process in two passes. The scene is drawn into a texture, and then one sprite of that texture fills the
//! window, through the picture tube in `crt.wgsl`.
//!
//! Space turns the effect off, which draws the scene straight into the window, and on again. Escape leaves.

mod scene;

use spriggan::{Result, prelude::*};
use spriggan_example_support::{Dusk, run};

use crate::scene::Scene;

fn main() -> Result {
    // The texture keeps to the window's size, and the sprite that shows it to the texture's.
    let (texture, atlas) = (RenderTexture::following_target(1.0), Atlas::new());
    let mut tube = Layer::new(&atlas);
    tube.add(Sprite::new(atlas.add_image(&texture)?).pivot(Vec2::ZERO))?;
    tube.set_shader(&SpriteShader::new(include_str!("crt.wgsl"))?);
    let mut scene = Scene::new()?;

    let mut is_on = true;
    let mut scene_renderer = SpriteRenderer::new().with_background(Dusk::BACKGROUND);
    let mut tube_renderer = SpriteRenderer::new();
    run(Window::titled("CRT | Space to switch").size([1120, 630]), move |frame| {
        is_on ^= frame.input().was_pressed(Key::Space);
        scene_renderer.set_camera(scene.update(frame.size(), frame.tick().elapsed_seconds())?);
        if !is_on {
            return Ok(frame.draw(&mut scene_renderer, scene.layers())?);
        }

        tube.advance(frame.tick());
        frame.draw_to(&texture, &mut scene_renderer, scene.layers())?;
        Ok(frame.draw(&mut tube_renderer, &mut tube)?)
    })
}
