//! Starts cutscenes from what happens in live play, runs their clock, and lets the player skip them.

use super::clock::MAX_FRAME_SECONDS;
use crate::input::{Control, Controls, Steering};
use apsis_audio::Cue;
use apsis_present::cutscene::{Cutscene, Frame, Moment, Viewer};
use apsis_scene::Camera;
use apsis_sim::{Button, CameraFeel, Event, EventKind, Outcome, State};
use std::collections::VecDeque;

/// Jump skips once it has been left alone for this many seconds, so that a press from the fight does not.
const QUIET_TIME: f32 = 0.5;
/// After this many seconds even a player who keeps pressing means it.
const GRACE_TIME: f32 = 2.0;
/// In the editor, a hero has stopped under this speed, in metres a second.
const STOPPED_SPEED: f32 = 0.2;

/// Who is watching through the player's camera.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Audience {
    /// The view is free, or a workspace's own, so there are no cutscenes.
    #[default]
    Nobody,
    /// They get no opening, and a finish only if they stop for it.
    Designer,
    Player,
}

#[derive(Default)]
pub struct Director {
    audience: Audience,
    playing: Option<Playing>,
    /// Those that follow it.
    queue: VecDeque<Cutscene>,
    /// The opening is played once, however often the run restarts.
    has_opened: bool,
    /// A course has just been won, and its finish has yet to start.
    is_finish_due: bool,
    cues: Vec<Cue>,
}

struct Playing {
    cutscene: Cutscene,
    seconds: f32,
    /// The game's camera as it began, once a frame has been filmed.
    first_camera: Option<Camera>,
    /// For a preview, the camera that the game would have at that moment.
    preview_camera: Option<Camera>,
    /// Seconds since Jump was last down.
    quiet: f32,
    can_skip: bool,
}

impl Playing {
    fn new(cutscene: Cutscene) -> Self {
        Self {
            cutscene,
            seconds: 0.0,
            first_camera: None,
            preview_camera: None,
            quiet: 0.0,
            can_skip: false,
        }
    }

    fn is_preview(&self) -> bool {
        self.preview_camera.is_some()
    }
}

impl Director {
    pub fn moment(&self) -> Option<Moment> {
        Some(self.playing.as_ref()?.cutscene.moment())
    }

    /// Whether the game has to wait: no tick runs, and no results are shown.
    pub fn holds_game(&self) -> bool {
        self.playing.as_ref().is_some_and(|playing| {
            let is_finish = playing.cutscene.moment() == Moment::Finish;
            playing.is_preview() || (!is_finish && playing.seconds < playing.cutscene.length())
        })
    }

    /// Whether a press of Jump would skip.
    pub fn can_skip(&self) -> bool {
        self.holds_game()
            && self
                .playing
                .as_ref()
                .is_some_and(|playing| playing.can_skip)
    }

    /// Whether it has yet to leave its first frame.
    pub(super) fn is_at_start(&self) -> bool {
        self.playing
            .as_ref()
            .is_some_and(|playing| playing.seconds == 0.0)
    }

    /// Ends any cutscene, and those that would follow it.
    pub fn stop(&mut self) {
        self.playing = None;
        self.queue.clear();
        self.is_finish_due = false;
    }

    /// `live` is the present, unless the game is paused or its tape is being watched.
    pub(super) fn set_audience(&mut self, audience: Audience, live: Option<&State>) {
        self.audience = audience;
        if audience == Audience::Nobody {
            self.stop();
        }
        if audience == Audience::Player
            && !self.has_opened
            && let Some(state) = live
        {
            self.has_opened = true;
            self.stop();
            self.playing = Cutscene::opening(state).map(Playing::new);
        }
    }

    /// Plays a cutscene that is not of the present, and then goes back to that.
    pub(super) fn preview(&mut self, cutscene: Cutscene, camera: Camera) {
        self.stop();
        self.playing = Some(Playing {
            preview_camera: Some(camera),
            can_skip: true,
            ..Playing::new(cutscene)
        });
    }

    /// A copy of the state before a tick, if [`Self::on_tick`] could need it.
    pub(super) fn remember(&self, state: &State) -> Option<State> {
        if self.audience == Audience::Nobody {
            return None;
        }
        Cutscene::copy_if_staged(state)
    }

    pub(super) fn on_tick(
        &mut self,
        before: Option<State>,
        now: &State,
        events: &[Event],
        controls: &Controls,
    ) {
        let is_won = |event: &Event| event.kind == EventKind::Won;
        let plays_on = self.audience == Audience::Designer && controls.is_any_key_down();
        let is_moving = now.world.player().pawn.body.ground_velocity.length() > STOPPED_SPEED;
        if now.world.progress.outcome != Outcome::Won {
            self.stop();
        } else if plays_on || (self.audience == Audience::Designer && is_moving) {
            self.playing
                .take_if(|playing| playing.cutscene.moment() == Moment::Finish);
        }
        self.is_finish_due |= events.iter().any(is_won);
        self.is_finish_due &= now.world.recent_events.iter().any(is_won);

        if let Some(before) = before {
            self.queue.extend(Cutscene::between(&before, now));
        }
        let has_stopped = !plays_on && !is_moving && now.world.player().pawn.body.ground.is_some();
        let is_ready = match self.audience {
            Audience::Nobody => false,
            Audience::Designer => has_stopped,
            Audience::Player => true,
        };
        if is_ready && std::mem::take(&mut self.is_finish_due) {
            self.queue.extend(Cutscene::finish(now));
        }
        if self.playing.is_none() {
            self.playing = self.queue.pop_front().map(Playing::new);
        }
    }

    /// While it holds the game it takes all the input, so that none is saved up for the next tick.
    pub(super) fn advance(&mut self, elapsed: f64, controls: &mut Controls, pitch: f32) {
        let holds_game = self.holds_game();
        let Some(playing) = &mut self.playing else {
            return;
        };
        let elapsed = elapsed.clamp(0.0, MAX_FRAME_SECONDS) as f32;
        let length = playing.cutscene.length();
        let mut is_skipped = false;
        if holds_game {
            let intent = controls.take_intent(Steering::Mouse, &CameraFeel::default());
            controls.reset_look(pitch);
            is_skipped = playing.can_skip && intent.pressed.has(Button::Jump);
            playing.quiet += elapsed;
            if intent.held.has(Button::Jump) {
                playing.quiet = 0.0;
            }
            playing.can_skip |= playing.quiet >= QUIET_TIME || playing.seconds >= GRACE_TIME;
        }
        if is_skipped {
            // Held on, it would lengthen a jump or start a glide.
            controls.set(Control::Jump, false);
            playing.seconds = length;
        } else {
            let from = playing.seconds;
            playing.seconds += elapsed;
            self.cues
                .extend(playing.cutscene.cues(from, playing.seconds));
        }
        let lingers = playing.cutscene.lingers() && self.queue.is_empty() && !playing.is_preview();
        if playing.seconds >= length && !lingers {
            self.playing = self.queue.pop_front().map(Playing::new);
        }
    }

    /// The sounds that have started since the last call.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    /// `None` with no cutscene, and `Some(None)` in one that wants silence.
    pub(super) fn music(&self) -> Option<Option<&'static str>> {
        let playing = self.playing.as_ref()?;
        Some(playing.cutscene.music(playing.seconds))
    }

    pub(super) fn film(&mut self, viewer: Viewer) -> Option<Frame> {
        let playing = self.playing.as_mut()?;
        let game_camera = playing.preview_camera.unwrap_or(viewer.game_camera);
        let viewer = Viewer {
            first_camera: *playing.first_camera.get_or_insert(game_camera),
            game_camera,
            ..viewer
        };
        Some(playing.cutscene.frame(playing.seconds, viewer))
    }
}
