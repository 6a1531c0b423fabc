//! How a robot carries itself as it flies, warns, charges, swarms or is stunned.

use crate::builder::SceneBuilder;
use crate::easing::{smoothstep, spin_angle};
use crate::interpolation::Pose;
use apsis_sim::{Actor, Character, CombatMode};
use glam::{Affine3A, Quat, Vec3, vec3};
use std::f32::consts::TAU;

// Lengths are in the model's units, angles in radians, and rates in radians of phase a second.
/// What it leans and rolls about.
const PIVOT: Vec3 = vec3(0.0, 0.5, 0.0);
/// Seconds over which it takes up a posture, and leaves one.
const BLEND_TIME: f32 = 0.18;

/// A charger lowers its head and draws back, and a flier rears up.
const CHARGE_PITCH: f32 = -0.2;
const REAR_PITCH: f32 = 0.5;
const DRAW_BACK: f32 = 0.22;
const TREMBLE: f32 = 0.018;
const TREMBLE_RATE: f64 = 70.0;
const PAW_RATE: f64 = 19.0;

const STUN_SWAY: f32 = 0.16;
const STUN_SWAY_RATE: f64 = 7.0;
const STUN_SLUMP: f32 = 0.1;
const STUNNED_FLIER_ROLL: f32 = 0.45;

const HOVER_BOB: f32 = 0.09;
const HOVER_BOB_RATE: f64 = 4.2;
/// How far a flier tips for each m/s: into its travel, and with its climb.
const BANK: f32 = 0.075;
const CLIMB_PITCH: f32 = 0.06;
const MAX_TIP: f32 = 0.6;
const WING_BEAT: f32 = 0.55;
const WING_RATE: f64 = 58.0;
const STUNNED_WING_RATE: f64 = 11.0;
/// Wings beat about this angle over the level.
const WING_LIFT: f32 = 0.3;

/// How high one of a swarm bounds at full speed, and how often.
const BOUND_HEIGHT: f32 = 0.45;
const BOUND_RATE: f64 = 9.0;
const BOUND_PITCH: f32 = 0.22;

#[derive(Clone, Copy)]
pub(super) struct Posture {
    /// The factor on its height and width.
    pub scale: f32,
    /// Moves the whole model, in its own axes.
    pub carriage: Affine3A,
    /// From 0 to 1 through the warning of a charge.
    pub warning: f32,
    /// The phase of the stroke, while it paws the ground.
    pub paw: Option<f32>,
    /// How far its wings are raised.
    pub wing_angle: f32,
}

impl Posture {
    pub fn new(
        builder: &SceneBuilder<'_>,
        actor: &Actor,
        character: &Character,
        pose: &Pose,
    ) -> Self {
        // The id keeps a crowd out of step.
        let seconds = builder.interpolated.seconds() + f64::from(actor.id);
        let phase = |rate: f64| spin_angle(seconds, rate);
        let flies = character.flight().is_some();
        let (mut pitch, mut roll, mut offset) = (0.0, 0.0, Vec3::ZERO);
        if flies {
            let body = &actor.pawn.body;
            let velocity = body.ground_velocity.clamp_length_max(character.speed);
            pitch = CLIMB_PITCH * body.vertical_speed - BANK / 2.0 * velocity.dot(body.heading);
            pitch = pitch.clamp(-MAX_TIP, MAX_TIP);
            roll = (-BANK * velocity.dot(body.right())).clamp(-MAX_TIP, MAX_TIP);
            offset.y = HOVER_BOB * phase(HOVER_BOB_RATE).sin();
        } else if character.swarm().is_some() {
            let running = (pose.gait.pace / character.speed).min(1.0);
            let bound = phase(2.0 * BOUND_RATE) / TAU;
            offset.y = BOUND_HEIGHT * running * 4.0 * bound * (1.0 - bound);
            pitch = BOUND_PITCH * running * (1.0 - 2.0 * bound);
        }

        let mode = actor.combat_mode();
        let (elapsed, left) = mode_seconds(builder, actor);
        let entered = smoothstep(0.0, BLEND_TIME, elapsed);
        let mut warning = 0.0;
        match mode {
            CombatMode::Free => {}
            CombatMode::Windup => {
                warning = elapsed / (elapsed + left).max(f32::EPSILON);
                pitch += entered * if flies { REAR_PITCH } else { CHARGE_PITCH };
                offset.z += DRAW_BACK * warning;
                offset.x += TREMBLE * warning * phase(TREMBLE_RATE).sin();
            }
            CombatMode::Charging if flies => {}
            CombatMode::Charging => pitch += CHARGE_PITCH,
            CombatMode::Stunned => {
                let weight = entered * smoothstep(0.0, BLEND_TIME, left);
                let sway = STUN_SWAY * weight / character.width.max(1.0).sqrt();
                let (sin, cos) = phase(STUN_SWAY_RATE).sin_cos();
                pitch += sway * sin;
                roll += sway * cos
                    + if flies {
                        STUNNED_FLIER_ROLL * weight
                    } else {
                        0.0
                    };
                offset.y -= STUN_SLUMP * weight;
            }
        }

        let tip = Quat::from_rotation_z(roll) * Quat::from_rotation_x(pitch);
        let is_labouring = mode == CombatMode::Stunned || !flies;
        let wing_rate = if is_labouring {
            STUNNED_WING_RATE
        } else {
            WING_RATE
        };
        Self {
            scale: actor.scale(&builder.rules().cast),
            carriage: Affine3A::from_rotation_translation(tip, PIVOT - tip * PIVOT + offset),
            warning,
            paw: (mode == CombatMode::Windup && !flies).then(|| phase(PAW_RATE)),
            wing_angle: WING_LIFT + WING_BEAT * phase(wing_rate).sin(),
        }
    }
}

/// The seconds for which an actor has been in its combat mode, and those that are left of it.
pub(super) fn mode_seconds(builder: &SceneBuilder<'_>, actor: &Actor) -> (f32, f32) {
    let Some(fighter) = &actor.fighter else {
        return (0.0, 0.0);
    };
    let since = |tick| builder.interpolated.seconds_since(tick);
    (
        since(fighter.combat.since).max(0.0),
        (-since(fighter.combat.until)).max(0.0),
    )
}
