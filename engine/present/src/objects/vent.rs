//! A volcanic vent: a cone, a jet of steam, and sparks that fly the way that it throws.

use super::placement::Stance;
use super::plume::Plume;
use crate::builder::SceneBuilder;
use apsis_scene::{Particle, PointLight};
use apsis_sim::{LaunchArc, Spring};
use glam::{Quat, Vec3, vec3};

/// Its sparks, the mark on its target, and the trail of whoever it or lava has thrown.
pub(super) const FIRE: Vec3 = vec3(1.6, 0.5, 0.04);

/// In metres.
const STEAM: Plume = Plume {
    puffs: 12,
    life: 1.1,
    length: 8.0,
    radii: [0.45, 1.15],
    colors: [vec3(1.8, 1.0, 0.25), vec3(0.95, 0.88, 0.9)],
};
const MOUTH_HEIGHT: f32 = 0.4;
/// How much larger the jet is as it throws someone.
const BLAST: f32 = 0.9;
const LIGHT_RANGE: f32 = 7.0;

/// This many sparks fly along the first share of the arc, in these seconds.
const SPARKS: u8 = 28;
const SPARK_SHARE: f32 = 0.5;
const SPARK_LIFE: f64 = 1.5;
/// In metres.
const SPARK_RADIUS: f32 = 0.085;
const SPARK_SCATTER: f32 = 0.55;
/// A spark's streak is as long as the arc is in this many ticks.
const STREAK_TICKS: f32 = 2.0;

/// `throw` is the way that it throws, in its own axes.
pub(super) fn draw_cone(builder: &mut SceneBuilder<'_>, stance: Stance, throw: Vec3) {
    let facing = stance.rotation * Quat::from_rotation_y((-throw.x).atan2(-throw.z));
    builder.clear_grass(stance.position, Spring::VENT_RADIUS);
    builder.add_mesh(
        &builder.meshes.vent,
        Vec3::ONE,
        facing,
        stance.position,
        Vec3::ONE,
    );
}

/// `blast` is 1 as it throws someone, and dies away.
pub(super) fn draw_jet(
    builder: &mut SceneBuilder<'_>,
    stance: Stance,
    arc: &LaunchArc,
    blast: f32,
) {
    let mouth = stance.position + stance.up() * MOUTH_HEIGHT;
    let throw = (arc.center_at(1) - arc.center_at(0)).normalize_or(stance.up());
    let size = 1.0 + BLAST * blast;
    STEAM.draw(builder, mouth, throw * size, 1.0);
    builder.scene.lights.push(PointLight {
        position: mouth + stance.up(),
        range: LIGHT_RANGE * size,
        color: FIRE,
    });
    if !builder.scene.look.particles.on {
        return;
    }
    let cycle = (builder.scene.time / SPARK_LIFE).fract() as f32;
    for spark in (0..SPARKS).map(f32::from) {
        let age = (cycle + spark / f32::from(SPARKS)).fract();
        let ticks = age * SPARK_SHARE * arc.ticks() as f32;
        let [from, to] = [0, 1].map(|later| arc.center_at(ticks as u32 + later));
        let scatter = stance.rotation * Quat::from_rotation_y(spark) * Vec3::X * SPARK_SCATTER;
        builder.scene.particles.push(Particle::spark(
            from.lerp(to, ticks.fract()) + scatter,
            SPARK_RADIUS,
            (from - to) * STREAK_TICKS,
            (FIRE * 2.0).extend(1.0 - age * age),
        ));
    }
}
