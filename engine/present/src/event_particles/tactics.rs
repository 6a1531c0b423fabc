//! The particles of shields, shockwaves, crashes, a waking swarm, a boss's phases and gifts of health.

use crate::builder::SceneBuilder;
use crate::characters::{SHIELD_COLOR, point_on_shield};
use crate::color::{ACTIVE, GOLD};
use crate::easing::{fade_out, smoothstep};
use crate::particles::ParticleBurst;
use apsis_scene::{Emitter, Particle, ParticleShape, ParticleStyle};
use apsis_sim::{Event, EventKind};
use glam::{Quat, Vec3, vec3};
use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

/// Seconds, and radii in metres: of the flash at a block, at a blow, and over one that wakes.
const FLASH_TIME: f32 = 0.18;
const BLOCK_FLASH: f32 = 0.6;
const BLOW_FLASH: f32 = 0.9;
const ALERT_TIME: f32 = 0.45;
const ALERT_FLASH: f32 = 0.4;
/// No flash has a radius of more than this share of its distance.
const MAX_APPARENT_RADIUS: f32 = 0.1;

/// The seconds in which a wave spreads and dies away.
const WAVE_TIME: f32 = 0.42;
/// How many times as high as it is thick its crest starts.
const WAVE_HEIGHT: f32 = 9.0;
const WAVE_GLOW: f32 = 1.1;
/// The second crest has this share of the first one's radius.
const INNER_CREST: f32 = 0.68;
/// The wave of a boss's new phase spreads to this many of its widths.
const PHASE_WAVE_WIDTHS: f32 = 2.5;
/// Metres under a wave's middle within which it tilts to the ground.
const GROUND_REACH: f32 = 2.0;

/// The orbs that carry health: how many, the seconds that each flies, and those between them.
const ORBS: u32 = 7;
const ORB_TIME: f32 = 0.6;
const ORB_DELAY: f32 = 0.04;
/// In metres: their radius, and how far they swing out on the way.
const ORB_RADIUS: f32 = 0.2;
const ORB_SWING: f32 = 1.8;
/// The share of its way by which an orb's tail lags.
const ORB_TAIL: f32 = 0.05;

static SPARKS: LazyLock<Emitter> = LazyLock::new(|| Emitter {
    count: 12,
    life: 0.38,
    speed: 13.0,
    angle: 70.0,
    scatter: 0.9,
    drag: 4.0,
    gravity: 14.0,
    size: 0.06,
    borrow: 1.0,
    glow: 2.0,
    streak: 0.035,
    ..Emitter::default()
});
static SPLINTERS: LazyLock<Emitter> = LazyLock::new(|| Emitter {
    count: 26,
    life: 0.9,
    speed: 9.0,
    angle: 110.0,
    drag: 2.0,
    size: 0.24,
    glow: 1.2,
    ..SPARKS.clone()
});

/// Draws an event, if it is one of these. `burst` is its plain one.
pub(super) fn draw(builder: &mut SceneBuilder<'_>, event: &Event, mut burst: ParticleBurst) {
    let rules = builder.rules();
    if event.kind == EventKind::Shockwave {
        let color = burst.color.lerp(Vec3::ONE, 0.6);
        draw_wave(builder, event, rules.cast.shockwave.radius, color, burst);
    }
    let Some(actor) = builder.world().actor(event.actor) else {
        return;
    };
    let size = || 2.0 * actor.hit_box(rules).half_extents;
    let middle = || event.position + event.up * size().y / 2.0;
    let hostile = builder.scene.look.shots.hostile_color.linear();
    match event.kind {
        EventKind::Blocked => {
            burst.position = point_on_shield(actor, rules, event.position, event.direction);
            burst.direction = -event.direction.normalize_or(-event.up);
            draw_blow(builder, burst, BLOCK_FLASH);
        }
        EventKind::Rammed | EventKind::ChargeMissed { crashed: true } => {
            burst.position = middle();
            draw_blow(builder, burst, BLOW_FLASH);
        }
        EventKind::ShieldBroken => {
            burst.position = middle() + actor.pawn.body.heading * size().x / 2.0;
            burst.color = SHIELD_COLOR;
            builder.emit_as(
                &SPLINTERS,
                &burst,
                ParticleStyle::plain(ParticleShape::Shard),
            );
            draw_flash(builder, burst, size().y, FLASH_TIME);
        }
        EventKind::Alerted => {
            burst.position = actor.pawn.body.feet + event.up * (size().y + 2.0 * ALERT_FLASH);
            burst.color = hostile;
            draw_flash(builder, burst, ALERT_FLASH, ALERT_TIME);
        }
        EventKind::PhaseChanged => {
            draw_wave(builder, event, PHASE_WAVE_WIDTHS * size().x, hostile, burst);
            burst.position = middle();
            burst.color = actor
                .character(&rules.cast)
                .map_or(hostile, |kind| kind.color.linear());
            burst.strength = size().x.clamp(1.0, 3.0);
            builder.emit_as(
                &SPLINTERS,
                &burst,
                ParticleStyle::plain(ParticleShape::Shard),
            );
        }
        EventKind::Healed => {
            let to = builder.interpolated.pose(actor).feet + actor.pawn.body.up * size().y / 2.0;
            draw_orbs(builder, burst, to);
        }
        _ => {}
    }
}

fn draw_blow(builder: &mut SceneBuilder<'_>, mut burst: ParticleBurst, radius: f32) {
    burst.color = GOLD.lerp(Vec3::ONE, 0.3);
    builder.emit(&SPARKS, &burst);
    draw_flash(builder, burst, radius, FLASH_TIME);
}

fn draw_flash(builder: &mut SceneBuilder<'_>, burst: ParticleBurst, radius: f32, seconds: f32) {
    if !(0.0..seconds).contains(&burst.age) {
        return;
    }
    let largest = MAX_APPARENT_RADIUS * burst.position.distance(builder.scene.camera.eye);
    builder.scene.particles.push(Particle {
        position: burst.position,
        radius: radius.min(largest) * fade_out(burst.age, seconds).sqrt(),
        tail: Vec3::ZERO,
        color: burst.color.extend(1.0),
        style: ParticleStyle {
            core: Some(Vec3::ONE),
            phase: (burst.seed % 360) as f32,
            ..ParticleStyle::plain(ParticleShape::Star)
        },
    });
}

/// Two crests that race out along the ground to `radius` metres, and flatten.
fn draw_wave(
    builder: &mut SceneBuilder<'_>,
    event: &Event,
    radius: f32,
    color: Vec3,
    burst: ParticleBurst,
) {
    if !(0.0..WAVE_TIME).contains(&burst.age) || radius == 0.0 {
        return;
    }
    let left = fade_out(burst.age, WAVE_TIME);
    let time = f64::from(event.tick);
    let ground = builder
        .level()
        .cast_ray(event.position + event.up, -event.up, GROUND_REACH, time);
    let rotation = Quat::from_rotation_arc(Vec3::Y, ground.map_or(event.up, |hit| hit.normal));
    for share in [1.0, INNER_CREST] {
        let spread = radius * share * (1.0 - left.powi(3)).max(f32::EPSILON);
        let scale = vec3(spread, 1.0 + WAVE_HEIGHT * share * left, spread);
        let crest = builder.add_mesh(
            &builder.meshes.torus,
            scale,
            rotation,
            event.position,
            color,
        );
        crest.glow = WAVE_GLOW;
        crest.opacity = 0.9 * smoothstep(0.0, 0.5, left);
    }
    builder.add_fight_light(event.position + event.up, radius, color * left);
}

/// They fan out from the burst, and gather on `to`.
fn draw_orbs(builder: &mut SceneBuilder<'_>, burst: ParticleBurst, to: Vec3) {
    let side = burst.up.any_orthonormal_vector();
    for index in 0..ORBS {
        let progress = (burst.age - index as f32 * ORB_DELAY) / ORB_TIME;
        if !(0.0..1.0).contains(&progress) {
            continue;
        }
        let turn = Quat::from_axis_angle(burst.up, TAU * index as f32 / ORBS as f32);
        let swing = (turn * side + burst.up / 2.0) * ORB_SWING;
        let at = |share: f32| burst.position.lerp(to, share * share) + swing * (share * PI).sin();
        let position = at(progress);
        let tail = at((progress - ORB_TAIL).max(0.0)) - position;
        let largest = MAX_APPARENT_RADIUS / 3.0 * position.distance(builder.scene.camera.eye);
        let orb = Particle::spark(
            position,
            ORB_RADIUS.min(largest),
            tail,
            (ACTIVE * 1.6).extend(1.0),
        );
        builder.scene.particles.push(orb);
    }
}
