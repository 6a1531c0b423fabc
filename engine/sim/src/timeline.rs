//! Time as a tape: the only thing that changes a World. It records play, and seeks by keyframes.

use crate::actor::Actor;
use crate::event::{Event, EventKind};
use crate::nav_cache::NavCache;
use crate::refusal::TriedStep;
use crate::rules::Rules;
use crate::state::State;
use crate::tape::{Change, Tape};
use crate::world::World;
use apsis_level::{BroadPhase, Level};
use apsis_movement::{Button, Intent, JumpRefusal, TICKS_PER_SECOND};
use std::sync::Arc;

/// Ticks between keyframes: the most that a seek has to simulate.
const KEYFRAME_SPACING: u32 = 120;
/// Keyframes older than these ticks, ten minutes, are thinned out to the wider spacing.
const RECENT_TICKS: u32 = 36_000;
const OLD_KEYFRAME_SPACING: u32 = 16 * KEYFRAME_SPACING;
/// Ticks between samples of the teams' coverage.
const COVERAGE_SPACING: u32 = TICKS_PER_SECOND as u32;

/// A moment worth finding again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub tick: u32,
    pub kind: MarkerKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerKind {
    Jump,
    Landing,
    Hit,
    Death,
    Goal,
    /// A press of the jump button in the air, which the jump buffer took.
    BufferedPress,
    /// A press that gave no jump, after it had waited in the buffer for this many ticks.
    RefusedPress {
        waited: u32,
    },
    /// A press of Dash or of Dive that did nothing.
    RefusedMove,
}

impl MarkerKind {
    fn of(event: EventKind) -> Option<Self> {
        match event {
            EventKind::Jumped | EventKind::AirJumped | EventKind::Launched { .. } => {
                Some(Self::Jump)
            }
            EventKind::Landed { .. } => Some(Self::Landing),
            EventKind::HitCeiling | EventKind::Hurt { .. } => Some(Self::Hit),
            EventKind::Fell | EventKind::Killed { .. } => Some(Self::Death),
            EventKind::Won | EventKind::Checkpoint | EventKind::Teleported => Some(Self::Goal),
            _ => None,
        }
    }
}

/// Whether the player presses, or has a press waiting, for something that can be refused.
fn awaits_a_move(state: &State, intent: Intent) -> bool {
    let world = &state.world;
    let player = world.player();
    let presses = [Button::Jump, Button::Dash, Button::Dive]
        .into_iter()
        .any(|button| intent.pressed.has(button));
    let is_in_play = world.progress.is_playing(state.level.layout()) || world.cheats.frozen;
    (presses || player.pawn.body.jump_buffer_ticks > 0) && is_in_play && !player.is_down()
}

/// As much of the world a tick ago as it takes to interpolate between the two.
#[derive(Clone, Default)]
pub struct PreviousTick {
    pub tick: u32,
    /// Without their fighters.
    pub actors: Vec<Actor>,
}

impl PreviousTick {
    fn capture(&mut self, world: &World) {
        self.tick = world.tick;
        self.actors.clear();
        self.actors.extend(world.actors.iter().map(|actor| Actor {
            pawn: actor.pawn.clone(),
            fighter: None,
            ..*actor
        }));
    }
}

/// A state as it arrived at its tick, before that tick's changes. It holds no level, which would keep
/// every version of an edited planet's terrain.
struct Keyframe {
    world: World,
    rules: Arc<Rules>,
    broad_phase: BroadPhase,
}

impl Keyframe {
    fn of(state: &State) -> Arc<Self> {
        Arc::new(Self {
            world: state.world.clone(),
            rules: state.rules.clone(),
            broad_phase: state.level.broad_phase().clone(),
        })
    }

    /// It takes the level of `present` if that is its own, and otherwise whatever terrain it can.
    fn restore(&self, present: &State) -> State {
        let stage = self.world.progress.stage;
        let mut state = State {
            world: self.world.clone(),
            rules: self.rules.clone(),
            level: present.level.clone(),
            nav: present.nav.clone(),
        };
        if !self.rules.is_level_of(stage, &present.level)
            || self.broad_phase != *present.level.broad_phase()
        {
            let layout = self.rules.stage(stage).clone();
            state.level = Arc::new(Level::restore(
                layout,
                self.rules.meshes.clone(),
                self.broad_phase.clone(),
                &present.level,
            ));
            state.nav = NavCache::default();
        }
        state
    }
}

/// A copy shares its keyframes with the original.
#[derive(Clone)]
pub struct Timeline {
    tape: Tape,
    keyframes: Vec<Arc<Keyframe>>,
    markers: Vec<Marker>,
    /// The present, with its tick's changes made.
    now: State,
    /// The present without them, if it has any, so that a drag while paused is one edit.
    before_changes: Option<State>,
    previous: PreviousTick,
    /// Each team's share of the paint after each whole second.
    coverage: Vec<[f32; 2]>,
}

impl Timeline {
    pub fn new(rules: Arc<Rules>) -> Self {
        let now = State::new(rules.clone());
        Self {
            tape: Tape {
                rules,
                ..Tape::default()
            },
            keyframes: vec![Keyframe::of(&now)],
            markers: Vec::new(),
            now,
            before_changes: None,
            previous: PreviousTick::default(),
            coverage: Vec::new(),
        }
    }

    /// Plays a tape to its end. `on_tick` sees the state after each tick.
    pub fn replay(tape: &Tape, mut on_tick: impl FnMut(&State)) -> Self {
        let mut timeline = Self::new(tape.rules.clone());
        for tick in 0..=tape.intents.len() {
            for change in tape.changes_at(tick as u32) {
                timeline.change(change.clone());
            }
            if let Some(intent) = tape.intents.get(tick) {
                timeline.step(*intent);
                on_tick(&timeline.now);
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

    pub fn previous(&self) -> &PreviousTick {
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
        self.truncate();
        self.tape.intents.push(intent);
        self.previous.capture(&self.now.world);
        self.before_changes = None;
        self.mark_presses(intent);
        let events = self.now.step(intent);
        if self.tick().is_multiple_of(KEYFRAME_SPACING) {
            self.add_keyframe();
        }
        if self.tick().is_multiple_of(COVERAGE_SPACING) {
            self.coverage.push(
                self.now
                    .world
                    .paint
                    .coverage(self.now.level.paint_surfaces()),
            );
        }
        for event in &events {
            if event.actor == self.now.world.player
                && let Some(kind) = MarkerKind::of(event.kind)
            {
                self.markers.push(Marker {
                    tick: event.tick,
                    kind,
                });
            }
        }
        events
    }

    /// The step is tried on the side. An event would be kept in the world, and so change its hash.
    fn mark_presses(&mut self, intent: Intent) {
        if !awaits_a_move(&self.now, intent) {
            return;
        }
        let (pawn, result) = self.now.try_player_step(intent, None);
        let step = TriedStep {
            feel: &self.now.rules.feel,
            intent,
            before: &self.now.world.player().pawn.body,
            after: &pawn.body,
            moved: &result.moved,
        };
        let jump_refusal = step.jump_refusal();
        if step.refused_press().is_some() {
            self.markers.push(Marker {
                tick: self.tick(),
                kind: MarkerKind::RefusedMove,
            });
        }
        self.mark_jump_press(jump_refusal);
    }

    /// A press has one marker, on its own tick, which turns to a refusal if the buffer runs out.
    fn mark_jump_press(&mut self, refusal: Option<JumpRefusal>) {
        let tick = self.tick();
        let kind = match refusal {
            None => return,
            Some(JumpRefusal::Buffered) => MarkerKind::BufferedPress,
            Some(JumpRefusal::InAir) => MarkerKind::RefusedPress { waited: 0 },
            Some(JumpRefusal::Expired) => {
                if let Some(press) = self.latest_press() {
                    press.kind = MarkerKind::RefusedPress {
                        waited: tick - press.tick,
                    };
                }
                return;
            }
        };
        self.markers.push(Marker { tick, kind });
    }

    fn latest_press(&mut self) -> Option<&mut Marker> {
        self.markers.iter_mut().rfind(|marker| {
            matches!(
                marker.kind,
                MarkerKind::BufferedPress | MarkerKind::RefusedPress { .. }
            )
        })
    }

    fn add_keyframe(&mut self) {
        let now = self.tick();
        self.keyframes.push(Keyframe::of(&self.now));
        self.keyframes.retain(|keyframe| {
            let tick = keyframe.world.tick;
            tick + RECENT_TICKS + KEYFRAME_SPACING >= now
                || tick.is_multiple_of(OLD_KEYFRAME_SPACING)
        });
    }

    /// Makes a change now and tapes it. If rewound, the later ticks are dropped first.
    pub fn change(&mut self, change: Change) {
        self.truncate();
        let tick = self.tick();
        let before_changes = self.before_changes.get_or_insert_with(|| self.now.clone());
        // An edit takes the place of one that came just before it.
        if change.is_edit()
            && self
                .tape
                .changes
                .pop_if(|(at, last)| *at == tick && last.is_edit())
                .is_some()
        {
            self.now = before_changes.clone();
            self.now.apply_taped_changes(&self.tape);
        }
        let changes_nothing = matches!(&change, Change::Edit(rules) if *rules == self.now.rules);
        if !changes_nothing {
            self.now.apply(&change);
            self.tape.changes.push((tick, change));
        }
    }

    /// Drops everything after the present.
    pub fn truncate(&mut self) {
        if !self.is_rewound() {
            return;
        }
        let tick = self.tick();
        self.tape.intents.truncate(tick as usize);
        self.tape.changes.retain(|(at, _)| *at <= tick);
        self.keyframes
            .retain(|keyframe| keyframe.world.tick <= tick);
        self.coverage.truncate((tick / COVERAGE_SPACING) as usize);
        self.markers.retain(|marker| marker.tick < tick);
        // A press that is still in the buffer may yet give a jump.
        if let Some(press) = self.latest_press()
            && let MarkerKind::RefusedPress { waited } = press.kind
            && press.tick + waited >= tick
        {
            press.kind = MarkerKind::BufferedPress;
        }
        self.change(Change::Rewound);
    }

    /// Shows another tick, and drops nothing.
    pub fn seek(&mut self, tick: u32) {
        let mut previous = PreviousTick::default();
        let arrived = self.resimulate(tick.saturating_sub(1), tick, |state, _| {
            previous.capture(&state.world);
        });
        self.previous = previous;
        self.now = arrived.clone();
        self.now.apply_taped_changes(&self.tape);
        self.before_changes = Some(arrived);
    }

    /// Plays a stretch again on the side. `on_tick` sees the state before each tick from `from` up to
    /// `to`, with that tick's intent. Returns the state as it arrives at `to`.
    pub fn resimulate(&self, from: u32, to: u32, mut on_tick: impl FnMut(&State, Intent)) -> State {
        let to = to.min(self.end());
        let keyframes_before = self
            .keyframes
            .partition_point(|keyframe| keyframe.world.tick <= from.min(to));
        let mut state = self.keyframes[keyframes_before - 1].restore(&self.now);
        for tick in state.world.tick..to {
            state.apply_taped_changes(&self.tape);
            let intent = self.tape.intents[tick as usize];
            if tick >= from {
                on_tick(&state, intent);
            }
            state.step(intent);
        }
        state
    }
}
