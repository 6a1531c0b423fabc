//! How a turf player fights: it swims into its weapon's reach, circles there, and retreats when it must.

use super::noise::Noise;
use super::turf_situation::Situation;
use crate::actor::Actor;
use apsis_movement::Intent;
use glam::Vec3;

/// The fraction of its health below which it retreats.
const RETREAT_HEALTH: f32 = 0.35;

/// Metres off its preferred distance from which it closes in, or backs off, at top speed.
const SLOWING_DISTANCE: f32 = 4.0;
const STRAFE_PERIOD_TICKS: u32 = 45;
/// It leaves its path in a fight only if there is floor at each of these metres along the new direction.
const FLOOR_PROBE_DISTANCES: [f32; 2] = [2.0, 4.5];
const FLOOR_PROBE_RADIUS: f32 = 1.7;
/// Stuck for these ticks in a fight, it returns to its path.
const COMBAT_STUCK_TICKS: u32 = 40;
const HORIZONTAL_AIM_PERIOD_TICKS: u32 = 14;
const VERTICAL_AIM_PERIOD_TICKS: u32 = 17;
/// The vertical error of its aim, as a fraction of the horizontal.
const VERTICAL_AIM_ERROR: f32 = 0.4;

/// Ticks between jumps in a fight, and by which each actor's are offset from the last one's.
const DODGE_INTERVAL_TICKS: u32 = 170;
const DODGE_STAGGER_TICKS: u32 = 31;
/// It jumps in a fight only in the open: with more than [`OPEN_GROUND_NODES`] within these metres.
const OPEN_GROUND_RADIUS: f32 = 7.0;
const OPEN_GROUND_NODES: usize = 30;

/// A charger has a sight, which leaves this fraction of the error of its aim.
const CHARGER_AIM_ERROR: f32 = 0.75;
/// It goes after an enemy who is out of reach by up to these metres, and within the next many of its height.
const CHASE_DISTANCE: f32 = 9.0;
const CHASE_RISE: f32 = 2.0;
/// It swims at such an enemy if its paint lies these metres ahead.
const CHASE_PAINT_DISTANCE: f32 = 1.5;
/// It also swims closer between shots, while more than these ticks are left until the next.
const RELOADING_TICKS: u32 = 6;

impl Situation<'_> {
    fn should_retreat(&self) -> bool {
        let is_hurt = self.fighter.health < RETREAT_HEALTH * self.character.health;
        self.needs_ink() || (is_hurt && self.skill.retreats_when_hurt)
    }

    pub(super) fn should_dodge(&self) -> bool {
        let perception = self.perception;
        let staggered_tick = perception.now() + DODGE_STAGGER_TICKS * perception.actor.id;
        if !self.skill.jumps_in_fights || !staggered_tick.is_multiple_of(DODGE_INTERVAL_TICKS) {
            return false;
        }
        let grid = perception.nav_mesh();
        grid.nodes_within(perception.feet(), OPEN_GROUND_RADIUS)
            .count()
            > OPEN_GROUND_NODES
    }

    pub(super) fn is_worth_fighting(&self, target: &Actor) -> bool {
        let feet = target.pawn.body.feet;
        let beyond_reach = self.perception.offset_to(feet).length() - self.reach();
        let is_level = self.perception.rise_to(feet).abs() < CHASE_RISE;
        beyond_reach < 0.0 || (is_level && beyond_reach < CHASE_DISTANCE)
    }

    pub(super) fn fight(&self, target: &Actor) -> Intent {
        let perception = self.perception;
        let (toward, distance) = perception
            .offset_to(target.pawn.body.feet)
            .normalize_and_length();
        // A charge that has begun is seen through.
        let retreats = self.should_retreat() && perception.charge().is_none();
        let is_reloading = self.fighter.loadout.ready_at > perception.now() + RELOADING_TICKS;
        let closes_in = is_reloading && !perception.has_charger() && distance > self.character.keep;
        let chases = closes_in || distance > self.reach();
        let mut movement = if retreats {
            -toward
        } else if chases {
            toward
        } else {
            self.circle_strafe(toward, distance)
        };
        if self.stuck.0 >= COMBAT_STUCK_TICKS || !self.has_floor_along(movement) {
            movement = self.path_movement;
        }
        let ahead = perception.feet() + movement * CHASE_PAINT_DISTANCE;
        if self.can_dive() && (retreats || (chases && perception.has_friendly_paint(ahead))) {
            return self.swim(movement, toward);
        }
        let aim =
            perception.lead_target(target, self.skill.lead) + self.aim_error(toward, distance);
        perception.shoot_at(self.steer(movement, toward), aim)
    }

    /// A charger gives ground, and takes none.
    fn circle_strafe(&self, toward: Vec3, distance: f32) -> Vec3 {
        let max_approach = if self.perception.has_charger() {
            0.0
        } else {
            1.0
        };
        let approach_speed =
            ((distance - self.character.keep) / SLOWING_DISTANCE).clamp(-1.0, max_approach);
        let side = self
            .perception
            .noise(Noise::Strafe, STRAFE_PERIOD_TICKS)
            .signum();
        toward * approach_speed + toward.cross(self.perception.up()) * side
    }

    /// False where a movement leads off an edge or into a wall.
    fn has_floor_along(&self, movement: Vec3) -> bool {
        let direction = movement.normalize_or_zero();
        FLOOR_PROBE_DISTANCES.into_iter().all(|distance| {
            let probe = self.perception.feet() + direction * distance;
            self.perception.has_floor_near(probe, FLOOR_PROBE_RADIUS)
        })
    }

    fn aim_error(&self, toward: Vec3, distance: f32) -> Vec3 {
        let perception = self.perception;
        let up = perception.up();
        let horizontal =
            toward.cross(up) * perception.noise(Noise::AimHorizontal, HORIZONTAL_AIM_PERIOD_TICKS);
        let vertical = up
            * perception.noise(Noise::AimVertical, VERTICAL_AIM_PERIOD_TICKS)
            * VERTICAL_AIM_ERROR;
        let steadiness = if perception.has_charger() {
            CHARGER_AIM_ERROR
        } else {
            1.0
        };
        (horizontal + vertical) * distance * self.skill.aim_error * steadiness
    }
}
