//! Shots that roll over the ground, joined into one toothed wall as high as they hit.

use super::flight::Flight;
use super::style::ShotStyle;
use crate::builder::SceneBuilder;
use crate::easing::{smoothstep, spin_angle};
use crate::particles::rimmed_mesh;
use apsis_scene::{Instance, Mesh};
use glam::{Affine3A, Vec3, vec3};
use std::sync::{Arc, LazyLock};

// The shape of a tooth, as shares of its height.
const NOTCH_HEIGHT: f32 = 0.5;
const RIM_WIDTH: f32 = 0.17;
const HALF_THICKNESS: f32 = 0.28;
/// It goes on below the ground, to leave no gap in a dip.
const SKIRT: f32 = -0.3;

/// Neighbours further apart than this many radii are not joined, since a body fits between them with ease.
const MAX_GAP: f32 = 5.5;
/// Teeth are about this many radii wide.
const TOOTH_WIDTH: f32 = 1.7;
/// A tooth's height in radii, and the share by which that pulses.
const HEIGHT: f32 = 2.3;
const PULSE: f32 = 0.14;
/// In radians of phase: a second, and from one shot to the next.
const PULSE_RATE: f64 = 15.0;
const PULSE_STEP: f32 = 2.4;
/// Metres of flight over which it rises out of the ground, and sinks back at the end.
const RISING_DISTANCE: f32 = 2.0;
const GLOW: f32 = 0.75;

/// Only this many pieces of a wave shed light, and only from within these metres of the eye.
const MAX_LIGHTS: usize = 4;
const LIGHT_DISTANCE: f32 = 14.0;
/// One shot in this many may, so that they are spread along it.
const LIGHT_SPACING: usize = 4;
/// In metres.
const LIGHT_RANGE: f32 = 5.0;
/// Beyond this many metres from the eye it is not drawn.
const MAX_DISTANCE: f32 = 120.0;

/// It runs from 0 to 1 along X, and is 1 high.
static TOOTH: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let mut bright = Vec::new();
    let mut rim = Vec::new();
    for end in [0.0, 1.0] {
        let top = [vec3(end, NOTCH_HEIGHT, 0.0), vec3(0.5, 1.0, 0.0)];
        let inner = top.map(|point| point - Vec3::Y * RIM_WIDTH);
        rim.push([top[0], top[1], inner[1], inner[0]]);
        for side in [-HALF_THICKNESS, HALF_THICKNESS] {
            let foot = [vec3(end, RIM_WIDTH, side / 2.0), vec3(0.5, RIM_WIDTH, side)];
            let skirt = foot.map(|point| vec3(point.x, SKIRT, side * 2.0));
            bright.push([inner[0], inner[1], foot[1], foot[0]]);
            rim.push([foot[0], foot[1], skirt[1], skirt[0]]);
        }
    }
    Arc::new(rimmed_mesh(&bright, &rim))
});

/// `flights` are in the order of firing, so neighbours in a fan follow each other.
pub(super) fn draw_all(builder: &mut SceneBuilder<'_>, flights: &[Flight<'_>]) {
    let is_same_volley = |a: &Flight<'_>, b: &Flight<'_>| {
        let [a, b] = [a.projectile, b.projectile];
        (a.owner, a.weapon, a.distance_flown) == (b.owner, b.weapon, b.distance_flown)
    };
    let mut lights = 0;
    for volley in flights.chunk_by(is_same_volley) {
        if !volley[0].weapon.rolls {
            continue;
        }
        let color = ShotStyle::new(builder, volley[0].weapon, volley[0].projectile.team).edge;
        for (index, flight) in volley.iter().enumerate() {
            if flight.eye_distance < MAX_DISTANCE {
                let next = volley[(index + 1) % volley.len()].position;
                draw_piece(builder, flight, next, index, color);
            }
            let is_lit = index % LIGHT_SPACING == 0 && flight.eye_distance < LIGHT_DISTANCE;
            if is_lit && lights < MAX_LIGHTS {
                builder.add_fight_light(flight.position, LIGHT_RANGE, color);
                lights += 1;
            }
        }
    }
}

/// The teeth from one shot to the next or, if that is far off, those of the shot alone.
fn draw_piece(
    builder: &mut SceneBuilder<'_>,
    flight: &Flight<'_>,
    next: Vec3,
    index: usize,
    color: Vec3,
) {
    let Flight {
        projectile,
        weapon,
        flown,
        ..
    } = *flight;
    let radius = weapon.radius;
    let up = projectile.gravity.up_at(flight.position);
    let ahead = projectile.velocity.normalize_or_zero();
    let mut start = flight.position - up * radius;
    let mut span = next - flight.position;
    if span == Vec3::ZERO || span.length() > MAX_GAP * radius {
        span = up.cross(ahead) * 2.0 * radius;
        start -= span / 2.0;
    }
    let teeth = (span.length() / (TOOTH_WIDTH * radius)).round().max(1.0);
    let risen = smoothstep(0.0, RISING_DISTANCE, flown.min(weapon.range - flown));
    let phase = spin_angle(builder.interpolated.seconds(), PULSE_RATE) + index as f32 * PULSE_STEP;
    for tooth in 0..teeth as u32 {
        let pulse = 1.0 + PULSE * (phase + tooth as f32 * PULSE_STEP).sin();
        let height = (HEIGHT * radius * pulse * risen).max(f32::EPSILON);
        let world_from_tooth = Affine3A::from_cols(
            (span / teeth).into(),
            (up * height).into(),
            (ahead * height).into(),
            (start + span * tooth as f32 / teeth).into(),
        );
        builder.scene.instances.push(Instance {
            accent: color,
            glow: GLOW,
            ..Instance::new(&TOOTH, world_from_tooth)
        });
    }
}
