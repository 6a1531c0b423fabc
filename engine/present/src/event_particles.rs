//! Which particles each kind of event throws out.

use crate::builder::Picture;
use crate::particles::Burst;
use crate::projectiles::projectile_color;
use apsis_scene::{Emitter, Particles};
use apsis_sim::{Event, Happening};

/// Metres of water in which steps, jumps and landings splash.
const SPLASH_DEPTH: f32 = 0.1;
/// The landing speed that gives a burst of strength 1, in metres a second.
const FULL_STRENGTH_LANDING_SPEED: f32 = 14.0;
/// Metres behind the feet at which a footstep's dust starts.
const FOOTSTEP_SETBACK: f32 = 0.25;
/// Metres ahead of a shot's origin at which the muzzle flash starts.
const MUZZLE_FLASH_OFFSET: f32 = 0.8;

pub(crate) fn draw_all(builder: &mut Picture<'_>) {
    let emitters = builder.scene.look.particles.clone();
    if !emitters.on {
        return;
    }
    for event in &builder.world().recent {
        if let Some((emitter, burst)) = burst_for(builder, event, &emitters) {
            builder.burst(emitter, &burst);
        }
    }
}

/// The emitter for an event, and where and how strongly it emits.
fn burst_for<'a>(
    builder: &Picture<'_>,
    event: &Event,
    emitters: &'a Particles,
) -> Option<(&'a Emitter, Burst)> {
    let mut burst = default_burst(builder, event);
    let body_height = event.up * builder.moment.feel().body.full_height();
    let depth = builder.level().depth(event.position);
    let in_water = depth > SPLASH_DEPTH;
    let water_surface = event.position + event.up * depth;
    let emitter = match event.what {
        Happening::Jumped | Happening::Landed { .. } if in_water => {
            burst.position = water_surface;
            &emitters.splash
        }
        Happening::Strode if in_water => {
            burst.position = water_surface;
            burst.strength = 0.25;
            &emitters.splash
        }
        Happening::Splashed => {
            burst.position = water_surface;
            burst.strength = 0.6;
            &emitters.splash
        }
        Happening::Jumped | Happening::AirJumped => &emitters.jump,
        Happening::Landed { speed } => {
            burst.strength = (speed / FULL_STRENGTH_LANDING_SPEED).min(1.4);
            &emitters.landing
        }
        Happening::Dashed | Happening::Dashing => {
            burst.position += body_height * 0.5;
            burst.direction = -event.way;
            &emitters.dash
        }
        Happening::Strode => {
            burst.position = event.position + body_height * 0.1 - event.way * FOOTSTEP_SETBACK;
            &emitters.trail
        }
        Happening::Checkpoint | Happening::PickedUp { .. } | Happening::Teleported => {
            &emitters.checkpoint
        }
        Happening::Won => &emitters.goal,
        Happening::Died => {
            burst.position += body_height * 0.5;
            &emitters.burst
        }
        Happening::Swam => &emitters.wake,
        Happening::Dived => {
            burst.strength = 2.0;
            &emitters.wake
        }
        Happening::Fired { weapon } => {
            let weapon = builder.rules().cast.weapons.get(weapon)?;
            burst.position += event.way * MUZZLE_FLASH_OFFSET;
            burst.direction = event.way;
            burst.color = projectile_color(builder, weapon, event.team);
            &emitters.muzzle
        }
        Happening::Impact { .. } => {
            burst.direction = event.way;
            &emitters.impact
        }
        Happening::Hurt { .. } => {
            burst.direction = -event.way.normalize_or(event.up);
            burst.strength = 1.4;
            &emitters.impact
        }
        Happening::Burst { size, .. } => {
            burst.strength = size.clamp(0.4, 4.0);
            &emitters.burst
        }
        Happening::HitCeiling
        | Happening::WoundUp { .. }
        | Happening::Swapped
        | Happening::Opened
        | Happening::Counted(_)
        | Happening::Learned
        | Happening::Drew
        | Happening::Lost => return None,
    };
    Some((emitter, burst))
}

/// A burst straight up from an event, in its team's colour.
fn default_burst(builder: &Picture<'_>, event: &Event) -> Burst {
    let position_hash = event.position.element_sum().to_bits();
    Burst {
        position: event.position,
        up: event.up,
        direction: event.up,
        age: builder.moment.since(event.tick),
        seed: u64::from(event.tick) << 32 ^ u64::from(position_hash),
        color: builder.team_color(event.team),
        strength: 1.0,
    }
}
