//! A mixer on the system's sound device, on a thread of its own, as opening a device can take a while.

use crate::{Cue, Listener, Mixer, Recipes, Volumes};
use kira::backend::cpal::CpalBackend;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

enum Order {
    Play(Vec<Cue>, Listener),
    Set(Volumes, Option<&'static str>),
}

pub struct Speaker {
    orders: mpsc::Sender<Order>,
    set: (Volumes, Option<&'static str>),
    silent: Arc<AtomicBool>,
}

impl Speaker {
    pub fn start(recipes: Recipes) -> Self {
        let (orders, inbox) = mpsc::channel();
        let silent = Arc::<AtomicBool>::default();
        let flag = silent.clone();
        std::thread::spawn(move || {
            let mut mixer = Mixer::<CpalBackend>::new(recipes);
            let start = Instant::now();
            let mut volumes = Volumes::default();
            let mut music = None;
            loop {
                // ALSA would print its complaints to the terminal at every look for a device.
                #[cfg(target_os = "linux")]
                let _complaints = alsa::Output::local_error_handler();
                let playing = mixer.follow(start.elapsed().as_secs_f64(), volumes, music);
                flag.store(mixer.device().is_none(), Ordering::Relaxed);
                match inbox.recv_timeout(Duration::from_millis(if playing == music {
                    1000
                } else {
                    100
                })) {
                    Ok(Order::Play(cues, listener)) => {
                        for cue in cues {
                            mixer.play(start.elapsed().as_secs_f64(), cue, listener);
                        }
                    }
                    Ok(Order::Set(new_volumes, new_music)) => {
                        volumes = new_volumes;
                        music = new_music;
                    }
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    Err(mpsc::RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self {
            orders,
            set: (Volumes::default(), None),
            silent,
        }
    }

    /// Whether the last look found no device.
    pub fn is_silent(&self) -> bool {
        self.silent.load(Ordering::Relaxed)
    }

    pub fn set(&mut self, volumes: Volumes, music: Option<&'static str>) {
        if std::mem::replace(&mut self.set, (volumes, music)) != (volumes, music) {
            drop(self.orders.send(Order::Set(volumes, music)));
        }
    }

    pub fn play(&self, cues: Vec<Cue>, listener: Listener) {
        if !cues.is_empty() {
            drop(self.orders.send(Order::Play(cues, listener)));
        }
    }
}
