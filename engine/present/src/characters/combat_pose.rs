//! The animation weights that come from fighting: recoil, wind-up, flinch and stagger.

use crate::builder::SceneBuilder;
use crate::easing::{fade_out, impulse, smoothstep};
use apsis_sim::{Actor, EventKind, Fighter};
use glam::Vec3;

// In seconds.
const RECOIL_TIME: f32 = 0.16;
const FLINCH_TIME: f32 = 0.22;
const JOLT_PEAK_TIME: f32 = 0.06;
const STAGGER_TIME: f32 = 0.75;
// A hit starts to stagger, and staggers fully, as it takes these shares of the full health.
const LIGHT_HIT: f32 = 0.08;
const HEAVY_HIT: f32 = 0.35;

#[derive(Clone, Copy, Default)]
pub(super) struct CombatPose {
    /// From 1 at a shot down to 0.
    pub recoil: f32,
    /// From 0 up to 1 as an attack is about to fire.
    pub windup: f32,
    /// From 1 at a hit down to 0.
    pub flinch: f32,
    /// From 0 at a hit quickly up to the look's flinch, and back. It is 0 without reactions.
    pub jolt: f32,
    /// From the look's stagger at a heavy hit down to 0. It is 0 without reactions.
    pub stagger: f32,
    /// Seconds since the last hit, while either of those lasts.
    pub since_hit: f32,
    /// The direction that the last hit was travelling in.
    pub hit_direction: Vec3,
    /// Radians above level.
    pub aim_pitch: f32,
}

impl CombatPose {
    pub fn new(builder: &SceneBuilder<'_>, actor: &Actor) -> Self {
        let interpolated = &builder.interpolated;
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
            let seconds = interpolated.seconds_since(hit.tick).max(0.0);
            let reactions = &builder.scene.look.reactions;
            if reactions.on && seconds < STAGGER_TIME {
                let weight = smoothstep(
                    LIGHT_HIT,
                    HEAVY_HIT,
                    health_lost(builder, actor, fighter, hit.tick),
                );
                pose.since_hit = seconds;
                pose.jolt = reactions.flinch * impulse(seconds, JOLT_PEAK_TIME);
                pose.stagger = reactions.stagger * weight * fade_out(seconds, STAGGER_TIME);
            }
        }
        pose
    }
}

/// The share of its full health that it lost in a recent tick.
fn health_lost(builder: &SceneBuilder<'_>, actor: &Actor, fighter: &Fighter, tick: u32) -> f32 {
    let events = &builder.world().recent_events;
    let from_tick = &events[events.partition_point(|event| event.tick < tick)..];
    let mut lost = 0.0;
    for event in from_tick.iter().take_while(|event| event.tick == tick) {
        if let EventKind::Hurt { damage, .. } = event.kind
            && event.actor == actor.id
        {
            lost += damage;
        }
    }
    lost / fighter.max_health(&builder.rules().cast)
}
