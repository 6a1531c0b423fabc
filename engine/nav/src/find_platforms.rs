//! Divides a level's solids into platforms.

use super::platform::{FloorSample, Platform, SamplePlace};
use super::shape_floors::{sample_shape_floors, samples_along};
use super::top_face::{TopFace, is_scenery, is_shaped, is_static, static_box};
use apsis_level::Level;
use apsis_movement::{RayIntersection, Solid};
use glam::Vec3;
use std::collections::BTreeSet;

/// Top faces that lie in one plane and come within these metres are one floor.
const MAX_SEAM_WIDTH: f32 = 0.05;
/// Two faces lie in one plane if the cosine between their normals is above this.
const COPLANAR_COSINE: f32 = 0.995;

/// Whether a top face is covered is tested at a square of points this many to a side.
const COVER_SAMPLES_PER_SIDE: u8 = 5;
/// The outer points lie at this fraction of the way from the face's centre to its edge.
const COVER_SAMPLE_EXTENT: f32 = 0.96;
/// A model covers a point if it has a triangle within these metres above it.
const COVER_RAY_LENGTH: f32 = 5.0;

/// A model's floors are found with a square of downward rays this many to a side.
const FLOOR_RAYS_PER_SIDE: usize = 24;
/// They start just above its box: this many half heights from its centre.
const FLOOR_RAY_START: f32 = 1.01;
/// A triangle is a floor if the cosine of its slope is above this.
const MIN_FLOOR_COSINE: f32 = 0.7;
/// A sample is away from edges if, this many cells off in each direction, the floor is within [`SAME_FLOOR_HEIGHT`] metres.
const EDGE_MARGIN_CELLS: usize = 2;
const SAME_FLOOR_HEIGHT: f32 = 0.5;

/// Boxes and models first, then planets, then the goal.
pub(crate) fn find_platforms(level: &Level) -> Vec<Platform> {
    let mut unassigned = BTreeSet::new();
    for (solid, _) in level.cuboids(0.0) {
        if !is_scenery(level, solid) && !is_covered(level, solid) {
            unassigned.insert(solid);
        }
    }
    let mut platforms = Vec::new();
    while let Some(seed) = unassigned.pop_first() {
        let mut platform = Platform::new(level, flood_fill_floor(level, seed, &mut unassigned));
        platform.floor_samples = if is_shaped(level, seed) {
            sample_shape_floors(level, seed, samples_along)
        } else {
            sample_model_floors(level, seed)
        };
        platforms.push(platform);
    }
    for index in 0..level.planets().len() {
        platforms.push(Platform::new(level, vec![Solid::Planet(index)]));
    }
    if level.layout().goal.is_some() {
        platforms.push(Platform::new(level, Vec::new()));
    }
    platforms
}

/// Takes out of `unassigned` all that make one floor with `seed`, and returns the floor's solids, sorted.
fn flood_fill_floor(level: &Level, seed: Solid, unassigned: &mut BTreeSet<Solid>) -> Vec<Solid> {
    let mut floor = vec![seed];
    let mut visited = 0;
    while let Some(&solid) = floor.get(visited) {
        visited += 1;
        let Some(cuboid) = level.cuboid(solid, 0.0) else {
            continue;
        };
        for neighbor in level.solids_near(&cuboid, MAX_SEAM_WIDTH) {
            if unassigned.contains(&neighbor) && are_one_floor(level, solid, neighbor) {
                unassigned.remove(&neighbor);
                floor.push(neighbor);
            }
        }
    }
    floor.sort();
    floor
}

fn are_one_floor(level: &Level, first: Solid, second: Solid) -> bool {
    let (Some(first_box), Some(second_box)) = (static_box(level, first), static_box(level, second))
    else {
        return false;
    };
    let cosine = TopFace::of(level, first_box)
        .normal()
        .dot(TopFace::of(level, second_box).normal());
    if cosine <= COPLANAR_COSINE {
        return false;
    }
    let first = Platform::new(level, vec![first]);
    let second = Platform::new(level, vec![second]);
    let [on_first, on_second] = first.closest_points(&second, level, 0, 0);
    on_first
        .position_at(level, 0)
        .distance(on_second.position_at(level, 0))
        < MAX_SEAM_WIDTH
}

/// Whether other solids stand on all of its top, as on the lower boxes of a stack.
fn is_covered(level: &Level, solid: Solid) -> bool {
    let Some(cuboid) = level.cuboid(solid, 0.0) else {
        return false;
    };
    if !is_static(level, solid) || is_shaped(level, solid) {
        return false;
    }
    let up = level.up(cuboid.center);
    let mut neighbors = level.solids_near(&cuboid, 2.0 * MAX_SEAM_WIDTH);
    neighbors.retain(|neighbor| *neighbor != solid && is_static(level, *neighbor));
    let face = TopFace::of(level, cuboid);
    let step = 2.0 * COVER_SAMPLE_EXTENT / f32::from(COVER_SAMPLES_PER_SIDE - 1);
    for row in 0..COVER_SAMPLES_PER_SIDE {
        for column in 0..COVER_SAMPLES_PER_SIDE {
            let u = f32::from(column) * step - COVER_SAMPLE_EXTENT;
            let v = f32::from(row) * step - COVER_SAMPLE_EXTENT;
            let just_above = face.point(u, v, 1.0) + up * 2.0 * MAX_SEAM_WIDTH;
            if !neighbors
                .iter()
                .any(|neighbor| covers(level, *neighbor, just_above, up))
            {
                return false;
            }
        }
    }
    true
}

fn covers(level: &Level, solid: Solid, point: Vec3, up: Vec3) -> bool {
    let Some(cuboid) = level.cuboid(solid, 0.0) else {
        return false;
    };
    if !level
        .primitive(solid)
        .contains(cuboid.half_extents, cuboid.to_local(point))
    {
        return false;
    }
    match level.collision_mesh(solid) {
        Some((mesh, world_from_mesh)) => mesh
            .cast_ray(world_from_mesh, point, up, COVER_RAY_LENGTH)
            .is_some(),
        None => true,
    }
}

/// Casts a grid of rays down on a model. Empty for any other solid.
fn sample_model_floors(level: &Level, solid: Solid) -> Vec<FloorSample> {
    let (Some((mesh, world_from_mesh)), Some(cuboid)) =
        (level.collision_mesh(solid), level.cuboid(solid, 0.0))
    else {
        return Vec::new();
    };
    let face = TopFace::of(level, cuboid);
    let down = -face.normal();
    let cell_center = |index: usize| (index as f32 + 0.5) / FLOOR_RAYS_PER_SIDE as f32 * 2.0 - 1.0;
    let mut floors = [[None; FLOOR_RAYS_PER_SIDE]; FLOOR_RAYS_PER_SIDE];
    for (row, cells) in floors.iter_mut().enumerate() {
        for (column, cell) in cells.iter_mut().enumerate() {
            let origin = face.point(cell_center(column), cell_center(row), FLOOR_RAY_START);
            if let Some(RayIntersection { distance, normal }) =
                mesh.cast_ray(world_from_mesh, origin, down, f32::MAX)
                && normal.dot(down).abs() > MIN_FLOOR_COSINE
            {
                *cell = Some(cuboid.to_local(origin + down * distance));
            }
        }
    }
    let mut samples = Vec::new();
    for (row, cells) in floors.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            if let Some(local) = *cell {
                let place = if is_surrounded(&floors, row, column, face.axis, local[face.axis]) {
                    SamplePlace::Inner
                } else {
                    SamplePlace::NearEdge
                };
                samples.push(FloorSample { local, place });
            }
        }
    }
    samples
}

/// What each ray found, by row and column, in the frame of the model's box.
type FloorGrid = [[Option<Vec3>; FLOOR_RAYS_PER_SIDE]; FLOOR_RAYS_PER_SIDE];

/// Whether the floor goes on at `height` on all four sides of a cell.
fn is_surrounded(
    floors: &FloorGrid,
    row: usize,
    column: usize,
    up_axis: usize,
    height: f32,
) -> bool {
    let interior = EDGE_MARGIN_CELLS..FLOOR_RAYS_PER_SIDE - EDGE_MARGIN_CELLS;
    if !interior.contains(&row) || !interior.contains(&column) {
        return false;
    }
    let neighbors = [
        floors[row][column - EDGE_MARGIN_CELLS],
        floors[row][column + EDGE_MARGIN_CELLS],
        floors[row - EDGE_MARGIN_CELLS][column],
        floors[row + EDGE_MARGIN_CELLS][column],
    ];
    neighbors.into_iter().all(|neighbor| {
        neighbor.is_some_and(|floor| (floor[up_axis] - height).abs() < SAME_FLOOR_HEIGHT)
    })
}
