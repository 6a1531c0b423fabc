//! The steps that generate one stage of an expedition.

use super::arrival::choose_arrival;
use super::builder::StageBuilder;
use super::climate::{place_climate, place_landmarks};
use super::enemies::place_enemies;
use super::objective::place_objective;
use super::pickups::place_pickups;
use super::seed::GeneratorStream;
use super::solar_system::{generate_planets, planet_order};
use crate::cast::Cast;
use apsis_level::{Layout, Level, Teleporter, facing_of};
use apsis_movement::Feel;
use apsis_nav::NavMesh;
use glam::Vec3;

/// Metres round the arrival in which no enemy starts. On a smaller planet, its radius is used.
pub const SAFE_RADIUS: f32 = 34.0;
/// Metres between spawn points.
const SPAWN_POINT_SEPARATION: f32 = 3.5;
/// Metres round the exit that are kept empty.
const EXIT_CLEARANCE: f32 = 7.0;
/// On a planet with no spawn points, the exit stands these metres from the arrival.
const FALLBACK_EXIT_DISTANCE: f32 = 3.0;

/// The layout of a stage, counted from 0.
pub(crate) fn generate(recipe: &Layout, cast: &Cast, stage: usize) -> Layout {
    let planet = planet_order(recipe)[stage];
    let mut layout = empty_stage(recipe, planet);
    let level = Level::of(layout.clone());
    let grid = NavMesh::even(
        &level,
        Some(planet),
        &Feel::reference(),
        NavMesh::BOT_SPACING_ON_PLANET,
        &|| false,
    );
    let planet_center = level.planets()[planet].center;
    let arrival = choose_arrival(&grid, planet_center);
    layout.player.start = arrival;

    let safe_zone = (arrival, SAFE_RADIUS.min(arrival.distance(planet_center)));
    let seed = GeneratorStream::SpawnPoints.rng(recipe, stage).u64(..);
    let free_points = grid.spawn_points(
        arrival,
        usize::MAX,
        SPAWN_POINT_SEPARATION,
        &[safe_zone],
        seed,
    );
    let mut builder = StageBuilder {
        layout,
        cast,
        level: &level,
        planet,
        stage,
        free_points,
        objectives: vec![arrival],
        marked_turrets: 0,
    };
    place_exit(&mut builder);
    place_climate(&mut builder, &grid);
    place_objective(&mut builder, &grid);
    place_pickups(&mut builder, &grid);
    place_enemies(&mut builder);
    face_nearest_objective(&mut builder);
    place_landmarks(&mut builder, &grid);
    builder.layout
}

/// The solar system with nothing on it. Only the planet that is played on takes paint.
fn empty_stage(recipe: &Layout, planet: usize) -> Layout {
    let mut planets = generate_planets(recipe);
    for (index, placed) in planets.iter_mut().enumerate() {
        placed.paintable = index == planet;
    }
    Layout {
        planets,
        player: recipe.player.clone(),
        game: recipe.game.clone(),
        expedition: recipe.expedition.clone(),
        staging: recipe.staging.clone(),
        seed: recipe.seed,
        difficulty: recipe.difficulty,
        ..Layout::default()
    }
}

/// On a planet that has a boss, the boss takes the place of the exit.
fn place_exit(builder: &mut StageBuilder<'_>) {
    let arrival = builder.arrival();
    let beside_arrival =
        arrival + builder.level.orientation_at(arrival, 0.0) * Vec3::X * FALLBACK_EXIT_DISTANCE;
    let position = builder.take_objective_point().unwrap_or(beside_arrival);
    builder.reserve(position, EXIT_CLEARANCE);
    let theme = builder.theme();
    let mut characters = builder.cast.characters.iter();
    match characters.find(|character| character.boss && character.lives_on(theme)) {
        Some(boss) => builder.add_enemy(boss, position, false),
        None => builder.layout.teleporters.push(Teleporter {
            position,
            to: position,
            ..Teleporter::default()
        }),
    }
}

fn face_nearest_objective(builder: &mut StageBuilder<'_>) {
    let arrival = builder.arrival();
    let layout = &builder.layout;
    let marked = layout.spawn_points.iter().filter(|point| point.marked);
    let nearest = marked
        .map(|spawn_point| spawn_point.position)
        .chain(layout.beacons.iter().map(|beacon| beacon.position))
        .min_by(|a, b| a.distance(arrival).total_cmp(&b.distance(arrival)));
    builder.layout.player.facing = match nearest {
        Some(position) => facing_of(builder.level.up(arrival), position - arrival),
        None => 0.0,
    };
}
