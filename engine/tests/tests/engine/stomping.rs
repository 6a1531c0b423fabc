//! Stomping on the game's enemies.

use crate::builtin;
use crate::fight_rig::{Fight, arena, character};
use apsis_files::Scenario;
use apsis_lab::{History, Trajectory};
use apsis_sim::*;
use glam::Vec3;

/// A player 6 m over a harmless nest, with a feel that stomps for 10.
fn over_a_nest(player: &str, health: f32) -> Scenario {
    let mut scenario = arena(&[("nest", 0.0)]);
    scenario.feel = builtin::part("explorer").unwrap();
    scenario.feel.stomp.enabled = true;
    scenario.feel.stomp.damage = 10.0;
    scenario.layout.player.character = player.to_owned();
    scenario.layout.player.start = Vec3::Y * 6.0;
    let nest = character(&mut scenario, "nest");
    nest.health = health;
    nest.weapons = String::new();
    scenario
}

fn bounces(fight: &Fight) -> usize {
    let events = fight.events.iter();
    let bounces = events.filter(|event| event.kind == EventKind::MoveStarted(MoveKind::Stomp));
    bounces.count()
}

fn drop_again(fight: &mut Fight) {
    fight.timeline.change(Change::Place {
        feet: Vec3::Y * 6.0,
        heading: Vec3::NEG_Z,
    });
    fight.run(40, Intent::default());
}

#[test]
fn a_stomp_hurts_and_bounces_and_a_ground_pound_hurts_twice_as_much() {
    for player in ["scout", ""] {
        let mut fight = Fight::on(&over_a_nest(player, 100.0));
        fight.run(40, Intent::default());
        assert_eq!((fight.hits(1), bounces(&fight)), (vec![10.0], 1));

        let mut fight = Fight::on(&over_a_nest(player, 100.0));
        fight.run(1, Intent::default().holding(Button::Dive, true));
        fight.run(30, Intent::default());
        assert_eq!((fight.hits(1), bounces(&fight)), (vec![20.0], 1));
    }
}

#[test]
fn nobody_stomps_an_ally_or_without_the_move() {
    let edits: [fn(&mut Scenario); 2] = [
        |scenario| scenario.feel.stomp.enabled = false,
        |scenario| scenario.layout.spawn_points[0].team = Team::First,
    ];
    for edit in edits {
        let mut scenario = over_a_nest("scout", 100.0);
        edit(&mut scenario);
        let mut fight = Fight::on(&scenario);
        fight.run(60, Intent::default());
        assert!(fight.hits(1).is_empty() && bounces(&fight) == 0);
    }
}

#[test]
fn a_bot_stomps_on_the_player() {
    let mut scenario = over_a_nest("scout", 100.0);
    scenario.layout.player.start = Vec3::ZERO;
    character(&mut scenario, "scout").weapons = String::new();
    let bot = &mut scenario.layout.spawn_points[0];
    bot.name = "scout".to_owned();
    bot.position = Vec3::Y * 3.0;
    assert_eq!(
        Fight::on(&scenario).run(30, Intent::default()).hits(0),
        [10.0]
    );
}

#[test]
fn an_enemy_comes_back_only_for_an_unarmed_player_and_scores_once() {
    for (player, kills) in [("scout", 0), ("", 1)] {
        let mut fight = Fight::on(&over_a_nest(player, 10.0));
        let progress = &fight.run(200, Intent::default()).world().progress;
        assert_eq!((progress.kills, progress.score), (1, 125.0));
        // Being put somewhere starts the count afresh.
        drop_again(&mut fight);
        let progress = &fight.world().progress;
        assert_eq!((progress.kills, progress.score), (kills, 0.0));
    }
}

#[test]
fn a_marked_enemy_that_comes_back_leaves_the_gates_open() {
    let mut scenario = over_a_nest("", 2.0);
    scenario.layout.spawn_points[0].marked = true;
    scenario.layout.game.respawning = apsis_params::OrUsual(Some(RespawnRule::Never));
    let mut fight = Fight::on(&scenario);
    assert!(fight.world().has_marked());
    let world = fight.run(200, Intent::default()).world();
    assert!(world.actor(1).unwrap().is_up() && !world.has_marked());
}

#[test]
fn enemies_leave_an_unarmed_player_alone() {
    let mut scenario = arena(&[("trooper", 5.0), ("swarmling", 3.0)]);
    scenario.feel.stomp.enabled = true;
    scenario.layout.player.character = String::new();
    let mut fight = Fight::on(&scenario);
    let before = fight.world().actor(2).unwrap().pawn.body.feet;
    fight.run(300, Intent::default());
    assert!(fight.volleys(1).is_empty() && fight.volleys(2).is_empty());
    assert_eq!(fight.world().actor(2).unwrap().pawn.body.feet, before);
}

#[test]
fn what_if_and_the_collision_samples_see_each_stomp() {
    // It falls to the second stomp, so the third fall reaches the floor.
    let mut fight = Fight::on(&over_a_nest("", 20.0));
    fight.run(150, Intent::default());
    assert_eq!(bounces(&fight), 2);
    let timeline = &mut fight.timeline;
    let mut history = History::default();
    history.sync(timeline);
    let samples = history.samples().iter();
    assert_eq!(samples.filter(|sample| sample.has_stomped).count(), 2);

    timeline.seek(0);
    let rules = timeline.now().rules.clone();
    assert_eq!(
        Trajectory::under_rules(timeline, &rules).path(),
        Trajectory::taped(timeline).path()
    );
}
