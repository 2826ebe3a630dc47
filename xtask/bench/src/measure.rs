use std::{fmt, time::Instant};

use serde::Serialize;
use spriggan::{AsTarget, FrameStats, Gpu, Image, RenderTexture, Target};

use crate::{
    bare::Bare,
    game::Game,
    ours,
    script::free_uploads,
    workload::{FORMAT, TARGET_SIZE, Workload},
};

const WARM_UP_FRAMES: u32 = 8;
/// Bare wgpu filters straight alpha and Spriggan premultiplied, which moves the colour of a soft edge this far.
const MOST_CHANNEL_DIFFERENCE: u8 = 16;
/// A vertex that rounds the other way can hand a pixel to another sprite.
const MOST_STRAY_PIXELS: usize = 200;

/// One way of running a workload.
pub(crate) trait Contender {
    /// Simulates, uploads, draws and submits.
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> spriggan::Result<FrameStats>;

    /// Where the last frame's CPU time went, in ms.
    fn phases(&self) -> Option<String> {
        None
    }
}

#[derive(Serialize)]
pub(crate) struct Row {
    workload: String,
    count: u32,
    adapter: String,
    /// From the start of the simulation until the GPU has finished.
    frame_ms: f64,
    /// From the start of the simulation until the submit returns.
    cpu_ms: f64,
    /// The part of that in which Spriggan prepares and records, with the calls that it makes to wgpu meanwhile.
    own_ms: f64,
    /// The fastest way that bare wgpu does it. For a [`Game`], it is a plainer use of Spriggan.
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline_ms: Option<f64>,
    draw_calls: u32,
    /// Instance bytes in a steady frame.
    upload_bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    gpu_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) bevy_ms: Option<f64>,
    #[serde(skip)]
    phases: Option<String>,
}

impl Row {
    pub(crate) const HEADING: &str =
        "workload              count   frame   baseline  ratio     cpu     own     gpu  draws  upload B     Bevy";
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { workload, count, frame_ms, cpu_ms, own_ms, baseline_ms, draw_calls, upload_bytes, .. } = self;
        let [baseline_ms, ratio, gpu_ms, bevy_ms] =
            [*baseline_ms, baseline_ms.map(|baseline| frame_ms / baseline), self.gpu_ms, self.bevy_ms]
                .map(|figure| figure.map_or("-".into(), |figure| format!("{figure:.2}")));
        write!(f, "{workload:<18}{count:>9}{frame_ms:>8.2}{baseline_ms:>11}{ratio:>7}")?;
        write!(f, "{cpu_ms:>8.2}{own_ms:>8.3}{gpu_ms:>8}{draw_calls:>7}{upload_bytes:>10}{bevy_ms:>9}")?;
        self.phases.iter().try_for_each(|phases| write!(f, "  {phases}"))
    }
}

/// One contender's target and times.
struct Lane {
    texture: RenderTexture,
    cpu_ms: Vec<f64>,
    own_ms: Vec<f64>,
    frame_ms: Vec<f64>,
    stats: FrameStats,
}

impl Lane {
    fn new() -> Self {
        let texture = RenderTexture::with_format(TARGET_SIZE, FORMAT);
        Self { texture, cpu_ms: Vec::new(), own_ms: Vec::new(), frame_ms: Vec::new(), stats: FrameStats::default() }
    }

    fn time(&mut self, gpu: &Gpu, contender: &mut dyn Contender) -> spriggan::Result {
        let target = self.texture.as_target(gpu)?;
        gpu.wait()?;
        let start = Instant::now();
        self.stats = contender.submit_frame(gpu, &target)?;
        self.cpu_ms.push(start.elapsed().as_secs_f64() * 1e3);
        gpu.wait()?;
        self.frame_ms.push(start.elapsed().as_secs_f64() * 1e3);
        self.own_ms.push((self.stats.prepare_time + self.stats.encode_time).as_secs_f64() * 1e3);
        Ok(())
    }

    fn row(&self, gpu: &Gpu, workload: &str, count: u32, baseline_ms: Option<f64>) -> Row {
        Row {
            workload: workload.into(),
            count,
            adapter: gpu.device().adapter_info().name,
            frame_ms: steady(&self.frame_ms),
            cpu_ms: steady(&self.cpu_ms),
            own_ms: steady(&self.own_ms),
            baseline_ms,
            draw_calls: self.stats.draw_calls,
            upload_bytes: self.stats.instance_upload_bytes,
            gpu_ms: self.stats.gpu_time.map(|time| time.as_secs_f64() * 1e3),
            bevy_ms: None,
            phases: None,
        }
    }
}

/// The contenders take turns frame by frame, so that a drifting clock or a busy machine touches them all alike.
pub(crate) fn measure(gpu: &Gpu, workload: Workload, count: u32, frames: u32) -> spriggan::Result<Row> {
    let (mut ours, mut our_lane) = (ours::contender(workload, count)?, Lane::new());
    let mut baselines: Vec<_> =
        Bare::contenders(gpu, workload, count)?.into_iter().map(|bare| (bare, Lane::new())).collect();
    for free_upload in free_uploads(workload, count, WARM_UP_FRAMES + frames) {
        our_lane.time(gpu, &mut *ours)?;
        for (bare, lane) in &mut baselines {
            bare.accept(gpu, &free_upload);
            lane.time(gpu, bare)?;
        }
    }

    let our_picture = gpu.read_image(&our_lane.texture)?;
    for (_, lane) in &baselines {
        let strays = stray_pixels(&our_picture, &gpu.read_image(&lane.texture)?);
        if strays > MOST_STRAY_PIXELS {
            return Err(format!("{workload}: Spriggan and bare wgpu differ in {strays} pixels").into());
        }
    }

    let fastest = baselines.iter().map(|(_, lane)| steady(&lane.frame_ms)).reduce(f64::min);
    Ok(our_lane.row(gpu, &workload.to_string(), count, fastest))
}

pub(crate) fn measure_game(gpu: &Gpu, game: Game, full_count: u32, frames: u32) -> spriggan::Result<Row> {
    let count = game.count(full_count);
    let (mut ours, mut our_lane) = (game.contender(count)?, Lane::new());
    let (mut plain, mut plain_lane) = (game.baseline(count)?, Lane::new());
    for _ in 0..WARM_UP_FRAMES + frames {
        our_lane.time(gpu, &mut *ours)?;
        plain.iter_mut().try_for_each(|plain| plain_lane.time(gpu, &mut **plain))?;
    }
    // A GPU time arrives a frame late, so with two lanes it would be the other's.
    our_lane.stats.gpu_time.take_if(|_| plain.is_some());
    let slowest = |times: &[f64]| times[WARM_UP_FRAMES as usize..].iter().copied().fold(0.0, f64::max);
    let worst = || format!("slowest frame {:.2}, cpu {:.2}", slowest(&our_lane.frame_ms), slowest(&our_lane.cpu_ms));
    Ok(Row {
        phases: ours
            .phases()
            .into_iter()
            .chain(game.is_uneven().then(worst))
            .reduce(|first, second| first + "; " + &second),
        ..our_lane.row(gpu, &game.name(), count, plain.map(|_| steady(&plain_lane.frame_ms)))
    })
}

/// The same work on two devices of one card. The second is the baseline.
pub(crate) fn measure_tiers(
    gpus: [&Gpu; 2],
    name: &str,
    count: u32,
    frames: u32,
    make: impl Fn() -> spriggan::Result<Box<dyn Contender>>,
) -> spriggan::Result<Row> {
    let mut lanes = [(make()?, Lane::new()), (make()?, Lane::new())];
    for _ in 0..WARM_UP_FRAMES + frames {
        lanes.iter_mut().zip(gpus).try_for_each(|((contender, lane), gpu)| lane.time(gpu, &mut **contender))?;
    }
    let [(_, ours), (_, baseline)] = &lanes;
    match stray_pixels(&gpus[0].read_image(&ours.texture)?, &gpus[1].read_image(&baseline.texture)?) {
        0..=MOST_STRAY_PIXELS => Ok(ours.row(gpus[0], name, count, Some(steady(&baseline.frame_ms)))),
        strays => Err(format!("{name}: the two tiers differ in {strays} pixels").into()),
    }
}

pub(crate) fn ms_of(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn steady(with_warm_up: &[f64]) -> f64 {
    median(&with_warm_up[WARM_UP_FRAMES as usize..])
}

pub(crate) fn median(times: &[f64]) -> f64 {
    let mut times = times.to_vec();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn stray_pixels(ours: &Image, theirs: &Image) -> usize {
    let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > MOST_CHANNEL_DIFFERENCE);
    ours.as_rgba().chunks(4).zip(theirs.as_rgba().chunks(4)).filter(differs).count()
}
