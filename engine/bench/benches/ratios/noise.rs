//! The noise kernel beside its peers.

use crate::shared::{OCTAVES, directions, quickest};
use crate::{Outcome, Row, TARGET};
use ::noise::{Fbm, MultiFractal, NoiseFn, Perlin};
use apsis_planet::{Heights, Layer, Shape};
use std::process::{Command, Stdio};

/// The peer gets its best build, for this CPU, and so a process of its own.
fn quick_noise_seconds() -> Outcome<f64> {
    let words = "bench --quiet --locked -p apsis-bench --features peer --bench quick_noise --target-dir".split(' ');
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(words).arg(format!("{TARGET}/native")).env("RUSTFLAGS", "-C target-cpu=native").stderr(Stdio::inherit());
    Ok(String::from_utf8(cargo.output()?.stdout)?.trim().parse()?)
}

pub fn rows() -> Outcome<Vec<Row>> {
    let quick_noise = quick_noise_seconds()?;
    let points = directions();
    let heights =
        Heights::new(&Shape { layers: vec![Layer { octaves: OCTAVES, ..Layer::default() }], ..Shape::default() });
    let laid_out = points.iter().copied().collect();
    let kernel = quickest(60, || heights.radii(&laid_out));
    let fbm = Fbm::<Perlin>::new(0).set_octaves(OCTAVES as usize).set_lacunarity(2.0);
    let noise = quickest(3, || points.iter().map(|point| fbm.get(point.as_dvec3().to_array())).collect::<Vec<_>>());

    Ok(vec![Row::speed("noise_vs_quick_noise", kernel, quick_noise), Row::speed("noise_vs_noise", kernel, noise)])
}
