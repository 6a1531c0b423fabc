//! Spreads cells evenly over a planet, and joins them.
//!
//! Generated stages are placed on these nodes, so a saved seed depends on their places and their order.

use super::cell::Cell;
use super::clearance::{Clearance, Obstacle};
use super::node::{NavNode, Patch, Room, join};
use super::point_index::PointIndex;
use apsis_level::PlanetCollider;
use apsis_movement::Solid;
use apsis_planet::{GroundPoint, fibonacci_sphere};
use glam::Vec3;
use std::f32::consts::PI;

/// The spacing is widened or narrowed to keep within these counts.
const MIN_NODES: f32 = 50.0;
const MAX_NODES: f32 = 30_000.0;
/// Ground that is less than these metres above the sea is wet.
const SHORE_HEIGHT: f32 = 0.1;
/// The steepness of a wall: the sine of a right angle.
const WALL_STEEPNESS: f32 = 1.0;
/// Metres over the ground at which a landmark's inside is looked for.
const LANDMARK_PROBE_HEIGHT: f32 = 0.5;
/// Nodes within this many cells are neighbours, which takes in the diagonals.
const NEIGHBOR_CELLS: f32 = 1.55;
/// The fractions of the way along an edge at which the ground is tested.
const EDGE_PROBES: [f32; 3] = [0.25, 0.5, 0.75];
/// The share of a cell's size by which the ground may leave its plane.
const UNEVENNESS: f32 = 0.2;

struct Ground {
    feet: Vec3,
    normal: Vec3,
    up: Vec3,
    /// The sine of the slope. Deep water is level, and harmful ground counts as a wall.
    steepness: f32,
    is_wet: bool,
}

struct TerrainBuilder<'a> {
    clearance: Clearance<'a>,
    index: usize,
    planet: &'a PlanetCollider,
    /// Its own gravity holds all over it.
    is_undisturbed: bool,
    nodes: Vec<NavNode>,
    /// For each node, the metres to its neighbours.
    sizes: Vec<f32>,
}

pub(super) fn build_terrain_patch(clearance: Clearance<'_>, index: usize) -> Patch {
    let level = clearance.level;
    let planet = &level.planets()[index];
    let median_radius = planet.terrain.radius_covering(0.5).max(planet.sea_radius);
    let area = 4.0 * PI * median_radius * median_radius;
    let wanted = clearance.settings.terrain_spacing();
    let count = (area / (wanted * wanted)).clamp(MIN_NODES, MAX_NODES);
    let spacing = (area / count).sqrt();
    let mut builder = TerrainBuilder {
        clearance,
        index,
        planet,
        is_undisturbed: level.layout().gravity_zones.is_empty()
            && level.world_gravity_at(planet.center).is_curved(),
        nodes: Vec::with_capacity(count as usize),
        sizes: Vec::new(),
    };
    // The ground under the bounds or over them, at any height.
    let is_wanted = |direction: &Vec3| {
        clearance.settings.bounds.is_none_or(|bounds| {
            let abreast = planet.center + *direction * planet.center.distance(bounds.center());
            abreast.distance(bounds.center()) < bounds.half_extents().length()
        })
    };
    for direction in fibonacci_sphere(count as u32).filter(is_wanted) {
        let ground = builder.ground_at(planet.center + direction);
        let cell = Cell::square(ground.feet, ground.normal, spacing);
        let obstacles = clearance.obstacles_over(&cell, None, UNEVENNESS * spacing);
        builder.divide(&ground, spacing, &obstacles);
    }
    builder.add_edges(spacing);
    Patch::new(Solid::Planet(index), builder.nodes, spacing)
}

impl TerrainBuilder<'_> {
    /// Straight above or below a point.
    fn ground_at(&self, point: Vec3) -> Ground {
        let planet = self.planet;
        let capsule = self.clearance.settings.agent.standing;
        let GroundPoint { radius, normal } = planet.terrain.ground(point - planet.center);
        let outward = planet.up_at(point);
        let feet = planet.surface_below(point, capsule.float_depth());
        let water_radius = planet.water_radius(point);
        let is_afloat = radius < water_radius - capsule.float_depth();
        let normal = if is_afloat { outward } else { normal };
        let up = if self.is_undisturbed {
            outward
        } else {
            self.clearance
                .level
                .up(feet + outward * (capsule.full_height() / 2.0))
        };
        let steepness = if normal.dot(up) > 0.0 && !self.is_near_harm(feet) {
            normal.cross(up).length()
        } else {
            WALL_STEEPNESS
        };
        Ground {
            feet,
            normal,
            up,
            steepness,
            is_wet: radius < water_radius + SHORE_HEIGHT,
        }
    }

    /// Whether there is harmful water or lava at a point, or closer than a way may come to it.
    fn is_near_harm(&self, feet: Vec3) -> bool {
        if !self.planet.has_harm() {
            return false;
        }
        let clearance = self.clearance.settings.trigger_clearance();
        let (east, north) = self.planet.up_at(feet).any_orthonormal_pair();
        let level = self.clearance.level;
        let float_depth = self.clearance.settings.agent.standing.float_depth();
        [Vec3::ZERO, east, -east, north, -north]
            .into_iter()
            .any(|way| {
                level.harm_at(
                    self.planet
                        .surface_below(feet + way * clearance, float_depth),
                ) > 0.0
            })
    }

    fn divide(&mut self, ground: &Ground, size: f32, obstacles: &[Obstacle]) {
        let clearance = self.clearance;
        let cell = Cell::square(ground.feet, ground.normal, size);
        let obstacles = clearance.near(&cell, obstacles);
        let mut node = NavNode {
            position: ground.feet,
            steepness: ground.steepness,
            is_wet: ground.is_wet,
            region: None,
            edges: Vec::new(),
            solid: Solid::Planet(self.index),
            cell,
            fragments: Vec::new(),
            up: ground.up,
            room: Room::Open,
        };
        if !obstacles.is_empty() {
            if size > 1.5 * clearance.settings.min_cell_size() {
                for corner in cell.corners() {
                    self.divide(
                        &self.ground_at(corner.midpoint(ground.feet)),
                        size / 2.0,
                        &obstacles,
                    );
                }
                return;
            }
            match clearance.find_room(&cell, ground.up) {
                Some((position, room)) => {
                    node.position = self.ground_at(position).feet;
                    node.room = room;
                }
                None => node.steepness = WALL_STEEPNESS,
            }
        }
        if clearance
            .level
            .is_inside_landmark(node.position + node.up * LANDMARK_PROBE_HEIGHT, node.up)
        {
            node.steepness = WALL_STEEPNESS;
        }
        self.nodes.push(node);
        self.sizes.push(size);
    }

    fn add_edges(&mut self, spacing: f32) {
        let max_steepness = self.clearance.settings.agent.max_steepness;
        let index = PointIndex::new(self.nodes.iter().map(|node| node.position), spacing);
        for first in 0..self.nodes.len() {
            if self.nodes[first].steepness > max_steepness {
                continue;
            }
            let size = self.sizes[first];
            let position = self.nodes[first].position;
            for second in index
                .within(position, NEIGHBOR_CELLS * size)
                .map(|index| index as usize)
            {
                // Each pair is tested once: from the larger, or else from the first.
                let is_its_turn =
                    size > self.sizes[second] || (size == self.sizes[second] && second > first);
                let range = NEIGHBOR_CELLS * f32::midpoint(size, self.sizes[second]);
                let other = &self.nodes[second];
                if is_its_turn
                    && other.steepness <= max_steepness
                    && (size == self.sizes[second] || other.position.distance(position) <= range)
                    && let Some(room) = self.room_between(&self.nodes[first], other)
                {
                    join(&mut self.nodes, [first, second], room == Room::Low);
                }
            }
        }
    }

    fn room_between(&self, from: &NavNode, to: &NavNode) -> Option<Room> {
        let max_steepness = self.clearance.settings.agent.max_steepness;
        let [start, end] = [from.position, to.position];
        let up = if self.is_undisturbed {
            self.planet.up_at(start)
        } else {
            from.up
        };
        let is_gentle =
            |fraction| self.ground_at(start.lerp(end, fraction)).steepness <= max_steepness;
        if (end - start).normalize_or_zero().dot(up).abs() > max_steepness
            || !EDGE_PROBES.into_iter().all(is_gentle)
        {
            return None;
        }
        if from.room == Room::Open && to.room == Room::Open {
            return Some(Room::Open);
        }
        self.clearance.room_along([start, end], up)
    }
}
