//! A step of erosion beside fastscapelib's, on the same heights and with the same sea.

use crate::{BenchResult, Row, TARGET_DIR};
use apsis_planet::{Erosion, Landscape, Layer, Shape, Terrain};
use std::process::{Command, Stdio};
use std::time::Instant;

/// Along the edge of each of the cube's six faces: 393,216 cells in all.
const CELLS: usize = 256;
const SEA_SHARE: f32 = 0.3;
/// Each side runs this many steps from the same start, several times over.
const STEPS: u32 = 8;
const RUNS: u32 = 5;

const VENV_SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../.ci/venv");
const PEER_DIR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fastscape");

/// Its octaves run down to the size of a cell, so it is full of hollows.
fn rough_terrain() -> Terrain {
    let shape = Shape {
        radius: 70.0,
        layers: vec![Layer {
            strength: 0.1,
            octaves: 8,
            ..Layer::default()
        }],
        ..Shape::default()
    };
    Terrain::new(&shape, SEA_SHARE)
}

fn landscape_of(terrain: &Terrain) -> Landscape {
    Landscape::new(
        CELLS,
        terrain.shape().radius,
        terrain.sea_radius(),
        &|directions| terrain.field().sample_bedrock(directions),
    )
}

/// The mean seconds of a step, in the quickest run.
fn step_seconds(terrain: &Terrain) -> f64 {
    let timed = |_| {
        let mut landscape = landscape_of(terrain);
        let start = Instant::now();
        for _ in 0..STEPS {
            landscape.step(Erosion::default().slump);
        }
        std::hint::black_box(&landscape);
        start.elapsed().as_secs_f64() / f64::from(STEPS)
    };
    (0..RUNS).map(timed).fold(f64::MAX, f64::min)
}

/// Installs fastscapelib if need be, and returns the path of the Python that has it.
fn peer_python() -> BenchResult<String> {
    let venv = format!("{TARGET_DIR}/venv/fastscape");
    let requirements = format!("{PEER_DIR}/requirements.txt");
    let status = Command::new("sh")
        .args([VENV_SCRIPT, &venv, &requirements])
        .status()?;
    if !status.success() {
        return Err("fastscapelib could not be installed".into());
    }
    Ok(format!("{venv}/bin/python"))
}

/// The same of fastscapelib.
fn peer_step_seconds(terrain: &Terrain) -> BenchResult<f64> {
    let landscape = landscape_of(terrain);
    let heights = (0..6).flat_map(|face| landscape.face_heights(face));
    let bytes: Vec<u8> = heights.flat_map(f32::to_le_bytes).collect();
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, bytes)?;
    let output = Command::new(peer_python()?)
        .arg(format!("{PEER_DIR}/time_step.py"))
        .arg(file.path())
        .arg(format!("--sea={}", f64::from(terrain.sea_radius())))
        .arg(format!("--steps={STEPS}"))
        .arg(format!("--runs={RUNS}"))
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err("fastscapelib's benchmark failed".into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

pub fn rows() -> BenchResult<Vec<Row>> {
    let terrain = rough_terrain();
    let peer = peer_step_seconds(&terrain)?;
    Ok(vec![Row::speed(
        "erosion_vs_fastscape",
        step_seconds(&terrain),
        peer,
    )])
}
