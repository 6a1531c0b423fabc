//! Paint underfoot and on walls, the three weapons, and whole matches.

use crate::builtin;
use crate::fight_rig::{Fight, arena, fire, firing_range};
use apsis_files::Scenario;
use apsis_lab::{Autopilot, play_through};
use apsis_sim::*;
use apsis_tests::{ARENAS, MatchFigures};
use glam::{Vec2, Vec3, vec3};
use rayon::prelude::*;

fn turf() -> Scenario {
    builtin::part("turf").unwrap()
}

/// Two painters on a floor, of whom the second stands still.
fn duel() -> Scenario {
    let mut scenario = arena(&[("scout", 6.0)]);
    scenario.replace_cast(builtin::part("painters").unwrap());
    scenario.layout.game.take_over = true;
    scenario
}

#[test]
fn own_paint_is_fast_to_dive_in_and_refills_the_tank_and_enemy_paint_drags() {
    let mut fight = Fight::on(&duel());
    let dive = Intent::moving(Vec2::Y).holding(Button::Dive, false);
    let ink = |fight: &Fight| fight.world().player().fighter.as_ref().unwrap().ink;
    let bare = Fight::on(&duel()).run(30, dive).speed();
    fight.run(
        1,
        Intent {
            turn: std::f32::consts::PI,
            ..Intent::default()
        },
    );
    for tick in 0..520_u16 {
        fight.run(
            1,
            Intent {
                aim: vec3(0.0, 0.0, 0.5 + f32::from(tick % 130) / 6.0),
                ..fire()
            },
        );
    }
    assert!(
        ink(&fight) < 0.02
            && fight
                .events
                .iter()
                .filter(|event| matches!(event.kind, EventKind::Fired { .. }))
                .count()
                .abs_diff(100)
                <= 1
    );
    fight.run(60, Intent::default()).events.clear();
    assert!(
        (fight.run(60, dive.holding(Button::Fire, false)).speed() / bare - 2.0).abs() < 0.01
            && ink(&fight) > 0.66
    );
    assert!(
        !fight
            .events
            .iter()
            .any(|event| matches!(event.kind, EventKind::Fired { .. }))
    );

    fight.run(1, Intent::default().holding(Button::Next, true));
    fight.timeline.change(Change::Place {
        feet: Vec3::Z * 2.0,
        heading: Vec3::Z,
    });
    assert!(
        fight.world().player().team == Team::Second
            && (fight.run(30, dive).speed() / bare - 0.67).abs() < 0.01
    );
}

#[test]
fn five_hits_burst_a_painter_into_the_attackers_paint_and_they_come_back_at_their_base() {
    let mut scenario = duel();
    scenario.layout.game.objective = Objective::Turf;
    scenario.layout.game.countdown = 0.0;
    scenario.cast.weapons[0].splat = 0.0;
    scenario.layout.bases.push(Base {
        team: Team::First,
        position: Vec3::X * 60.0,
        facing: 0.0,
        ..Base::default()
    });
    let mut fight = Fight::on(&scenario);
    assert!((0..900).any(|_| fight.run(1, Intent::default()).world().player().is_down()));
    assert_eq!(
        fight
            .events
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Hurt { .. }))
            .count(),
        5
    );
    let State { world, level, .. } = fight.timeline.now();
    assert_eq!(
        (
            world
                .paint
                .owner_at(level, Solid::Block(0), world.player().pawn.body.feet, 0.0),
            &world.progress.death_causes[..]
        ),
        (Some(Team::Second), &["painter".to_owned()][..])
    );
    let player = fight.run(182, Intent::default()).world().player();
    assert!(player.is_up() && player.pawn.body.feet.distance(Vec3::X * 60.0) < 2.0);
}

#[test]
fn over_twenty_matches_both_teams_win_half_the_arena_is_painted_and_no_bot_is_stuck() {
    let play = |seed: u32| {
        let mut scenario = turf();
        scenario.layout.seed = seed;
        scenario.layout.difficulty =
            [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard][seed as usize % 3];
        play_through(scenario.rules(Default::default()).into(), None, 20_000)
    };
    let matches: Vec<_> = (0..20).into_par_iter().map(play).collect();
    assert!(
        (3..=17).contains(
            &matches
                .iter()
                .filter(|game| game.progress.outcome == Outcome::Won)
                .count()
        )
    );
    for game in matches {
        assert!(
            game.coverage[0] + game.coverage[1] > 0.5
                && game.stuck.is_none()
                && game.progress.clock == 183 * 60,
            "{game:?}"
        );
    }
}

#[test]
fn better_bots_paint_more_and_bots_fight_dive_and_jump() {
    let mut scenario = turf();
    scenario.layout.difficulty = Difficulty::Easy;
    scenario.layout.game.time = 90.0;
    for spawn_point in scenario
        .layout
        .spawn_points
        .iter_mut()
        .filter(|spawn_point| spawn_point.team == Team::Second)
    {
        spawn_point.skill = Skill::Hard;
    }
    let mut fight = Fight::on(&scenario);
    let mut autopilot = Autopilot::default();
    while fight.world().progress.outcome == Outcome::Running {
        fight.run(1, autopilot.intent(fight.timeline.now()));
    }
    let [easy, hard] = *fight.timeline.coverage().last().unwrap();
    assert!(hard > easy + 0.05, "{easy} {hard}");
    let every_bot_did = |is_wanted: fn(EventKind) -> bool| {
        (1..6).all(|id| {
            fight
                .events
                .iter()
                .any(|event| event.actor == id && is_wanted(event.kind))
        })
    };
    assert!(
        every_bot_did(|kind| kind == EventKind::MoveStarted(MoveKind::Dive))
            && every_bot_did(|kind| matches!(kind, EventKind::Hurt { .. }))
    );
    assert!(
        fight
            .events
            .iter()
            .any(|event| event.kind == EventKind::Jumped)
    );
}

#[test]
fn renaming_everyone_leaves_a_match_as_it_is() {
    let mut scenario = turf();
    let mut fight = Fight::on(&scenario);
    let before = fight.run(400, Intent::default()).world().clone();
    let old = std::mem::replace(&mut scenario.cast.characters[0].name, "hero".to_owned());
    scenario.rename_character_references(&old, "hero");
    fight
        .timeline
        .change(Change::Edit(scenario.rules(Default::default()).into()));
    let ids = |world: &World| {
        world
            .actors
            .iter()
            .map(|actor| actor.id)
            .collect::<Vec<_>>()
    };
    assert!(
        fight.world().paint == before.paint
            && ids(fight.world()) == ids(&before)
            && !before.paint.tiles.is_empty()
    );
}

/// The heights of a painter's feet, who paints a wall of 6 m up to `paint_top`, and then dives at it.
fn swim_at_a_wall(wall_speed: f32, paint_top: u8) -> Vec<f32> {
    let mut scenario = arena(&[]);
    scenario.replace_cast(builtin::part("painters").unwrap());
    scenario.cast.ink.wall_speed = wall_speed;
    scenario.cast.weapons[0].scatter = 0.0;
    scenario.layout.blocks.push(Block {
        center: vec3(0.0, 3.0, -23.0),
        size: vec3(10.0, 6.0, 40.0),
        paintable: true,
        ..Block::default()
    });
    let mut fight = Fight::on(&scenario);
    for height in 0..paint_top {
        let aim = vec3(0.0, f32::from(height) + 0.1, 3.0);
        fight.fire_once(Intent { aim, ..fire() });
    }
    let dive = Intent::moving(Vec2::Y).holding(Button::Dive, false);
    let mut step = |_| fight.run(1, dive).world().player().pawn.body.feet.y;
    (0..150).map(&mut step).collect()
}

#[test]
fn a_diver_swims_up_its_paint_leaps_over_the_top_and_drops_where_the_paint_ends() {
    let highest = |heights: &[f32]| heights.iter().copied().fold(0.0, f32::max);
    let over = swim_at_a_wall(9.0, 6);
    assert!((6.5..7.0).contains(&highest(&over)) && (over[149] - 6.0).abs() < 0.05);
    let ticks_on_the_way = over.iter().filter(|y| (1.0..4.0).contains(*y)).count();
    assert!(ticks_on_the_way.abs_diff(20) <= 1, "3 m at 9 m/s");

    let short = swim_at_a_wall(9.0, 2);
    let top = highest(&short);
    let mut afterward = short.iter().skip_while(|y| **y < top);
    assert!(
        (1.0..3.2).contains(&top) && afterward.any(|y| *y < top - 0.5),
        "{top}"
    );

    assert!(highest(&swim_at_a_wall(0.0, 6)) < 0.05);
    assert!(highest(&swim_at_a_wall(9.0, 0)) < 0.05);
}

#[test]
fn a_charger_fires_when_it_is_let_go_and_an_early_shot_is_short_and_weak() {
    let painters: Cast = builtin::part("painters").unwrap();
    let charger = &painters.weapons[painters.weapon("charger").unwrap()];
    let shoot = |distance: f32, held_ticks: u32| {
        let mut scenario = firing_range(&[distance], 1e5);
        let name = scenario.cast.weapons[0].name.clone();
        scenario.cast.weapons[0] = Weapon {
            name,
            ..charger.clone()
        };
        let mut fight = Fight::on(&scenario);
        assert!(fight.run(held_ticks, fire()).volleys(0).is_empty());
        assert_eq!(fight.run(60, Intent::default()).volleys(0).len(), 1);
        fight
    };
    let full = shoot(26.0, 200);
    assert_eq!(full.hits(1), [charger.damage]);
    let State { world, level, .. } = full.timeline.now();
    for metres in 2..25_u8 {
        let point = Vec3::NEG_Z * f32::from(metres);
        let owner = world.paint.owner_at(level, Solid::Block(0), point, 0.0);
        assert_eq!(owner, Some(Team::First), "at {metres} m");
    }
    assert!(shoot(26.0, 1).hits(1).is_empty());
    assert!(shoot(5.0, 1).hits(1)[0] < 0.15 * charger.damage);
}

#[test]
fn only_a_match_offers_weapons_and_the_choice_is_no_edit() {
    let Scenario { cast, layout, .. } = turf();
    let choices = cast.weapon_choices(&layout);
    let names: Vec<_> = choices.iter().map(|(_, weapon)| &weapon.name).collect();
    assert_eq!(names, ["paint gun", "bucket", "charger"]);
    let mut other = layout.clone();
    other.player.character = "sniper".to_owned();
    assert!(cast.is_same_but_for_weapon(&layout, &other));
    other.game.time = 10.0;
    assert!(!cast.is_same_but_for_weapon(&layout, &other));
    other.game.objective = Objective::Course;
    assert!(cast.weapon_choices(&other).is_empty());
}

#[test]
fn in_every_arena_both_teams_win_and_bots_use_every_weapon_and_the_walls() {
    for name in ARENAS {
        let play = |seed| {
            let mut scenario: Scenario = builtin::part(name).unwrap();
            scenario.layout.seed = seed;
            scenario.layout.game.time = 60.0;
            let rules = scenario.rules(Default::default()).into();
            assert_eq!(
                play_through(rules, None, 4000).stuck,
                None,
                "{name}, {seed}"
            );
            MatchFigures::measure(&scenario)
        };
        let matches: Vec<_> = (0..10).into_par_iter().map(play).collect();
        let wins = matches.iter().filter(|game| game.is_won).count();
        assert!((1..10).contains(&wins), "{name}: {wins}");
        let has_walls = name != "ink-moon";
        let mut distances = Vec::new();
        for weapon in ["bucket", "paint gun", "charger"] {
            let all = || matches.iter().filter_map(|game| game.weapons.get(weapon));
            let splats: u32 = all().map(|figures| figures.splats).sum();
            let swims: u32 = all().map(|figures| figures.wall_swims).sum();
            assert!(splats >= 10 && (swims > 0) == has_walls, "{name}: {weapon}");
            distances
                .push(all().map(|figures| figures.splat_distance).sum::<f32>() / splats as f32);
        }
        assert!(distances.is_sorted(), "{name}: {distances:?}");
        let high_ground: f32 = matches.iter().map(|game| game.high_ground_painted).sum();
        assert!(
            !has_walls || high_ground / 10.0 > 0.4,
            "{name}: {high_ground}"
        );
    }
}

#[test]
fn every_box_of_an_arena_has_a_twin_half_a_turn_round_the_middle() {
    for name in ["turf", "high-gardens", "freighter"] {
        let scenario: Scenario = builtin::part(name).unwrap();
        let blocks = &scenario.layout.blocks;
        for block in blocks {
            let is_twin = |other: &Block| {
                other.center == block.center * vec3(-1.0, 1.0, -1.0)
                    && (other.size, other.shape) == (block.size, block.shape)
                    && other.takes_paint() == block.takes_paint()
            };
            assert!(blocks.iter().any(is_twin), "{name}: {}", block.name);
        }
    }
}
