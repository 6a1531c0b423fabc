//! Triggers, tanks and firing patterns.

use super::effects::{Delivery, Effect};
use crate::nav::way_between;
use crate::world::Tick;
use crate::*;
use glam::{Quat, Vec3};

/// The most shots in flight. Past it, guns fire blanks.
const MOST_SHOTS: usize = 40_000;
/// Ticks without a hit before health comes back.
const RECOVERY_WAIT: u32 = 180;
/// Radians that a shot is lofted by at most, toward what it cannot quite reach.
const MOST_LOFT: f32 = 0.3;

impl Weapon {
    /// The direction that takes a shot from one point to another, allowing for its fall and for the curve of a planet.
    pub fn aimed(
        &self,
        level: &Level,
        planet: Option<usize>,
        from: Vec3,
        to: Vec3,
    ) -> Option<Vec3> {
        let (way, across) = way_between(level, from, to, planet).normalize_and_length();
        let rise = level.height_above(to, from, planet);
        let straight = libm::atan2f(rise, across);
        let speed2 = self.speed * self.speed;
        let root =
            speed2 * speed2 - self.gravity * (self.gravity * across * across + 2.0 * rise * speed2);
        let lofted = if root >= 0.0 {
            libm::atan2f(speed2 - root.sqrt(), self.gravity * across)
        } else {
            f32::MAX
        };
        let pitch = if self.gravity > 0.01 {
            lofted.min(straight + MOST_LOFT)
        } else {
            straight
        };
        (across > 1e-3)
            .then(|| way * libm::cosf(pitch) + level.up_at(from, planet) * libm::sinf(pitch))
    }
}

impl Actor {
    fn aim(&self, level: &Level, rules: &Rules, weapon: &Weapon, intent: Intent) -> Vec3 {
        let body = &self.body;
        let point = body.feet
            + body.right() * intent.aim.x
            + body.axis * intent.aim.y
            + body.heading * intent.aim.z;
        let at_point = (intent.aim != Vec3::ZERO)
            .then(|| weapon.aimed(level, body.planet, self.muzzle(rules), point))
            .flatten();
        at_point.unwrap_or(
            body.heading * libm::cosf(intent.pitch) + body.axis * libm::sinf(intent.pitch),
        )
    }
}

impl World {
    pub(crate) fn fire_weapons(
        &mut self,
        tick: &mut Tick<'_>,
        intents: &[Option<Intent>],
    ) -> Vec<Delivery> {
        let mut effects = Vec::new();
        for (index, intent) in intents
            .iter()
            .enumerate()
            .filter_map(|(index, intent)| Some((index, (*intent)?)))
        {
            self.rest(tick, index);
            let Some((weapon, direction)) = self.pull_trigger(tick, index, intent) else {
                continue;
            };
            let actor = &self.actors[index];
            let spec = &tick.rules.cast.weapons[weapon];
            let id = actor.id;
            let muzzle = actor.muzzle(tick.rules);
            tick.events.push(Event {
                position: muzzle,
                way: direction,
                ..actor.event(self.tick, Happening::Fired { weapon })
            });
            effects.extend(tick.rules.cast.character(&spec.spawn).map(|kind| Delivery {
                to: id,
                by: Some(id),
                effect: Effect::Spawn {
                    kind,
                    most: spec.spawn_limit,
                },
            }));
            self.launch(tick, index, weapon, muzzle, direction);
        }
        effects
    }

    /// Ink and health come back.
    fn rest(&mut self, tick: &Tick<'_>, index: usize) {
        let (Some(fighter), cast) = (&mut self.actors[index].fighter, &tick.rules.cast) else {
            return;
        };
        if fighter.diving || !fighter.is_firing(self.tick.saturating_sub(20)) {
            fighter.ink = (fighter.ink
                + TICK
                    / if fighter.diving {
                        cast.ink.dive_refill
                    } else {
                        cast.ink.rest_refill
                    })
            .min(1.0);
        }
        let recovery = if tick.is_over {
            0.0
        } else {
            cast.characters[fighter.kind].recovery
        };
        if recovery > 0.0
            && fighter.health > 0.0
            && fighter
                .hurt
                .is_some_and(|(at, _)| self.tick > at + RECOVERY_WAIT)
        {
            fighter.health = (fighter.health + recovery * TICK).min(fighter.most_health(cast));
        }
    }

    /// The weapon and the direction of a volley, if one leaves on this tick.
    fn pull_trigger(
        &mut self,
        tick: &mut Tick<'_>,
        index: usize,
        intent: Intent,
    ) -> Option<(usize, Vec3)> {
        let actor = &mut self.actors[index];
        let cast = &tick.rules.cast;
        let now = self.tick;
        if intent.pressed.has(Button::Swap)
            && actor.fighter.as_mut()?.guns.swap()
            && actor.id == self.player
        {
            tick.events.push(actor.event(now, Happening::Swapped));
        }
        let fighter = actor.fighter.as_ref()?;
        let asked = intent.held.has(Button::Fire) || intent.pressed.has(Button::Fire);
        let begun = fighter.guns.in_hand().filter(|weapon| {
            asked
                && !fighter.diving
                && now >= fighter.guns.ready_at
                && fighter.ink >= cast.weapons[*weapon].ink
        });
        let pull = fighter.guns.pull.or_else(|| {
            let (weapon, spec) = begun.map(|weapon| (weapon, &cast.weapons[weapon]))?;
            let locked =
                (ticks(spec.windup) > 0).then(|| actor.aim(tick.level, tick.rules, spec, intent));
            tick.events
                .extend(locked.map(|_| actor.event(now, Happening::WoundUp { weapon })));
            Some(Pull {
                weapon,
                volleys_left: spec.burst,
                next_at: now + ticks(spec.windup),
                locked,
            })
        })?;
        let spec = &cast.weapons[pull.weapon];
        let direction = (now >= pull.next_at).then(|| {
            pull.locked
                .unwrap_or_else(|| actor.aim(tick.level, tick.rules, spec, intent))
        });
        let fighter = actor.fighter.as_mut()?;
        if fighter.guns.pull.replace(pull).is_none() {
            fighter.guns.ready_at = now + spec.cycle();
        }
        let direction = direction?;
        let rest = Pull {
            volleys_left: pull.volleys_left - 1,
            next_at: now + ticks(spec.burst_gap).max(1),
            ..pull
        };
        fighter.guns.pull = (rest.volleys_left > 0).then_some(rest);
        fighter.guns.fired_at = Some(now);
        fighter.ink = (fighter.ink - spec.ink).max(0.0);
        Some((pull.weapon, direction))
    }

    /// One volley, on behalf of an actor.
    pub(super) fn launch(
        &mut self,
        tick: &Tick<'_>,
        index: usize,
        weapon: usize,
        from: Vec3,
        direction: Vec3,
    ) {
        let actor = &self.actors[index];
        let spec = &tick.rules.cast.weapons[weapon];
        let planet = tick.level.planet_pulling(from, actor.body.planet);
        let mut random = self.chance(tick.level, actor.id, 0);
        let up = tick.level.up_at(from, planet);
        let power = actor
            .fighter
            .iter()
            .flat_map(|fighter| fighter.power_ups(&tick.rules.cast))
            .map(|power| power.damage_factor)
            .product::<f32>();
        let (across, lift) = direction.any_orthonormal_pair();
        // In a whole ring the last shot would lie on the first.
        let spacing =
            spec.fan.to_radians() / (spec.count as f32 - f32::from(spec.fan < 360.0)).max(1.0);
        let shot = |place: u32| {
            let stray = spec.scatter.to_radians() * random.f32().sqrt();
            let round = random.f32() * std::f32::consts::TAU;
            let strayed =
                Quat::from_axis_angle(across * libm::cosf(round) + lift * libm::sinf(round), stray)
                    * direction;
            let level = strayed.reject_from_normalized(up).normalize_or(across);
            let way =
                Quat::from_axis_angle(up, spacing * (place as f32 - (spec.count - 1) as f32 / 2.0))
                    * if spec.rolls || spec.fan > 180.0 {
                        level
                    } else {
                        strayed
                    };
            let drip_at = spec.drip * (0.15 + 0.85 * random.f32());
            Projectile {
                position: from,
                velocity: way * spec.speed,
                weapon,
                owner: actor.id,
                team: actor.team,
                planet,
                damage: (spec.damage * power).min(1e9),
                flown: 0.0,
                drip_at,
            }
        };
        let room = MOST_SHOTS.saturating_sub(self.shots.len());
        let shots: Vec<_> = (0..spec.count).map(shot).take(room).collect();
        self.shots.extend(shots);
    }
}
