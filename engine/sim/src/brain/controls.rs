//! Turns a bot's decisions (go there, shoot that, jump) into the stick, mouse and buttons of an Intent.

use super::perception::Perception;
use crate::actor::Actor;
use apsis_movement::{Body, Button, Intent, MoveKind, TICK};
use glam::{Vec2, Vec3};

/// The fraction of the remaining angle that a bot turns in one tick.
const TURN_GAIN: f32 = 0.35;
/// Metres above the feet from which the view's pitch is measured.
const VIEW_HEIGHT: f32 = 1.0;
/// The view pitches as if an aim point were at least these metres ahead, so that it stays calm up close.
const MIN_VIEW_DISTANCE: f32 = 6.0;
/// The limits of the view's pitch, in radians.
const MIN_PITCH: f32 = -0.5;
const MAX_PITCH: f32 = 0.6;
/// A bot fires only into a wedge ahead of it. This is the tangent of the wedge's half angle.
const FIRING_ARC_SLOPE: f32 = 0.6;
/// Half the width of that wedge at the bot, in metres.
const FIRING_ARC_HALF_WIDTH: f32 = 0.3;
/// The most seconds of a projectile's flight that the aim leads a target by.
const MAX_LEAD_SECONDS: f32 = 1.2;
/// In metres. It is less than the ways of the navigation grid keep clear by.
const HAZARD_LOOKAHEAD: f32 = 0.7;
/// A bot looks further for a harmful shore, by the way that it goes in these seconds.
const STOPPING_SECONDS: f32 = 0.2;
const AIR_STOPPING_SECONDS: f32 = 0.5;
/// How far it pulls the stick back at such a shore, for each metre a second.
const BRAKING_GAIN: f32 = 0.3;

impl Perception<'_> {
    /// Runs along `movement`, at full speed if its length is 1 or more, while turning toward
    /// `facing` by up to `max_turn` radians. With a zero `facing` it does not turn. It stops
    /// short of a hazard, and of harmful water or lava.
    pub(super) fn steer(&self, mut movement: Vec3, facing: Vec3, max_turn: f32) -> Intent {
        if self.is_grounded() && self.leads_into_a_hazard(movement) {
            movement = Vec3::ZERO;
        }
        let mut body = self.actor.pawn.body;
        if self.leads_into_harm(movement) {
            movement = (-body.ground_velocity * BRAKING_GAIN).clamp_length_max(1.0);
        }
        let turn = if facing == Vec3::ZERO {
            0.0
        } else {
            (body.turn_toward(facing) * TURN_GAIN).clamp(-max_turn, max_turn)
        };
        body.turn(turn);
        Intent {
            turn,
            ..Intent::moving(stick_toward(&body, movement))
        }
    }

    fn leads_into_a_hazard(&self, movement: Vec3) -> bool {
        let mut ahead = self.actor.pawn.body;
        ahead.feet += movement.normalize_or_zero() * HAZARD_LOOKAHEAD;
        self.level
            .triggers()
            .crosses_a_hazard(self.feet(), &ahead, &self.rules.feel.body)
    }

    /// One that is already in harm's way has to be free to leave.
    fn leads_into_harm(&self, movement: Vec3) -> bool {
        if !self.level.has_harm() || self.actor.flies(&self.rules.cast) {
            return false;
        }
        let is_harmful = |feet: Vec3| self.level.harmful_planet_below(feet, self.now()).is_some();
        let seconds = if self.is_grounded() {
            STOPPING_SECONDS
        } else {
            AIR_STOPPING_SECONDS
        };
        let ahead = self.feet() + movement.normalize_or_zero() * HAZARD_LOOKAHEAD;
        let drift = self.actor.pawn.body.ground_velocity * seconds;
        let mut points = [0.0, 0.5, 1.0]
            .into_iter()
            .map(|share| ahead + drift * share);
        points.any(is_harmful) && !is_harmful(self.feet())
    }

    /// The movement toward an offset: at full speed on the ground, and easing off over the last
    /// metre in the air so as not to overshoot a landing. `direction` need not be normalised.
    pub(super) fn throttle(&self, direction: Vec3, distance: f32) -> Vec3 {
        let speed = if self.is_grounded() {
            1.0
        } else {
            distance.min(1.0)
        };
        direction.normalize_or_zero() * speed
    }

    /// Adds aiming at a point, and firing if the point is in front. A charger is held until it is full.
    pub(super) fn shoot_at(&self, intent: Intent, point: Vec3) -> Intent {
        // The shot leaves after this tick's turn and move.
        let mut body = self.actor.pawn.body;
        body.turn(intent.turn);
        let offset = point - body.feet - body.velocity() * TICK;
        let aim = Vec3::new(
            offset.dot(body.right()),
            offset.dot(body.axis),
            offset.dot(body.heading),
        );
        let pitch = libm::atan2f(aim.y - VIEW_HEIGHT, aim.z.abs().max(MIN_VIEW_DISTANCE));
        let intent = Intent {
            aim,
            pitch: pitch.clamp(MIN_PITCH, MAX_PITCH),
            ..intent
        };
        let is_in_front = aim.x.abs() < FIRING_ARC_SLOPE * aim.z + FIRING_ARC_HALF_WIDTH;
        let holds_fire = match self.charge() {
            Some(charge) => charge < 1.0 || !is_in_front,
            None => is_in_front,
        };
        if holds_fire {
            intent.holding(Button::Fire, false)
        } else {
            intent
        }
    }

    /// From 0 to 1, while it holds a charger's trigger.
    pub(super) fn charge(&self) -> Option<f32> {
        let pull = self.actor.fighter.as_ref()?.loadout.firing?;
        pull.charge(&self.rules.cast, self.now())
    }

    /// Where to aim at a moving target. A `lead` of 0 aims straight at it, and 1 at where it will be.
    pub(super) fn lead_target(&self, target: &Actor, lead: f32) -> Vec3 {
        let center = target.hit_box(self.rules).center;
        let seconds_to_hit = match self.equipped_weapon() {
            Some(weapon) => {
                let flight_seconds = center.distance(self.feet()) / weapon.speed;
                // A charger's aim is free until it fires.
                let windup = if self.charge().is_some() {
                    0.0
                } else {
                    weapon.windup
                };
                flight_seconds.min(MAX_LEAD_SECONDS) + windup
            }
            None => 0.0,
        };
        center + target.pawn.body.ground_velocity * lead * seconds_to_hit
    }

    /// Keeps an astronaut out of the moves that its plans know nothing of: it does not crouch where it
    /// meant to dive, and it climbs up what it has caught hold of, unless it is bound the other way.
    pub(super) fn without_accidental_moves(&self, mut intent: Intent) -> Intent {
        let mut body = self.actor.pawn.body;
        if intent.held.has(Button::Dive)
            && self.rules.feel.has(MoveKind::Crouch)
            && self.is_grounded()
            && !self.stands_on_friendly_paint()
        {
            intent.held = intent.held.without(Button::Dive);
        }
        let is_hanging =
            body.is_performing(MoveKind::LedgeGrab) || body.is_performing(MoveKind::Climb);
        if is_hanging && let Some(wall) = body.moves.wall {
            body.turn(intent.turn);
            let outward = wall.normal * body.wish_direction(intent).dot(wall.normal).signum();
            let way = if intent.movement == Vec2::ZERO {
                -wall.normal
            } else {
                outward
            };
            intent.movement = stick_toward(&body, way);
        }
        intent
    }

    /// Adds the jump button: pressed if the bot wants to jump and can, and then held up to the apex.
    pub(super) fn with_jump(&self, intent: Intent, wants_jump: bool) -> Intent {
        let body = &self.actor.pawn.body;
        let takes_off = wants_jump && body.is_grounded();
        let is_rising = body.jump.is_some() && body.vertical_speed > 0.0;
        if takes_off || is_rising {
            intent.holding(Button::Jump, body.is_grounded())
        } else {
            intent
        }
    }
}

fn stick_toward(body: &Body, movement: Vec3) -> Vec2 {
    let forward = body.forward();
    let right = forward.cross(body.up);
    Vec2::new(movement.dot(right), movement.dot(forward)).clamp_length_max(1.0)
}
