//! What shots, pickups and teleporters do to whoever they reach, and what follows when health runs out.

use crate::world::Tick;
use crate::*;
use glam::{Quat, Vec3};

/// Metres from the feet within which a pickup can be taken.
pub const PICKUP_REACH: f32 = 2.6;
pub const TELEPORTER_RADIUS: f32 = 1.8;
/// The share of an enemy's damage that the player takes in an expedition, by difficulty.
const HARM: [f32; 3] = [0.5, 1.4, 2.2];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    Damage {
        amount: f32,
        way: Vec3,
    },
    Slow {
        factor: f32,
        ticks: u32,
    },
    /// A splat at the feet.
    Paint {
        radius: f32,
        team: Team,
    },
    Spawn {
        kind: usize,
        most: u32,
    },
    Equip(usize),
    PowerUp(usize),
    Teleport(Vec3),
}

/// An effect, with the ids of whom it is for and from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Delivery {
    pub to: u32,
    pub by: Option<u32>,
    pub effect: Effect,
}

impl World {
    /// The nearest pickup that is still there and that an actor could take.
    pub fn pickup_in_reach(&self, level: &Level, actor: &Actor) -> Option<usize> {
        let distances = level
            .layout()
            .pickups
            .iter()
            .map(|pickup| pickup.position.distance(actor.body.feet))
            .enumerate();
        let near = distances.filter(|(index, distance)| {
            !self.taken[*index] && *distance < PICKUP_REACH && actor.is_up()
        });
        near.min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }

    pub(crate) fn touch_things(
        &mut self,
        tick: &mut Tick<'_>,
        intents: &[Option<Intent>],
        effects: &mut Vec<Delivery>,
    ) {
        let layout = tick.level.layout();
        let cast = &tick.rules.cast;
        for index in (0..intents.len()).filter(|index| {
            intents[*index].is_some_and(|intent| intent.pressed.has(Button::PickUp))
        }) {
            let (actor, Some(pickup)) = (
                &self.actors[index],
                self.pickup_in_reach(tick.level, &self.actors[index]),
            ) else {
                continue;
            };
            let gives = &layout.pickups[pickup].gives;
            let effect = cast
                .weapon(gives)
                .map(Effect::Equip)
                .or(cast.power_up(gives).map(Effect::PowerUp));
            effects.extend(effect.map(|effect| Delivery {
                to: actor.id,
                by: None,
                effect,
            }));
            tick.events.push(Event {
                position: layout.pickups[pickup].position,
                ..actor.event(self.tick, Happening::PickedUp { pickup })
            });
            self.taken[pickup] = true;
        }
        let player = self.player();
        let is_entered = |(index, teleporter): &(u32, &Teleporter)| {
            player.arrived_on & teleporter_bit(*index) == 0
                && teleporter.position.distance(player.body.feet) < TELEPORTER_RADIUS
        };
        if let Some((_, teleporter)) = (0..).zip(&layout.teleporters).find(is_entered)
            && !player.is_down()
            && self.marked().next().is_none()
            && self.progress.is_playing(layout)
        {
            effects.push(Delivery {
                to: player.id,
                by: None,
                effect: Effect::Teleport(teleporter.to),
            });
        }
    }

    /// A teleporter that the player arrived on, or just over, works again once they have stepped off it.
    pub(crate) fn rearm_teleporters(&mut self, level: &Level) {
        let player = self.player_mut();
        let mut underfoot = 0;
        for (index, teleporter) in (0..).zip(&level.layout().teleporters) {
            let offset = player.body.feet - teleporter.position;
            let beside = offset.reject_from_normalized(player.body.up).length();
            if beside < TELEPORTER_RADIUS
                && offset.dot(player.body.up).abs() < 2.0 * TELEPORTER_RADIUS
            {
                underfoot |= teleporter_bit(index);
            }
        }
        player.arrived_on &= underfoot;
    }

    pub(crate) fn apply(&mut self, tick: &mut Tick<'_>, effects: Vec<Delivery>) {
        for Delivery { to, by, effect } in effects {
            let Some(index) = self
                .index_of(to)
                .filter(|index| !self.actors[*index].is_down())
            else {
                continue;
            };
            self.deliver(tick, index, by, effect);
            self.check_health(tick, index, by);
        }
        for index in 0..self.actors.len() {
            self.check_health(tick, index, None);
        }
    }

    fn deliver(&mut self, tick: &mut Tick<'_>, index: usize, by: Option<u32>, effect: Effect) {
        let level = tick.level;
        let cast = &tick.rules.cast;
        let now = self.tick;
        let actor = &mut self.actors[index];
        let sheltered = tick.is_over || actor.id == self.player && self.shelter.invulnerable;
        match (effect, &mut actor.fighter) {
            (Effect::Damage { .. } | Effect::Slow { .. }, _) if sheltered => {}
            (Effect::Damage { amount, way }, _) => self.hurt(tick, index, by, amount, way),
            (Effect::Slow { factor, ticks }, Some(fighter)) => {
                fighter.slowed = (factor, now + ticks);
            }
            (Effect::Paint { radius, team }, _) => self.paint.splat(
                level,
                Splat {
                    center: actor.body.feet,
                    radius,
                    core: cast.ink.core,
                    team,
                },
                now.into(),
            ),
            (Effect::Spawn { kind, most }, _) => self.hatch(tick, index, kind, most),
            (Effect::Equip(weapon), Some(fighter)) => fighter.guns.equip(weapon),
            (Effect::PowerUp(_), _) if tick.is_over => {}
            (Effect::PowerUp(power), Some(fighter)) => {
                let before = fighter.most_health(cast);
                fighter.powers[power] = fighter.powers[power].saturating_add(1);
                fighter.health = (fighter.health + (fighter.most_health(cast) - before).max(0.0))
                    .min(fighter.most_health(cast));
            }
            (Effect::Teleport(to), fighter) => {
                if let Some(fighter) = fighter.as_mut().filter(|_| !tick.is_over) {
                    fighter.health = fighter.most_health(cast);
                }
                let heading = level
                    .layout()
                    .goal
                    .as_ref()
                    .map_or(actor.body.heading, |goal| goal.center - to);
                actor.put(level.place(&tick.rules.feel, to, heading, now + 1), now + 1);
                tick.events.push(actor.event(now, Happening::Teleported));
            }
            (_, None) => {}
        }
    }

    fn hurt(
        &mut self,
        tick: &mut Tick<'_>,
        index: usize,
        by: Option<u32>,
        mut damage: f32,
        way: Vec3,
    ) {
        let layout = tick.level.layout();
        let cast = &tick.rules.cast;
        let now = self.tick;

        let actor = &mut self.actors[index];
        let Some(fighter) = &mut actor.fighter else {
            return;
        };
        let drink = fighter
            .power_ups(cast)
            .filter(|power| power.drunk_time > 0.0);
        let (time, factor) = drink.fold((0.0, 1.0), |(time, _), power| {
            (time + power.drunk_time, power.drunk_factor)
        });
        if now < fighter.drunk.1 {
            damage *= factor;
        }
        if time > 0.0 {
            fighter.drunk = (
                if now < fighter.drunk.1 {
                    fighter.drunk.0
                } else {
                    now
                },
                now + ticks(time),
            );
        }
        if actor.id == self.player {
            damage *= if layout.game.objective == Objective::Expedition {
                HARM[layout.difficulty as usize]
            } else {
                1.0
            };
            self.progress.damage_taken += damage.min(fighter.health);
        }
        let character = &cast.characters[fighter.kind];
        let most = fighter.most_health(cast);
        let phase = |health: f32| {
            character
                .phases
                .iter()
                .filter(|phase| health <= phase.below * most)
                .min_by(|a, b| a.below.total_cmp(&b.below))
        };
        if let Some(next) =
            phase(fighter.health - damage).filter(|next| Some(*next) != phase(fighter.health))
        {
            fighter.guns.held = Guns::of(cast.arsenal(&next.weapons)).held;
        }
        fighter.health -= damage;
        fighter.hurt = Some((now, way));
        let event = actor.event(
            now,
            Happening::Hurt {
                by: by.unwrap_or(actor.id),
                damage,
            },
        );
        tick.events.push(Event {
            position: actor.muzzle(tick.rules),
            way,
            team: actor.team.other(),
            ..event
        });
    }

    fn hatch(&mut self, tick: &Tick<'_>, index: usize, kind: usize, most: u32) {
        let parent = &self.actors[index];
        let cast = &tick.rules.cast;
        let brood = self.actors.iter().filter(|actor| {
            actor
                .fighter
                .as_ref()
                .is_some_and(|fighter| fighter.parent == Some(parent.id))
        });
        // What was hatched hatches nothing, or a brood could grow without end.
        if brood.count() >= most as usize
            || parent
                .fighter
                .as_ref()
                .is_none_or(|fighter| fighter.parent.is_some())
        {
            return;
        }
        let way = Quat::from_axis_angle(
            parent.body.up,
            (self.chance(tick.level, parent.id, 1).f32() - 0.5) * 3.0,
        ) * parent.body.heading;
        let feet = parent.body.feet
            + way * (parent.hit_box(tick.rules).half.x + cast.characters[kind].width)
            + parent.body.up * 0.5;
        let body = tick.level.place(
            &tick.rules.feel_of(Some(&cast.characters[kind])),
            feet,
            way,
            self.tick,
        );
        let fighter = Fighter {
            parent: Some(parent.id),
            ..Fighter::new(
                cast,
                kind,
                false,
                Brain::new(&body, tick.level.layout().difficulty),
            )
        };
        self.add(parent.team, body, fighter);
    }

    /// One whose health has run out bursts into the other side's paint, and rewards whoever did it.
    fn check_health(&mut self, tick: &mut Tick<'_>, index: usize, by: Option<u32>) {
        let level = tick.level;
        let cast = &tick.rules.cast;
        let now = self.tick;
        let actor = &mut self.actors[index];
        let Some(fighter) = actor
            .fighter
            .as_mut()
            .filter(|fighter| fighter.health <= 0.0 && fighter.down_until.is_none())
        else {
            return;
        };
        let wait = if level.layout().game.objective == Objective::Turf {
            level.layout().game.respawn
        } else {
            1.5
        };
        fighter.health = 0.0;
        fighter.down_until = Some(now + ticks(wait));
        fighter.guns.pull = None;
        fighter.diving = false;
        // A hatchling is worth nothing, or a nest could be farmed.
        let marked = fighter.marked;
        let points = if fighter.parent.is_some() {
            0
        } else {
            cast.characters[fighter.kind].score
        };
        let hit_box = actor.hit_box(tick.rules);
        let team = actor.team.other();
        let size = hit_box.half.length();
        tick.events.push(Event {
            position: hit_box.center,
            team,
            ..actor.event(now, Happening::Burst { by, size })
        });
        self.paint.splat(
            level,
            Splat {
                center: actor.body.feet,
                radius: cast.ink.burst * size.clamp(0.6, 2.0),
                core: cast.ink.core,
                team,
            },
            now.into(),
        );
        let heading = actor.body.heading;
        if marked && self.marked().next().is_none() {
            tick.events
                .push(self.player().event(now, Happening::Opened));
        }

        let Some(killer) = by.and_then(|by| self.index_of(by)) else {
            return;
        };
        if by == Some(self.player) {
            (self.progress.kills, self.progress.score) =
                (self.progress.kills + 1, self.progress.score + points as f32);
        }
        let Some(fighter) = self.actors[killer]
            .fighter
            .as_mut()
            .filter(|fighter| fighter.down_until.is_none())
        else {
            return;
        };
        fighter.health = (fighter.health
            + fighter
                .power_ups(cast)
                .map(|power| power.heal_per_kill)
                .sum::<f32>())
        .min(fighter.most_health(cast));
        let up = self.actors[index].body.up;
        let chains: Vec<_> = self.actors[killer]
            .fighter
            .iter()
            .flat_map(|fighter| fighter.power_ups(cast))
            .filter_map(|power| cast.weapon(&power.chain))
            .collect();
        for (weapon, turn) in chains.into_iter().zip(0_u8..=u8::MAX) {
            self.launch(
                tick,
                killer,
                weapon,
                self.actors[index].body.feet + up * 0.8,
                Quat::from_axis_angle(up, 0.5 * f32::from(turn)) * heading,
            );
        }
    }
}

/// A level has at most 100 teleporters.
fn teleporter_bit(index: u32) -> u128 {
    1_u128.unbounded_shl(index)
}
