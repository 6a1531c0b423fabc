//! What each shape of shot does where it hits: paint splashes, a flame flares and smokes, a shard
//! shatters, a bolt sparks and a ground wave throws up dust.

use super::style::ShotStyle;
use crate::builder::SceneBuilder;
use crate::easing::fade_out;
use crate::particles::{ParticleBurst, in_burst_color};
use apsis_scene::{Emitter, ParticleShape, ParticleStyle};
use apsis_sim::{Event, EventKind, Weapon};
use glam::{Vec3, vec3};

/// Metres from the eye beyond which an impact is not drawn.
const MAX_DISTANCE: f32 = 70.0;
/// No impact lasts longer than this many times the life of the look's emitter.
const LONGEST_LIFE: f32 = 1.4;
/// The radius of shot, in metres, that the look's emitter is sized for.
const USUAL_RADIUS: f32 = 0.25;
/// A hit on a character throws this many times as much.
const HIT_STRENGTH: f32 = 1.3;
const SMOKE_COLOR: Vec3 = vec3(0.09, 0.07, 0.1);
const DUST_COLOR: Vec3 = vec3(0.5, 0.45, 0.42);

/// In seconds.
const FLASH_TIME: f32 = 0.14;
// The radii of the flash and of the ring that spreads from it, against the shot's.
const FLASH_SIZE: f32 = 2.2;
const RING_SIZE: f32 = 3.6;
/// Neither is more than this share of its distance.
const MAX_APPARENT_RADIUS: f32 = 0.09;
/// In metres.
const LIGHT_RANGE: f32 = 4.5;

pub(super) fn on_level(
    builder: &mut SceneBuilder<'_>,
    event: &Event,
    weapon: usize,
    emitter: &Emitter,
    mut burst: ParticleBurst,
) {
    if is_seen(builder, emitter, &burst)
        && let Some(weapon) = builder.rules().cast.weapons.get(weapon)
    {
        burst.direction = event.direction.normalize_or(event.up);
        let style = ShotStyle::new(builder, weapon, event.team);
        draw_debris(builder, weapon, style, emitter, burst);
        if !style.shape.is_lit() && !weapon.rolls {
            draw_flash(builder, weapon, style, burst);
        }
    }
}

/// `by` is the id of the attacker.
pub(super) fn on_actor(
    builder: &mut SceneBuilder<'_>,
    event: &Event,
    by: u32,
    emitter: &Emitter,
    mut burst: ParticleBurst,
) {
    if !is_seen(builder, emitter, &burst) {
        return;
    }
    burst.direction = -event.direction.normalize_or(-event.up);
    burst.strength = HIT_STRENGTH;
    let Some(weapon) = last_fired(builder, by, event.tick) else {
        builder.emit(emitter, &burst);
        return;
    };
    // The event is in the middle of the body, which would hide the flash.
    if let Some(victim) = builder.world().actor(event.actor) {
        burst.position += burst.direction * victim.hit_box(builder.rules()).half_extents.x;
    }
    let style = ShotStyle::new(builder, weapon, event.team);
    draw_debris(builder, weapon, style, emitter, burst);
    draw_flash(builder, weapon, style, burst);
}

fn is_seen(builder: &SceneBuilder<'_>, emitter: &Emitter, burst: &ParticleBurst) -> bool {
    (0.0..(emitter.life * LONGEST_LIFE).max(FLASH_TIME)).contains(&burst.age)
        && burst.position.distance(builder.scene.camera.eye) < MAX_DISTANCE
}

/// A hit does not name its weapon, so it is taken to be the one that the attacker fired last.
fn last_fired<'a>(builder: &SceneBuilder<'a>, attacker: u32, tick: u32) -> Option<&'a Weapon> {
    let events = builder.world().recent_events.iter().rev();
    let mut earlier = events.filter(|event| event.actor == attacker && event.tick <= tick);
    let weapon = earlier.find_map(|event| match event.kind {
        EventKind::Fired { weapon } => Some(weapon),
        _ => None,
    })?;
    builder.rules().cast.weapons.get(weapon)
}

fn draw_debris(
    builder: &mut SceneBuilder<'_>,
    weapon: &Weapon,
    style: ShotStyle,
    emitter: &Emitter,
    mut burst: ParticleBurst,
) {
    let mut debris = in_burst_color(emitter.clone());
    debris.size *= (weapon.radius / USUAL_RADIUS).sqrt();
    burst.color = style.own;
    // It can hurt nobody now, so it has no hostile edge.
    let mut piece = ParticleStyle::plain(style.shape);
    match style.shape {
        _ if weapon.rolls => {
            draw_cloud(builder, &debris, DUST_COLOR, burst);
            return;
        }
        ParticleShape::Flame => {
            draw_cloud(builder, &debris, SMOKE_COLOR, burst);
            debris.gravity *= -0.3;
            debris.speed *= 0.6;
            debris.drag *= 2.5;
            debris.size *= 1.3;
        }
        ParticleShape::Shard => {
            piece.rim = style.rim / 2.0;
            debris.life *= LONGEST_LIFE;
            debris.size *= 0.75;
        }
        ParticleShape::Bolt => {
            piece.shape = ParticleShape::Spark;
            burst.color = style.edge.midpoint(style.own);
            debris.glow = 1.5;
            debris.speed *= 1.7;
            debris.life *= 0.6;
            debris.size *= 0.45;
        }
        _ => {}
    }
    builder.emit_as(&debris, &burst, piece);
}

fn draw_cloud(builder: &mut SceneBuilder<'_>, debris: &Emitter, color: Vec3, burst: ParticleBurst) {
    let cloud = Emitter {
        count: debris.count.div_ceil(3),
        life: debris.life * LONGEST_LIFE,
        speed: debris.speed * 0.4,
        gravity: debris.gravity * -0.2,
        size: debris.size * 1.8,
        streak: 0.0,
        ..debris.clone()
    };
    let burst = ParticleBurst { color, ..burst };
    builder.emit_as(&cloud, &burst, ParticleStyle::plain(ParticleShape::Puff));
}

/// A star that shrinks inside a ring that spreads.
fn draw_flash(
    builder: &mut SceneBuilder<'_>,
    weapon: &Weapon,
    style: ShotStyle,
    burst: ParticleBurst,
) {
    let left = fade_out(burst.age, FLASH_TIME);
    if left == 0.0 {
        return;
    }
    let position = burst.position + burst.direction * weapon.radius;
    let largest = MAX_APPARENT_RADIUS * position.distance(builder.scene.camera.eye);
    let star_radius = (FLASH_SIZE * weapon.radius).min(largest) * left.sqrt();
    let ring_radius = (RING_SIZE * weapon.radius).min(largest) * (1.0 - left * left);
    let star = ShotStyle {
        rim: style.rim / 3.0,
        ..style.reshaped(ParticleShape::Star)
    };
    let ring = ShotStyle {
        rim: 0.0,
        ..style.reshaped(ParticleShape::Ring)
    };
    builder.scene.particles.extend([
        ring.particle(position, ring_radius, Vec3::ZERO, 1.0 - left),
        star.particle(position, star_radius, Vec3::ZERO, (burst.seed % 360) as f32),
    ]);
    if let Some(color) = style.light() {
        builder.add_fight_light(position, LIGHT_RANGE, color * left);
    }
}
