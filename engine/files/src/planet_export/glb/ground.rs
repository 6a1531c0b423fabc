//! Adds a planet's terrain to a document, and bakes its colour, glow and normal textures.
//!
//! The vertices always have smooth normals, so that triangles can share them. The normal texture
//! holds a flat-shaded planet's facets, or a smooth one's relief between its vertices.

use super::atlas::{Atlas, Texel};
use super::surface::{add_surface, primitive};
use super::textures::{ColorTextures, Shade, add_atlas_texture};
use crate::glb::Document;
use crate::planet_export::grid_mesh::GridMesh;
use crate::planet_materials::TERRAIN;
use crate::png::normal_pixel;
use apsis_planet::{GridPoint, Patch, Planet, Surface, Terrain};
use glam::Vec3;
use image::ImageResult;
use rayon::prelude::*;

/// The most texels along a cell's edge. Facets need more, to keep their edges sharp.
const SMOOTH_TEXELS_PER_CELL: usize = 4;
const FACETED_TEXELS_PER_CELL: usize = 16;

#[derive(Clone, Copy, Default)]
struct GroundTexel {
    shade: Shade,
    /// In tangent space.
    normal: [u8; 3],
}

/// Returns its node.
pub(super) fn add_ground(
    document: &mut Document,
    planet: &Planet,
    terrain: &Terrain,
) -> ImageResult<usize> {
    let max_per_cell = if planet.shape.smooth {
        SMOOTH_TEXELS_PER_CELL
    } else {
        FACETED_TEXELS_PER_CELL
    };
    let atlas = Atlas::new(terrain, max_per_cell);
    let mesh = GridMesh::ground(terrain);
    let tangents: Vec<Vec3> = mesh
        .points
        .par_iter()
        .map(|point| tangent(&mesh, *point))
        .collect();
    let baker = Baker {
        planet,
        terrain,
        atlas: &atlas,
        mesh: &mesh,
        tangents: &tangents,
    };
    let texels = atlas.bake(terrain, |patch, texels| baker.bake(patch, texels));

    let textures =
        ColorTextures::add(document, TERRAIN.name, &atlas, &texels, |texel| texel.shade)?;
    let normals: Vec<_> = texels.into_iter().map(|texel| texel.normal).collect();
    let normal_texture = add_atlas_texture(document, "TerrainNormal", &atlas, &normals)?;
    let material = textures.add_material(document, &TERRAIN, Some(normal_texture));

    let mut primitive = primitive(document, &mesh, &atlas, material);
    // The fourth component says that the bitangent is the normal crossed with the tangent.
    let tangents: Vec<_> = tangents.iter().map(|tangent| tangent.extend(1.0)).collect();
    primitive["attributes"]["TANGENT"] = document.add_vectors(&tangents).into();
    Ok(add_surface(document, TERRAIN.name, primitive))
}

/// The direction in which the texture runs right at a vertex.
fn tangent(ground: &GridMesh, point: GridPoint) -> Vec3 {
    let position = |u| ground.positions[ground.grid_index(GridPoint { u, ..point })];
    let right = (point.u + 1).min(ground.resolution - 1);
    let along_u = position(right) - position(point.u.saturating_sub(1));
    let normal = ground.normals[ground.grid_index(point)];
    let tangent = along_u.reject_from_normalized(normal).try_normalize();
    tangent.unwrap_or_else(|| normal.any_orthonormal_vector())
}

struct Baker<'a> {
    planet: &'a Planet,
    terrain: &'a Terrain,
    atlas: &'a Atlas,
    mesh: &'a GridMesh,
    tangents: &'a [Vec3],
}

impl Baker<'_> {
    /// It interpolates between vertices, as the terrain shader does.
    fn bake(&self, patch: &Patch, texels: &[Texel]) -> Vec<GroundTexel> {
        let vertices = PatchVertices::new(patch, self.mesh, self.tangents);
        let mut points = Vec::with_capacity(texels.len());
        let mut surfaces = Vec::with_capacity(texels.len());
        let mut slopes = Vec::with_capacity(texels.len());
        let mut directions = Vec::with_capacity(texels.len());
        let mut normals = Vec::with_capacity(texels.len());
        for texel in texels {
            let direction = texel.blend(&vertices.directions).normalize();
            let radius = texel.blend(&vertices.radii);
            let normal = if self.planet.shape.smooth {
                texel.blend(&vertices.normals).normalize_or(direction)
            } else {
                texel.facet_normal
            };
            points.push(direction * radius);
            surfaces.push(vertices.surface(texel, radius));
            slopes.push(normal.dot(direction));
            directions.push(direction);
            normals.push(normal);
        }
        if self.planet.shape.smooth {
            self.add_relief(directions, self.atlas.patch_width(patch), &mut normals);
        }
        let colors = self
            .planet
            .ground_colors(self.terrain, &points, &surfaces, &slopes);
        let mut baked = Vec::with_capacity(texels.len());
        for (index, texel) in texels.iter().enumerate() {
            baked.push(GroundTexel {
                shade: Shade::new(colors[index], u8::MAX),
                normal: normal_pixel(vertices.to_tangent_space(texel, normals[index])),
            });
        }
        baked
    }

    /// Replaces the normals of a patch's texels with those of the ground between the vertices.
    fn add_relief(&self, directions: Vec<Vec3>, width: usize, normals: &mut [Vec3]) {
        let height = directions.len() / width;
        let samples = self.terrain.field().sample(directions);
        let point = |x: usize, y: usize| {
            let index = y.min(height - 1) * width + x.min(width - 1);
            samples.directions[index] * samples.radii[index]
        };
        for y in 0..height {
            for x in 0..width {
                let along_u = point(x + 1, y) - point(x.saturating_sub(1), y);
                let along_v = point(x, y + 1) - point(x, y.saturating_sub(1));
                let normal = &mut normals[y * width + x];
                *normal = along_u.cross(along_v).normalize_or(*normal);
            }
        }
    }
}

/// What is interpolated across a patch's triangles.
#[derive(Default)]
struct PatchVertices {
    directions: Vec<Vec3>,
    radii: Vec<f32>,
    normals: Vec<Vec3>,
    tangents: Vec<Vec3>,
    water_depths: Vec<f32>,
    /// Ash, ice and lava, from 0 to 255.
    marks: Vec<Vec3>,
}

impl PatchVertices {
    fn new(patch: &Patch, ground: &GridMesh, tangents: &[Vec3]) -> Self {
        let mut vertices = Self::default();
        for (corner, position) in patch.positions.iter().enumerate() {
            let index = ground.grid_index(patch.grid_point(corner));
            let Surface { ash, ice, lava, .. } = patch.surface(corner);
            vertices.directions.push(position.normalize());
            vertices.radii.push(position.length());
            vertices.normals.push(ground.normals[index]);
            vertices.tangents.push(tangents[index]);
            vertices.water_depths.push(patch.water_depth(corner));
            vertices.marks.push([ash, ice, lava].map(f32::from).into());
        }
        vertices
    }

    fn surface(&self, texel: &Texel, radius: f32) -> Surface {
        let marks = texel.blend(&self.marks) + 0.5;
        Surface {
            water_radius: radius + texel.blend(&self.water_depths),
            ash: marks.x as u8,
            ice: marks.y as u8,
            lava: marks.z as u8,
            ..Surface::default()
        }
    }

    fn to_tangent_space(&self, texel: &Texel, normal: Vec3) -> Vec3 {
        let up = texel.blend(&self.normals).normalize_or(normal);
        let bitangent = up.cross(texel.blend(&self.tangents)).normalize_or_zero();
        let tangent = bitangent.cross(up);
        // A normal texture cannot point into the surface.
        let outward = normal.dot(up).max(0.0);
        Vec3::new(normal.dot(tangent), normal.dot(bitangent), outward).normalize_or(Vec3::Z)
    }
}
