//! Drives a timeline: live from the clock and the controls, or back along its tape.
//!
//! A *take* is a stretch of play. Playing on from a rewound tick drops the rest of the tape, and
//! the dropped take is kept so that it can be brought back.

use super::clock::Clock;
use super::director::{Audience, Director};
use crate::input::{Binding, Controls, Steering};
use apsis_lab::{AutoJump, AutoJumpInput, Autopilot, History, Trajectory};
use apsis_present::{InterpolatedState, LookOffset};
use apsis_sim::{Change, Cheats, Event, Intent, Outcome, Rules, Timeline};
use std::sync::Arc;

const MAX_DROPPED_TAKES: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Live,
    Paused,
    /// It runs along the tape, and records nothing.
    Watching,
}

pub struct Playback {
    pub controls: Controls,
    /// A multiple of normal speed.
    pub speed: f32,
    pub auto_jump: Option<AutoJump>,
    /// It plays in place of the controls.
    pub autopilot: Option<Autopilot>,
    /// A change of them is taped with the next live tick.
    pub cheats: Cheats,
    /// A new level waits for a what-if, as a new feel does.
    pub previews_level_edits: bool,
    pub director: Director,
    timeline: Timeline,
    history: History,
    clock: Clock,
    mode: Mode,
    /// The scenario's latest rules. While rewound they wait, and are taped on resuming.
    rules: Arc<Rules>,
    /// The timeline as it stood each time that its later ticks were dropped, the latest last.
    dropped_takes: Vec<Timeline>,
}

impl Playback {
    pub fn new(rules: Rules) -> Self {
        Self::from_timeline(Timeline::new(Arc::new(rules)))
    }

    pub fn from_timeline(timeline: Timeline) -> Self {
        let mut history = History::default();
        history.sync(&timeline);
        Self {
            controls: Controls::default(),
            speed: 1.0,
            auto_jump: None,
            autopilot: None,
            cheats: Cheats::default(),
            previews_level_edits: false,
            director: Director::default(),
            rules: timeline.now().rules.clone(),
            timeline,
            history,
            clock: Clock::default(),
            mode: Mode::Live,
            dropped_takes: Vec::new(),
        }
    }

    /// Starts the tape again, under other rules.
    pub fn start_over(&mut self, rules: Rules) {
        self.rules = Arc::new(rules);
        self.timeline = Timeline::new(self.rules.clone());
        self.history = History::default();
        self.director = Director::default();
    }

    /// A player's first live run opens with its cutscene.
    pub(super) fn set_audience(&mut self, audience: Audience) {
        let live = (self.mode == Mode::Live).then(|| self.timeline.now());
        self.director.set_audience(audience, live);
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// What the character controller saw in recent ticks.
    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn is_paused(&self) -> bool {
        self.mode == Mode::Paused
    }

    pub fn is_watching(&self) -> bool {
        self.mode == Mode::Watching
    }

    /// Returns whether the press was taken, which it is only while rewards are on offer in live play.
    pub fn press_among_rewards(&mut self, binding: Binding) -> bool {
        let is_choosing = self.mode == Mode::Live && self.timeline.world().progress.offer.is_some();
        let Some(control) = binding.among_rewards().filter(|_| is_choosing) else {
            return false;
        };
        self.controls.tap(control);
        true
    }

    /// It ends any cutscene, as does everything that moves or changes the tape.
    pub fn pause(&mut self) {
        self.director.stop();
        self.mode = Mode::Paused;
    }

    /// Plays the tape from the tick that is shown, or from its start if that is the last. It drops nothing.
    pub fn watch(&mut self) {
        self.director.stop();
        if !self.timeline.is_rewound() {
            self.seek(0);
        }
        self.watch_or_pause();
    }

    fn watch_or_pause(&mut self) {
        self.mode = if self.timeline.is_rewound() {
            Mode::Watching
        } else {
            Mode::Paused
        };
    }

    /// Live play goes on from the tick that is shown.
    pub fn resume(&mut self) {
        self.mode = Mode::Live;
        self.cut_tape();
    }

    /// Makes the tick that is shown the end of the tape, and tapes any rules that were waiting.
    fn cut_tape(&mut self) {
        if self.mode == Mode::Watching {
            self.mode = Mode::Live;
        }
        self.save_rest_of_tape();
        self.timeline.truncate();
        if self.timeline.now().rules != self.rules {
            self.timeline.change(Change::Edit(self.rules.clone()));
        }
    }

    /// Replaces what happened from here with what the latest rules would have done.
    pub fn keep_take(&mut self) {
        self.save_rest_of_tape();
        Trajectory::commit(&mut self.timeline, self.rules.clone());
        self.history = History::default();
        self.seek(self.timeline.tick());
    }

    /// Call before the ticks after the present are dropped.
    fn save_rest_of_tape(&mut self) {
        if self.timeline.is_rewound() {
            self.push_dropped_take(self.timeline.clone());
        }
    }

    /// When the list is full, the take that lost the fewest ticks goes.
    fn push_dropped_take(&mut self, take: Timeline) {
        let takes = &mut self.dropped_takes;
        if takes.len() >= MAX_DROPPED_TAKES
            && let Some(shortest) =
                (0..takes.len()).min_by_key(|index| takes[*index].end() - takes[*index].tick())
        {
            takes.remove(shortest);
        }
        takes.push(take);
    }

    pub fn dropped_takes(&self) -> &[Timeline] {
        &self.dropped_takes
    }

    /// Pauses on a dropped take where it was left. The present take is dropped in its turn.
    pub fn restore_take(&mut self, index: usize) {
        if index >= self.dropped_takes.len() {
            return;
        }
        let take = self.dropped_takes.remove(index);
        let tick = take.tick();
        let mut present = std::mem::replace(&mut self.timeline, take);
        present.seek(tick.min(present.end()));
        self.push_dropped_take(present);
        self.history = History::default();
        self.seek(tick);
    }

    /// Takes up an edit. The tape is never cut for one: a new feel waits for a what-if or for play
    /// to resume, and a new level that has no what-if is shown at the end of the tape.
    pub fn set_rules(&mut self, rules: Rules) {
        self.director.stop();
        let has_what_if = self.previews_level_edits && self.is_paused();
        if self.timeline.is_rewound() && !has_what_if && rules.layout != self.rules.layout {
            self.timeline.seek(self.timeline.end());
            self.history.sync(&self.timeline);
        }
        self.rules = Arc::new(rules);
        if !self.timeline.is_rewound() {
            self.cut_tape();
        }
    }

    /// Changes the world at the tick that is shown, on the tape.
    pub fn apply(&mut self, change: Change) {
        self.director.stop();
        self.cut_tape();
        self.timeline.change(change);
        self.controls.reset_look(0.0);
        if let Some(auto_jump) = &mut self.auto_jump {
            *auto_jump = AutoJump::new(auto_jump.running);
        }
    }

    /// Pauses on a tick of the tape.
    pub fn seek(&mut self, tick: u32) {
        self.pause();
        self.timeline.seek(tick);
        self.history.sync(&self.timeline);
        self.controls
            .reset_look(self.timeline.world().player().pawn.body.pitch);
        if !self.timeline.is_rewound() {
            self.cut_tape();
        }
    }

    /// One tick on: along the tape if rewound, and otherwise live.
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
        let is_held = self.director.holds_game();
        let pitch = self.timeline.world().player().pawn.body.pitch;
        self.director.advance(elapsed, &mut self.controls, pitch);
        if is_held {
            return Vec::new();
        }
        let wants_to_move = steering != Steering::Flying && self.controls.wants_to_move();
        if wants_to_move {
            // A running auto-jump keeps putting the player back on its mark, which would fight the keys.
            self.auto_jump.take_if(|auto_jump| auto_jump.running);
        }
        let mut events = Vec::new();
        match self.mode {
            Mode::Live => events = self.play(elapsed, steering),
            _ if wants_to_move => self.resume(),
            Mode::Watching => {
                let ticks = self.clock.advance(elapsed, self.speed);
                self.seek(self.timeline.tick() + ticks);
                self.watch_or_pause();
            }
            Mode::Paused => {}
        }
        events
    }

    /// The ticks stop at one that starts a cutscene.
    fn play(&mut self, elapsed: f64, steering: Steering) -> Vec<Event> {
        let mut all_events = Vec::new();
        for _ in 0..self.clock.advance(elapsed, self.speed) {
            let before = self.director.remember(self.timeline.now());
            let events = self.tick(steering);
            self.director
                .on_tick(before, self.timeline.now(), &events, &self.controls);
            all_events.extend(events);
            if self.director.holds_game() {
                break;
            }
        }
        all_events
    }

    fn tick(&mut self, steering: Steering) -> Vec<Event> {
        let mut intent = self.controls.take_intent(steering, &self.rules.feel.camera);
        if let Some(autopilot) = &mut self.autopilot {
            let is_running = self.timeline.world().progress.outcome == Outcome::Running;
            intent = if is_running {
                autopilot.intent(self.timeline.now())
            } else {
                Intent::default()
            };
            self.controls.reset_look(intent.pitch);
        }
        if let Some(auto_jump) = &mut self.auto_jump {
            let AutoJumpInput {
                intent: automatic,
                change,
            } = auto_jump.next(self.timeline.world().player(), &self.rules.feel);
            if let Some(change) = change {
                self.timeline.change(change);
            }
            intent.movement += automatic.movement;
            intent.held.0 |= automatic.held.0;
            intent.pressed.0 |= automatic.pressed.0;
        }
        if self.timeline.world().cheats != self.cheats {
            self.timeline.change(Change::Cheats(self.cheats));
        }
        let progress = &self.timeline.world().progress;
        let could_set_record =
            progress.clock > 0 && !progress.tuned && progress.outcome == Outcome::Running;
        if could_set_record && (self.speed < 1.0 || self.is_paused()) {
            self.timeline.change(Change::Slowed);
        }
        self.history.record(self.timeline.now(), intent);
        self.timeline.step(intent)
    }

    pub(super) fn blend(&self) -> f32 {
        if self.is_paused() {
            1.0
        } else {
            self.clock.blend()
        }
    }

    /// The world as it is drawn, between its last two ticks. Even while rewound it has the latest camera.
    pub fn interpolated(&self) -> InterpolatedState<'_> {
        let mut interpolated = InterpolatedState::new(&self.timeline, self.blend());
        interpolated.camera_feel = &self.rules.feel.camera;
        interpolated
    }

    /// Where the player is looking, with the turn that no tick has taken yet.
    pub fn glance(&self) -> LookOffset {
        self.controls.glance(self.blend())
    }
}
