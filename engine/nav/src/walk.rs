//! Gets a body across one platform on foot: straight if it can, and otherwise by weighted A* over
//! strides that are run through the controller.

use super::anchored_point::AnchoredPoint;
use super::input_sequence::InputSequence;
use super::steering::{arrival_velocity, seconds_to_run, turned_by_eighths};
use apsis_level::Level;
use apsis_movement::{Button, Feel, Intent, TICK, ticks};
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// Metres.
const STRIDE_LENGTH: f32 = 1.5;
/// Two strides that end in the same cube of these metres count as one.
const VISITED_CELL_SIZE: f32 = STRIDE_LENGTH * 0.8;
/// From every node but the first, a straight run at the target is given up after these metres.
const MAX_STRAIGHT_RUN: f32 = 8.0 * STRIDE_LENGTH;
/// The directions of the strides that jump, in eighths of a turn from the target: ahead, and half to each side.
const JUMP_DIRECTIONS: [u8; 3] = [0, 1, 7];
/// The most nodes that the search expands.
const MAX_EXPANSIONS: usize = 1500;
/// The weight on the distance left. Above 1, the search is quicker and its paths are longer.
const HEURISTIC_WEIGHT: f32 = 3.0;
/// Costs are whole numbers, so that they can be ordered.
const COST_PER_METRE: f32 = 100.0;
/// The longest fall in one stride, and the longest wait to land.
const MAX_FALL_TICKS: u32 = 600;
const MAX_LANDING_TICKS: u32 = 3600;

/// A body is at a point within this fraction of its radius, along the ground.
const ARRIVAL_RADII: f32 = 0.4;
/// In space it may be its radius away, and these metres more.
const ARRIVAL_HEIGHT_SLACK: f32 = 0.3;
/// Metres a second under which it has stopped.
const ARRIVAL_SPEED: f32 = 1.5;
/// A straight run is stuck after these ticks, plus twice the time to reach top speed, without gaining [`MIN_PROGRESS`] metres.
const MIN_STUCK_TICKS: u32 = 20;
const MIN_PROGRESS: f32 = 0.02;

pub(crate) struct Walker<'a> {
    pub level: &'a Level,
    pub feel: &'a Feel,
}

struct SearchNode {
    /// From the end of the parent's inputs.
    inputs: InputSequence,
    parent: Option<usize>,
}

struct StraightRun {
    inputs: InputSequence,
    arrived: bool,
}

impl Walker<'_> {
    /// The inputs from the end of `before` to a stand at `target`.
    pub fn walk(&self, before: &InputSequence, target: AnchoredPoint) -> Option<InputSequence> {
        let mut nodes = vec![SearchNode {
            inputs: before.continuation(),
            parent: None,
        }];
        // Each entry is an estimated cost and an index into `nodes`.
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let mut visited = BTreeSet::new();
        for _ in 0..MAX_EXPANSIONS {
            let Reverse((_, index)) = open.pop()?;
            let here = nodes[index].inputs.continuation();
            let max_distance = if index == 0 {
                f32::MAX
            } else {
                MAX_STRAIGHT_RUN
            };
            let straight = self.run_straight(&here, target, max_distance);
            if straight.arrived {
                let mut inputs = inputs_to(&nodes, index);
                inputs.append(&straight.inputs);
                return Some(inputs);
            }
            let mut successors = self.strides_from(&here, target);
            if straight.inputs.body.is_grounded() {
                successors.push(straight.inputs);
            }
            for inputs in successors {
                let cell = (inputs.body.feet / VISITED_CELL_SIZE).round().as_ivec3();
                if visited.insert(cell.to_array()) {
                    let cost = self.estimated_cost(before.end_tick(), &inputs, target);
                    open.push(Reverse((cost, nodes.len())));
                    nodes.push(SearchNode {
                        inputs,
                        parent: Some(index),
                    });
                }
            }
        }
        None
    }

    /// The time so far, as the distance that could have been run in it, plus the weighted distance left.
    fn estimated_cost(
        &self,
        start_tick: u32,
        inputs: &InputSequence,
        target: AnchoredPoint,
    ) -> u64 {
        let remaining = inputs
            .body
            .feet
            .distance(target.position_at(self.level, inputs.end_tick()));
        let travelled = (inputs.end_tick() - start_tick) as f32 * TICK * self.feel.run.speed;
        ((travelled + HEURISTIC_WEIGHT * remaining) * COST_PER_METRE) as u64
    }

    /// Heads for `target` until the body stands there, is stuck, is lost, or has gone `max_distance` metres.
    fn run_straight(
        &self,
        before: &InputSequence,
        target: AnchoredPoint,
        max_distance: f32,
    ) -> StraightRun {
        let Self { level, feel } = *self;
        let mut inputs = before.continuation();
        let mut least_distance = f32::MAX;
        let mut stuck_ticks = 0;
        let max_stuck_ticks = MIN_STUCK_TICKS + ticks(2.0 * feel.run.start_time);
        while stuck_ticks < max_stuck_ticks
            && inputs.body.feet.distance(before.body.feet) < max_distance
        {
            let position = target.position_at(level, inputs.end_tick());
            let offset = inputs.offset_to(position);
            let is_there = offset.length() < ARRIVAL_RADII * feel.body.radius
                && inputs.body.feet.distance(position) < feel.body.radius + ARRIVAL_HEIGHT_SLACK;
            if is_there
                && inputs.body.is_grounded()
                && inputs.body.ground_velocity.length() < ARRIVAL_SPEED
            {
                return StraightRun {
                    inputs,
                    arrived: true,
                };
            }
            if offset.length() < least_distance - MIN_PROGRESS {
                least_distance = offset.length();
                stuck_ticks = 0;
            } else {
                stuck_ticks += 1;
            }
            let intent = inputs.steer(feel, arrival_velocity(feel, offset), offset);
            if inputs.step(level, feel, intent).is_none() {
                break;
            }
        }
        StraightRun {
            inputs,
            arrived: false,
        }
    }

    /// The strides that end on the ground: eight on foot, and a few that jump.
    fn strides_from(&self, before: &InputSequence, target: AnchoredPoint) -> Vec<InputSequence> {
        let ahead = before
            .offset_to_anchored(self.level, target)
            .normalize_or(before.body.heading);
        let direction = |eighths| turned_by_eighths(ahead, before.body.up, eighths);
        let mut strides = Vec::new();
        for eighths in 0..8 {
            strides.extend(self.stride(before, direction(eighths), false));
        }
        for eighths in JUMP_DIRECTIONS {
            strides.extend(self.stride(before, direction(eighths), true));
        }
        strides
    }

    fn stride(
        &self,
        before: &InputSequence,
        direction: Vec3,
        jumps: bool,
    ) -> Option<InputSequence> {
        let Self { level, feel } = *self;
        let mut inputs = before.continuation();
        let stride_ticks = ticks(seconds_to_run(feel, STRIDE_LENGTH)).max(1);
        for elapsed in 0..stride_ticks + MAX_FALL_TICKS {
            let mut intent = inputs.steer(feel, direction * feel.run.speed, direction);
            if jumps {
                intent = intent.holding(Button::Jump, elapsed == 0);
            }
            inputs.step(level, feel, intent)?;
            if elapsed + 1 >= stride_ticks && inputs.body.is_grounded() {
                return Some(inputs);
            }
        }
        None
    }

    /// Stays at `position` until `tick`, facing `look_at`. `None` if the body is lost.
    pub fn wait_until(
        &self,
        inputs: &mut InputSequence,
        position: AnchoredPoint,
        look_at: AnchoredPoint,
        tick: u32,
    ) -> Option<()> {
        let Self { level, feel } = *self;
        while inputs.end_tick() < tick {
            let offset = inputs.offset_to_anchored(level, position);
            let facing = inputs.offset_to_anchored(level, look_at);
            let velocity = if offset.length() > ARRIVAL_RADII * feel.body.radius {
                arrival_velocity(feel, offset)
            } else {
                Vec3::ZERO
            };
            inputs.step(level, feel, inputs.steer(feel, velocity, facing))?;
        }
        Some(())
    }

    /// Presses nothing until the body is on the ground. `None` if it never gets there.
    pub fn land(&self, inputs: &mut InputSequence) -> Option<()> {
        for _ in 0..MAX_LANDING_TICKS {
            if inputs.body.is_grounded() {
                return Some(());
            }
            inputs.step(self.level, self.feel, Intent::default())?;
        }
        None
    }
}

/// All the inputs from the first node to the one at `last`.
fn inputs_to(nodes: &[SearchNode], last: usize) -> InputSequence {
    let chain: Vec<_> = std::iter::successors(Some(last), |index| nodes[*index].parent).collect();
    let mut inputs = nodes[0].inputs.continuation();
    for index in chain.into_iter().rev() {
        inputs.append(&nodes[index].inputs);
    }
    inputs
}
