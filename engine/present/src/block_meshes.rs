//! The meshes of wedges, stairs, cylinders and spheres. Each fills the cube from -1 to 1.
//!
//! A round shape collides as its true curve, so a large one gets a mesh with more sides, and the
//! coarser meshes as its levels of detail.

mod crag;
mod hull;
mod underside;

pub(crate) use underside::{MAX_UNDERSIDE_DEPTH, Underside, UndersideKind};

use apsis_scene::{Mesh, Submesh, Vertex};
use apsis_sim::{Primitive, Stairs};
use glam::{Vec2, Vec3, vec2, vec3};
use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::sync::Arc;

/// The most metres by which a round mesh lies inside its curve, unless it has all its sides.
const MAX_SAG: f32 = 0.004;
/// Sides round the middle of a round mesh. Each level of detail has twice those of the next.
const COARSEST_SIDES: u32 = 4;
const MIN_SIDES: u32 = 64;
const MAX_SIDES: u32 = 512;
/// A level of detail is chosen as if its cells were this many times its sag, which keeps that under a pixel.
const CELL_SIZE_PER_SAG: f32 = 3.0;

#[derive(Clone)]
struct CachedMesh {
    mesh: Arc<Mesh>,
    /// Since the last eviction.
    was_asked_for: bool,
}

/// Each is made when it is first asked for.
#[derive(Clone, Default)]
pub struct BlockMeshes {
    /// By shape and number of sides, which is 0 unless it is round.
    meshes: BTreeMap<(Primitive, u32), CachedMesh>,
    undersides: BTreeMap<Underside, Arc<Mesh>>,
}

impl BlockMeshes {
    pub fn get(&mut self, primitive: Primitive, half_extents: Vec3) -> Arc<Mesh> {
        let radius = match primitive {
            Primitive::Cylinder => half_extents.x.max(half_extents.z),
            Primitive::Sphere => half_extents.max_element(),
            _ => return self.with_sides(primitive, 0),
        };
        let mut sides = MIN_SIDES;
        while sides < MAX_SIDES && radius * sag(primitive, sides) > MAX_SAG {
            sides *= 2;
        }
        self.with_sides(primitive, sides)
    }

    pub(crate) fn underside(&mut self, underside: Underside) -> &Arc<Mesh> {
        self.undersides
            .entry(underside)
            .or_insert_with(|| Arc::new(underside.mesh()))
    }

    /// Call once a frame, since resizing stairs makes a mesh for every number of steps on the way.
    pub fn evict_unused(&mut self) {
        self.meshes.retain(|(primitive, _), cached| {
            std::mem::take(&mut cached.was_asked_for)
                || Arc::strong_count(&cached.mesh) > 1
                || !matches!(primitive, Primitive::Stairs(_))
        });
    }

    fn with_sides(&mut self, primitive: Primitive, sides: u32) -> Arc<Mesh> {
        if let Some(cached) = self.meshes.get_mut(&(primitive, sides)) {
            cached.was_asked_for = true;
            return cached.mesh.clone();
        }
        let mut mesh = match primitive {
            Primitive::Box | Primitive::Wedge | Primitive::Stairs(_) => prism(&profile(primitive)),
            Primitive::Cylinder => cylinder(sides),
            Primitive::Sphere => sphere(sides / 4),
        };
        if let Primitive::Stairs(count) = primitive {
            let step_size = 2.0 / count as f32;
            mesh.add_lod(2.0 * step_size, self.with_sides(Primitive::Wedge, 0));
        }
        let mut coarser = sides / 2;
        while coarser >= COARSEST_SIDES {
            let cell_size = CELL_SIZE_PER_SAG * sag(primitive, coarser);
            mesh.add_lod(cell_size, self.with_sides(primitive, coarser));
            coarser /= 2;
        }
        let mesh = Arc::new(mesh);
        let cached = CachedMesh {
            mesh: mesh.clone(),
            was_asked_for: true,
        };
        self.meshes.insert((primitive, sides), cached);
        mesh
    }
}

/// How far inside a unit curve the middle of a facet lies. A sphere's curves both ways.
fn sag(primitive: Primitive, sides: u32) -> f32 {
    let of_chord = 1.0 - (PI / sides as f32).cos();
    if primitive == Primitive::Sphere {
        2.0 * of_chord
    } else {
        of_chord
    }
}

/// The side view of a shape that is the same all along X, with an `x` of 0. It starts at the bottom
/// of the far end, from which every other corner can be seen, and goes on to the front.
pub(crate) fn profile(primitive: Primitive) -> Vec<Vec3> {
    let mut corners = vec![vec3(0.0, -1.0, -1.0), vec3(0.0, -1.0, 1.0)];
    let count = match primitive {
        Primitive::Wedge => 0,
        Primitive::Stairs(count) => count,
        _ => 1,
    };
    for step in 0..count {
        let nose = Stairs::new(count, Vec3::ONE).nose(step).as_vec3();
        if step > 0 {
            corners.push(corners[corners.len() - 1].with_z(nose.z));
        }
        corners.push(nose.with_x(0.0));
    }
    corners.push(vec3(0.0, 1.0, -1.0));
    corners
}

fn prism(profile: &[Vec3]) -> Mesh {
    let mut builder = MeshBuilder::default();
    for (index, &from) in profile.iter().enumerate() {
        let to = profile[(index + 1) % profile.len()];
        let normal = Vec3::X.cross(to - from).normalize();
        let corners = [from + Vec3::X, from - Vec3::X, to - Vec3::X, to + Vec3::X];
        builder.add_fan(corners.into_iter().rev(), normal);
    }
    let far_corner_first = profile[..1].iter().chain(profile[1..].iter().rev());
    builder.add_fan(far_corner_first.map(|corner| corner + Vec3::X), Vec3::X);
    builder.add_fan(profile.iter().map(|corner| corner - Vec3::X), Vec3::NEG_X);
    builder.finish()
}

fn cylinder(sides: u32) -> Mesh {
    let rim = |side: u32| {
        let (sin, cos) = ((side % sides) as f32 / sides as f32 * TAU).sin_cos();
        vec3(sin, 0.0, cos)
    };
    let mut builder = MeshBuilder::default();
    builder.add_grid(sides, 1, |side, row| {
        (rim(side).with_y(2.0 * row as f32 - 1.0), rim(side))
    });
    builder.add_fan((0..sides).map(|side| rim(side) + Vec3::Y), Vec3::Y);
    builder.add_fan((0..sides).rev().map(|side| rim(side) - Vec3::Y), -Vec3::Y);
    builder.finish()
}

/// An equal-angle cube sphere, with `cells` along each side of each of its six faces.
fn sphere(cells: u32) -> Mesh {
    // Faces must agree to the bit along their seams, so this is odd about the middle and exactly 1 at the ends.
    let tangent = |index: u32| {
        let share = index as f32 / cells as f32 - 0.5;
        (share.abs() * FRAC_PI_2).tan().copysign(share) / FRAC_PI_4.tan()
    };
    let mut builder = MeshBuilder::default();
    for axis in 0..3 {
        for sign in [1.0, -1.0] {
            let outward = Vec3::AXES[axis] * sign;
            let u = Vec3::AXES[(axis + 1) % 3];
            let v = outward.cross(u);
            builder.add_grid(cells, cells, |column, row| {
                let on_face = vec2(tangent(column), tangent(row));
                let point = (outward + u * on_face.x + v * on_face.y).normalize();
                (point, point)
            });
        }
    }
    builder.finish()
}

/// Corners go anticlockwise, seen from outside.
#[derive(Default)]
struct MeshBuilder(Mesh);

impl MeshBuilder {
    fn add_vertex(&mut self, position: Vec3, normal: Vec3) {
        self.0.vertices.push(Vertex {
            position,
            normal,
            uv: Vec2::ZERO,
            color: [255, 255, 255, 0],
        });
    }

    /// A flat polygon, all of which can be seen from its first corner.
    fn add_fan(&mut self, corners: impl Iterator<Item = Vec3>, normal: Vec3) {
        let first = self.0.vertices.len() as u32;
        for corner in corners {
            self.add_vertex(corner, normal);
        }
        for index in first + 2..self.0.vertices.len() as u32 {
            self.0.indices.extend([first, index - 1, index]);
        }
    }

    /// `vertex_at` gives a position and a normal. Seen from outside, columns go right and rows go up.
    fn add_grid(&mut self, columns: u32, rows: u32, vertex_at: impl Fn(u32, u32) -> (Vec3, Vec3)) {
        for row in 0..=rows {
            for column in 0..=columns {
                let index = self.0.vertices.len() as u32;
                let (position, normal) = vertex_at(column, row);
                self.add_vertex(position, normal);
                if row > 0 && column > 0 {
                    let below = index - (columns + 1);
                    let quad = [below - 1, below, index, below - 1, index, index - 1];
                    self.0.indices.extend(quad);
                }
            }
        }
    }

    fn finish(mut self) -> Mesh {
        self.0.submeshes.push(Submesh {
            indices: 0..self.0.indices.len() as u32,
            material: None,
        });
        self.0
    }
}
