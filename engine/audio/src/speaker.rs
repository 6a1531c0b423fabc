//! Runs a mixer on the system's audio device. It has its own thread, as opening a device can be slow.

use crate::cue::{Ambience, Cue, Listener};
use crate::mixer::Mixer;
use crate::recipes::Recipes;
use crate::volumes::Volumes;
use kira::backend::cpal::CpalBackend;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// How often the mixer is updated when no command comes.
const IDLE_INTERVAL: Duration = Duration::from_secs(1);
/// The same, while the wanted music or ambience has not started.
const WAITING_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Default, PartialEq)]
struct Settings {
    volumes: Volumes,
    music: Option<&'static str>,
    ambience: Ambience,
}

enum Command {
    Play(Vec<Cue>, Listener),
    Configure(Settings),
}

/// The thread ends when this is dropped.
pub struct AudioThread {
    commands: Sender<Command>,
    /// The last that were sent.
    settings: Settings,
    has_no_device: Arc<AtomicBool>,
}

impl AudioThread {
    pub fn start(recipes: Recipes) -> Self {
        let (commands, receiver) = mpsc::channel();
        let has_no_device = Arc::new(AtomicBool::new(false));
        let thread_flag = has_no_device.clone();
        std::thread::spawn(move || run_mixer(recipes, &receiver, &thread_flag));
        Self {
            commands,
            settings: Settings::default(),
            has_no_device,
        }
    }

    /// Whether the last attempt to open a device failed.
    pub fn has_no_device(&self) -> bool {
        self.has_no_device.load(Ordering::Relaxed)
    }

    /// Sets the volumes, and the music that should be playing.
    pub fn configure(&mut self, volumes: Volumes, music: Option<&'static str>) {
        if volumes != self.settings.volumes || music != self.settings.music {
            self.settings.volumes = volumes;
            self.settings.music = music;
            self.send(Command::Configure(self.settings.clone()));
        }
    }

    pub fn set_ambience(&mut self, ambience: Ambience) {
        if ambience != self.settings.ambience {
            self.settings.ambience = ambience;
            self.send(Command::Configure(self.settings.clone()));
        }
    }

    pub fn play(&self, cues: Vec<Cue>, listener: Listener) {
        if !cues.is_empty() {
            self.send(Command::Play(cues, listener));
        }
    }

    fn send(&self, command: Command) {
        // If the thread has died, the game goes on in silence.
        let _ = self.commands.send(command);
    }
}

fn run_mixer(recipes: Recipes, commands: &Receiver<Command>, has_no_device: &AtomicBool) {
    let mut mixer = Mixer::<CpalBackend>::new(recipes);
    let mut settings = Settings::default();
    let start = Instant::now();
    loop {
        // Without this, ALSA prints errors to the terminal at every attempt to open a device.
        #[cfg(target_os = "linux")]
        let _alsa_errors = alsa::Output::local_error_handler();

        let playing = mixer.update(
            start.elapsed().as_secs_f64(),
            settings.volumes,
            settings.music,
        );
        let has_ambience = mixer.update_ambience(&settings.ambience);
        has_no_device.store(mixer.device().is_none(), Ordering::Relaxed);
        let timeout = if playing == settings.music && has_ambience {
            IDLE_INTERVAL
        } else {
            WAITING_INTERVAL
        };
        match commands.recv_timeout(timeout) {
            Ok(Command::Play(cues, listener)) => {
                for cue in cues {
                    mixer.play(start.elapsed().as_secs_f64(), cue, listener);
                }
            }
            Ok(Command::Configure(new_settings)) => settings = new_settings,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
