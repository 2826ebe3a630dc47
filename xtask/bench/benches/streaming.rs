//! What it costs the CPU for art to come into an atlas, change, and leave.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use spriggan::{ColorSpace, Companion, Packer, PassInfo, RenderingContext, Result, prelude::*};

/// A layer, and the CPU's time for its changes and for the frames that show them.
struct Timed<'a> {
    gpu: &'a Gpu,
    renderer: SpriteRenderer,
    layer: Layer,
    spent: Duration,
}

impl<'a> Timed<'a> {
    fn new(gpu: &'a Gpu) -> Result<Self> {
        let mut layer = Layer::new(&Atlas::new());
        layer.add(Sprite::new(FrameId::SOLID))?;
        Ok(Self { gpu, renderer: SpriteRenderer::new(), layer, spent: Duration::ZERO })
    }

    /// Prepares a frame that shows what `change` returns.
    fn frame(&mut self, change: impl FnOnce(&Atlas) -> Result<FrameId>) -> Result {
        let (start, pass) = (Instant::now(), PassInfo::new([1920, 1080], ColorSpace::Gamma.rgba8_format()));
        let shown = change(self.layer.atlas())?;
        self.layer.edit(0)?.set_frame(shown)?;
        let (changing, mut encoder) = (start.elapsed(), self.gpu.device().create_command_encoder(&Default::default()));
        let stats = self.gpu.record(&mut encoder, |frame| self.renderer.prepare(frame, &pass, &mut self.layer))?;
        self.spent += changing + stats.prepare_time;
        self.gpu.queue().submit([encoder.finish()]);
        Ok(self.gpu.wait()?)
    }
}

/// No two are alike, so none shares another's pixels.
fn picture(side: u32, number: u32) -> Image {
    Image::from_fn([side; 2], |_, _| Color::hex(number)).expect("it is small")
}

fn one_a_frame(criterion: &mut Criterion) {
    let (gpu, mut group) = (Gpu::new().expect("there is an adapter"), criterion.benchmark_group("add_image_a_frame"));
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for count in [1000, 10_000, 100_000] {
        let stream = || -> Result<Duration> {
            let mut timed = Timed::new(&gpu)?;
            for image in (0..count).map(|number| picture(16, number)) {
                timed.frame(|atlas| Ok(atlas.add_image(image)?))?;
            }
            Ok(timed.spent)
        };
        group.bench_function(count.to_string(), |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(|_| stream()).sum::<Result<_>>().expect("they fit"));
        });
    }
}

fn packing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("packer");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for count in [10_000, 100_000] {
        let pictures: Vec<_> = (0..count).map(|number| picture(16, number)).collect();
        for (name, has_normals) in [("add", false), ("add_with_normals", true)] {
            group.bench_function(format!("{name}/{count}"), |bencher| {
                bencher.iter(|| {
                    let mut packer = Packer::new(&Atlas::new());
                    for picture in &pictures {
                        let frame = packer.add(picture).expect("it fits");
                        if has_normals {
                            packer.set_companion(frame, Companion::Normal, picture).expect("it has the same size");
                        }
                    }
                });
            });
        }
    }
}

/// One picture of 256 pixels a side goes and another comes, beside others that stay.
fn exchanges(criterion: &mut Criterion) {
    type Exchange = fn(&Atlas, FrameId, Image) -> Result<FrameId>;
    let gpu = Gpu::new().expect("there is an adapter");
    let replace: Exchange = |atlas, old, new| Ok(atlas.replace_image(old, new).map(|()| old)?);
    let remove_and_add: Exchange = |atlas, old, new| Ok(atlas.remove_image(old).and_then(|()| atlas.add_image(new))?);
    for (name, exchange) in [("replace_image", replace), ("remove_and_add", remove_and_add)] {
        for others in [1000, 10_000] {
            let (mut timed, mut number) = (Timed::new(&gpu).expect("there is room"), 0);
            let add = |image| timed.layer.atlas().add_image(image).expect("it fits");
            (0..others).for_each(|number| _ = add(picture(16, number)));
            let mut shown = add(picture(256, 0));
            let mut frames = |count| {
                for _ in 0..count {
                    number += 1;
                    let new = picture(256, number);
                    timed.frame(|atlas| exchange(atlas, shown, new).inspect(|&now| shown = now)).expect("it fits");
                }
                std::mem::take(&mut timed.spent)
            };
            frames(2);
            criterion.bench_function(&format!("{name}/{others}"), |bencher| bencher.iter_custom(&mut frames));
        }
    }
}

criterion_group!(benches, one_a_frame, packing, exchanges);
criterion_main!(benches);
