//! Times Spriggan beside bare wgpu. The binary needs no other file, so it can be copied to a machine with a GPU.

mod bare;
mod bevy;
mod beyond_quads;
mod cloud;
mod crowd;
mod entities;
mod game;
mod groups;
mod horde;
mod latency;
mod lights;
mod markers;
mod measure;
mod ours;
mod overdraw;
mod panning;
mod script;
mod swarm;
mod text;
mod workload;
mod worlds;

use std::{fs, path::PathBuf};

use clap::{
    Parser, ValueEnum,
    builder::{PossibleValue, PossibleValuesParser},
};
use spriggan::{Gpu, GpuOptions};

use crate::{
    game::Game,
    latency::{Latency, Starter},
    measure::Row,
    workload::Workload,
};

#[derive(Parser)]
struct Arguments {
    /// The workloads to run. The default is all.
    #[arg(value_parser = PossibleValuesParser::new(names::<Workload>().chain(names::<Game>()).chain(names::<Latency>())))]
    workloads: Vec<String>,
    /// How many sprites. The default is 1,000,000, or 20,000 on a software driver. Some workloads take a multiple or a
    /// fraction of it, which the table shows.
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// How many frames to take the median of.
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Also writes the results to this file.
    #[arg(long)]
    json: Option<PathBuf>,
    /// Also runs this build of the Bevy peer.
    #[arg(long)]
    bevy: Option<PathBuf>,
    /// Holds the device to WebGL2's limits. The baseline is then the same work on a device that is not.
    #[arg(long)]
    webgl2: bool,
    /// Draws one frame and says when, for `start`.
    #[arg(long, hide = true)]
    first_frame: Option<Starter>,
}

fn main() -> spriggan::Result {
    let arguments = Arguments::parse();
    if let Some(starter) = arguments.first_frame {
        return starter.first_frame();
    }
    let gpu = if arguments.webgl2 { Gpu::with_options(&GpuOptions::from_env())? } else { Gpu::new()? };
    let adapter = gpu.device().adapter_info();
    let is_software = adapter.device_type == spriggan::wgpu::DeviceType::Cpu;
    let count = arguments.count.unwrap_or(if is_software { 20_000 } else { 1_000_000 });

    println!("{count} sprites on {} ({}), median ms of {} frames", adapter.name, adapter.backend, arguments.frames);
    println!("{}", Row::HEADING);
    if arguments.webgl2 {
        return compare_tiers(&gpu, &arguments, count);
    }
    let mut rows = Vec::new();
    for workload in chosen::<Workload>(&arguments.workloads) {
        let mut row = measure::measure(&gpu, workload, workload.count(count), arguments.frames)?;
        let peer = arguments.bevy.as_deref().filter(|_| workload.is_in_bevy());
        row.bevy_ms = peer.map(|peer| bevy::frame_ms(peer, workload, count)).transpose()?;
        println!("{row}");
        rows.push(row);
    }
    for game in chosen::<Game>(&arguments.workloads) {
        let mut row = measure::measure_game(&gpu, game, count, arguments.frames)?;
        let peer = arguments.bevy.as_deref().zip(game.in_bevy());
        row.bevy_ms = peer.map(|(peer, workload)| bevy::frame_ms(peer, workload, game.count(count))).transpose()?;
        println!("{row}");
        rows.push(row);
    }
    for latency in chosen::<Latency>(&arguments.workloads) {
        println!("{}", latency.measure(count)?);
    }
    if let Some(path) = arguments.json {
        fs::write(path, serde_json::to_string_pretty(&rows)? + "\n")?;
    }
    Ok(())
}

fn compare_tiers(first: &Gpu, arguments: &Arguments, count: u32) -> spriggan::Result {
    // As a browser has them: the longest side of a texture is the card's.
    let limits = spriggan::wgpu::Limits::downlevel_webgl2_defaults().using_resolution(first.limits().clone());
    let gpus = [&Gpu::with_options(&GpuOptions::from_env().limits(limits))?, first];
    for workload in chosen::<Workload>(&arguments.workloads) {
        let count = workload.count(count);
        let make = || ours::contender(workload, count);
        println!("{}", measure::measure_tiers(gpus, &workload.to_string(), count, arguments.frames, make)?);
    }
    // Its own compute shader could not run there.
    for game in chosen::<Game>(&arguments.workloads).into_iter().filter(|game| !matches!(game, Game::CrowdGpu)) {
        let count = game.count(count);
        println!("{}", measure::measure_tiers(gpus, &game.name(), count, arguments.frames, || game.contender(count))?);
    }
    Ok(())
}

fn names<W: ValueEnum + 'static>() -> impl Iterator<Item = PossibleValue> {
    W::value_variants().iter().filter_map(W::to_possible_value)
}

fn chosen<W: ValueEnum>(names: &[String]) -> Vec<W> {
    let named = names.iter().filter_map(|name| W::from_str(name, false).ok());
    if names.is_empty() { W::value_variants().to_vec() } else { named.collect() }
}
