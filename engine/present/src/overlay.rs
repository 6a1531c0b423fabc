//! What the editor draws over the game: arcs, shapes and contacts.

use crate::{Label, Picture, Pose};
use apsis_params::Color;
use apsis_scene::{Camera, Instance, Line};
use apsis_sim::{Capsule, Collision, Cuboid, Notes, Solid};
use glam::{Vec3, Vec4, vec3};
use std::f32::consts::{PI, TAU};

/// Past this many, a model's or a planet's triangles are thinned out.
const MOST_TRIANGLES: usize = 4000;

/// A linear colour with opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink(pub Vec4);

impl Ink {
    pub const WHITE: Self = Self(Vec4::ONE);

    pub fn of(color: Color) -> Self {
        Self(color.linear().extend(1.0))
    }

    pub fn faded(self, share: f32) -> Self {
        Self(self.0.with_w(self.0.w * share))
    }
}

impl Picture<'_> {
    /// A line that solids hide.
    pub fn line(&mut self, from: Vec3, to: Vec3, ink: Ink, width: f32) {
        self.scene.lines.push(Line {
            from,
            to,
            color: ink.0,
            width,
            through: 0.0,
        });
    }

    /// A line that shows faintly through solids.
    pub fn stroke(&mut self, from: Vec3, to: Vec3, ink: Ink, width: f32) {
        self.scene.lines.push(Line {
            from,
            to,
            color: ink.0,
            width,
            through: 0.3,
        });
    }

    pub fn dot(&mut self, at: Vec3, ink: Ink, width: f32) {
        self.scene.lines.push(Line {
            from: at,
            to: at,
            color: ink.0,
            width,
            through: 0.6,
        });
    }

    pub fn path(&mut self, points: &[Vec3], ink: Ink, width: f32) {
        for pair in points.windows(2) {
            self.stroke(pair[0], pair[1], ink, width);
        }
    }

    pub fn label(&mut self, at: Vec3, text: String, ink: Ink) {
        self.labels.push(Label {
            at,
            text,
            strong: Some(ink),
        });
    }

    pub fn circle(&mut self, center: Vec3, normal: Vec3, radius: f32, ink: Ink, width: f32) {
        let (u, v) = normal.normalize_or(Vec3::Y).any_orthonormal_pair();
        self.path(
            &round(center + normal * 0.02, u * radius, v * radius, TAU),
            ink,
            width,
        );
    }

    pub fn arrow(&mut self, from: Vec3, to: Vec3, ink: Ink, width: f32) {
        let back = (from - to).clamp_length_max(0.6) * 0.25;
        let side = back.cross(to - self.scene.camera.eye).normalize_or_zero() * back.length() * 0.5;
        for end in [from, to + back + side, to + back - side] {
            self.scene.lines.push(Line {
                from: end,
                to,
                color: ink.0,
                width,
                through: 0.7,
            });
        }
    }

    /// A path that fades where it passes through the viewer's own head, as it would fill the picture there.
    pub fn trail(&mut self, path: &[Vec3], ink: Ink, width: f32) {
        for pair in path.windows(2) {
            self.stroke(
                pair[0],
                pair[1],
                ink.faded(((pair[0].distance(self.scene.camera.eye) - 1.5) / 2.0).clamp(0.0, 1.0)),
                width,
            );
        }
    }

    /// A jump's path, with a bead for each pulse and a ring where it lands.
    pub fn arc(&mut self, path: &[Vec3], pulses: usize, landed: bool, ink: Ink) {
        let eye = self.scene.camera.eye;
        self.trail(path, ink, 2.5);
        for bead in path
            .iter()
            .skip(1)
            .take(pulses)
            .filter(|bead| bead.distance(eye) > 2.5)
        {
            self.stroke(*bead, *bead, Ink::WHITE.faded(ink.0.w), 5.0);
        }
        if let Some(end) = path.last().filter(|_| landed) {
            self.circle(*end, self.moment.level().up(*end), 0.45, ink, 2.5);
            self.dot(*end, ink, 6.0);
        }
    }

    /// A see-through body.
    pub fn ghost(&mut self, pose: &Pose, ink: Ink) {
        let parts = self.body(pose, self.moment.state.world.player().team, None);
        let faint = |part: Instance| Instance {
            tint: ink.0.truncate(),
            opacity: ink.0.w.min(0.99),
            glow: 0.5,
            ..part
        };
        self.scene.instances.extend(parts.into_iter().map(faint));
    }

    pub fn outline(&mut self, cuboid: &Cuboid, ink: Ink, width: f32) {
        for axis in 0..3 {
            let [along, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * cuboid.half);
            for corner in [u + v, u - v, v - u, -u - v] {
                self.stroke(
                    cuboid.to_world(corner - along),
                    cuboid.to_world(corner + along),
                    ink,
                    width,
                );
            }
        }
    }

    pub fn capsule(&mut self, capsule: &Capsule, feet: Vec3, axis: Vec3, ink: Ink) {
        let [low, high] = capsule.spine(feet, axis);
        let frame = Camera::orientation(self.scene.camera.forward(), axis, 0.0);
        let [right, up, back] = Vec3::AXES.map(|axis| frame * axis * capsule.radius);
        for side in [right, back] {
            let outline = [
                round(high, side, up, PI),
                round(low, -side, -up, PI),
                vec![high + side],
            ]
            .concat();
            self.path(&outline, ink, 1.5);
        }
        for end in [low, high] {
            self.path(&round(end, right, back, TAU), ink, 1.5);
        }
    }

    pub fn triangles(&mut self, triangles: impl ExactSizeIterator<Item = [Vec3; 3]>, ink: Ink) {
        let every = triangles.len().div_ceil(MOST_TRIANGLES).max(1);
        for [a, b, c] in triangles.step_by(every) {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                self.line(from, to, ink, 1.2);
            }
        }
    }

    /// The shape that every box and model collides as.
    pub fn colliders(&mut self, ink: Ink) {
        let level = self.moment.level();
        let rules = &self.moment.state.rules;
        for (solid, cuboid) in level.cuboids(self.moment.time()) {
            let model = if let Solid::Model(index) = solid {
                rules.layout.models.get(index)
            } else {
                None
            };
            let by_triangles = model.filter(|model| model.collision == Collision::Triangles);
            match by_triangles.and_then(|model| {
                Some((model.world_from_file(), rules.hulls.get(&model.file.path)?))
            }) {
                None => self.outline(&cuboid, ink, 1.5),
                Some((world_from_file, hull)) => {
                    let corner = |index: u32| {
                        world_from_file.transform_point3(hull.vertices()[index as usize])
                    };
                    self.triangles(
                        hull.triangles().iter().map(|triangle| triangle.map(corner)),
                        ink,
                    );
                }
            }
        }
    }

    /// A tick's contact points with their normals, and the pushes that cleared them.
    pub fn contacts(&mut self, notes: &Notes, normals: Ink, pushes: Ink) {
        for contact in &notes.contacts {
            self.arrow(
                contact.point,
                contact.point + contact.normal * 0.9,
                normals,
                2.5,
            );
            self.dot(
                contact.point,
                Ink(vec3(1.2, 1.2, 1.2).extend(normals.0.w)),
                8.0,
            );
        }
        for push in &notes.pushes {
            self.arrow(push.from, push.to, pushes, 3.5);
        }
    }
}

/// Points on an ellipse, from `u` toward `v`.
fn round(center: Vec3, u: Vec3, v: Vec3, angle: f32) -> Vec<Vec3> {
    let steps = (angle * 5.0) as u32;
    (0..=steps)
        .map(|step| (angle * step as f32 / steps as f32).sin_cos())
        .map(|(sin, cos)| center + u * cos + v * sin)
        .collect()
}
