//! Sound, rendered to a buffer through the real mixer.

use crate::builtin;
use apsis_audio::{Cue, Device, Listener, Mixer, SAMPLE_RATE, Volumes};
use glam::Vec3;
use kira::backend::{Backend, Renderer};
use std::cell::Cell;

thread_local!(static PLUGGED_IN: Cell<bool> = const { Cell::new(true) });

struct Tape(Option<Renderer>);

impl Backend for Tape {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        PLUGGED_IN
            .get()
            .then_some((Self(None), SAMPLE_RATE))
            .ok_or(())
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Device for Tape {
    fn has_failed(&mut self) -> bool {
        !PLUGGED_IN.get()
    }
}

const FULL: Volumes = Volumes {
    master: 1.0,
    music: 1.0,
    effects: 1.0,
};
const EAR: Listener = Listener {
    position: Vec3::ZERO,
    right: Vec3::X,
};

fn mixer(volumes: Volumes) -> Mixer<Tape> {
    let mut mixer = Mixer::new(builtin::recipes());
    mixer.update(0.0, volumes, None);
    mixer
}

/// Left and right, in turn.
fn listen(mixer: &mut Mixer<Tape>, seconds: f32) -> Vec<f32> {
    let renderer = mixer.device().unwrap().0.as_mut().unwrap();
    let mut samples = vec![0.0; 2 * (seconds * SAMPLE_RATE as f32) as usize];
    renderer.on_start_processing();
    renderer.process(&mut samples, 2);
    samples
}

fn peak<'a>(samples: impl IntoIterator<Item = &'a f32>) -> f32 {
    samples
        .into_iter()
        .map(|sample| sample.abs())
        .fold(0.0, f32::max)
}

fn sounds() -> Vec<&'static str> {
    builtin::recipes()
        .sounds
        .into_keys()
        .map(|name| &*name.leak())
        .collect()
}

fn cue(sound: &'static str, position: Option<Vec3>) -> Cue {
    Cue {
        sound,
        volume: 1.0,
        position,
    }
}

#[test]
fn every_sound_is_audible_ends_in_silence_and_varies() {
    let mut mixer = mixer(FULL);
    for sound in sounds() {
        let [first, second] = [0.0, 9.0].map(|now| {
            mixer.play(now, cue(sound, None), EAR);
            listen(&mut mixer, 3.0)
        });
        assert!(
            (0.08..0.91).contains(&peak(&first))
                && peak(&first[first.len() - 100..]) == 0.0
                && first != second,
            "{sound}: {}",
            peak(&first)
        );
    }
}

#[test]
fn a_sound_comes_from_its_side_fades_with_distance_and_obeys_the_volumes() {
    let heard = |volumes, position| {
        let mut mixer = mixer(volumes);
        mixer.play(0.0, cue("pistol", Some(position)), EAR);
        let samples = listen(&mut mixer, 0.3);
        [0, 1].map(|side| peak(samples.iter().skip(side).step_by(2)))
    };
    let [left, right] = heard(FULL, Vec3::X * 5.0);
    let [_, far] = heard(FULL, Vec3::X * 50.0);
    assert!(right > 2.0 * left && right > 8.0 * far && far > 0.0);
    assert_eq!(
        [
            Volumes {
                effects: 0.0,
                ..FULL
            },
            Volumes {
                master: 0.0,
                ..FULL
            }
        ]
        .map(|volumes| heard(volumes, Vec3::X)),
        [[0.0; 2]; 2]
    );
}

#[test]
fn a_thousand_sounds_at_once_do_not_clip() {
    let mut mixer = mixer(FULL);
    // The times differ only to get past the spacing of repeats; all of them start on one sample.
    for (index, sound) in (0..1000).zip(sounds().into_iter().cycle()) {
        mixer.play(f64::from(index), cue(sound, None), EAR);
    }
    assert!((0.8..0.91).contains(&peak(&listen(&mut mixer, 1.0))));
}

#[test]
fn every_piece_of_music_is_audible_unclipped_and_loops_without_a_click() {
    let recipes = builtin::recipes();
    assert_eq!(
        recipes.music.keys().collect::<Vec<_>>(),
        ["arena", "boss", "menu", "planets", "platformer"]
    );
    for (name, piece) in &recipes.music {
        let frames = piece.render(&recipes.instruments).unwrap().len();
        let name = &*name.clone().leak();
        let mut mixer = mixer(FULL);
        while mixer.update(0.0, FULL, Some(name)).is_none() {
            std::thread::yield_now();
        }
        let left: Vec<_> = listen(&mut mixer, frames as f32 / SAMPLE_RATE as f32 + 2.0)
            .into_iter()
            .step_by(2)
            .collect();
        assert!(
            frames > 20 * SAMPLE_RATE as usize
                && peak(&left) < 0.9
                && left
                    .chunks(SAMPLE_RATE as usize)
                    .skip(1)
                    .all(|second| second.len() < 9 || peak(second) > 0.1),
            "{name}"
        );
        let steps = |samples: &[f32]| {
            samples
                .windows(2)
                .map(|pair| (pair[1] - pair[0]).abs())
                .fold(0.0, f32::max)
        };
        assert!(
            steps(&left[frames - 6..frames + 6]) <= 1.5 * steps(&left[frames - 2000..frames - 6]),
            "{name}"
        );
        assert_eq!(
            left[SAMPLE_RATE as usize..][..500],
            left[frames + SAMPLE_RATE as usize..][..500]
        );
    }
}

#[test]
fn sound_goes_with_its_device_and_returns_with_it() {
    PLUGGED_IN.set(false);
    let mut mixer = mixer(FULL);
    for (now, plugged_in) in [(10.0, false), (20.0, true), (30.0, false), (40.0, true)] {
        PLUGGED_IN.set(plugged_in);
        mixer.update(now, FULL, None);
        mixer.play(now, cue("jump", None), EAR);
        assert_eq!(
            mixer.device().is_some() && peak(&listen(&mut mixer, 0.2)) > 0.1,
            plugged_in
        );
    }
}
