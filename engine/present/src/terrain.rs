//! A planet's patches as a mesh.

use apsis_planet::{Patch, Terrain};
use apsis_scene::{Chunk, TerrainMesh, TerrainVertex};
use glam::Vec3;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The very patches that bodies collide with. `None` if `cancelled` said so on the way.
pub fn terrain_mesh(
    terrain: &Terrain,
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<TerrainMesh> {
    let shape = terrain.shape();
    let patches = terrain.patches(cancelled)?;
    let mean_radius = terrain.flooding(0.4);
    let cell = std::f32::consts::FRAC_PI_2 * mean_radius / (shape.resolution.max(2) - 1) as f32;
    let mut mesh = TerrainMesh {
        radii: (f32::MAX, 0.0),
        mean_radius,
        cell,
        smooth: shape.smooth,
        ..TerrainMesh::default()
    };
    mesh.vertices =
        vec![TerrainVertex::default(); patches.iter().map(|patch| patch.positions.len()).sum()];
    let mut rest = &mut mesh.vertices[..];
    let shares: Vec<_> = patches
        .iter()
        .filter_map(|patch| rest.split_off_mut(..patch.positions.len()))
        .collect();
    let balls = patches
        .par_iter()
        .zip(shares)
        .map(|(patch, vertices)| (!cancelled()).then(|| fill(terrain, patch, vertices)));
    let balls: Vec<_> = balls.collect::<Option<_>>()?;

    let mut details_by_size = BTreeMap::new();
    let mut first_vertex = 0;
    for (patch, (center, radius)) in patches.iter().zip(balls) {
        let details = details_by_size
            .entry((patch.width, patch.positions.len()))
            .or_insert_with(|| {
                [1, 2, 4, 8].map(|stride| {
                    let start = mesh.indices.len() as u32;
                    mesh.indices.extend(
                        thinned(patch, stride)
                            .into_iter()
                            .flatten()
                            .map(|index| index as u16),
                    );
                    start..mesh.indices.len() as u32
                })
            });
        mesh.chunks.push(Chunk {
            first_vertex,
            details: details.clone(),
            face: patch.corner.0 as u32,
            center,
            radius,
            lowest: patch.radii.0,
        });
        first_vertex += patch.positions.len() as u32;
        mesh.radii = (
            mesh.radii.0.min(patch.radii.0),
            mesh.radii.1.max(patch.radii.1),
        );
    }
    Some(mesh)
}

/// Returns a ball that holds the patch.
fn fill(terrain: &Terrain, patch: &Patch, vertices: &mut [TerrainVertex]) -> (Vec3, f32) {
    let (face, u, v) = patch.corner;
    let smooth = terrain.shape().smooth;
    let wobbles = terrain.wobbles(patch.positions.iter().map(|position| position.normalize()));
    for (index, ((vertex, position), wobble)) in vertices
        .iter_mut()
        .zip(&patch.positions)
        .zip(wobbles)
        .enumerate()
    {
        let normal = if smooth {
            terrain.normal(face, u + index % patch.width, v + index / patch.width)
        } else {
            Vec3::ZERO
        };
        *vertex = TerrainVertex {
            position: *position,
            normal_and_wobble: (normal.extend(wobble) * 127.0)
                .to_array()
                .map(|part| part as i8),
        };
    }
    let (low, high) = patch
        .positions
        .iter()
        .fold((Vec3::MAX, Vec3::MIN), |(low, high), at| {
            (low.min(*at), high.max(*at))
        });
    let center = low.midpoint(high);
    (
        center,
        patch
            .positions
            .iter()
            .map(|at| at.distance_squared(center))
            .fold(0.0, f32::max)
            .sqrt(),
    )
}

/// The triangles over every `stride`th line. A cell on the rim is a fan over every vertex that it has there.
pub(crate) fn thinned(patch: &Patch, stride: usize) -> Vec<[usize; 3]> {
    let [right, top] = [patch.width - 1, patch.positions.len() / patch.width - 1];
    if stride == 1 {
        return patch.triangles().collect();
    }
    if right.min(top) < 2 * stride {
        return thinned(patch, stride / 2);
    }
    let spans = |last: usize| {
        (0..last)
            .step_by(stride)
            .map(move |line| (line, (line + stride).min(last)))
    };
    let fan = |((x0, x1), (y0, y1)): ((usize, usize), (usize, usize))| {
        let outline = (x0..x1).map(|x| (x, y0)).chain((y0..y1).map(|y| (x1, y)));
        let outline = outline
            .chain((x0 + 1..=x1).rev().map(|x| (x, y1)))
            .chain((y0 + 1..=y1).rev().map(|y| (x0, y)));
        let on_rim = |&(x, y): &(usize, usize)| x == 0 || y == 0 || x == right || y == top;
        let mut outline: Vec<_> = outline
            .filter(|place| {
                on_rim(place) || [x0, x1].contains(&place.0) && [y0, y1].contains(&place.1)
            })
            .collect();
        let hub = outline.iter().position(|place| !on_rim(place)).unwrap_or(0);
        outline.rotate_left(hub);
        let index = |(x, y): (usize, usize)| y * patch.width + x;
        outline[1..]
            .windows(2)
            .map(|pair| [outline[0], pair[0], pair[1]].map(index))
            .collect::<Vec<_>>()
    };
    spans(top)
        .flat_map(|rows| spans(right).map(move |columns| (columns, rows)))
        .flat_map(fan)
        .collect()
}
