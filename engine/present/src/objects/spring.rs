//! A spring: a coil under a pad that leans toward its throw, a mark on its target, and the trail of
//! whoever it has thrown.

use super::placement::{Stance, screen_size};
use super::vent;
use crate::builder::{CULLING_ASPECT, SceneBuilder};
use crate::color::SPRING;
use crate::easing::{decay, spin_angle};
use apsis_scene::{Instance, Particle, Sphere};
use apsis_sim::{Body, EventKind, Launch, LaunchArc, Spring};
use glam::{Affine3A, Quat, Vec3, vec3};

// In metres.
const BASE_HALF_SIZE: Vec3 = vec3(Spring::RADIUS * 0.85, 0.035, Spring::RADIUS * 0.85);
const PAD_HALF_SIZE: Vec3 = vec3(Spring::RADIUS * 0.9, 0.06, Spring::RADIUS * 0.9);
const COIL_RADIUS: f32 = 0.46;
const COIL_LENGTH: f32 = Spring::HEIGHT - 0.04;
const CHEVRON_SIZE: Vec3 = vec3(0.3, 1.0, 0.24);
/// How far ahead of the pad's middle each chevron lies.
const CHEVRON_OFFSETS: [f32; 2] = [0.2, -0.18];
/// What lies on a surface is drawn this far over it.
const DECAL_LIFT: f32 = 0.01;
/// It allows for the stretched coil and the shadow.
const CULLING_RADIUS: f32 = 3.0;
/// A vent's allows for its jet.
const VENT_CULLING_RADIUS: f32 = 20.0;
/// As a share of the screen's height.
const MIN_SCREEN_SIZE: f32 = 0.003;

const BASE_COLOR: Vec3 = vec3(0.03, 0.035, 0.05);
const COIL_COLOR: Vec3 = vec3(0.75, 0.78, 0.85);

/// In radians. Any more and the pad would dip into the ground.
const MAX_LEAN: f32 = 0.36;
/// How far the coil stretches at a throw before any damping, in its own lengths.
const BOING_STRETCH: f32 = 2.6;
/// The share of that by which it swings back, since it can shrink less than it can stretch.
const BOING_SQUASH: f32 = 0.3;
/// In radians of phase a second.
const BOING_RATE: f32 = 24.0;
/// In seconds.
const BOING_DECAY_TIME: f32 = 0.22;
const BLAST_DECAY_TIME: f32 = 0.45;
/// At rest it breathes by this share of its length, at this many radians of phase a second.
const IDLE_STRETCH: f32 = 0.05;
const IDLE_RATE: f64 = 4.0;

/// The radii of the rings on the target, in metres.
const MARK_RADII: [f32; 2] = [Spring::RADIUS, 0.35];
const MARK_OPACITY: f32 = 0.55;

/// The trail reaches back this many ticks, and starts this many behind the body.
const TRAIL_TICKS: u32 = 30;
const TRAIL_GAP_TICKS: u32 = 2;
/// It fades over this many ticks before the landing.
const TRAIL_FADE_TICKS: f32 = 12.0;
/// In metres.
const TRAIL_RADIUS: f32 = 0.11;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let camera = builder.scene.camera;
    let frustum = camera.frustum(CULLING_ASPECT);
    let is_visible = |center: Vec3, radius: f32| {
        let bounds = Sphere { center, radius };
        frustum.meets(bounds)
            && screen_size(&camera, 2.0 * Spring::RADIUS, bounds) > MIN_SCREEN_SIZE
    };
    for (index, spring) in builder.level().layout().springs.iter().enumerate() {
        if builder.is_hidden(&spring.tags) {
            continue;
        }
        let stance = builder.stance(spring.position, 0.0, &spring.attached_to);
        if spring.is_vent() && is_visible(stance.position, VENT_CULLING_RADIUS) {
            vent::draw_cone(builder, stance, throw_direction(builder, spring, stance));
            let age = seconds_since_throw(builder, index);
            let blast = age.map_or(0.0, |age| decay(age, BLAST_DECAY_TIME));
            vent::draw_jet(builder, stance, &arc_of(builder, spring, stance), blast);
        } else if !spring.is_vent() && is_visible(stance.position, CULLING_RADIUS) {
            let throw = throw_direction(builder, spring, stance);
            draw_spring(builder, stance, throw, stretch(builder, index));
        }
        if is_visible(spring.target, CULLING_RADIUS) {
            let color = if spring.is_vent() { vent::FIRE } else { SPRING };
            draw_mark(builder, spring.target, color);
        }
    }
    if builder.scene.look.particles.on {
        for actor in &builder.world().actors {
            if let Some(launch) = &actor.pawn.body.launch
                && !actor.is_down()
            {
                draw_trail(builder, launch);
            }
        }
    }
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>, spring: &Spring) {
    let at_rest = builder.stance(spring.position, 0.0, "");
    let throw = throw_direction(builder, spring, at_rest);
    if spring.is_vent() {
        vent::draw_cone(builder, Stance::ORIGIN, throw);
    } else {
        draw_spring(builder, Stance::ORIGIN, throw, 1.0);
    }
}

/// `None` unless it has just thrown someone.
fn seconds_since_throw(builder: &SceneBuilder<'_>, index: usize) -> Option<f32> {
    let launched = EventKind::Launched { spring: index };
    let events = &builder.world().recent_events;
    let event = events.iter().rfind(|event| event.kind == launched)?;
    Some(builder.interpolated.seconds_since(event.tick).max(0.0))
}

/// The coil's length against its length at rest.
fn stretch(builder: &SceneBuilder<'_>, index: usize) -> f32 {
    let idle = 1.0 + IDLE_STRETCH * spin_angle(builder.scene.time, IDLE_RATE).sin();
    let Some(age) = seconds_since_throw(builder, index) else {
        return idle;
    };
    let swing = BOING_STRETCH * decay(age, BOING_DECAY_TIME) * (BOING_RATE * age).sin();
    idle + swing.max(swing * BOING_SQUASH)
}

fn arc_of(builder: &SceneBuilder<'_>, spring: &Spring, stance: Stance) -> LaunchArc {
    let level = builder.level();
    let heading = stance.rotation * Vec3::NEG_Z;
    let body = Body::new(stance.position, heading, level.gravity_at(stance.position));
    let feel = builder.interpolated.feel();
    level.launch_arc(feel, &body, spring.target, spring.height)
}

/// The way that a throw from the spring sets out, in its own axes.
fn throw_direction(builder: &SceneBuilder<'_>, spring: &Spring, stance: Stance) -> Vec3 {
    let arc = arc_of(builder, spring, stance);
    stance.rotation.conjugate() * (arc.center_at(1) - arc.center_at(0)).normalize_or(stance.up())
}

fn draw_spring(builder: &mut SceneBuilder<'_>, stance: Stance, throw: Vec3, stretch: f32) {
    let meshes = &builder.meshes.pieces;
    builder.clear_grass(stance.position, Spring::RADIUS);
    let up = stance.up();
    let facing = stance.rotation * Quat::from_rotation_y((-throw.x).atan2(-throw.z));
    let leaning = facing * Quat::from_rotation_x(-throw.angle_between(Vec3::Y).min(MAX_LEAN));
    let axis = leaning * Vec3::Y;

    let foot = stance.position + up * BASE_HALF_SIZE.y;
    builder.add_mesh(&meshes.pad, BASE_HALF_SIZE, facing, foot, BASE_COLOR);

    let length = COIL_LENGTH * stretch;
    let scale = vec3(COIL_RADIUS, length, COIL_RADIUS);
    let coil = builder.add_mesh(&meshes.coil, scale, leaning, foot, COIL_COLOR);
    coil.gloss = 1.0;
    coil.glow = 0.15;

    let center = foot + axis * length;
    let pad = builder.add_mesh(&meshes.pad, PAD_HALF_SIZE, leaning, center, SPRING);
    pad.gloss = 0.8;
    pad.glow = 0.3;

    for offset in CHEVRON_OFFSETS {
        let at = center + leaning * vec3(0.0, PAD_HALF_SIZE.y + DECAL_LIFT, -offset);
        let chevron = builder.add_mesh(&meshes.chevron, CHEVRON_SIZE, leaning, at, Vec3::ONE);
        chevron.glow = 0.6;
    }
}

fn draw_mark(builder: &mut SceneBuilder<'_>, target: Vec3, color: Vec3) {
    let upright = builder.level().orientation_at(target, 0.0);
    let center = target + upright * Vec3::Y * DECAL_LIFT;
    for radius in MARK_RADII {
        let scale = vec3(radius, Spring::RADIUS, radius);
        let placed = Affine3A::from_scale_rotation_translation(scale, upright, center);
        builder.scene.instances.push(Instance {
            tint: color,
            glow: 0.8,
            opacity: MARK_OPACITY,
            ..Instance::new(&builder.meshes.torus, placed)
        });
    }
}

/// A streak back along the arc. Steering is taken to have built up evenly since the throw.
fn draw_trail(builder: &mut SceneBuilder<'_>, launch: &Launch) {
    let at = |age: u32| launch.arc.center_at(age) + launch.drift * age as f32 / launch.age as f32;
    let is_fiery = is_from_fire(builder, launch);
    let color = if is_fiery { vent::FIRE } else { SPRING };
    let ticks_left = launch.arc.ticks().saturating_sub(launch.age);
    let opacity = (ticks_left as f32 / TRAIL_FADE_TICKS).min(1.0);
    for behind in TRAIL_GAP_TICKS..TRAIL_TICKS.min(launch.age) {
        let age = launch.age - behind;
        let left = 1.0 - behind as f32 / TRAIL_TICKS as f32;
        builder.scene.particles.push(Particle::spark(
            at(age),
            TRAIL_RADIUS * left,
            at(age - 1) - at(age),
            (color + left * left).extend(opacity * left),
        ));
    }
}

/// Whether a throw began at a vent, or in a sea that harms.
fn is_from_fire(builder: &SceneBuilder<'_>, launch: &Launch) -> bool {
    let level = builder.level();
    let start = launch.arc.center_at(0);
    let mut vents = level
        .layout()
        .springs
        .iter()
        .filter(|spring| spring.is_vent());
    level
        .harmful_planet_below(start, builder.world().tick)
        .is_some()
        || vents.any(|vent| vent.position.distance(start) < 2.0 * Spring::VENT_RADIUS)
}
