//! Whole games: a crowded battle on a planet, a match of turf, and an expedition's memory.

use crate::shared::quickest;
use crate::{Outcome, Row, megabytes_in_use, rules_of};
use apsis_files::Scenario;
use apsis_lab::{Autopilot, play_through};
use apsis_sim::{
    Character, Intent, Objective, Outcome as Ending, SpawnPoint, TICK, Team, Timeline, seconds,
};
use std::time::Instant;

const TICKS: u32 = 300;

/// Two sides of troopers, mixed over a painted planet. Nobody falls, so all of them fight on, with ten shots each in flight.
pub fn battle(enemies: u32) -> Outcome<Scenario> {
    let mut scenario: Scenario = apsis::base::builtin::part("expedition")?;
    let mut planet: apsis_planet::Planet = apsis::base::builtin::part("meadow")?;
    let radius = 3.0 * (enemies as f32).sqrt();
    planet.shape.radius = radius;
    planet.shape.resolution = (radius * 1.2) as u32;
    planet.sea.level = 0.0;
    planet.shape.mountains = 12.0 / radius;
    scenario.replace_level_with(planet);
    let terrain = apsis_planet::Terrain::new(&scenario.layout.planets[0].planet.shape);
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
    cast.characters
        .iter_mut()
        .for_each(|character: &mut Character| character.health = 1e6);
    let blaster = cast.weapon("blaster").ok_or("the cast has no blaster")?;
    let blaster = &mut cast.weapons[blaster];
    blaster.count = 6;
    blaster.fan = 70.0;
    blaster.interval = 0.92;
    blaster.windup = 0.0;
    Ok(scenario)
}

/// Seconds for each tick, once the air is full.
fn tick_time(enemies: u32) -> Outcome<f64> {
    let mut timeline = Timeline::new(battle(enemies)?.rules(Default::default()).into());
    for _ in 0..TICKS {
        drop(timeline.step(Intent::default()));
    }
    let mut spell = || {
        let start = Instant::now();
        let mut shots = 0;
        for _ in 0..TICKS {
            timeline.step(Intent::default());
            shots += timeline.world().projectiles.len();
        }
        (
            start.elapsed().as_secs_f64() / f64::from(TICKS),
            shots / TICKS as usize,
        )
    };
    let (time, shots) = [spell(), spell(), spell()]
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or_default();
    let fighting = timeline.world().actors.iter().filter(|actor| {
        actor
            .fighter
            .as_ref()
            .is_some_and(|fighter| fighter.brain.target_id().is_some())
    });
    eprintln!(
        "{enemies} enemies: {} fighting, with {shots} shots in flight",
        fighting.count()
    );
    if shots < 10 * enemies as usize {
        Err("the battle is smaller than it should be".into())
    } else {
        Ok(time)
    }
}

pub fn rows() -> Outcome<Vec<Row>> {
    let small = tick_time(200)?;
    let large = tick_time(2000)?;
    let turf = rules_of("turf")?;
    let length = seconds(play_through(turf.clone(), None, u32::MAX).progress.clock);
    Ok(vec![
        Row::speed("battle_vs_real_time", small, TICK.into()),
        Row::cost("battle_tenfold_cost", large, small),
        Row::speed(
            "turf_vs_real_time",
            quickest(3, || play_through(turf.clone(), None, u32::MAX)),
            length.into(),
        ),
    ])
}

/// An hour of expeditions on one tape, each begun again as it ends.
pub fn hour() -> Outcome<Vec<Row>> {
    let before = megabytes_in_use()?;
    let mut timeline = Timeline::new(rules_of("expedition")?);
    let mut autopilot = Autopilot::default();
    let mut most = 0.0_f64;
    while timeline.tick() < crate::HOUR {
        if timeline.world().progress.outcome != Ending::Running {
            timeline.change(apsis_sim::Change::Restart);
        }
        timeline.step(autopilot.intent(timeline.now()));
        most = if timeline.tick().is_multiple_of(600) {
            most.max(megabytes_in_use()? - before)
        } else {
            most
        };
    }
    let seeks = (0..40)
        .map(|index| crate::HOUR - 1 - index * 840)
        .map(|tick| quickest(2, || timeline.seek(tick)));
    Ok(vec![
        Row::memory("hour_of_expedition_vs_allowed", most, 200.0),
        Row::cost(
            "expedition_seek_vs_frame",
            seeks.fold(0.0, f64::max),
            crate::FRAME,
        ),
    ])
}
