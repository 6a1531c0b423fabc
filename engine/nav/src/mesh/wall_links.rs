//! The ways up and down the walls of an even mesh: a drop from any rim, a jump onto a low wall, and a
//! swim up one that takes paint. They are found by rays, so a bot has to notice when one fails.

use super::nav_mesh::NavMesh;
use super::node::NavEdge;
use super::wall::{Wall, WallLink};
use apsis_level::Level;
use apsis_movement::Solid;
use glam::Vec3;

/// A node with this many edges has floor on every side.
const SURROUNDED_EDGES: usize = 8;
/// A wall's height in metres: the least, the most that is jumped, and the most.
const MIN_HEIGHT: f32 = 0.5;
const MAX_JUMP_HEIGHT: f32 = 2.2;
const MAX_HEIGHT: f32 = 8.0;
/// The way over a rim is looked for these metres above it, and out from it.
const PROBE_HEIGHT: f32 = 0.5;
const PROBE_OUTSET: f32 = 0.9;
/// The node at the bottom is within these metres of where that way lands, along the ground and in height.
const MAX_LANDING_DISTANCE: f32 = 1.5;
const MAX_LANDING_RISE: f32 = 0.4;
/// The metres of walking that each way is worth, beyond its length.
const DROP_COST: f32 = 2.0;
const JUMP_COST: f32 = 4.0;
const SWIM_COST: f32 = 5.0;

impl NavMesh {
    /// As [`Self::find_path`], by walls too. An edge comes with the wall that it swims up, if any.
    pub fn find_path_by_walls(
        &self,
        level: &Level,
        [start, goal]: [u32; 2],
        can_swim: bool,
    ) -> Vec<(NavEdge, Option<Wall>)> {
        // They must not depend on what has crumbled when they are first asked for.
        let links = self
            .wall_links
            .get_or_init(|| self.find_wall_links(&level.without(Vec::new())));
        let usable = |node: u32| {
            let from_node = links[node as usize].iter();
            from_node.filter(move |link| can_swim || link.swim.is_none())
        };
        let shortcuts = |node| usable(node).map(|link| (link.edge, link.cost));
        let mut path = Vec::new();
        let mut from = start;
        for edge in self.find_path_with(start, goal, shortcuts) {
            let link = usable(from).find(|link| link.edge == edge);
            path.push((edge, link.and_then(|link| link.swim)));
            from = edge.to;
        }
        path
    }

    fn find_wall_links(&self, level: &Level) -> Vec<Vec<WallLink>> {
        let mut links = vec![Vec::new(); self.nodes.len()];
        for top in self.node_indices() {
            let node = self.node(top);
            if matches!(node.solid, Solid::Planet(_)) || node.edges.len() >= SURROUNDED_EDGES {
                continue;
            }
            for side in node.cell.sides() {
                let Some((bottom, wall)) = wall_under(self, level, top, side) else {
                    continue;
                };
                let length = node.position.distance(self.position(bottom));
                let link = |to, is_jump, cost: f32, swim| WallLink {
                    edge: NavEdge {
                        to,
                        is_jump,
                        needs_crouch: false,
                    },
                    cost: length + cost,
                    swim,
                };
                links[top as usize].push(link(bottom, false, DROP_COST, None));
                if wall.foot.distance(wall.rim) <= MAX_JUMP_HEIGHT {
                    links[bottom as usize].push(link(top, true, JUMP_COST, None));
                } else if wall.can_be_swum(level) {
                    links[bottom as usize].push(link(top, false, SWIM_COST, Some(wall)));
                }
            }
        }
        links
    }
}

/// The wall that falls from one side of a node's cell, and the node at its foot.
fn wall_under(
    mesh: &NavMesh,
    level: &Level,
    top: u32,
    [from, to]: [Vec3; 2],
) -> Option<(u32, Wall)> {
    let node = mesh.node(top);
    let up = node.up;
    let normal = (to - from).cross(up).try_normalize()?;
    let rim = from.midpoint(to);
    let inside = node.position + up * PROBE_HEIGHT;
    let outside = rim + up * PROBE_HEIGHT + normal * PROBE_OUTSET;
    let (direction, distance) = (outside - inside).normalize_and_length();
    if level
        .cast_ray_at_objects(inside, direction, distance, 0.0)
        .is_some()
    {
        return None;
    }
    let floor = level.cast_ray_at_objects(outside, -up, PROBE_HEIGHT + MAX_HEIGHT, 0.0)?;
    let bottom = mesh.nearest_walkable(floor.point)?;
    let offset = mesh.position(bottom) - floor.point;
    let is_landing = floor.distance > PROBE_HEIGHT + MIN_HEIGHT
        && offset.length() < MAX_LANDING_DISTANCE
        && offset.dot(up).abs() < MAX_LANDING_RISE
        && offset.dot(normal) > mesh.settings.agent.radius() - PROBE_OUTSET;
    let foot = floor.point - normal * PROBE_OUTSET;
    is_landing.then_some((bottom, Wall { foot, rim, normal }))
}
