//! Times Spriggan beside bare wgpu. The binary needs no other file, so it can be copied to a machine with a GPU.

mod bare;
mod bevy;
mod measure;
mod ours;
mod script;
mod studies;
mod workload;

use std::{fs, path::PathBuf};

use clap::{Parser, ValueEnum, builder::PossibleValuesParser};
use spriggan::Gpu;

use crate::{measure::Row, studies::Study, workload::Workload};

#[derive(Parser)]
struct Arguments {
    /// The workloads to run. The default is all.
    #[arg(value_parser = PossibleValuesParser::new(names()))]
    workloads: Vec<String>,
    /// How many sprites. The default is each workload's own, mostly 1,000,000, or 20,000 on a software driver.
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
}

fn names() -> impl Iterator<Item = clap::builder::PossibleValue> {
    let plain = Workload::value_variants().iter().filter_map(ValueEnum::to_possible_value);
    plain.chain(Study::value_variants().iter().filter_map(ValueEnum::to_possible_value))
}

fn main() -> spriggan::Result {
    let arguments = Arguments::parse();
    let gpu = Gpu::new()?;
    let adapter = gpu.device().adapter_info();
    let is_software = adapter.device_type == spriggan::wgpu::DeviceType::Cpu;
    let count = arguments.count.or(is_software.then_some(20_000));
    let all = || names().map(|name| name.get_name().to_owned()).collect();
    let chosen = if arguments.workloads.is_empty() { all() } else { arguments.workloads };

    println!("{} ({}), median ms of {} frames", adapter.name, adapter.backend, arguments.frames);
    println!("{}", Row::HEADING);
    let mut rows = Vec::new();
    for name in chosen {
        let mut measured = match Workload::from_str(&name, false) {
            Ok(workload) => vec![measure::measure(&gpu, workload, count.unwrap_or(1_000_000), arguments.frames)?],
            Err(_) => Study::from_str(&name, false)?.run(&gpu, count, arguments.frames)?,
        };
        for row in &mut measured {
            if let Some(peer) = &arguments.bevy {
                row.bevy_ms = bevy::frame_ms(peer, row)?;
            }
            println!("{row}");
        }
        rows.append(&mut measured);
    }
    if let Some(path) = arguments.json {
        fs::write(path, serde_json::to_string_pretty(&rows)? + "\n")?;
    }
    Ok(())
}
