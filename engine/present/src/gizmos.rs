//! Gizmos: lines, arcs, wireframe shapes and labels drawn over the game. Widths are in points.

use crate::builder::{Label, SceneBuilder};
use crate::color::GizmoColor;
use apsis_scene::{Camera, Line};
use apsis_sim::{Capsule, CollisionTrace, Cuboid, Solid};
use glam::Vec3;
use std::f32::consts::{PI, TAU};

/// A wireframe of more triangles than this shows only an evenly spread sample of them.
const MAX_WIREFRAME_TRIANGLES: usize = 4000;
const SEGMENTS_PER_RADIAN: f32 = 5.0;
/// Metres that a circle is lifted off its surface, to avoid z-fighting.
const CIRCLE_LIFT: f32 = 0.02;

// The share of its opacity that each kind of gizmo keeps behind solids.
const STROKE_OCCLUDED_OPACITY: f32 = 0.3;
const DOT_OCCLUDED_OPACITY: f32 = 0.6;
const ARROW_OCCLUDED_OPACITY: f32 = 0.7;

/// An arrow's head is this share of its length.
const ARROW_HEAD_SHARE: f32 = 0.25;
/// An arrow longer than this, in metres, gets no larger a head.
const ARROW_HEAD_MAX_SHAFT: f32 = 0.6;

/// Metres from the eye within which a trail is invisible.
const TRAIL_FADE_START: f32 = 1.5;
/// Metres beyond that over which it fades in.
const TRAIL_FADE_LENGTH: f32 = 2.0;
/// Metres from the eye within which a jump arc's beads are left out.
const BEAD_MIN_DISTANCE: f32 = 2.5;
/// In metres.
const LANDING_RING_RADIUS: f32 = 0.45;
/// In metres.
const CONTACT_NORMAL_LENGTH: f32 = 0.9;

impl SceneBuilder<'_> {
    fn add_line(
        &mut self,
        from: Vec3,
        to: Vec3,
        color: GizmoColor,
        width: f32,
        occluded_opacity: f32,
    ) {
        self.scene.lines.push(Line {
            from,
            to,
            color: color.0,
            width,
            occluded_opacity,
        });
    }

    /// A line that solids hide.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: GizmoColor, width: f32) {
        self.add_line(from, to, color, width, 0.0);
    }

    /// A line that shows faintly through solids.
    pub fn xray_line(&mut self, from: Vec3, to: Vec3, color: GizmoColor, width: f32) {
        self.add_line(from, to, color, width, STROKE_OCCLUDED_OPACITY);
    }

    /// A line that shows plainly through solids.
    pub fn measuring_line(&mut self, from: Vec3, to: Vec3, color: GizmoColor, width: f32) {
        self.add_line(from, to, color, width, ARROW_OCCLUDED_OPACITY);
    }

    pub fn dot(&mut self, position: Vec3, color: GizmoColor, width: f32) {
        self.add_line(position, position, color, width, DOT_OCCLUDED_OPACITY);
    }

    /// A polyline that shows faintly through solids.
    pub fn polyline(&mut self, points: &[Vec3], color: GizmoColor, width: f32) {
        for &[from, to] in points.array_windows() {
            self.xray_line(from, to, color, width);
        }
    }

    pub fn label(&mut self, position: Vec3, text: String, color: GizmoColor) {
        self.labels.push(Label {
            position,
            text,
            background: Some(color),
        });
    }

    pub fn circle(
        &mut self,
        center: Vec3,
        normal: Vec3,
        radius: f32,
        color: GizmoColor,
        width: f32,
    ) {
        let (u, v) = normal.normalize_or(Vec3::Y).any_orthonormal_pair();
        let points = ellipse_arc(center + normal * CIRCLE_LIFT, u * radius, v * radius, TAU);
        self.polyline(&points, color, width);
    }

    /// An arrow whose head faces the camera.
    pub fn arrow(&mut self, from: Vec3, to: Vec3, color: GizmoColor, width: f32) {
        let back = (from - to).clamp_length_max(ARROW_HEAD_MAX_SHAFT) * ARROW_HEAD_SHARE;
        let toward_viewer = self.scene.camera.toward_viewer(to);
        let side = toward_viewer.cross(back).normalize_or_zero() * back.length() * 0.5;
        for start in [from, to + back + side, to + back - side] {
            self.add_line(start, to, color, width, ARROW_OCCLUDED_OPACITY);
        }
    }

    /// A polyline that fades out near the eye, where it would block the view.
    pub fn trail(&mut self, points: &[Vec3], color: GizmoColor, width: f32) {
        for &[from, to] in points.array_windows() {
            let distance = from.distance(self.scene.camera.eye);
            let fade = ((distance - TRAIL_FADE_START) / TRAIL_FADE_LENGTH).clamp(0.0, 1.0);
            self.xray_line(from, to, color.faded(fade), width);
        }
    }

    /// A jump's path, with a bead for each pulse and a ring where it lands.
    pub fn jump_arc(&mut self, points: &[Vec3], pulses: usize, landed: bool, color: GizmoColor) {
        self.trail(points, color, 2.5);
        for &bead in points.iter().skip(1).take(pulses) {
            if bead.distance(self.scene.camera.eye) > BEAD_MIN_DISTANCE {
                self.xray_line(bead, bead, GizmoColor::WHITE.faded(color.opacity()), 5.0);
            }
        }
        if landed && let Some(&end) = points.last() {
            self.circle(end, self.level().up(end), LANDING_RING_RADIUS, color, 2.5);
            self.dot(end, color, 6.0);
        }
    }

    /// The twelve edges of a box.
    pub fn wire_box(&mut self, cuboid: &Cuboid, color: GizmoColor, width: f32) {
        for [from, to] in box_edges(cuboid) {
            self.xray_line(from, to, color, width);
        }
    }

    /// A wire capsule, turned so that one of its two profiles faces the camera.
    pub fn wire_capsule(&mut self, capsule: &Capsule, feet: Vec3, axis: Vec3, color: GizmoColor) {
        let [bottom, top] = capsule.segment(feet, axis);
        let rotation = Camera::orientation(self.scene.camera.forward(), axis, 0.0);
        let right = rotation * Vec3::X * capsule.radius;
        let up = rotation * Vec3::Y * capsule.radius;
        let back = rotation * Vec3::Z * capsule.radius;
        for side in [right, back] {
            let mut profile = ellipse_arc(top, side, up, PI);
            profile.extend(ellipse_arc(bottom, -side, -up, PI));
            profile.push(top + side);
            self.polyline(&profile, color, 1.5);
        }
        for end in [bottom, top] {
            self.polyline(&ellipse_arc(end, right, back, TAU), color, 1.5);
        }
    }

    /// A wireframe.
    pub fn wireframe(
        &mut self,
        triangles: impl ExactSizeIterator<Item = [Vec3; 3]>,
        color: GizmoColor,
    ) {
        let stride = triangles.len().div_ceil(MAX_WIREFRAME_TRIANGLES).max(1);
        for [a, b, c] in triangles.step_by(stride) {
            self.line(a, b, color, 1.2);
            self.line(b, c, color, 1.2);
            self.line(c, a, color, 1.2);
        }
    }

    /// The collision shape of every box, model and landmark.
    pub fn colliders(&mut self, color: GizmoColor) {
        let level = self.level();
        for (solid, cuboid) in level.cuboids(self.interpolated.ticks()) {
            if let Some((mesh, at_rest)) = level.collision_mesh(solid) {
                let carrier = match solid {
                    Solid::Model(index) => level.layout().models[index].attached_to.as_str(),
                    _ => "",
                };
                let world_from_mesh = self.displacement(carrier).transform(*at_rest);
                let corner =
                    |index: u32| world_from_mesh.transform_point3(mesh.vertices()[index as usize]);
                let triangles = mesh.triangles().iter().map(|indices| indices.map(corner));
                self.wireframe(triangles, color);
            } else if let Solid::Block(index) = solid {
                self.wire_block(&self.level().layout().blocks[index], &cuboid, color, 1.5);
            } else {
                self.wire_box(&cuboid, color, 1.5);
            }
        }
    }

    /// A tick's contact points with their normals, and the pushes that resolved them.
    pub fn contacts(
        &mut self,
        notes: &CollisionTrace,
        normal_color: GizmoColor,
        push_color: GizmoColor,
    ) {
        let point_color = GizmoColor::new(Vec3::splat(1.2), normal_color.opacity());
        for contact in &notes.contacts {
            let tip = contact.point + contact.normal * CONTACT_NORMAL_LENGTH;
            self.arrow(contact.point, tip, normal_color, 2.5);
            self.dot(contact.point, point_color, 8.0);
        }
        for push in &notes.pushes {
            self.arrow(push.from, push.to, push_color, 3.5);
        }
    }
}

/// The ends of each of a box's twelve edges.
pub fn box_edges(cuboid: &Cuboid) -> impl Iterator<Item = [Vec3; 2]> {
    (0..3).flat_map(|axis| {
        let along = Vec3::AXES[axis] * cuboid.half_extents;
        let u = Vec3::AXES[(axis + 1) % 3] * cuboid.half_extents;
        let v = Vec3::AXES[(axis + 2) % 3] * cuboid.half_extents;
        [u + v, u - v, v - u, -u - v]
            .map(|midpoint| [midpoint - along, midpoint + along].map(|end| cuboid.to_world(end)))
    })
}

/// Points on an ellipse with the semi-axes `u` and `v`, from `u` toward `v` through `angle` radians.
fn ellipse_arc(center: Vec3, u: Vec3, v: Vec3, angle: f32) -> Vec<Vec3> {
    let segments = (angle * SEGMENTS_PER_RADIAN) as u32;
    (0..=segments)
        .map(|step| {
            let (sin, cos) = (angle * step as f32 / segments as f32).sin_cos();
            center + u * cos + v * sin
        })
        .collect()
}
