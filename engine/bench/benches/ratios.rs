//! Each speed as a ratio to its peer, both measured in this run.

mod shared;

use apsis_planet::{Heights, Layer, Shape};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};
use shared::{OCTAVES, directions, quickest};
use std::process::{Command, Stdio};

const TARGET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target");

/// The peer gets its best build, for this CPU, and so a process of its own.
fn quick_noise_seconds() -> Result<f64, Box<dyn std::error::Error>> {
    let words = "bench --quiet --locked -p apsis-bench --features peer --bench quick_noise --target-dir".split(' ');
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(words).arg(format!("{TARGET}/native")).env("RUSTFLAGS", "-C target-cpu=native").stderr(Stdio::inherit());
    Ok(String::from_utf8(cargo.output()?.stdout)?.trim().parse()?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let quick_noise = quick_noise_seconds()?;
    let points = directions();
    let heights =
        Heights::new(&Shape { layers: vec![Layer { octaves: OCTAVES, ..Layer::default() }], ..Shape::default() });
    let laid_out = points.iter().copied().collect();
    let kernel = quickest(60, || heights.radii(&laid_out));
    let fbm = Fbm::<Perlin>::new(0).set_octaves(OCTAVES as usize).set_lacunarity(2.0);
    let noise = quickest(3, || points.iter().map(|point| fbm.get(point.as_dvec3().to_array())).collect::<Vec<_>>());

    let rows = [("noise_vs_quick_noise", kernel, quick_noise), ("noise_vs_noise", kernel, noise)];
    println!("{:<26}{:>12}{:>12}{:>9}", "", "Apsis", "peer", "ratio");
    for (name, own, peer) in rows {
        println!("{name:<26}{:>9.2} ms{:>9.2} ms{:>9.2}", own * 1e3, peer * 1e3, peer / own);
    }
    let ratios: serde_json::Value = rows.iter().map(|(name, own, peer)| (*name, peer / own)).collect();
    Ok(std::fs::write(format!("{TARGET}/bench.json"), format!("{ratios:#}\n"))?)
}
