//! The flash at the muzzle of a gun, as that gun is drawn.

use super::style::ShotStyle;
use crate::builder::SceneBuilder;
use crate::characters;
use crate::easing::fade_out;
use crate::particles::ParticleBurst;
use crate::poses::dive;
use apsis_scene::ParticleShape;
use apsis_sim::Event;
use glam::{FloatExt, Vec3};

/// In seconds.
const DURATION: f32 = 0.085;
/// Its radius in metres, before the shot's is added.
const RADIUS: f32 = 0.2;
/// It ends at this share of its first size.
const END_SIZE: f32 = 0.45;
/// Its radius is at most this share of its distance, which also fits it to the first-person gun.
const MAX_APPARENT_RADIUS: f32 = 0.13;
/// Metres from the eye beyond which it is not drawn.
const MAX_DISTANCE: f32 = 45.0;
/// One who is further under paint than this shows no gun to flash.
const MAX_SUBMERGED: f32 = 0.3;
/// In metres.
const LIGHT_RANGE: f32 = 4.0;
const LIGHT_STRENGTH: f32 = 0.7;

pub(super) fn draw(
    builder: &mut SceneBuilder<'_>,
    event: &Event,
    weapon: usize,
    burst: ParticleBurst,
) {
    let eye = builder.scene.camera.eye;
    let left = fade_out(burst.age, DURATION);
    if left == 0.0 || event.position.distance(eye) > MAX_DISTANCE {
        return;
    }
    let Some(weapon) = builder.rules().cast.weapons.get(weapon) else {
        return;
    };
    let actor = builder
        .world()
        .actor(event.actor)
        .filter(|actor| !actor.is_diving())
        .filter(|actor| {
            dive::submerged(&builder.interpolated.pose(actor), &builder.scene.look) < MAX_SUBMERGED
        });
    let Some(muzzle) = actor.and_then(|actor| characters::muzzle(builder, actor)) else {
        return;
    };
    let style = ShotStyle {
        rim: 0.0,
        ..ShotStyle::new(builder, weapon, event.team).reshaped(ParticleShape::Star)
    };
    let full = (RADIUS + weapon.radius).min(MAX_APPARENT_RADIUS * muzzle.distance(eye));
    let radius = full * builder.scene.look.guns.flash * END_SIZE.lerp(1.0, left);
    let position = muzzle + event.direction * radius / 2.0;
    let flash = style.particle(position, radius, Vec3::ZERO, (event.tick % 360) as f32);
    builder.scene.particles.push(flash);
    // The light stands off from the gun, which it would otherwise burn out.
    let light = style.edge.midpoint(style.own) * LIGHT_STRENGTH * left;
    builder.add_fight_light(muzzle + event.direction, LIGHT_RANGE, light);
}
