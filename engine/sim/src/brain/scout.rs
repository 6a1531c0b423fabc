//! A player of the expedition: it finds its way, fights, dodges, collects, and dives along its own paint.

use super::{Brain, Senses};
use crate::{Actor, Button, Character, Intent, PICKUP_REACH};
use glam::Vec3;

const TURN_RATE: f32 = 0.16;
/// The metres that it goes out of its way for a pickup.
const DETOUR: f32 = 130.0;
/// It dodges as a practised person would: only what has been in flight for these seconds, and is in view.
const REACTION: f32 = 0.3;

impl Senses<'_> {
    /// A pickup on the ground that is worth having and not far, or else where the compass points.
    fn errand(&self) -> Option<(Vec3, bool)> {
        let cast = &self.rules.cast;
        let feet = self.feet();
        let fighter = self.actor.fighter.as_ref()?;
        let is_wanted = |gives: &str| match (cast.weapon(gives), cast.power_up(gives)) {
            (Some(weapon), _) => !fighter.guns.held.contains(&Some(weapon as u8)),
            (_, power) => power.is_some_and(|power| {
                fighter.most_health(cast) * cast.power_ups[power].health_factor >= 100.0
            }),
        };
        let left = self
            .level
            .layout()
            .pickups
            .iter()
            .zip(&self.world.taken)
            .filter(|(pickup, taken)| !**taken && is_wanted(&pickup.gives));
        let on_the_ground = left
            .map(|(pickup, _)| pickup.position)
            .filter(|point| self.level.ground().near(*point, 2.0).next().is_some());
        let pickup = on_the_ground
            .filter(|point| point.distance(feet) < DETOUR)
            .min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)));
        let bearing = self.world.bearing(self.level, cast).or(self
            .level
            .layout()
            .goal
            .as_ref()
            .map(|goal| goal.center));
        let first = pickup.filter(|pickup| {
            bearing.is_none_or(|bearing| {
                self.world.marked().next().is_none()
                    || pickup.distance(feet) < bearing.distance(feet)
            })
        });
        first
            .map(|pickup| (pickup, true))
            .or(bearing.map(|bearing| (bearing, false)))
    }

    /// For the hostile shot that would hit soonest: the way to step aside, and the seconds left.
    fn threat(&self) -> Option<(Vec3, f32)> {
        let body = &self.actor.body;
        let hit_box = self.actor.hit_box(self.rules);
        let hostile = self.world.shots.iter().filter(|shot| {
            shot.team != self.actor.team && shot.position.distance_squared(hit_box.center) < 200.0
        });
        let is_watching = self.whim(5, 35) > -0.3;
        let noticed = hostile.filter(|shot| {
            is_watching
                && shot.flown > REACTION * shot.velocity.length()
                && shot.velocity.dot(body.heading) < 0.0
        });
        let coming = noticed.filter_map(|shot| {
            let offset = hit_box.center - shot.position;
            let closing = shot.velocity - body.run;
            let seconds = offset.dot(closing) / closing.length_squared().max(1e-3);
            let miss = offset - closing * seconds;
            let aside = closing.cross(body.up).normalize_or_zero();
            let hits = (0.0..0.45).contains(&seconds)
                && miss.length() < 0.9 + self.rules.cast.weapons[shot.weapon].radius;
            hits.then(|| (aside * aside.dot(miss + body.run * 0.1).signum(), seconds))
        });
        coming.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether the other gun would do more harm at this distance.
    fn wants_other_gun(&self, distance: f32) -> bool {
        let worth = |slot: usize| {
            let weapon = &self.rules.cast.weapons
                [usize::from(self.actor.fighter.as_ref()?.guns.held[slot]?)];
            let spread = distance * (weapon.scatter + weapon.fan / 2.0).to_radians();
            Some(
                weapon.damage_per_second() * f32::from(distance < weapon.range)
                    / (1.0 + spread * spread),
            )
        };
        worth(0)
            .zip(worth(1))
            .is_some_and(|(own, other)| other > 1.15 * own)
    }
}

impl Brain {
    pub(super) fn scout(&mut self, senses: &Senses<'_>, character: &Character) -> Intent {
        let actor = senses.actor;
        let feet = senses.feet();
        let now = senses.world.tick;
        let Some((errand, is_pickup)) = senses.errand() else {
            return Intent::default();
        };
        let foe = self
            .watch(senses, character.sight)
            .filter(|(_, in_sight)| *in_sight)
            .map(|(foe, _)| foe);
        let stalled = self.stalled(senses, true);
        let strayed = self
            .path
            .last()
            .is_some_and(|(next, _)| next.distance(feet) > 11.0);
        let due = self.planned.is_none_or(|(to, at)| {
            now > at + 30
                && (to.distance(errand) > 6.0 || strayed || stalled % 120 == 119 || now > at + 900)
        });
        if due && actor.body.is_grounded() {
            self.plan(senses, errand);
        }
        let (way, leap) = self.follow(senses);
        // What has held it up for long is got round by going aside for a while, and then back.
        let aside = way.cross(actor.body.up) * senses.whim(4, 90) * 2.0 * f32::from(stalled > 130);
        let way = if stalled > 300 { -way } else { way };
        let way = (way + aside).normalize_or_zero()
            * if actor.body.is_grounded() {
                1.0
            } else {
                way.length().min(1.0)
            };

        let threat = senses.threat();
        let mut intent = match foe {
            Some(foe) => self.fight(
                senses,
                character,
                foe,
                if stalled < 60 {
                    threat.map(|(aside, _)| aside)
                } else {
                    Some(way)
                },
            ),
            None => self.travel(senses, way),
        };
        if is_pickup && errand.distance(feet) < 0.9 * PICKUP_REACH {
            intent = intent.holding(Button::PickUp, true);
        }
        let soon = threat.is_some_and(|(_, seconds)| seconds < 0.3);
        let can_dash = actor.body.dash_wait == 0;
        if soon && can_dash && !actor.body.is_grounded() {
            intent = intent.holding(Button::Dash, true);
        }
        senses.jump(intent, leap && foe.is_none() || soon || stalled % 40 == 39)
    }

    fn fight(
        &self,
        senses: &Senses<'_>,
        character: &Character,
        foe: &Actor,
        escape: Option<Vec3>,
    ) -> Intent {
        let (toward, distance) = senses.way_to(foe.body.feet).normalize_and_length();
        let up = senses.actor.body.up;
        let keep = senses.weapon().map_or(character.keep, |weapon| {
            character.keep.min(0.6 * weapon.range)
        }) + foe.hit_box(senses.rules).half.x;
        let way = escape.unwrap_or(
            toward * ((distance - keep) / 4.0).clamp(-1.0, 1.0)
                + toward.cross(up) * senses.whim(0, 130).signum(),
        );
        // It aims about as well as a practised hand.
        let error = (toward.cross(up) * senses.whim(1, 12) + up * senses.whim(2, 15) * 0.5)
            * distance
            * 0.11;
        let intent = senses.shoot(
            senses.go(way, toward, TURN_RATE),
            senses.lead(foe, 0.7) + error,
        );
        if senses.wants_other_gun(distance) {
            intent.holding(Button::Swap, true)
        } else {
            intent
        }
    }

    /// It shoots a lane of paint along its path, and dives down it.
    fn travel(&self, senses: &Senses<'_>, way: Vec3) -> Intent {
        let intent = senses.go(way, way, TURN_RATE);
        let feet = senses.feet();
        let ahead = self
            .path
            .iter()
            .rev()
            .take(6)
            .next_back()
            .map(|(point, _)| *point)
            .filter(|point| point.distance(feet) > 5.0);
        let lane_goes_on = senses.is_mine(feet) && senses.is_mine(feet + way * 1.5)
            || !senses.actor.body.is_grounded();
        match ahead {
            Some(_) if lane_goes_on => intent.holding(Button::Dive, false),
            Some(point) if senses.actor.body.wading == 0.0 => {
                senses.shoot(intent, point + senses.actor.body.up * 0.4)
            }
            _ => intent,
        }
    }
}
