//! What is timed once, and not frame by frame.

use std::{env, hint::black_box, process::Command, time::Instant};

use clap::ValueEnum;
use spriggan::{AsTarget, Result, prelude::*, wgpu};

use crate::{
    bare::Bare,
    cloud,
    measure::{self, Contender},
    ours,
    workload::{self, FORMAT, SPRITE_SIZE, TARGET_SIZE, Workload},
};

const STARTS: usize = 5;
const PICKS: u32 = 61;
const FIRST_FRAME_SPRITES: u32 = 1000;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Latency {
    /// From starting a process until the GPU has finished its first frame.
    Start,
    /// The topmost sprite at a point.
    Pick,
}

impl Latency {
    /// Returns a line to print.
    pub(crate) fn measure(self, count: u32) -> Result<String> {
        match self {
            Self::Start => start(),
            Self::Pick => pick(count),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum Starter {
    Spriggan,
    Bare,
}

impl Starter {
    /// The whole life of a process that `start` times.
    pub(crate) fn first_frame(self) -> Result {
        let gpu = if self == Self::Bare { bare_device()? } else { Gpu::new()? };
        let mut contender: Box<dyn Contender> = match self {
            Self::Spriggan => ours::contender(Workload::Static, FIRST_FRAME_SPRITES)?,
            Self::Bare => Box::new(Bare::still(&gpu, FIRST_FRAME_SPRITES)?),
        };
        contender.submit_frame(&gpu, &RenderTexture::with_format(TARGET_SIZE, FORMAT).as_target(&gpu)?)?;
        gpu.wait()?;
        println!("{}", since_1970_ms()?);
        Ok(())
    }
}

fn bare_device() -> Result<Gpu> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    let adapter = pollster::block_on(instance.request_adapter(&options))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    Ok(Gpu::from_device(&device, &queue))
}

/// A clock that two processes share.
fn since_1970_ms() -> Result<f64> {
    Ok(std::time::UNIX_EPOCH.elapsed()?.as_secs_f64() * 1e3)
}

fn start() -> Result<String> {
    let mut times = [Vec::new(), Vec::new()];
    // The first of each fills the driver's shader cache.
    for round in 0..=STARTS {
        for (starter, times) in ["spriggan", "bare"].into_iter().zip(&mut times) {
            let started = since_1970_ms()?;
            let output = Command::new(env::current_exe()?).args(["--first-frame", starter]).output()?;
            let finished: f64 = String::from_utf8(output.stdout)?.trim().parse()?;
            times.extend((round > 0).then_some(finished - started));
        }
    }
    let [ours, bare] = times.map(|times| measure::median(&times));
    Ok(format!("start: {ours:.1} ms to the first frame, and {bare:.1} for bare wgpu: {:.2}x", ours / bare))
}

fn pick(count: u32) -> Result<String> {
    let atlas = Atlas::new();
    let disc = atlas.add_image(workload::disc()?)?;
    let mut layer = Layer::with_data(&atlas);
    let sprite = Sprite::new(disc).size([SPRITE_SIZE; 2]);
    layer.extend_with(workload::sprites(count).map(|(position, velocity)| (sprite.at(position), velocity)))?;
    layer.enable_y_sort(YSort::default())?;
    let mut billboards = Billboards::new(&atlas);
    let billboard = Sprite::new(disc).size([cloud::side(); 2]);
    billboards.extend(cloud::positions(count).into_iter().map(|position| billboard.at(position)))?;

    let (mut times, viewpoint) = ([const { Vec::new() }; 4], cloud::camera(0).viewpoint(TARGET_SIZE)?);
    let mut time = |column: usize, pick: &dyn Fn() -> Result<bool>| {
        let start = Instant::now();
        black_box(pick()?);
        times[column].push(start.elapsed().as_secs_f64() * 1e3);
        Result::<()>::Ok(())
    };
    let picker = Picker::through(View::IDENTITY);
    for (point, _) in workload::sprites(PICKS) {
        time(0, &|| Ok(picker.pick(point, &layer)?.is_some()))?;
        let ColumnsMut { mut positions, data, .. } = layer.columns_mut();
        Workload::Moving.simulate(&mut positions, data);
        time(1, &|| Ok(picker.pick(point, &layer)?.is_some()))?;
        layer.columns_mut().looks.iter_mut().for_each(|look| look.set_rotation(point.x));
        time(2, &|| Ok(picker.pick(point, &layer)?.is_some()))?;
    }
    for (point, _) in workload::sprites(PICKS) {
        time(3, &|| Ok(BillboardPicker::through(&viewpoint).pick(point, &billboards)?.is_some()))?;
    }
    let [still, moving, turning, billboards] = times.map(|times| measure::median(&times));
    Ok(format!(
        "pick among {count}: {still:.2} ms still, {moving:.2} moving, {turning:.2} turning, {billboards:.2} billboards"
    ))
}
