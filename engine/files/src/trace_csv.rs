//! Writes a body's motion as CSV, with a row for each tick.

use apsis_lab::{ControllerSample, JumpCurve};
use apsis_sim::{Body, MoveKind, MoveLayer, TICKS_PER_SECOND};
use glam::Vec3;

const TRACE_COLUMNS: [&str; 8] = ["tick", "x", "y", "z", "vx", "vy", "vz", "grounded"];
/// These follow the columns of a trace.
const COLLISION_COLUMNS: [&str; 15] = [
    "depth",
    "contacts",
    "slope",
    "vertical_speed",
    "ground_speed",
    "iterations",
    "coyote",
    "buffered",
    "pulse",
    "footing",
    "refusal",
    "stance",
    "action",
    "special_jump",
    "move_refusal",
];

/// The body after each tick, from tick 0.
pub fn trace_csv(bodies: &[Body]) -> csv::Result<Vec<u8>> {
    let rows = (0..).zip(bodies).map(|(tick, body)| body_row(tick, body));
    write_csv(&TRACE_COLUMNS, rows)
}

/// A jump as a trace that runs from the origin along -Z.
pub(crate) fn jump_csv(curve: &JumpCurve) -> csv::Result<Vec<u8>> {
    let mut rows = Vec::new();
    // Sample 0 is the state before tick 0, and the last sample is the landing.
    for (tick, sample) in (0..).zip(1..curve.heights.len()) {
        let has_landed = sample + 1 == curve.heights.len();
        let distance = curve.distances[sample];
        let run_speed = (distance - curve.distances[sample - 1]) * TICKS_PER_SECOND;
        let vertical_speed = if has_landed {
            0.0
        } else {
            curve.speeds[sample]
        };
        let position = Vec3::new(0.0, curve.heights[sample], -distance);
        let velocity = Vec3::new(0.0, vertical_speed, -run_speed);
        rows.push(trace_row(tick, position, velocity, has_landed));
    }
    write_csv(&TRACE_COLUMNS, rows)
}

/// A trace with the collision solver's diagnostics. It leaves out names from the level, so that a
/// spreadsheet cannot take a cell for a formula.
pub fn collision_csv<'a>(
    samples: impl Iterator<Item = &'a ControllerSample>,
) -> csv::Result<Vec<u8>> {
    let header = [&TRACE_COLUMNS[..], &COLLISION_COLUMNS].concat();
    write_csv(&header, samples.map(collision_row))
}

fn collision_row(sample: &ControllerSample) -> Vec<String> {
    let body = &sample.body;
    let slope = sample.slope().map(|slope| slope.to_string());
    let mut row = body_row(sample.tick, body);
    row.extend([
        sample.penetration_depth().to_string(),
        sample.contact_count().to_string(),
        slope.unwrap_or_default(),
        body.vertical_speed.to_string(),
        sample.ground_speed().to_string(),
        sample.trace.iterations.to_string(),
        flag_cell(body.coyote_ticks > 0),
        flag_cell(body.jump_buffer_ticks > 0),
        sample.moved.pulse.to_string(),
        sample.describe_footing(),
        sample.describe_refusal().unwrap_or_default(),
    ]);
    for layer in [MoveLayer::Stance, MoveLayer::Action, MoveLayer::Jump] {
        row.push(sample.move_in(layer).map_or("", MoveKind::key).to_owned());
    }
    row.push(sample.describe_move_refusals().join(" "));
    row
}

fn body_row(tick: u32, body: &Body) -> Vec<String> {
    trace_row(tick, body.feet, body.velocity(), body.is_grounded())
}

fn trace_row(tick: u32, position: Vec3, velocity: Vec3, is_grounded: bool) -> Vec<String> {
    let mut row = vec![tick.to_string()];
    for vector in [position, velocity] {
        for component in vector.to_array() {
            // Adding zero turns -0 into 0.
            row.push((component + 0.0).to_string());
        }
    }
    row.push(flag_cell(is_grounded));
    row
}

fn flag_cell(flag: bool) -> String {
    u8::from(flag).to_string()
}

pub(crate) fn write_csv(
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header)?;
    for row in rows {
        writer.write_record(row)?;
    }
    writer
        .into_inner()
        .map_err(|error| error.into_error().into())
}
