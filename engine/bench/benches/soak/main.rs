//! Long sweeps over seeds: the readers are fuzzed, generated systems are audited, and bots play whole games.
//! A word picks the parts whose names hold it, and a number is the first seed.

mod fuzz;

use apsis_files::Scenario;
use apsis_lab::{Playthrough, Stuck, audit, play_through};
use apsis_sim::{Button, Difficulty, Outcome, Rules, seconds, ticks};
use rayon::prelude::*;
use std::ops::Range;

const SYSTEMS: u32 = 200;
const GAMES: u32 = 20;
const LONGEST: f32 = 30.0 * 60.0;

fn seeded(scenario: &Scenario, seed: u32, difficulty: Difficulty) -> Rules {
    let mut scenario = scenario.clone();
    scenario.layout.seed = seed;
    scenario.layout.difficulty = difficulty;
    scenario.rules(Default::default())
}

fn games(
    scenario: &Scenario,
    seeds: Range<u32>,
    difficulty: Difficulty,
    without: Option<Button>,
    faults: &mut Vec<String>,
) -> Vec<Playthrough> {
    let play = |seed: u32| {
        play_through(
            seeded(scenario, seed, difficulty).into(),
            without,
            ticks(LONGEST),
        )
    };
    let games: Vec<_> = seeds.clone().into_par_iter().map(play).collect();
    // A bot that may not jump cannot follow the paths that it plans.
    for (seed, game) in seeds.zip(&games).filter(|_| without != Some(Button::Jump)) {
        faults.extend(game.stuck.map(|Stuck { position, tick }| {
            format!("seed {seed}, {difficulty:?}: stuck at {position} on tick {tick}")
        }));
        faults.extend(
            (game.progress.outcome == Outcome::Running)
                .then(|| format!("seed {seed}, {difficulty:?}: never ended")),
        );
    }
    games
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    apsis::base::profiler::median(values).unwrap_or(f32::NAN)
}

fn won(game: &&Playthrough) -> bool {
    game.progress.outcome == Outcome::Won
}

fn report(name: &str, games: &[Playthrough]) {
    let minutes = median(
        games
            .iter()
            .filter(won)
            .map(|game| seconds(game.progress.clock) / 60.0),
    );
    println!(
        "{name}: won {} of {}, in a median {minutes:.1} minutes",
        games.iter().filter(won).count(),
        games.len()
    );
    for stage in 0..games
        .iter()
        .map(|game| game.damage.len())
        .max()
        .unwrap_or(0)
    {
        let spent = |game: &Playthrough| {
            Some(seconds(
                game.progress.splits.get(stage)?
                    - stage
                        .checked_sub(1)
                        .map_or(0, |before| game.progress.splits[before]),
            ))
        };
        let times = games.iter().filter_map(spent);
        let damage = games
            .iter()
            .filter_map(|game| game.damage.get(stage).copied());
        println!(
            "  planet {}: cleared {:2} of {:2}, median {:3.0} s and {:3.0} damage",
            stage + 1,
            times.clone().count(),
            damage.clone().count(),
            median(times),
            median(damage)
        );
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let first = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(1_u32);
    let wanted = std::env::args()
        .skip(1)
        .find(|word| word.starts_with(char::is_alphabetic))
        .unwrap_or_default();
    let expedition = apsis::base::builtin::part::<Scenario>("expedition")?;
    let mut faults = Vec::new();
    if "readers".contains(&wanted) {
        faults.extend(fuzz::readers(first)?);
    }
    if "systems".contains(&wanted) {
        let broken: Vec<_> = (first..first + SYSTEMS)
            .into_par_iter()
            .flat_map(|seed| audit(&seeded(&expedition, seed, Difficulty::Hard)))
            .collect();
        println!("systems: {} faults in {SYSTEMS}", broken.len());
        faults.extend(broken);
    }
    for name in ["turf", "ink-moon"]
        .into_iter()
        .filter(|name| name.contains(&wanted))
    {
        let games = games(
            &apsis::base::builtin::part(name)?,
            first..first + GAMES,
            Difficulty::Normal,
            None,
            &mut faults,
        );
        let painted = games
            .iter()
            .map(|game| 100.0 * (game.coverage[0] + game.coverage[1]))
            .fold(100.0, f32::min);
        let kills = median(games.iter().map(|game| game.progress.kills as f32));
        println!(
            "{name}: the first team won {} of {GAMES}; at least {painted:.0}% painted; the player's median kills {kills}",
            games.iter().filter(won).count()
        );
    }
    let runs = [
        ("easy", Difficulty::Easy, None),
        ("normal", Difficulty::Normal, None),
        ("hard", Difficulty::Hard, None),
        ("no jump", Difficulty::Normal, Some(Button::Jump)),
        ("no dive", Difficulty::Normal, Some(Button::Dive)),
    ];
    for (name, difficulty, without) in runs.into_iter().filter(|(name, ..)| name.contains(&wanted))
    {
        report(
            name,
            &games(
                &expedition,
                first..first + GAMES,
                difficulty,
                without,
                &mut faults,
            ),
        );
    }
    for fault in &faults {
        eprintln!("{fault}");
    }
    if faults.is_empty() {
        Ok(())
    } else {
        Err(format!("{} faults", faults.len()).into())
    }
}
