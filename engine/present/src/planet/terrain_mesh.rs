//! Builds a planet's mesh from its terrain patches, with crack-free levels of detail.

use apsis_planet::{Patch, RadiusRange, Terrain};
use apsis_scene::{Aabb, Sphere, TERRAIN_LODS, TerrainChunk, TerrainMesh, TerrainVertex};
use glam::Vec3;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

/// The share of a planet's surface that lies under the radius of typical ground.
pub(super) const MEAN_RADIUS_QUANTILE: f32 = 0.4;

/// The mesh has the same triangles that bodies collide with. `None` if it was cancelled.
pub fn terrain_mesh(
    terrain: &Terrain,
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<TerrainMesh> {
    let patches = terrain.patches(cancelled)?;
    let vertex_count = patches.iter().map(|patch| patch.positions.len()).sum();
    let mut vertices = vec![TerrainVertex::default(); vertex_count];

    // Each patch fills its own slice of the vertices, in parallel.
    let mut slices = Vec::with_capacity(patches.len());
    let mut remaining = &mut vertices[..];
    for patch in &patches {
        let (slice, rest) = remaining.split_at_mut(patch.positions.len());
        slices.push(slice);
        remaining = rest;
    }
    let spheres: Vec<Sphere> = patches
        .par_iter()
        .zip(slices)
        .map(|(patch, slice)| {
            if cancelled() {
                return None;
            }
            fill_vertices(terrain, patch, slice);
            Some(bounding_sphere(&patch.positions))
        })
        .collect::<Option<_>>()?;

    let shape = terrain.shape();
    let mean_radius = terrain.radius_covering(MEAN_RADIUS_QUANTILE);
    let mut mesh = TerrainMesh {
        vertices,
        min_radius: f32::MAX,
        max_radius: 0.0,
        mean_radius,
        cell_size: FRAC_PI_2 * mean_radius / (shape.resolution.max(2) - 1) as f32,
        smooth: shape.smooth,
        ..TerrainMesh::default()
    };
    let mut lods_by_size = BTreeMap::new();
    let mut first_vertex = 0;
    for (patch, sphere) in patches.iter().zip(spheres) {
        let lods = lods_by_size
            .entry((patch.width, patch.positions.len()))
            .or_insert_with(|| append_lods(patch, &mut mesh.indices));
        let RadiusRange {
            lowest: min_radius,
            highest: max_radius,
        } = patch.radii;
        mesh.chunks.push(TerrainChunk {
            first_vertex,
            lods: lods.clone(),
            face: patch.origin.face as u32,
            center: sphere.center,
            radius: sphere.radius,
            min_radius,
        });
        first_vertex += patch.positions.len() as u32;
        mesh.min_radius = mesh.min_radius.min(min_radius);
        mesh.max_radius = mesh.max_radius.max(max_radius);
    }
    Some(mesh)
}

fn fill_vertices(terrain: &Terrain, patch: &Patch, vertices: &mut [TerrainVertex]) {
    let smooth = terrain.shape().smooth;
    let directions = patch.positions.iter().map(|position| position.normalize());
    for (index, border_noise) in terrain.border_noise(directions).enumerate() {
        let normal = if smooth {
            terrain.normal(patch.grid_point(index))
        } else {
            Vec3::ZERO
        };
        let packed = (normal.extend(border_noise) * 127.0).to_array();
        vertices[index] = TerrainVertex {
            position: patch.positions[index],
            normal_and_border_noise: packed.map(|component| component as i8),
        };
    }
}

fn bounding_sphere(points: &[Vec3]) -> Sphere {
    let center = Aabb::from_points(points.iter().copied()).center();
    let distances_squared = points.iter().map(|point| point.distance_squared(center));
    Sphere {
        center,
        radius: distances_squared.fold(0.0, f32::max).sqrt(),
    }
}

/// Appends the indices of each of a patch's levels of detail, and returns their ranges.
fn append_lods(patch: &Patch, indices: &mut Vec<u16>) -> [Range<u32>; TERRAIN_LODS] {
    let mut ranges: [Range<u32>; TERRAIN_LODS] = Default::default();
    for (lod, range) in ranges.iter_mut().enumerate() {
        range.start = indices.len() as u32;
        for triangle in lod_triangles(patch, 1 << lod) {
            indices.extend(triangle.map(|index| index as u16));
        }
        range.end = indices.len() as u32;
    }
    ranges
}

/// The triangles over every `stride`th row and column. A cell on the patch's border is a fan over
/// all its vertices there, so that it meets any neighbour without a crack.
fn lod_triangles(patch: &Patch, stride: usize) -> Vec<[usize; 3]> {
    if stride == 1 {
        return patch.triangles().collect();
    }
    let last_column = patch.width - 1;
    let last_row = patch.positions.len() / patch.width - 1;
    if last_column.min(last_row) < 2 * stride {
        return lod_triangles(patch, stride / 2);
    }
    let on_border = |x: usize, y: usize| x == 0 || y == 0 || x == last_column || y == last_row;

    let mut triangles = Vec::new();
    for bottom in (0..last_row).step_by(stride) {
        let top = (bottom + stride).min(last_row);
        for left in (0..last_column).step_by(stride) {
            let right = (left + stride).min(last_column);
            // The cell's outline, anticlockwise.
            let mut outline = Vec::new();
            outline.extend((left..right).map(|x| (x, bottom)));
            outline.extend((bottom..top).map(|y| (right, y)));
            outline.extend((left + 1..=right).rev().map(|x| (x, top)));
            outline.extend((bottom + 1..=top).rev().map(|y| (left, y)));
            outline.retain(|&(x, y)| {
                let is_corner = (x == left || x == right) && (y == bottom || y == top);
                is_corner || on_border(x, y)
            });
            // A fan from a vertex on the border would have degenerate triangles.
            let hub = outline.iter().position(|&(x, y)| !on_border(x, y));
            outline.rotate_left(hub.unwrap_or(0));
            let fan: Vec<usize> = outline.iter().map(|(x, y)| y * patch.width + x).collect();
            for &[from, to] in fan[1..].array_windows() {
                triangles.push([fan[0], from, to]);
            }
        }
    }
    triangles
}

#[cfg(test)]
mod tests {
    use super::lod_triangles;
    use apsis_planet::{Patch, Shape, Terrain};
    use std::collections::BTreeSet;

    /// The edges that belong to only one triangle. Also checks that every triangle is anticlockwise.
    fn boundary_edges(patch: &Patch, stride: usize) -> Vec<(usize, usize)> {
        let grid_position =
            |index: usize| glam::vec2((index % patch.width) as f32, (index / patch.width) as f32);
        let mut edges = BTreeSet::new();
        for [a, b, c] in lod_triangles(patch, stride) {
            let corner = grid_position(a);
            assert!((grid_position(b) - corner).perp_dot(grid_position(c) - corner) > 0.0);
            edges.extend([(a, b), (b, c), (c, a)]);
        }
        edges
            .iter()
            .copied()
            .filter(|&(from, to)| !edges.contains(&(to, from)))
            .collect()
    }

    #[test]
    fn every_lod_keeps_the_whole_border_and_covers_its_patch() {
        for resolution in [33, 46, 70, 9] {
            let terrain = Terrain::new(&Shape {
                resolution,
                ..Shape::default()
            });
            for patch in terrain.patches(&|| false).unwrap() {
                for stride in [2, 4, 8] {
                    assert_eq!(boundary_edges(&patch, stride), boundary_edges(&patch, 1));
                }
            }
        }
    }
}
