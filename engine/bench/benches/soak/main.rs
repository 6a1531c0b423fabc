//! Long sweeps over seeds: the readers are fuzzed, Reach is checked on random levels, generated systems
//! are audited, and bots play whole games. A word picks the parts whose names hold it, and a number is
//! the first seed.

mod fuzz;
mod reach;

use apsis_files::Scenario;
use apsis_lab::{Playthrough, Stuck, audit, play_through};
use apsis_sim::{Button, Difficulty, Outcome, Rules, seconds, ticks};
use rayon::prelude::*;
use std::ops::Range;

const SYSTEMS: u32 = 200;
const GAMES: u32 = 20;
const MAX_GAME_SECONDS: f32 = 30.0 * 60.0;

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
    banned_button: Option<Button>,
    faults: &mut Vec<String>,
) -> Vec<Playthrough> {
    let play = |seed: u32| {
        play_through(
            seeded(scenario, seed, difficulty).into(),
            banned_button,
            ticks(MAX_GAME_SECONDS),
        )
    };
    let games: Vec<_> = seeds.clone().into_par_iter().map(play).collect();
    // A bot that may not jump cannot follow the paths that it plans.
    if banned_button == Some(Button::Jump) {
        return games;
    }
    for (seed, game) in seeds.zip(&games) {
        if let Some(Stuck { position, tick }) = game.stuck {
            faults.push(format!(
                "seed {seed}, {difficulty:?}: stuck at {position} on tick {tick}"
            ));
        }
        if game.progress.outcome == Outcome::Running {
            faults.push(format!("seed {seed}, {difficulty:?}: never ended"));
        }
    }
    games
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    apsis::base::profiler::median(values).unwrap_or(f32::NAN)
}

fn is_won(game: &&Playthrough) -> bool {
    game.progress.outcome == Outcome::Won
}

fn report(name: &str, games: &[Playthrough]) {
    let minutes = median(
        games
            .iter()
            .filter(is_won)
            .map(|game| seconds(game.progress.clock) / 60.0),
    );
    println!(
        "{name}: won {} of {}, in a median {minutes:.1} minutes",
        games.iter().filter(is_won).count(),
        games.len()
    );
    let stage_count = games
        .iter()
        .map(|game| game.damage.len())
        .max()
        .unwrap_or(0);
    for stage in 0..stage_count {
        let stage_seconds = |game: &Playthrough| {
            let splits = &game.progress.splits;
            let end = splits.get(stage)?;
            let start = if stage == 0 { 0 } else { splits[stage - 1] };
            Some(seconds(end - start))
        };
        let times = games.iter().filter_map(stage_seconds);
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
    let first_seed = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(1_u32);
    let filter_word = std::env::args()
        .skip(1)
        .find(|word| word.starts_with(char::is_alphabetic))
        .unwrap_or_default();
    let expedition = apsis::base::builtin::part::<Scenario>("expedition")?;
    let mut faults = Vec::new();
    if "readers".contains(&filter_word) {
        faults.extend(fuzz::readers(first_seed)?);
    }
    if "reach".contains(&filter_word) {
        faults.extend(reach::random_levels(first_seed));
    }
    if "systems".contains(&filter_word) {
        let broken: Vec<_> = (first_seed..first_seed + SYSTEMS)
            .into_par_iter()
            .flat_map(|seed| audit(&seeded(&expedition, seed, Difficulty::Hard)))
            .collect();
        println!("systems: {} faults in {SYSTEMS}", broken.len());
        faults.extend(broken);
    }
    for name in ["turf", "high-gardens", "freighter", "ink-moon"]
        .into_iter()
        .filter(|name| name.contains(&filter_word))
    {
        let games = games(
            &apsis::base::builtin::part(name)?,
            first_seed..first_seed + GAMES,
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
            games.iter().filter(is_won).count()
        );
    }
    let runs = [
        ("easy", Difficulty::Easy, None),
        ("normal", Difficulty::Normal, None),
        ("hard", Difficulty::Hard, None),
        ("no jump", Difficulty::Normal, Some(Button::Jump)),
        ("no dive", Difficulty::Normal, Some(Button::Dive)),
    ];
    for (name, difficulty, banned_button) in runs
        .into_iter()
        .filter(|(name, ..)| name.contains(&filter_word))
    {
        report(
            name,
            &games(
                &expedition,
                first_seed..first_seed + GAMES,
                difficulty,
                banned_button,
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
