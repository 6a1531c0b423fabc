//! One random stretch of play: a walk, a wait, a jump, or a few presses.

use crate::anchored_point::AnchoredPoint;
use crate::flight::{AfterKick, AirSteering, FULL_HOLD, Flight, FlightPlan, Via, along, wind_up};
use crate::hop::Effort;
use crate::input_sequence::InputSequence;
use crate::move_set::MoveSet;
use crate::navigator::{Pilot, Place};
use crate::repertoire::Technique;
use crate::steering::push_stick;
use fastrand::Rng;
use glam::{Quat, Vec3};
use std::f32::consts::PI;

/// The longest run before a jump, and the longest wait.
pub(super) const MAX_RUN_TICKS: u32 = 150;
const MAX_WAIT_TICKS: u32 = 360;
/// Metres from the target within which a walk ends.
const WALK_SPREAD: f32 = 9.0;
/// The latest that an air jump is made, as a share of the height that the jump before it gained.
const MAX_PRESS_DELAY: f32 = 5.0;
/// Metres to an aim that only gives a direction.
pub(super) const FAR_AIM: f32 = 50.0;
/// A flight is given up these metres under its aim and its start.
const GIVE_UP_DEPTH: f32 = 4.0;

pub(super) struct Rollout<'a> {
    pub pilot: &'a Pilot<'a>,
    pub random: &'a mut Rng,
    pub target: Option<Place>,
    /// Of a wall that the target might be got to round.
    pub corner: Option<Vec3>,
    pub inputs: InputSequence,
}

impl<'a> Rollout<'a> {
    pub fn play(mut self) -> InputSequence {
        let region = self.pilot.region_under(&self.inputs);
        // Now and then it goes straight for the target.
        self.corner.take_if(|_| self.random.u8(..4) == 0);
        match (self.random.u8(..20), region) {
            (0..=9, Some(region)) if self.corner.is_some() => self.swerve(region),
            (0..=2, Some(region)) => self.walk(region),
            (3, Some(region)) => self.plan_a_hop(region),
            (4..=5, Some(region)) if self.pilot.has_moving_obstacles() => self.wait(region),
            (0..=14, _) => self.jump(),
            _ => self.press_at_random(),
        };
        self.inputs
    }

    /// A point of the target, or with none, one that is some way off.
    fn aim(&mut self) -> Vec3 {
        let spread = if self.random.bool() {
            0.0
        } else {
            WALK_SPREAD * self.random.f32()
        };
        let near = self.corner.unwrap_or(self.inputs.body().feet) + self.any_direction() * spread;
        match self.target {
            Some(target) => self
                .pilot
                .navigator
                .nearest_point(target, near, self.inputs.end.tick),
            None => near + self.any_direction() * WALK_SPREAD,
        }
    }

    pub(super) fn any_direction(&mut self) -> Vec3 {
        let body = self.inputs.body();
        Quat::from_axis_angle(body.up, 2.0 * PI * self.random.f32()) * body.forward()
    }

    /// Mostly toward a point.
    fn direction_to(&mut self, point: Vec3) -> Vec3 {
        let spread = self
            .random
            .choice([0.0, 0.0, 0.15, 0.5, 1.2, PI])
            .unwrap_or(0.0);
        let toward = self
            .inputs
            .offset_to(point)
            .try_normalize()
            .unwrap_or_else(|| self.any_direction());
        Quat::from_axis_angle(
            self.inputs.body().up,
            spread * (2.0 * self.random.f32() - 1.0),
        ) * toward
    }

    fn walk(&mut self, region: usize) -> Option<()> {
        let pilot = self.pilot;
        let point = self.aim() + self.any_direction() * (2.0 * WALK_SPREAD * self.random.f32());
        let anchor = pilot.mesh().regions[region].anchor;
        let at_start = pilot.mesh().standing_point_in(
            pilot.level(),
            region,
            anchor.carry(pilot.level(), point, self.inputs.end.tick, 0),
        );
        pilot.walk_on(
            &mut self.inputs,
            AnchoredPoint { anchor, at_start },
            &|_| false,
        )
    }

    fn plan_a_hop(&mut self, region: usize) -> Option<()> {
        let hop = self
            .pilot
            .hop(&self.inputs, region, self.target?, Effort::Quick, &|_| true)?;
        self.inputs.append(&hop);
        Some(())
    }

    fn wait(&mut self, region: usize) -> Option<()> {
        let tick = self.inputs.end.tick;
        let stand = self.pilot.mesh().regions[region].anchor.point(
            self.pilot.level(),
            self.inputs.body().feet,
            tick,
        );
        self.pilot.wait_until(
            &mut self.inputs,
            stand,
            tick + self.random.u32(..MAX_WAIT_TICKS),
        )
    }

    fn run(&self, inputs: &mut InputSequence, direction: Vec3) -> Option<()> {
        let direction = direction
            .reject_from_normalized(inputs.body().up)
            .normalize_or_zero();
        self.pilot
            .runner
            .step(inputs, push_stick(inputs.body(), direction, direction))
    }

    /// Mostly one of the longest, or of the highest.
    pub(super) fn technique(&mut self, rise: f32) -> &'a Technique {
        let repertoire = self.pilot.repertoire();
        let rise = if self.random.u8(..4) == 0 {
            f32::MAX
        } else {
            rise
        };
        let techniques = repertoire.by_range(rise, MoveSet::ALL);
        let share = self.random.f32() * self.random.f32();
        techniques
            .get((share * techniques.len() as f32) as usize)
            .copied()
            .unwrap_or(repertoire.running_jump())
    }

    /// Runs for `most` ticks, or to the last moment at an edge, and winds up.
    pub(super) fn run_up(
        &mut self,
        technique: &Technique,
        direction: Vec3,
        most: u32,
    ) -> Option<()> {
        let pilot = self.pilot;
        let mut scout = self.inputs.continuation();
        // The start of a floor that crumbles counts as an edge.
        let last_trodden = scout.end.crumbling.last_trodden();
        while (scout.intents.len() as u32) < most
            && scout.body().can_jump_from_ground()
            && scout.end.crumbling.last_trodden() == last_trodden
            && self.run(&mut scout, direction).is_some()
        {}
        let windup_ticks = apsis_movement::ticks(
            technique.windup_length.max(0.0) / pilot.feel().run.speed.max(0.1),
        );
        let early = self.random.choice([1, 1, 3, 10, 30]).unwrap_or(1);
        let run_ticks =
            (scout.intents.len() as u32).saturating_sub(self.random.u32(1..=early) + windup_ticks);
        for intent in &scout.intents[..run_ticks as usize] {
            pilot.runner.step(&mut self.inputs, *intent)?;
        }
        let wound_up = wind_up(
            &pilot.runner,
            &self.inputs,
            &technique.maneuver.takeoff,
            direction,
        )?;
        self.inputs.append(&wound_up);
        Some(())
    }

    /// Flies a technique, after a run-up if it is on the ground.
    fn jump(&mut self) -> Option<()> {
        let pilot = self.pilot;
        let aim = self.aim();
        let corner = self
            .corner
            .filter(|_| self.inputs.body().is_grounded())
            .map(|corner| corner + self.any_direction() * self.random.f32());
        let direction = self.direction_to(corner.unwrap_or(aim));
        let rise = self
            .inputs
            .body()
            .gravity
            .height_above(aim, self.inputs.body().feet);
        let technique = self.technique(rise);
        let mut hold_ticks = 0;
        if self.inputs.body().can_jump_from_ground() {
            let most = self
                .random
                .choice([0, 12, 40, MAX_RUN_TICKS, MAX_RUN_TICKS])?;
            self.run_up(technique, direction, most)?;
            hold_ticks = self
                .random
                .choice([
                    FULL_HOLD, FULL_HOLD, FULL_HOLD, FULL_HOLD, FULL_HOLD, 1, 8, 0,
                ])
                .unwrap_or(FULL_HOLD);
        }
        let is_homing = self.random.u8(..4) > 0;
        let aim = if is_homing {
            aim + self.any_direction() * self.random.f32() * 0.5 + direction
        } else {
            self.inputs.body().feet + direction * FAR_AIM
        };
        let after_kick = if self.random.bool() {
            AfterKick::Cross
        } else {
            AfterKick::Home
        };
        let mut maneuver = technique.maneuver.clone();
        if self.random.bool() {
            maneuver.press_delay = MAX_PRESS_DELAY * self.random.f32() * self.random.f32();
        }
        let swing = self.inputs.body().feet
            + direction * (technique.arc.falling_past(0.0).distance * 0.7 * self.random.f32());
        let via = corner
            .or(self.random.bool().then_some(swing))
            .map(|point| Via::Round(AnchoredPoint::fixed(point)));
        let plan = FlightPlan {
            maneuver: &maneuver,
            aim: AnchoredPoint::fixed(aim),
            air_ticks: technique.arc.falling_past(rise).ticks,
            hold_ticks,
            steering: self
                .random
                .choice([
                    AirSteering::Full,
                    AirSteering::Full,
                    AirSteering::Rush,
                    AirSteering::Even,
                ])
                .unwrap_or(AirSteering::Full),
            via,
            kick: pilot
                .repertoire()
                .parts
                .wall_kick
                .filter(|_| self.random.u8(..4) > 0)
                .map(|press| (press, after_kick)),
            allowed: MoveSet::ALL,
            give_up_depth: GIVE_UP_DEPTH + rise.max(0.0),
        };
        let mut flight = Flight::new(&pilot.runner, plan, self.inputs.continuation());
        flight.fly(direction, |inputs| {
            self.target
                .is_some_and(|target| pilot.has_arrived(inputs, target))
        });
        self.inputs.append(&flight.inputs);
        Some(())
    }

    /// A few steps of the moves' routines, in any order and for any time.
    fn press_at_random(&mut self) -> Option<()> {
        let aim = self.aim();
        for _ in 0..self.random.u32(1..=5) {
            let step = *self.random.choice(&self.pilot.repertoire().parts.steps)?;
            let direction = self.direction_to(aim);
            let most = self.random.choice([3, 12, 30]).unwrap_or(1);
            for elapsed in 0..self.random.u32(1..=most) {
                let intent = along(&self.inputs, step.intent_after(elapsed), direction);
                self.pilot.runner.step(&mut self.inputs, intent)?;
            }
        }
        Some(())
    }
}
