//! The moves that hurt what is near: the shockwave of a ground pound, and the tackle of a slide.

use super::broadphase::Broadphase;
use super::effect::{Effect, PendingEffect};
use crate::actor::Actor;
use crate::cast::Strike;
use crate::event::EventKind;
use crate::fighter::CombatMode;
use crate::world::{TickContext, World};
use apsis_movement::{MoveKind, ticks};

/// A shockwave runs along the ground. It reaches these metres over and under the feet, plus a
/// share of the distance, for slopes.
const STRIKE_HEIGHT: f32 = 1.0;
const STRIKE_SLOPE: f32 = 0.4;
/// A tackle hurts nobody who was hit within these ticks, so that one slide is one hit.
const TACKLE_INTERVAL_TICKS: u32 = 30;

impl World {
    /// `pounders` are the ids of those whose ground pounds have just struck.
    pub(crate) fn queue_strikes(
        &self,
        tick: &mut TickContext<'_>,
        broadphase: &Broadphase,
        pounders: &[u32],
        effects: &mut Vec<PendingEffect>,
    ) {
        let cast = &tick.rules.cast;
        if !cast.shockwave.enabled && !cast.tackle.enabled {
            return;
        }
        for striker in self.actors.iter().filter(|actor| actor.is_up()) {
            if cast.shockwave.enabled && pounders.contains(&striker.id) {
                tick.events
                    .push(striker.event(self.tick, EventKind::Shockwave));
                for victim in self.within_reach(broadphase, striker, &cast.shockwave) {
                    // Whoever it came down on has been hit already.
                    let is_stomped = effects.iter().any(|queued| {
                        queued.target == victim.id && queued.source == Some(striker.id)
                    });
                    if !is_stomped {
                        queue_hit(tick, &cast.shockwave, striker, victim, effects);
                    }
                }
            }
            if cast.tackle.enabled && is_tackling(striker, tick.rules.feel.run.speed) {
                for victim in self.within_reach(broadphase, striker, &cast.tackle) {
                    if self.can_tackle(tick, striker, victim) {
                        tick.events.push(victim.event(self.tick, EventKind::Rammed));
                        queue_hit(tick, &cast.tackle, striker, victim, effects);
                    }
                }
            }
        }
    }

    fn within_reach(
        &self,
        broadphase: &Broadphase,
        striker: &Actor,
        strike: &Strike,
    ) -> Vec<&Actor> {
        let body = &striker.pawn.body;
        let mut victims = Vec::new();
        broadphase.query_sphere(striker.team.other(), body.feet, strike.radius, |proxy| {
            let offset = proxy.hit_box.nearest_point(body.feet) - body.feet;
            let (distance, rise) = (offset.length(), offset.dot(body.up));
            if distance <= strike.radius && rise.abs() <= STRIKE_HEIGHT + STRIKE_SLOPE * distance {
                victims.push(&self.actors[proxy.actor_index]);
            }
        });
        victims
    }

    /// A shield stops a tackle, and a charge wins against one.
    fn can_tackle(&self, tick: &TickContext<'_>, striker: &Actor, victim: &Actor) -> bool {
        let last_hit = victim.fighter.as_ref().and_then(|fighter| fighter.last_hit);
        let toward = victim.pawn.body.feet - striker.pawn.body.feet;
        last_hit.is_none_or(|hit| self.tick >= hit.tick + TACKLE_INTERVAL_TICKS)
            && victim.combat_mode() != CombatMode::Charging
            && !victim.blocks(&tick.rules.cast, self.tick, toward)
    }
}

/// A kill leaves paint that turns a slide into a dive, so a dive that outruns `run_speed` counts too.
fn is_tackling(actor: &Actor, run_speed: f32) -> bool {
    let body = &actor.pawn.body;
    body.is_performing(MoveKind::Slide)
        || (body.is_performing(MoveKind::Dive) && body.ground_velocity.length() > run_speed)
}

fn queue_hit(
    tick: &TickContext<'_>,
    strike: &Strike,
    striker: &Actor,
    victim: &Actor,
    effects: &mut Vec<PendingEffect>,
) {
    let Some(fighter) = &striker.fighter else {
        return;
    };
    let body = &striker.pawn.body;
    let away = (victim.pawn.body.feet - body.feet)
        .reject_from_normalized(body.up)
        .normalize_or(body.heading);
    let hit = [
        Effect::Damage {
            amount: fighter.boosted_damage(&tick.rules.cast, strike.damage),
            direction: away,
        },
        Effect::Stagger {
            ticks: ticks(strike.stagger),
        },
        Effect::Knockback(away * strike.knockback),
    ];
    effects.extend(hit.map(|effect| PendingEffect {
        target: victim.id,
        source: Some(striker.id),
        effect,
    }));
}
