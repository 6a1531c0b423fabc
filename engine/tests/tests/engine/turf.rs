//! Paint underfoot, and whole matches.

use crate::builtin;
use crate::fight_rig::{Fight, arena, fire};
use apsis_files::Scenario;
use apsis_lab::{Autopilot, play_through};
use apsis_sim::*;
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
