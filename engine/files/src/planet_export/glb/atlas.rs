//! A texture atlas of the cube's six faces, three across and two down, and baking into it.

use crate::planet_export::grid_mesh::{CUBE_FACES, GridMesh, all_patches};
use apsis_planet::{Patch, Terrain};
use glam::{Vec2, Vec3};
use rayon::prelude::*;
use std::ops::{Add, Mul};

const FACES_ACROSS: usize = 3;
/// The most texels along a face's edge.
const MAX_FACE_SIZE: usize = 1024;
/// A face's edge is repeated this many texels outward, so that filtering never reaches another.
const GUTTER: usize = 16;
/// Engines compress textures in square blocks of this size.
const BLOCK_SIZE: usize = 4;

/// A cell of the terrain's grid is a square of whole texels. In each face the grid's `u` runs right
/// and its `v` up.
pub(super) struct Atlas {
    texels_per_cell: usize,
    /// Texels along a face's edge, without and with its gutters.
    face_size: usize,
    tile_size: usize,
}

/// The centre of a texel, on one of a patch's triangles.
pub(super) struct Texel {
    corners: [usize; 3],
    /// Barycentric.
    weights: Vec3,
    /// The triangle's normal, or the mean of two on the diagonal between them.
    pub facet_normal: Vec3,
}

impl Texel {
    /// Interpolates a value that each of the patch's vertices has.
    pub fn blend<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(&self, values: &[T]) -> T {
        let [a, b, c] = self.corners;
        values[a] * self.weights.x + values[b] * self.weights.y + values[c] * self.weights.z
    }
}

impl Atlas {
    /// A cell gets fewer texels along its edge than `max_per_cell` if a face would be too large.
    pub fn new(terrain: &Terrain, max_per_cell: usize) -> Self {
        let cells = terrain.shape().resolution as usize - 1;
        let texels_per_cell = (MAX_FACE_SIZE / cells).clamp(1, max_per_cell);
        let face_size = cells * texels_per_cell;
        Self {
            texels_per_cell,
            face_size,
            tile_size: (face_size + 2 * GUTTER).next_multiple_of(BLOCK_SIZE),
        }
    }

    pub fn size(&self) -> [usize; 2] {
        [FACES_ACROSS, CUBE_FACES / FACES_ACROSS].map(|tiles| tiles * self.tile_size)
    }

    /// The mesh may be of another resolution than the atlas.
    pub fn uvs(&self, mesh: &GridMesh) -> Vec<Vec2> {
        let to_vector = |texels: [usize; 2]| Vec2::from_array(texels.map(|count| count as f32));
        let cells = mesh.resolution - 1;
        let cell_size = self.face_size as f32 / cells as f32;
        let mut uvs = Vec::with_capacity(mesh.points.len());
        for point in &mesh.points {
            let on_face = to_vector([point.u, cells - point.v]) * cell_size;
            uvs.push((to_vector(self.top_left(point.face)) + on_face) / to_vector(self.size()));
        }
        uvs
    }

    /// A face's first texel, inside its gutter.
    fn top_left(&self, face: usize) -> [usize; 2] {
        [face % FACES_ACROSS, face / FACES_ACROSS].map(|tile| tile * self.tile_size + GUTTER)
    }

    /// The texels in a row of a patch.
    pub fn patch_width(&self, patch: &Patch) -> usize {
        (patch.width - 1) * self.texels_per_cell
    }

    /// A value for every texel, row by row from the top, worked out on all cores. `values_of` is
    /// given the texels of a patch, row by row along the grid's `v`.
    pub fn bake<T: Copy + Default + Send>(
        &self,
        terrain: &Terrain,
        values_of: impl Fn(&Patch, &[Texel]) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let patches = all_patches(terrain);
        let baked: Vec<Vec<T>> = patches
            .par_iter()
            .map(|patch| values_of(patch, &self.texels(patch)))
            .collect();
        let [width, height] = self.size();
        let mut image = vec![T::default(); width * height];
        for (patch, values) in patches.iter().zip(baked) {
            let [left, top] = self.top_left(patch.origin.face);
            let left = left + patch.origin.u * self.texels_per_cell;
            let bottom = top + self.face_size - 1 - patch.origin.v * self.texels_per_cell;
            for (row, values) in values.chunks(self.patch_width(patch)).enumerate() {
                image[(bottom - row) * width + left..][..values.len()].copy_from_slice(values);
            }
        }
        self.fill_gutters(&mut image);
        image
    }

    fn fill_gutters<T: Copy>(&self, image: &mut [T]) {
        for row in image.chunks_mut(self.tile_size) {
            self.repeat_edges(row, 1);
        }
        let [width, _] = self.size();
        for band in image.chunks_mut(self.tile_size * width) {
            self.repeat_edges(band, width);
        }
    }

    /// Fills the gutters at both ends of a line across a tile, whose items are `stride` values long.
    fn repeat_edges<T: Copy>(&self, line: &mut [T], stride: usize) {
        let last = GUTTER + self.face_size - 1;
        for item in (0..GUTTER).chain(last + 1..self.tile_size) {
            let edge = item.clamp(GUTTER, last);
            line.copy_within(edge * stride..(edge + 1) * stride, item * stride);
        }
    }

    fn texels(&self, patch: &Patch) -> Vec<Texel> {
        let per_cell = self.texels_per_cell;
        let rows = patch.positions.len() / patch.width - 1;
        let mut texels = Vec::with_capacity(rows * per_cell * self.patch_width(patch));
        for row in 0..rows {
            let cells: Vec<Cell> = (0..patch.width - 1)
                .map(|column| Cell::new(patch, column, row))
                .collect();
            for y in 0..per_cell {
                for cell in &cells {
                    texels.extend((0..per_cell).map(|x| cell.texel(x, y, per_cell)));
                }
            }
        }
        texels
    }
}

/// The two triangles of a cell. The first corner of each is its right angle.
struct Cell {
    triangles: [[usize; 3]; 2],
    normals: [Vec3; 2],
    /// Where each corner lies in the cell, from 0 to 1.
    places: [[Vec2; 3]; 2],
}

impl Cell {
    fn new(patch: &Patch, column: usize, row: usize) -> Self {
        let triangles = patch.cell(column, row);
        let normal = |corners: [usize; 3]| {
            let [a, b, c] = corners.map(|corner| patch.positions[corner]);
            (b - a).cross(c - a).normalize_or(a.normalize())
        };
        let place = |corner: usize| {
            let x = corner % patch.width - column;
            let y = corner / patch.width - row;
            Vec2::new(x as f32, y as f32)
        };
        Self {
            triangles,
            normals: triangles.map(normal),
            places: triangles.map(|corners| corners.map(place)),
        }
    }

    fn texel(&self, column: usize, row: usize, per_cell: usize) -> Texel {
        let place = (Vec2::new(column as f32, row as f32) + 0.5) / per_cell as f32;
        let weights_in = |triangle: usize| {
            let [a, b, c] = self.places[triangle];
            let toward_b = (place - a).dot(b - a);
            let toward_c = (place - a).dot(c - a);
            Vec3::new(1.0 - toward_b - toward_c, toward_b, toward_c)
        };
        let triangle = usize::from(weights_in(0).x < 0.0);
        let weights = weights_in(triangle);
        let is_on_diagonal = weights.x * (per_cell as f32) < 0.5;
        let facet_normal = if is_on_diagonal {
            (self.normals[0] + self.normals[1]).normalize_or(self.normals[0])
        } else {
            self.normals[triangle]
        };
        Texel {
            corners: self.triangles[triangle],
            weights,
            facet_normal,
        }
    }
}
