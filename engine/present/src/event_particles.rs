//! Which particles each kind of event throws out.

mod tactics;

use crate::builder::SceneBuilder;
use crate::color::{GOLD, HAZARD, SPRING, ZONE};
use crate::particles::{ParticleBurst, in_burst_color};
use crate::projectiles::{self, projectile_color};
use crate::{move_particles, simultaneous};
use apsis_scene::{Emitter, ParticleShape, ParticleStyle, Particles};
use apsis_sim::{Block, CrumbleChange, Event, EventKind};
use glam::Vec3;

/// Metres of water in which steps, jumps and landings splash.
pub(crate) const SPLASH_DEPTH: f32 = 0.1;
/// A sea that gives off this much light splashes as sparks, of this brightness.
const MOLTEN_GLOW: f32 = 0.4;
const MOLTEN_SPLASH_GLOW: f32 = 2.5;
/// Of a vent, and of a splash in a sea that harms.
const FIRE_COLOR: Vec3 = Vec3::new(1.0, 0.3, 0.03);
/// The landing speed that gives a burst of strength 1, in metres a second.
const FULL_STRENGTH_LANDING_SPEED: f32 = 14.0;
/// Metres behind the feet at which a footstep's dust starts.
const FOOTSTEP_SETBACK: f32 = 0.25;
/// In wet paint a diver makes waves, and needs only a few drops.
const BULGE_WAKE_STRENGTH: f32 = 0.4;
/// Metres ahead of a shot's origin at which the muzzle flash starts.
const MUZZLE_FLASH_OFFSET: f32 = 0.8;
/// The speed over ice that throws up the most chips, in metres a second.
const FULL_STRENGTH_SLIDE_SPEED: f32 = 8.0;
const ICE_CHIP_SCALE: f32 = 0.45;
const ICE_COLOR: Vec3 = Vec3::new(0.8, 0.95, 1.0);
/// The width of a crumbling platform that gives a burst of strength 1, in metres.
const FULL_STRENGTH_PLATFORM_WIDTH: f32 = 3.0;
/// Rubble drops, where a character's burst flies.
const RUBBLE_SPEED_SCALE: f32 = 0.55;

pub(crate) fn draw_all(builder: &mut SceneBuilder<'_>) {
    let emitters = builder.scene.look.particles.clone();
    if !emitters.on {
        return;
    }
    for event in &builder.world().recent_events {
        let mut burst = default_burst(builder, event);
        if projectiles::draw_event(builder, event, &emitters, burst) {
            continue;
        }
        move_particles::draw(builder, event, &emitters, burst);
        tactics::draw(builder, event, burst);
        if let Some(emitter) = water_emitter(builder, event, &emitters, &mut burst) {
            builder.emit(&emitter, &burst);
        } else if let Some(emitter) = movement_emitter(builder, event, &emitters, &mut burst)
            .or_else(|| fight_emitter(builder, event, &emitters, &mut burst))
        {
            builder.emit(emitter, &burst);
        } else if let Some(emitter) = piece_emitter(builder, event, &emitters, &mut burst) {
            if matches!(event.kind, EventKind::Crumble { .. }) && emitter.glow == 0.0 {
                // Rubble is dry, however like paint it flies.
                builder.emit_as(&emitter, &burst, ParticleStyle::plain(ParticleShape::Ball));
            } else {
                builder.emit(&emitter, &burst);
            }
        }
    }
}

/// The emitter for an event at the surface of a sea. As the others here do, it sets where and how
/// strongly `burst` emits if the event is one of its own, and otherwise leaves it alone.
fn water_emitter(
    builder: &SceneBuilder<'_>,
    event: &Event,
    emitters: &Particles,
    burst: &mut ParticleBurst,
) -> Option<Emitter> {
    let depth = builder.level().depth_under_sea(event.position);
    let in_water = depth > SPLASH_DEPTH;
    burst.strength = match event.kind {
        EventKind::Jumped | EventKind::Landed { .. } if in_water => 1.0,
        EventKind::Footstep if in_water => 0.25,
        EventKind::Splashed => 0.6,
        _ => return None,
    };
    burst.position += event.up * depth;
    let splash = emitters.splash.clone();
    let glow = builder
        .scene
        .planet_underfoot()
        .map_or(Vec3::ZERO, |planet| planet.sea_glow);
    burst.color = if builder.scene.look.lava.on && glow.max_element() >= MOLTEN_GLOW {
        glow
    } else if builder.level().harm_at(event.position) > 0.0 {
        FIRE_COLOR
    } else {
        return Some(splash);
    };
    Some(in_burst_color(Emitter {
        glow: MOLTEN_SPLASH_GLOW,
        size: splash.size / 2.0,
        ..splash
    }))
}

fn movement_emitter<'a>(
    builder: &SceneBuilder<'_>,
    event: &Event,
    emitters: &'a Particles,
    burst: &mut ParticleBurst,
) -> Option<&'a Emitter> {
    let body_height = body_height(builder, event);
    let emitter = match event.kind {
        _ if simultaneous::is_outdone(event, builder.world()) => return None,
        EventKind::Jumped | EventKind::AirJumped => &emitters.jump,
        EventKind::Landed { speed } => {
            burst.strength = (speed / FULL_STRENGTH_LANDING_SPEED).min(1.4);
            &emitters.landing
        }
        EventKind::Footstep => {
            burst.position =
                event.position + body_height * 0.1 - event.direction * FOOTSTEP_SETBACK;
            &emitters.trail
        }
        EventKind::Checkpoint
        | EventKind::PickedUp { .. }
        | EventKind::Teleported
        | EventKind::WarpedIn
        | EventKind::BeaconLit => &emitters.checkpoint,
        EventKind::Won => &emitters.goal,
        EventKind::Fell => {
            burst.position += body_height * 0.5;
            &emitters.burst
        }
        EventKind::SwimStroke => {
            if builder.scene.look.wet_paint.on {
                burst.strength = BULGE_WAKE_STRENGTH;
            }
            &emitters.wake
        }
        _ => return None,
    };
    Some(emitter)
}

fn fight_emitter<'a>(
    builder: &SceneBuilder<'_>,
    event: &Event,
    emitters: &'a Particles,
    burst: &mut ParticleBurst,
) -> Option<&'a Emitter> {
    let emitter = match event.kind {
        EventKind::Fired { weapon } => {
            let weapon = builder.rules().cast.weapons.get(weapon)?;
            burst.position += event.direction * MUZZLE_FLASH_OFFSET;
            burst.direction = event.direction;
            burst.color = projectile_color(builder, weapon, event.team);
            &emitters.muzzle
        }
        EventKind::Impact { .. } => {
            burst.direction = event.direction;
            &emitters.impact
        }
        EventKind::Hurt { .. } => {
            burst.direction = -event.direction.normalize_or(event.up);
            burst.strength = 1.4;
            &emitters.impact
        }
        EventKind::Killed { size, .. } => {
            burst.strength = size.clamp(0.4, 4.0);
            &emitters.burst
        }
        _ => return None,
    };
    Some(emitter)
}

/// A piece takes one of the look's emitters in a colour of its own, so that every look has particles
/// for it.
fn piece_emitter(
    builder: &SceneBuilder<'_>,
    event: &Event,
    emitters: &Particles,
    burst: &mut ParticleBurst,
) -> Option<Emitter> {
    let body_middle = event.position + body_height(builder, event) * 0.5;
    let sparks = &emitters.checkpoint;
    let emitter = match event.kind {
        EventKind::Launched { spring } => {
            let spring = builder.level().layout().springs.get(spring);
            let is_vent = spring.is_some_and(|spring| spring.is_vent());
            burst.color = if is_vent { FIRE_COLOR } else { SPRING };
            burst.strength = 0.8;
            sparks.clone()
        }
        EventKind::CoinCollected { .. } => {
            burst.color = GOLD;
            burst.strength = 0.3;
            all_round(sparks)
        }
        EventKind::HitHazard => {
            burst.position = body_middle;
            burst.color = HAZARD;
            burst.strength = 1.6;
            sparks.clone()
        }
        EventKind::GravityChanged => {
            burst.position = body_middle;
            burst.color = ZONE;
            burst.strength = 0.6;
            all_round(sparks)
        }
        EventKind::Slid { speed } => {
            burst.direction = (event.up - event.direction).normalize_or(event.up);
            burst.color = ICE_COLOR;
            burst.strength = 0.5 * (speed / FULL_STRENGTH_SLIDE_SPEED).min(1.0);
            Emitter {
                size: emitters.wake.size * ICE_CHIP_SCALE,
                ..emitters.wake.clone()
            }
        }
        EventKind::Conveyed { .. } => return Some(emitters.trail.clone()),
        EventKind::Crumble { block, change } => {
            let block = builder.level().layout().blocks.get(block)?;
            return Some(crumble_emitter(block, change, emitters, burst));
        }
        _ => return None,
    };
    Some(in_burst_color(emitter))
}

/// Dust as a platform cracks and as it returns, and rubble as it collapses.
fn crumble_emitter(
    block: &Block,
    change: CrumbleChange,
    emitters: &Particles,
    burst: &mut ParticleBurst,
) -> Emitter {
    let width = block.size.max_element();
    burst.strength = (width / FULL_STRENGTH_PLATFORM_WIDTH).clamp(0.3, 3.0);
    burst.color = block.color.linear();
    if change == CrumbleChange::Collapsed {
        return in_burst_color(Emitter {
            speed: emitters.burst.speed * RUBBLE_SPEED_SCALE,
            ..emitters.burst.clone()
        });
    }
    let pose = block.rest_pose();
    let half_height = (pose.rotation.conjugate() * burst.up)
        .abs()
        .dot(pose.half_extents);
    burst.position += burst.up * half_height;
    emitters.landing.clone()
}

/// A brief puff in every direction.
fn all_round(emitter: &Emitter) -> Emitter {
    Emitter {
        angle: 180.0,
        life: emitter.life / 2.0,
        ..emitter.clone()
    }
}

/// From the feet to the head.
fn body_height(builder: &SceneBuilder<'_>, event: &Event) -> Vec3 {
    event.up * builder.interpolated.feel().body.full_height()
}

/// A burst straight up from an event, in its team's colour.
fn default_burst(builder: &SceneBuilder<'_>, event: &Event) -> ParticleBurst {
    let position_hash = event.position.element_sum().to_bits();
    ParticleBurst {
        position: event.position,
        up: event.up,
        direction: event.up,
        age: builder.interpolated.seconds_since(event.tick),
        seed: u64::from(event.tick) << 32 ^ u64::from(position_hash),
        color: builder.team_color(event.team),
        strength: 1.0,
    }
}
