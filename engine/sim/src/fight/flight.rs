//! Keeps a flier at its altitude. It sets only the vertical speed, so the flier collides as any body does.

use crate::actor::Actor;
use crate::cast::Flight;
use crate::fighter::CombatMode;
use apsis_level::Level;
use apsis_movement::{Body, Button, Intent, TICK};

/// Metres over the ground at the bottom of a swoop. It hits whoever stands, and clears a slide or a dive.
pub const SWOOP_ALTITUDE: f32 = 1.2;
/// Metres over the ground while it is stunned, low enough for a stomp or a shockwave.
const STUNNED_ALTITUDE: f32 = 0.3;
/// Metres that it rears up as it warns of a swoop.
const WINDUP_RISE: f32 = 0.8;
/// Its vertical speed for each metre that it is off its altitude, per second: hovering, and in a swoop.
const HOVER_GAIN: f32 = 2.5;
const SWOOP_GAIN: f32 = 9.0;
/// Its top vertical speeds, in m/s.
const CLIMB_SPEED: f32 = 4.0;
const SWOOP_SPEED: f32 = 14.0;
/// The seconds that it takes to reach such a speed.
const RESPONSE_TIME: f32 = 0.12;
/// With no ground within these metres beyond its altitude, it flies level.
const GROUND_SEARCH: f32 = 20.0;
/// Metres over its feet from which the ground is looked for, so that the ray starts clear of it.
const RAY_LIFT: f32 = 0.1;

impl Actor {
    /// Call before its step. Holding Jump climbs, whatever is below.
    pub(crate) fn hold_altitude(
        &mut self,
        level: &Level,
        flight: &Flight,
        intent: Intent,
        now: u32,
    ) {
        let Some(fighter) = &self.fighter else { return };
        let body = &mut self.pawn.body;
        let altitude = altitude(level, body, flight.altitude + GROUND_SEARCH, now);
        let rise_to = |wanted: f32| altitude.map(|altitude| wanted - altitude);
        let (rise, gain, top_speed) = match fighter.combat.mode {
            CombatMode::Free if intent.held.has(Button::Jump) => {
                (Some(flight.altitude), HOVER_GAIN, CLIMB_SPEED)
            }
            CombatMode::Free => (rise_to(flight.altitude), HOVER_GAIN, CLIMB_SPEED),
            CombatMode::Windup => {
                let rise = rise_to(flight.altitude + WINDUP_RISE);
                (rise.map(|rise| rise.max(0.0)), HOVER_GAIN, CLIMB_SPEED)
            }
            CombatMode::Charging => {
                let level = fighter.combat.target_level;
                let to_target = body.gravity.height_above(level, body.feet) + SWOOP_ALTITUDE;
                let rise = rise_to(SWOOP_ALTITUDE).map_or(to_target, |rise| rise.max(to_target));
                (Some(rise), SWOOP_GAIN, SWOOP_SPEED)
            }
            CombatMode::Stunned => (rise_to(STUNNED_ALTITUDE), SWOOP_GAIN, CLIMB_SPEED),
        };
        let wanted = (rise.unwrap_or(0.0) * gain).clamp(-top_speed, top_speed);
        let most = top_speed * TICK / RESPONSE_TIME;
        body.vertical_speed += (wanted - body.vertical_speed).clamp(-most, most);
        if body.vertical_speed > 0.0 {
            body.ground = None;
        }
    }
}

/// Metres from the feet down to an object, the terrain or its water. Only objects are limited to `range`.
fn altitude(level: &Level, body: &Body, range: f32, now: u32) -> Option<f32> {
    let over_planet = level.planet_of(body.gravity).map(|planet| {
        let surface = planet.surface_below(body.feet, 0.0);
        (body.feet - surface).dot(body.up)
    });
    let length = over_planet.unwrap_or(range).clamp(0.0, range) + RAY_LIFT;
    let origin = body.feet + body.up * RAY_LIFT;
    let object = level.cast_ray_at_objects(origin, -body.up, length, now.into());
    object.map(|hit| hit.distance - RAY_LIFT).or(over_planet)
}
