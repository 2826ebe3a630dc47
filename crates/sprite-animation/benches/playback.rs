//! One step of a crowd that is out of step, at ten frames of a clip and sixty steps a second. With the feature
//! `gpu-clips`, the endless ones are left to a shader.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_engine_core::{Color, Image};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_animation::{Animate, Play};
use spriggan_sprite_atlas::{Atlas, Clip, Grid, Repeat};
use spriggan_sprite_store::Sprite;

fn crowd(repeat: Repeat) -> Result<Layer, Box<dyn std::error::Error>> {
    let (atlas, mut random) = (Atlas::new(), fastrand::Rng::with_seed(1));
    let sheet = atlas.add_grid(Image::from_fn([32, 1], |_, _| Color::WHITE)?, Grid::new([1, 1]))?;
    let clips = [0..=7, 8..=11, 12..=17, 18..=31].map(|range| atlas.add_clip(Clip::new(sheet.range(range)?)));
    let mut layer = Layer::new(&atlas);
    for index in layer.extend(vec![Sprite::new(sheet.frame(0)?); 100_000])? {
        let play =
            Play::new(clips[random.usize(..4)].clone()?).starting_at(Duration::from_micros(random.u64(..1_400_000)));
        layer.edit(index)?.play(play.repeat(repeat))?;
    }
    Ok(layer)
}

fn advance(criterion: &mut Criterion) {
    for (name, repeat) in [("counted", Repeat::times(u32::MAX)), ("endless", Repeat::Forever)] {
        let mut layer = crowd(repeat).expect("the crowd is made");
        let name = format!("advance/{name}/100000");
        criterion.bench_function(&name, |bencher| bencher.iter(|| layer.advance(Duration::from_secs(1) / 60)));
    }
}

criterion_group!(benches, advance);
criterion_main!(benches);
