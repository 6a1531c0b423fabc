//! Stunning a fighter, and throwing one off its feet.

use crate::actor::Actor;
use crate::cast::Cast;
use crate::fighter::{CombatMode, Fighter};
use crate::world::TickContext;
use apsis_movement::ticks;
use glam::Vec3;

/// How fast a knockback throws its victim up, for each m/s that it throws it back.
const KNOCKBACK_LIFT: f32 = 0.55;

impl Fighter {
    /// It stops whatever it was doing. A stun that would last longer is left as it is.
    pub(super) fn stun(&mut self, now: u32, ticks: u32) {
        let combat = &mut self.combat;
        let lasts_longer = combat.mode == CombatMode::Stunned && combat.until >= now + ticks;
        if ticks > 0 && !lasts_longer {
            combat.enter(CombatMode::Stunned, now, ticks);
            self.loadout.firing = None;
        }
    }
}

impl Actor {
    /// Knocks its shield down and stuns it. A charge that this cuts short counts as a miss. A boss shrugs it off.
    pub(super) fn stagger(&mut self, tick: &mut TickContext<'_>, now: u32, mut stun_ticks: u32) {
        self.knock_shield_down(tick, now);
        let Some(fighter) = &mut self.fighter else {
            return;
        };
        let character = &tick.rules.cast.characters[fighter.kind];
        if let Some(charge) = character.charge()
            && fighter.combat.is_attacking()
        {
            stun_ticks = stun_ticks.max(ticks(charge.stun));
        }
        if !character.boss {
            fighter.stun(now, stun_ticks);
        }
    }

    /// A turret and a boss stay put, and so does a body that a spring is throwing.
    pub(super) fn knock_back(&mut self, cast: &Cast, velocity: Vec3) {
        let stays_put = self
            .character(cast)
            .is_some_and(|character| character.is_turret() || character.boss);
        let body = &mut self.pawn.body;
        if stays_put || velocity == Vec3::ZERO || body.launch.is_some() {
            return;
        }
        body.ground_velocity = velocity.reject_from_normalized(body.up);
        body.vertical_speed = body.vertical_speed.max(KNOCKBACK_LIFT * velocity.length());
        body.ground = None;
    }
}
