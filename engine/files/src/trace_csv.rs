//! Play as CSV.

use apsis_lab::{Curve, Sample};
use apsis_sim::{Body, TICKS_PER_SECOND};

const TRACE: [&str; 8] = ["tick", "x", "y", "z", "vx", "vy", "vz", "grounded"];

fn trace_row(tick: u32, body: &Body) -> Vec<String> {
    // Adding zero turns -0 into 0.
    let numbers = [body.feet, body.velocity()]
        .into_iter()
        .flat_map(|vector| (vector + 0.0).to_array());
    let numbers = numbers.map(|number| number.to_string());
    [tick.to_string()]
        .into_iter()
        .chain(numbers)
        .chain([u8::from(body.is_grounded()).to_string()])
        .collect()
}

fn csv(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header)?;
    for row in rows {
        writer.write_record(row)?;
    }
    Ok(writer
        .into_inner()
        .map_err(csv::IntoInnerError::into_error)?)
}

/// The body after each tick, from tick 0.
pub fn trace_csv(bodies: &[Body]) -> csv::Result<Vec<u8>> {
    csv(
        &TRACE,
        (0..).zip(bodies).map(|(tick, body)| trace_row(tick, body)),
    )
}

/// A jump's path as a trace: from the origin along -Z, with the row for tick 0 after its first tick.
pub(crate) fn jump_csv(curve: &Curve) -> csv::Result<Vec<u8>> {
    let row = |ticks: usize| {
        let landed = ticks + 1 == curve.heights.len();
        let run = (curve.distances[ticks] - curve.distances[ticks - 1]) * TICKS_PER_SECOND;
        let numbers = [
            0.0,
            curve.heights[ticks],
            -curve.distances[ticks],
            0.0,
            if landed { 0.0 } else { curve.speeds[ticks] },
            -run,
        ];
        let numbers = numbers.map(|number| (number + 0.0).to_string());
        [(ticks - 1).to_string()]
            .into_iter()
            .chain(numbers)
            .chain([u8::from(landed).to_string()])
            .collect()
    };
    csv(&TRACE, (1..curve.heights.len()).map(row))
}

/// A trace with what the solver saw. Names from the level are left out, so no cell can be a formula.
pub fn collision_csv<'a>(samples: impl Iterator<Item = &'a Sample>) -> csv::Result<Vec<u8>> {
    let more = [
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
    ];
    let row = |sample: &Sample| {
        let mut row = trace_row(sample.tick, &sample.body);
        row.extend([
            sample.depth().to_string(),
            sample.touching().to_string(),
            sample
                .slope()
                .map(|slope| slope.to_string())
                .unwrap_or_default(),
            sample.body.speed.to_string(),
            sample.ground_speed().to_string(),
            sample.notes.iterations.to_string(),
            u8::from(sample.body.coyote > 0).to_string(),
            u8::from(sample.body.buffer > 0).to_string(),
            sample.moved.pulse.to_string(),
            sample.footing_in_words(),
            sample.refusal_in_words().unwrap_or_default(),
        ]);
        row
    };
    csv(&[&TRACE[..], &more].concat(), samples.map(row))
}
