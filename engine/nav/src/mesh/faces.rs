//! The faces of a box, a shape or a model, as cells, at tick 0.

use super::cell::Cell;
use super::settings::Agent;
use apsis_level::{Level, Primitive, Stairs, face_axes};
use apsis_movement::{Cuboid, Solid};
use glam::{Vec3, vec3};
use std::f32::consts::{PI, TAU};

/// The sides of a cylinder, and the meridians of a sphere.
const SEGMENTS: u32 = 24;

pub(super) struct Faces {
    pub cells: Vec<Cell>,
    /// Either side of each can be stood on.
    pub is_two_sided: bool,
    /// The solid may be in the way of a body that stands on it.
    pub is_concave: bool,
}

pub(super) fn faces_of(level: &Level, solid: Solid, agent: &Agent) -> Faces {
    let mut faces = Faces {
        cells: Vec::new(),
        is_two_sided: false,
        is_concave: false,
    };
    let Some(cuboid) = level.cuboid(solid, 0.0) else {
        return faces;
    };
    if let Some((mesh, world_from_mesh)) = level.collision_mesh(solid) {
        let carrier = match solid {
            Solid::Model(index) => level.layout().models[index].attached_to.as_str(),
            _ => "",
        };
        let world_from_mesh = level.displacement(carrier, 0.0).transform(*world_from_mesh);
        let corner = |index: u32| world_from_mesh.transform_point3(mesh.vertices()[index as usize]);
        let triangles = mesh.triangles().iter();
        return Faces {
            cells: triangles
                .filter_map(|triangle| Cell::triangle(triangle.map(corner)))
                .collect(),
            is_two_sided: true,
            is_concave: true,
        };
    }
    let mut builder = FaceBuilder {
        cuboid,
        cells: Vec::new(),
    };
    match level.primitive(solid) {
        Primitive::Box => builder.box_faces(),
        Primitive::Wedge => builder.wedge(),
        Primitive::Stairs(count) => {
            builder.stairs(count, agent);
            faces.is_concave = !builder.is_a_ramp(count, agent);
        }
        Primitive::Cylinder => builder.cylinder(),
        Primitive::Sphere => builder.sphere(),
    }
    faces.cells = builder.cells;
    faces
}

/// Its methods take points in the unit cube of the shape's box, from -1 to 1.
struct FaceBuilder {
    cuboid: Cuboid,
    cells: Vec<Cell>,
}

impl FaceBuilder {
    fn parallelogram(&mut self, center: Vec3, u: Vec3, v: Vec3) {
        let Cuboid {
            rotation,
            half_extents,
            ..
        } = self.cuboid;
        let center = self.cuboid.to_world(center * half_extents);
        let [u, v] = [u, v].map(|side| rotation * (side * half_extents));
        self.cells.extend(Cell::parallelogram(center, u, v));
    }

    fn triangle(&mut self, corners: [Vec3; 3]) {
        let corners = corners.map(|corner| self.cuboid.to_world(corner * self.cuboid.half_extents));
        self.cells.extend(Cell::triangle(corners));
    }

    /// The face across an axis, at the end that `sign` gives.
    fn box_face(&mut self, axis: usize, sign: f32) {
        let [u, v] = face_axes(2 * axis).map(|axis| Vec3::AXES[axis]);
        self.parallelogram(Vec3::AXES[axis] * sign, u, v * sign);
    }

    fn box_faces(&mut self) {
        for axis in 0..3 {
            self.box_face(axis, 1.0);
            self.box_face(axis, -1.0);
        }
    }

    /// What a wedge and stairs have besides their slope.
    fn wedge_base(&mut self) {
        self.box_face(1, -1.0);
        self.box_face(2, -1.0);
        self.triangle([
            vec3(1.0, -1.0, 1.0),
            vec3(1.0, -1.0, -1.0),
            vec3(1.0, 1.0, -1.0),
        ]);
        self.triangle([
            vec3(-1.0, -1.0, 1.0),
            vec3(-1.0, 1.0, -1.0),
            vec3(-1.0, -1.0, -1.0),
        ]);
    }

    fn wedge(&mut self) {
        self.parallelogram(Vec3::ZERO, Vec3::X, vec3(0.0, 1.0, -1.0));
        self.wedge_base();
    }

    /// Whether stairs are walked as the slope through their noses would be.
    fn is_a_ramp(&self, count: u32, agent: &Agent) -> bool {
        let half = self.cuboid.half_extents;
        let riser = 2.0 * half.y / count as f32;
        count > 1 && riser <= agent.step && half.z > agent.min_floor_cos * half.with_x(0.0).length()
    }

    fn stairs(&mut self, count: u32, agent: &Agent) {
        let stairs = Stairs::new(count, Vec3::ONE);
        let half_step = 1.0 / count as f32;
        let is_a_ramp = self.is_a_ramp(count, agent);
        if is_a_ramp {
            let slope = vec3(0.0, 1.0, -1.0) * (1.0 - half_step);
            self.parallelogram(vec3(0.0, half_step, half_step), Vec3::X, slope);
        }
        let first_tread = if is_a_ramp { count - 1 } else { 0 };
        for step in first_tread..count {
            let nose = stairs.nose(step).as_vec3().with_x(0.0);
            self.parallelogram(nose - Vec3::Z * half_step, Vec3::X, Vec3::NEG_Z * half_step);
        }
        self.wedge_base();
    }

    fn cylinder(&mut self) {
        for segment in 0..SEGMENTS {
            let [from, to] = [segment, segment + 1].map(round_the_equator);
            self.parallelogram(from.midpoint(to), (to - from) / 2.0, Vec3::Y);
            self.triangle([Vec3::Y, from + Vec3::Y, to + Vec3::Y]);
            self.triangle([Vec3::NEG_Y, to - Vec3::Y, from - Vec3::Y]);
        }
    }

    fn sphere(&mut self) {
        const RINGS: u32 = SEGMENTS / 2;
        let point = |ring: u32, segment: u32| {
            let polar = PI * ring as f32 / RINGS as f32;
            round_the_equator(segment) * libm::sinf(polar).max(0.0) + Vec3::Y * libm::cosf(polar)
        };
        for ring in 0..RINGS {
            for segment in 0..SEGMENTS {
                let upper = [point(ring, segment), point(ring, segment + 1)];
                let lower = [point(ring + 1, segment), point(ring + 1, segment + 1)];
                if ring + 1 < RINGS {
                    self.triangle([upper[0], lower[0], lower[1]]);
                }
                if ring > 0 {
                    self.triangle([upper[0], lower[1], upper[1]]);
                }
            }
        }
    }
}

/// Anticlockwise about Y.
fn round_the_equator(segment: u32) -> Vec3 {
    let angle = TAU * (segment % SEGMENTS) as f32 / SEGMENTS as f32;
    vec3(libm::sinf(angle), 0.0, libm::cosf(angle))
}
