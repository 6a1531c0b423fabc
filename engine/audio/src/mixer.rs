//! Plays cues and music on a device, if there is one, and finds another when it goes.

use crate::limiter::Limiter;
use crate::{RATE, Recipes, Voice};
use glam::Vec3;
use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Tween};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

/// Seconds between looks for a device.
const RETRY: f64 = 3.0;
/// One sound starts no more often than this, unless it is much louder than the last.
const SPACING: f64 = 0.045;
/// Metres at which a sound is half as loud.
const HALF_LOUD: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: &'static str,
    pub volume: f32,
    /// With none, it is at the listener.
    pub position: Option<Vec3>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Listener {
    pub position: Vec3,
    pub right: Vec3,
}

/// Each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            master: 0.8,
            music: 0.6,
            effects: 0.9,
        }
    }
}

pub trait Device: Backend<Settings: Default> {
    /// Whether it has stopped since the last call.
    fn has_failed(&mut self) -> bool;
}

impl Device for kira::backend::cpal::CpalBackend {
    fn has_failed(&mut self) -> bool {
        // A gap in the stream is over already.
        std::iter::from_fn(|| self.pop_error())
            .filter(|error| error.kind() != kira::backend::cpal::cpal::ErrorKind::Xrun)
            .count()
            > 0
    }
}

enum Score {
    Rendering(JoinHandle<Result<Vec<Frame>, String>>),
    Ready(Arc<[Frame]>),
}

pub struct Mixer<D: Device> {
    recipes: Arc<Recipes>,
    manager: Option<AudioManager<D>>,
    next_try: f64,
    volumes: Volumes,
    /// Each with when it last started, and how loud.
    sounds: BTreeMap<String, (StaticSoundData, f64, f32)>,
    scores: BTreeMap<&'static str, Score>,
    playing: Option<(&'static str, StaticSoundHandle)>,
    random: fastrand::Rng,
}

fn sound_of(frames: impl Into<Arc<[Frame]>>) -> StaticSoundData {
    StaticSoundData {
        sample_rate: RATE,
        frames: frames.into(),
        settings: Default::default(),
        slice: None,
    }
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.max(1e-4).log10()).min(6.0))
}

fn over(seconds: f32) -> Tween {
    Tween {
        duration: Duration::from_secs_f32(seconds),
        ..Tween::default()
    }
}

impl<D: Device> Mixer<D> {
    pub fn new(recipes: Recipes) -> Self {
        let recipes = Arc::new(recipes);
        let random = fastrand::Rng::with_seed(0);
        Self {
            recipes,
            manager: None,
            next_try: 0.0,
            volumes: Volumes::default(),
            sounds: BTreeMap::new(),
            scores: BTreeMap::new(),
            playing: None,
            random,
        }
    }

    pub fn device(&mut self) -> Option<&mut D> {
        self.manager.as_mut().map(AudioManager::backend_mut)
    }

    /// Call often, with the time in seconds. Returns the piece that is playing.
    pub fn follow(
        &mut self,
        now: f64,
        volumes: Volumes,
        music: Option<&'static str>,
    ) -> Option<&'static str> {
        if self.device().is_some_and(Device::has_failed) {
            self.manager = None;
            self.playing = None;
        }
        if self.manager.is_none() && now >= self.next_try {
            let main_track_builder = MainTrackBuilder::new().with_effect(Limiter::default());
            self.manager = AudioManager::new(AudioManagerSettings {
                main_track_builder,
                ..Default::default()
            })
            .ok();
            self.next_try = now + RETRY;
        }
        // A slider is heard as even when it is squared.
        let loudness = decibels((volumes.master * volumes.music).powi(2));
        let changed = std::mem::replace(&mut self.volumes, volumes) != volumes;
        if let Some((_, mut handle)) = self.playing.take_if(|(name, _)| Some(*name) != music) {
            handle.stop(over(0.8));
        }
        match (&mut self.playing, music) {
            (Some((_, handle)), _) if changed => handle.set_volume(loudness, over(0.05)),
            (None, Some(name)) if self.manager.is_some() => {
                let score = self
                    .score(name)?
                    .loop_region(..)
                    .volume(loudness)
                    .fade_in_tween(over(0.6));
                self.playing = Some((name, self.manager.as_mut()?.play(score).ok()?));
            }
            _ => {}
        }
        self.playing.as_ref().map(|(name, _)| *name)
    }

    /// `None` until it has been rendered, on another thread.
    fn score(&mut self, name: &'static str) -> Option<StaticSoundData> {
        let piece = self.recipes.music.get(name)?.clone();
        let recipes = self.recipes.clone();
        let score = match self.scores.remove(name) {
            None => Score::Rendering(std::thread::spawn(move || {
                piece.render(&recipes.instruments)
            })),
            Some(Score::Rendering(work)) if work.is_finished() => {
                Score::Ready(work.join().ok()?.ok()?.into())
            }
            Some(score) => score,
        };
        if let Score::Ready(frames) = self.scores.entry(name).or_insert(score) {
            Some(sound_of(frames.clone()))
        } else {
            None
        }
    }

    pub fn play(&mut self, now: f64, cue: Cue, listener: Listener) {
        let (Some(manager), Some(voices)) = (&mut self.manager, self.recipes.sounds.get(cue.sound))
        else {
            return;
        };
        let (way, distance) =
            (cue.position.unwrap_or(listener.position) - listener.position).normalize_and_length();
        let loudness = cue.volume / (1.0 + (distance / HALF_LOUD).powi(2));
        let render = || {
            (
                sound_of(
                    Voice::render(voices, 1.0, 0.0)
                        .into_iter()
                        .map(Frame::from_mono)
                        .collect::<Vec<_>>(),
                ),
                f64::MIN,
                0.0,
            )
        };
        let (sound, started, last_loudness) = self
            .sounds
            .entry(cue.sound.to_owned())
            .or_insert_with(render);
        if loudness > 0.02 && (now - *started > SPACING || loudness > 2.0 * *last_loudness) {
            *started = now;
            *last_loudness = loudness;
            let level = loudness
                * (self.volumes.master * self.volumes.effects).powi(2)
                * (0.85 + 0.15 * self.random.f32());
            let varied = sound
                .volume(decibels(level))
                .playback_rate(0.96 + 0.08 * self.random.f64());
            // With every voice busy, one more would not be heard.
            drop(
                manager.play(
                    varied.panning(0.8 * way.dot(listener.right) * (distance / 3.0).min(1.0)),
                ),
            );
        }
    }
}
