//! A world that is large enough for threads draws what it does on one.

use fastrand::Rng;

use super::*;

const COUNT: u32 = 34_000;
const SIDE: u32 = 186;

fn pictures(threads: usize, varied: bool) -> Vec<(Image, u64)> {
    let (mut stage, random) = (Stage::new(gpu(), [SIDE; 2]), &mut Rng::with_seed(1));
    let textures = [[1, 1], [2, 1]].map(|size| stage.texture(&format!("{size:?}"), distinct(size)));
    let parent = stage.world.spawn((Position::new(1.0, 1.0), Tint(grey(200))));
    let spawn = |number: u32| {
        let sprite = SpriteBundle::new(textures[random.usize(..2)].clone())
            .with(Position::new((number % SIDE) as f32, (number / SIDE) as f32))
            .with(Tint(numbered(random.u32(..200))))
            .with(Scale(Vec2::splat(1.0 + random.f32())))
            .with(Rotation(random.f32()))
            .with(Flip { x: random.bool(), ..Flip::NONE });
        let mut more = |sprite: SpriteBundle| {
            sprite
                .with(Size(Vec2::ONE))
                .with(Pivot(Vec2::ZERO))
                .with(Parent(parent))
                .with(RenderOrder::default().z(random.f32()))
        };
        if varied { more(sprite) } else { sprite }.spawn(&mut stage.world)
    };
    let entities: Vec<Entity> = (0..COUNT).map(spawn).collect();
    let mut frame = |moved: usize| {
        entities[..moved].iter().for_each(|&entity| stage.world.get::<&mut Position>(entity).unwrap().y += 1.0);
        let uploaded = stage.frame().instance_upload_bytes;
        (stage.gpu.read_image(&stage.target).unwrap(), uploaded)
    };
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| [0, 0, 700].map(&mut frame).into())
}

#[test]
fn threads_change_no_pixel_and_upload_no_more() {
    for varied in [false, true] {
        let (several, one) = (pictures(3, varied), pictures(1, varied));
        for (step, (several, one)) in several.iter().zip(&one).enumerate() {
            assert_image(&several.0, &one.0, 0, format!("step {step}"));
            assert_eq!(several.1, one.1, "step {step}");
        }
    }
}
