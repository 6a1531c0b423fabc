//! What each place sounds like, and how the mixer plays that.

use super::meter::{decibels, lufs, mean_square};
use super::{has_no_click, mixer, peak, render_samples, settle};
use crate::builtin::{self, PRESETS, scenario};
use apsis_audio::{Ambience, Volumes};
use apsis_files::Scenario;
use apsis_planet::{Planet, fibonacci_sphere};
use apsis_present::ambience;
use apsis_sim::Timeline;
use glam::Vec3;
use std::collections::BTreeMap;

/// By the name of the layer.
type MeanGains = BTreeMap<&'static str, f32>;

fn gain(ambience: &Ambience, layer: &str) -> f32 {
    let mut layers = ambience.layers.iter();
    layers
        .find(|(name, _)| *name == layer)
        .map_or(0.0, |(_, gain)| *gain)
}

fn planet(preset: &str, keys: &str) -> Scenario {
    scenario(&format!("[[planet]]\npreset = '{preset}'\n{keys}"))
}

/// What is heard at a height over places all round a planet, each with the sine of the sun's elevation.
fn all_round(scenario: &Scenario, height: f32) -> Vec<(f32, Ambience)> {
    let timeline = Timeline::new(scenario.rules(Default::default()).into());
    let state = timeline.now();
    let planet = &state.level.planets()[0];
    let mut heard = Vec::new();
    for up in fibonacci_sphere(60) {
        let point = planet.surface_below(planet.center + up, 0.0) + up * height;
        let sun = up.dot(scenario.look.light.toward_sun());
        heard.push((sun, ambience(state, &scenario.look, point)));
    }
    heard
}

/// The mean gain of each layer on a planet's ground.
fn average(scenario: &Scenario) -> MeanGains {
    let heard = all_round(scenario, 2.0);
    let mut means = BTreeMap::new();
    for (name, gain) in heard.iter().flat_map(|(_, ambience)| &ambience.layers) {
        *means.entry(*name).or_default() += gain / heard.len() as f32;
    }
    means
}

#[test]
fn each_planet_is_heard_as_what_it_is() {
    for (preset, keys, heard, unheard) in [
        (
            "meadow",
            "",
            "breeze birds insects",
            "lava acid drone vacuum",
        ),
        ("dune", "", "desert-wind", "birds surf lapping"),
        ("glacier", "", "icy-howl chimes", "lava desert-wind"),
        (
            "ember",
            "",
            "lava hollow-wind",
            "birds insects surf lapping acid",
        ),
        ("vitriol", "", "acid", "birds surf lapping"),
        (
            "hive",
            "theme = 'hive'",
            "drone acid",
            "breeze birds insects",
        ),
        ("atoll", "", "surf", "lava acid icy-howl"),
        ("luna", "", "vacuum", "hollow-wind open-sky"),
    ] {
        let means = average(&planet(preset, keys));
        let mean = |layer| means.get(layer).copied().unwrap_or(0.0);
        assert!(
            heard.split(' ').all(|layer| mean(layer) > 0.25),
            "{preset}: {means:.2?}"
        );
        assert!(
            unheard.split(' ').all(|layer| mean(layer) < 0.05),
            "{preset}: {means:.2?}"
        );
    }
}

#[test]
fn no_two_planets_with_air_sound_alike_and_every_layer_has_a_recipe() {
    let recipes = builtin::recipes();
    let mut heard: Vec<(&str, MeanGains)> = Vec::new();
    for name in PRESETS.keys() {
        if builtin::part::<Planet>(name).is_none_or(|planet| planet.atmosphere.density == 0.0) {
            continue;
        }
        let means = average(&planet(name, ""));
        assert!(
            means
                .keys()
                .all(|layer| recipes.ambience.contains_key(*layer))
        );
        for (other, theirs) in &heard {
            let differs = |layer: &String| {
                let [ours, theirs] =
                    [&means, theirs].map(|means| *means.get(&**layer).unwrap_or(&0.0));
                (ours - theirs).abs() > 0.1
            };
            assert!(
                recipes.ambience.keys().any(differs),
                "{name} is like {other}"
            );
        }
        heard.push((name, means));
    }
    assert!(heard.len() > 10);
}

#[test]
fn birds_sing_by_day_and_height_leaves_the_sky_and_then_nothing() {
    let meadow = planet("meadow", "");
    let ground = all_round(&meadow, 2.0);
    let mut night = ground.iter().filter(|(sun, _)| *sun < -0.2);
    assert!(night.clone().all(|(_, heard)| gain(heard, "birds") == 0.0));
    assert!(night.any(|(_, heard)| gain(heard, "insects") > 0.8));
    for (_, heard) in all_round(&meadow, 46.0) {
        assert!(
            gain(&heard, "open-sky") > 0.0 && gain(&heard, "breeze") == 0.0,
            "{heard:?}"
        );
    }
    for (_, heard) in all_round(&meadow, 500.0) {
        assert_eq!(heard.layers, [("vacuum", 1.0)]);
    }
}

#[test]
fn a_flat_level_has_the_open_sky_and_its_water_while_that_is_near() {
    let turf: Scenario = builtin::part("turf").unwrap();
    let timeline = Timeline::new(turf.rules(Default::default()).into());
    let [low, high] = [3.0, 80.0].map(|y| ambience(timeline.now(), &turf.look, Vec3::Y * y));
    assert!(gain(&low, "lapping") > 0.9 && gain(&low, "open-sky") > 0.5);
    assert_eq!(high.layers, [("open-sky", 1.0)]);
}

#[test]
fn odd_planets_and_places_give_finite_gains() {
    for keys in ["radius = 2", "sea.level = 1", "atmosphere.density = 5"] {
        let scenario = planet("terra", keys);
        for height in [-2.0, 0.0, 1e9] {
            for (_, heard) in all_round(&scenario, height) {
                assert!(
                    heard
                        .layers
                        .iter()
                        .all(|(_, gain)| (0.0..1.01).contains(gain))
                );
                assert!(heard.transpose.abs() < 4.0);
            }
        }
    }
}

#[test]
fn every_layer_loops_without_a_click_and_lies_under_the_music() {
    for (name, texture) in &builtin::recipes().ambience {
        let frames = texture.render();
        let stereo: Vec<_> = frames
            .iter()
            .flat_map(|frame| [frame.left, frame.right])
            .collect();
        let expected = if name == "vacuum" {
            -45.0..-38.0
        } else {
            -36.0..-25.0
        };
        assert!(
            expected.contains(&lufs(&stereo)),
            "{name} is at {} LUFS",
            lufs(&stereo)
        );
        let twice: Vec<_> = stereo.iter().chain(&stereo).step_by(2).copied().collect();
        assert!(has_no_click(&twice, frames.len()), "{name}");
    }
}

fn only(layer: &'static str) -> Ambience {
    Ambience {
        layers: vec![(layer, 1.0)],
        transpose: 0.0,
    }
}

#[test]
fn ambience_cross_fades_with_no_hole_and_fades_to_silence() {
    let volumes = Volumes::default();
    let mut mixer = mixer(volumes);
    let mut hear = |ambience: &Ambience| {
        settle(&mut mixer, volumes, None, ambience);
        render_samples(&mut mixer, 2.0)
    };
    let tenths = |samples: &[f32]| -> Vec<f64> {
        let tenths = samples.chunks(samples.len() / 20);
        tenths.map(|tenth| decibels(mean_square(tenth))).collect()
    };
    let start = tenths(&hear(&only("open-sky")));
    assert!(start[0] < start[19] - 15.0, "{start:.0?}");
    let change = tenths(&hear(&only("icy-howl")));
    assert!(
        change.iter().all(|level| (-37.0..-24.0).contains(level)),
        "{change:.0?}"
    );
    let end = hear(&Ambience::default());
    assert!(tenths(&end)[0] > -37.0 && peak(&end[end.len() * 6 / 10..]) == 0.0);
}

#[test]
fn ambience_follows_the_effects_volume_and_not_the_musics() {
    let level = |effects, music| {
        let volumes = Volumes {
            effects,
            music,
            ..Volumes::default()
        };
        let mut mixer = mixer(volumes);
        settle(&mut mixer, volumes, None, &only("lapping"));
        decibels(mean_square(&render_samples(&mut mixer, 2.0)))
    };
    assert!((level(0.8, 1.0) - level(0.4, 1.0) - 12.04).abs() < 0.05);
    assert_eq!(level(0.8, 1.0), level(0.8, 0.0));
    assert_eq!(level(0.0, 1.0), f64::NEG_INFINITY);
}
