//! The behaviour of an astronaut in a turf match: paint unclaimed ground, fight, retreat, dive and jump.

use super::noise::Noise;
use super::path_following::StuckTicks;
use super::perception::Perception;
use super::state::Brain;
use super::turf_destination::choose_destination;
use crate::actor::Actor;
use crate::cast::Character;
use crate::fighter::Fighter;
use apsis_level::Difficulty;
use apsis_movement::{Button, Intent};
use glam::{Quat, Vec3};

/// A plan is kept for at least, and at most, these ticks.
const MIN_PLAN_TICKS: u32 = 20;
const MAX_PLAN_TICKS: u32 = 420;
/// Ticks between new plans, and between jumps, while it is stuck.
const STUCK_REPLAN_INTERVAL_TICKS: u32 = 100;
const STUCK_JUMP_INTERVAL_TICKS: u32 = 50;

/// Below this fraction of a tank it goes to refill, and it stays under until it has [`REFILLED_INK`].
const LOW_INK: f32 = 0.08;
const REFILLED_INK: f32 = 0.9;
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

/// Radians of phase a tick, for the sine that sweeps its aim from side to side.
const SWEEP_RATE: f32 = 0.075;
/// The far aim point sweeps by these radians to each side, and the nearer ones by [`WIDE_SWEEP_ANGLE`].
const FAR_SWEEP_ANGLE: f32 = 0.75;
const WIDE_SWEEP_ANGLE: f32 = 0.9;
/// Metres to the far aim point, which varies by [`FAR_AIM_VARIATION`] each way.
const FAR_AIM_DISTANCE: f32 = 11.0;
const FAR_AIM_VARIATION: f32 = 5.0;
const FAR_AIM_PERIOD_TICKS: u32 = 5;
/// Metres to the other aim points: nearer on the same side, straight ahead, and on the opposite side.
const NEAR_AIM_DISTANCE: f32 = 5.5;
const AHEAD_AIM_DISTANCE: f32 = 3.0;
const OPPOSITE_AIM_DISTANCE: f32 = 9.0;
/// Metres ahead at which it paints itself a puddle to refill in.
const PUDDLE_DISTANCE: f32 = 1.8;
/// An aim point with no floor within these metres is not worth the ink.
const AIM_FLOOR_RADIUS: f32 = 2.2;
/// How much it faces along its path while it paints. The aim point's weight is 1.
const PATH_FACING_WEIGHT: f32 = 0.5;

/// How a turf player plays at one difficulty.
struct Settings {
    /// The largest horizontal error of its aim, in radians.
    aim_error: f32,
    /// How far it aims ahead of a running target. 1 would hit.
    lead: f32,
    /// The range at which it picks a fight, as a fraction of its character's sight.
    engage_range: f32,
    /// How many places it compares for its next destination.
    destination_candidates: usize,
    /// Radians a tick.
    turn_rate: f32,
    retreats_when_hurt: bool,
    jumps_in_fights: bool,
}

impl Settings {
    fn of(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self {
                aim_error: 0.2,
                lead: 0.0,
                engage_range: 0.55,
                destination_candidates: 3,
                turn_rate: 0.07,
                retreats_when_hurt: false,
                jumps_in_fights: false,
            },
            Difficulty::Normal => Self {
                aim_error: 0.1,
                lead: 0.4,
                engage_range: 0.75,
                destination_candidates: 8,
                turn_rate: 0.11,
                retreats_when_hurt: true,
                jumps_in_fights: true,
            },
            Difficulty::Hard => Self {
                aim_error: 0.035,
                lead: 0.8,
                engage_range: 0.9,
                destination_candidates: 14,
                turn_rate: 0.16,
                retreats_when_hurt: true,
                jumps_in_fights: true,
            },
        }
    }
}

pub(super) fn think(
    brain: &mut Brain,
    perception: &Perception<'_>,
    character: &Character,
) -> Intent {
    let Some(fighter) = &perception.actor.fighter else {
        return Intent::default();
    };
    let settings = Settings::of(brain.difficulty);
    let stuck = brain.update_stuck_timer(perception, true);
    if should_replan(brain, perception, stuck) {
        let destination = choose_destination(perception, settings.destination_candidates);
        brain.plan_path(perception, destination.unwrap_or(brain.home));
    }
    let step = brain.follow_path(perception);
    let target = brain.update_visible_target(perception, character.sight * settings.engage_range);
    let player = TurfPlayer {
        perception,
        character,
        fighter,
        settings,
        stuck,
        path_movement: perception.throttle(step.offset, step.offset.length()),
    };
    let intent = match target {
        Some(target) => player.fight(target),
        None => player.paint_ground(),
    };
    let dodges = target.is_some() && player.should_dodge();
    perception.with_jump(
        intent,
        step.needs_jump || dodges || stuck.every(STUCK_JUMP_INTERVAL_TICKS),
    )
}

fn should_replan(brain: &Brain, perception: &Perception<'_>, stuck: StuckTicks) -> bool {
    if !perception.is_grounded() {
        return false;
    }
    let Some(plan) = brain.plan else {
        return true;
    };
    let now = perception.now();
    if now <= plan.tick + MIN_PLAN_TICKS {
        return false;
    }
    now > plan.tick + MAX_PLAN_TICKS
        || brain.path.is_empty()
        || stuck.every(STUCK_REPLAN_INTERVAL_TICKS)
}

/// What one tick's decisions are made from.
struct TurfPlayer<'a> {
    perception: &'a Perception<'a>,
    character: &'a Character,
    fighter: &'a Fighter,
    settings: Settings,
    stuck: StuckTicks,
    /// The movement that follows the path.
    path_movement: Vec3,
}

impl TurfPlayer<'_> {
    fn needs_ink(&self) -> bool {
        self.fighter.ink < LOW_INK
            || (self.perception.actor.is_diving() && self.fighter.ink < REFILLED_INK)
    }

    fn can_dive(&self) -> bool {
        self.perception.is_grounded() && self.perception.has_friendly_paint(self.perception.feet())
    }

    fn should_retreat(&self) -> bool {
        let is_hurt = self.fighter.health < RETREAT_HEALTH * self.character.health;
        self.needs_ink() || (is_hurt && self.settings.retreats_when_hurt)
    }

    fn should_dodge(&self) -> bool {
        let perception = self.perception;
        let staggered_tick = perception.now() + DODGE_STAGGER_TICKS * perception.actor.id;
        if !self.settings.jumps_in_fights || !staggered_tick.is_multiple_of(DODGE_INTERVAL_TICKS) {
            return false;
        }
        let grid = perception.nav_mesh();
        grid.nodes_within(perception.feet(), OPEN_GROUND_RADIUS)
            .count()
            > OPEN_GROUND_NODES
    }

    fn fight(&self, target: &Actor) -> Intent {
        let perception = self.perception;
        let (toward, distance) = perception
            .offset_to(target.pawn.body.feet)
            .normalize_and_length();
        let retreats = self.should_retreat();
        let mut movement = if retreats {
            -toward
        } else {
            self.circle_strafe(toward, distance)
        };
        if self.stuck.0 >= COMBAT_STUCK_TICKS || !self.has_floor_along(movement) {
            movement = self.path_movement;
        }
        let intent = perception.steer(movement, toward, self.settings.turn_rate);
        if retreats && self.can_dive() {
            return intent.holding(Button::Dive, false);
        }
        let aim =
            perception.lead_target(target, self.settings.lead) + self.aim_error(toward, distance);
        perception.shoot_at(intent, aim)
    }

    fn circle_strafe(&self, toward: Vec3, distance: f32) -> Vec3 {
        let approach_speed = ((distance - self.character.keep) / SLOWING_DISTANCE).clamp(-1.0, 1.0);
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
        (horizontal + vertical) * distance * self.settings.aim_error
    }

    /// Paints along its path, and dives when it needs ink or there is nothing to paint.
    fn paint_ground(&self) -> Intent {
        let perception = self.perception;
        let movement = self.path_movement;
        let turn_rate = self.settings.turn_rate;
        let unclaimed = if self.needs_ink() && self.can_dive() {
            None
        } else {
            self.find_unclaimed_ground()
        };
        let Some(unclaimed) = unclaimed else {
            return perception
                .steer(movement, movement, turn_rate)
                .holding(Button::Dive, false);
        };
        let facing =
            perception.offset_to(unclaimed).normalize_or_zero() + movement * PATH_FACING_WEIGHT;
        let aim = if self.needs_ink() {
            self.ground_ahead(0.0, PUDDLE_DISTANCE)
        } else {
            unclaimed
        };
        perception.shoot_at(perception.steer(movement, facing, turn_rate), aim)
    }

    /// The first of a few points, swept from side to side, that is floor and lacks its team's paint.
    fn find_unclaimed_ground(&self) -> Option<Vec3> {
        let perception = self.perception;
        let sweep = libm::sinf(perception.now() as f32 * SWEEP_RATE + perception.actor.id as f32);
        let far_distance = FAR_AIM_DISTANCE
            + FAR_AIM_VARIATION * perception.noise(Noise::PaintDistance, FAR_AIM_PERIOD_TICKS);
        for (angle, distance) in [
            (sweep * FAR_SWEEP_ANGLE, far_distance),
            (sweep * WIDE_SWEEP_ANGLE, NEAR_AIM_DISTANCE),
            (0.0, AHEAD_AIM_DISTANCE),
            (sweep * -WIDE_SWEEP_ANGLE, OPPOSITE_AIM_DISTANCE),
        ] {
            let point = self.ground_ahead(angle, distance);
            if !perception.has_friendly_paint(point)
                && perception.has_floor_near(point, AIM_FLOOR_RADIUS)
            {
                return Some(point);
            }
        }
        None
    }

    /// The ground `distance` metres away, `angle` radians to the left of its path.
    fn ground_ahead(&self, angle: f32, distance: f32) -> Vec3 {
        let body = &self.perception.actor.pawn.body;
        let forward = self.path_movement.normalize_or(body.heading);
        let point = body.feet + Quat::from_axis_angle(body.up, angle) * forward * distance;
        match self.perception.level.planet_of(body.gravity) {
            Some(planet) => planet.surface_below(point, 0.0),
            None => point,
        }
    }
}
