//! Keeps a set of loops playing, and cross-fades as the set changes. It plays music and ambience.

use crate::device::Device;
use crate::playback::{decibels, sound_data};
use crate::recipes::Recipes;
use kira::sound::static_sound::StaticSoundHandle;
use kira::{AudioManager, Easing, Frame, Tween};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

/// kira fades in decibels, where two straight fades leave a hole. These curves fill it.
const RISING: Easing = Easing::OutPowi(3);
const FALLING: Easing = Easing::InPowi(3);

/// A loop that should be playing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct WantedLoop {
    pub name: &'static str,
    pub gain: f32,
    pub playback_rate: f64,
}

/// In seconds.
#[derive(Clone, Copy)]
pub(crate) struct Fades {
    pub start: f32,
    pub stop: f32,
    /// To a new gain or playback rate.
    pub change: f32,
}

/// Renders the loop of a name, if there is one.
type Render = fn(&Recipes, &str) -> Option<Vec<Frame>>;
type Rendered = Option<Arc<[Frame]>>;

pub(crate) struct LoopPlayer {
    recipes: Arc<Recipes>,
    render: Render,
    fades: Fades,
    /// Each loop is rendered when it is first wanted, and one at a time, to leave the game its cores.
    rendering: Option<(&'static str, JoinHandle<Rendered>)>,
    cache: BTreeMap<&'static str, Rendered>,
    playing: Vec<(WantedLoop, StaticSoundHandle)>,
}

impl LoopPlayer {
    pub fn new(recipes: Arc<Recipes>, render: Render, fades: Fades) -> Self {
        Self {
            recipes,
            render,
            fades,
            rendering: None,
            cache: BTreeMap::new(),
            playing: Vec::new(),
        }
    }

    /// Call when the device is lost, so that the loops start again on the next.
    pub fn forget_playing(&mut self) {
        self.playing.clear();
    }

    /// Returns whether every wanted loop is playing.
    pub fn update<D: Device>(
        &mut self,
        manager: &mut AudioManager<D>,
        wanted: &[WantedLoop],
    ) -> bool {
        let fades = self.fades;
        self.playing.retain_mut(|(current, handle)| {
            let Some(new) = wanted.iter().find(|new| new.name == current.name) else {
                handle.stop(tween(fades.stop, FALLING));
                return false;
            };
            if new != current {
                let change = tween(fades.change, Easing::Linear);
                handle.set_volume(decibels(new.gain), change);
                handle.set_playback_rate(new.playback_rate, change);
                *current = *new;
            }
            true
        });
        for new in wanted {
            if !self.playing.iter().any(|(current, _)| current == new)
                && let Some(frames) = self.poll_frames(new.name)
            {
                let data = sound_data(frames)
                    .loop_region(..)
                    .volume(decibels(new.gain))
                    .playback_rate(new.playback_rate)
                    .fade_in_tween(tween(fades.start, RISING));
                if let Ok(handle) = manager.play(data) {
                    self.playing.push((*new, handle));
                }
            }
        }
        self.playing.len() == wanted.len()
    }

    /// A loop's audio, or `None` until another thread has rendered it.
    fn poll_frames(&mut self, name: &'static str) -> Rendered {
        let finished = self.rendering.take_if(|(_, thread)| thread.is_finished());
        if let Some((name, thread)) = finished {
            self.cache.insert(name, thread.join().ok().flatten());
        }
        if self.rendering.is_none() && !self.cache.contains_key(name) {
            let recipes = self.recipes.clone();
            let render = self.render;
            let thread = std::thread::spawn(move || render(&recipes, name).map(Arc::from));
            self.rendering = Some((name, thread));
        }
        self.cache.get(name)?.clone()
    }
}

fn tween(seconds: f32, easing: Easing) -> Tween {
    Tween {
        duration: Duration::from_secs_f32(seconds),
        easing,
        ..Tween::default()
    }
}
