//! The run: its clock, its score, its lessons, and how it ends. Each objective is branched on here.

use crate::world::Tick;
use crate::*;
use glam::Vec2;
use std::cmp::Ordering;

const FIRST_SCORE: f32 = 3000.0;
const SCORE_LOST_PER_SECOND: f32 = 6.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub outcome: Outcome,
    /// Ticks on the clock. On a course it starts with the first move; in a match it takes in the countdown.
    pub clock: u32,
    /// The player's falls and deaths, and those that they caused.
    pub falls: u32,
    pub kills: u32,
    pub score: f32,
    pub damage_taken: f32,
    /// What brought about each of the player's last few hundred deaths.
    pub causes: Vec<String>,
    /// The planet of an expedition, from 0, and the clock at which each earlier one was left.
    pub stage: usize,
    pub splits: Vec<u32>,
    /// The lesson that is showing, and how much of it has been done, from 0 to 1.
    pub lesson: (usize, f32),
    /// The run was edited or helped along, so it sets no record.
    pub tuned: bool,
    pub(crate) respawn_held: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
    /// A match ended level.
    Draw,
}

impl Progress {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self {
            score: if layout.game.objective == Objective::Expedition {
                FIRST_SCORE
            } else {
                0.0
            },
            ..Self::default()
        }
    }

    /// Ticks until a match starts.
    pub fn countdown(&self, layout: &Layout) -> u32 {
        if layout.game.objective == Objective::Turf {
            ticks(layout.game.countdown).saturating_sub(self.clock)
        } else {
            0
        }
    }

    /// Ticks until a match ends.
    pub fn time_left(&self, layout: &Layout) -> u32 {
        (ticks(layout.game.countdown) + ticks(layout.game.time))
            .saturating_sub(self.clock)
            .min(ticks(layout.game.time))
    }

    /// Whether anyone may move. A finished course can still be run about on.
    pub fn is_playing(&self, layout: &Layout) -> bool {
        self.countdown(layout) == 0
            && (self.outcome == Outcome::Running || layout.game.objective == Objective::Course)
    }
}

impl World {
    /// Those that keep the teleporters shut.
    pub fn marked(&self) -> impl Iterator<Item = &Actor> {
        self.actors.iter().filter(|actor| {
            actor.is_up() && actor.fighter.as_ref().is_some_and(|fighter| fighter.marked)
        })
    }

    pub fn boss<'a>(&'a self, cast: &Cast) -> Option<&'a Actor> {
        self.actors.iter().find(|actor| {
            actor.is_up()
                && actor
                    .character(cast)
                    .is_some_and(|character| character.boss)
        })
    }

    /// Where the player should go next: the nearest marked character, the boss, or a teleporter on this planet.
    pub fn bearing(&self, level: &Level, cast: &Cast) -> Option<glam::Vec3> {
        let body = &self.player().body;
        let nearer = |a: &glam::Vec3, b: &glam::Vec3| {
            a.distance(body.feet).total_cmp(&b.distance(body.feet))
        };
        let here = |point: &glam::Vec3| level.planet_pulling(*point, None) == body.planet;
        let foe = self
            .marked()
            .map(|actor| actor.body.feet)
            .min_by(nearer)
            .or(self.boss(cast).map(|boss| boss.body.feet));
        foe.or_else(|| {
            level
                .layout()
                .teleporters
                .iter()
                .map(|teleporter| teleporter.position)
                .filter(here)
                .min_by(nearer)
        })
    }

    pub(crate) fn judge(&mut self, tick: &mut Tick<'_>, intent: Intent) {
        self.bring_back(tick);
        if self.progress.outcome != Outcome::Running {
            return;
        }
        let layout = tick.level.layout();
        let running = u32::from(!self.shelter.frozen);
        let own = tick
            .events
            .iter()
            .filter(|event| event.actor == self.player);
        let cause = own.into_iter().find_map(|event| match event.what {
            Happening::Died => Some("a fall"),
            Happening::Burst { by, .. } => Some(
                by.and_then(|by| self.actor(by)?.character(&tick.rules.cast))
                    .map_or("a stray shot", |killer| &killer.name),
            ),
            _ => None,
        });
        self.progress.falls += u32::from(cause.is_some());
        self.progress.causes.extend(cause.map(str::to_owned));
        self.progress
            .causes
            .drain(..self.progress.causes.len().saturating_sub(200));
        self.progress.tuned |= self.shelter != Shelter::default() && self.progress.clock > 0;
        let outcome = match layout.game.objective {
            Objective::Course => {
                let moving = intent.movement != Vec2::ZERO
                    || [Button::Jump, Button::Dash]
                        .iter()
                        .any(|button| intent.pressed.has(*button));
                self.progress.clock += running * u32::from(self.progress.clock > 0 || moving);
                let touched = layout.goal.as_ref().is_some_and(|goal| {
                    self.player()
                        .touches(&tick.rules.feel, goal.center, goal.radius)
                });
                touched.then_some(Outcome::Won)
            }
            Objective::Turf => {
                let waiting = self.progress.countdown(layout);
                if running > 0 && waiting > 0 && (waiting.is_multiple_of(60) || waiting == 1) {
                    tick.events.push(
                        self.player()
                            .event(self.tick, Happening::Counted(waiting / 60)),
                    );
                }
                self.progress.clock += running;
                let coverage = self.paint.coverage(tick.level.sheets());
                let team = self.player().team;
                self.progress.score = (coverage[team as usize] * tick.level.sheets().area).round();
                let outcome =
                    match coverage[team as usize].total_cmp(&coverage[team.other() as usize]) {
                        Ordering::Greater => Outcome::Won,
                        Ordering::Less => Outcome::Lost,
                        Ordering::Equal => Outcome::Draw,
                    };
                (self.progress.time_left(layout) == 0).then_some(outcome)
            }
            Objective::Expedition => {
                self.progress.clock += running;
                self.progress.score =
                    (self.progress.score - running as f32 * SCORE_LOST_PER_SECOND * TICK).max(0.0);
                self.judge_expedition(tick)
            }
        };
        if let Some(outcome) = outcome {
            self.progress.outcome = outcome;
            let what = match outcome {
                Outcome::Won => Happening::Won,
                Outcome::Draw => Happening::Drew,
                _ => Happening::Lost,
            };
            let event = self.player().event(self.tick, what);
            tick.events.push(Event {
                position: layout
                    .goal
                    .as_ref()
                    .map_or(event.position, |goal| goal.center),
                ..event
            });
        }
        self.teach(tick, intent);
    }

    /// A stage is left by its teleporter, or once its boss has fallen.
    fn judge_expedition(&mut self, tick: &Tick<'_>) -> Option<Outcome> {
        let layout = tick.level.layout();
        let cast = &tick.rules.cast;
        let teleported = tick
            .events
            .iter()
            .any(|event| event.what == Happening::Teleported);
        let has_boss = layout.teleporters.is_empty()
            && layout.posts.iter().any(|post| {
                cast.character(&post.name)
                    .is_some_and(|kind| cast.characters[kind].boss)
            });
        if self.player().is_down() {
            return Some(Outcome::Lost);
        }
        if teleported || has_boss && self.boss(cast).is_none() {
            self.progress.splits.push(self.progress.clock);
            if self.progress.stage + 1 >= tick.rules.stage_count() {
                return Some(Outcome::Won);
            }
            self.progress.stage += 1;
        }
        None
    }

    /// People come back at their base or checkpoint. Anyone else who is down is gone.
    fn bring_back(&mut self, tick: &Tick<'_>) {
        let level = tick.level;
        let cast = &tick.rules.cast;
        let now = self.tick;
        let returns = |actor: &Actor| {
            actor.id == self.player
                || level.layout().game.objective == Objective::Turf
                    && actor.character(cast).is_some_and(Character::is_person)
        };
        self.actors
            .retain(|actor| !actor.is_down() || actor.id == 0 || returns(actor));
        for actor in self
            .actors
            .iter_mut()
            .filter(|_| level.layout().game.objective != Objective::Expedition)
        {
            let Some(fighter) = actor
                .fighter
                .as_mut()
                .filter(|fighter| fighter.down_until.is_some_and(|until| until <= now))
            else {
                continue;
            };
            let bases: Vec<_> = level
                .layout()
                .bases
                .iter()
                .filter(|base| base.team == actor.team)
                .collect();
            let body = match (
                bases.get(actor.id as usize % bases.len().max(1)),
                fighter.post.map(|post| &level.layout().posts[post]),
            ) {
                (Some(base), _) => Some((
                    base.position
                        + level.stance(base.position, base.facing)
                            * glam::Vec3::X
                            * ((actor.id % 3) as f32 - 1.0)
                            * 1.2,
                    base.facing,
                )),
                (None, post) => post.map(|post| (post.position, post.facing)),
            };
            let place = |(feet, facing): (glam::Vec3, f32)| {
                level.place(
                    &tick.rules.feel,
                    feet,
                    level.stance(feet, facing) * glam::Vec3::NEG_Z,
                    now + 1,
                )
            };
            let body = body.map_or_else(
                || level.spawn(&tick.rules.feel, actor.checkpoint, now + 1),
                place,
            );
            fighter.health = fighter.most_health(cast);
            fighter.ink = 1.0;
            fighter.down_until = None;
            fighter.hurt = None;
            fighter.slowed = (1.0, 0);
            fighter.brain = Brain::new(&body, fighter.brain.skill);
            actor.put(body, now + 1);
        }
    }

    fn teach(&mut self, tick: &mut Tick<'_>, intent: Intent) {
        let lessons = &tick.level.layout().lessons;
        let id = self.player;
        let did = |is: fn(Happening) -> bool| {
            f32::from(
                tick.events
                    .iter()
                    .any(|event| event.actor == id && is(event.what)),
            )
        };
        let done = |deed: Deed| match deed {
            Deed::Move => self.player().body.run.length() * TICK / 6.0,
            Deed::Look => intent.turn.abs() / 1.2,
            Deed::Jump => did(|what| what == Happening::Jumped) / 2.0,
            Deed::Dash => did(|what| what == Happening::Dashed),
            Deed::Fire => did(|what| matches!(what, Happening::Fired { .. })) / 5.0,
            Deed::Dive => did(|what| what == Happening::Swam) / 5.0,
            Deed::Swap => did(|what| what == Happening::Swapped),
            Deed::Checkpoint => f32::from(self.player().checkpoint.is_some()),
            // These can be done only once, so they count however early they were.
            Deed::PickUp => f32::from(self.taken.contains(&true)),
            Deed::Kill => f32::from(self.marked().next().is_none()),
            Deed::Teleport => did(|what| what == Happening::Teleported),
            Deed::Win => f32::from(self.progress.outcome == Outcome::Won),
        };
        let (lesson, share) = self.progress.lesson;
        let Some(share) = lessons.get(lesson).map(|lesson| share + done(lesson.until)) else {
            return;
        };
        // Whoever runs ahead to the teleporter has no need of the lessons before it.
        let skipped = lessons
            .iter()
            .skip(lesson)
            .position(|lesson| lesson.until == Deed::Teleport)
            .filter(|_| done(Deed::Teleport) > 0.0);
        self.progress.lesson = if share >= 0.999 || skipped.is_some() {
            (lesson + 1 + skipped.unwrap_or(0), 0.0)
        } else {
            (lesson, share)
        };
        if self.progress.lesson.0 > lesson {
            tick.events
                .push(self.player().event(self.tick, Happening::Learned));
        }
    }
}
