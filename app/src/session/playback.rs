//! The running game: a timeline, driven by the clock and the controls.

use super::clock::Clock;
use crate::input::{Controls, Steering};
use apsis_lab::{Drill, History, Take};
use apsis_present::{Glance, Moment};
use apsis_sim::{Change, Event, Outcome, Rules, Shelter, Timeline};
use std::sync::Arc;

const MAX_DROPPED_TAKES: usize = 20;

pub struct Playback {
    timeline: Timeline,
    history: History,
    clock: Clock,
    pub controls: Controls,
    paused: bool,
    /// It runs along the tape, and not live.
    watching: bool,
    /// A share of normal speed.
    pub speed: f32,
    pub auto_jump: Option<Drill>,
    /// It is taped with the next live tick.
    pub cheats: Shelter,
    /// The document's rules. While rewound they wait, and are taped on resuming.
    rules: Arc<Rules>,
    /// The timeline as it stood each time that its later ticks were dropped, the latest last.
    dropped: Vec<Timeline>,
}

impl Playback {
    pub fn new(rules: Rules) -> Self {
        Self::from_timeline(Timeline::new(Arc::new(rules)))
    }

    pub fn from_timeline(timeline: Timeline) -> Self {
        let rules = timeline.now().rules.clone();
        let mut history = History::default();
        history.follow(&timeline);
        Self {
            timeline,
            history,
            clock: Clock::default(),
            controls: Controls::default(),
            paused: false,
            watching: false,
            speed: 1.0,
            auto_jump: None,
            cheats: Shelter::default(),
            rules,
            dropped: Vec::new(),
        }
    }

    /// Starts the tape again, under other rules.
    pub fn start_over(&mut self, rules: Rules) {
        self.rules = Arc::new(rules);
        self.timeline = Timeline::new(self.rules.clone());
        self.history = History::default();
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn pause(&mut self) {
        self.paused = true;
        self.watching = false;
    }

    pub fn is_watching(&self) -> bool {
        self.watching
    }

    /// Plays the tape from the tick that is shown, or from its start if that is the last, and drops nothing.
    pub fn watch(&mut self) {
        if !self.timeline.is_rewound() {
            self.seek(0);
        }
        self.watching = self.timeline.is_rewound();
        self.paused = !self.watching;
    }

    /// Puts what the present rules would have done on the tape.
    pub fn keep_take(&mut self) {
        self.set_take_aside();
        Take::keep(&mut self.timeline, self.rules.clone());
        self.history = History::default();
        self.seek(self.timeline.tick());
    }

    /// Live play goes on from the tick that is shown.
    pub fn resume(&mut self) {
        self.paused = false;
        self.watching = false;
        self.go_live();
    }

    fn go_live(&mut self) {
        self.watching = false;
        self.set_take_aside();
        self.timeline.cut();
        if self.timeline.now().rules != self.rules {
            self.timeline.change(Change::Edit(self.rules.clone()));
        }
    }

    /// Call before the ticks after the present are dropped.
    fn set_take_aside(&mut self) {
        if self.timeline.is_rewound() {
            self.remember(self.timeline.clone());
        }
    }

    /// When there is no more room, the take that lost the fewest ticks goes.
    fn remember(&mut self, take: Timeline) {
        let lost = |index: &usize| self.dropped[*index].end() - self.dropped[*index].tick();
        if let Some(least) = (0..self.dropped.len())
            .min_by_key(lost)
            .filter(|_| self.dropped.len() >= MAX_DROPPED_TAKES)
        {
            self.dropped.remove(least);
        }
        self.dropped.push(take);
    }

    pub fn dropped_takes(&self) -> &[Timeline] {
        &self.dropped
    }

    /// Pauses on a dropped take where it was left. The present one is set aside in its turn.
    pub fn restore_take(&mut self, index: usize) {
        if index >= self.dropped.len() {
            return;
        }
        let take = self.dropped.remove(index);
        let tick = take.tick();
        let mut present = std::mem::replace(&mut self.timeline, take);
        present.seek(tick.min(present.end()));
        self.remember(present);
        self.history = History::default();
        self.seek(tick);
    }

    /// Takes up an edit. The tape is never cut for one: a new feel waits for a what-if or for play
    /// to resume, and a new level is shown at the end of the tape.
    pub fn set_rules(&mut self, rules: Rules) {
        if self.timeline.is_rewound() && rules.layout != self.rules.layout {
            self.timeline.seek(self.timeline.end());
            self.history.follow(&self.timeline);
        }
        self.rules = Arc::new(rules);
        if !self.timeline.is_rewound() {
            self.go_live();
        }
    }

    pub fn apply(&mut self, change: Change) {
        self.go_live();
        self.timeline.change(change);
        self.controls.face(0.0);
        self.auto_jump = self
            .auto_jump
            .take()
            .map(|auto_jump| Drill::new(auto_jump.running));
    }

    /// Pauses on a tick of the tape.
    pub fn seek(&mut self, tick: u32) {
        self.pause();
        self.timeline.seek(tick);
        self.history.follow(&self.timeline);
        self.controls
            .face(self.timeline.world().player().body.pitch);
        if !self.timeline.is_rewound() {
            self.go_live();
        }
    }

    /// One tick on, along the tape if rewound and live if not.
    pub fn step_forward(&mut self, steering: Steering) -> Vec<Event> {
        self.pause();
        if self.timeline.is_rewound() {
            self.seek(self.timeline.tick() + 1);
            return Vec::new();
        }
        self.tick(steering)
    }

    /// Runs the ticks that are due after `elapsed` real seconds. Moving or jumping ends a pause.
    pub fn advance(&mut self, elapsed: f64, steering: Steering) -> Vec<Event> {
        let asked_to_move = steering != Steering::Flying && self.controls.wants_to_move();
        if asked_to_move {
            // The player's own hand takes over from the mark that the drill returns to.
            self.auto_jump = self.auto_jump.take().filter(|auto_jump| !auto_jump.running);
        }
        if self.paused || self.watching {
            if asked_to_move {
                self.resume();
            } else if self.watching {
                let ticks = self.clock.advance(elapsed, self.speed);
                self.seek(self.timeline.tick() + ticks);
                self.watching = self.timeline.is_rewound();
                self.paused = !self.watching;
            }
            return Vec::new();
        }
        (0..self.clock.advance(elapsed, self.speed))
            .flat_map(|_| self.tick(steering))
            .collect()
    }

    fn tick(&mut self, steering: Steering) -> Vec<Event> {
        let mut intent = self.controls.take_intent(steering);
        if let Some(auto_jump) = &mut self.auto_jump {
            let (drilled, change) =
                auto_jump.next(self.timeline.world().player(), &self.rules.feel);
            if let Some(change) = change {
                self.timeline.change(change);
            }
            intent.movement += drilled.movement;
            intent.held.0 |= drilled.held.0;
            intent.pressed.0 |= drilled.pressed.0;
        }
        if self.timeline.world().shelter != self.cheats {
            self.timeline.change(Change::Shelter(self.cheats));
        }
        let progress = &self.timeline.world().progress;
        let could_set_a_record =
            progress.clock > 0 && !progress.tuned && progress.outcome == Outcome::Running;
        if could_set_a_record && (self.speed < 1.0 || self.paused) {
            self.timeline.change(Change::Slowed);
        }
        self.history.record(self.timeline.now(), intent);
        self.timeline.step(intent)
    }

    fn blend(&self) -> f32 {
        if self.paused { 1.0 } else { self.clock.blend() }
    }

    pub fn moment(&self) -> Moment<'_> {
        Moment::new(&self.timeline, self.blend())
    }

    pub fn glance(&self) -> Glance {
        self.controls.glance(self.blend())
    }
}
