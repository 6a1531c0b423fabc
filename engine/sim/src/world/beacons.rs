//! Lighting beacons, and sending in the attackers that this draws.

use super::data::{TickContext, World};
use crate::beacons::{can_paint_ring, floor_near, paintable_floor};
use crate::brain::Brain;
use crate::event::{Event, EventKind};
use crate::fighter::Fighter;
use apsis_level::{Beacon, BeaconTask};
use apsis_movement::{Body, TICK, ticks};
use glam::Vec2;

/// The steps toward being lit that are each heard.
const CHARGE_STEPS: f32 = 10.0;
/// Ticks between measurements of a ring's paint.
const PAINT_INTERVAL_TICKS: u32 = 6;
/// Paint is measured while the player is within these metres of the ring, which is as far as a gun carries.
const PAINT_RANGE: f32 = 45.0;
/// Metres outside the ring at which attackers appear. The later ones are tried if the first has no dry ground.
const ATTACKER_DISTANCES: [f32; 3] = [11.0, 5.0, 0.0];
/// The directions that are tried at each of those distances, and the radians between one attacker's and the next's.
const ATTACKER_DIRECTIONS: u8 = 5;
const ATTACKER_ANGLE: f32 = 2.5;

impl World {
    pub(super) fn update_beacons(&mut self, tick: &mut TickContext<'_>) {
        let level = tick.level;
        for (index, beacon) in level.layout().beacons.iter().enumerate() {
            let before = self.beacons.get(index);
            if before.lit_at.is_some() {
                continue;
            }
            let is_active = !self.player().is_down() && self.is_in_ring(beacon);
            let completion = self.completion(tick, beacon, before.completion, is_active);
            let state = &mut self.beacons.0[index];
            state.completion = completion.min(1.0);
            state.is_active = is_active;
            if completion >= 1.0 {
                state.lit_at = Some(self.tick);
                self.announce_lit(tick, beacon);
                continue;
            }
            state.active_ticks += u32::from(is_active);
            if (completion * CHARGE_STEPS).floor() > (before.completion * CHARGE_STEPS).floor() {
                let kind = EventKind::BeaconCharged { completion };
                tick.events.push(self.player().event(self.tick, kind));
            }
            let interval = ticks(beacon.interval).max(1);
            if is_active && before.active_ticks.is_multiple_of(interval) {
                self.send_attacker(tick, beacon, before.active_ticks / interval);
            }
        }
    }

    fn is_in_ring(&self, beacon: &Beacon) -> bool {
        let radius = match beacon.task {
            BeaconTask::Touch => Beacon::TOUCH_RADIUS,
            BeaconTask::Hold | BeaconTask::Paint => beacon.radius,
        };
        self.player().pawn.body.feet.distance(beacon.position) <= radius
    }

    /// After this tick. It is 1 or more once the beacon is lit.
    fn completion(
        &self,
        tick: &TickContext<'_>,
        beacon: &Beacon,
        before: f32,
        is_in_ring: bool,
    ) -> f32 {
        let distance = self.player().pawn.body.feet.distance(beacon.position);
        match beacon.task {
            BeaconTask::Touch => f32::from(is_in_ring),
            BeaconTask::Hold if is_in_ring => before + TICK / beacon.time,
            BeaconTask::Paint
                if self.tick.is_multiple_of(PAINT_INTERVAL_TICKS)
                    && distance < beacon.radius + PAINT_RANGE =>
            {
                match self.painted_share(tick, beacon) {
                    Some(share) => share / beacon.share,
                    // A touch lights one that cannot be painted, so that it never shuts the player in.
                    None => f32::from(distance <= Beacon::TOUCH_RADIUS),
                }
            }
            BeaconTask::Hold | BeaconTask::Paint => before,
        }
    }

    /// `None` if nothing in the ring takes paint, or no gun of the player's gives any.
    fn painted_share(&self, tick: &TickContext<'_>, beacon: &Beacon) -> Option<f32> {
        let player = self.player();
        let time = f64::from(self.tick);
        if !can_paint_ring(
            tick.level,
            &tick.rules.cast,
            player.fighter.as_ref()?,
            beacon,
            time,
        ) {
            return None;
        }
        let mut samples = 0.0;
        let mut painted = 0.0;
        for floor in paintable_floor(tick.level, beacon, time) {
            let owner = self
                .paint
                .owner_at(tick.level, floor.solid, floor.point, time);
            samples += 1.0;
            painted += f32::from(owner == Some(player.team));
        }
        Some(painted / samples)
    }

    fn announce_lit(&self, tick: &mut TickContext<'_>, beacon: &Beacon) {
        tick.events.push(Event {
            position: beacon.position,
            ..self.player().event(self.tick, EventKind::BeaconLit)
        });
        self.announce_open_gates(tick);
    }

    /// `number` counts a beacon's attackers from 0.
    fn send_attacker(&mut self, tick: &mut TickContext<'_>, beacon: &Beacon, number: u32) {
        let cast = &tick.rules.cast;
        let name = beacon.attacker_names().nth(number as usize);
        let Some(kind) = name.and_then(|name| cast.character(name)) else {
            return;
        };
        let mut places = ATTACKER_DISTANCES.into_iter().flat_map(|distance| {
            (0..ATTACKER_DIRECTIONS).map(move |turn| {
                let angle = (number as f32 + f32::from(turn)) * ATTACKER_ANGLE;
                Vec2::from_angle(angle) * (beacon.radius + distance)
            })
        });
        let time = f64::from(self.tick);
        let Some(floor) = places.find_map(|offset| floor_near(tick.level, beacon, offset, time))
        else {
            return;
        };
        let feel = tick.rules.feel_of(Some(&cast.characters[kind]));
        let heading = beacon.position - floor.point;
        let body = tick.level.place(&feel, floor.point, heading, self.tick);
        // The beacon is the post that it makes for.
        let at_beacon = Body {
            feet: beacon.position,
            ..body
        };
        let brain = Brain::new(&at_beacon, tick.level.layout().difficulty);
        let team = self.player().team.other();
        self.add_actor(team, body, Fighter::new(cast, kind, false, brain));
        tick.events.extend(
            self.actors
                .last()
                .map(|actor| actor.event(self.tick, EventKind::WarpedIn)),
        );
    }
}
