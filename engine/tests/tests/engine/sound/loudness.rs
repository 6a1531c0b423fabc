//! The loudness of whole games, as the autopilot plays them, and what the volume sliders do.
//!
//! With `--nocapture` it prints the figures of `docs/sound.md`. With `APSIS_MIXES` set to a folder it
//! also writes each mix there, as raw stereo floats, for other meters.

use super::meter::{decibels, lufs, mean_square, true_peak};
use super::{FULL_VOLUME, LISTENER, LOW_VOLUME, cue, mixer, render_samples, settle};
use crate::builtin;
use apsis_audio::{Ambience, Cue, Listener, SAMPLE_RATE, Volumes};
use apsis_files::Scenario;
use apsis_lab::Autopilot;
use apsis_present::{CameraRig, Footsteps, InterpolatedState, LookOffset};
use apsis_sim::{Outcome, TICK, Timeline};
use std::path::Path;

const SAMPLES_PER_TICK: usize = 2 * SAMPLE_RATE as usize / 60;
const AMBIENCE_TICKS: usize = 15;

/// What the game asks of the mixer in one tick.
struct Request {
    cues: Vec<Cue>,
    listener: Listener,
    music: &'static str,
    ambience: Option<Ambience>,
}

fn play(scenario: &Scenario, max_ticks: usize) -> Vec<Request> {
    let mut timeline = Timeline::new(scenario.rules(Default::default()).into());
    let mut autopilot = Autopilot::default();
    let mut rig = CameraRig::new(false);
    let mut footsteps = Footsteps::default();
    let mut requests = Vec::new();
    while requests.len() < max_ticks && timeline.world().progress.outcome == Outcome::Running {
        let events = timeline.step(autopilot.intent(timeline.now()));
        let state = timeline.now();
        let shown = InterpolatedState::at_tick(state);
        let camera = rig.update(&shown, LookOffset::default(), 16.0 / 9.0, TICK);
        let listener = apsis_present::listener(&camera);
        let is_ambience_due = requests.len().is_multiple_of(AMBIENCE_TICKS);
        let mut cues = footsteps.update(&events, state, listener);
        cues.extend(
            events
                .iter()
                .filter_map(|event| apsis_present::cue(event, state)),
        );
        requests.push(Request {
            cues,
            listener,
            music: apsis_present::music(state),
            ambience: is_ambience_due
                .then(|| apsis_present::ambience(state, &scenario.look, camera.eye)),
        });
    }
    requests
}

fn render(requests: &[Request], volumes: Volumes) -> Vec<f32> {
    let mut mixer = mixer(volumes);
    let mut samples = Vec::with_capacity(requests.len() * SAMPLES_PER_TICK);
    for (tick, request) in requests.iter().enumerate() {
        if let Some(ambience) = &request.ambience {
            settle(&mut mixer, volumes, Some(request.music), ambience);
        }
        for &cue in &request.cues {
            mixer.play(tick as f64 / 60.0, cue, request.listener);
        }
        samples.extend(render_samples(&mut mixer, TICK));
    }
    samples
}

#[derive(Debug)]
struct Figures {
    lufs: f64,
    true_peak: f64,
    /// The share of ticks from which the limiter takes more than 1 dB, and the most that it takes from one.
    limited_share: f64,
    deepest_cut: f64,
}

/// The limiter's work is found by comparing with the same mix at a master volume that leaves it idle.
fn measure(name: &str, requests: &[Request], volumes: Volumes) -> Figures {
    let mix = render(requests, volumes);
    let master = LOW_VOLUME.master;
    let unlimited = render(requests, Volumes { master, ..volumes });
    let ticks = mix
        .chunks(SAMPLES_PER_TICK)
        .zip(unlimited.chunks(SAMPLES_PER_TICK));
    // In the first second, loops fade in from under the level at which kira mutes them.
    let mut gains: Vec<_> = ticks
        .skip(60)
        .map(|(ours, theirs)| decibels(mean_square(ours) / mean_square(theirs)))
        .collect();
    gains.sort_by(f64::total_cmp);
    let idle_gain = gains[gains.len() * 9 / 10];
    let limited_ticks = gains.partition_point(|gain| *gain < idle_gain - 1.0);
    let figures = Figures {
        lufs: lufs(&mix),
        true_peak: true_peak(&mix),
        limited_share: limited_ticks as f64 / gains.len() as f64,
        deepest_cut: idle_gain - gains[0],
    };
    println!(
        "{name}: RMS {:.1} dB, {figures:.4?}",
        decibels(mean_square(&mix))
    );
    if let Some(folder) = std::env::var_os("APSIS_MIXES") {
        let bytes: Vec<u8> = mix.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        std::fs::write(Path::new(&folder).join(format!("{name}.f32")), bytes).unwrap();
    }
    figures
}

fn check(name: &str, requests: &[Request]) {
    let usual = measure(name, requests, Volumes::default());
    let loudest = measure(&format!("{name}-loudest"), requests, FULL_VOLUME);
    assert!((-19.0..-16.0).contains(&usual.lufs), "{name}: {usual:?}");
    assert!(usual.true_peak < -1.0 && loudest.true_peak < -1.0, "{name}");
    assert!(
        usual.limited_share < 0.002 && usual.deepest_cut < 3.0,
        "{name}: {usual:?}"
    );
    assert!(
        loudest.limited_share < 0.015 && loudest.deepest_cut < 5.5,
        "{name}: {loudest:?}"
    );
}

#[test]
fn every_course_and_match_is_at_a_games_loudness_and_the_limiter_only_catches_peaks() {
    for name in [
        "turf",
        "ink-moon",
        "skyway",
        "stepping-stones",
        "playground",
        "toybox",
        "tutorial",
    ] {
        check(name, &play(&builtin::part(name).unwrap(), 12_000));
    }
    // The gym has no goal, so the autopilot stands there.
    check("gym", &play(&builtin::part("gym").unwrap(), 1800));
}

#[test]
fn so_are_the_expedition_and_its_boss_fight() {
    let requests = play(&builtin::part("expedition").unwrap(), 60_000);
    let boss = requests.iter().position(|request| request.music == "boss");
    let (planets, boss) = requests.split_at(boss.unwrap() / AMBIENCE_TICKS * AMBIENCE_TICKS);
    check("expedition", planets);
    check("boss", boss);
}

#[test]
fn each_slider_is_louder_all_the_way_up_and_any_saved_value_is_safe() {
    let level = |volumes| {
        let mut mixer = mixer(volumes);
        mixer.play(0.0, cue("menu", None), LISTENER);
        decibels(mean_square(&render_samples(&mut mixer, 0.1)))
    };
    let usual = Volumes::default();
    let with_master = |master| level(Volumes { master, ..usual });
    let with_effects = |effects| level(Volumes { effects, ..usual });
    let positions = [0.0, 0.1, 0.5, 0.8, 0.85, 0.9, 0.95, 1.0];
    for levels in [positions.map(with_master), positions.map(with_effects)] {
        assert!(levels.is_sorted_by(|a, b| a < b), "{levels:?}");
    }
    // As in release 0.1, half of a slider's position is a quarter of the amplitude.
    assert!((level(usual) - with_master(0.4) - 12.04).abs() < 0.05);
    assert_eq!(
        [-1.0, 50.0, f32::INFINITY, f32::NAN].map(with_master),
        [0.0, 1.0, 1.0, usual.master].map(with_master)
    );
}
