//! A shield, as a curved wall of plates that covers just the arc that it blocks.

use super::situation::seconds_since_last;
use crate::builder::SceneBuilder;
use crate::easing::{fade_out, smoothstep};
use crate::interpolation::Pose;
use apsis_scene::{Camera, Mesh};
use apsis_sim::{Actor, EventKind, Rules};
use glam::{Quat, Vec3, vec3};
use std::sync::{Arc, LazyLock};

pub(crate) const SHIELD_COLOR: Vec3 = vec3(0.05, 0.62, 1.0);
/// It turns this colour as it wears out.
const WORN_COLOR: Vec3 = vec3(1.0, 0.3, 0.04);
/// It does so between these shares of its strength, quickly, since half way it is grey.
const WORN_FROM: f32 = 0.6;
const WORN_AT: f32 = 0.66;
/// Its distance from its bearer's middle, in the bearer's widths.
const RADIUS: f32 = 0.72;
/// The widest plate, in degrees, and the share of its place that one fills.
const PLATE_ANGLE: f32 = 30.0;
const PLATE_FILL: f32 = 0.94;
/// The height of the middle plate in the bearer's, and the share of that which the outermost lose.
const HEIGHT: f32 = 1.0;
const TAPER: f32 = 0.25;
const OPACITY: f32 = 0.42;
const GLOW: f32 = 0.6;
/// Seconds: of the flash at a hit, and in which it grows back.
const FLASH_TIME: f32 = 0.15;
const RAISE_TIME: f32 = 0.4;

// A tall hexagon that faces Z, one unit wide and high.
static PANE: LazyLock<Arc<Mesh>> = LazyLock::new(|| hexagon_band(0.0, FRAME_INSET));
static FRAME: LazyLock<Arc<Mesh>> = LazyLock::new(|| hexagon_band(FRAME_INSET, 1.0));
const FRAME_INSET: f32 = 0.84;

/// The part of the hexagon between two shares of its width. Its border is about as thick all round.
fn hexagon_band(inner: f32, outer: f32) -> Arc<Mesh> {
    const CORNERS: [[f32; 2]; 6] = [
        [0.0, 0.5],
        [-0.5, 0.38],
        [-0.5, -0.38],
        [0.0, -0.5],
        [0.5, -0.38],
        [0.5, 0.38],
    ];
    let corner = |index: usize, share: f32| {
        let [x, y] = CORNERS[index % CORNERS.len()];
        vec3(x * share, y * share.powf(0.3), 0.0)
    };
    let triangles = (0..CORNERS.len()).flat_map(|index| {
        let [a, b] = [index, index + 1].map(|index| corner(index, outer));
        let [c, d] = [index + 1, index].map(|index| corner(index, inner));
        // What is see-through is drawn from its front alone, so a pane needs two.
        [[a, b, c], [a, c, d], [c, b, a], [d, c, a]]
    });
    let has_area = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a) != Vec3::ZERO;
    Arc::new(Mesh::flat_shaded(triangles.filter(has_area)))
}

/// Where its shield is met by what comes through a point, travelling in a direction.
pub(crate) fn point_on_shield(actor: &Actor, rules: &Rules, point: Vec3, travel: Vec3) -> Vec3 {
    let hit_box = actor.hit_box(rules);
    let body = &actor.pawn.body;
    let radius = RADIUS * 2.0 * hit_box.half_extents.x;
    let offset = point - hit_box.center;
    let outward = (offset - travel * radius).reject_from_normalized(body.axis);
    hit_box.center
        + offset.project_onto_normalized(body.axis)
        + outward.normalize_or(body.heading) * radius
}

pub(super) fn draw(builder: &mut SceneBuilder<'_>, actor: &Actor, pose: &Pose) {
    let rules = builder.rules();
    let (Some(fighter), Some(character)) = (&actor.fighter, actor.character(&rules.cast)) else {
        return;
    };
    let Some(shield) = character.shield() else {
        return;
    };
    let raised = match fighter.shield.down_until {
        0 => 1.0,
        until => smoothstep(-RAISE_TIME, 0.0, builder.interpolated.seconds_since(until)),
    };
    if raised == 0.0 {
        return;
    }
    let since_block = seconds_since_last(builder, |event| {
        event.actor == actor.id && event.kind == EventKind::Blocked
    });
    let flash = fade_out(since_block, FLASH_TIME);
    let wear = fighter.shield.wear / shield.strength;
    let color = SHIELD_COLOR
        .lerp(WORN_COLOR, smoothstep(WORN_FROM, WORN_AT, wear))
        .lerp(Vec3::ONE, flash / 4.0);

    let size = 2.0 * actor.hit_box(rules).half_extents;
    let radius = RADIUS * size.x;
    let count = (shield.arc / PLATE_ANGLE).ceil();
    let step = shield.arc.to_radians() / count;
    let width = 2.0 * radius * (step / 2.0).tan() * PLATE_FILL;
    let facing = Camera::orientation(pose.heading, pose.axis, 0.0);
    for index in 0..count as u32 {
        let from_middle = index as f32 - (count - 1.0) / 2.0;
        let rotation = facing * Quat::from_rotation_y(step * from_middle);
        let center = pose.feet + rotation * vec3(0.0, size.y / 2.0, -radius);
        let height = size.y * (HEIGHT - TAPER * (2.0 * from_middle / count).powi(2)) * raised;
        for (mesh, opacity) in [(&PANE, OPACITY), (&FRAME, 1.0)] {
            let plate = builder.add_mesh(mesh, vec3(width, height, 1.0), rotation, center, color);
            plate.opacity = opacity;
            plate.glow = GLOW;
            plate.casts_shadow = false;
        }
    }
}
