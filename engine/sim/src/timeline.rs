//! Time as a tape: the only thing that changes a World.

use crate::{Actor, Event, Happening, Intent, Level, Rules, Shelter, World};
use glam::Vec3;
use std::sync::Arc;

/// Ticks between keyframes: the most that a seek has to simulate.
const KEYFRAME_SPACING: u32 = 120;
/// Past this many ticks, ten minutes, only every sixteenth keyframe is kept.
const FRESH: u32 = 36_000;

/// All that is needed to play a game again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tape {
    pub rules: Arc<Rules>,
    /// The player's intent for each tick.
    pub intents: Vec<Intent>,
    /// In order, each with the tick that it came before.
    pub changes: Vec<(u32, Change)>,
}

/// Something done to the game from outside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Edit(Arc<Rules>),
    Place {
        feet: Vec3,
        heading: Vec3,
    },
    Restart,
    /// To the start of one of an expedition's planets.
    Stage(usize),
    Shelter(Shelter),
    /// Play went on from an earlier tick.
    Rewound,
    /// Play went on in slow motion, or a tick at a time.
    Slowed,
}

impl Tape {
    pub fn changes_at(&self, tick: u32) -> impl Iterator<Item = &Change> {
        let first = self.changes.partition_point(|(at, _)| *at < tick);
        self.changes[first..]
            .iter()
            .take_while(move |(at, _)| *at == tick)
            .map(|(_, change)| change)
    }
}

/// A moment worth finding again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub tick: u32,
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Jump,
    Landing,
    Hit,
    Death,
    Goal,
}

/// A world with the rules that it is under.
#[derive(Clone)]
pub struct State {
    pub world: World,
    pub rules: Arc<Rules>,
    pub level: Arc<Level>,
}

impl State {
    fn apply(&mut self, change: &Change) {
        match change {
            Change::Edit(rules) => {
                self.world.progress.stage = self.world.progress.stage.min(rules.stage_count() - 1);
                let level = self.level_for(rules);
                let stage = self.world.progress.stage;
                self.world
                    .adopt((&self.level, &self.rules.cast), &level, rules);
                self.rules = rules.clone();
                self.level = level;
                // An edit that begins the run again does so on its first planet.
                if self.world.progress.stage != stage {
                    self.begin(None);
                }
            }
            Change::Place { feet, heading } => {
                self.world
                    .place_player(&self.level, &self.rules, *feet, *heading);
            }
            Change::Restart => self.begin(None),
            Change::Stage(stage) => {
                self.begin(Some((*stage).min(self.rules.stage_count() - 1)));
                self.world.progress.tuned = true;
            }
            Change::Shelter(shelter) => self.world.shelter = *shelter,
            Change::Rewound | Change::Slowed => {
                self.world.progress.tuned |= self.world.progress.clock > 0;
            }
        }
    }

    /// As it would be after an edit.
    pub fn edited(&self, rules: &Arc<Rules>) -> Self {
        let mut edited = self.clone();
        if *rules != self.rules {
            edited.apply(&Change::Edit(rules.clone()));
        }
        edited
    }

    /// The level that these rules make of the present stage.
    fn level_for(&self, rules: &Rules) -> Arc<Level> {
        rules.level(self.world.progress.stage, Some((&self.level, &self.rules)))
    }

    fn begin(&mut self, stage: Option<usize>) {
        self.level = self
            .rules
            .level(stage.unwrap_or(0), Some((&self.level, &self.rules)));
        self.world.begin(&self.level, &self.rules, stage);
    }

    fn step(&mut self, intent: Intent) -> Vec<Event> {
        let stage = self.world.progress.stage;
        let events = self.world.step(&self.level, &self.rules, intent);
        if self.world.asks_to_restart(intent) {
            self.begin(None);
        } else if self.world.progress.stage != stage {
            self.begin(Some(self.world.progress.stage));
        }
        events
    }

    fn catch_up(&mut self, tape: &Tape) {
        for change in tape.changes_at(self.world.tick) {
            self.apply(change);
        }
    }
}

/// As much of the world a tick ago as it takes to draw between the two.
#[derive(Clone, Default)]
pub struct Earlier {
    pub tick: u32,
    pub actors: Vec<Actor>,
}

impl Earlier {
    fn follow(&mut self, world: &World) {
        self.tick = world.tick;
        self.actors.clear();
        self.actors.extend(world.actors.iter().map(|actor| Actor {
            fighter: None,
            ..*actor
        }));
    }
}

/// A copy shares its keyframes with the original.
#[derive(Clone)]
pub struct Timeline {
    tape: Tape,
    /// Each as it arrived at its tick, before that tick's changes. They hold no terrain.
    keyframes: Vec<(Arc<World>, Arc<Rules>)>,
    markers: Vec<Marker>,
    /// The present, with its tick's changes made.
    now: State,
    /// The present without them, if it has any, so that a drag while paused is one edit.
    unchanged: Option<State>,
    previous: Earlier,
    /// Each team's share of the paint after each whole second.
    coverage: Vec<[f32; 2]>,
}

impl Timeline {
    pub fn new(rules: Arc<Rules>) -> Self {
        let level = rules.level(0, None);
        let world = World::new(&level, &rules, 0);
        Self {
            tape: Tape {
                rules: rules.clone(),
                ..Tape::default()
            },
            keyframes: vec![(Arc::new(world.clone()), rules.clone())],
            markers: Vec::new(),
            previous: Earlier::default(),
            coverage: Vec::new(),
            now: State {
                world,
                rules,
                level,
            },
            unchanged: None,
        }
    }

    /// Plays a tape to its end. `watch` sees the state after each tick.
    pub fn replay(tape: &Tape, mut watch: impl FnMut(&State)) -> Self {
        let mut timeline = Self::new(tape.rules.clone());
        for tick in 0..=tape.intents.len() {
            for change in tape.changes_at(tick as u32) {
                timeline.change(change.clone());
            }
            if let Some(intent) = tape.intents.get(tick) {
                timeline.step(*intent);
                watch(&timeline.now);
            }
        }
        timeline
    }

    pub fn now(&self) -> &State {
        &self.now
    }

    pub fn world(&self) -> &World {
        &self.now.world
    }

    pub fn previous(&self) -> &Earlier {
        &self.previous
    }

    pub fn coverage(&self) -> &[[f32; 2]] {
        &self.coverage
    }

    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    pub fn markers(&self) -> &[Marker] {
        &self.markers
    }

    pub fn tick(&self) -> u32 {
        self.now.world.tick
    }

    /// The number of ticks on the tape.
    pub fn end(&self) -> u32 {
        self.tape.intents.len() as u32
    }

    pub fn is_rewound(&self) -> bool {
        self.tick() < self.end()
    }

    /// Runs one tick of live play. If rewound, the later ticks are dropped first.
    pub fn step(&mut self, intent: Intent) -> Vec<Event> {
        self.cut();
        self.tape.intents.push(intent);
        self.previous.follow(&self.now.world);
        self.unchanged = None;
        let events = self.now.step(intent);
        if self.tick().is_multiple_of(KEYFRAME_SPACING) {
            self.keyframes
                .push((Arc::new(self.now.world.clone()), self.now.rules.clone()));
            let now = self.tick();
            self.keyframes.retain(|(world, _)| {
                world.tick + FRESH + KEYFRAME_SPACING >= now
                    || world.tick.is_multiple_of(16 * KEYFRAME_SPACING)
            });
        }
        if self.tick().is_multiple_of(60) {
            self.coverage
                .push(self.now.world.paint.coverage(self.now.level.sheets()));
        }
        let own = events
            .iter()
            .filter(|event| event.actor == self.now.world.player);
        self.markers.extend(own.filter_map(|event| {
            Some(Marker {
                tick: event.tick,
                mark: mark_for(event.what)?,
            })
        }));
        events
    }

    /// Makes a change now and tapes it. If rewound, the later ticks are dropped first.
    pub fn change(&mut self, change: Change) {
        self.cut();
        let tick = self.tick();
        let unchanged = self.unchanged.get_or_insert_with(|| self.now.clone());
        let is_edit = |change: &Change| matches!(change, Change::Edit(_));
        if is_edit(&change)
            && self
                .tape
                .changes
                .pop_if(|(at, last)| *at == tick && is_edit(last))
                .is_some()
        {
            self.now = unchanged.clone();
            self.now.catch_up(&self.tape);
        }
        if !matches!(&change, Change::Edit(rules) if *rules == self.now.rules) {
            self.now.apply(&change);
            self.tape.changes.push((tick, change));
        }
    }

    /// Drops everything after the present.
    pub fn cut(&mut self) {
        if self.is_rewound() {
            let tick = self.tick();
            self.tape.intents.truncate(tick as usize);
            self.tape.changes.retain(|(at, _)| *at <= tick);
            self.keyframes.retain(|(world, _)| world.tick <= tick);
            self.coverage.truncate(tick as usize / 60);
            self.markers.retain(|marker| marker.tick < tick);
            self.change(Change::Rewound);
        }
    }

    /// Shows another tick, and drops nothing.
    pub fn seek(&mut self, tick: u32) {
        let mut previous = Earlier::default();
        let arrived = self.revisit(tick.saturating_sub(1), tick, |state, _| {
            previous.follow(&state.world);
        });
        self.previous = previous;
        self.now = arrived.clone();
        self.now.catch_up(&self.tape);
        self.unchanged = Some(arrived);
    }

    /// Plays a stretch again on the side. `watch` sees the state before each tick from `from` up to
    /// `to`, with that tick's intent. Returns the state as it arrives at `to`.
    pub fn revisit(&self, from: u32, to: u32, mut watch: impl FnMut(&State, Intent)) -> State {
        let to = to.min(self.end());
        let (world, rules) = &self.keyframes[self
            .keyframes
            .partition_point(|(world, _)| world.tick <= from.min(to))
            - 1];
        let mut state = State {
            world: World::clone(world),
            rules: rules.clone(),
            level: rules.level(
                world.progress.stage,
                Some((&self.now.level, &self.now.rules)),
            ),
        };
        for tick in world.tick..to {
            state.catch_up(&self.tape);
            let intent = self.tape.intents[tick as usize];
            if tick >= from {
                watch(&state, intent);
            }
            state.step(intent);
        }
        state
    }
}

fn mark_for(what: Happening) -> Option<Mark> {
    match what {
        Happening::Jumped | Happening::AirJumped => Some(Mark::Jump),
        Happening::Landed { .. } => Some(Mark::Landing),
        Happening::HitCeiling | Happening::Hurt { .. } => Some(Mark::Hit),
        Happening::Died | Happening::Burst { .. } => Some(Mark::Death),
        Happening::Won | Happening::Checkpoint | Happening::Teleported => Some(Mark::Goal),
        _ => None,
    }
}
