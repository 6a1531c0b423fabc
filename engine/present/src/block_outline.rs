//! The outline of a block, which follows its shape.

use crate::block_meshes::profile;
use crate::builder::SceneBuilder;
use crate::color::GizmoColor;
use apsis_sim::{Block, Cuboid, Primitive};
use glam::Vec3;
use std::f32::consts::TAU;

/// Stairs with more steps than this are outlined as a wedge.
const MAX_OUTLINED_STEPS: u32 = 200;
const CIRCLE_SEGMENTS: u8 = 48;

/// Lines are added in the space where the block's box is the cube from -1 to 1.
struct Outliner<'a, 'b> {
    builder: &'a mut SceneBuilder<'b>,
    pose: &'a Cuboid,
    color: GizmoColor,
    width: f32,
}

impl SceneBuilder<'_> {
    /// The edges of a block's shape as it fills `pose`, and the silhouette of a round one.
    pub fn wire_block(&mut self, block: &Block, pose: &Cuboid, color: GizmoColor, width: f32) {
        // As a homogeneous point, the eye of an orthographic camera is at infinity.
        let camera = &self.scene.camera;
        let (eye, weight) = match camera.orthographic {
            Some(_) => (pose.rotation.conjugate() * -camera.forward(), 0.0),
            None => (pose.to_local(camera.eye), 1.0),
        };
        let eye = eye / pose.half_extents;
        let mut outliner = Outliner {
            builder: self,
            pose,
            color,
            width,
        };
        match block.primitive() {
            Primitive::Box => self.wire_box(pose, color, width),
            Primitive::Stairs(count) if count > MAX_OUTLINED_STEPS => {
                outliner.prism(Primitive::Wedge);
            }
            primitive @ (Primitive::Wedge | Primitive::Stairs(_)) => outliner.prism(primitive),
            Primitive::Cylinder => outliner.cylinder(eye, weight),
            Primitive::Sphere => outliner.sphere(eye, weight),
        }
    }
}

impl Outliner<'_, '_> {
    fn line(&mut self, from: Vec3, to: Vec3) {
        let [from, to] = [from, to].map(|unit| self.pose.to_world(unit * self.pose.half_extents));
        self.builder.xray_line(from, to, self.color, self.width);
    }

    fn circle(&mut self, center: Vec3, normal: Vec3, radius: f32) {
        let (u, v) = normal.any_orthonormal_pair();
        let point = |index: u8| {
            let (sin, cos) = (TAU * f32::from(index) / f32::from(CIRCLE_SEGMENTS)).sin_cos();
            center + (u * cos + v * sin) * radius
        };
        for index in 0..CIRCLE_SEGMENTS {
            self.line(point(index), point(index + 1));
        }
    }

    fn prism(&mut self, primitive: Primitive) {
        let corners = profile(primitive);
        for (index, &corner) in corners.iter().enumerate() {
            let next = corners[(index + 1) % corners.len()];
            self.line(corner - Vec3::X, corner + Vec3::X);
            self.line(corner - Vec3::X, next - Vec3::X);
            self.line(corner + Vec3::X, next + Vec3::X);
        }
    }

    fn cylinder(&mut self, eye: Vec3, weight: f32) {
        self.circle(Vec3::Y, Vec3::Y, 1.0);
        self.circle(Vec3::NEG_Y, Vec3::Y, 1.0);
        if let Some(horizon) = Horizon::of_unit_ball(eye.with_y(0.0), weight) {
            let sideways = horizon.normal.cross(Vec3::Y) * horizon.radius;
            for edge in [horizon.center + sideways, horizon.center - sideways] {
                self.line(edge - Vec3::Y, edge + Vec3::Y);
            }
        }
    }

    fn sphere(&mut self, eye: Vec3, weight: f32) {
        for axis in Vec3::AXES {
            self.circle(Vec3::ZERO, axis, 1.0);
        }
        if let Some(horizon) = Horizon::of_unit_ball(eye, weight) {
            self.circle(horizon.center, horizon.normal, horizon.radius);
        }
    }
}

/// The circle along which lines of sight graze a ball.
struct Horizon {
    center: Vec3,
    normal: Vec3,
    radius: f32,
}

impl Horizon {
    /// Seen from `eye / weight`. From inside there is none.
    fn of_unit_ball(eye: Vec3, weight: f32) -> Option<Self> {
        let (normal, distance) = eye.normalize_and_length();
        let offset = weight / distance;
        (offset < 1.0).then(|| Self {
            center: normal * offset,
            normal,
            radius: (1.0 - offset * offset).sqrt(),
        })
    }
}
