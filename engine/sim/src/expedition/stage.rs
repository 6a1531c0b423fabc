//! The steps that generate one stage of an expedition.

use super::arrival::choose_arrival;
use super::builder::StageBuilder;
use super::enemies::place_enemies;
use super::hive::{Arena, raise_hives, take_arena};
use super::landmarks::{place_landmarks, place_wreck};
use super::objective::{choose_attackers, place_objective};
use super::pickups::place_pickups;
use super::seed::GeneratorStream;
use super::sites::Sites;
use super::solar_system::{generate_planets, planet_order};
use super::vents::place_vents;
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
    raise_hives(&mut layout, &planet_order(recipe));
    layout.game.damage_scale *= recipe.expedition.damage_factor(stage, recipe.planets.len());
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
    let mut free_points = grid.spawn_points(
        arrival,
        usize::MAX,
        SPAWN_POINT_SEPARATION,
        &[safe_zone],
        seed,
    );
    // A node that was moved clear of scenery may have been moved into the sea. A planet that is all sea keeps its points.
    let is_dry = |point: &Vec3| level.depth_under_sea(*point) <= 0.0;
    if free_points.iter().any(is_dry) {
        free_points.retain(is_dry);
    }
    let reachability = grid.reachability(arrival);
    let mut builder = StageBuilder {
        layout,
        cast,
        level: &level,
        planet,
        stage,
        reachability: &reachability,
        free_points,
        objectives: vec![arrival],
        marked_turrets: 0,
    };
    let arena = take_arena(&mut builder);
    place_exit(&mut builder, arena);
    place_objective(&mut builder, &grid);
    place_pickups(&mut builder, &grid);
    place_enemies(&mut builder);
    choose_attackers(&mut builder);
    face_nearest_objective(&mut builder, arena);
    let mut sites = Sites::new(&builder, &grid);
    place_wreck(&mut builder, &mut sites);
    place_landmarks(&mut builder, &mut sites);
    place_vents(&mut builder, &mut sites);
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

/// On a planet that has a boss, the boss takes the place of the exit. Either stands before a hive, if there is one.
fn place_exit(builder: &mut StageBuilder<'_>, arena: Option<Arena>) {
    let arrival = builder.arrival();
    let beside_arrival =
        arrival + builder.level.orientation_at(arrival, 0.0) * Vec3::X * FALLBACK_EXIT_DISTANCE;
    let position = arena
        .map(|arena| arena.center)
        .or_else(|| builder.take_objective_point())
        .unwrap_or(beside_arrival);
    builder.reserve(position, EXIT_CLEARANCE);
    let theme = builder.theme();
    let mut characters = builder.cast.characters.iter();
    match characters.find(|character| character.boss && character.lives_on(theme)) {
        Some(boss) => {
            builder.add_enemy(boss, position, false);
            if let Some(arena) = arena {
                let index = builder.layout.spawn_points.len() - 1;
                builder.layout.spawn_points[index].facing = arena.facing;
            }
        }
        None => builder.layout.teleporters.push(Teleporter {
            position,
            to: position,
            ..Teleporter::default()
        }),
    }
}

/// With none, the player faces a hive's arena.
fn face_nearest_objective(builder: &mut StageBuilder<'_>, arena: Option<Arena>) {
    let arrival = builder.arrival();
    let nearest = builder.tasks().first().copied();
    builder.layout.player.facing = match nearest.or(arena.map(|arena| arena.center)) {
        Some(position) => facing_of(builder.level.up(arrival), position - arrival),
        None => 0.0,
    };
}
