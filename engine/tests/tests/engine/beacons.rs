//! Lighting beacons, in a level that is built by hand.

use crate::fight_rig::{Fight, arena, character, count, fire};
use apsis_files::Scenario;
use apsis_lab::play_through;
use apsis_sim::*;
use glam::{Vec2, Vec3};

/// A beacon at the player's feet, and a teleporter that it keeps shut.
fn at_a_beacon(beacon: Beacon) -> Scenario {
    let mut scenario = arena(&[]);
    scenario.layout.beacons.push(beacon);
    scenario.layout.teleporters.push(Teleporter {
        position: Vec3::X * 30.0,
        to: Vec3::X * 60.0,
        ..Teleporter::default()
    });
    scenario
}

fn held(time: f32) -> Beacon {
    Beacon {
        task: BeaconTask::Hold,
        time,
        ..Beacon::default()
    }
}

fn painted(radius: f32) -> Beacon {
    Beacon {
        task: BeaconTask::Paint,
        radius,
        ..Beacon::default()
    }
}

fn go_to(fight: &mut Fight, feet: Vec3, ticks: u32) {
    let heading = Vec3::NEG_Z;
    fight.timeline.change(Change::Place { feet, heading });
    fight.run(ticks, Intent::default());
}

#[test]
fn a_held_beacon_counts_only_time_in_its_ring_and_then_opens_the_teleporter() {
    let mut fight = Fight::on(&at_a_beacon(held(4.0)));
    fight.run(60, Intent::default());
    go_to(&mut fight, Vec3::X * 30.0, 120);
    assert!((fight.world().beacons.get(0).completion - 0.25).abs() < 1e-3);
    assert_eq!(count(&fight, EventKind::Teleported), 0);

    go_to(&mut fight, Vec3::X * 7.0, 178);
    assert_eq!(count(&fight, EventKind::BeaconLit), 0);
    fight.run(4, Intent::default());
    assert_eq!(count(&fight, EventKind::BeaconLit), 1);
    assert_eq!(count(&fight, EventKind::GatesOpened), 1);

    go_to(&mut fight, Vec3::X * 26.0, 1);
    fight.run(60, Intent::moving(Vec2::X));
    assert_eq!(count(&fight, EventKind::Teleported), 1);
}

#[test]
fn each_attacker_comes_once_from_outside_the_ring_and_makes_for_it() {
    let mut fight = Fight::on(&at_a_beacon(Beacon {
        attackers: "swarmling, nobody, swarmling".to_owned(),
        interval: 1.0,
        ..held(60.0)
    }));
    fight.run(600, Intent::default());
    let arrivals = fight
        .events
        .iter()
        .filter(|event| event.kind == EventKind::WarpedIn);
    let arrivals: Vec<_> = arrivals
        .map(|event| (event.tick, event.position.length() > 8.0))
        .collect();
    assert_eq!(arrivals, [(0, true), (120, true)]);
    assert!(!fight.hits(0).is_empty());
}

#[test]
fn a_ring_is_lit_by_enough_of_the_players_paint() {
    let mut fight = Fight::on(&at_a_beacon(painted(3.0)));
    fight.run(60, Intent::default());
    assert_eq!(fight.world().beacons.get(0).completion, 0.0);
    let spray = Intent {
        turn: 0.04,
        aim: Vec3::Z * 2.0,
        ..fire()
    };
    fight.run(12, spray);
    let after_one_shot = fight.world().beacons.get(0).completion;
    assert!(
        after_one_shot > 0.0 && after_one_shot < 1.0,
        "{after_one_shot}"
    );
    fight.run(300, spray);
    assert_eq!(count(&fight, EventKind::BeaconLit), 1);
}

#[test]
fn a_touch_lights_a_ring_that_cannot_be_painted() {
    let edits: [fn(&mut Scenario); 2] = [
        |scenario| scenario.layout.blocks[0].paintable = false,
        |scenario| scenario.layout.player.character.clear(),
    ];
    for edit in edits {
        let mut scenario = at_a_beacon(painted(8.0));
        scenario.layout.player.start = Vec3::X * 5.0;
        edit(&mut scenario);
        let mut fight = Fight::on(&scenario);
        fight.run(30, Intent::default());
        assert_eq!(count(&fight, EventKind::BeaconLit), 0);
        go_to(&mut fight, Vec3::ZERO, 10);
        assert_eq!(count(&fight, EventKind::BeaconLit), 1);
    }
}

#[test]
fn a_beacon_keeps_its_charge_when_another_is_deleted() {
    let mut scenario = at_a_beacon(Beacon {
        position: Vec3::Z * 50.0,
        ..held(4.0)
    });
    scenario.layout.beacons.push(held(4.0));
    let mut fight = Fight::on(&scenario);
    fight.run(120, Intent::default());
    scenario.layout.beacons.remove(0);
    let rules = scenario.rules(Default::default());
    fight.timeline.change(Change::Edit(rules.into()));
    assert!((fight.world().beacons.get(0).completion - 0.5).abs() < 1e-3);
    assert_eq!(fight.world().beacons.unlit().count(), 1);
}

#[test]
fn the_autopilot_lights_each_kind_on_its_way_through_a_teleporter_to_the_goal() {
    for (character, is_paintable) in [("scout", true), ("scout", false), ("", true)] {
        let mut scenario = at_a_beacon(Beacon {
            position: Vec3::Z * 20.0,
            ..held(2.0)
        });
        let layout = &mut scenario.layout;
        layout.player.character = character.to_owned();
        layout.blocks[0].paintable = is_paintable;
        layout.beacons.push(Beacon {
            position: Vec3::X * -20.0,
            ..painted(4.0)
        });
        layout.beacons.push(Beacon {
            position: Vec3::Z * -20.0,
            ..Beacon::default()
        });
        let island = Vec3::X * 300.0;
        layout.blocks.push(Block {
            center: island - Vec3::Y * 0.5,
            size: Vec3::new(20.0, 1.0, 20.0),
            ..Block::default()
        });
        layout.teleporters[0].to = island;
        layout.goal = Some(Goal {
            center: island + Vec3::new(5.0, 1.0, 0.0),
            ..Goal::default()
        });
        let game = play_through(scenario.rules(Default::default()).into(), None, 3600);
        assert_eq!(game.progress.outcome, Outcome::Won, "as {character:?}");
    }
}

#[test]
fn attackers_are_checked_against_the_cast_and_follow_a_rename() {
    let mut scenario = at_a_beacon(Beacon {
        attackers: "trooper, swarmlng".to_owned(),
        ..held(5.0)
    });
    let unresolved = scenario.unresolved_names();
    let unresolved: Vec<_> = unresolved
        .iter()
        .map(|name| (name.key.as_str(), name.name))
        .collect();
    assert_eq!(unresolved, [("beacon.0.attackers", "swarmlng")]);
    assert!(scenario.cast_in_use().character("trooper").is_some());
    scenario.rename_character_references("trooper", "guard");
    assert_eq!(scenario.layout.beacons[0].attackers, "guard, swarmlng");
}

#[test]
fn a_scout_that_runs_in_circles_for_three_minutes_counts_as_stuck() {
    let mut scenario = at_a_beacon(held(3600.0));
    scenario.layout.game.objective = Objective::Expedition;
    let game = play_through(scenario.rules(Default::default()).into(), None, 11_000);
    assert_eq!(game.stuck.map(|stuck| stuck.tick / 60), Some(180));
}

#[test]
fn the_autopilot_swaps_to_the_gun_that_paints_a_ring() {
    let mut scenario = at_a_beacon(painted(4.0));
    let mut dry = scenario.cast.weapons[0].clone();
    let weapons = format!("dry, {}", dry.name);
    dry.name = "dry".to_owned();
    dry.splat = 0.0;
    scenario.cast.weapons.push(dry);
    character(&mut scenario, "scout").weapons = weapons;
    scenario.layout.game.objective = Objective::Expedition;
    let game = play_through(scenario.rules(Default::default()).into(), None, 3600);
    assert_eq!(game.progress.outcome, Outcome::Won);
}
