//! Lava that throws, vents, ice, storms and landmarks.

use crate::builtin;
use crate::fight_rig::Fight;
use crate::inland_water::LAKE;
use crate::planet_rig::{Walker, at, ball, bot_path, level_of};
use apsis_files::Scenario;
use apsis_lab::audit;
use apsis_params::Choice;
use apsis_sim::*;
use glam::{Vec2, Vec3};

const FROZEN_SEA: &str = "sea.level = 1\nlayer = [{ strength = 0.02 }]\n\
    climate = { on = true, equator = -10 }";
const STORM: &str =
    "storm = { on = true, calm = 2, warning = 2, lasts = 20, sight = 15, wind = 2 }";
/// A tick at which that storm blows its hardest.
const MID_STORM: u32 = 600;

/// An expedition over planets that are given as the rest of their tables.
fn expedition(seed: u32, planets: &[&str]) -> Rules {
    let mut text = format!(
        "seed = {seed}\nfeel.preset = 'explorer'\ncast.preset = 'scouts'\n\
         game.objective = 'expedition'\nplayer.character = 'scout'\nstaging.crash = 5\n"
    );
    for planet in planets {
        text += &format!("[[planet]]\n{planet}\n");
    }
    builtin::scenario(&text).rules(Default::default())
}

#[test]
fn a_sea_that_throws_burns_once_and_puts_a_fighter_on_the_shore() {
    let mut scenario = ball(&format!("sea = {{ harm = 20, throw = 3 }}\n{LAKE}"));
    scenario.replace_cast(builtin::part("scouts").unwrap());
    scenario.layout.player.character = "scout".to_owned();
    let level = level_of(&scenario);
    let mut fight = Fight::on(&scenario);
    fight.timeline.change(Change::Place {
        feet: level.planets()[0].surface_below(at(0.0, 0.0), 0.3),
        heading: Vec3::Y,
    });
    assert_eq!(fight.run(300, Intent::default()).hits(0), [10.0]);
    let body = fight.world().player().pawn.body;
    assert!(body.is_grounded() && level.harm_at(body.feet) == 0.0);
}

#[test]
fn a_frozen_sea_takes_its_slide_time_to_stop_on_and_none_without_the_key() {
    let ticks_to_stop = |ice: &str| {
        let scenario = ball(&format!("{FROZEN_SEA}\n{ice}"));
        let level = level_of(&scenario);
        let mut walker = Walker::new(&level, &scenario.feel, at(0.0, 0.0) * 1.1);
        for _ in 0..180 {
            walker.step(Intent::moving(Vec2::Y));
        }
        let is_still = |_: &u32| {
            walker.step(Intent::default());
            walker.body.ground_velocity == Vec3::ZERO
        };
        (1..600).find(is_still).unwrap()
    };
    assert!(ticks_to_stop("ice.slide = 1.5").abs_diff(90) <= 2);
    assert!(ticks_to_stop("") <= 7);
}

#[test]
fn a_storm_is_warned_of_shortens_sight_and_passes() {
    let level = level_of(&ball(STORM));
    let here = at(0.0, 0.0);
    let is_warned = |tick: u32| {
        level
            .weather_at(here, tick.into())
            .map(|it| it.phase.is_warning())
    };
    let warnings = [60, 180, MID_STORM, 25 * 60, 27 * 60].map(is_warned);
    assert_eq!(warnings, [None, Some(true), Some(false), None, Some(true)]);
    assert_eq!(level.visibility(here, 180), f32::INFINITY);
    assert_eq!(level.visibility(here, MID_STORM), 15.0);
    assert_eq!(level.visibility(here * 2.0, MID_STORM), f32::INFINITY);
}

#[test]
fn the_wind_carries_a_runner_at_its_speed_and_leaves_one_who_stands() {
    let feet_after_a_second = |storm: &str, intent: Intent| {
        let scenario = ball(storm);
        let level = level_of(&scenario);
        let mut body = Walker::new(&level, &scenario.feel, at(0.0, 0.0)).body;
        for tick in MID_STORM..MID_STORM + 60 {
            step_alone(&level, &scenario.feel, &mut body, intent, tick);
        }
        body.feet
    };
    let drift =
        |intent| feet_after_a_second(STORM, intent).distance(feet_after_a_second("", intent));
    assert!((drift(Intent::moving(Vec2::Y)) - 2.0).abs() < 0.1);
    assert_eq!(drift(Intent::default()), 0.0);
}

fn with_landmark(kind: LandmarkKind) -> Scenario {
    let mut scenario = ball("");
    scenario.layout.landmarks.push(Landmark {
        kind,
        position: at(0.0, 0.0),
        size: 20.0,
        ..Landmark::default()
    });
    scenario
}

#[test]
fn a_landmark_stops_a_runner_and_bots_go_round_it() {
    let scenario = with_landmark(LandmarkKind::Obelisk);
    let level = level_of(&scenario);
    let [from, middle, to] = [-20.0, 0.0, 20.0].map(|longitude| at(0.0, longitude));
    let mut walker = Walker::new(&level, &scenario.feel, from);
    walker.walk_to(middle);
    assert!(walker.distance_to(middle) > 3.0);
    let path = bot_path(&level, from, to);
    assert!(path.iter().all(|point| point.distance(middle) > 3.0));

    let mut moved = scenario.layout.clone();
    moved.landmarks[0].position = at(0.0, 180.0);
    let edited = level.edited(moved.into(), Default::default());
    let is_over =
        |point: Vec3| edited.cast_ray_at_objects(point * 2.0, -point.normalize(), 40.0, 0.0);
    assert!(is_over(middle).is_none() && is_over(-middle).is_some());
}

#[test]
fn every_landmark_is_about_as_tall_as_its_size_and_reaches_into_the_ground() {
    let mut kind = LandmarkKind::default();
    for index in 0..kind.options().len() {
        kind.choose(index);
        let bounds = kind.mesh().bounds();
        assert!(
            (0.75..1.1).contains(&bounds.maxs.y) && bounds.mins.y < -0.2,
            "{kind:?}"
        );
    }
}

#[test]
fn a_lava_planet_gets_its_landmarks_its_wreck_and_vents_that_throw_onto_safe_ground() {
    let red = "preset = 'ember'\ntheme = 'red'\nsea = { harm = 20, throw = 3 }\nvents = 10\n\
        landmark = [{ kind = 'chimney' }, { kind = 'claw' }, { kind = 'ring', size = 16 }]";
    for seed in 1..=3 {
        let rules = expedition(seed, &[red]);
        assert_eq!(audit(&rules), [""; 0]);
        let level = rules.level(0, None);
        let layout = level.layout();
        let [wreck, chimney] = [0, 1].map(|index| layout.landmarks[index].position);
        assert_eq!(layout.landmarks.len(), 4, "seed {seed}");
        assert!(wreck.distance(layout.player.start) < 22.0, "seed {seed}");
        let player = level.spawn(&rules.feel, None, 0);
        let bearing = player.turn_toward(wreck - player.feet).to_degrees();
        assert!(bearing.abs() < 45.0, "seed {seed}: {bearing}");
        assert!(chimney.distance(layout.teleporters[0].position) < 50.0);
        assert!(layout.springs.len() >= 5, "seed {seed}");
        for vent in &layout.springs {
            let mut body = level.place(&rules.feel, vent.position, Vec3::X, 0);
            for tick in 0..300 {
                assert!(
                    !step_alone(&level, &rules.feel, &mut body, Intent::default(), tick).is_lost
                );
            }
            assert!(
                body.feet.distance(vent.target) < 1.5,
                "seed {seed}: {vent:?}"
            );
        }
    }
}

#[test]
fn the_hive_is_seen_from_the_planet_before_and_its_queen_can_walk_out_of_its_mouth() {
    let planets = [
        "preset = 'meadow'\ntheme = 'green'",
        "preset = 'hive'\ntheme = 'hive'\nlandmark = [{ kind = 'hive', size = 40 }]",
    ];
    let rules = expedition(4, &planets);
    let level = rules.level(1, None);
    let layout = level.layout();
    let hive = &layout.landmarks[0];
    assert_eq!(&rules.stage(0).landmarks[0], hive);
    let top = hive.position + level.up(hive.position) * hive.size * 0.5;
    let toward_first = (layout.planets[0].center - top).normalize();
    assert!(
        level.planets()[1]
            .cast_ray(top, toward_first, 1e3)
            .is_none()
    );

    let queen = &layout.spawn_points[0];
    assert_eq!(queen.name, "queen");
    let throat = level.ground_ahead_of(hive, Landmark::HIVE_THROAT);
    let mut walker = Walker::new(&level, &rules.feel, throat);
    let ticks = walker.walk_to(queen.position).len();
    assert!(ticks < 200, "{ticks}");
    let mut others = layout.spawn_points.iter().skip(1);
    assert!(others.all(|other| other.position.distance(queen.position) > 12.0));
}

#[test]
fn a_hive_too_large_for_its_planet_shrinks_and_leaves_its_queen_outside() {
    let rules = expedition(
        1,
        &["preset = 'hive'\ntheme = 'hive'\nlandmark = [{ kind = 'hive', size = 200 }]"],
    );
    let timeline = Timeline::new(rules.into());
    let State {
        world,
        level,
        rules,
        ..
    } = timeline.now();
    assert_eq!(level.layout().landmarks[0].size, 42.5);
    let queen = &world.boss(&rules.cast).unwrap().pawn.body;
    assert!(!level.is_inside_landmark(queen.feet + queen.up, queen.up));
}
