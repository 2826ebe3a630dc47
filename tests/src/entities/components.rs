use std::{f32::consts::FRAC_PI_2, sync::Arc, time::Duration};

use spriggan::{AtlasError, ClipEventKind, DeviceStatus, SpriteError};

use super::*;

#[test]
fn a_sprite_lies_as_its_components_say() -> Result {
    let (mut stage, picture) = (Stage::new(gpu(), [12, 12]), distinct([3, 2]));
    let sprite = SpriteBundle::new(stage.texture("a", picture.clone())).with(Pivot(Vec2::ZERO));
    let entity = sprite.with(Position::new(6.0, 2.0)).spawn(&mut stage.world);
    assert_image(&stage.image(), &placed(&picture, [6, 2], [12, 12], BLACK), 0, "natural size");

    stage.world.insert(entity, (Rotation(FRAC_PI_2),))?;
    assert_image(&stage.image(), &placed(&turned(&picture, Turn::Clockwise), [4, 2], [12, 12], BLACK), 0, "turned");
    stage.world.insert(entity, (Rotation(0.0), Flip::X, Size::new(6.0, 1.0), Scale::new(0.5, 2.0)))?;
    assert_image(&stage.image(), &placed(&flipped(&picture, Flip::X), [3, 2], [12, 12], BLACK), 0, "sized and flipped");
    stage.world.remove_one::<Drawn>(entity)?;
    assert_filled(&stage.image(), BLACK, 0, "unmarked");
    Ok(())
}

#[test]
fn a_sprite_is_painted_as_its_components_say() -> Result {
    let mut stage = Stage::new(gpu(), [8, 1]);
    stage.renderer.set_background(grey(100));
    let stripes = stage.texture("stripes", row(&[RED, GREEN]));
    let source = "fn fragment(in: SpriteFragment) -> vec4f { return vec4f(in.value.xy, in.time, 1.0); }";
    let shader = stage.renderer.batch_mut().add_shader(&SpriteShader::new(source)?)?;

    let world = &mut stage.world;
    speck(0.0, 0.0, Color::rgba(200, 0, 0, 128)).spawn(world);
    speck(1.0, 0.0, Color::rgba(200, 0, 0, 128)).with(Blend::Additive).spawn(world);
    let tiled = speck(2.0, 0.0, WHITE).with(stripes).with(Size::new(4.0, 1.0));
    tiled.with(Tiling::times([2.0, 1.0]).scroll([0.5, 0.0])).with(Sampling::NEAREST.wrap(Wrap::Repeat)).spawn(world);
    speck(6.0, 0.0, WHITE).with(shader).with(ShaderValue([0.2, 0.4, 0.0, 0.0])).spawn(world);
    stage.renderer.advance(world, Duration::from_secs(1));
    stage.renderer.batch_mut().push(dot(7, YELLOW))?;

    let [over, added, shaded] = [Color::rgb(150, 50, 50), Color::rgb(200, 100, 100), Color::rgb(51, 102, 255)];
    assert_image(&stage.image(), &row(&[over, added, GREEN, RED, GREEN, RED, shaded, YELLOW]), 1, "painted");
    assert_eq!(pixel(&stage.image(), 7, 0), grey(100), "a pushed sprite lasts one frame");
    Ok(())
}

#[test]
fn children_lie_as_they_do_in_containers() -> Result {
    let (mut stage, atlas, picture) = (Stage::new(gpu(), [40, 40]), Atlas::new(), distinct([4, 3]));
    let frame = atlas.add_image(picture)?;
    stage.renderer.textures_mut().add_atlas(&atlas);
    let world = &mut stage.world;
    let root = world.spawn((Position::new(20.3, 18.1), Rotation(0.4), Scale::new(3.0, 1.5), Tint(grey(200))));
    let arm = world.spawn((Parent(root), Position::new(2.0, 1.0), Rotation(-1.1), Flip::X, Size::new(9.0, 9.0)));
    let hand = SpriteBundle::new(frame).with(Parent(arm)).with(Position::new(1.0, -2.0)).with(Scale::new(2.0, 2.0));
    hand.with(Tint(Color::rgba(255, 128, 255, 200))).spawn(world);

    let mut layer = Layer::new(&atlas);
    let root = layer.spawn(Sprite::container().at([20.3, 18.1]).rotation(0.4).size([3.0, 1.5]).tint(grey(200)))?;
    let arm = layer.spawn_child(root, Sprite::container().at([2.0, 1.0]).rotation(-1.1).flip(Flip::X))?;
    layer.spawn_child(arm, Sprite::new(frame).at([1.0, -2.0]).scale(2.0).tint(Color::rgba(255, 128, 255, 200)))?;
    let expected = draw([40, 40], &mut layer);
    assert!(expected.pixels().iter().filter(|&&color| color != BLACK).count() > 150);
    assert_image(&stage.image(), &expected, 1, "sheared by its grandparent");
    Ok(())
}

#[test]
fn broken_families_are_reported_and_the_rest_is_drawn() -> Result {
    let mut stage = Stage::new(gpu(), [2, 1]);
    let world = &mut stage.world;
    let (gone, ring) = (world.spawn(()), speck(0.0, 0.0, MAGENTA).spawn(world));
    let orphan = speck(0.0, 0.0, MAGENTA).with(Parent(gone)).spawn(world);
    let foreign = SpriteBundle::new(Atlas::new().add_image(solid([9, 9], MAGENTA))?).spawn(world);
    let other = world.spawn((Parent(ring),));
    world.insert_one(ring, Parent(other))?;
    world.despawn(gone)?;
    // The first takes the number of the one that has gone.
    let root = world.spawn((Position::new(1.0, 0.0),));
    let leaf = (0..50_000).fold(root, |parent, _| world.spawn((Parent(parent),)));
    speck(0.0, 0.0, GREEN).with(Parent(leaf)).spawn(world);

    assert_image(&stage.image(), &row(&[BLACK, GREEN]), 0, "the long chain");
    let refused = Fault::Sprite(foreign, SpriteError::Atlas(AtlasError::ForeignFrame));
    let expected = [Fault::DeadParent(orphan), Fault::ParentCycle(ring), refused];
    let faults = stage.renderer.faults();
    assert!(faults.len() == 3 && expected.iter().all(|fault| faults.contains(fault)), "{faults:?}");
    Ok(())
}

#[test]
fn sorting_by_y_takes_children_along() -> Result {
    let mut stage = Stage::new(gpu(), [1, 1]);
    let world = &mut stage.world;
    let standing = |y, color| speck(0.0, y, color).with(Size::new(1.0, 40.0)).with(Pivot::new(0.0, 1.0)).with(SortByY);
    let (hero, tree) = (standing(10.0, WHITE).spawn(world), standing(20.0, GREEN).spawn(world));
    speck(0.0, 15.0, RED).with(Size::new(1.0, 99.0)).with(Pivot::new(0.0, 1.0)).with(Parent(hero)).spawn(world);
    assert_filled(&stage.image(), GREEN, 0, "the hero's child is lower than the tree, and still behind it");
    stage.world.insert_one(hero, Position::new(0.0, 21.0))?;
    assert_filled(&stage.image(), RED, 0, "walked past");
    stage.world.insert_one(tree, RenderOrder::default().z(2.0))?;
    assert_filled(&stage.image(), GREEN, 0, "biased");
    Ok(())
}

#[test]
fn clips_play_report_and_despawn() -> Result {
    let (mut stage, atlas) = (Stage::new(gpu(), [2, 1]), Atlas::new());
    stage.texture("strip", row(&[RED, GREEN, BLUE]));
    let sheet = TextureSheet::new("strip", (0..3).map(|x| (x.to_string(), PixelRect::new([x, 0], [1, 1]))))?;
    let once = Play::new(Arc::new(Clip::new(sheet.frames()))).once().remove_when_finished();
    let spark = speck(0.0, 0.0, WHITE).with(Animation::new(once)?).spawn(&mut stage.world);

    let cells = atlas.add_grid(row(&[YELLOW, WHITE]), Grid::new([1, 1]))?;
    let looping = Play::new(atlas.add_clip(Clip::new(cells.frames()))?).speed(0.5).report_loops();
    stage.renderer.textures_mut().add_atlas(&atlas);
    let torch = speck(1.0, 0.0, WHITE).with(Animation::from_atlas(&atlas, looping)?).spawn(&mut stage.world);

    let steps = [
        (0, [RED, YELLOW], None),
        (250, [BLUE, WHITE], None),
        (50, [BLACK, WHITE], Some((spark, ClipEventKind::Finished))),
        (100, [BLACK, YELLOW], Some((torch, ClipEventKind::Looped))),
    ];
    for (milliseconds, colors, event) in steps {
        stage.renderer.advance(&mut stage.world, Duration::from_millis(milliseconds));
        assert!(stage.renderer.drain_clip_events().map(|event| (event.entity, event.kind)).eq(event));
        assert_image(&stage.image(), &row(&colors), 0, milliseconds);
    }
    assert!(!stage.world.contains(spark));
    Ok(())
}

#[test]
fn dropping_the_renderer_frees_everything() {
    let gpu = private_gpu();
    // Upload memory is pooled, and is let go only after it has been idle for a while.
    let (mut idle_layer, mut idle) = (shapes([dot(0, RED)]), Canvas::new(&gpu, [1, 1]));
    let mut settled_memory = || (0..200).map(|_| idle.frame(&mut idle_layer).memory).last().unwrap();
    let baseline = settled_memory();

    let mut stage = Stage::new(&gpu, [4, 4]);
    for (key, side) in [("small", 8), ("large", 300)] {
        SpriteBundle::new(stage.texture(key, solid([side, side], RED))).spawn(&mut stage.world);
    }
    CameraBundle::new(Camera2d::default().texture("map", [16, 16]).background(BLUE)).spawn(&mut stage.world);
    assert!(stage.frame().memory.texture_bytes > baseline.texture_bytes + 300 * 300 * 4);
    drop((stage.renderer, stage.target));
    assert_eq!(settled_memory(), baseline);
}

#[test]
fn a_lost_device_says_so_and_a_new_one_draws_the_same() {
    let mut stage = Stage::new(&private_gpu(), [6, 6]);
    SpriteBundle::new(stage.texture("a", distinct([8, 8]))).spawn(&mut stage.world);
    let before = stage.image();
    assert_eq!(stage.gpu.status(), DeviceStatus::Ready);

    stage.gpu.device().destroy();
    _ = stage.gpu.wait();
    assert!(matches!(stage.gpu.status(), DeviceStatus::Lost(reason) if !reason.is_empty()));
    stage.gpu = private_gpu();
    assert_image(&stage.image(), &before, 0, "on the new device");
}

#[test]
fn a_moving_world_does_not_allocate() {
    let mut stage = Stage::new(&private_gpu(), [8, 8]);
    let textures = ["a", "b"].map(|key| stage.texture(key, solid([2, 2], RED)));
    CameraBundle::new(Camera2d::default().texture("map", [4, 4]).background(BLUE)).spawn(&mut stage.world);
    for number in 0..600 {
        let sprite = SpriteBundle::new(textures[number % 2].clone()).with(SortByY);
        let parent = sprite.with(Position::new(0.0, -(number as f32) / 600.0)).spawn(&mut stage.world);
        speck(0.0, 0.0, RED).with(Parent(parent)).spawn(&mut stage.world);
    }
    let mut frames = |count| {
        for _ in 0..count {
            stage.world.query_mut::<&mut Position>().into_iter().for_each(|position| position.x += 0.01);
            assert_eq!(stage.frame().draw_calls, 3);
        }
    };
    frames(8);
    let found = heap::allocations_outside_wgpu(|| frames(3));
    assert!(found.is_empty(), "{} allocations, the first at\n{}", found.len(), found[0]);
}
