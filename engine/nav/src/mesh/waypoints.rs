//! The corners of a walk across one region: a path of cells, with its slack pulled out.

use super::nav_mesh::NavMesh;
use super::node::Room;
use apsis_level::Level;
use apsis_movement::Solid;
use glam::Vec3;

/// A corner is cut toward at most this many waypoints ahead.
const MAX_LOOKAHEAD: usize = 12;
/// The floor under a cut corner is tested every so many metres, at up to so many points.
const FLOOR_TEST_SPACING: f32 = 0.5;
const MAX_FLOOR_TESTS: f32 = 48.0;

/// As at tick 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub point: Vec3,
    /// On the way to it.
    pub needs_crouch: bool,
}

impl NavMesh {
    /// From a point on the node `start` to one of the same region. The first point is left out.
    pub(crate) fn waypoints(
        &self,
        level: &Level,
        start: u32,
        from: Vec3,
        to: Vec3,
    ) -> Vec<Waypoint> {
        let Some(region) = self.node(start).region.map(|region| region as usize) else {
            return Vec::new();
        };
        let goal = self.nearest_node_in(region, to);
        let mut slack = Vec::new();
        let mut previous = self.node(start);
        for edge in self.find_path(start, goal) {
            let node = self.node(edge.to);
            let is_terrain = [previous, node]
                .iter()
                .any(|node| matches!(node.solid, Solid::Planet(_)));
            let points = if is_terrain {
                [previous.position, node.position]
            } else {
                let [exit, entry] = previous.closest_points(node);
                [previous.standing_point(exit), node.standing_point(entry)]
            };
            for (point, needs_crouch) in points
                .into_iter()
                .zip([previous.room == Room::Low, edge.needs_crouch])
            {
                if slack
                    .last()
                    .is_none_or(|last: &Waypoint| last.point.distance(point) > 0.05)
                {
                    slack.push(Waypoint {
                        point,
                        needs_crouch,
                    });
                }
            }
            previous = node;
        }
        slack.push(Waypoint {
            point: to,
            needs_crouch: previous.room == Room::Low,
        });

        let mut taut = Vec::new();
        let mut position = from;
        let mut next = 0;
        while next < slack.len() {
            let furthest = (next + MAX_LOOKAHEAD).min(slack.len() - 1);
            let candidates = [furthest, (next + furthest) / 2, (3 * next + furthest) / 4];
            let cut = candidates.into_iter().find(|index| {
                *index > next && self.is_straight_walk(level, region, position, slack[*index].point)
            });
            let waypoint = match cut {
                Some(index) => Waypoint {
                    needs_crouch: false,
                    ..slack[index]
                },
                None => slack[next],
            };
            taut.push(waypoint);
            position = waypoint.point;
            next = cut.unwrap_or(next) + 1;
        }
        taut
    }

    /// Whether a region has floor and room to stand all the way between two of its points.
    pub(crate) fn is_straight_walk(
        &self,
        level: &Level,
        region: usize,
        from: Vec3,
        to: Vec3,
    ) -> bool {
        let tests = (from.distance(to) / FLOOR_TEST_SPACING)
            .ceil()
            .clamp(1.0, MAX_FLOOR_TESTS);
        if !(1..tests as u32)
            .all(|test| self.has_floor_at(region, from.lerp(to, test as f32 / tests)))
        {
            return false;
        }
        let node = self.node(self.nearest_node_in(region, from));
        self.clearance(level, node.solid)
            .room_along([from, to], node.up)
            == Some(Room::Tight)
    }
}
