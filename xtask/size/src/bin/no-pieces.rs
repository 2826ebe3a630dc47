//! Draws a mesh with crates that lack their feature `pieces`, and fails unless each refuses it. The tests, which have every feature,
//! cannot see that.

use spriggan_billboard_scene::BillboardsInScene;
use spriggan_engine_core::Gpu;
use spriggan_scene::{Camera, Scene};
use spriggan_size::{PICTURE_SIDE, Result, billboards, layer};
use spriggan_sprite_atlas::FrameId;
use spriggan_sprite_mesh::{Mesh2d, Meshes2d, Rope};
use spriggan_sprite_renderer::SpriteRenderer;

fn main() -> Result {
    let (gpu, mut layer, mut system, mut mesh) = (Gpu::new()?, layer()?, billboards()?, Mesh2d::new());
    mesh.push_rope(&Rope::new(FrameId::SOLID, 6.0), &[[0.0, 0.0], [30.0, 40.0]]);
    layer.spawn_mesh([4.0, 4.0], &mesh)?;
    system.spawn_mesh([4.0, 4.0, 0.0], &mesh)?;
    let mut scene = Scene::new(Camera::perspective(0.8, 1.0, 200.0).at([32.0, -32.0, 80.0]));

    let flat = gpu.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut SpriteRenderer::new(), &mut layer));
    let in_scene = gpu.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut scene, system.in_scene()));
    for refusal in [flat.err().map(|error| error.to_string()), in_scene.err().map(|error| error.to_string())] {
        assert!(
            refusal.as_ref().is_some_and(|text| text.ends_with("needs Spriggan's `pieces` feature")),
            "{refusal:?}"
        );
    }
    Ok(())
}
