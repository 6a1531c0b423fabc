//! Each gun and power-up of the built-in casts, by its effect.

mod presentation;

use crate::builtin;
use crate::fight_rig::{Fight, arena, character, fight_with_pickups, fire, firing_range};
use apsis_present::{CameraRig, InterpolatedState, LookOffset, SceneBuilder};
use apsis_sim::*;
use glam::{Vec2, vec3};

#[test]
fn each_gun_hits_as_often_and_as_hard_as_it_says() {
    for (gun, hits, period) in [
        ("pistol", vec![5.0], 21),
        ("shotgun", vec![5.0; 3], 39),
        ("repeater", vec![3.0; 4], 30),
        ("minigun", vec![1.5], 6),
    ] {
        let mut fight = fight_with_pickups(firing_range(&[6.0], 1e5), &[gun]);
        assert_eq!(fight.fire_once(fire()).hits(1), hits, "{gun}");
        assert_eq!(
            fight
                .run(10 * period, fire())
                .run(60, Intent::default())
                .hits(1)
                .len(),
            11 * hits.len(),
            "{gun}"
        );

        // The table's time to kill is that of the volley that does it.
        let mut duel = fight_with_pickups(firing_range(&[4.0], 40.0), &[gun]);
        let start = duel.world().tick;
        let weapon = arena(&[])
            .cast
            .weapons
            .into_iter()
            .find(|weapon| weapon.name == gun)
            .unwrap();
        let killed = duel
            .run(400, fire())
            .events
            .iter()
            .find(|event| matches!(event.kind, EventKind::Killed { .. }))
            .unwrap()
            .tick;
        assert!(
            (0.0..0.13).contains(&(seconds(killed - start) - weapon.time_to_kill(40.0).unwrap())),
            "{gun}"
        );
    }
    assert!(
        fight_with_pickups(firing_range(&[24.0], 1e5), &["shotgun"])
            .fire_once(fire())
            .hits(1)
            .is_empty()
    );
    assert_eq!(
        fight_with_pickups(firing_range(&[24.0], 1e5), &[])
            .fire_once(fire())
            .hits(1)
            .len(),
        1
    );
    let speed_while_firing = |gun| {
        fight_with_pickups(arena(&[]), &[gun])
            .run(
                40,
                Intent {
                    movement: Vec2::X,
                    ..fire()
                },
            )
            .speed()
    };
    assert!((speed_while_firing("minigun") / speed_while_firing("repeater") - 0.7).abs() < 0.01);
}

#[test]
fn two_guns_are_carried_and_a_third_takes_the_place_of_the_equipped_one() {
    let mut fight = fight_with_pickups(arena(&[]), &["shotgun", "minigun"]);
    for _ in 0..3 {
        fight
            .fire_once(fire())
            .run(1, Intent::default().holding(Button::Swap, true));
    }
    assert_eq!(
        fight
            .volleys(0)
            .iter()
            .map(|volley| volley.weapon)
            .collect::<Vec<_>>(),
        ["minigun", "pistol", "minigun"]
    );
}

#[test]
fn a_fast_shot_hits_a_small_target_once_and_never_its_shooter_or_a_friend() {
    for step in 0..20_u8 {
        let mut scenario = firing_range(&[5.0, 10.0 + 0.1 * f32::from(step)], 1e5);
        scenario.cast.weapons[0].speed = 120.0;
        scenario.cast.weapons[0].radius = 0.1;
        character(&mut scenario, "nest").width = 1.0;
        scenario.layout.spawn_points[0].team = Team::First;
        let mut fight = Fight::on(&scenario);
        fight.fire_once(fire());
        assert_eq!([0, 1, 2].map(|id| fight.hits(id).len()), [0, 0, 1]);
    }
}

#[test]
fn a_falling_shot_goes_where_it_is_aimed() {
    for aim in [
        vec3(0.0, 0.0, 5.0),
        vec3(4.0, 0.0, 14.0),
        vec3(-6.0, 0.0, 22.0),
    ] {
        let mut scenario = arena(&[]);
        scenario.replace_cast(builtin::part("painters").unwrap());
        scenario.cast.weapons[0].scatter = 0.0;
        scenario.cast.weapons[0].range = 45.0;
        let mut fight = Fight::on(&scenario);
        let impact = fight
            .fire_once(Intent { aim, ..fire() })
            .events
            .iter()
            .find(|event| matches!(event.kind, EventKind::Impact { .. }))
            .unwrap();
        assert!(
            impact.position.distance(aim * vec3(1.0, 1.0, -1.0)) < 0.2,
            "{impact:?}"
        );
    }
}

#[test]
fn power_ups_change_health_damage_and_speed_and_stack() {
    let cases: [(&[&str], _, _); 6] = [
        (&["Armour"], 150.0, 5.0),
        (&["Armour"; 2], 200.0, 5.0),
        (&["Hot rounds"], 100.0, 6.5),
        (&["Glass cannon"], 50.0, 10.0),
        (&["Leech"], 70.0, 5.0),
        (&["Glass cannon", "Hot rounds", "Armour"], 75.0, 13.0),
    ];
    for (items, health, damage) in cases {
        let mut fight = fight_with_pickups(firing_range(&[6.0], 1e5), items);
        assert!(
            (fight.player().health - health).abs() < 1e-3
                && (fight.fire_once(fire()).hits(1)[0] - damage).abs() < 1e-3,
            "{items:?}"
        );
    }
    for (ticks, intent) in [
        (40, Intent::moving(Vec2::Y)),
        (3, Intent::moving(Vec2::Y).holding(Button::Dash, true)),
    ] {
        let speed_with = |items| {
            fight_with_pickups(arena(&[]), items)
                .run(ticks, intent)
                .speed()
        };
        let plain = speed_with(&[]);
        let light = speed_with(&["Light feet"]);
        assert!((light / plain - 1.3).abs() < 0.01);
    }
}

#[test]
fn a_leech_heals_by_killing_and_a_chain_burst_spreads_a_kill() {
    let mut fight = fight_with_pickups(arena(&[("flamer", 6.0)]), &["Leech"]);
    fight.run(70, Intent::default()).run(200, fire());
    assert!(
        fight.world().progress.kills == 1
            && (fight.player().health - (70.0 - fight.hits(0).iter().sum::<f32>() + 4.0)).abs()
                < 1e-3
    );
    let kills = |items| {
        let mut scenario = firing_range(&[6.0, 12.0, 18.0], 5.0);
        for spawn_point in scenario.layout.spawn_points.iter_mut() {
            spawn_point.facing = 0.0;
        }
        character(&mut scenario, "nest").sight = 0.0;
        fight_with_pickups(scenario, items)
            .fire_once(fire())
            .world()
            .progress
            .kills
    };
    assert_eq!([kills(&[]), kills(&["Chain burst"])], [1, 3]);
}

#[test]
fn dutch_courage_halves_each_hit_after_the_first_and_ice_slows_and_both_show() {
    let scenario = arena(&[("ice trooper", 9.0)]);
    let mut fight = fight_with_pickups(scenario.clone(), &["Dutch courage"]);
    assert_eq!(
        fight.run(260, Intent::default()).hits(0)[..3],
        [5.0, 2.5, 2.5]
    );
    let interpolated = InterpolatedState::new(&fight.timeline, 1.0);
    let camera = CameraRig::new(false).update(&interpolated, LookOffset::default(), 1.5, 0.016);
    let scene = SceneBuilder::new(
        interpolated,
        &builtin::mesh_library(),
        &scenario.look,
        camera,
        None,
    )
    .scene;
    assert!(scene.frost == 1.0 && scene.drunk == 1.0);
    fight.run(1, Intent::default());
    let speed_factor = fight.world().player().pawn.body.modifiers.speed();
    assert!((speed_factor / 0.7 - 1.0).abs() < 0.35);
    assert_eq!(fight.player().slowdown.speed_factor, 0.7);
    let mut unhurt = Fight::on(&arena(&[]));
    assert!(
        fight.run(20, Intent::moving(Vec2::X)).speed()
            < 0.71 * unhurt.run(20, Intent::moving(Vec2::X)).speed()
    );
}

#[test]
fn another_cast_arms_the_player_and_keeps_the_placed_characters() {
    let mut scenario = arena(&[("scout", 10.0)]);
    let mut fight = Fight::on(&scenario);
    fight.run(5, Intent::default());
    scenario.replace_cast(builtin::part("painters").unwrap());
    let rules = scenario.rules(Default::default());
    fight.timeline.change(Change::Edit(rules.into()));
    let actors = fight.world().actors.iter();
    let names: Vec<_> = actors
        .map(|actor| Some(actor.character(&scenario.cast)?.name.as_str()))
        .collect();
    assert_eq!(names, [Some("painter"); 2]);
}
