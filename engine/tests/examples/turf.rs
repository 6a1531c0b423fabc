//! Prints the figures of `docs/turf.md`: `cargo run --example turf -- arenas|duels|choices [SEEDS]`.
//!
//! It reads the presets from the repository, so a change to one needs no build.

use apsis_files::Scenario;
use apsis_lab::play_through;
use apsis_sim::{Difficulty, Layout, Team};
use apsis_tests::presets::part;
use apsis_tests::{ARENAS, MatchFigures, WeaponFigures};
use rayon::prelude::*;

const CHARACTERS: [&str; 3] = ["painter", "slosher", "sniper"];
const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let seeds = arguments
        .get(1)
        .and_then(|text| text.parse().ok())
        .unwrap_or(60);
    match arguments.first().map(String::as_str) {
        Some("duels") => {
            for pair in [[0, 1], [1, 2], [2, 0]] {
                print_duel(pair.map(|index| CHARACTERS[index]), seeds);
            }
        }
        Some("choices") => {
            for character in CHARACTERS {
                println!("the player as {character}:");
                print_matches(seeds, |layout| {
                    character.clone_into(&mut layout.player.character);
                });
            }
        }
        _ => {
            for arena in ARENAS {
                print_arena(arena, seeds);
            }
        }
    }
}

/// The seeds go through the difficulties in turn.
fn seeded(arena: &str, seed: u32) -> Scenario {
    let mut scenario: Scenario = part(arena).unwrap();
    scenario.layout.seed = seed;
    scenario.layout.difficulty = DIFFICULTIES[seed as usize % DIFFICULTIES.len()];
    scenario
}

fn mean(matches: &[MatchFigures], figure: impl Fn(&MatchFigures) -> f32) -> f32 {
    matches.iter().map(figure).sum::<f32>() / matches.len() as f32
}

fn print_arena(arena: &str, seeds: u32) {
    let play = |seed| {
        let scenario = seeded(arena, seed);
        let rules = scenario.rules(Default::default()).into();
        if let Some(stuck) = play_through(rules, None, u32::MAX).stuck {
            println!("{arena}, seed {seed}: {stuck:?}");
        }
        MatchFigures::measure(&scenario)
    };
    let matches: Vec<_> = (0..seeds).into_par_iter().map(play).collect();
    println!(
        "{arena}: the first team wins {} of {seeds}; {:.0}% painted, {:.0}% of the high ground; {:.1} falls",
        matches.iter().filter(|figures| figures.is_won).count(),
        mean(&matches, |figures| 100.0
            * (figures.coverage[0] + figures.coverage[1])),
        mean(&matches, |figures| 100.0 * figures.high_ground_painted),
        mean(&matches, |figures| figures.falls as f32),
    );
    for weapon in part::<Scenario>(arena).unwrap().cast.weapons {
        let of_weapon = |figure: fn(WeaponFigures) -> f32| {
            mean(&matches, |figures| {
                figure(
                    figures
                        .weapons
                        .get(&weapon.name)
                        .copied()
                        .unwrap_or_default(),
                )
            })
        };
        let splats = of_weapon(|figures| figures.splats as f32);
        println!(
            "  {}: {splats:.1} splats from {:.0} m, splatted {:.1} times, {:.1} wall swims",
            weapon.name,
            of_weapon(|figures| figures.splat_distance) / splats,
            of_weapon(|figures| figures.times_splatted as f32),
            of_weapon(|figures| figures.wall_swims as f32),
        );
    }
}

/// Three of one character against three of another, in every arena.
fn print_duel([first, second]: [&str; 2], seeds: u32) {
    println!("{first} against {second}:");
    print_matches(seeds, |layout| {
        first.clone_into(&mut layout.player.character);
        for point in layout.spawn_points.iter_mut() {
            let name = if point.team == Team::First {
                first
            } else {
                second
            };
            name.clone_into(&mut point.name);
        }
    });
}

/// How the first team fares in each arena, once `set_teams` has said who plays.
fn print_matches(seeds: u32, set_teams: impl Fn(&mut Layout) + Sync) {
    let play = |arena, seed| {
        let mut scenario = seeded(arena, seed);
        set_teams(&mut scenario.layout);
        MatchFigures::measure(&scenario)
    };
    for arena in ARENAS {
        let matches: Vec<_> = (0..seeds)
            .into_par_iter()
            .map(|seed| play(arena, seed))
            .collect();
        println!(
            "  {arena}: wins {} of {seeds}; {:.0}% to {:.0}%; each took {:.0} and {:.0} square metres",
            matches.iter().filter(|figures| figures.is_won).count(),
            mean(&matches, |figures| 100.0 * figures.coverage[0]),
            mean(&matches, |figures| 100.0 * figures.coverage[1]),
            mean(&matches, |figures| figures.painted[0] / 3.0),
            mean(&matches, |figures| figures.painted[1] / 3.0),
        );
    }
}
