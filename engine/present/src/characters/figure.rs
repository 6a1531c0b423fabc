//! An actor's model, posed for this frame.

use super::astronaut::HeldGun;
use super::combat_pose::CombatPose;
use super::posture::Posture;
use super::{fallen, humanoid, robot, situation};
use crate::builder::SceneBuilder;
use crate::interpolation::Pose;
use apsis_scene::{Instance, Mesh};
use apsis_sim::{Actor, Character, Weapon};
use std::sync::Arc;

/// A body within this many metres of the eye is hidden, and only casts its shadow.
const EYE_CLEARANCE: f32 = 0.3;
/// Without reactions, how far a hit tips over a character one metre wide, as a slope. Wider ones tip less.
const FLINCH_TILT: f32 = 0.35;

pub(super) struct Figure<'a> {
    pub pose: Pose,
    pub combat: CombatPose,
    pub parts: Vec<Instance>,
    /// The part that its shots leave.
    pub gun: Option<&'a Arc<Mesh>>,
    pub contains_eye: bool,
}

impl<'a> Figure<'a> {
    pub fn new(builder: &SceneBuilder<'a>, actor: &Actor) -> Self {
        let feel = builder.interpolated.feel();
        let look = &builder.scene.look;
        let mut pose = builder.interpolated.pose(actor);
        let combat = CombatPose::new(builder, actor);
        let contains_eye = feel.body.touches_sphere(
            pose.feet,
            pose.axis,
            builder.scene.camera.eye,
            EYE_CLEARANCE + feel.juice.landing_dip,
        );
        let robot = robot_of(builder, actor);
        if !look.reactions.on {
            let width = robot.map_or(1.0, |character| character.width.max(1.0));
            let tilt = FLINCH_TILT * combat.flinch / width;
            pose.axis = (pose.axis + combat.hit_direction * tilt).normalize_or(pose.axis);
        }

        let mut gun = equipped_weapon(builder, actor).map(|weapon| builder.meshes.gun(weapon));
        let parts = if let Some(character) = robot {
            let meshes = builder.meshes.robot(character);
            let seconds = builder.interpolated.seconds();
            let posture = Posture::new(builder, actor, character, &pose);
            if !contains_eye {
                gun = Some(&meshes.gun);
            }
            robot::reel(&mut pose, character, combat);
            robot::instances(
                meshes,
                character,
                &pose,
                combat,
                posture,
                seconds,
                look.reactions.on,
            )
        } else {
            let acting = situation::acting(builder, actor, &pose, combat);
            let held_gun = gun.map(|mesh| HeldGun {
                mesh,
                pitch: combat.aim_pitch,
                recoil: combat.recoil,
                size: if look.guns.on { look.guns.size } else { 1.0 },
            });
            if let Some(seconds) = acting.down_for {
                pose = fallen::pose(builder, actor, seconds);
            }
            humanoid::instances(builder, &pose, actor.team, held_gun, &acting)
        };
        Self {
            pose,
            combat,
            parts,
            gun,
            contains_eye,
        }
    }
}

/// Its character, unless that is an astronaut.
pub(super) fn robot_of<'a>(builder: &SceneBuilder<'a>, actor: &Actor) -> Option<&'a Character> {
    let character = actor.character(&builder.rules().cast)?;
    (!character.is_person()).then_some(character)
}

pub(super) fn equipped_weapon<'a>(builder: &SceneBuilder<'a>, actor: &Actor) -> Option<&'a Weapon> {
    let weapon = actor.fighter.as_ref()?.loadout.equipped()?;
    Some(&builder.rules().cast.weapons[weapon])
}
