//! The moments that exploring sets out from: one for each cell of space that any run has been through.

use crate::input_sequence::InputSequence;
use glam::Vec3;
use std::collections::BTreeSet;

/// Metres.
const CELL_SIZE: f32 = 1.0;
/// A run is looked at every so many ticks.
const SAMPLE_STRIDE: usize = 3;
/// The time that a floor has crumbled for is told apart in steps of these ticks, up to [`MAX_CRUMBLE_TICKS`].
const CRUMBLE_STRIDE: u32 = 6;
const MAX_CRUMBLE_TICKS: u32 = 300;

pub(super) struct Entry {
    pub run: usize,
    /// How many of that run's ticks lead here.
    pub ticks: usize,
    pub feet: Vec3,
    /// Metres a tick.
    pub velocity: Vec3,
    pub times_chosen: u32,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    position: [i32; 3],
    motion: u8,
    is_fast: bool,
    air_jumps_used: u8,
    crumble_age: Option<u32>,
}

#[derive(Default)]
pub(super) struct Archive {
    pub entries: Vec<Entry>,
    cells: BTreeSet<Cell>,
}

impl Archive {
    /// Adds the end of a run, whatever its cell.
    pub fn add_end(&mut self, run: usize, inputs: &InputSequence) {
        let feet = inputs.body().feet;
        self.entries.push(Entry {
            run,
            ticks: inputs.intents.len(),
            feet,
            velocity: Vec3::ZERO,
            times_chosen: 0,
        });
    }

    /// Adds each moment of a run that is in a new cell and `is_of_use`. Returns whether any is.
    /// Cells also differ by whether a body stands, rises or falls, is faster than `run_speed`, and has jumps left,
    /// and by how long a floor has been crumbling.
    pub fn add_novel(
        &mut self,
        run: usize,
        inputs: &InputSequence,
        run_speed: f32,
        is_of_use: impl Fn(Vec3) -> bool,
    ) -> bool {
        let count = self.entries.len();
        let up = inputs.start.pawn.body.up;
        let path = &inputs.path[..inputs.path.len() - usize::from(inputs.interruption.is_some())];
        for (index, [before, point]) in path.array_windows().enumerate().step_by(SAMPLE_STRIDE) {
            let velocity = point.feet - before.feet;
            let is_fast = velocity.reject_from_normalized(up).length()
                > 1.2 * run_speed * apsis_movement::TICK;
            let motion = if point.is_grounded {
                0
            } else {
                1 + u8::from(velocity.dot(up) < 0.0)
            };
            let position = (point.feet / CELL_SIZE).floor().as_ivec3().to_array();
            let tick = inputs.start.tick + index as u32;
            let crumble_age = inputs
                .end
                .crumbling
                .last_trodden()
                .and_then(|trodden| tick.checked_sub(trodden))
                .filter(|age| *age < MAX_CRUMBLE_TICKS)
                .map(|age| age / CRUMBLE_STRIDE);
            if is_of_use(point.feet)
                && self.cells.insert(Cell {
                    position,
                    motion,
                    is_fast,
                    air_jumps_used: point.air_jumps_used,
                    crumble_age,
                })
            {
                self.entries.push(Entry {
                    run,
                    ticks: index + 2,
                    feet: point.feet,
                    velocity,
                    times_chosen: 0,
                });
            }
        }
        self.entries.len() > count
    }
}
