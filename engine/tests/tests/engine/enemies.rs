//! How each enemy of the built-in cast sees, moves and attacks.

mod behaviours;
mod placement;

use crate::builtin::scenario;
use crate::fight_rig::{Fight, arena, character, fire, firing_range};
use apsis_sim::*;
use glam::{Vec2, Vec3, vec3};

#[test]
fn each_enemy_attacks_with_its_own_pattern() {
    let attacks = [
        ("swarmling", 4.0, 90, 1),
        ("trooper", 6.0, 60, 1),
        ("nest", 5.0, 120, 1),
        ("runner", 5.0, 60, 1),
        ("launcher", 5.0, 96, 5),
        ("flamer", 1.2, 6, 1),
        ("ice trooper", 5.0, 78, 1),
        ("giant", 5.0, 120, 5),
        ("railgun", 7.0, 180, 1),
        ("obelisk", 4.0, 144, 5),
        ("warden", 4.0, 108, 3),
    ];
    for (name, damage, period, count) in attacks {
        let mut scenario = arena(&[(name, 8.0)]);
        character(&mut scenario, "scout").health = 1e4;
        let mut fight = Fight::on(&scenario);
        assert_eq!(
            fight.run_until_fired(1).world().projectiles.len(),
            count,
            "{name}"
        );
        let volleys = fight.run(400, Intent::default()).volleys(1);
        assert!(
            volleys
                .windows(2)
                .all(|pair| pair[1].tick - pair[0].tick == period)
                && volleys.len() > 2,
            "{name}: {volleys:?}"
        );
        assert!(fight.hits(0).contains(&damage), "{name}");
        let moved = fight
            .world()
            .actor(1)
            .unwrap()
            .pawn
            .body
            .feet
            .distance(Vec3::NEG_Z * 8.0);
        assert_eq!(
            moved < 0.01,
            ["nest", "flamer", "railgun", "obelisk"].contains(&name),
            "{name}"
        );
    }
    assert!(
        Fight::on(&arena(&[("flamer", 14.0)]))
            .run(300, Intent::default())
            .hits(0)
            .is_empty()
    );
}

#[test]
fn a_railgun_warns_and_misses_whoever_then_moves() {
    for (movement, hits) in [(Vec2::ZERO, 1), (Vec2::X, 0)] {
        let mut fight = Fight::on(&arena(&[("railgun", 25.0)]));
        assert!((0..60).any(|_| {
            fight
                .run(1, Intent::default())
                .events
                .iter()
                .any(|event| matches!(event.kind, EventKind::WindupStarted { .. }))
        }));
        assert!(
            fight
                .run(40, Intent::moving(movement))
                .volleys(1)
                .is_empty()
        );
        assert_eq!(fight.run(40, Intent::default()).hits(0).len(), hits);
    }
}

#[test]
fn a_wall_blocks_sight_and_another_enemy_does_not() {
    let mut scenario = arena(&[("railgun", 20.0), ("giant", 10.0)]);
    Fight::on(&scenario).run_until_fired(1);
    scenario.layout.blocks.push(Block {
        center: vec3(0.0, 3.0, -5.0),
        size: vec3(30.0, 6.0, 1.0),
        ..Block::default()
    });
    assert!(
        Fight::on(&scenario)
            .run(400, Intent::default())
            .world()
            .recent_events
            .iter()
            .all(|event| event.actor == 0)
    );
}

#[test]
fn a_robot_closes_in_and_goes_back_to_its_spawn_point_even_from_the_far_side_of_a_planet() {
    let mut on_floor = Fight::on(&arena(&[("trooper", 22.0)]));
    let feet = |fight: &Fight| fight.world().actor(1).unwrap().pawn.body.feet;
    assert!(feet(on_floor.run(200, Intent::default())).length() < 14.0);
    on_floor.timeline.change(Change::Place {
        feet: Vec3::Z * 42.0,
        heading: Vec3::Z,
    });
    assert!(feet(on_floor.run(900, Intent::default())).distance(Vec3::NEG_Z * 22.0) < 2.0);

    let on_planet = scenario(
        "cast.preset = 'scouts'\nplayer = { character = 'scout', start = [0, 8, 0] }\n[[planet]]\nradius = 8\n[[character]]\nname = 'trooper'\nposition = [0, -8, 0]",
    );
    let mut on_planet = Fight::on(&on_planet);
    let mut world = on_planet.run(1, Intent::default()).world().clone();
    world.actors[1].fighter.as_mut().unwrap().brain =
        Brain::new(&world.actors[0].pawn.body, Difficulty::Normal);
    world.actors[0].pawn.body.feet = Vec3::Y * 30.0;
    let state = on_planet.timeline.now();
    let mut brain = world.actors[1].fighter.clone().unwrap().brain;
    let intent = brain
        .think(&Perception::new(
            &world,
            &state.level,
            &state.rules,
            &state.nav,
            &TeamIndex::new(&world),
            1,
        ))
        .unwrap();
    assert!(
        intent.turn.is_finite() && intent.movement.length() > 0.5,
        "{intent:?}"
    );
}

#[test]
fn a_robot_does_not_dither_while_its_foe_bobs_in_and_out_of_sight() {
    let mut scenario = arena(&[("giant", 22.0)]);
    scenario.layout.blocks.push(Block {
        center: vec3(0.0, 1.5, -2.0),
        size: vec3(30.0, 3.0, 1.0),
        ..Block::default()
    });
    let mut fight = Fight::on(&scenario);
    let mut changes = 0;
    let mut had_target = false;
    for tick in 0..400 {
        let has_target = fight
            .run(1, Intent::default().holding(Button::Jump, tick % 90 == 0))
            .world()
            .actor(1)
            .unwrap()
            .fighter
            .as_ref()
            .unwrap()
            .brain
            .target_id()
            .is_some();
        if has_target != had_target {
            changes += 1;
        }
        had_target = has_target;
    }
    assert_eq!(changes, 1);
}

#[test]
fn a_nest_left_for_an_hour_has_five_swarmlings() {
    let mut scenario = arena(&[("nest", 12.0)]);
    scenario.layout.blocks[0].paintable = false;
    let mut timeline = Fight::on(&scenario).timeline;
    timeline.change(Change::Cheats(Cheats {
        invulnerable: true,
        frozen: false,
    }));
    let mut max_actors = 0;
    for _ in 0..216_000 {
        timeline.step(Intent::default());
        max_actors = max_actors.max(timeline.world().actors.len());
    }
    assert_eq!(
        (max_actors, timeline.world().progress.damage_taken),
        (7, 0.0)
    );
}

#[test]
fn the_queen_changes_her_attacks_as_she_weakens_and_her_ring_can_be_jumped() {
    let mut scenario = arena(&[("queen", 14.0)]);
    character(&mut scenario, "scout").health = 1e5;
    character(&mut scenario, "queen").speed = 0.0;
    character(&mut scenario, "swarmling").sight = 0.0;
    scenario.cast.weapons[0].damage = 0.34 * character(&mut scenario, "queen").health;
    scenario.cast.weapons[0].radius = 0.01;
    let mut fight = Fight::on(&scenario);
    for wanted in [
        &["barrage", "summon"][..],
        &["barrage", "blizzard", "brood", "inferno", "summon"],
        &["blizzard", "brood", "inferno", "quake", "summon"],
    ] {
        fight.run(120, Intent::default()).events.clear();
        let used: std::collections::BTreeSet<_> = fight
            .run(900, Intent::default())
            .volleys(1)
            .into_iter()
            .map(|volley| volley.weapon)
            .collect();
        assert_eq!(used.into_iter().collect::<Vec<_>>(), wanted);
        assert_eq!(fight.world().actors.len(), 7);
        fight.run(
            1,
            Intent {
                aim: vec3(0.0, 5.0, 14.0),
                ..fire()
            },
        );
    }
    character(&mut scenario, "queen").weapons = "quake".to_owned();
    for jumping in [false, true] {
        let mut fight = Fight::on(&scenario);
        fight
            .run_until_fired(1)
            .run(45, Intent::default())
            .run(1, Intent::default().holding(Button::Jump, jumping));
        assert_eq!(
            fight
                .run(70, Intent::default().holding(Button::Jump, false))
                .hits(0)
                .is_empty(),
            jumping
        );
    }
}

#[test]
fn characters_cannot_be_walked_through_and_freezing_stops_everyone_else() {
    assert!(
        Fight::on(&firing_range(&[5.0], 10.0))
            .run(120, Intent::moving(Vec2::Y))
            .world()
            .player()
            .pawn
            .body
            .feet
            .z
            > -3.7
    );
    let mut fight = Fight::on(&arena(&[("trooper", 20.0)]));
    fight
        .run_until_fired(1)
        .timeline
        .change(Change::Cheats(Cheats {
            invulnerable: false,
            frozen: true,
        }));
    let before = fight.world().clone();
    let after = fight.run(60, Intent::moving(Vec2::X)).world();
    assert!(
        (&after.actors[1], &after.projectiles, after.progress.clock)
            == (
                &before.actors[1],
                &before.projectiles,
                before.progress.clock
            )
    );
    assert!(after.player().pawn.body.feet.x > 5.0);
}
