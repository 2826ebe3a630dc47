//! Scenes, billboards, hosted layers and their pickers.

mod anchors;
mod billboards;
mod blob_shadows;
mod cutouts;
mod far;
mod following;
mod hosted;
mod hosts;
mod meshes;
mod mirrors;
mod picking;
mod references;
mod sorting;

use spriggan::{FrameStats, LendMut, Renderable, SceneError};

use crate::support::*;

/// The side of most pictures here.
const SIDE: u32 = 32;
const MIDDLE: u32 = SIDE / 2;

/// One unit is one pixel, and the origin is in the middle, 100 units away.
fn flat_camera() -> Camera {
    Camera::orthographic(SIDE as f32, 0.0, 200.0).at([0.0, 0.0, 100.0])
}

/// It sees a right angle, so at the origin, 16 units away, one unit is one pixel.
fn deep_camera() -> Camera {
    Camera::perspective(std::f32::consts::FRAC_PI_2, 0.5, 1000.0).at([0.0, 0.0, 16.0])
}

fn square(position: impl Into<DVec3>, side: f32, color: Color) -> Billboard {
    Sprite::new(FrameId::SOLID).at(position).size([side, side]).tint(color)
}

fn system_of(atlas: &Atlas, billboards: impl IntoIterator<Item = Billboard>) -> Billboards {
    let mut system = Billboards::new(atlas);
    system.extend(billboards).unwrap();
    system
}

fn squares(billboards: impl IntoIterator<Item = Billboard>) -> Billboards {
    system_of(&Atlas::new(), billboards)
}

/// One billboard at the origin that shows `picture` at a size.
fn showing_at(picture: Image, sampling: Sampling, size: [f32; 2]) -> Billboards {
    let atlas = Atlas::with_sampling(sampling);
    system_of(&atlas, [Sprite::new(atlas.add_image(picture).unwrap()).size(size)])
}

/// A thin wall that faces +Z.
fn wall(center: impl Into<DVec3>, [width, height]: [f32; 2], color: Color) -> Mesh {
    Mesh::cuboid([width, height, 1e-3]).at(center).color(color)
}

#[track_caller]
fn see(camera: Camera, items: impl LendMut<dyn Renderable>) -> Image {
    see_in(&mut Scene::new(camera), items)
}

#[track_caller]
fn see_in(scene: &mut Scene, items: impl LendMut<dyn Renderable>) -> Image {
    gpu().render_image([SIDE; 2], |frame| frame.draw(scene, items)).unwrap()
}

fn middle(image: &Image) -> Color {
    pixel(image, MIDDLE, MIDDLE)
}

fn count(image: &Image, color: Color) -> usize {
    image.pixels().iter().filter(|&&found| difference(found, color) <= 1).count()
}

#[track_caller]
fn assert_color(found: Color, expected: Color) {
    assert!(difference(found, expected) <= 1, "{found:?} is not {expected:?}");
}

/// A scene and a target on a device of their own, for tests that count.
struct Stage {
    gpu: Gpu,
    target: RenderTexture,
    scene: Scene,
}

impl Stage {
    fn new(camera: Camera) -> Self {
        Self { gpu: private_gpu(), target: RenderTexture::new([SIDE; 2]), scene: Scene::new(camera) }
    }

    fn try_frame(&mut self, items: impl LendMut<dyn Renderable>) -> Result<FrameStats, SceneError> {
        let stats = self.gpu.render(&self.target, |frame| frame.draw(&mut self.scene, items))?;
        self.gpu.wait()?;
        Ok(stats)
    }

    #[track_caller]
    fn frame(&mut self, items: impl LendMut<dyn Renderable>) -> FrameStats {
        self.try_frame(items).unwrap()
    }

    fn image(&self) -> Image {
        self.gpu.read_image(&self.target).unwrap()
    }
}
