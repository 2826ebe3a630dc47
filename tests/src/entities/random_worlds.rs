use fastrand::Rng;
use spriggan::{AtlasFrame, Turn};

use super::*;

const BLENDS: [Blend; 2] = [Blend::Alpha, Blend::Additive];
const SAMPLINGS: [Sampling; 2] = [Sampling::LINEAR, Sampling::NEAREST];

fn point(rng: &mut Rng, reach: f32) -> Vec2 {
    (Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}

/// Returns the sprites in the order that they must be drawn in.
fn populate(stage: &mut Stage, rng: &mut Rng) -> Result<Vec<Entity>> {
    let veiled = |size: [u32; 2]| paint(size, |x, y| numbered(x + 7 * y + size[0]).with_alpha(0.6));
    let textures =
        [("a", [6, 9]), ("b", [300, 9]), ("c", [12, 12])].map(|(key, size)| stage.texture(key, veiled(size)));
    let packed = AtlasFrame::new(PixelRect::new([1, 1], [4, 7])).turned(Turn::Clockwise).trimmed([20, 9], [11.0, 1.0]);
    let (world, mut sprites) = (&mut stage.world, Vec::new());

    let far = if rng.bool() { Vec2::splat(100_000.0) } else { Vec2::ZERO };
    let viewport = rng.bool().then(|| PixelRect::new([rng.u32(..20), rng.u32(..20)], [40, 30]));
    let camera = Camera2d::zoomed(0.3 + 3.0 * rng.f32()).viewport(viewport);
    world.insert(stage.camera, (camera, Position(far + point(rng, 9.0)), Rotation(point(rng, 4.0).x)))?;
    // Numbers that are free in no order, so that entities are not stored by theirs.
    let mut spare: Vec<_> = (0..40).map(|_| world.spawn(())).collect();
    rng.shuffle(&mut spare);
    spare.into_iter().try_for_each(|entity| world.despawn(entity))?;

    let group = world.spawn((Position(far + point(rng, 9.0)), Rotation(rng.f32()), Scale(point(rng, 2.0))));
    for number in 0..70 {
        let (layer, z, order) = (rng.i32(-1..1), rng.i8(-1..1), rng.i32(..2).signum());
        let (sampling, blend, texture, has_parent) = (rng.usize(..2), rng.usize(..2), rng.usize(..3), rng.u8(..4) == 0);
        let whole = textures[texture].clone();
        let sprite = SpriteBundle::new(if texture == 1 || rng.bool() { whole.with_frame(packed) } else { whole })
            .with(Position(point(rng, 40.0) + if has_parent { Vec2::ZERO } else { far }))
            .with(Rotation(point(rng, 7.0).x))
            .with(Scale(point(rng, 2.5)))
            .with(FLIPS[rng.usize(..4)])
            .with(Tint(numbered(number)))
            .with(RenderOrder::layer(layer).z(z.into()).order(order));
        let entity = sprite.with(SAMPLINGS[sampling]).with(BLENDS[blend]).spawn(world);
        if has_parent {
            world.insert_one(entity, Parent(group))?;
        }
        match rng.u8(..5) {
            0 => world.insert_one(entity, Pivot(point(rng, 2.0)))?,
            1 => world.insert_one(entity, Size(point(rng, 20.0)))?,
            2 => world.insert_one(entity, Tiling::times([2.0, 1.0]))?,
            _ => {}
        }
        sprites.push(((layer, z, order, sampling, blend, texture, entity.id()), entity));
    }
    sprites.sort();
    Ok(sprites.into_iter().map(|(_, entity)| entity).collect())
}

#[test]
fn culling_changes_no_pixel_and_sprites_come_in_the_stated_order() -> Result {
    let (mut visible, mut culled) = (0, 0);
    for seed in 0..20 {
        let mut stage = Stage::new(gpu(), [48, 40]);
        let in_order = populate(&mut stage, &mut Rng::with_seed(seed))?;
        stage.renderer.batch_mut().set_snaps_to_pixels(seed % 3 == 0);
        let with_culling = stage.image();
        let stats = stage.renderer.stats().views;
        (visible, culled) = (visible + stats.visible, culled + stats.culled);

        stage.renderer.set_culling(Culling::Never);
        assert_image(&stage.image(), &with_culling, 0, format!("seed {seed}, without culling"));
        assert_eq!(stage.renderer.stats().views.visible, in_order.len());

        let Stage { gpu, renderer, world, .. } = &mut stage;
        in_order.iter().try_for_each(|&entity| world.remove_one::<Drawn>(entity).map(drop))?;
        let one_at_a_time = gpu.render_image([48, 40], |frame| {
            in_order.iter().try_for_each(|&entity| {
                world.insert_one(entity, Drawn)?;
                frame.draw(renderer, &mut *world)?;
                world.remove_one::<Drawn>(entity)?;
                Result::<_>::Ok(())
            })
        })?;
        assert_image(&one_at_a_time, &with_culling, 0, format!("seed {seed}, one at a time"));
    }
    assert!(visible > 300 && culled > 300, "{visible} visible, {culled} culled");
    Ok(())
}
