//! Lost devices, senseless values and long runs, on a game that has some of everything.

mod device_loss;
#[cfg(target_os = "linux")]
mod driver_memory;
mod nonsense;
mod soak;

use std::time::Duration;

use spriggan::{Borders, RenderTexture, TrueTypeOptions};

use crate::{support::*, text::block_font};

const SIZE: [u32; 2] = [48, 48];
const VIEW: Rect = Rect { min: Vec2::ZERO, max: Vec2::splat(48.0) };

struct Game {
    scene: Scene,
    floor: Mesh,
    trees: Billboards,
    nameplates: Layer,
    renderer: SpriteRenderer,
    world: Layer,
    map: TileMap,
    hero: Handle,
    panel: Handle,
    label: Handle,
    frame: FrameId,
    font: Font,
}

impl Game {
    fn new() -> Result<Self> {
        let atlas = Atlas::with_sampling(Sampling::LINEAR.mipmaps(true));
        let (frame, font) = (atlas.add_image(distinct([6, 6]))?, block_font(&atlas));
        let (mut trees, mut nameplates) = (Billboards::new(&atlas), Layer::new(&atlas));
        trees.extend([0.0, 1.0].map(|x| Sprite::new(frame).at([x, 1.0, -x]).size([2.0; 2]).opacity(0.8)))?;
        let plate = nameplates.spawn_label([0.0; 2], Label::new(&font, "ab"))?;
        nameplates.enable_hosting(Hosting::TEST)?;
        nameplates.set_anchor(plate, Anchor::at([0.0, 3.0, 0.0]))?;

        let mut world = Layer::new(&atlas);
        world.enable_y_sort(YSort::default())?;
        let hero = world.spawn(Sprite::new(frame).at([8.0, 40.0]))?;
        world.edit(hero)?.play(atlas.add_clip(Clip::new([frame, frame]))?)?.outline(Outline::new(RED))?;
        world.edit(hero)?.dissolve(Dissolve::default().duration(Duration::from_secs(1)))?;
        world.advance(Duration::from_millis(300));
        let panel = world.spawn_panel([1.0; 2], Panel::new(frame, [14.0, 9.0]).borders(Borders::all(2)))?;
        let label = world.spawn_label([34.0, 1.0], Label::new(&font, "cab"))?;
        let mut map = TileMap::new(TileGrid::orthogonal([6.0; 2])?, TileSet::from_frames([frame]));
        map.set([7, 7], Tile::new(0))?;
        Ok(Self {
            scene: Scene::new(Camera::perspective(1.0, 0.1, 99.0).orbiting([0.0; 3], 0.3, 0.4, 9.0)).with_samples(4),
            floor: Mesh::plane([6.0; 2]).color(BLUE),
            renderer: SpriteRenderer::hud(),
            trees,
            nameplates,
            world,
            map,
            hero,
            panel,
            label,
            frame,
            font,
        })
    }

    fn render(&mut self, gpu: &Gpu, target: &RenderTexture) -> Result {
        self.map.show(&mut self.world, VIEW)?;
        gpu.render(target, |frame| -> Result {
            frame.draw(&mut self.scene, (&mut self.floor, self.trees.in_scene(), self.nameplates.in_scene()))?;
            Ok(frame.draw(&mut self.renderer, &mut self.world)?)
        })?;
        Ok(gpu.wait()?)
    }

    fn image(&mut self, gpu: &Gpu) -> Result<Image> {
        let target = RenderTexture::new(SIZE);
        self.render(gpu, &target)?;
        Ok(gpu.read_image(&target)?)
    }
}
