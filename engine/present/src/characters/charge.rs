//! What shows a charge: a lane of chevrons on the ground where it will run, and the dust that it raises.

use super::posture::mode_seconds;
use crate::builder::SceneBuilder;
use crate::easing::{smoothstep, spin_angle};
use crate::interpolation::Pose;
use crate::particles::{ParticleBurst, rimmed_mesh};
use apsis_params::Color;
use apsis_scene::{Camera, Emitter, Mesh, ParticleShape, ParticleStyle};
use apsis_sim::{Actor, Character, Charge, CombatMode, parallel_transport};
use glam::{Vec3, vec3};
use std::sync::{Arc, LazyLock};

/// Metres between chevrons, and the most of them in a lane.
const SPACING: f32 = 1.3;
const MAX_CHEVRONS: usize = 32;
/// Metres that they float over the ground, to clear its bumps.
const LIFT: f32 = 0.16;
/// Metres over the last chevron from which the ground is looked for, and under it down to which.
const STEP_UP: f32 = 1.5;
const STEP_DOWN: f32 = 12.0;
/// While the line still follows its target, the lane has this share of its width.
const TRACKING_WIDTH: f32 = 0.55;
/// The seconds in which the lane is laid out.
const UNROLL_TIME: f32 = 0.35;
const TRACKING_GLOW: f32 = 0.35;
const LOCKED_GLOW: f32 = 0.7;
/// A pulse runs down it: the share by which a chevron swells, and radians of phase a second and a chevron.
const PULSE: f32 = 0.12;
const PULSE_RATE: f64 = 16.0;
const PULSE_STEP: f32 = 0.9;
/// Metres from the eye beyond which none of this is drawn.
const MAX_DISTANCE: f32 = 70.0;

/// Seconds between puffs: from a hoof that paws, and along a rush.
const PAW_INTERVAL: f32 = 0.33;
const TRAIL_INTERVAL: f32 = 0.06;

/// Flat on XZ, one unit wide, and pointing along -Z.
static CHEVRON: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    const SWEEP: f32 = 0.5;
    const HALF_DEPTH: f32 = 0.2;
    const RIM_DEPTH: f32 = 0.26;
    let mut bright = Vec::new();
    let mut rim = Vec::new();
    for side in [-0.5, 0.5] {
        let band = |front: f32, back: f32| {
            let mut corners = [
                vec3(0.0, 0.0, front),
                vec3(0.0, 0.0, back),
                vec3(side, 0.0, back + SWEEP),
                vec3(side, 0.0, front + SWEEP),
            ];
            if side < 0.0 {
                corners.reverse();
            }
            corners
        };
        bright.push(band(-HALF_DEPTH, HALF_DEPTH));
        rim.extend([band(-RIM_DEPTH, -HALF_DEPTH), band(HALF_DEPTH, RIM_DEPTH)]);
    }
    Arc::new(rimmed_mesh(&bright, &rim))
});

static DUST: LazyLock<Emitter> = LazyLock::new(|| Emitter {
    count: 3,
    life: 0.55,
    speed: 4.5,
    angle: 40.0,
    drag: 4.0,
    size: 0.42,
    color: Color::hex(0xe8dcc8),
    end_color: Color::hex(0xb8a898),
    ..Emitter::default()
});
static SLIPSTREAM: LazyLock<Emitter> = LazyLock::new(|| Emitter {
    life: 0.3,
    angle: 25.0,
    size: 0.07,
    glow: 1.2,
    streak: 0.1,
    color: Color::WHITE,
    ..DUST.clone()
});

pub(super) fn draw(builder: &mut SceneBuilder<'_>, actor: &Actor) {
    let Some(character) = actor.character(&builder.rules().cast) else {
        return;
    };
    let is_attacking = actor
        .fighter
        .as_ref()
        .is_some_and(|fighter| fighter.combat.is_attacking());
    if let Some(charge) = character.charge()
        && is_attacking
        && actor.pawn.body.feet.distance(builder.scene.camera.eye) < MAX_DISTANCE
    {
        let pose = builder.interpolated.pose(actor);
        draw_lane(builder, actor, charge, &pose);
        if builder.scene.look.particles.on {
            draw_dust(builder, actor, character, &pose);
        }
    }
}

fn draw_lane(builder: &mut SceneBuilder<'_>, actor: &Actor, charge: &Charge, pose: &Pose) {
    let (elapsed, left) = mode_seconds(builder, actor);
    let half_width = actor.hit_box(builder.rules()).half_extents.x;
    let now = builder.world().tick;
    let is_tracking = actor
        .fighter
        .as_ref()
        .is_some_and(|fighter| fighter.combat.is_tracking(now));
    let (width, glow) = if is_tracking {
        (2.0 * half_width * TRACKING_WIDTH, TRACKING_GLOW)
    } else {
        (2.0 * half_width, LOCKED_GLOW)
    };
    // In the rush the chevrons keep their places, and it runs over them.
    let (length, first) = if actor.combat_mode() == CombatMode::Charging {
        (
            left * charge.speed,
            SPACING - (elapsed * charge.speed) % SPACING,
        )
    } else {
        (
            charge.distance * smoothstep(0.0, UNROLL_TIME, elapsed),
            SPACING,
        )
    };
    let color = builder.scene.look.shots.hostile_color.linear();
    let phase = spin_angle(builder.interpolated.seconds(), PULSE_RATE);
    let gravity = actor.pawn.body.gravity;
    let (mut point, mut heading, mut up) = (pose.feet, pose.heading, pose.axis);
    for index in 0..((length / SPACING) as usize).min(MAX_CHEVRONS) {
        let step = if index == 0 {
            half_width + first
        } else {
            SPACING
        };
        let ahead = gravity.step_horizontally(point, heading * step);
        let new_up = gravity.up_at(ahead);
        heading = parallel_transport(heading, up, new_up);
        up = new_up;
        let time = builder.interpolated.ticks();
        let Some(ground) = builder
            .level()
            .cast_ray(ahead + up * STEP_UP, -up, STEP_DOWN, time)
        else {
            return;
        };
        if ground.distance == 0.0 {
            return;
        }
        point = ground.point + up * builder.level().depth_under_sea(ground.point).max(0.0);
        let along = heading
            .reject_from_normalized(ground.normal)
            .normalize_or(heading);
        let rotation = Camera::orientation(along, ground.normal, 0.0);
        let swell = 1.0 + PULSE * (phase - index as f32 * PULSE_STEP).sin();
        let scale = vec3(width, 1.0, SPACING) * swell;
        let chevron = builder.add_mesh(&CHEVRON, scale, rotation, point + up * LIFT, Vec3::ONE);
        chevron.accent = color;
        chevron.glow = glow;
        chevron.casts_shadow = false;
    }
}

/// Each puff is put where the charger was at its birth, so that none has to be remembered.
fn draw_dust(builder: &mut SceneBuilder<'_>, actor: &Actor, character: &Character, pose: &Pose) {
    let is_rushing = actor.combat_mode() == CombatMode::Charging;
    let hit_box = actor.hit_box(builder.rules());
    let (emitter, shape, start) = match character.flight() {
        Some(_) if !is_rushing => return,
        Some(_) => (&*SLIPSTREAM, ParticleShape::Streak, hit_box.center),
        None => (
            &*DUST,
            ParticleShape::Puff,
            pose.feet - pose.heading * hit_box.half_extents.z / 2.0,
        ),
    };
    let interval = if is_rushing {
        TRAIL_INTERVAL
    } else {
        PAW_INTERVAL
    };
    let (elapsed, _) = mode_seconds(builder, actor);
    let oldest = ((elapsed - emitter.life).max(0.0) / interval) as u32;
    for puff in oldest..=(elapsed / interval) as u32 {
        let age = elapsed - puff as f32 * interval;
        let burst = ParticleBurst {
            position: start - actor.pawn.body.velocity() * age,
            up: pose.axis,
            direction: (pose.axis / 2.0 - pose.heading).normalize(),
            age,
            seed: u64::from(actor.id) << 32 | u64::from(puff),
            color: Vec3::ONE,
            strength: 1.0,
        };
        builder.emit_as(emitter, &burst, ParticleStyle::plain(shape));
    }
}
