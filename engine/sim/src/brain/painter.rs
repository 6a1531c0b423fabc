//! A player of turf: it paints unclaimed ground, fights, retreats, dives and jumps.

use super::{Brain, Senses};
use crate::{Button, Character, Intent};
use glam::{Quat, Vec3};

/// By skill: radians of error in its aim, how far it picks a fight, how many places it weighs, and how fast it turns.
const WOBBLE: [f32; 3] = [0.2, 0.1, 0.035];
const NERVE: [f32; 3] = [0.55, 0.75, 0.9];
const CHOICES: [usize; 3] = [3, 8, 14];
const TURN_RATE: [f32; 3] = [0.07, 0.11, 0.16];

impl Brain {
    pub(super) fn paint(&mut self, senses: &Senses<'_>, character: &Character) -> Intent {
        let actor = senses.actor;
        let feet = senses.feet();
        let skill = self.skill as usize;
        let now = senses.world.tick;
        let Some(fighter) = &actor.fighter else {
            return Intent::default();
        };
        let stalled = self.stalled(senses, true);
        let due = self.planned.is_none_or(|(_, at)| now > at + 420)
            || self.path.is_empty()
            || stalled % 100 == 99;
        if due && actor.body.is_grounded() && self.planned.is_none_or(|(_, at)| now > at + 20) {
            self.plan(senses, self.destination(senses));
        }
        let (way, leap) = self.follow(senses);
        let mut way = way.normalize_or_zero()
            * if actor.body.is_grounded() {
                1.0
            } else {
                way.length().min(1.0)
            };
        let is_dry = fighter.ink < 0.08 || fighter.diving && fighter.ink < 0.9;
        let foe = self
            .watch(senses, character.sight * NERVE[skill])
            .filter(|(_, in_sight)| *in_sight)
            .map(|(foe, _)| foe);
        let on_mine = actor.body.is_grounded() && senses.is_mine(feet);

        let mut intent;
        if let Some(foe) = foe {
            let (toward, distance) = senses.way_to(foe.body.feet).normalize_and_length();
            let fleeing = is_dry || fighter.health < 0.35 * character.health && skill > 0;
            let wanted = if fleeing {
                -toward
            } else {
                toward * ((distance - character.keep) / 4.0).clamp(-1.0, 1.0)
                    + toward.cross(actor.body.up) * senses.whim(0, 45).signum()
            };
            // It keeps to its path where a sidestep would take it off the edge or into a wall.
            let has_floor = |far: f32| {
                senses
                    .level
                    .ground()
                    .near(feet + wanted.normalize_or_zero() * far, 1.7)
                    .next()
                    .is_some()
            };
            way = if has_floor(2.0) && has_floor(4.5) && stalled < 40 {
                wanted
            } else {
                way
            };
            intent = senses.go(way, toward, TURN_RATE[skill]);
            let error = (toward.cross(actor.body.up) * senses.whim(1, 14)
                + actor.body.up * senses.whim(2, 17) * 0.4)
                * distance
                * WOBBLE[skill];
            intent = if fleeing && on_mine {
                intent.holding(Button::Dive, false)
            } else {
                senses.shoot(intent, senses.lead(foe, 0.4 * skill as f32) + error)
            };
        } else {
            // It sweeps from side to side, at whatever is not yet its own.
            let sweep = libm::sinf(now as f32 * 0.075 + actor.id as f32);
            let at = |(turn, far): (f32, f32)| {
                feet + Quat::from_axis_angle(actor.body.up, turn)
                    * way.normalize_or(actor.body.heading)
                    * far
            };
            let spots = [
                (sweep * 0.75, 11.0 + 5.0 * senses.whim(3, 5)),
                (sweep * 0.9, 5.5),
                (0.0, 3.0),
                (sweep * -0.9, 9.0),
            ]
            .map(at);
            let on_ground = |point: Vec3| {
                actor.body.planet.map_or(point, |planet| {
                    senses.level.planets()[planet].footing(point, 0.0)
                })
            };
            let is_open = |point: &Vec3| {
                !senses.is_mine(*point) && senses.level.ground().near(*point, 2.2).next().is_some()
            };
            let target = spots
                .into_iter()
                .map(on_ground)
                .find(is_open)
                .filter(|_| !is_dry || !on_mine);
            intent = senses.go(
                way,
                target.map_or(way, |target| {
                    senses.way_to(target).normalize_or_zero() + way * 0.5
                }),
                TURN_RATE[skill],
            );
            intent = match target {
                Some(target) => senses.shoot(
                    intent,
                    if is_dry {
                        on_ground(at((0.0, 1.8)))
                    } else {
                        target
                    },
                ),
                None => intent.holding(Button::Dive, false),
            };
        }
        let dodging = foe.is_some()
            && skill > 0
            && (now + 31 * actor.id).is_multiple_of(170)
            && senses.level.ground().near(feet, 7.0).count() > 30;
        senses.jump(intent, leap || dodging || stalled % 50 == 49)
    }

    /// Of a few places picked by chance, the one with the most to paint that is not far, and that no friend is making for.
    fn destination(&self, senses: &Senses<'_>) -> Vec3 {
        let ground = senses.level.ground();
        let feet = senses.feet();
        let mut random = senses.world.chance(senses.level, senses.actor.id, 2);
        let merit = |point: Vec3| {
            let round = ground.near(point, 6.0).step_by(3).map(|spot| {
                match senses.owner(ground.point(spot)) {
                    Some(team) if team == senses.actor.team => 0.0,
                    Some(_) => 1.2,
                    None => 1.0,
                }
            });
            let friends = senses
                .team(senses.actor.team)
                .filter_map(|friend| friend.fighter.as_ref()?.brain.planned);
            let crowding: f32 = friends
                .map(|(theirs, _)| (22.0 - theirs.distance(point)).max(0.0))
                .sum();
            round.sum::<f32>() - 0.3 * crowding - 0.12 * (point.distance(feet) - 18.0).abs()
        };
        let own_region = ground
            .nearest(feet)
            .and_then(|spot| ground.spots[spot as usize].region);
        let picks =
            (0..4 * CHOICES[self.skill as usize]).filter_map(|_| random.choice(&ground.spots));
        let picks = picks.filter(|spot| {
            !spot.wet
                && spot.ways.len() >= 3
                && (spot.region == own_region
                    || own_region.is_none()
                    || spot.point.distance(feet) < 25.0)
        });
        picks
            .take(CHOICES[self.skill as usize])
            .map(|spot| (merit(spot.point), spot.point))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(self.anchor, |(_, point)| point)
    }
}
