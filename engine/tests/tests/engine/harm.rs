//! Harmful seas, lakes and lava.

use crate::builtin;
use crate::fight_rig::{Fight, character};
use crate::inland_water::LAKE;
use crate::planet_rig::{at, ball, bot_path, level_of};
use apsis_files::Scenario;
use apsis_sim::*;
use glam::Vec3;

const VOLCANO: &str = "[[planet.stamp]]\nkind = 'volcano'\nat = [0, 0]\nradius = 20";
const ALL_SEA: &str = "sea = { level = 1, harm = 10 }\nlayer = [{ strength = 0.1 }]";

fn acid_lake() -> Scenario {
    ball(&format!("sea.harm = 10\n{LAKE}"))
}

fn armed(mut scenario: Scenario) -> Scenario {
    scenario.replace_cast(builtin::part("scouts").unwrap());
    scenario.layout.player.character = "scout".to_owned();
    scenario
}

fn add_enemy(scenario: &mut Scenario, name: &str, position: Vec3) {
    scenario.layout.spawn_points.push(SpawnPoint {
        name: name.to_owned(),
        position,
        ..SpawnPoint::default()
    });
}

/// The player is put down on the water or the ground under a point.
fn dropped_at(scenario: &Scenario, point: Vec3) -> Fight {
    let mut fight = Fight::on(scenario);
    let feet = fight.timeline.now().level.planets()[0].surface_below(point, 0.3);
    fight.timeline.change(Change::Place {
        feet,
        heading: Vec3::Y,
    });
    fight
}

fn falls(fight: &Fight) -> usize {
    let events = fight.events.iter();
    events.filter(|event| event.kind == EventKind::Fell).count()
}

#[test]
fn harmful_water_takes_its_health_a_second_from_a_fighter_and_plain_water_takes_none() {
    let scenario = armed(acid_lake());
    let mut fight = dropped_at(&scenario, at(0.0, 0.0));
    let hits = fight.run(240, Intent::default()).hits(0);
    assert_eq!(hits.iter().sum::<f32>(), 4.0 * 10.0);
    assert_eq!(falls(&fight), 0);

    let mut plain = dropped_at(&armed(ball(LAKE)), at(0.0, 0.0));
    assert!(plain.run(240, Intent::default()).hits(0).is_empty());
    assert!(
        Fight::on(&scenario)
            .run(240, Intent::default())
            .hits(0)
            .is_empty()
    );
}

#[test]
fn an_enemy_that_an_edit_floods_is_harmed_too() {
    let mut scenario = armed(ball(LAKE));
    add_enemy(&mut scenario, "nest", at(0.0, 0.0) * 0.9);
    let mut fight = Fight::on(&scenario);
    fight.run(60, Intent::default());
    scenario.layout.planets[0].planet.sea.harm = 4.0;
    let rules = scenario.rules(Default::default());
    fight.timeline.change(Change::Edit(rules.into()));
    assert_eq!(fight.run(60, Intent::default()).hits(1), [2.0, 2.0]);
}

#[test]
fn for_a_runner_harmful_water_and_lava_are_one_fall() {
    for scenario in [acid_lake(), ball(VOLCANO)] {
        let mut fight = dropped_at(&scenario, at(0.0, 0.0));
        assert_eq!(falls(fight.run(120, Intent::default())), 1);
        assert!(
            fight
                .world()
                .player()
                .pawn
                .body
                .feet
                .distance(at(90.0, 0.0))
                < 0.5
        );
    }
    let mut on_the_flank = dropped_at(&ball(VOLCANO), at(0.0, 22.0));
    assert_eq!(falls(on_the_flank.run(120, Intent::default())), 0);
}

#[test]
fn nobody_comes_back_into_harm() {
    for mut scenario in [acid_lake(), ball(VOLCANO), ball(ALL_SEA)] {
        for height in [0.0, 6.0] {
            let level = level_of(&scenario);
            let start = level.planets()[0].surface_below(at(0.0, 0.0), -height);
            scenario.layout.player.start = start;
            assert_eq!(falls(Fight::on(&scenario).run(200, Intent::default())), 0);
            let mut fight = Fight::on(&armed(scenario.clone()));
            assert!(fight.run(200, Intent::default()).hits(0).is_empty());
        }
    }
}

#[test]
fn a_start_on_a_platform_over_a_harmful_sea_stays_and_takes_over_from_a_checkpoint_in_it() {
    let mut scenario = ball(ALL_SEA);
    let top = Vec3::Y * 50.0;
    scenario.layout.player.start = top;
    scenario.layout.blocks.push(Block {
        center: top - Vec3::Y * 0.5,
        size: Vec3::new(4.0, 1.0, 4.0),
        ..Block::default()
    });
    let position = level_of(&scenario).planets()[0].surface_below(at(0.0, 0.0), 0.3);
    scenario.layout.checkpoints.push(Checkpoint {
        position,
        ..Checkpoint::default()
    });
    let mut fight = dropped_at(&scenario, position);
    assert_eq!(falls(fight.run(200, Intent::default())), 1);
    let pawn = &fight.world().player().pawn;
    assert!(pawn.checkpoint == Some(0) && pawn.body.feet.distance(top) < 0.1);
}

#[test]
fn paths_and_gentle_ground_keep_out_of_harm() {
    let level = level_of(&acid_lake());
    let path = bot_path(&level, at(0.0, -24.0), at(0.0, 24.0));
    for [from, to] in path.array_windows() {
        assert_eq!(level.depth_under_sea(from.midpoint(*to)), 0.0);
    }
    let level = level_of(&ball(VOLCANO));
    let planet = &level.planets()[0];
    assert!(planet.terrain.surface(at(0.0, 0.0)).lava > 0);
    assert_eq!(
        planet
            .terrain
            .surface(planet.gentle_ground_near(at(0.0, 0.0)))
            .lava,
        0
    );
}

#[test]
fn enemies_chase_the_player_to_a_harmful_shore_and_no_further() {
    let mut scenario = armed(acid_lake());
    // On a tower, to be seen over the curve of the planet.
    scenario.layout.player.start = at(0.0, -22.0) * 1.3;
    scenario.layout.blocks.push(Block {
        center: at(0.0, -22.0) * 1.25,
        rotation: degrees_from_rotation(upright(at(0.0, -22.0).normalize(), 0.0)),
        size: Vec3::splat(0.8),
        ..Block::default()
    });
    let characters = scenario.cast.characters.iter();
    let walkers = characters.filter(|character| !character.is_turret() && !character.is_person());
    let names: Vec<_> = walkers.map(|character| character.name.clone()).collect();
    for name in &names {
        let mut scenario = scenario.clone();
        let enemy = character(&mut scenario, name);
        enemy.sight = 60.0;
        enemy.keep = 1.0;
        add_enemy(&mut scenario, name, at(0.0, 26.0));
        let mut fight = Fight::on(&scenario);
        fight.timeline.change(Change::Cheats(Cheats {
            invulnerable: true,
            frozen: false,
        }));
        assert_eq!(
            fight.run(900, Intent::default()).hits(1),
            [0.0; 0],
            "{name}"
        );
        assert!(
            fight.world().actors[1]
                .pawn
                .body
                .feet
                .distance(at(0.0, 26.0))
                > 3.0,
            "{name}"
        );
    }
}
