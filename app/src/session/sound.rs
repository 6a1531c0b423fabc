//! Plays sound effects and music.

use crate::base::builtin;
use apsis_audio::{AudioThread, Cue, Volumes};
use apsis_files::Problem;
use apsis_present::{cue, listener};
use apsis_scene::Camera;
use apsis_sim::{Event, State};

pub struct Sound {
    speaker: AudioThread,
    has_device: bool,
}

impl Sound {
    pub fn start() -> Result<Self, Problem> {
        Ok(Self {
            speaker: AudioThread::start(builtin::recipes()?),
            has_device: true,
        })
    }

    /// Only live ticks have events, so pausing and scrubbing are silent.
    pub fn play_events(&self, events: &[Event], state: &State, camera: &Camera) {
        let cues = events.iter().filter_map(|event| cue(event, state));
        self.speaker.play(cues.collect(), listener(camera));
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
