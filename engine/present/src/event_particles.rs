//! Which particles each kind of event throws out.

use crate::builder::SceneBuilder;
use crate::particles::ParticleBurst;
use crate::projectiles::projectile_color;
use apsis_scene::{Emitter, Particles};
use apsis_sim::{Event, EventKind, MoveKind};

/// Metres of water in which steps, jumps and landings splash.
const SPLASH_DEPTH: f32 = 0.1;
/// The landing speed that gives a burst of strength 1, in metres a second.
const FULL_STRENGTH_LANDING_SPEED: f32 = 14.0;
/// Metres behind the feet at which a footstep's dust starts.
const FOOTSTEP_SETBACK: f32 = 0.25;
/// Metres ahead of a shot's origin at which the muzzle flash starts.
const MUZZLE_FLASH_OFFSET: f32 = 0.8;

pub(crate) fn draw_all(builder: &mut SceneBuilder<'_>) {
    let emitters = builder.scene.look.particles.clone();
    if !emitters.on {
        return;
    }
    for event in &builder.world().recent_events {
        if let Some((emitter, burst)) = burst_for(builder, event, &emitters) {
            builder.emit(emitter, &burst);
        }
    }
}

/// The emitter for an event, and where and how strongly it emits.
fn burst_for<'a>(
    builder: &SceneBuilder<'_>,
    event: &Event,
    emitters: &'a Particles,
) -> Option<(&'a Emitter, ParticleBurst)> {
    let mut burst = default_burst(builder, event);
    let body_height = event.up * builder.interpolated.feel().body.full_height();
    let depth = builder.level().depth_under_sea(event.position);
    let in_water = depth > SPLASH_DEPTH;
    let water_surface = event.position + event.up * depth;
    let emitter = match event.kind {
        EventKind::Jumped | EventKind::Landed { .. } if in_water => {
            burst.position = water_surface;
            &emitters.splash
        }
        EventKind::Footstep if in_water => {
            burst.position = water_surface;
            burst.strength = 0.25;
            &emitters.splash
        }
        EventKind::Splashed => {
            burst.position = water_surface;
            burst.strength = 0.6;
            &emitters.splash
        }
        EventKind::Jumped | EventKind::AirJumped => &emitters.jump,
        EventKind::Landed { speed } => {
            burst.strength = (speed / FULL_STRENGTH_LANDING_SPEED).min(1.4);
            &emitters.landing
        }
        EventKind::MoveStarted(MoveKind::Dash) | EventKind::MoveContinued(_) => {
            burst.position += body_height * 0.5;
            burst.direction = -event.direction;
            &emitters.dash
        }
        EventKind::Footstep => {
            burst.position =
                event.position + body_height * 0.1 - event.direction * FOOTSTEP_SETBACK;
            &emitters.trail
        }
        EventKind::Checkpoint | EventKind::PickedUp { .. } | EventKind::Teleported => {
            &emitters.checkpoint
        }
        EventKind::Won => &emitters.goal,
        EventKind::Fell => {
            burst.position += body_height * 0.5;
            &emitters.burst
        }
        EventKind::SwimStroke => &emitters.wake,
        EventKind::MoveStarted(MoveKind::Dive) => {
            burst.strength = 2.0;
            &emitters.wake
        }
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
        EventKind::HitCeiling
        | EventKind::WindupStarted { .. }
        | EventKind::WeaponSwapped
        | EventKind::GatesOpened
        | EventKind::Countdown(_)
        | EventKind::LessonCompleted
        | EventKind::Drew
        | EventKind::HitHazard
        | EventKind::Launched { .. }
        | EventKind::CoinCollected { .. }
        | EventKind::Crumble { .. }
        | EventKind::GravityChanged
        | EventKind::Lost => return None,
    };
    Some((emitter, burst))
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
