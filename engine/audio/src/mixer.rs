//! Plays cues, ambience and music on an audio device, and looks for another when there is none.

use crate::cue::{Ambience, Cue, Listener};
use crate::device::Device;
use crate::limiter::Limiter;
use crate::loop_player::{Fades, LoopPlayer, WantedLoop};
use crate::playback::{decibels, sound_data};
use crate::recipes::Recipes;
use crate::synth::Voice;
use crate::volumes::Volumes;
use kira::sound::static_sound::StaticSoundData;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Frame};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Seconds between attempts to open a device.
const RETRY_INTERVAL: f64 = 3.0;

const MUSIC_FADES: Fades = Fades {
    start: 0.6,
    stop: 0.8,
    change: 0.05,
};
const AMBIENCE_FADES: Fades = Fades {
    start: 0.7,
    stop: 1.0,
    change: 0.6,
};

/// A sound does not restart within this many seconds, unless it is louder by the factor below.
const RETRIGGER_INTERVAL: f64 = 0.045;
const RETRIGGER_LOUDNESS_RATIO: f32 = 2.0;
/// A cue or a layer of ambience that is no louder than this is dropped.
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
/// Renderings of each sound, with different noise, which are played in turn.
const TAKES: usize = 5;

/// A sound effect that has been synthesised.
struct CachedSound {
    takes: [Option<StaticSoundData>; TAKES],
    play_count: usize,
    /// In seconds.
    last_start: f64,
    last_loudness: f32,
}

impl CachedSound {
    fn new() -> Self {
        Self {
            takes: Default::default(),
            play_count: 0,
            last_start: f64::MIN,
            last_loudness: 0.0,
        }
    }

    fn next_take(&mut self, voices: &[Voice]) -> &StaticSoundData {
        let take = self.play_count % TAKES;
        self.play_count += 1;
        self.takes[take].get_or_insert_with(|| {
            let samples = Voice::render_one_shot(voices, take as u32);
            sound_data(samples.into_iter().map(Frame::from_mono).collect())
        })
    }
}

pub struct Mixer<D: Device> {
    recipes: Arc<Recipes>,
    /// `None` while there is no device.
    manager: Option<AudioManager<D>>,
    /// In seconds.
    next_retry: f64,
    volumes: Volumes,
    sound_cache: BTreeMap<&'static str, CachedSound>,
    music: LoopPlayer,
    ambience: LoopPlayer,
    rng: fastrand::Rng,
}

impl<D: Device> Mixer<D> {
    pub fn new(recipes: Recipes) -> Self {
        let recipes = Arc::new(recipes);
        Self {
            recipes: recipes.clone(),
            manager: None,
            next_retry: 0.0,
            volumes: Volumes::default(),
            sound_cache: BTreeMap::new(),
            music: LoopPlayer::new(recipes.clone(), render_piece, MUSIC_FADES),
            ambience: LoopPlayer::new(recipes, render_texture, AMBIENCE_FADES),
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
        self.volumes = volumes;
        let wanted = music.map(|name| WantedLoop {
            name,
            gain: volumes.music_gain(),
            playback_rate: 1.0,
        });
        let is_playing = self.music.update(self.manager.as_mut()?, wanted.as_slice());
        music.filter(|_| is_playing)
    }

    /// Fades toward an ambience. Call it after [`Self::update`]. Returns whether every layer is
    /// playing, which lags while new ones are being rendered.
    pub fn update_ambience(&mut self, ambience: &Ambience) -> bool {
        let bus_gain = self.volumes.ambience_gain();
        let mut wanted = Vec::new();
        for &(name, gain) in &ambience.layers {
            if gain > MIN_LOUDNESS && bus_gain > 0.0 {
                wanted.push(WantedLoop {
                    name,
                    gain: gain * bus_gain,
                    playback_rate: f64::from(ambience.transpose / 12.0).exp2(),
                });
            }
        }
        match &mut self.manager {
            Some(manager) => self.ambience.update(manager, &wanted),
            None => wanted.is_empty(),
        }
    }

    /// Drops a device that has failed, and tries to open one if it is time to.
    fn reconnect(&mut self, now: f64) {
        if let Some(device) = self.device()
            && device.has_failed()
        {
            self.manager = None;
            self.music.forget_playing();
            self.ambience.forget_playing();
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
            .or_insert_with(CachedSound::new);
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
            .next_take(voices)
            .volume(decibels(
                loudness * self.volumes.effects_gain() * gain_factor,
            ))
            .playback_rate(playback_rate)
            .panning(pan + cue.pan);
        // This fails when kira is playing all the sounds that it can, and then one more is not missed.
        let _ = manager.play(data);
    }
}

fn render_piece(recipes: &Recipes, name: &str) -> Option<Vec<Frame>> {
    recipes.music.get(name)?.render(&recipes.instruments).ok()
}

fn render_texture(recipes: &Recipes, name: &str) -> Option<Vec<Frame>> {
    Some(recipes.ambience.get(name)?.render())
}
