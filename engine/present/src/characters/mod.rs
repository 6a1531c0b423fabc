//! Draws the actors: picks each one's model, poses it, and adds its status effects.

mod astronaut;
mod charge;
mod combat_pose;
mod debris;
mod fallen;
mod figure;
mod humanoid;
mod indicators;
mod landing_mark;
mod leap;
mod posture;
mod robot;
mod screen_effects;
mod shells;
mod shield;
mod situation;
mod view_model;
mod whole_body;

pub(crate) use debris::destroyed_robot;
pub(crate) use shield::{SHIELD_COLOR, point_on_shield};

use crate::builder::{CULLING_ASPECT, SceneBuilder};
use crate::poses::dive;
use apsis_scene::Instance;
use apsis_sim::Actor;
use combat_pose::CombatPose;
use figure::Figure;
use glam::{Vec3, Vec4, vec3};
use std::sync::Arc;

/// A character is culled once its size is less than this share of its distance.
const MIN_APPARENT_SIZE: f32 = 0.004;
/// The size in metres of an actor that is not one of the cast's characters.
const DEFAULT_SIZE: f32 = 2.0;
/// The radius that is tested against the frustum, in sizes. It allows for the shadow.
const CULLING_RADIUS: f32 = 4.0;
/// The muzzle is the middle of the vertices within this many of a model's units of its front.
const MUZZLE_DEPTH: f32 = 0.03;

const HURT_COLOR: Vec3 = vec3(2.2, 0.05, 0.03);
const HURT_OPACITY: f32 = 0.8;
// With reactions: the brief flashes of an astronaut and of a robot, which leave its shading in sight.
const PERSON_FLASH_COLOR: Vec3 = vec3(1.0, 0.08, 0.06);
const ROBOT_FLASH_COLOR: Vec3 = vec3(1.0, 0.95, 0.85);
/// The higher this power, the sooner a flash fades.
const FLASH_SHARPNESS: i32 = 3;
/// With reactions, every character glows this much, so that its colours are still seen by night.
const FILL_GLOW: f32 = 0.13;
const SPLATTED_OPACITY: f32 = 0.35;
const SLOWED_COLOR: Vec3 = vec3(0.5, 0.9, 1.4);
const SLOWED_OPACITY: f32 = 0.3;

pub(crate) fn draw_all(builder: &mut SceneBuilder<'_>) {
    let world = builder.world();
    let reacts = builder.scene.look.reactions.on;
    for actor in &world.actors {
        let lies_fallen = reacts && figure::robot_of(builder, actor).is_none();
        let is_shown =
            (!actor.is_down() || lies_fallen) && !builder.interpolated.is_in_hiding(actor);
        if is_shown && (actor.id == world.player || is_visible(builder, actor)) {
            draw_actor(builder, actor);
        }
        // Its lane warns of a charger that is out of view too.
        if is_shown && actor.is_up() {
            charge::draw(builder, actor);
        }
    }
    if reacts {
        debris::draw_all(builder);
    }
    if let Some(fighter) = &world.player().fighter {
        screen_effects::apply(builder, fighter);
    }
}

/// The end of an actor's gun as it is drawn, which is not where the simulation fires from.
pub(crate) fn muzzle(builder: &SceneBuilder<'_>, actor: &Actor) -> Option<Vec3> {
    if actor.is_down() {
        return None;
    }
    let figure = Figure::new(builder, actor);
    let mesh = figure.gun?;
    let world_from_gun = if figure.contains_eye && actor.id == builder.world().player {
        view_model::world_from_gun(builder, &figure)
    } else {
        let is_gun = |part: &&Instance| Arc::ptr_eq(&part.mesh, mesh);
        figure.parts.iter().find(is_gun)?.world_from_model
    };
    let front = mesh.aabb().min.z;
    let mut sum = Vec4::ZERO;
    for vertex in &mesh.vertices {
        if vertex.position.z < front + MUZZLE_DEPTH {
            sum += vertex.position.extend(1.0);
        }
    }
    (sum.w > 0.0).then(|| world_from_gun.transform_point3(sum.truncate() / sum.w))
}

fn is_visible(builder: &SceneBuilder<'_>, actor: &Actor) -> bool {
    let camera = &builder.scene.camera;
    let feet = actor.pawn.body.feet;
    let size = match actor.character(&builder.rules().cast) {
        Some(character) => {
            character.height.max(character.width) * actor.scale(&builder.rules().cast)
        }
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
    let mut figure = Figure::new(builder, actor);
    let pose = figure.pose;
    let mut parts = std::mem::take(&mut figure.parts);
    let overlay = status_overlay(builder, actor, figure.combat);
    for part in &mut parts {
        part.shadow_only = figure.contains_eye;
        part.overlay = overlay;
        if builder.scene.look.reactions.on {
            part.glow += FILL_GLOW;
        }
    }
    dive::flatten(&mut parts, &pose, feel, builder.team_color(actor.team));
    dive::sink(&mut parts, &pose, &builder.scene.look);
    builder.scene.instances.extend(parts);

    if actor.is_down() {
        return;
    }
    if !figure.contains_eye {
        shield::draw(builder, actor, &pose);
    }
    if actor.id != builder.world().player {
        indicators::draw(builder, actor, &pose);
    } else if figure.contains_eye {
        view_model::draw(builder, &figure);
        leap::draw(builder, &pose);
    }
}

/// The attacker's paint once it has fallen, a flash just after a hit, or else icy blue while slowed.
fn status_overlay(builder: &SceneBuilder<'_>, actor: &Actor, combat: CombatPose) -> Vec4 {
    let reactions = &builder.scene.look.reactions;
    if actor.is_down() {
        return builder
            .team_color(actor.team.other())
            .extend(SPLATTED_OPACITY);
    }
    if combat.flinch > 0.0 && reactions.on {
        let flash = reactions.flash * combat.flinch.powi(FLASH_SHARPNESS);
        return match figure::robot_of(builder, actor) {
            // A large one is hit all the time, and must not be whited out.
            Some(robot) => ROBOT_FLASH_COLOR.extend(flash / robot.width.max(1.0).powi(2)),
            None => PERSON_FLASH_COLOR.extend(flash),
        };
    }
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
