//! Plays cues and music on an audio device, and looks for another when there is none.

use crate::cue::{Cue, Listener, Volumes};
use crate::device::Device;
use crate::limiter::Limiter;
use crate::recipes::Recipes;
use crate::synth::{SAMPLE_RATE, Voice};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Tween};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

/// Seconds between attempts to open a device.
const RETRY_INTERVAL: f64 = 3.0;

// In seconds.
const MUSIC_FADE_IN: f32 = 0.6;
const MUSIC_FADE_OUT: f32 = 0.8;
const VOLUME_CHANGE_TIME: f32 = 0.05;

/// A sound does not restart within this many seconds, unless it is louder by the factor below.
const RETRIGGER_INTERVAL: f64 = 0.045;
const RETRIGGER_LOUDNESS_RATIO: f32 = 2.0;
/// A cue that is no louder than this is dropped.
const MIN_LOUDNESS: f32 = 0.02;
/// Metres at which a sound's amplitude is halved.
const HALF_GAIN_DISTANCE: f32 = 14.0;
/// Where 1 is entirely on one side.
const MAX_PAN: f32 = 0.8;
/// A sound nearer than this many metres is panned less.
const FULL_PAN_DISTANCE: f32 = 3.0;

// Each play of a sound is varied at random: the least factor, and the range above it.
const MIN_GAIN_FACTOR: f32 = 0.85;
const GAIN_FACTOR_RANGE: f32 = 0.15;
const MIN_PLAYBACK_RATE: f64 = 0.96;
const PLAYBACK_RATE_RANGE: f64 = 0.08;

const MIN_AMPLITUDE: f32 = 1e-4;
const MAX_DECIBELS: f32 = 6.0;

/// A sound effect that has been synthesised.
struct CachedSound {
    data: StaticSoundData,
    /// In seconds.
    last_start: f64,
    last_loudness: f32,
}

impl CachedSound {
    fn new(voices: &[Voice]) -> Self {
        let samples = Voice::render_one_shot(voices);
        Self {
            data: sound_data(samples.into_iter().map(Frame::from_mono).collect()),
            last_start: f64::MIN,
            last_loudness: 0.0,
        }
    }
}

enum CachedMusic {
    Rendering(JoinHandle<Result<Vec<Frame>, String>>),
    Ready(Arc<[Frame]>),
}

struct PlayingMusic {
    name: &'static str,
    handle: StaticSoundHandle,
}

pub struct Mixer<D: Device> {
    recipes: Arc<Recipes>,
    /// `None` while there is no device.
    manager: Option<AudioManager<D>>,
    /// In seconds.
    next_retry: f64,
    volumes: Volumes,
    sound_cache: BTreeMap<&'static str, CachedSound>,
    music_cache: BTreeMap<&'static str, CachedMusic>,
    playing: Option<PlayingMusic>,
    rng: fastrand::Rng,
}

impl<D: Device> Mixer<D> {
    pub fn new(recipes: Recipes) -> Self {
        Self {
            recipes: Arc::new(recipes),
            manager: None,
            next_retry: 0.0,
            volumes: Volumes::default(),
            sound_cache: BTreeMap::new(),
            music_cache: BTreeMap::new(),
            playing: None,
            rng: fastrand::Rng::with_seed(0),
        }
    }

    pub fn device(&mut self) -> Option<&mut D> {
        self.manager.as_mut().map(AudioManager::backend_mut)
    }

    /// Keeps a device open, and the wanted music playing. Call it often, with the time in seconds.
    /// Returns the piece that is playing, which lags while a new one is being rendered.
    pub fn update(
        &mut self,
        now: f64,
        volumes: Volumes,
        music: Option<&'static str>,
    ) -> Option<&'static str> {
        self.reconnect(now);
        let volumes_changed = self.volumes != volumes;
        self.volumes = volumes;

        if let Some(playing) = &mut self.playing {
            if music != Some(playing.name) {
                playing.handle.stop(tween(MUSIC_FADE_OUT));
                self.playing = None;
            } else if volumes_changed {
                playing
                    .handle
                    .set_volume(decibels(volumes.music_gain()), tween(VOLUME_CHANGE_TIME));
            }
        }
        if self.playing.is_none()
            && self.manager.is_some()
            && let Some(name) = music
        {
            self.playing = self.start_music(name);
        }
        self.playing.as_ref().map(|playing| playing.name)
    }

    /// Drops a device that has failed, and tries to open one if it is time to.
    fn reconnect(&mut self, now: f64) {
        if let Some(device) = self.device()
            && device.has_failed()
        {
            self.manager = None;
            self.playing = None;
        }
        if self.manager.is_none() && now >= self.next_retry {
            let settings = AudioManagerSettings {
                main_track_builder: MainTrackBuilder::new().with_effect(Limiter::default()),
                ..Default::default()
            };
            self.manager = AudioManager::new(settings).ok();
            self.next_retry = now + RETRY_INTERVAL;
        }
    }

    fn start_music(&mut self, name: &'static str) -> Option<PlayingMusic> {
        let data = sound_data(self.poll_music(name)?)
            .loop_region(..)
            .volume(decibels(self.volumes.music_gain()))
            .fade_in_tween(tween(MUSIC_FADE_IN));
        let handle = self.manager.as_mut()?.play(data).ok()?;
        Some(PlayingMusic { name, handle })
    }

    /// A piece's audio, or `None` until another thread has rendered it.
    fn poll_music(&mut self, name: &'static str) -> Option<Arc<[Frame]>> {
        let music = match self.music_cache.remove(name) {
            None => {
                let piece = self.recipes.music.get(name)?.clone();
                let recipes = self.recipes.clone();
                CachedMusic::Rendering(std::thread::spawn(move || {
                    piece.render(&recipes.instruments)
                }))
            }
            Some(CachedMusic::Rendering(thread)) if thread.is_finished() => {
                let frames = thread.join().ok()?.ok()?;
                CachedMusic::Ready(frames.into())
            }
            Some(unchanged) => unchanged,
        };
        let frames = match &music {
            CachedMusic::Ready(frames) => Some(frames.clone()),
            CachedMusic::Rendering(_) => None,
        };
        self.music_cache.insert(name, music);
        frames
    }

    /// Plays a cue, attenuated and panned for the listener. `now` is in seconds.
    pub fn play(&mut self, now: f64, cue: Cue, listener: Listener) {
        let Some(manager) = &mut self.manager else {
            return;
        };
        let Some(voices) = self.recipes.sounds.get(cue.sound) else {
            return;
        };
        let position = cue.position.unwrap_or(listener.position);
        let (direction, distance) = (position - listener.position).normalize_and_length();
        let loudness = cue.volume / (1.0 + (distance / HALF_GAIN_DISTANCE).powi(2));
        let sound = self
            .sound_cache
            .entry(cue.sound)
            .or_insert_with(|| CachedSound::new(voices));
        let is_audible = loudness > MIN_LOUDNESS;
        let may_retrigger = now - sound.last_start > RETRIGGER_INTERVAL
            || loudness > RETRIGGER_LOUDNESS_RATIO * sound.last_loudness;
        if !is_audible || !may_retrigger {
            return;
        }
        sound.last_start = now;
        sound.last_loudness = loudness;

        let gain_factor = MIN_GAIN_FACTOR + GAIN_FACTOR_RANGE * self.rng.f32();
        let varied_rate = MIN_PLAYBACK_RATE + PLAYBACK_RATE_RANGE * self.rng.f64();
        let playback_rate = cue.pitch.map_or(varied_rate, f64::from);
        let pan = MAX_PAN * direction.dot(listener.right) * (distance / FULL_PAN_DISTANCE).min(1.0);
        let data = sound
            .data
            .volume(decibels(
                loudness * self.volumes.effects_gain() * gain_factor,
            ))
            .playback_rate(playback_rate)
            .panning(pan);
        // This fails when kira is playing all the sounds that it can, and then one more is not missed.
        let _ = manager.play(data);
    }
}

fn sound_data(frames: Arc<[Frame]>) -> StaticSoundData {
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames,
        settings: Default::default(),
        slice: None,
    }
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.max(MIN_AMPLITUDE).log10()).min(MAX_DECIBELS))
}

fn tween(seconds: f32) -> Tween {
    Tween {
        duration: Duration::from_secs_f32(seconds),
        ..Tween::default()
    }
}
