//! What one edit or one query costs among many sprites, and among ten times as many.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan::{ColorSpace, PassInfo, RenderingContext, Result, prelude::*};

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/village/art/font.fnt");

fn part() -> Sprite {
    Sprite::new(FrameId::SOLID)
}

/// Somewhere on a screen of 1920×1080.
fn anywhere(random: &mut fastrand::Rng) -> Vec2 {
    Vec2::new(random.f32() * 1920.0, random.f32() * 1080.0)
}

/// Times an edit, and the CPU's work to have the next frame show it.
fn edit_and_prepare(
    criterion: &mut Criterion,
    name: &str,
    mut layer: Layer,
    mut edit: impl FnMut(&mut Layer) -> Result,
) {
    let (gpu, mut renderer) = (Gpu::new().expect("there is an adapter"), SpriteRenderer::new());
    let pass = PassInfo::new([1920, 1080], ColorSpace::Gamma.rgba8_format());
    layer.set_culling(Culling::Never);
    let mut frame = || -> Result<Duration> {
        let start = Instant::now();
        edit(&mut layer)?;
        let (editing, mut encoder) = (start.elapsed(), gpu.device().create_command_encoder(&Default::default()));
        let stats = gpu.record(&mut encoder, |frame| renderer.prepare(frame, &pass, &mut layer))?;
        gpu.queue().submit([encoder.finish()]);
        gpu.wait()?;
        Ok(editing + stats.prepare_time)
    };
    let mut frames = |count| (0..count).map(|_| frame()).sum::<Result<_>>().expect("the edit is sound");
    frames(2);
    criterion.bench_function(name, |bencher| bencher.iter_custom(&mut frames));
}

fn groups(count: usize) -> Result<(Layer, Vec<Handle>)> {
    let (mut layer, mut random) = (Layer::new(&Atlas::new()), fastrand::Rng::with_seed(1));
    let parts = [part().scale(4.0), part().scale(4.0).at([4.0, 0.0])];
    let groups = (0..count).map(|_| layer.spawn_group(anywhere(&mut random), parts)).collect::<Result<_, _>>()?;
    Ok((layer, groups))
}

fn labels(count: usize) -> Result<(Layer, Font, Vec<Handle>)> {
    let (mut layer, mut random) = (Layer::new(&Atlas::new()), fastrand::Rng::with_seed(1));
    let font = Font::load_bitmap(layer.atlas(), FONT)?;
    let labels = (0..count).map(|_| layer.spawn_label(anywhere(&mut random), Label::new(&font, "Sheep")));
    let labels = labels.collect::<Result<_, _>>()?;
    Ok((layer, font, labels))
}

fn edits(criterion: &mut Criterion) -> Result {
    let mut random = fastrand::Rng::with_seed(2);
    for count in [50_000, 500_000] {
        let (layer, _, handles) = labels(count)?;
        edit_and_prepare(criterion, &format!("set_text/{count}"), layer, |layer| {
            Ok(layer.set_text(handles[random.usize(..count)], &"Shepherds"[..random.usize(1..10)])?)
        });
        let (layer, font, mut handles) = labels(count)?;
        edit_and_prepare(criterion, &format!("despawn_and_spawn/{count}"), layer, |layer| {
            let label = &mut handles[random.usize(..count)];
            layer.despawn(*label)?;
            *label = layer.spawn_label(anywhere(&mut random), Label::new(&font, "Goat"))?;
            Ok(())
        });
    }
    for count in [100_000, 1_000_000] {
        let (layer, handles) = groups(count)?;
        edit_and_prepare(criterion, &format!("bring_to_front/{count}"), layer, |layer| {
            Ok(layer.bring_to_front(handles[random.usize(..count)]).map(drop)?)
        });
    }
    for side in [320, 1024] {
        let (mut map, layer) = shown_map(side)?;
        edit_and_prepare(criterion, &format!("set_tile/{}", side * side), layer, |layer| {
            let tile = [Tile::EMPTY, Tile::new(0), Tile::new(1)][random.usize(..3)];
            map.set([random.i32(0..side), random.i32(0..side)], tile)?;
            Ok(map.show(layer, Rect::new([0.0; 2], [side as f32; 2]))?)
        });
    }
    Ok(())
}

fn shown_map(side: i32) -> Result<(TileMap, Layer)> {
    let mut map = TileMap::new(TileGrid::orthogonal([1.0, 1.0])?, TileSet::from_frames([FrameId::SOLID; 2]));
    (0..side * side).try_for_each(|cell| map.set([cell % side, cell / side], Tile::new(0)).map(drop))?;
    let mut layer = Layer::new(&Atlas::new());
    map.show(&mut layer, Rect::new([0.0; 2], [side as f32; 2]))?;
    Ok((map, layer))
}

/// One container, whose children all lie on the origin.
fn pile(count: usize) -> Result<(Layer, Handle)> {
    let mut layer = Layer::new(&Atlas::new());
    let container = layer.spawn_group([0.0, 0.0], vec![part(); count])?;
    layer.set_child_order(container, ChildOrder::Y)?;
    Ok((layer, container))
}

fn picks(criterion: &mut Criterion) -> Result {
    let (picker, mut random) = (Picker::through(View::IDENTITY), fastrand::Rng::with_seed(3));
    for count in [100_000, 1_000_000] {
        let mut plain = Layer::new(&Atlas::new());
        plain.extend((0..2 * count).map(|_| part().scale(4.0).at(anywhere(&mut random))))?;
        for (name, layer) in [("pick_among_pairs", plain), ("pick_among_groups", groups(count)?.0)] {
            criterion.bench_function(&format!("{name}/{count}"), |bencher| {
                bencher.iter(|| picker.pick(anywhere(&mut random), &layer));
            });
        }
    }
    for count in [10_000, 100_000] {
        let (mut layer, _) = pile(count)?;
        criterion.bench_function(&format!("pick_in_container/{count}"), |bencher| {
            bencher.iter(|| {
                layer.edit(1).expect("it is there").set_position([0.0, random.f32() * 0.1]);
                picker.pick([0.0, 0.0], &layer)
            });
        });
    }
    Ok(())
}

fn sweeps(criterion: &mut Criterion) -> Result {
    for count in [10_000, 100_000] {
        criterion.bench_function(&format!("remove_ordered_container/{count}"), |bencher| {
            let remove = |(layer, container): &mut (Layer, Handle)| layer.remove_ordered(*container);
            bencher.iter_batched_ref(|| pile(count).expect("there is room"), remove, criterion::BatchSize::LargeInput);
        });
    }
    for side in [200, 640] {
        let (map, mut layer) = shown_map(side)?;
        let handles = (0..layer.len()).map(|index| layer.handle(index)).collect::<Result<Vec<_>, _>>()?;
        criterion.bench_function(&format!("cell_of_each/{}", layer.len()), |bencher| {
            bencher.iter(|| handles.iter().filter_map(|&handle| black_box(map.cell_of(handle))).count());
        });
    }
    for count in [20_000, 200_000] {
        criterion.bench_function(&format!("request_and_wait/{count}"), |bencher| {
            bencher.iter(|| {
                let mut textures = Textures::from_fn(|_| Image::from_fn([2, 2], |_, _| Color::WHITE));
                (0..count).for_each(|key| _ = textures.request(key.to_string().as_str()));
                assert!(textures.wait(Duration::from_secs(600)));
            });
        });
    }
    let viewpoint = Camera::perspective(0.8, 0.1, 100.0).at([0.0, 0.0, 50.0]).viewpoint([1920, 1080])?;
    for count in [500_000, 5_000_000] {
        let mut plates = Layer::new(&Atlas::new());
        for index in plates.extend(vec![part(); count])? {
            plates.set_anchor(index, Anchor::at([index as f64 / count as f64, 0.0, 0.0]))?;
        }
        criterion.bench_function(&format!("project_still_anchors/{count}"), |bencher| {
            bencher.iter(|| plates.project_anchors(&viewpoint));
        });
    }
    Ok(())
}

fn all(criterion: &mut Criterion) {
    [edits, picks, sweeps].into_iter().try_for_each(|group| group(criterion)).expect("the scenes can be made");
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(1));
    targets = all
}
criterion_main!(benches);
