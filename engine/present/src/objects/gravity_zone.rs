//! A gravity zone: a faint, outlined volume in which arrows drift the way that it pulls.

use super::placement::{box_at_origin, screen_size};
use crate::builder::{CULLING_ASPECT, SceneBuilder};
use crate::color::{GizmoColor, ZONE};
use crate::easing::spin_angle;
use apsis_scene::Sphere;
use apsis_sim::{Cuboid, GravityZone, ZoneKind};
use glam::{Quat, UVec3, Vec2, Vec3};
use std::f32::consts::{PI, TAU};

const VOLUME_OPACITY: f32 = 0.09;
/// From inside, where it veils the whole view.
const INSIDE_OPACITY: f32 = 0.03;
const OUTLINE_OPACITY: f32 = 0.6;
const ARROW_OPACITY: f32 = 0.75;
/// In points.
const OUTLINE_WIDTH: f32 = 1.5;
const OUTLINE_SEGMENTS: u32 = 48;
/// Only this many zones, the largest on the screen, are outlined.
const MAX_OUTLINES: usize = 64;
/// The volume is drawn this share of its size, so that it does not flicker on a floor that it ends at.
const VOLUME_SCALE: f32 = 0.997;

/// A zone is cut into cells of about this many metres, each with one arrow.
const CELL_SIZE: f32 = 2.8;
const MIN_CELLS_PER_SIDE: f32 = 2.0;
const MAX_CELLS_PER_SIDE: f32 = 6.0;
/// In one frame, over all zones. The largest on the screen get theirs first.
const MAX_CELLS: u32 = 900;
/// Half an arrow's length, against the shortest side of its cell.
const ARROW_SIZE: f32 = 0.17;
/// In radians of phase a second. An arrow crosses its cell once a cycle.
const DRIFT_RATE: f64 = 3.2;
/// Neighbours are out of step by the golden ratio of a cycle, so that no pattern shows.
const PHASE_STEP: f32 = 0.618;
// An arrow is gone at the first share of the screen's height, and fades from the second, so that none
// blocks the view.
const GONE_SCREEN_SIZE: f32 = 0.16;
const FADING_SCREEN_SIZE: f32 = 0.08;
/// A zone that is smaller than this share of the screen's height has no arrows.
const MIN_SCREEN_SIZE: f32 = 0.03;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let camera = builder.scene.camera;
    let frustum = camera.frustum(CULLING_ASPECT);
    let pull_on_eye = builder.level().gravity_at(camera.eye).direction;
    let mut by_size = Vec::new();
    for zone in &builder.level().layout().gravity_zones {
        let pose = zone.extent.cuboid();
        let bounds = Sphere {
            center: pose.center,
            radius: pose.half_extents.length(),
        };
        if builder.is_hidden(&zone.tags) || !frustum.meets(bounds) {
            continue;
        }
        let holds_eye = pull_on_eye == zone.direction()
            && pose
                .to_local(camera.eye)
                .abs()
                .cmple(pose.half_extents)
                .all();
        let opacity = if holds_eye {
            INSIDE_OPACITY
        } else {
            VOLUME_OPACITY
        };
        draw_volume(builder, zone.kind, &pose, opacity);
        let size = screen_size(&camera, 2.0 * bounds.radius, bounds);
        by_size.push((size, zone));
    }
    by_size.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut cells = 0;
    for (size, zone) in by_size.into_iter().take(MAX_OUTLINES) {
        draw_outline(builder, zone.kind, &zone.extent.cuboid());
        cells += cell_counts(zone).element_product();
        if cells <= MAX_CELLS && size > MIN_SCREEN_SIZE {
            draw_arrows(builder, zone);
        }
    }
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>, zone: &GravityZone) {
    let pose = box_at_origin(zone.extent.size);
    draw_volume(builder, zone.kind, &pose, VOLUME_OPACITY);
}

fn draw_volume(builder: &mut SceneBuilder<'_>, kind: ZoneKind, pose: &Cuboid, opacity: f32) {
    let meshes = builder.meshes;
    let mesh = match kind {
        ZoneKind::Direction => &meshes.cube,
        ZoneKind::Point => &meshes.pieces.ball,
        ZoneKind::Cylinder => &meshes.pieces.drum,
    };
    let scale = pose.half_extents * VOLUME_SCALE;
    let volume = builder.add_mesh(mesh, scale, pose.rotation, pose.center, ZONE);
    volume.overlay = ZONE.extend(1.0);
    volume.opacity = opacity;
}

fn draw_outline(builder: &mut SceneBuilder<'_>, kind: ZoneKind, pose: &Cuboid) {
    let color = GizmoColor::new(ZONE * 1.5, OUTLINE_OPACITY);
    let [x, y, z] = Vec3::AXES.map(|axis| pose.rotation * (axis * pose.half_extents));
    match kind {
        ZoneKind::Direction => builder.wire_box(pose, color, OUTLINE_WIDTH),
        ZoneKind::Point => {
            for axes in [[x, y], [y, z], [z, x]] {
                draw_ellipse(builder, pose.center, axes, color);
            }
        }
        ZoneKind::Cylinder => {
            for end in [y, -y] {
                draw_ellipse(builder, pose.center + end, [z, x], color);
            }
            for side in [x, z, -x, -z] {
                let middle = pose.center + side;
                builder.line(middle - y, middle + y, color, OUTLINE_WIDTH);
            }
        }
    }
}

fn draw_ellipse(builder: &mut SceneBuilder<'_>, center: Vec3, axes: [Vec3; 2], color: GizmoColor) {
    let point = |step: u32| {
        let unit = Vec2::from_angle(step as f32 / OUTLINE_SEGMENTS as f32 * TAU);
        center + axes[0] * unit.x + axes[1] * unit.y
    };
    for step in 0..OUTLINE_SEGMENTS {
        builder.line(point(step), point(step + 1), color, OUTLINE_WIDTH);
    }
}

fn cell_counts(zone: &GravityZone) -> UVec3 {
    let most = Vec3::splat(MAX_CELLS_PER_SIDE);
    let counts = (zone.extent.size / CELL_SIZE).round();
    counts
        .clamp(Vec3::splat(MIN_CELLS_PER_SIDE), most)
        .as_uvec3()
}

fn draw_arrows(builder: &mut SceneBuilder<'_>, zone: &GravityZone) {
    let pose = zone.extent.cuboid();
    let direction = zone.direction();
    let counts = cell_counts(zone);
    let cell = zone.extent.size / counts.as_vec3();
    let span = cell.min_element();
    let cycle = spin_angle(builder.scene.time, DRIFT_RATE) / TAU;
    for index in 0..counts.element_product() {
        let place = UVec3::new(index, index / counts.x, index / (counts.x * counts.y)) % counts;
        let middle = pose.to_world((place.as_vec3() + 0.5) * cell - pose.half_extents);
        // This leaves out the corners of a round zone's box, and wherever another zone holds.
        let gravity = builder.level().gravity_at(middle);
        let passes_center = gravity
            .radial(middle)
            .is_some_and(|radial| radial.length() < span / 2.0);
        if gravity.direction == direction && !passes_center {
            let progress = (cycle + index as f32 * PHASE_STEP).fract();
            let down = -gravity.up_at(middle);
            draw_arrow(builder, middle, down, span, progress);
        }
    }
}

/// It grows, crosses `span` metres about `middle` and shrinks, as `progress` runs from 0 to 1.
fn draw_arrow(builder: &mut SceneBuilder<'_>, middle: Vec3, down: Vec3, span: f32, progress: f32) {
    let center = middle + down * span * (progress - 0.5);
    let radius = ARROW_SIZE * span;
    let size = screen_size(
        &builder.scene.camera,
        2.0 * radius,
        Sphere { center, radius },
    );
    let fade = (GONE_SCREEN_SIZE - size) / (GONE_SCREEN_SIZE - FADING_SCREEN_SIZE);
    let swell = (progress * PI).sin().max(0.0).sqrt();
    if fade <= 0.0 || swell == 0.0 {
        return;
    }
    let rotation = Quat::from_rotation_arc(Vec3::Y, down);
    let mesh = &builder.meshes.pieces.arrow;
    let arrow = builder.add_mesh(mesh, Vec3::splat(radius * swell), rotation, center, ZONE);
    arrow.glow = 0.9;
    arrow.opacity = ARROW_OPACITY * fade.min(1.0);
}
