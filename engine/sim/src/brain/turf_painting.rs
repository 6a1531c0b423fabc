//! How a turf player paints as it goes: in sweeps within its weapon's reach, or with a charger in long lines.

use super::noise::Noise;
use super::turf_situation::Situation;
use apsis_movement::Intent;
use glam::{Quat, Vec3};

/// Radians of phase a tick, for the sine that sweeps its aim from side to side.
const SWEEP_RATE: f32 = 0.075;
/// The places that it tries in turn: radians at the end of the sweep, and a share of the weapon's reach.
const SWEEP_POINTS: [(f32, f32); 4] = [(0.75, 0.7), (0.9, 0.4), (0.0, 0.25), (-0.9, 0.6)];
/// Their distances vary by this fraction each way.
const DISTANCE_VARIATION: f32 = 0.3;
const DISTANCE_PERIOD_TICKS: u32 = 5;
/// The lines that a charger tries, in radians from its way, each at these shares of its reach.
const LINE_ANGLES: [f32; 5] = [0.0, 0.4, -0.4, 0.9, -0.9];
const LINE_LENGTHS: [f32; 3] = [0.85, 0.55, 0.3];
/// Its way wanders by up to these radians, so that its lines lie side by side.
const LINE_WANDER: f32 = 0.25;
const LINE_PERIOD_TICKS: u32 = 150;
/// On a planet a line is aimed these metres over the ground, to clear its bumps.
const PLANET_LINE_HEIGHT: f32 = 1.5;
/// On the move, a charger swims along each line for these ticks.
const LINE_SWIM_TICKS: u32 = 40;
/// Metres ahead at which it paints itself a puddle to refill in.
const PUDDLE_DISTANCE: f32 = 1.8;
/// On a planet, an aim point with no floor within these metres is not worth the ink.
const AIM_FLOOR_RADIUS: f32 = 2.2;
/// Elsewhere it paints floors from these metres over its feet, to the next many under.
const MAX_FLOOR_RISE: f32 = 1.2;
const MAX_FLOOR_DROP: f32 = 7.0;
/// A line is clear if nothing is in its way until these metres from its end.
const LINE_END_MARGIN: f32 = 1.0;
/// How much it faces along its path while it paints. The aim point's weight is 1.
const PATH_FACING_WEIGHT: f32 = 0.5;

impl Situation<'_> {
    /// Paints toward `forward`, and dives when it needs ink or there is nothing to paint.
    pub(super) fn paint_ground(&self, forward: Vec3) -> Intent {
        let perception = self.perception;
        let movement = self.path_movement;
        if self.can_dive() && (self.needs_ink() || self.is_swimming_a_line()) {
            return self.swim(movement, forward);
        }
        if self.needs_ink() {
            let puddle = perception.feet() + forward * PUDDLE_DISTANCE;
            return self.splash(self.steer(movement, forward), puddle);
        }
        let unclaimed = if perception.has_charger() {
            self.find_line(forward)
        } else {
            self.find_in_sweep(forward)
        };
        let Some(aim) = unclaimed else {
            return self.swim(movement, forward);
        };
        let facing = perception.offset_to(aim).normalize_or_zero() + movement * PATH_FACING_WEIGHT;
        perception.shoot_at(self.steer(movement, facing), aim)
    }

    fn is_swimming_a_line(&self) -> bool {
        let now = self.perception.now();
        let fired_at = self.fighter.loadout.fired_at;
        self.perception.has_charger()
            && self.perception.charge().is_none()
            && self.path_movement != Vec3::ZERO
            && fired_at.is_some_and(|tick| now < tick + LINE_SWIM_TICKS)
    }

    fn find_in_sweep(&self, forward: Vec3) -> Option<Vec3> {
        let perception = self.perception;
        let sweep = libm::sinf(perception.now() as f32 * SWEEP_RATE + perception.actor.id as f32);
        let variation = perception.noise(Noise::PaintDistance, DISTANCE_PERIOD_TICKS);
        let reach = self.reach() * (1.0 + DISTANCE_VARIATION * variation);
        SWEEP_POINTS
            .into_iter()
            .find_map(|(angle, share)| self.unclaimed_floor(forward, sweep * angle, share * reach))
    }

    /// The longest of a few lines that ends on unclaimed floor, in plain view.
    fn find_line(&self, forward: Vec3) -> Option<Vec3> {
        let wander = LINE_WANDER
            * self
                .perception
                .noise(Noise::PaintDistance, LINE_PERIOD_TICKS);
        let lift = if self.perception.is_on_planet() {
            PLANET_LINE_HEIGHT
        } else {
            0.0
        };
        for share in LINE_LENGTHS {
            for angle in LINE_ANGLES {
                if let Some(end) =
                    self.unclaimed_floor(forward, angle + wander, share * self.reach())
                    && self.is_in_view(end)
                {
                    return Some(end + self.perception.up() * lift);
                }
            }
        }
        None
    }

    /// On a planet shots follow the ground, over the horizon.
    fn is_in_view(&self, point: Vec3) -> bool {
        let perception = self.perception;
        let muzzle = perception.actor.muzzle(perception.rules);
        let (direction, distance) = (point - muzzle).normalize_and_length();
        let clear_length = (distance - LINE_END_MARGIN).max(0.0);
        let time = perception.now().into();
        perception.is_on_planet()
            || perception
                .level
                .cast_ray(muzzle, direction, clear_length, time)
                .is_none()
    }

    /// The floor `distance` metres away, `angle` radians to the left, if it takes paint and lacks its team's.
    fn unclaimed_floor(&self, forward: Vec3, angle: f32, distance: f32) -> Option<Vec3> {
        let perception = self.perception;
        let level = perception.level;
        let body = &perception.actor.pawn.body;
        let offset = Quat::from_axis_angle(body.up, angle) * forward * distance;
        if let Some(planet) = level.planet_of(body.gravity) {
            let point =
                planet.surface_below(body.gravity.step_horizontally(body.feet, offset), 0.0);
            let is_unclaimed = !perception.has_friendly_paint(point)
                && perception.has_floor_near(point, AIM_FLOOR_RADIUS);
            return is_unclaimed.then_some(point);
        }
        let time = perception.now().into();
        let above = body.feet + offset + body.up * MAX_FLOOR_RISE;
        let floor = level.cast_ray(above, -body.up, MAX_FLOOR_RISE + MAX_FLOOR_DROP, time)?;
        let owner = perception
            .world
            .paint
            .owner_at(level, floor.solid, floor.point, time);
        let is_unclaimed = floor.distance > 0.0
            && level.paint_surfaces().index_of(floor.solid).is_some()
            && owner != Some(perception.actor.team);
        is_unclaimed.then_some(floor.point)
    }
}
