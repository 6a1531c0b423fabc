//! The levels and the drag that are measured, and how a cost is taken.

use apsis_files::Scenario;
use apsis_sim::{Block, Change, Timeline};
use glam::{IVec2, Vec3};
use std::sync::Arc;
use std::time::Instant;

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Metres from one box to the next.
const SPACING: f32 = 3.0;
const BOX_SIZE: Vec3 = Vec3::new(2.5, 1.0, 2.5);
/// It is two places from the start, and in view.
const DRAGGED_BOX: usize = 10;

/// A square of boxes with the start on the middle one. A smaller field is the middle of a larger.
pub fn field_of_boxes(count: usize) -> Scenario {
    let half_side = count.isqrt() as i32 / 2 + 1;
    let mut cells = Vec::new();
    for z in -half_side..=half_side {
        for x in -half_side..=half_side {
            cells.push(IVec2::new(x, z));
        }
    }
    cells.sort_by_key(|cell| cell.abs().max_element());
    let block = |cell: &IVec2| Block {
        center: Vec3::new(cell.x as f32, 0.0, cell.y as f32) * SPACING - Vec3::Y * BOX_SIZE / 2.0,
        size: BOX_SIZE,
        ..Block::default()
    };
    let mut scenario = Scenario::default();
    scenario.layout.blocks = cells[..count].iter().map(block).collect();
    scenario.layout.player.start = Vec3::ZERO;
    scenario
}

pub fn timeline_of(scenario: &Scenario) -> Timeline {
    Timeline::new(Arc::new(scenario.rules(Arc::default())))
}

/// Puts the dragged box where it is in a frame of the drag.
pub fn drag(scenario: &mut Scenario, frame: u32) {
    scenario.layout.blocks[DRAGGED_BOX].center.y = (frame % 1000) as f32 / 1000.0;
}

/// Gives an edited scenario to the running game, as the editor does.
pub fn tape_edit(timeline: &mut Timeline, scenario: &Scenario) {
    let current = &timeline.now().rules;
    let rules = scenario.rules(current.meshes.clone()).sharing(current);
    timeline.change(Change::Edit(Arc::new(rules)));
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// Allocated by this thread, whether or not they were freed again.
    pub bytes: f64,
}

impl Cost {
    pub fn of(work: impl FnOnce()) -> Self {
        let start = Instant::now();
        let allocations = allocation_counter::measure(work);
        Self {
            seconds: start.elapsed().as_secs_f64(),
            bytes: allocations.bytes_total as f64,
        }
    }

    pub fn median(mut costs: Vec<Self>) -> Self {
        let middle = costs.len() / 2;
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let seconds = costs[middle].seconds;
        costs.sort_by(|a, b| a.bytes.total_cmp(&b.bytes));
        Self {
            seconds,
            bytes: costs[middle].bytes,
        }
    }
}
