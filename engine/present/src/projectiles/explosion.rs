//! What a character bursts into as it falls: paint, and from a robot a fireball and smoke too.

use crate::builder::SceneBuilder;
use crate::characters;
use crate::easing::fade_out;
use crate::particles::ParticleBurst;
use apsis_params::Color;
use apsis_scene::{Emitter, Particle, ParticleShape, ParticleStyle};
use apsis_sim::Event;
use glam::{Vec3, vec3};
use std::sync::LazyLock;

/// The drops are this much smaller than the look's burst has them, so that the body or its parts show.
const DROP_SIZE: f32 = 0.5;
/// A robot throws this share of the paint that an astronaut does.
const ROBOT_PAINT: f32 = 0.45;

/// In seconds.
const FLASH_TIME: f32 = 0.16;
const LIGHT_TIME: f32 = 0.5;
// Against the radius of the hit box.
const FLASH_SIZE: f32 = 0.7;
const RING_SIZE: f32 = 1.5;
const LIGHT_RANGE: f32 = 7.0;
/// The flash and its ring have a radius of at most this share of their distance.
const MAX_APPARENT_RADIUS: f32 = 0.25;
const FIRE_CORE: Vec3 = vec3(1.25, 0.95, 0.35);
const FIRE_LIGHT: Vec3 = vec3(2.0, 1.0, 0.3);

// For a robot whose hit box has a radius of one metre.
static FIREBALL: LazyLock<Emitter> = LazyLock::new(|| Emitter {
    count: 10,
    life: 0.5,
    speed: 6.5,
    angle: 170.0,
    scatter: 0.7,
    drag: 7.0,
    gravity: -3.0,
    size: 0.68,
    color: Color::hex(0xffa020),
    end_color: Color::hex(0xe05010),
    ..Emitter::default()
});
static SMOKE: LazyLock<Emitter> = LazyLock::new(|| Emitter {
    life: 1.0,
    speed: 4.0,
    angle: 110.0,
    drag: 4.5,
    gravity: -7.0,
    size: 0.45,
    color: Color::hex(0x55485c),
    end_color: Color::hex(0x8c8498),
    ..FIREBALL.clone()
});

/// `size` is the radius of its hit box, in metres.
pub(super) fn draw(
    builder: &mut SceneBuilder<'_>,
    event: &Event,
    size: f32,
    emitter: &Emitter,
    burst: ParticleBurst,
) {
    let is_robot = characters::destroyed_robot(builder, event).is_some();
    let drops = Emitter {
        size: emitter.size * DROP_SIZE,
        end_size: emitter.end_size * DROP_SIZE,
        ..emitter.clone()
    };
    let mut paint = burst;
    paint.strength = size.clamp(0.4, 4.0) * if is_robot { ROBOT_PAINT } else { 1.0 };
    builder.emit(&drops, &paint);
    if !is_robot {
        draw_flash(builder, size, burst, burst.color.lerp(Vec3::ONE, 0.5));
        return;
    }
    for (cloud, core) in [(&*SMOKE, None), (&*FIREBALL, Some(FIRE_CORE))] {
        let cloud = Emitter {
            speed: cloud.speed * size,
            size: cloud.size * size,
            ..cloud.clone()
        };
        let style = ParticleStyle {
            core,
            ..ParticleStyle::plain(ParticleShape::Puff)
        };
        let seed = burst.seed.wrapping_add(u64::from(core.is_some()));
        builder.emit_as(&cloud, &ParticleBurst { seed, ..burst }, style);
    }
    draw_flash(builder, size, burst, FIRE_CORE);
    let glow = fade_out(burst.age, LIGHT_TIME);
    if glow > 0.0 {
        builder.add_fight_light(burst.position, LIGHT_RANGE * size, FIRE_LIGHT * glow * glow);
    }
}

fn draw_flash(builder: &mut SceneBuilder<'_>, size: f32, burst: ParticleBurst, color: Vec3) {
    let left = fade_out(burst.age, FLASH_TIME);
    if left == 0.0 {
        return;
    }
    let largest = MAX_APPARENT_RADIUS * burst.position.distance(builder.scene.camera.eye);
    let shapes = [
        (ParticleShape::Ring, RING_SIZE, 1.0 - left * left),
        (ParticleShape::Star, FLASH_SIZE, left * left),
    ];
    for (shape, full_size, grown) in shapes {
        builder.scene.particles.push(Particle {
            position: burst.position,
            radius: (full_size * size).min(largest) * grown,
            tail: Vec3::ZERO,
            color: color.extend(1.0),
            style: ParticleStyle {
                core: Some(Vec3::ONE),
                phase: 1.0 - left,
                ..ParticleStyle::plain(shape)
            },
        });
    }
}
