//! What running effects cost the CPU.

use std::time::Duration;

use criterion::Criterion;
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_effects::{Affect, Dissolve};
use spriggan_sprite_store::{Sprite, SpriteError};

fn main() -> Result<(), SpriteError> {
    let mut criterion = Criterion::default().configure_from_args();
    let mut layer = Layer::new(&Atlas::new());
    for index in layer.extend(vec![Sprite::new(FrameId::SOLID); 100_000])? {
        layer.edit(index)?.dissolve(Dissolve::default().duration(Duration::from_secs(3600)))?;
    }
    criterion.bench_function("advance 100,000 dissolves", |b| b.iter(|| layer.advance(Duration::from_millis(16))));
    criterion.final_summary();
    Ok(())
}
