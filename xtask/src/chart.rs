//! `cargo xtask chart`: frame times beside bare wgpu and Bevy, as bars on a logarithmic scale.

use std::{fmt::Write, fs};

use serde::Deserialize;

use crate::{Result, cargo::Workspace};

/// Those whose baseline is bare wgpu, at the full count.
const WORKLOADS: [&str; 7] = ["static", "sparse", "moving", "ysort", "billboards", "world", "crowd"];
const SERIES: [(&str, &str); 3] = [("bare wgpu", "#9aa5b1"), ("Spriggan", "#2f9e6e"), ("Bevy", "#e0913d")];
const TICKS_MS: [f64; 5] = [0.1, 1.0, 10.0, 100.0, 1000.0];
const LEFT: f64 = 96.0;
const TOP: f64 = 64.0;
const DECADE: f64 = 150.0;
const BAR: f64 = 14.0;
const GROUP: f64 = 4.0 * BAR;

#[derive(Deserialize)]
struct Row {
    workload: String,
    count: u32,
    adapter: String,
    frame_ms: f64,
    baseline_ms: Option<f64>,
    bevy_ms: Option<f64>,
}

pub(crate) fn run(args: &[String]) -> Result {
    let [path] = args else { return Err("chart takes the file that `bench --json` wrote".into()) };
    let rows: Vec<Row> = serde_json::from_slice(&fs::read(path).map_err(|error| format!("{path}: {error}"))?)?;
    Ok(fs::write(Workspace::read()?.root.join("docs/performance.svg"), svg(&rows)?)?)
}

fn x_of(ms: f64) -> f64 {
    LEFT + DECADE * (ms / TICKS_MS[0]).log10().max(0.0)
}

fn svg(rows: &[Row]) -> Result<String> {
    let rows: Vec<_> = rows.iter().filter(|row| WORKLOADS.contains(&&*row.workload)).collect();
    let Row { count, adapter, .. } = rows.first().ok_or("the file has none of the workloads that are charted")?;
    let (adapter, bottom) = (adapter.replace('&', "&amp;").replace('<', "&lt;"), TOP + GROUP * rows.len() as f64);

    let mut svg = String::new();
    let frame = format!(r#"viewBox="0 0 740 {}" width="740" font-family="sans-serif" font-size="12""#, bottom + 28.0);
    writeln!(svg, r##"<svg xmlns="http://www.w3.org/2000/svg" {frame} fill="#1f2933">"##)?;
    writeln!(svg, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    writeln!(
        svg,
        r#"<text x="{LEFT}" y="22" font-size="15">Milliseconds a frame: {count} sprites on {adapter}</text>"#
    )?;
    for ((name, color), x) in SERIES.into_iter().zip([LEFT, LEFT + 100.0, LEFT + 200.0]) {
        writeln!(svg, r#"<rect x="{x}" y="34" width="12" height="12" fill="{color}"/>"#)?;
        writeln!(svg, r#"<text x="{x}" dx="17" y="44">{name}</text>"#)?;
    }
    for (ms, x) in TICKS_MS.map(|ms| (ms, x_of(ms))) {
        writeln!(svg, r##"<path d="M{x:.0} {} V{bottom}" stroke="#e4e7eb"/>"##, TOP - 6.0)?;
        writeln!(svg, r#"<text x="{x:.0}" y="{}" text-anchor="middle">{ms}</text>"#, bottom + 16.0)?;
    }
    for (row, top) in rows.iter().zip((0..).map(|number| TOP + GROUP * f64::from(number))) {
        writeln!(svg, r#"<text x="{}" y="{top}" dy="25" text-anchor="end">{}</text>"#, LEFT - 10.0, row.workload)?;
        let bars = [row.baseline_ms, Some(row.frame_ms), row.bevy_ms].into_iter().zip(SERIES);
        for ((ms, (_, color)), y) in bars.zip([top, top + BAR, top + 2.0 * BAR]) {
            let Some((ms, end)) = ms.map(|ms| (ms, x_of(ms))) else { continue };
            writeln!(svg, r#"<path d="M{LEFT} {y} H{end:.1} v{} H{LEFT}" fill="{color}"/>"#, BAR - 2.0)?;
            writeln!(svg, r#"<text x="{end:.1}" y="{y}" dx="5" dy="10" font-size="11">{ms:.2}</text>"#)?;
        }
    }
    Ok(svg + "</svg>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_grows_by_a_decade_for_each_factor_of_ten() {
        let row = r#"[{"workload":"world","count":5,"adapter":"<card>","frame_ms":1,"bevy_ms":100}]"#;
        let svg = svg(&serde_json::from_str::<Vec<Row>>(row).unwrap()).unwrap();
        assert!(svg.contains(" H246.0 ") && svg.contains(" H546.0 ") && !svg.contains("<card"), "{svg}");
        assert!(super::svg(&[]).is_err());
    }
}
