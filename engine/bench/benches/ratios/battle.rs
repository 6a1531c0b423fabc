//! Whole games: a crowded battle on a planet, a match of turf, and an expedition's memory.

use crate::shared::best_time;
use crate::{BenchResult, Row, megabytes_in_use, rules_of};
use apsis_files::Scenario;
use apsis_lab::{Autopilot, play_through};
use apsis_sim::{Intent, Objective, Outcome, SpawnPoint, TICK, Team, Timeline, seconds};
use std::time::Instant;

/// The ticks in one timed run.
const TICKS: u32 = 300;
const RUNS: u32 = 3;

/// Two sides of troopers, mixed over a painted planet. Nobody falls, so all of them fight on, with ten shots each in flight.
pub fn battle(enemies: u32) -> BenchResult<Scenario> {
    let mut scenario: Scenario = apsis::base::builtin::part("expedition")?;
    let mut planet: apsis_planet::Planet = apsis::base::builtin::part("meadow")?;
    let radius = 3.0 * (enemies as f32).sqrt();
    planet.shape.radius = radius;
    planet.shape.resolution = (radius * 1.2) as u32;
    planet.sea.level = 0.0;
    planet.shape.mountains = 12.0 / radius;
    scenario.replace_level_with(planet);
    let terrain = scenario.layout.planets[0].planet.terrain();
    let layout = &mut scenario.layout;
    let cast = &mut scenario.cast;
    let spawn_point = |(index, up): (usize, glam::Vec3)| SpawnPoint {
        name: "trooper".to_owned(),
        team: [Team::First, Team::Second][index % 2],
        position: up * terrain.ground(up).radius,
        ..SpawnPoint::default()
    };
    layout.spawn_points = apsis_planet::fibonacci_sphere(enemies)
        .enumerate()
        .map(spawn_point)
        .collect();
    layout.planets[0].paintable = true;
    layout.game.objective = Objective::Course;
    layout.player.character = "scout".to_owned();
    for character in &mut cast.characters {
        character.health = 1e6;
    }
    let blaster = cast.weapon("blaster").ok_or("the cast has no blaster")?;
    let blaster = &mut cast.weapons[blaster];
    blaster.count = 6;
    blaster.fan = 70.0;
    blaster.interval = 0.85;
    blaster.windup = 0.0;
    blaster.speed = 15.0;
    Ok(scenario)
}

struct TickAverages {
    seconds: f64,
    /// How many are in flight.
    projectiles: usize,
}

fn measure_ticks(timeline: &mut Timeline) -> TickAverages {
    let start = Instant::now();
    let mut projectiles = 0;
    for _ in 0..TICKS {
        timeline.step(Intent::default());
        projectiles += timeline.world().projectiles.len();
    }
    TickAverages {
        seconds: start.elapsed().as_secs_f64() / f64::from(TICKS),
        projectiles: projectiles / TICKS as usize,
    }
}

/// Seconds for each tick, once the number of projectiles has levelled off.
fn tick_time(enemies: u32) -> BenchResult<f64> {
    let mut timeline = Timeline::new(battle(enemies)?.rules(Default::default()).into());
    for _ in 0..TICKS {
        timeline.step(Intent::default());
    }
    let mut best = measure_ticks(&mut timeline);
    for _ in 1..RUNS {
        let run = measure_ticks(&mut timeline);
        if run.seconds < best.seconds {
            best = run;
        }
    }
    let TickAverages {
        seconds,
        projectiles,
    } = best;
    let fighting = timeline.world().actors.iter().filter(|actor| {
        actor
            .fighter
            .as_ref()
            .is_some_and(|fighter| fighter.brain.target_id().is_some())
    });
    eprintln!(
        "{enemies} enemies: {} fighting, with {projectiles} shots in flight",
        fighting.count()
    );
    if projectiles < 10 * enemies as usize {
        Err("the battle is smaller than it should be".into())
    } else {
        Ok(seconds)
    }
}

pub fn rows() -> BenchResult<Vec<Row>> {
    let small = tick_time(200)?;
    let large = tick_time(2000)?;
    let turf = rules_of("turf")?;
    let length = seconds(play_through(turf.clone(), None, u32::MAX).progress.clock);
    Ok(vec![
        Row::speed("battle_vs_real_time", small, TICK.into()),
        Row::cost("battle_tenfold_cost", large, small),
        Row::speed(
            "turf_vs_real_time",
            best_time(3, || play_through(turf.clone(), None, u32::MAX)),
            length.into(),
        ),
    ])
}

/// An hour of expeditions on one tape, each begun again as it ends.
pub fn hour() -> BenchResult<Vec<Row>> {
    let before = megabytes_in_use()?;
    let mut timeline = Timeline::new(rules_of("expedition")?);
    let mut autopilot = Autopilot::default();
    let mut peak_megabytes = 0.0_f64;
    while timeline.tick() < crate::HOUR_TICKS {
        if timeline.world().progress.outcome != Outcome::Running {
            timeline.change(apsis_sim::Change::Restart);
        }
        timeline.step(autopilot.intent(timeline.now()));
        if timeline.tick().is_multiple_of(600) {
            peak_megabytes = peak_megabytes.max(megabytes_in_use()? - before);
        }
    }
    let seeks = (0..40)
        .map(|index| crate::HOUR_TICKS - 1 - index * 840)
        .map(|tick| best_time(2, || timeline.seek(tick)));
    Ok(vec![
        Row::memory("hour_of_expedition_vs_allowed", peak_megabytes, 200.0),
        Row::cost(
            "expedition_seek_vs_frame",
            seeks.fold(0.0, f64::max),
            crate::FRAME_SECONDS,
        ),
    ])
}
