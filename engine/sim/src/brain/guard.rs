//! Turrets and robots: they fire on sight, close in, and walk back to their posts.

use super::{Brain, Senses};
use crate::{Button, Character, Intent};
use glam::Vec3;

/// With no foe within this many metres it sleeps.
const WAKING: f32 = 70.0;
/// It gives up a chase this far from its post.
const LEASH: f32 = 45.0;
/// By skill, the most that it aims ahead of someone who runs, as a share of what would hit them.
const LEAD: [f32; 3] = [0.8, 0.95, 1.0];

impl Brain {
    pub(super) fn guard(&mut self, senses: &Senses<'_>, character: &Character) -> Option<Intent> {
        let actor = senses.actor;
        let feet = senses.feet();
        let skill = self.skill as usize;
        let guns = &actor.fighter.as_ref()?.guns;
        let waking = WAKING.max(2.0 * character.sight);
        let is_awake = self
            .foe()
            .and_then(|foe| senses.world.actor(foe))
            .is_some_and(|foe| foe.is_up() && foe.body.feet.distance(feet) < waking)
            || senses.foes_within(waking).next().is_some();
        let is_settled = guns.pull.is_none()
            && actor
                .body
                .ground
                .is_some_and(|ground| senses.level.top_speed(ground.solid) == 0.0);
        if !is_awake && is_settled {
            self.foe = None;
            return None;
        }
        let foe = self.watch(senses, character.sight);
        let Some((foe, in_sight)) = foe.filter(|(foe, in_sight)| {
            *in_sight || character.boss || foe.body.feet.distance(self.anchor) < LEASH
        }) else {
            let home = senses.way_to(self.anchor);
            let walking = home.length() > 1.5 && !character.is_turret();
            if !walking && is_settled && actor.gait.pace == 0.0 {
                return None;
            }
            let intent = senses.go(
                if walking {
                    home.normalize() * 0.6
                } else {
                    Vec3::ZERO
                },
                if walking { home } else { Vec3::ZERO },
                0.06,
            );
            return Some(senses.jump(intent, self.stalled(senses, walking) % 90 == 89));
        };

        let (toward, distance) = senses.way_to(foe.body.feet).normalize_and_length();
        let approach = if in_sight {
            ((distance - character.keep) / 3.0).clamp(-0.5, 1.0)
        } else {
            1.0
        };
        let circling = toward.cross(actor.body.up)
            * senses.whim(0, 100)
            * if approach < 1.0 { 0.7 } else { 0.25 };
        // It stands still while it winds up, which is part of the warning.
        let winding = guns.pull.and_then(|pull| pull.locked);
        let way = if winding.is_some() {
            Vec3::ZERO
        } else {
            toward * approach + circling
        };
        let mut intent = senses.go(way, winding.unwrap_or(toward), 0.1);
        if in_sight
            && senses
                .weapon()
                .is_some_and(|weapon| distance < weapon.range.max(1.0) || !weapon.spawn.is_empty())
        {
            intent = senses.shoot(
                intent,
                senses.lead(foe, LEAD[skill] * (1.0 + senses.whim(1, 50)).min(1.0)),
            );
        }
        if guns.pull.is_none()
            && guns
                .fired_at
                .is_some_and(|fired| fired + 1 == senses.world.tick)
        {
            intent = intent.holding(Button::Swap, true);
        }
        Some(senses.jump(
            intent,
            self.stalled(senses, approach >= 1.0 && !character.is_turret()) % 60 == 59,
        ))
    }
}
