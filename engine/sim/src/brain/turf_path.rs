//! A turf player's path, which goes up and down walls, and so from floor to floor.

use super::path_following::PathStep;
use super::perception::Perception;
use super::state::Brain;
use apsis_movement::MoveKind;
use apsis_nav::Wall;
use glam::Vec3;

/// A waypoint is on the bot's floor within these metres of height.
const SAME_FLOOR_RISE: f32 = 0.8;
/// It has lost its path if the next waypoint is further than this, in metres.
const LOST_DISTANCE: f32 = 9.0;
/// Or if it would have to get this much higher, in metres, than a ramp of this slope would take it.
const LOST_RISE: f32 = 1.3;
const LOST_SLOPE: f32 = 0.5;

impl Brain {
    pub(super) fn plan_path_by_walls(&mut self, perception: &Perception<'_>, destination: Vec3) {
        let rules = perception.rules;
        let paints = perception
            .equipped_weapon()
            .is_some_and(|weapon| weapon.splat > 0.0);
        let swims =
            rules.cast.ink.wall_swim_speed().is_some() || rules.feel.has(MoveKind::WallSwim);
        self.plan_path_with(perception, destination, |ends| {
            let grid = perception.nav_mesh();
            grid.find_path_by_walls(perception.level, ends, paints && swims)
        });
    }

    /// A waypoint at the top of a wall, or under a bridge, is not passed from the other floor.
    pub(super) fn follow_path_by_walls(&mut self, perception: &Perception<'_>) -> PathStep {
        let is_on_wall = perception.actor.pawn.body.moves.is_gripping;
        self.follow_path_with(perception, |position| {
            let rise = perception.rise_to(position);
            let is_on_floor = if perception.is_grounded() {
                rise.abs() < SAME_FLOOR_RISE
            } else {
                rise < 0.0 && !is_on_wall
            };
            is_on_floor || perception.is_on_planet()
        })
    }

    /// The wall that its path goes up next.
    pub(super) fn wall_ahead(&self) -> Option<Wall> {
        self.path.last()?.wall
    }

    /// As after a fight, or a fall.
    pub(super) fn has_lost_its_path(&self, perception: &Perception<'_>) -> bool {
        let Some(waypoint) = self.path.last().filter(|_| perception.is_grounded()) else {
            return false;
        };
        let distance = perception.offset_to(waypoint.position).length();
        let is_on_another_floor = match waypoint.wall {
            Some(wall) => perception.rise_to(wall.foot).abs() > LOST_RISE,
            None if waypoint.needs_jump || perception.is_on_planet() => false,
            None => perception.rise_to(waypoint.position) > LOST_RISE + LOST_SLOPE * distance,
        };
        is_on_another_floor || distance > LOST_DISTANCE
    }
}
