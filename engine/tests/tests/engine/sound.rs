//! Sound, rendered to a buffer through the real mixer.

mod ambience;
mod footsteps;
mod loudness;
mod meter;

use crate::builtin;
use apsis_audio::{Ambience, Cue, Device, Listener, Mixer, SAMPLE_RATE, Volumes};
use glam::Vec3;
use kira::backend::{Backend, Renderer};
use std::cell::Cell;
use std::time::{Duration, Instant};

thread_local!(static PLUGGED_IN: Cell<bool> = const { Cell::new(true) });

/// A device whose samples the test pulls.
struct OfflineDevice(Option<Renderer>);

impl Backend for OfflineDevice {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        if PLUGGED_IN.get() {
            Ok((Self(None), SAMPLE_RATE))
        } else {
            Err(())
        }
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Device for OfflineDevice {
    fn has_failed(&mut self) -> bool {
        !PLUGGED_IN.get()
    }
}

const FULL_VOLUME: Volumes = Volumes {
    master: 1.0,
    music: 1.0,
    effects: 1.0,
};
/// So low that the limiter never acts.
const LOW_VOLUME: Volumes = Volumes {
    master: 0.4,
    ..FULL_VOLUME
};
/// The frames by which the limiter delays the mix.
const LOOK_AHEAD: usize = 72;
const LISTENER: Listener = Listener {
    position: Vec3::ZERO,
    right: Vec3::X,
};

fn mixer(volumes: Volumes) -> Mixer<OfflineDevice> {
    let mut mixer = Mixer::new(builtin::recipes());
    mixer.update(0.0, volumes, None);
    mixer
}

/// Interleaved stereo.
fn render_samples(mixer: &mut Mixer<OfflineDevice>, seconds: f32) -> Vec<f32> {
    let renderer = mixer.device().unwrap().0.as_mut().unwrap();
    let mut samples = vec![0.0; 2 * (seconds * SAMPLE_RATE as f32) as usize];
    renderer.on_start_processing();
    renderer.process(&mut samples, 2);
    samples
}

/// Waits until the music and the ambience have been rendered and started.
fn settle(
    mixer: &mut Mixer<OfflineDevice>,
    volumes: Volumes,
    music: Option<&'static str>,
    ambience: &Ambience,
) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while mixer.update(0.0, volumes, music) != music || !mixer.update_ambience(ambience) {
        assert!(Instant::now() < deadline, "{music:?}, {ambience:?}");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn peak<'a>(samples: impl IntoIterator<Item = &'a f32>) -> f32 {
    samples
        .into_iter()
        .map(|sample| sample.abs())
        .fold(0.0, f32::max)
}

/// Whether one channel moves no faster at the seam of a loop than it did just before.
fn has_no_click(channel: &[f32], seam: usize) -> bool {
    let largest_step = |samples: &[f32]| {
        let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        steps.fold(0.0, f32::max)
    };
    largest_step(&channel[seam - 6..seam + 6])
        <= 1.5 * largest_step(&channel[seam - 2000..seam - 6])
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
        position,
        ..Cue::new(sound, 1.0)
    }
}

#[test]
fn every_sound_is_audible_ends_in_silence_and_varies() {
    let mut mixer = mixer(FULL_VOLUME);
    for sound in sounds() {
        let [first, second] = [0.0, 9.0].map(|now| {
            mixer.play(now, cue(sound, None), LISTENER);
            render_samples(&mut mixer, 3.0)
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
    let stereo_peaks = |volumes, position| {
        let mut mixer = mixer(volumes);
        mixer.play(0.0, cue("pistol", Some(position)), LISTENER);
        let samples = render_samples(&mut mixer, 0.3);
        [0, 1].map(|side| peak(samples.iter().skip(side).step_by(2)))
    };
    let [left, right] = stereo_peaks(FULL_VOLUME, Vec3::X * 5.0);
    let [_, far] = stereo_peaks(FULL_VOLUME, Vec3::X * 50.0);
    assert!(right > 2.0 * left && right > 8.0 * far && far > 0.0);
    assert_eq!(
        [
            Volumes {
                effects: 0.0,
                ..FULL_VOLUME
            },
            Volumes {
                master: 0.0,
                ..FULL_VOLUME
            }
        ]
        .map(|volumes| stereo_peaks(volumes, Vec3::X)),
        [[0.0; 2]; 2]
    );
}

#[test]
fn a_cue_with_a_pitch_of_two_sounds_an_octave_up() {
    let zero_crossings = |pitch| {
        let mut mixer = mixer(FULL_VOLUME);
        let note = Cue {
            pitch: Some(pitch),
            ..cue("menu", None)
        };
        mixer.play(0.0, note, LISTENER);
        render_samples(&mut mixer, LOOK_AHEAD as f32 / SAMPLE_RATE as f32);
        let samples = render_samples(&mut mixer, 0.025);
        let left: Vec<_> = samples.into_iter().step_by(2).collect();
        left.windows(2)
            .filter(|pair| pair[0] * pair[1] < 0.0)
            .count()
    };
    // The recipe is a tone of 740 Hz, which crosses zero 37 times in that while.
    assert!(zero_crossings(1.0).abs_diff(37) <= 1);
    assert!(zero_crossings(2.0).abs_diff(74) <= 1);
}

#[test]
fn the_pieces_sounds_are_brief_and_those_that_repeat_are_quieter_than_a_jump() {
    let render = |sound| {
        let mut mixer = mixer(LOW_VOLUME);
        mixer.play(0.0, cue(sound, None), LISTENER);
        render_samples(&mut mixer, 2.0)
    };
    let jump = peak(&render("jump"));
    for (sound, seconds, against_jump) in [
        ("spring", 0.3..0.9, 0.6..1.6),
        ("coin", 0.2..0.6, 0.3..1.0),
        ("hazard", 0.4..1.0, 0.8..1.6),
        ("crack", 0.2..0.6, 0.4..1.2),
        ("collapse", 0.5..1.2, 0.8..1.6),
        ("rebuild", 0.2..0.6, 0.3..1.0),
        ("gravity", 0.3..0.8, 0.3..1.0),
        ("slide", 0.1..0.4, 0.1..0.4),
        ("conveyor", 0.1..0.4, 0.1..0.4),
    ] {
        let samples = render(sound);
        let last = samples.iter().rposition(|sample| sample.abs() > 0.0005);
        let length = last.unwrap() as f32 / (2 * SAMPLE_RATE) as f32;
        let level = peak(&samples) / jump;
        assert!(seconds.contains(&length), "{sound} lasts {length} s");
        assert!(against_jump.contains(&level), "{sound} is at {level}");
    }
}

/// The loudness in each of a few bands, over each of the first few twentieths of a second, as a unit vector.
fn spectrogram(samples: &[f32]) -> Vec<f32> {
    let left: Vec<_> = samples.iter().step_by(2).collect();
    let mut cells = Vec::new();
    for window in left.chunks(SAMPLE_RATE as usize / 20).take(10) {
        for band in 0..14 {
            let mut power = 0.0;
            for step in 0..6 {
                let hertz = 50.0 * (band as f32 / 2.0 + step as f32 / 12.0).exp2();
                let rate = std::f32::consts::TAU * hertz / SAMPLE_RATE as f32;
                let phasors = window.iter().enumerate();
                let sum: glam::Vec2 = phasors
                    .map(|(index, sample)| **sample * glam::Vec2::from_angle(rate * index as f32))
                    .sum();
                power += sum.length_squared() * hertz;
            }
            cells.push(power.sqrt());
        }
    }
    let length = cells.iter().map(|cell| cell * cell).sum::<f32>().sqrt();
    cells.iter().map(|cell| cell / length).collect()
}

/// Takes the name and the spectrogram of each sound.
fn assert_all_differ(heard: &[(&str, Vec<f32>)]) {
    for (index, (sound, cells)) in heard.iter().enumerate() {
        for (other, theirs) in &heard[..index] {
            let likeness: f32 = cells.iter().zip(theirs).map(|(a, b)| a * b).sum();
            assert!(likeness < 0.9, "{sound} is like {other}: {likeness}");
        }
    }
}

#[test]
fn the_moves_sounds_differ_and_are_at_a_level_with_a_jump() {
    let render = |sound| {
        let mut mixer = mixer(LOW_VOLUME);
        mixer.play(0.0, cue(sound, None), LISTENER);
        render_samples(&mut mixer, 1.0)
    };
    let jumps =
        "jump second-jump third-jump backflip long-jump skid-jump dash-jump wall-jump stomp";
    let starts = "crouch slide-start skid-start glide-start wall-slide-start climb-start \
                  wall-swim-start ledge-grab pull-up pound-start";
    let repeats = "sliding skidding gliding wall-sliding climbing wall-swimming pound-dropping";
    let jump = peak(&render("jump"));
    let mut heard: Vec<(&str, Vec<f32>)> = Vec::new();
    for (sounds, against_jump) in [
        (jumps, 0.6..1.4),
        (starts, 0.2..1.0),
        (repeats, 0.1..0.4),
        ("pound-landing", 1.1..1.6),
    ] {
        for sound in sounds.split_whitespace() {
            let samples = render(sound);
            let level = peak(&samples) / jump;
            assert!(against_jump.contains(&level), "{sound} is at {level}");
            let cells = spectrogram(&samples);
            heard.push((sound, cells));
        }
    }
    assert_all_differ(&heard);
}

#[test]
fn a_thousand_sounds_at_once_do_not_clip() {
    let mut mixer = mixer(FULL_VOLUME);
    // The times differ only to get past the spacing of repeats; all of them start on one sample.
    for (index, sound) in (0..1000).zip(sounds().into_iter().cycle()) {
        mixer.play(f64::from(index), cue(sound, None), LISTENER);
    }
    let true_peak = meter::true_peak(&render_samples(&mut mixer, 1.0));
    assert!((-2.0..-1.0).contains(&true_peak), "{true_peak} dBTP");
}

#[test]
fn every_piece_of_music_is_audible_unclipped_and_loops_without_a_click() {
    let recipes = builtin::recipes();
    assert_eq!(
        recipes.music.keys().collect::<Vec<_>>(),
        [
            "arena",
            "boss",
            "flight",
            "menu",
            "omen",
            "planets",
            "platformer",
            "victory"
        ]
    );
    for (name, piece) in &recipes.music {
        let frames = piece.render(&recipes.instruments).unwrap().len();
        let name = &*name.clone().leak();
        let mut mixer = mixer(FULL_VOLUME);
        settle(&mut mixer, FULL_VOLUME, Some(name), &Ambience::default());
        let left: Vec<_> = render_samples(&mut mixer, frames as f32 / SAMPLE_RATE as f32 + 2.0)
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
        assert!(has_no_click(&left, frames + LOOK_AHEAD), "{name}");
        assert_eq!(
            left[SAMPLE_RATE as usize..][..500],
            left[frames + SAMPLE_RATE as usize..][..500]
        );
    }
}

#[test]
fn sound_goes_with_its_device_and_returns_with_it() {
    PLUGGED_IN.set(false);
    let mut mixer = mixer(FULL_VOLUME);
    for (now, plugged_in) in [(10.0, false), (20.0, true), (30.0, false), (40.0, true)] {
        PLUGGED_IN.set(plugged_in);
        mixer.update(now, FULL_VOLUME, None);
        mixer.play(now, cue("jump", None), LISTENER);
        assert_eq!(
            mixer.device().is_some() && peak(&render_samples(&mut mixer, 0.2)) > 0.1,
            plugged_in
        );
    }
}
