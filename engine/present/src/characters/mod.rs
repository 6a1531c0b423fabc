//! Draws the actors: picks each one's model, poses it, and adds its status effects.

mod astronaut;
mod combat_pose;
mod humanoid;
mod indicators;
mod robot;
mod screen_effects;
mod view_model;
mod whole_body;

use crate::builder::{CULLING_ASPECT, SceneBuilder};
use crate::poses::dive;
use apsis_scene::Mesh;
use apsis_sim::Actor;
use astronaut::HeldGun;
use combat_pose::CombatPose;
use glam::{Vec3, Vec4, vec3};
use std::sync::Arc;

/// A character is culled once its size is less than this share of its distance.
const MIN_APPARENT_SIZE: f32 = 0.004;
/// The size in metres of an actor that is not one of the cast's characters.
const DEFAULT_SIZE: f32 = 2.0;
/// The radius that is tested against the frustum, in sizes. It allows for the shadow.
const CULLING_RADIUS: f32 = 4.0;
/// A body within this many metres of the eye is hidden, and only casts its shadow.
const EYE_CLEARANCE: f32 = 0.3;
/// How far a hit tips over a character one metre wide, as a slope. Wider ones tip less.
const FLINCH_TILT: f32 = 0.35;

const HURT_COLOR: Vec3 = vec3(2.2, 0.05, 0.03);
const HURT_OPACITY: f32 = 0.8;
const SLOWED_COLOR: Vec3 = vec3(0.5, 0.9, 1.4);
const SLOWED_OPACITY: f32 = 0.3;

pub(crate) fn draw_all(builder: &mut SceneBuilder<'_>) {
    let world = builder.world();
    for actor in &world.actors {
        if !actor.is_down() && (actor.id == world.player || is_visible(builder, actor)) {
            draw_actor(builder, actor);
        }
    }
    if let Some(fighter) = &world.player().fighter {
        screen_effects::apply(builder, fighter);
    }
}

fn is_visible(builder: &SceneBuilder<'_>, actor: &Actor) -> bool {
    let camera = &builder.scene.camera;
    let feet = actor.pawn.body.feet;
    let size = match actor.character(&builder.rules().cast) {
        Some(character) => character.height.max(character.width),
        None => DEFAULT_SIZE,
    };
    let planets = &builder.scene.planets;
    size > MIN_APPARENT_SIZE * feet.distance(camera.eye)
        && camera.sphere_in_frustum(feet, CULLING_RADIUS * size, CULLING_ASPECT)
        && !planets
            .iter()
            .any(|planet| planet.occludes(feet, size, camera.eye))
}

fn draw_actor(builder: &mut SceneBuilder<'_>, actor: &Actor) {
    let feel = builder.interpolated.feel();
    let mut pose = builder.interpolated.pose(actor);
    let combat = CombatPose::new(&builder.interpolated, actor);
    let contains_eye = feel.body.touches_sphere(
        pose.feet,
        pose.axis,
        builder.scene.camera.eye,
        EYE_CLEARANCE + feel.juice.landing_dip,
    );
    let robot = actor
        .character(&builder.rules().cast)
        .filter(|character| !character.is_person());
    let width = robot.map_or(1.0, |character| character.width.max(1.0));
    let tilt = FLINCH_TILT * combat.flinch / width;
    pose.axis = (pose.axis + combat.hit_direction * tilt).normalize_or(pose.axis);

    let gun = equipped_gun(builder, actor);
    let mut parts = if let Some(character) = robot {
        let meshes = builder.meshes.robot(character);
        robot::instances(
            meshes,
            character,
            &pose,
            combat,
            builder.interpolated.seconds(),
        )
    } else {
        let held_gun = gun.map(|mesh| HeldGun {
            mesh,
            pitch: combat.aim_pitch,
            recoil: combat.recoil,
        });
        humanoid::instances(builder, &pose, actor.team, held_gun)
    };
    let overlay = status_overlay(builder, actor, combat);
    for part in &mut parts {
        part.shadow_only = contains_eye;
        part.overlay = overlay;
    }
    dive::flatten(&mut parts, &pose, feel, builder.team_color(actor.team));
    builder.scene.instances.extend(parts);

    if actor.id != builder.world().player {
        indicators::draw(builder, actor, &pose);
    } else if contains_eye {
        view_model::draw(builder, gun, &pose, combat.recoil, actor.team);
    }
}

fn equipped_gun<'a>(builder: &SceneBuilder<'a>, actor: &Actor) -> Option<&'a Arc<Mesh>> {
    let weapon = actor.fighter.as_ref()?.loadout.equipped()?;
    Some(builder.meshes.gun(&builder.rules().cast.weapons[weapon]))
}

/// Red just after a hit, or else icy blue while slowed.
fn status_overlay(builder: &SceneBuilder<'_>, actor: &Actor, combat: CombatPose) -> Vec4 {
    if combat.flinch > 0.0 {
        return HURT_COLOR.extend(HURT_OPACITY * combat.flinch);
    }
    if let Some(fighter) = &actor.fighter
        && builder.world().tick < fighter.slowdown.until
    {
        return SLOWED_COLOR.extend(SLOWED_OPACITY);
    }
    Vec4::ZERO
}
