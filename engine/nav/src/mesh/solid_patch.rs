//! Divides the faces of a box, a shape or a model into cells that can be stood on.

use super::cell::Cell;
use super::clearance::{Clearance, Obstacle};
use super::faces::faces_of;
use super::node::{NavNode, Patch, Room, join};
use super::settings::Detail;
use super::walk_edges::room_between;
use crate::anchored_point::Anchor;
use crate::cancel::CancelCheck;
use apsis_level::{GravityZone, PlanetCollider};
use apsis_movement::{Gravity, Solid};
use glam::Vec3;
use parry3d::bounding_volume::BoundingVolume;
use std::collections::BTreeMap;

/// Past this many nodes a solid's cells are divided no further, which bounds the memory.
const MAX_NODES: usize = 2_000_000;
/// A tiny cell is a fragment of the first node in its cube of half a cell, which keeps up to this many.
const MAX_FRAGMENTS: usize = 24;
/// The moments in a solid's motion at which each face is tried as a floor.
const MOTION_SAMPLES: u32 = 8;
/// A cell that is this many metres wide or less is taken to lie evenly over terrain.
const TERRAIN_CELL_SIZE: f32 = 1.5;

/// Whether all of a cell is floor, none of it, or some.
#[derive(PartialEq)]
enum Share {
    All,
    Some,
    None,
}

/// A cube of space, and roughly which way a cell in it faces.
type Cube = [[i32; 3]; 2];

struct PatchBuilder<'a> {
    clearance: Clearance<'a>,
    solid: Solid,
    /// Those that are near the solid.
    zones: Vec<&'a GravityZone>,
    planets: Vec<&'a PlanetCollider>,
    nodes: Vec<NavNode>,
    /// For each node, the index of the face that it was cut from.
    faces: Vec<usize>,
    /// The node of the first tiny cell in each cube.
    clusters: BTreeMap<Cube, usize>,
    is_cancelled: CancelCheck<'a>,
}

/// If it is cancelled, the result is of no use.
pub(super) fn build_solid_patch(
    clearance: Clearance<'_>,
    solid: Solid,
    is_cancelled: CancelCheck,
) -> Patch {
    let Clearance {
        level, settings, ..
    } = clearance;
    let faces = faces_of(level, solid, &settings.agent);
    let mut builder = PatchBuilder::new(clearance, solid, is_cancelled);
    let mut floors = Vec::new();
    for face in faces.cells.into_iter().filter(|face| settings.covers(face)) {
        let back = faces.is_two_sided.then(|| face.flipped());
        floors.extend(
            [face]
                .into_iter()
                .chain(back)
                .filter(|side| builder.floor_share(side) != Share::None),
        );
    }

    for (index, face) in floors.iter().enumerate() {
        if builder.absorb(face) {
            continue;
        }
        let ignored = (!faces.is_concave).then_some(solid);
        let obstacles = builder.clearance.obstacles_over(face, ignored, 0.0);
        let mut tiles = Vec::new();
        match settings.detail {
            Detail::Adaptive => tiles.push(*face),
            Detail::Even(spacing) => face.tile(spacing, &mut tiles),
        }
        for tile in tiles {
            builder.divide(&tile, &obstacles);
        }
        builder.faces.resize(builder.nodes.len(), index);
    }
    builder.finish()
}

impl<'a> PatchBuilder<'a> {
    fn new(mut clearance: Clearance<'a>, solid: Solid, is_cancelled: CancelCheck<'a>) -> Self {
        let level = clearance.level;
        let mut zones = Vec::new();
        let mut planets = Vec::new();
        if level.is_moving(solid) {
            clearance.rider_of = Some(solid);
        } else if let Some(cuboid) = level.cuboid(solid, 0.0) {
            let reach = cuboid.half_extents.length() + clearance.settings.agent.height();
            let all_zones = level.layout().gravity_zones.iter();
            zones.extend(all_zones.filter(|zone| {
                zone.extent
                    .cuboid()
                    .nearest_point(cuboid.center)
                    .distance(cuboid.center)
                    < reach
            }));
            let all_planets = level.planets().iter();
            planets.extend(all_planets.filter(|planet| {
                planet.center.distance(cuboid.center) < planet.outer_radius() + reach
            }));
        }
        Self {
            clearance,
            solid,
            zones,
            planets,
            nodes: Vec::new(),
            faces: Vec::new(),
            clusters: BTreeMap::new(),
            is_cancelled,
        }
    }

    /// Of a body that stands at a point of a cell.
    fn body_center(&self, cell: &Cell, point: Vec3) -> Vec3 {
        point + cell.normal * (self.clearance.settings.agent.height() / 2.0)
    }

    /// On a solid that moves, it is up at the moment when the cell is most level.
    fn up_on(&self, cell: &Cell) -> Vec3 {
        let level = self.clearance.level;
        let center = self.body_center(cell, cell.center());
        let anchor = Anchor::of_solid(level, self.solid);
        let period = anchor.period_ticks(level);
        let mut best = level.up(center);
        if let (Some(at_start), true) = (level.cuboid(self.solid, 0.0), period > 0) {
            for sample in 1..MOTION_SAMPLES {
                let time = f64::from(period / MOTION_SAMPLES * sample);
                let pose = level.cuboid(self.solid, time).unwrap_or(at_start);
                let up = level.up(pose.to_world(at_start.to_local(center)));
                let up = at_start.rotation * (pose.rotation.conjugate() * up);
                if up.dot(cell.normal) > best.dot(cell.normal) + 1e-3 {
                    best = up;
                }
            }
        }
        best
    }

    fn is_floor(&self, cell: &Cell, up: Vec3) -> bool {
        cell.normal.dot(up) >= self.clearance.settings.agent.min_floor_cos
    }

    /// By its slope under each gravity that may hold on it.
    fn floor_share(&self, cell: &Cell) -> Share {
        let level = self.clearance.level;
        let center = self.body_center(cell, cell.center());
        let gravity = level.gravity_at(center);
        if self.clearance.rider_of.is_some() || (self.zones.is_empty() && !gravity.is_curved()) {
            return if self.is_floor(cell, self.up_on(cell)) {
                Share::All
            } else {
                Share::None
            };
        }
        let mut points = vec![center];
        points.extend(
            cell.corners()
                .iter()
                .map(|corner| self.body_center(cell, *corner)),
        );
        let mut gravities: Vec<_> = points
            .iter()
            .map(|point| level.gravity_at(*point))
            .collect();
        for zone in &self.zones {
            if zone.extent.cuboid().nearest_point(center).distance(center) < cell.radius() {
                gravities.push(Gravity {
                    field: None,
                    direction: zone.direction(),
                });
            }
        }
        gravities.dedup_by_key(|gravity| gravity.direction);
        let mut is_any_floor = false;
        let mut is_all_floor = gravities.len() == 1;
        for gravity in gravities {
            // Under a pull toward a point, a wide cell is most level straight over that.
            let over_center = gravity
                .radial(center)
                .map(|radial| self.body_center(cell, cell.nearest_point(center - radial)));
            for point in points.iter().copied().chain(over_center) {
                let is_floor = self.is_floor(cell, gravity.up_at(point));
                is_any_floor |= is_floor;
                is_all_floor &= is_floor;
            }
        }
        match (is_all_floor, is_any_floor) {
            (true, _) => Share::All,
            (_, true) => Share::Some,
            _ => Share::None,
        }
    }

    /// The least metres that a point is over any planet's ground, or over where a swimmer's feet are.
    fn height_over_terrain(&self, point: Vec3) -> f32 {
        let float_depth = self.clearance.settings.agent.standing.float_depth();
        let heights = self.planets.iter().map(|planet| {
            planet
                .altitude(point)
                .min(float_depth - planet.water_depth(point))
        });
        heights.fold(f32::MAX, f32::min)
    }

    /// `None` unless the cell is tiny.
    fn cube_of(&self, cell: &Cell) -> Option<Cube> {
        let cell_size = self.clearance.settings.min_cell_size();
        let cube_size = cell_size / 2.0;
        if cell.size() > cell_size || cell.area() > cube_size * cube_size / 2.0 {
            return None;
        }
        Some(
            [(cell.center() / cube_size).floor(), cell.normal.round()]
                .map(|vector| vector.as_ivec3().to_array()),
        )
    }

    /// Makes a tiny cell a fragment of a node that is level with it, if there is one. Returns whether there is.
    fn absorb(&mut self, cell: &Cell) -> bool {
        let Some(&index) = self.cube_of(cell).and_then(|cube| self.clusters.get(&cube)) else {
            return false;
        };
        let node = &mut self.nodes[index];
        let is_level = (cell.center() - node.cell.center())
            .dot(node.cell.normal)
            .abs()
            <= self.clearance.settings.agent.step;
        if is_level && node.fragments.len() < MAX_FRAGMENTS {
            node.fragments.push(*cell);
        }
        is_level
    }

    fn divide(&mut self, cell: &Cell, obstacles: &[Obstacle]) {
        let settings = self.clearance.settings;
        if !settings.covers(cell) || (self.is_cancelled)() || self.absorb(cell) {
            return;
        }
        let floor_share = self.floor_share(cell);
        let height = self.height_over_terrain(cell.center());
        let up = self.up_on(cell);
        let obstacles = self.clearance.near(cell, obstacles);
        let is_buried = height < -settings.agent.step - 2.0 * cell.radius();
        if floor_share == Share::None
            || is_buried
            || (floor_share == Share::All && self.clearance.is_covered(cell, up, &obstacles))
        {
            return;
        }
        let meets_terrain = height < settings.agent.step + cell.radius();
        let is_uneven = floor_share == Share::Some
            || !obstacles.is_empty()
            || (meets_terrain && cell.size() > TERRAIN_CELL_SIZE);
        if is_uneven
            && cell.size() > settings.min_cell_size() * 1.001
            && self.nodes.len() < MAX_NODES
        {
            for half in cell.halves() {
                self.divide(&half, &obstacles);
            }
            return;
        }
        if !self.is_floor(cell, up) || height < -settings.agent.step {
            return;
        }
        let room = if !obstacles.is_empty() {
            self.clearance.find_room(cell, up)
        } else if settings.detail == Detail::Adaptive {
            Some((cell.center(), Room::Open))
        } else {
            Some((cell.center(), Room::Tight))
        };
        if let (Some(_), Some(cube)) = (room, self.cube_of(cell)) {
            self.clusters.insert(cube, self.nodes.len());
        }
        self.nodes.extend(room.map(|(position, room)| NavNode {
            position,
            steepness: cell.normal.cross(up).length(),
            is_wet: false,
            region: None,
            edges: Vec::new(),
            solid: self.solid,
            cell: *cell,
            fragments: Vec::new(),
            up,
            room,
        }));
    }

    /// Joins the nodes.
    fn finish(self) -> Patch {
        let agent = &self.clearance.settings.agent;
        let mut patch = Patch::new(self.solid, self.nodes, 0.0);
        for first in (0..patch.nodes.len()).take_while(|_| !(self.is_cancelled)()) {
            let bounds = patch.nodes[first].bounds();
            let touching = bounds.loosened(0.01);
            for second in patch
                .tree
                .overlapping(&bounds.loosened(agent.step.max(agent.widest_seam())))
            {
                let [a, b] = [&patch.nodes[first], &patch.nodes[second]];
                // A face has no seams in it.
                let is_apart =
                    self.faces[first] == self.faces[second] && !touching.intersects(&b.bounds());
                if second > first
                    && !is_apart
                    && let Some(room) = room_between(self.clearance, a, b)
                {
                    join(&mut patch.nodes, [first, second], room == Room::Low);
                }
            }
        }
        patch
    }
}
