//! The animation weights that come from fighting: recoil, wind-up and flinch.

use crate::easing::fade_out;
use crate::interpolation::InterpolatedState;
use apsis_sim::Actor;
use glam::Vec3;

// In seconds.
const RECOIL_TIME: f32 = 0.16;
const FLINCH_TIME: f32 = 0.22;

#[derive(Clone, Copy, Default)]
pub(super) struct CombatPose {
    /// From 1 at a shot down to 0.
    pub recoil: f32,
    /// From 0 up to 1 as an attack is about to fire.
    pub windup: f32,
    /// From 1 at a hit down to 0.
    pub flinch: f32,
    /// The direction that the last hit was travelling in.
    pub hit_direction: Vec3,
    /// Radians above level.
    pub aim_pitch: f32,
}

impl CombatPose {
    pub fn new(interpolated: &InterpolatedState<'_>, actor: &Actor) -> Self {
        let mut pose = Self::default();
        let Some(fighter) = &actor.fighter else {
            return pose;
        };
        pose.aim_pitch = actor.pawn.body.pitch;
        if let Some(tick) = fighter.loadout.fired_at {
            pose.recoil = fade_out(interpolated.seconds_since(tick), RECOIL_TIME);
        }
        if let Some(attack) = fighter.loadout.firing
            && attack.locked_aim.is_some()
            && attack.next_at >= interpolated.state.world.tick
        {
            let duration = interpolated.state.rules.cast.weapons[attack.weapon].windup;
            pose.windup =
                (1.0 + interpolated.seconds_since(attack.next_at) / duration).clamp(0.0, 1.0);
        }
        if let Some(hit) = fighter.last_hit {
            pose.flinch = fade_out(interpolated.seconds_since(hit.tick), FLINCH_TIME);
            pose.hit_direction = hit.direction;
        }
        pose
    }
}
