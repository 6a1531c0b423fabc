//! Planning a path over the navigation grid, following its waypoints, and noticing when a bot is stuck.

use super::perception::Perception;
use super::state::{Brain, Plan, StuckTimer, Waypoint};
use apsis_nav::{NavEdge, Wall};
use glam::Vec3;

/// Metres along the ground that count as progress, and restart the stuck timer.
const PROGRESS_DISTANCE: f32 = 1.5;
/// A waypoint is reached within this many grid spacings, plus the distance run in [`ARRIVAL_SECONDS`].
const ARRIVAL_SPACINGS: f32 = 0.55;
const ARRIVAL_SECONDS: f32 = 0.06;
/// A waypoint more than this many arrival radii away in space is on another floor, and is not reached.
const SAME_FLOOR_RADII: f32 = 3.0;
/// A bot may cut a corner to any of this many next waypoints.
const MAX_SKIPPED_WAYPOINTS: usize = 8;

/// Where the path leads on this tick.
pub(super) struct PathStep {
    /// Along the ground to the next waypoint.
    pub offset: Vec3,
    pub needs_jump: bool,
}

/// Ticks for which a bot has tried to move and made no progress.
#[derive(Clone, Copy)]
pub(super) struct StuckTicks(pub u32);

impl StuckTicks {
    /// True on the last tick of each `interval_ticks` of being stuck.
    pub fn every(self, interval_ticks: u32) -> bool {
        self.0 % interval_ticks == interval_ticks - 1
    }
}

impl Brain {
    pub(super) fn update_stuck_timer(
        &mut self,
        perception: &Perception<'_>,
        wants_to_move: bool,
    ) -> StuckTicks {
        if !wants_to_move
            || perception.offset_to(self.stuck_timer.position).length() > PROGRESS_DISTANCE
        {
            self.stuck_timer = StuckTimer {
                position: perception.feet(),
                start_tick: perception.now(),
            };
        }
        StuckTicks(perception.now() - self.stuck_timer.start_tick)
    }

    /// Replaces the path. It is left empty if either end is off the grid.
    pub(super) fn plan_path(&mut self, perception: &Perception<'_>, destination: Vec3) {
        self.plan_path_with(perception, destination, |[start, goal]| {
            let edges = perception.nav_mesh().find_path(start, goal);
            edges.into_iter().map(|edge| (edge, None)).collect()
        });
    }

    /// `search` gives the edges between two nodes, each with the wall that it swims up.
    pub(super) fn plan_path_with(
        &mut self,
        perception: &Perception<'_>,
        destination: Vec3,
        search: impl FnOnce([u32; 2]) -> Vec<(NavEdge, Option<Wall>)>,
    ) {
        self.plan = Some(Plan {
            destination,
            tick: perception.now(),
        });
        self.path.clear();
        let grid = perception.nav_mesh();
        let (Some(start), Some(goal)) = (
            grid.nearest_walkable(perception.feet()),
            grid.nearest_walkable(destination),
        ) else {
            return;
        };
        for (edge, wall) in search([start, goal]).into_iter().rev() {
            self.path.push(Waypoint {
                position: grid.position(edge.to),
                needs_jump: edge.is_jump,
                wall,
            });
        }
        self.path.push(Waypoint {
            position: grid.position(start),
            needs_jump: false,
            wall: None,
        });
    }

    /// Heads for the next waypoint, or with none left, straight for the destination.
    pub(super) fn follow_path(&mut self, perception: &Perception<'_>) -> PathStep {
        self.follow_path_with(perception, |_| true)
    }

    /// Only a waypoint whose position `can_be_reached` accepts is passed.
    pub(super) fn follow_path_with(
        &mut self,
        perception: &Perception<'_>,
        can_be_reached: impl Fn(Vec3) -> bool,
    ) -> PathStep {
        self.drop_reached_waypoints(perception, can_be_reached);
        if let Some(waypoint) = self.path.last() {
            return PathStep {
                offset: perception.offset_to(waypoint.position),
                needs_jump: waypoint.needs_jump,
            };
        }
        let destination = self.plan.map_or(perception.feet(), |plan| plan.destination);
        PathStep {
            offset: perception.offset_to(destination),
            needs_jump: false,
        }
    }

    /// Drops the furthest of the next few waypoints that the bot has reached, and all before it.
    fn drop_reached_waypoints(
        &mut self,
        perception: &Perception<'_>,
        can_be_reached: impl Fn(Vec3) -> bool,
    ) {
        let arrival_radius = ARRIVAL_SPACINGS * perception.nav_mesh().spacing
            + ARRIVAL_SECONDS * perception.actor.pawn.body.ground_velocity.length();
        let furthest = self.path.len().saturating_sub(MAX_SKIPPED_WAYPOINTS);
        for index in furthest..self.path.len() {
            let position = self.path[index].position;
            if perception.offset_to(position).length() < arrival_radius
                && position.distance(perception.feet()) < SAME_FLOOR_RADII * arrival_radius
                && can_be_reached(position)
            {
                self.path.truncate(index);
                return;
            }
        }
    }
}
