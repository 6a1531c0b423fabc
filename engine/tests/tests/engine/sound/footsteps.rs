//! Which steps, strokes and landings are heard, and how they sound.

use super::meter::lufs;
use super::{LISTENER, assert_all_differ, cue, mixer, render_samples, sounds, spectrogram};
use crate::builtin::{self, scenario};
use crate::fight_rig::arena;
use apsis_audio::{Cue, Listener, Volumes};
use apsis_files::Scenario;
use apsis_present::Footsteps;
use apsis_sim::{Button, Intent, Timeline};
use glam::{Vec2, Vec3};
use std::collections::BTreeSet;
use std::sync::LazyLock;

static SOUNDS: LazyLock<Vec<&str>> = LazyLock::new(sounds);

/// The steps, strokes and landings that are heard at the player's feet, each with its tick.
fn listen(scenario: &Scenario, ticks: u32, intent: impl Fn(u32) -> Intent) -> Vec<(u32, Cue)> {
    let mut timeline = Timeline::new(scenario.rules(Default::default()).into());
    let mut footsteps = Footsteps::default();
    let mut heard = Vec::new();
    for tick in 0..ticks {
        let events = timeline.step(intent(tick));
        let listener = Listener {
            position: timeline.world().player().pawn.body.feet,
            right: Vec3::X,
        };
        for cue in footsteps.update(&events, timeline.now(), listener) {
            assert!(SOUNDS.contains(&cue.sound), "{} has no recipe", cue.sound);
            heard.push((tick, cue));
        }
    }
    heard
}

fn run(_: u32) -> Intent {
    Intent::moving(Vec2::Y)
}

fn names(heard: &[(u32, Cue)]) -> Vec<&'static str> {
    let names: BTreeSet<_> = heard.iter().map(|(_, cue)| cue.sound).collect();
    names.into_iter().collect()
}

/// The player starts two metres over a floor with these keys.
fn floor(keys: &str) -> Scenario {
    scenario(&format!(
        "feel.preset = 'space-jump'\nplayer.start = [0, 2, 0]\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [200, 1, 200]\n{keys}"
    ))
}

/// The player starts on top of a smooth planet with these keys.
fn ball(keys: &str) -> Scenario {
    scenario(&format!(
        "feel.preset = 'space-jump'\nplayer.start = [0, 42, 0]\n[[planet]]\nradius = 40\natmosphere.density = 0.3\n{keys}"
    ))
}

#[test]
fn a_box_sounds_like_its_surface() {
    for (keys, ground) in [
        ("surface = 'panel'", "panel"),
        ("surface = 'turf'", "grass"),
        ("surface = 'brick'", "stone"),
        ("surface = 'wood'", "wood"),
        ("surface = 'lattice'", "metal"),
        ("surface = 'glow'", "glass"),
        ("surface = 'rock'", "rock"),
        ("surface = 'sand'", "sand"),
        ("surface = 'snow'", "snow"),
        ("surface = 'wood'\nice = 0.5", "ice"),
    ] {
        let expected = ["land", "step"].map(|kind| format!("{kind}-{ground}"));
        assert_eq!(names(&listen(&floor(keys), 150, run)), expected);
    }
}

#[test]
fn a_planet_sounds_like_its_colour_and_its_sea_is_waded_or_swum() {
    for (color, step) in [
        ("#4fb552", "step-grass"),
        ("#f2dc9b", "step-sand"),
        ("#ffffff", "step-snow"),
        ("#7a7296", "step-rock"),
    ] {
        let planet = ball(&format!("color.stop = [{{ at = 0, color = '{color}' }}]"));
        assert_eq!(names(&listen(&planet, 150, run))[1..], [step]);
    }
    let heard_on = |preset: &str| {
        let keys = format!(
            "feel.preset = 'space-jump'\nplayer.start = [0, 90, 0]\n[[planet]]\npreset = '{preset}'"
        );
        let hop = |tick: u32| run(tick).holding(Button::Jump, tick.is_multiple_of(200));
        names(&listen(&scenario(&keys), 3000, hop))
    };
    let atoll = heard_on("atoll");
    assert!(
        atoll.contains(&"step-water") && atoll.contains(&"water-stroke"),
        "{atoll:?}"
    );
    let ember = heard_on("ember");
    assert!(
        ember.contains(&"step-lava") && !ember.contains(&"step-water"),
        "{ember:?}"
    );
}

#[test]
fn paint_is_heard_underfoot_and_a_diver_swims_in_it() {
    let mut turf: Scenario = builtin::part("turf").unwrap();
    turf.layout.spawn_points = Default::default();
    let heard = listen(&turf, 420, |tick| match tick {
        ..300 => run(tick).holding(Button::Fire, true),
        _ => Intent::moving(-Vec2::Y).holding(Button::Dive, true),
    });
    let heard = names(&heard);
    assert!(
        heard.contains(&"step-paint") && heard.contains(&"paint-stroke"),
        "{heard:?}"
    );
}

#[test]
fn a_runners_feet_alternate_evenly_and_vary_and_stop_with_him() {
    let intent = |tick| {
        if tick < 300 {
            run(tick)
        } else {
            Intent::default()
        }
    };
    let mut steps = listen(&floor(""), 420, intent);
    assert!(steps.iter().all(|(tick, _)| *tick < 330));
    steps.retain(|(tick, _)| (120..300).contains(tick));
    // At 6.5 m/s a pair of steps is 3.02 m long, so one takes 13.9 ticks.
    assert!(steps.len() >= 12);
    for three in steps.windows(3) {
        let [(tick, first), (next_tick, second), (_, third)] = three else {
            unreachable!()
        };
        assert!((13..=14).contains(&(next_tick - tick)));
        assert!(first.pan * second.pan < 0.0 && first.pitch != third.pitch);
        assert_eq!(first.pan > 0.0, first.pitch > second.pitch);
    }
}

#[test]
fn a_crowd_is_heard_in_space_and_is_no_busier_than_a_few() {
    let crowd: Vec<_> = (0..60)
        .map(|index| ("swarmling", 12.0 + 0.2 * index as f32))
        .collect();
    let mut steps = listen(&arena(&crowd), 120, |_| Intent::default());
    steps.retain(|(_, cue)| cue.sound.starts_with("step-") && cue.position.is_some());
    assert!(steps.iter().all(|(_, cue)| cue.volume < 0.6));
    // Three walkers take at most six steps a second each.
    assert!((6..=36).contains(&steps.len()), "{} steps", steps.len());
}

#[test]
fn the_steps_of_every_ground_differ_and_are_about_as_loud() {
    let mut heard = Vec::new();
    for sound in sounds()
        .into_iter()
        .filter(|name| name.starts_with("step-"))
    {
        let mut mixer = mixer(Volumes::default());
        let mut samples = Vec::new();
        for step in 0..10 {
            mixer.play(f64::from(step), cue(sound, None), LISTENER);
            samples.extend(render_samples(&mut mixer, 0.23));
        }
        let loudness = lufs(&samples);
        assert!(
            (-31.0..-26.0).contains(&loudness),
            "{sound} is at {loudness} LUFS"
        );
        heard.push((sound, spectrogram(&samples)));
    }
    assert_all_differ(&heard);
}
