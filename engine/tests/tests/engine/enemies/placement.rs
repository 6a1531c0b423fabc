//! Which enemies an expedition puts on each planet.

use crate::builtin;
use apsis_files::Scenario;
use apsis_sim::*;
use std::collections::BTreeSet;

/// An expedition over bare globes of one theme, which are quick to generate.
fn run_of(theme: &str, planets: usize) -> Scenario {
    let planet =
        format!("[[planet]]\ntheme = '{theme}'\nkeep = true\nradius = 90\nresolution = 12\n");
    builtin::scenario(&format!(
        "cast.preset = 'scouts'\ngame.objective = 'expedition'\nplayer.character = 'scout'\n{}",
        planet.repeat(planets)
    ))
}

fn enemies_on(scenario: &Scenario, stage: usize) -> Vec<SpawnPoint> {
    let rules = scenario.rules(Default::default());
    let points = rules.stage(stage).spawn_points.iter();
    points.map(SpawnPoint::clone).collect()
}

fn kinds_on(scenario: &Scenario, stage: usize) -> String {
    let names: BTreeSet<_> = enemies_on(scenario, stage)
        .into_iter()
        .map(|point| point.name)
        .collect();
    Vec::from_iter(names).join(" ")
}

#[test]
fn the_desert_has_its_own_enemies_and_the_roamers_join_them_one_at_a_time() {
    let mut scenario = run_of("yellow", 4);
    assert_eq!(kinds_on(&scenario, 0), "obelisk ram stinger");
    assert_eq!(kinds_on(&scenario, 1), "obelisk ram stinger wasp");
    assert_eq!(kinds_on(&scenario, 2), "obelisk ram stinger warden wasp");
    scenario
        .cast
        .characters
        .retain(|character| character.theme.name() != "yellow");
    let borrowed = kinds_on(&scenario, 0);
    assert!(
        borrowed.contains("nest") && borrowed.contains("flamer"),
        "{borrowed}"
    );
}

#[test]
fn swarmlings_start_in_packs_of_their_size() {
    let mut scenario = run_of("green", 2);
    scenario
        .cast
        .characters
        .retain(|character| character.name != "trooper");
    scenario.cast.population.walkers = 32;
    scenario.cast.population.first_density = 1.0;
    scenario
        .layout
        .planets
        .iter_mut()
        .for_each(|placed| placed.planet.shape.radius = 100.0);
    let pack = crate::fight_rig::character(&mut scenario, "swarmling").pack as usize;
    let mut swarmlings = enemies_on(&scenario, 0);
    swarmlings.retain(|point| point.name == "swarmling");
    // Ten whole packs, and the two walkers that are left over.
    assert_eq!(swarmlings.len(), 10 * pack + 2);
    for members in swarmlings.chunks(pack) {
        assert!(
            members
                .iter()
                .all(|member| member.position.distance(members[0].position) < 25.0)
        );
    }
}

#[test]
fn elites_rise_from_none_to_their_share_of_the_walkers() {
    let mut scenario = run_of("blue", 3);
    scenario.layout.expedition.elites = 0.3;
    for (stage, share) in [0.0, 0.15, 0.3].into_iter().enumerate() {
        let mut walkers = enemies_on(&scenario, stage);
        walkers.retain(|point| point.name != "railgun");
        let elites = walkers.iter().filter(|point| point.elite).count();
        assert!(
            (elites as f32 - share * walkers.len() as f32).abs() < 1.0,
            "{stage}: {elites}"
        );
    }
}
