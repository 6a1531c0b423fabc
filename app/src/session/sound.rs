//! Plays sound effects, ambience and music.

use crate::base::builtin;
use apsis_audio::{Ambience, AudioThread, Cue, Volumes};
use apsis_files::Problem;
use apsis_present::{Footsteps, ambience, cue, listener};
use apsis_scene::{Camera, Look};
use apsis_sim::{Event, State};

/// Seconds between looks at the listener's surroundings. The mixer fades from one to the next.
const AMBIENCE_INTERVAL: f64 = 0.25;

pub struct Sound {
    speaker: AudioThread,
    footsteps: Footsteps,
    /// In seconds.
    next_ambience_time: f64,
    has_device: bool,
}

impl Sound {
    pub fn start() -> Result<Self, Problem> {
        Ok(Self {
            speaker: AudioThread::start(builtin::recipes()?),
            footsteps: Footsteps::default(),
            next_ambience_time: 0.0,
            has_device: true,
        })
    }

    /// Only live ticks have events, so pausing and scrubbing are silent.
    pub fn play_events(&self, events: &[Event], state: &State, camera: &Camera) {
        let cues = events.iter().filter_map(|event| cue(event, state));
        self.speaker.play(cues.collect(), listener(camera));
    }

    /// Call in each frame of live play. Legs move in scrubbing too, which should be silent.
    pub fn play_footsteps(&mut self, events: &[Event], state: &State, camera: &Camera) {
        let listener = listener(camera);
        let cues = self.footsteps.update(events, state, listener);
        self.speaker.play(cues, listener);
    }

    /// Call in each frame in which the game runs, with the time in seconds.
    pub fn play_ambience(&mut self, now: f64, state: &State, look: &Look, camera: &Camera) {
        if now >= self.next_ambience_time {
            self.next_ambience_time = now + AMBIENCE_INTERVAL;
            self.speaker.set_ambience(ambience(state, look, camera.eye));
        }
    }

    pub fn stop_ambience(&mut self) {
        self.speaker.set_ambience(Ambience::default());
    }

    /// Plays a sound that has no position, by its name among the recipes.
    pub fn play(&self, sound: &'static str) {
        self.play_cue(Cue::new(sound, 1.0));
    }

    pub fn play_cue(&self, cue: Cue) {
        self.speaker.play(vec![cue], Default::default());
    }

    /// Call once a frame. Returns whether the sound device has just been found missing.
    pub fn update(&mut self, volumes: Volumes, music: Option<&'static str>) -> bool {
        self.speaker.configure(volumes, music);
        let had_device = self.has_device;
        self.has_device = !self.speaker.has_no_device();
        had_device && !self.has_device
    }

    pub fn has_device(&self) -> bool {
        self.has_device
    }
}
