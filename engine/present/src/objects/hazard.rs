//! A hazard: a red-hot slab with dark spikes, whose tips reach the faces of its box.

use super::placement::{box_at_origin, screen_size};
use crate::builder::{CULLING_ASPECT, SceneBuilder};
use crate::easing::spin_angle;
use crate::piece_meshes::PATCH_SPIKES;
use apsis_scene::{Instance, Pattern, Sphere};
use apsis_sim::{Cuboid, Hazard};
use glam::{Affine3A, Mat3, Vec3};

// In metres.
const SPIKE_LENGTH: f32 = 0.6;
const SPIKE_SPACING: f32 = 0.55;
/// A solid this near over a hazard is a ceiling that it hangs from.
const CEILING_GAP: f32 = 0.1;
/// The most of a hazard's thickness that its spikes take up.
const MAX_SPIKE_SHARE: f32 = 0.7;
/// An axis has spikes if the box is at most this many times as long there as along its shortest.
const MAX_SPIKED_RATIO: f32 = 1.5;
/// A side is covered by about this many patches of spikes, and never by more than the second. Past
/// that the spikes are spaced more widely.
const USUAL_PATCHES: f32 = 4.0;
const MAX_PATCHES: f32 = 12.0;
/// Spikes are left out once their spacing is under this share of the screen's height.
const MIN_SCREEN_SPACING: f32 = 0.003;

const SLAB_COLOR: Vec3 = Vec3::new(0.6, 0.035, 0.001);
const SPIKE_GLOW: f32 = 0.6;
const GLOW: f32 = 1.1;
const GLOW_PULSE: f32 = 0.3;
/// In radians of phase a second.
const PULSE_RATE: f64 = 3.5;

/// A face of a box, in the box's own axes.
#[derive(Clone, Copy)]
struct Face {
    axis: usize,
    sign: f32,
}

impl Face {
    fn normal(self) -> Vec3 {
        Vec3::AXES[self.axis] * self.sign
    }
}

/// How one side of a face is covered with spikes.
struct Row {
    /// An index of [`PATCH_SPIKES`].
    patch: usize,
    patches: u32,
}

impl Row {
    fn covering(metres: f32) -> Self {
        let spikes = metres / SPIKE_SPACING;
        let patch = PATCH_SPIKES
            .iter()
            .position(|&count| spikes / count as f32 <= USUAL_PATCHES)
            .unwrap_or(PATCH_SPIKES.len() - 1);
        let patches = (spikes / PATCH_SPIKES[patch] as f32).round();
        Self {
            patch,
            patches: patches.clamp(1.0, MAX_PATCHES) as u32,
        }
    }

    /// The middle of a patch, from -1 to 1.
    fn middle(&self, index: u32) -> f32 {
        (2 * index + 1) as f32 / self.patches as f32 - 1.0
    }
}

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let camera = builder.scene.camera;
    let frustum = camera.frustum(CULLING_ASPECT);
    for hazard in &builder.level().layout().hazards {
        let carried = builder.displacement(&hazard.attached_to);
        let pose = carried.cuboid(&hazard.extent.cuboid());
        let bounds = Sphere {
            center: pose.center,
            radius: pose.half_extents.length(),
        };
        if builder.is_hidden(&hazard.tags) || !frustum.meets(bounds) {
            continue;
        }
        if screen_size(&camera, SPIKE_SPACING, bounds) < MIN_SCREEN_SPACING {
            draw_slab(builder, &pose);
        } else {
            // At rest, so that spikes do not change sides as a hazard is carried about.
            let faces = spiked_faces(builder, &hazard.extent.cuboid());
            draw_spiked(builder, &pose, &faces);
        }
    }
}

/// The whole of its box, with no spikes.
pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>, hazard: &Hazard) {
    draw_slab(builder, &box_at_origin(hazard.extent.size));
}

/// The broad faces, but for the one that it lies on or hangs by.
fn spiked_faces(builder: &SceneBuilder<'_>, pose: &Cuboid) -> Vec<Face> {
    let level = builder.level();
    let up = level.up(pose.center);
    let (vertical, up_sign) = pose.axis_along(up);
    let reach = pose.half_extents[vertical] + CEILING_GAP;
    let touches = |way: Vec3| level.cast_ray(pose.center, way, reach, 0.0).is_some();
    let hangs = touches(up) && !touches(-up);
    let bare_sign = if hangs { up_sign } else { -up_sign };

    let mut faces = Vec::new();
    for axis in 0..3 {
        if pose.half_extents[axis] > MAX_SPIKED_RATIO * pose.half_extents.min_element() {
            continue;
        }
        for sign in [1.0, -1.0] {
            if axis != vertical || sign != bare_sign {
                faces.push(Face { axis, sign });
            }
        }
    }
    faces
}

fn draw_spiked(builder: &mut SceneBuilder<'_>, pose: &Cuboid, faces: &[Face]) {
    let spike_length = |face: Face| {
        let sharing = faces.iter().filter(|other| other.axis == face.axis).count();
        let room = MAX_SPIKE_SHARE * 2.0 * pose.half_extents[face.axis] / sharing as f32;
        // With spikes all round, each takes less, so that some slab is left.
        let crowding = if faces.len() > 2 { 0.6 } else { 1.0 };
        SPIKE_LENGTH.min(room * crowding)
    };
    let mut slab = *pose;
    for &face in faces {
        let half_length = spike_length(face) / 2.0;
        slab.half_extents[face.axis] -= half_length;
        slab.center -= pose.rotation * face.normal() * half_length;
    }
    draw_slab(builder, &slab);
    for &face in faces {
        draw_spikes(builder, &slab, face, spike_length(face));
    }
}

fn draw_slab(builder: &mut SceneBuilder<'_>, slab: &Cuboid) {
    let pulse = spin_angle(builder.scene.time, PULSE_RATE).sin();
    let cube = &builder.meshes.cube;
    let style = builder.scene.look.solids.style();
    let hot = builder.add_mesh(
        cube,
        slab.half_extents,
        slab.rotation,
        slab.center,
        SLAB_COLOR,
    );
    hot.gloss = 0.0;
    hot.pattern = Pattern::Stone;
    hot.detail.style = style;
    hot.glow = GLOW + GLOW_PULSE * pulse;
}

fn draw_spikes(builder: &mut SceneBuilder<'_>, slab: &Cuboid, face: Face, length: f32) {
    let normal = face.normal();
    let across = Vec3::AXES[(face.axis + 1) % 3];
    let half_x = across * slab.half_extents;
    let half_z = across.cross(normal) * slab.half_extents;
    let along_x = Row::covering(2.0 * half_x.length());
    let along_z = Row::covering(2.0 * half_z.length());
    let mesh = builder.meshes.pieces.spikes(along_x.patch, along_z.patch);
    let axes = Mat3::from_quat(slab.rotation)
        * Mat3::from_cols(
            half_x / along_x.patches as f32,
            normal * length,
            half_z / along_z.patches as f32,
        );
    for x in 0..along_x.patches {
        for z in 0..along_z.patches {
            let middle = normal * slab.half_extents
                + half_x * along_x.middle(x)
                + half_z * along_z.middle(z);
            let placed = Affine3A::from_mat3_translation(axes, slab.to_world(middle));
            builder.scene.instances.push(Instance {
                glow: SPIKE_GLOW,
                gloss: 0.0,
                ..Instance::new(mesh, placed)
            });
        }
    }
}
