//! The CPU's share of drawing a world: all but the render pass.

use criterion::Criterion;
use spriggan_engine_core::{Color, Gpu, Image, PassInfo, RenderingContext, wgpu};
use spriggan_sprite_batch::Texture;
use spriggan_sprite_ecs::{Parent, Position, RenderOrder, Size, SpriteBundle, WorldRenderer, hecs::World};

const COUNT: usize = 100_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (gpu, mut criterion) = (Gpu::new()?, Criterion::default().configure_from_args());
    let pass = PassInfo::new([1920, 1080], wgpu::TextureFormat::Rgba8UnormSrgb);
    for (name, textures, depth, spread, has_parent) in [
        ("flat", 1, 0.0, 1.0, false),
        ("random depths", 1, 1000.0, 1.0, false),
        ("random depths, 64 textures", 64, 1000.0, 1.0, false),
        ("a hundredth in view", 1, 0.0, 10.0, false),
        ("children", 1, 0.0, 1.0, true),
    ] {
        let (mut world, mut renderer, mut random) = (World::new(), WorldRenderer::new(), fastrand::Rng::with_seed(1));
        let textures: Vec<_> = (0..textures).map(|number: u32| Texture::new(number.to_string())).collect();
        for texture in &textures {
            renderer.textures_mut().replace(texture.key(), Image::from_fn([16, 16], |_, _| Color::WHITE)?)?;
        }
        let root = world.spawn(());
        for _ in 0..COUNT {
            let sprite = SpriteBundle::new(textures[random.usize(..textures.len())].clone())
                .with(Position::new(random.f32() * 1920.0 * spread, random.f32() * 1080.0 * spread))
                .with(Size::new(4.0, 4.0))
                .with(RenderOrder::default().z(random.f32() * depth));
            if has_parent { sprite.with(Parent(root)) } else { sprite }.spawn(&mut world);
        }
        let mut step = 0.25;
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| {
                step = -step;
                world.query_mut::<&mut Position>().into_iter().for_each(|position| position.x += step);
                let mut encoder = gpu.device().create_command_encoder(&Default::default());
                gpu.record(&mut encoder, |frame| renderer.prepare(frame, &pass, &mut world)).expect("it prepares");
                gpu.queue().submit([encoder.finish()]);
                gpu.wait().expect("the device lives");
            });
        });
        println!("{:?}", renderer.stats());
    }
    Ok(())
}
