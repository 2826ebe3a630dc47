//! What sprites cost on the heap.

use std::{hint::black_box, time::Duration};

use crate::support::{heap::*, *};

const CROWD: usize = 8192;

fn crowd() -> Layer {
    let atlas = Atlas::new();
    let frame = atlas.add_image(distinct([2, 2])).unwrap();
    layer_of(&atlas, (0..CROWD).map(|index| Sprite::new(frame).at([index as f32, 4.0])))
}

#[track_caller]
fn assert_steady_frames_do_not_allocate(mut layer: Layer, mut change: impl FnMut(&mut Layer, &mut SpriteRenderer)) {
    let mut canvas = Canvas::new(&private_gpu(), [8, 8]);
    let mut frames = |count| {
        for _ in 0..count {
            change(&mut layer, &mut canvas.renderer);
            assert_eq!(canvas.frame(&mut layer).draw_calls, 1);
        }
    };
    frames(8);
    let found = allocations_outside_wgpu(|| frames(3));
    assert!(found.is_empty(), "{} allocations, the first at\n{}", found.len(), found[0]);
}

#[test]
fn an_allocation_by_spriggan_is_caught_even_amid_wgpus() {
    let mut layer = shapes([]);
    assert!(!allocations_outside_wgpu(|| layer.reserve(100).unwrap()).is_empty());

    // A first frame has to make the layer's GPU copy.
    let mut canvas = Canvas::new(gpu(), [1, 1]);
    canvas.frame(&mut shapes([dot(0, RED)]));
    layer.add(dot(0, RED)).unwrap();
    let found = allocations_outside_wgpu(|| assert_eq!(canvas.frame(&mut layer).draw_calls, 1));
    assert!(found.iter().any(|trace| trace.contains("pipeline")), "{found:#?}");
}

#[test]
fn wgpus_own_allocations_are_told_apart() {
    let (device, mut encoder, before) = (gpu().device(), None, live_bytes());
    let found = allocations_outside_wgpu(|| encoder = Some(device.create_command_encoder(&Default::default())));
    assert!(live_bytes() > before && black_box(encoder).is_some());
    assert!(found.is_empty(), "{}", found[0]);
}

#[test]
fn a_still_frame_does_not_allocate() {
    assert_steady_frames_do_not_allocate(crowd(), |_, _| {});
}

#[test]
fn moving_every_sprite_and_the_camera_does_not_allocate() {
    assert_steady_frames_do_not_allocate(crowd(), |layer, renderer| {
        layer.columns_mut().positions.iter_mut().for_each(|position| position.x += 1.0);
        renderer.set_camera(View::at(renderer.camera().position + Vec2::X));
    });
}

#[test]
fn changing_a_few_sprites_does_not_allocate() {
    let mut tick = 0.0;
    assert_steady_frames_do_not_allocate(crowd(), |layer, _| {
        tick += 0.125;
        for index in (0..CROWD).step_by(128) {
            layer.edit(index).unwrap().set_position([tick, 0.0]).set_rotation(tick).set_scroll([tick, 0.0]);
        }
    });
}

#[test]
fn replacing_sprites_does_not_allocate() {
    assert_steady_frames_do_not_allocate(crowd(), |layer, _| {
        layer.remove(7).unwrap();
        layer.remove_ordered(9).unwrap();
        layer.retain(|sprite| sprite.index() != 11);
        layer.extend([dot(0, RED); 3]).unwrap();
    });
}

#[test]
fn a_plain_sprite_takes_at_most_forty_bytes() -> Result {
    const COUNT: usize = 100_000;
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(&private_gpu(), [8, 8]));
    let sprite = Sprite::new(atlas.add_image(distinct([2, 2]))?).at([-9.0, -9.0]);
    canvas.frame(&mut layer_of(&atlas, [sprite]));

    let before = live_bytes();
    let mut layer = Layer::new(&atlas);
    layer.reserve(COUNT)?;
    for _ in 0..COUNT {
        layer.add(sprite)?;
    }
    canvas.frame(&mut layer);
    let bytes_each = (live_bytes() - before) as f64 / COUNT as f64;
    assert!((8.0..=40.0).contains(&bytes_each), "{bytes_each} B a sprite");
    Ok(())
}

#[test]
fn steady_memory() -> Result {
    let (gpu, atlas) = (settled_gpu(), Atlas::new());
    let sprite = Sprite::new(atlas.add_image(distinct([2, 2]))?);
    let (mut layer, mut canvas) = (layer_of(&atlas, [sprite; 200]), Canvas::new(&gpu, [8, 8]));
    let mut random = fastrand::Rng::with_seed(5);
    let mut usage_after = |frames| {
        for _ in 0..frames {
            for _ in 0..100 {
                layer.remove(random.usize(..200)).unwrap();
                layer.add(sprite.at([random.f32() * 400.0, 4.0]).scale(random.f32() + 0.5)).unwrap();
            }
            canvas.frame(&mut layer);
        }
        // How the last changes were scattered decides what wgpu still holds of them.
        (0..4).for_each(|_| _ = canvas.frame(&mut layer));
        let memory = gpu.memory();
        [live_bytes() as i64, memory.buffer_bytes as i64, memory.texture_bytes as i64, memory.objects as i64]
    };
    let (early, late) = (usage_after(500), usage_after(4500));
    assert!(late.iter().zip(&early).all(|(late, early)| late <= early), "{early:?} grew to {late:?}");
    Ok(())
}

#[test]
fn a_crowd_that_is_hit_dissolved_and_replaced_does_not_allocate() {
    let mut layer = crowd();
    layer.enable_y_sort(YSort::default()).unwrap();
    let walk = layer.atlas().add_clip(Clip::new([FrameId::SOLID, layer.get(0).unwrap().frame()]).fps(30.0)).unwrap();
    let (step, death) = (Duration::from_millis(100), Dissolve::default().then(Completion::Remove));
    assert_steady_frames_do_not_allocate(layer, |layer, _| {
        for index in 0..20 {
            let enemy = layer.spawn(dot(index, RED)).unwrap();
            layer.edit(enemy).unwrap().play(walk).unwrap().flash(Flash::WHITE).unwrap().dissolve(death).unwrap();
        }
        layer.advance(step);
        black_box(layer.drain_effect_events().count());
    });
}
