//! Gets a body across one region on foot, along the mesh's waypoints and through the controller.

use crate::anchored_point::{Anchor, AnchoredPoint};
use crate::input_sequence::InputSequence;
use crate::mesh::Waypoint;
use crate::navigator::Pilot;
use apsis_movement::{Button, Intent, MoveKind, TICK, ticks};
use glam::Vec3;

/// A body is at a point within this fraction of its radius, along the ground.
const ARRIVAL_RADII: f32 = 0.4;
/// Metres a second under which it has stopped.
const ARRIVAL_SPEED: f32 = 1.0;
/// It has passed a corner within this fraction of its radius, plus the distance run in these ticks.
const CORNER_RADII: f32 = 0.5;
const CORNER_TICKS: f32 = 2.0;
/// It takes even the sharpest corner at this share of top speed.
const MIN_CORNER_SPEED: f32 = 0.15;
/// It is stuck after these ticks, plus twice the time to reach top speed, without gaining [`MIN_PROGRESS`] metres.
const MIN_STUCK_TICKS: u32 = 20;
const MIN_PROGRESS: f32 = 0.02;
/// It crouches these metres before a low roof.
const CROUCH_DISTANCE: f32 = 0.6;
/// The longest wait to land.
const MAX_LANDING_TICKS: u32 = 3600;
/// A walk that something moving gets in the way of is tried after each of these waits, in ticks.
const RETRY_WAITS: [u32; 5] = [0, 25, 55, 95, 150];
/// A waiting body tries a jump each of these ticks before a hazard hits it, and holds it for [`DODGE_HOLD_TICKS`].
const DODGE_LEADS: [u32; 4] = [12, 7, 20, 4];
const DODGE_HOLD_TICKS: u32 = 25;
const MAX_DODGES: usize = 6;

impl Pilot<'_> {
    /// The inputs from the end of `before` to a stand at `target`, which is on the region underfoot.
    pub(crate) fn walk(
        &self,
        before: &InputSequence,
        target: AnchoredPoint,
    ) -> Option<InputSequence> {
        let mut inputs = before.continuation();
        self.walk_on(&mut inputs, target, &|_| false)?;
        Some(inputs)
    }

    /// The same, added to `inputs`. It stops short once `is_done`, and then counts as having failed.
    pub(crate) fn walk_on(
        &self,
        inputs: &mut InputSequence,
        target: AnchoredPoint,
        is_done: &dyn Fn(&InputSequence) -> bool,
    ) -> Option<()> {
        let level = self.level();
        let tick = inputs.end.tick;
        let node = self.mesh().node_under(level, inputs.body(), tick)?;
        let start = target.anchor.point(level, inputs.body().feet, tick);
        let waypoints = self
            .mesh()
            .waypoints(level, node, start.at_start, target.at_start);
        self.runner.charge(10 * waypoints.len() as u64);
        for wait in RETRY_WAITS {
            let mut walk = inputs.continuation();
            self.wait_until(&mut walk, start, tick + wait)?;
            let arrival = self.follow(&mut walk, target, &waypoints, is_done);
            if arrival.is_some() || is_done(&walk) {
                inputs.append(&walk);
                return arrival;
            }
            let near = level.solids_around(walk.body().feet, 2.0 * self.feel().body.full_height());
            let is_by_a_mover = near
                .into_iter()
                .any(|solid| level.is_moving(solid) && Anchor::Solid(solid) != target.anchor);
            if !self.has_moving_obstacles() || !(is_by_a_mover || walk.interruption.is_some()) {
                break;
            }
        }
        None
    }

    /// `waypoints` move as `target` does, and end at it.
    fn follow(
        &self,
        inputs: &mut InputSequence,
        target: AnchoredPoint,
        waypoints: &[Waypoint],
        is_done: &dyn Fn(&InputSequence) -> bool,
    ) -> Option<()> {
        let feel = self.feel();
        let position = |inputs: &InputSequence, waypoint: &Waypoint| {
            target
                .anchor
                .carry(self.level(), waypoint.point, 0, inputs.end.tick)
        };
        let mut is_ducking = false;
        for (index, waypoint) in waypoints.iter().enumerate() {
            let next = waypoints.get(index + 1);
            let mut progress = Progress::new(self);
            loop {
                let body = inputs.body();
                let point = position(inputs, waypoint);
                let offset = inputs.offset_to(point);
                let speed = body.ground_velocity.length();
                let mut end_speed = 0.0;
                if let Some(next) = next {
                    let onward = (position(inputs, next) - point).normalize_or_zero();
                    let straightness = offset.normalize_or_zero().dot(onward).max(0.0);
                    end_speed =
                        feel.run.speed * (straightness * straightness).max(MIN_CORNER_SPEED);
                    if offset.length()
                        < CORNER_RADII * feel.body.radius + CORNER_TICKS * TICK * speed
                    {
                        break;
                    }
                } else if offset.length() < ARRIVAL_RADII * feel.body.radius
                    && body.is_grounded()
                    && self.is_at_rest(inputs)
                {
                    return (body.feet.distance(point) < feel.body.radius + feel.run.step_up + 0.3)
                        .then_some(());
                }
                let mut intent = self.runner.steer(
                    inputs,
                    self.runner.arrival_velocity(inputs, offset, end_speed),
                    offset,
                );
                let nears_a_roof =
                    next.is_some_and(|next| next.needs_crouch) && offset.length() < CROUCH_DISTANCE;
                if (waypoint.needs_crouch || nears_a_roof || is_ducking) && body.is_grounded() {
                    intent = intent.holding(Button::Dive, false);
                }
                let Some(intent) = progress.update(intent, offset.length()) else {
                    // The mesh allows for a body that only just fits under a roof, and the controller may not.
                    if is_ducking || !feel.has(MoveKind::Crouch) {
                        return None;
                    }
                    is_ducking = true;
                    progress = Progress::new(self);
                    continue;
                };
                self.runner.step(inputs, intent)?;
                if is_done(inputs) {
                    return None;
                }
            }
        }
        None
    }

    /// On a conveyor it runs on the spot.
    fn is_at_rest(&self, inputs: &InputSequence) -> bool {
        let body = inputs.body();
        (body.ground_velocity + self.runner.footing(inputs).belt_velocity).length() < ARRIVAL_SPEED
            && body.moves.action.is_none()
    }

    /// Stays at `position` until `tick`, and jumps over any hazard that comes by. `None` if it is interrupted.
    pub(crate) fn wait_until(
        &self,
        inputs: &mut InputSequence,
        position: AnchoredPoint,
        tick: u32,
    ) -> Option<()> {
        let mut jumps = Vec::new();
        let mut wait = self.wait_with_jumps(inputs, position, tick, &jumps);
        while wait.ends_lost()
            && jumps.len() < MAX_DODGES
            && !self.level().layout().hazards.is_empty()
        {
            let hit = wait.end.tick;
            let dodge = DODGE_LEADS.into_iter().find_map(|lead| {
                let jumps = [&jumps[..], &[hit.checked_sub(lead)?]].concat();
                let wait = self.wait_with_jumps(inputs, position, tick, &jumps);
                let is_past = !wait.ends_lost() || wait.end.tick > hit + DODGE_HOLD_TICKS;
                is_past.then_some((jumps, wait))
            });
            let Some(dodge) = dodge else {
                break;
            };
            (jumps, wait) = dodge;
        }
        inputs.append(&wait);
        wait.interruption.is_none().then_some(())
    }

    /// The inputs of a wait after `before`, with a jump on each tick of `jumps`. An interruption ends it.
    fn wait_with_jumps(
        &self,
        before: &InputSequence,
        position: AnchoredPoint,
        tick: u32,
        jumps: &[u32],
    ) -> InputSequence {
        let mut inputs = before.continuation();
        while inputs.end.tick < tick {
            let offset = inputs.offset_to(position.position_at(self.level(), inputs.end.tick));
            let is_there = offset.length() < ARRIVAL_RADII * self.feel().body.radius;
            let velocity = if is_there {
                Vec3::ZERO
            } else {
                self.runner.arrival_velocity(&inputs, offset, 0.0)
            };
            let mut intent = self.runner.steer(&inputs, velocity, Vec3::ZERO);
            let now = inputs.end.tick;
            if let Some(jump) = jumps
                .iter()
                .rfind(|jump| (**jump..**jump + DODGE_HOLD_TICKS).contains(&now))
            {
                intent = intent.holding(Button::Jump, *jump == now);
            }
            if self.runner.step(&mut inputs, intent).is_none() {
                break;
            }
        }
        inputs
    }

    /// Brakes after a landing, to a stand away from the edges. `None` if the body cannot stay on its region.
    pub(crate) fn settle(&self, before: &InputSequence, region: usize) -> Option<InputSequence> {
        let body = before.body();
        let onward = body.ground_velocity.normalize_or(body.heading);
        let target = self
            .navigator
            .inner_point(region, body.feet, onward, before.end.tick);
        let mut inputs = before.continuation();
        self.follow(
            &mut inputs,
            target,
            &[Waypoint {
                point: target.at_start,
                needs_crouch: false,
            }],
            &|_| false,
        )?;
        (self.region_under(&inputs) == Some(region)).then_some(inputs)
    }

    /// Presses nothing until the body is on the ground. `None` if it is interrupted, or never gets there.
    pub(crate) fn land(&self, inputs: &mut InputSequence) -> Option<()> {
        for _ in 0..MAX_LANDING_TICKS {
            if inputs.body().is_grounded() {
                return Some(());
            }
            self.runner.step(inputs, Intent::default())?;
        }
        None
    }
}

/// Notices a body that gets no nearer, and has it jump once before it gives up.
struct Progress {
    least_distance: f32,
    stuck_ticks: u32,
    patience: u32,
}

impl Progress {
    fn new(pilot: &Pilot<'_>) -> Self {
        Self {
            least_distance: f32::MAX,
            stuck_ticks: 0,
            patience: MIN_STUCK_TICKS
                + ticks(
                    2.0 * pilot
                        .feel()
                        .run
                        .start_time
                        .max(pilot.navigator.longest_slide),
                ),
        }
    }

    /// The intent to go on with, if it goes on.
    fn update(&mut self, intent: Intent, distance: f32) -> Option<Intent> {
        if distance < self.least_distance - MIN_PROGRESS {
            self.least_distance = distance;
            self.stuck_ticks = 0;
        }
        self.stuck_ticks += 1;
        match self.stuck_ticks.checked_sub(self.patience) {
            None => Some(intent),
            Some(overdue) if overdue < MIN_STUCK_TICKS => {
                Some(intent.holding(Button::Jump, overdue == 0))
            }
            Some(_) => None,
        }
    }
}
