//! Places a grid's nodes on a planet's terrain or on the tops of boxes and other shapes.

use super::nodes::{NavGrid, NavNode};
use crate::platform::SamplePlace;
use crate::shape_floors::sample_shape_floors;
use crate::top_face::{TopFace, is_scenery, is_shaped, is_static, static_box};
use apsis_level::{Level, PlanetCollider, Primitive, Stairs};
use apsis_movement::{Cuboid, Feel, Solid};
use apsis_planet::{GroundPoint, fibonacci_sphere};
use glam::{Quat, Vec3};
use std::f32::consts::PI;

/// The spacing is widened to keep to about this many nodes.
const MAX_NODES: f32 = 30_000.0;
const MIN_PLANET_NODES: f32 = 50.0;
const MAX_NODES_PER_BOX_SIDE: f32 = 1000.0;
/// Ground that is less than these metres above the sea is wet.
const SHORE_HEIGHT: f32 = 0.1;
/// The steepness of a wall: the sine of a right angle.
const WALL_STEEPNESS: f32 = 1.0;
/// A point on a box is obstructed if a body put there is pushed this many of its radii away.
const MAX_DISPLACEMENT_RADII: f32 = 0.6;

/// A planet's ground as a walker finds it.
pub(super) struct TerrainSample {
    /// The sine of the slope. Deep water is level, and ground with a box in the way is a wall.
    pub steepness: f32,
    pub is_wet: bool,
}

/// The ground that is straight above or below a point.
pub(super) fn sample_terrain(
    level: &Level,
    planet: &PlanetCollider,
    point: Vec3,
    feel: &Feel,
) -> TerrainSample {
    let GroundPoint {
        radius: ground_radius,
        normal,
    } = planet.terrain.ground(point - planet.center);
    let up = planet.up_at(point);
    let head = planet.center + up * (ground_radius + feel.body.full_height());
    let steepness = if is_near_static_box(level, head, feel.body.radius) {
        WALL_STEEPNESS
    } else if ground_radius < planet.sea_radius - feel.body.float_depth() {
        0.0
    } else {
        normal.cross(up).length()
    };
    TerrainSample {
        steepness,
        is_wet: ground_radius < planet.sea_radius + SHORE_HEIGHT,
    }
}

fn is_near_static_box(level: &Level, point: Vec3, margin: f32) -> bool {
    let probe = Cuboid {
        center: point,
        rotation: Quat::IDENTITY,
        half_extents: Vec3::ZERO,
    };
    let is_near = |solid| match static_box(level, solid) {
        Some(cuboid) => (cuboid.to_local(point).abs() - cuboid.half_extents).max_element() < margin,
        None => {
            is_static(level, solid)
                && is_shaped(level, solid)
                && level.overlaps(solid, 0.0, [point; 2], margin)
        }
    };
    level.solids_near(&probe, margin).into_iter().any(is_near)
}

/// Nodes spread evenly over a planet, with no edges yet.
pub(super) fn sample_planet(
    level: &Level,
    planet: &PlanetCollider,
    feel: &Feel,
    spacing: f32,
) -> NavGrid {
    let median_radius = planet.terrain.radius_covering(0.5).max(planet.sea_radius);
    let area = 4.0 * PI * median_radius * median_radius;
    let count = (area / (spacing * spacing)).clamp(MIN_PLANET_NODES, MAX_NODES);
    let mut nodes = Vec::with_capacity(count as usize);
    for direction in fibonacci_sphere(count as u32) {
        let point = planet.center + direction;
        let TerrainSample { steepness, is_wet } = sample_terrain(level, planet, point, feel);
        nodes.push(NavNode {
            position: planet.surface_below(point, feel.body.float_depth()),
            steepness,
            is_wet,
            region: None,
            edges: Vec::new(),
        });
    }
    NavGrid::from_nodes(nodes, (area / count).sqrt())
}

/// Nodes in rows on the top of each static box, with no edges yet.
pub(super) fn sample_boxes(level: &Level, feel: &Feel, spacing: f32) -> NavGrid {
    let mut faces = Vec::new();
    for (solid, cuboid) in level.cuboids(0.0) {
        if is_static(level, solid) && !is_scenery(level, solid) {
            faces.push((solid, TopFace::of(level, cuboid)));
        }
    }
    let area: f32 = faces.iter().map(|(_, face)| face.area()).sum();
    let spacing = spacing.max((area / MAX_NODES).sqrt());
    let cells_along = |side: f32| (side / spacing).ceil().clamp(1.0, MAX_NODES_PER_BOX_SIDE) as u32;
    let mut nodes = Vec::new();
    for (solid, face) in faces {
        if is_shaped(level, solid) {
            nodes.extend(nodes_on_shape(
                level,
                feel,
                solid,
                &face.cuboid,
                cells_along,
            ));
            continue;
        }
        let [width, depth] = face.size();
        let columns = cells_along(width);
        let rows = cells_along(depth);
        for row in 0..rows {
            for column in 0..columns {
                let point = face.point(cell_center(column, columns), cell_center(row, rows), 1.0);
                if let Some(node) = node_standing_at(level, feel, point) {
                    nodes.push(node);
                }
            }
        }
    }
    NavGrid::from_nodes(nodes, spacing)
}

fn nodes_on_shape(
    level: &Level,
    feel: &Feel,
    solid: Solid,
    cuboid: &Cuboid,
    cells_along: impl Fn(f32) -> u32,
) -> Vec<NavNode> {
    let mut nodes = Vec::new();
    for sample in sample_shape_floors(level, solid, cells_along) {
        if sample.place == SamplePlace::Edge {
            continue;
        }
        let mut node = node_standing_at(level, feel, cuboid.to_world(sample.local));
        // A body that is wider than a tread has room only at its nose.
        if node.is_none()
            && let Primitive::Stairs(count) = level.primitive(solid)
        {
            let stairs = Stairs::new(count, cuboid.half_extents);
            let nose = stairs.nose(stairs.step_at_depth(sample.local.z.into()));
            let point = cuboid.to_world(sample.local.with_z(nose.z as f32));
            node = node_standing_at(level, feel, point);
        }
        nodes.extend(node);
    }
    nodes
}

/// The centre of one of `count` equal cells from -1 to 1.
fn cell_center(index: u32, count: u32) -> f32 {
    (2 * index + 1) as f32 / count as f32 - 1.0
}

/// `None` where a body cannot stand.
fn node_standing_at(level: &Level, feel: &Feel, point: Vec3) -> Option<NavNode> {
    let body = level.place(feel, point, Vec3::X, 0);
    let floor = body.ground?;
    if body.feet.distance(point) >= MAX_DISPLACEMENT_RADII * feel.body.radius {
        return None;
    }
    Some(NavNode {
        position: body.feet,
        steepness: floor.normal.cross(body.up).length(),
        is_wet: false,
        region: None,
        edges: Vec::new(),
    })
}
