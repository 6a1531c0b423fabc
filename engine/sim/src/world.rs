//! Everything that changes during play.

use crate::fight::Broadphase;
use crate::parallel::flat_map_batches;
use crate::random::RandomStream;
use crate::*;
use glam::Vec3;

/// How long an event stays in [`World::recent`], and how many may.
const MEMORY: f32 = 2.0;
const MOST_REMEMBERED: usize = 400;
/// How long Respawn is held to restart the run.
const RESTART_HOLD: f32 = 0.6;

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// The number of ticks that have run, and so the number of the next.
    pub tick: u32,
    pub actors: Vec<Actor>,
    /// The id of the actor that takes the player's intent.
    pub player: u32,
    pub shots: Vec<Projectile>,
    pub paint: Paint,
    /// For each of the layout's pickups.
    pub taken: Vec<bool>,
    pub progress: Progress,
    pub shelter: Shelter,
    /// The last seconds' events, oldest first. Particles are worked out from them, and so rewind.
    pub recent: Vec<Event>,
    pub(crate) next_id: u32,
}

/// What makes editing safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shelter {
    pub invulnerable: bool,
    /// Everyone else, their shots and the clock stand still.
    pub frozen: bool,
}

/// What one tick works with.
pub(crate) struct Tick<'a> {
    pub level: &'a Level,
    pub rules: &'a Rules,
    pub events: Vec<Event>,
    /// The game has ended, so scores and health stay as they are.
    pub is_over: bool,
}

impl World {
    pub(crate) fn new(level: &Level, rules: &Rules, tick: u32) -> Self {
        let player = &level.layout().player;
        let cast = &rules.cast;
        let body = level.spawn(&rules.feel, None, tick);
        let fighter = cast.character(&player.character).map(|kind| {
            Fighter::new(
                cast,
                kind,
                false,
                Brain::new(&body, level.layout().difficulty),
            )
        });
        let mut world = Self {
            tick,
            actors: vec![Actor {
                team: player.team,
                fighter,
                ..Actor::new(body, None, tick)
            }],
            player: 0,
            shots: Vec::new(),
            paint: Paint::default(),
            taken: vec![false; level.layout().pickups.len()],
            progress: Progress::new(level.layout()),
            shelter: Shelter::default(),
            recent: Vec::new(),
            next_id: 1,
        };
        for post in 0..level.layout().posts.len() {
            world.man(level, rules, post);
        }
        world
    }

    pub fn index_of(&self, id: u32) -> Option<usize> {
        self.actors.binary_search_by_key(&id, |actor| actor.id).ok()
    }

    pub fn actor(&self, id: u32) -> Option<&Actor> {
        self.index_of(id).map(|index| &self.actors[index])
    }

    /// The player's actor is never taken out of the world.
    pub fn player(&self) -> &Actor {
        &self.actors[self.index_of(self.player).unwrap_or(0)]
    }

    pub(crate) fn player_mut(&mut self) -> &mut Actor {
        let index = self.index_of(self.player).unwrap_or(0);
        &mut self.actors[index]
    }

    /// Puts a post's character at it.
    fn man(&mut self, level: &Level, rules: &Rules, index: usize) {
        let post = &level.layout().posts[index];
        let Some(kind) = rules.cast.character(&post.name) else {
            return;
        };
        let heading = level.stance(post.position, post.facing) * Vec3::NEG_Z;
        let body = level.place(
            &rules.feel_of(Some(&rules.cast.characters[kind])),
            post.position,
            heading,
            self.tick,
        );
        let fighter = Fighter::new(
            &rules.cast,
            kind,
            post.marked,
            Brain::new(&body, post.skill.or(level.layout().difficulty)),
        );
        self.add(
            post.team,
            body,
            Fighter {
                post: Some(index),
                ..fighter
            },
        );
    }

    pub(crate) fn add(&mut self, team: Team, body: Body, fighter: Fighter) {
        self.actors.push(Actor {
            id: self.next_id,
            team,
            fighter: Some(fighter),
            ..Actor::new(body, None, self.tick)
        });
        self.next_id += 1;
    }

    /// Advances the world by one tick.
    pub(crate) fn step(&mut self, level: &Level, rules: &Rules, player: Intent) -> Vec<Event> {
        let mut tick = Tick {
            level,
            rules,
            events: Vec::new(),
            is_over: self.progress.outcome != Outcome::Running,
        };
        self.take_over(&tick, player);
        self.rearm_teleporters(level);
        let intents = self.gather_intents(&tick, player);
        self.move_actors(&mut tick, &intents);
        let broadphase = Broadphase::new(self, rules);
        self.separate_actors(&tick, &broadphase, &intents);
        if tick.is_over && !self.progress.is_playing(level.layout()) {
            self.hold_fire();
        } else {
            let mut effects = self.fire_weapons(&mut tick, &intents);
            self.update_projectiles(&mut tick, &broadphase, &mut effects);
            self.touch_things(&mut tick, &intents, &mut effects);
            self.apply_effects(&mut tick, effects);
            self.judge(&mut tick, player);
        }
        self.remember(&tick.events);
        self.tick += 1;
        tick.events
    }

    /// Ends every shot and every pull of a trigger.
    fn hold_fire(&mut self) {
        self.shots.clear();
        for fighter in self
            .actors
            .iter_mut()
            .filter_map(|actor| actor.fighter.as_mut())
        {
            fighter.guns.pull = None;
        }
    }

    /// Whether Respawn asks for the run to start again: held, or pressed once it is over.
    pub(crate) fn asks_to_restart(&mut self, player: Intent) -> bool {
        let held = &mut self.progress.respawn_held;
        *held = if player.held.has(Button::Respawn) {
            *held + 1
        } else {
            0
        };
        *held == ticks(RESTART_HOLD)
            || self.progress.outcome != Outcome::Running && player.pressed.has(Button::Respawn)
    }

    /// A new run, or with `stage` a later one of this run, which keeps the player's things and score.
    pub(crate) fn begin(&mut self, level: &Level, rules: &Rules, stage: Option<usize>) {
        let earlier = std::mem::replace(self, Self::new(level, rules, self.tick));
        self.shelter = earlier.shelter;
        self.progress.respawn_held = ticks(RESTART_HOLD) * earlier.progress.respawn_held.min(1);
        let Some(stage) = stage else { return };
        if let (Some(kept), Some(fighter)) =
            (&earlier.player().fighter, &mut self.actors[0].fighter)
        {
            fighter.guns.held = kept.guns.held;
            fighter.powers = kept.powers;
            fighter.health = fighter.most_health(&rules.cast);
        }
        self.progress = Progress {
            stage,
            outcome: Outcome::Running,
            ..earlier.progress
        };
        self.recent
            .push(self.player().event(self.tick, Happening::Teleported));
    }

    fn take_over(&mut self, tick: &Tick<'_>, player: Intent) {
        let next = player.pressed.has(Button::Next);
        let previous = player.pressed.has(Button::Previous);
        if next != previous && tick.level.layout().game.take_over {
            let people = self.actors.iter().filter(|actor| {
                actor
                    .character(&tick.rules.cast)
                    .is_some_and(Character::is_person)
            });
            let ahead = people
                .map(|actor| actor.id.wrapping_sub(self.player))
                .filter(|ahead| *ahead != 0);
            self.player = self
                .player
                .wrapping_add(if next { ahead.min() } else { ahead.max() }.unwrap_or(0));
        }
    }

    /// `None` for an actor that does nothing at all this tick.
    fn gather_intents(&mut self, tick: &Tick<'_>, player: Intent) -> Vec<Option<Intent>> {
        let playing = self.progress.is_playing(tick.level.layout());
        let frozen = self.shelter.frozen;
        let actor_count = self.actors.len();
        let sides = brain::Sides::new(self);
        let mut think = |index: usize| {
            let actor = &mut self.actors[index];
            let fell_after_the_end =
                tick.is_over && tick.level.has_fallen(&actor.body) && actor.fighter.is_some();
            if actor.is_down() || fell_after_the_end || actor.id != self.player && frozen {
                return None;
            }
            if actor.id == self.player {
                return Some(if playing || frozen {
                    player
                } else {
                    Intent {
                        turn: player.turn,
                        pitch: player.pitch,
                        ..Intent::default()
                    }
                });
            }
            let mut brain = std::mem::take(&mut actor.fighter.as_mut()?.brain);
            let intent = if playing {
                brain.think(&Senses::new(self, tick.level, tick.rules, &sides, index))
            } else {
                Some(Intent::default())
            };
            self.actors[index].fighter.as_mut()?.brain = brain;
            intent
        };
        (0..actor_count).map(&mut think).collect()
    }

    fn move_actors(&mut self, tick: &mut Tick<'_>, intents: &[Option<Intent>]) {
        let on_a_course = tick.level.layout().game.objective != Objective::Turf;
        let events = flat_map_batches(
            &mut self.actors,
            8,
            intents.iter().flatten().count(),
            |first, actors| {
                let mut own = Tick {
                    events: Vec::new(),
                    ..*tick
                };
                for (actor, intent) in actors.iter_mut().zip(&intents[first..]) {
                    let runs_the_course = actor.id == self.player && on_a_course;
                    intent.inspect(|intent| {
                        actor.act(&mut own, &self.paint, *intent, self.tick, runs_the_course);
                    });
                }
                own.events
            },
        );
        tick.events.extend(events);
    }

    fn remember(&mut self, events: &[Event]) {
        self.recent.extend(events);
        let old = self
            .recent
            .partition_point(|event| event.tick + ticks(MEMORY) < self.tick);
        self.recent
            .drain(..old.max(self.recent.len().saturating_sub(MOST_REMEMBERED)));
    }

    /// Carries the world over from the level and the cast as they were before an edit.
    pub(crate) fn adopt(
        &mut self,
        (earlier, old_cast): (&Level, &Cast),
        level: &Level,
        rules: &Rules,
    ) {
        let old = earlier.layout();
        let new = level.layout();
        // Before the clock starts, a player who stands at the start goes where it goes.
        let start_moved = (old.player.start != new.player.start
            || old.player.facing != new.player.facing)
            && (old.planets == new.planets || rules.is_generated());
        let is_another = old.player.character != new.player.character
            && old_cast.character(&old.player.character)
                != rules.cast.character(&new.player.character);
        let recast = is_another
            || (old.seed, old.game.objective, old.player.team)
                != (new.seed, new.game.objective, new.player.team);
        if recast
            || start_moved && (self.progress.clock == 0 || rules.is_generated())
            || self.player().fighter.is_some()
                != rules.cast.character(&new.player.character).is_some()
        {
            let stage = (self.progress.stage > 0 && !recast)
                .then_some(self.progress.stage.min(rules.stage_count() - 1));
            self.recast(old_cast, &rules.cast);
            self.begin(level, rules, stage);
            return self.progress.tuned |= self.progress.clock > 0;
        }
        self.recast(old_cast, &rules.cast);
        let post_of = |actor: &Actor| actor.fighter.as_ref().and_then(|fighter| fighter.post);
        let stands = |post: usize| {
            let seated = |post: &Post| Post {
                position: Vec3::ZERO,
                ..post.clone()
            };
            let same = |(old, new): (&Post, &Post)| {
                // One that has only been renamed keeps its place in the cast.
                let renamed = rules.cast.character(&old.name).is_none()
                    && old_cast.character(&old.name) == rules.cast.character(&new.name);
                let old = &Post {
                    name: if renamed { &new.name } else { &old.name }.clone(),
                    ..old.clone()
                };
                old == new
                    || earlier.layout().planets != level.layout().planets
                        && seated(old) == seated(new)
            };
            old.posts
                .get(post)
                .zip(new.posts.get(post))
                .is_some_and(same)
                && old_cast.character(&old.posts[post].name).is_some()
        };
        self.player = if post_of(self.player()).is_none_or(stands) {
            self.player
        } else {
            self.actors[0].id
        };
        self.actors
            .retain(|actor| post_of(actor).is_none_or(stands));
        if !std::ptr::eq(earlier, level) {
            self.paint.adopt(earlier.sheets(), level.sheets());
            self.taken = new
                .pickups
                .iter()
                .enumerate()
                .map(|(index, pickup)| old.pickups.get(index) == Some(pickup) && self.taken[index])
                .collect();
            self.shots
                .retain(|_| old.planets.len() == new.planets.len());
        }
        for actor in self.actors.iter_mut().filter(|actor| {
            !std::ptr::eq(earlier, level)
                || actor
                    .character(&rules.cast)
                    .is_none_or(Character::is_person)
        }) {
            actor.adopt(
                earlier,
                level,
                &rules.feel_of(actor.character(&rules.cast)),
                self.tick,
            );
        }
        for post in (0..new.posts.len()).filter(|post| !stands(*post)) {
            self.man(level, rules, post);
        }
        self.progress.tuned |= self.progress.clock > 0;
    }

    /// Follows characters, weapons and power-ups through an edit of the cast: by name, or by place if one was renamed.
    fn recast(&mut self, old: &Cast, new: &Cast) {
        if old == new {
            return;
        }
        let follow = |by_name: Option<usize>, place: usize, [before, after]: [usize; 2]| {
            by_name.or((before == after).then_some(place))
        };
        let weapon = |place: usize| {
            follow(
                new.weapon(&old.weapons[place].name),
                place,
                [old.weapons.len(), new.weapons.len()],
            )
        };
        self.shots.retain_mut(|shot| {
            weapon(shot.weapon)
                .map(|place| shot.weapon = place)
                .is_some()
        });
        self.recent
            .retain(|_| old.weapons.len() == new.weapons.len());
        for actor in &mut self.actors {
            actor.fighter = actor.fighter.take().and_then(|fighter| {
                let was = &old.characters[fighter.kind];
                let kind = follow(
                    new.character(&was.name),
                    fighter.kind,
                    [old.characters.len(), new.characters.len()],
                )?;
                let guns = if new.characters[kind].weapons == was.weapons {
                    Guns::of(
                        fighter
                            .guns
                            .held
                            .into_iter()
                            .flatten()
                            .filter_map(|place| weapon(place.into())),
                    )
                } else {
                    Guns::of(new.arsenal(&new.characters[kind].weapons))
                };
                let count = |place: usize| {
                    old.power_up(&new.power_ups.get(place)?.name)
                        .map(|place| fighter.powers[place])
                };
                let share = fighter.health / fighter.most_health(old);
                let powers = std::array::from_fn(|place| count(place).unwrap_or(0));
                let mut fighter = Fighter {
                    kind,
                    guns: Guns {
                        ready_at: fighter.guns.ready_at,
                        ..guns
                    },
                    powers,
                    ..fighter
                };
                fighter.health = share * fighter.most_health(new);
                Some(fighter)
            });
        }
        let first = self.actors[0].id;
        self.actors
            .retain(|actor| actor.fighter.is_some() || actor.id == first);
        self.player = self.actor(self.player).map_or(first, |actor| actor.id);
    }

    pub(crate) fn place_player(&mut self, level: &Level, rules: &Rules, feet: Vec3, heading: Vec3) {
        let body = level.place(&rules.feel, feet, heading, self.tick);
        let tick = self.tick;
        self.player_mut().put(body, tick);
        if level.layout().game.objective == Objective::Course {
            self.progress = Progress {
                lesson: self.progress.lesson,
                ..Progress::default()
            };
        }
        self.progress.tuned = true;
    }

    /// Equal for equal worlds, on any machine.
    pub fn hash(&self) -> u64 {
        // Debug prints every field, and every float exactly, so no list of fields can go stale.
        crate::fingerprint(&format!("{self:?}"))
    }

    /// Chance for one actor and purpose on this tick. It takes nothing from any other.
    pub(crate) fn chance(&self, level: &Level, id: u32, purpose: RandomStream) -> fastrand::Rng {
        let mut random =
            fastrand::Rng::with_seed(u64::from(level.layout().seed) << 32 | u64::from(self.tick));
        fastrand::Rng::with_seed(
            random.u64(..)
                ^ (u64::from(id) << 8 | purpose as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        )
    }
}
