//! The triangles of a terrain patch at each level of detail, which leave no cracks between patches.

use apsis_planet::Patch;
use apsis_scene::TERRAIN_LODS;
use std::ops::Range;

/// Cells along a side of a cluster.
const CLUSTER_CELLS: usize = 8;

/// A block of a patch's cells.
pub(super) struct Cluster {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

/// In the order of the triangles of the finest level of detail.
pub(super) fn clusters(patch: &Patch) -> impl Iterator<Item = Cluster> {
    let spans = |cells: usize| {
        (0..cells)
            .step_by(CLUSTER_CELLS)
            .map(move |start| start..cells.min(start + CLUSTER_CELLS))
    };
    let column_count = patch.width - 1;
    spans(patch.positions.len() / patch.width - 1).flat_map(move |rows| {
        spans(column_count).map(move |columns| Cluster {
            columns,
            rows: rows.clone(),
        })
    })
}

/// Appends the indices of each of a patch's levels of detail, and returns their ranges.
pub(super) fn append_lods(patch: &Patch, indices: &mut Vec<u16>) -> [Range<u32>; TERRAIN_LODS] {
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
        let mut triangles = Vec::new();
        for Cluster { columns, rows } in clusters(patch) {
            for row in rows {
                triangles.extend(columns.clone().flat_map(|column| patch.cell(column, row)));
            }
        }
        return triangles;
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
            let terrain = Terrain::new(
                &Shape {
                    resolution,
                    ..Shape::default()
                },
                0.0,
            );
            for patch in terrain.patches(&|| false).unwrap() {
                for stride in [2, 4, 8] {
                    assert_eq!(boundary_edges(&patch, stride), boundary_edges(&patch, 1));
                }
            }
        }
    }
}
