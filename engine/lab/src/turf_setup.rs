//! Sets up a turf match on any planet: two bases, and the bots that start at them.

use apsis_sim::{Base, Layout, Level, PlanetCollider, SpawnPoint, Team, facing_of};
use glam::{Quat, Vec3};

/// Metres round the planet between the bases.
const BASE_SEPARATION: f32 = 110.0;
/// On a small planet they are no more than these radians apart.
const MAX_BASE_ANGLE: f32 = 2.6;
/// Metres to the right of its base at which each bot starts. The player stands in the middle of the first team.
const TEAMMATE_OFFSETS: [f32; 2] = [-2.5, 2.5];
const OPPONENT_OFFSETS: [f32; 3] = [-2.5, 0.0, 2.5];

/// `level` has a planet, a start and the player's character. Each team gets three of that character.
pub fn set_up_turf_match(level: &Level) -> Layout {
    let mut layout = Layout::clone(level.layout());
    let Some(planet) = level.planets().first() else {
        return layout;
    };
    let start = layout.player.start;
    let angle = (BASE_SEPARATION / start.distance(planet.center)).min(MAX_BASE_ANGLE);
    let rotation = Quat::from_axis_angle(level.orientation_at(start, 0.0) * Vec3::X, -angle);
    let opposite = planet.gentle_ground_near(planet.center + rotation * (start - planet.center));

    let home = base_facing(planet, Team::First, start, opposite);
    let away = base_facing(planet, Team::Second, opposite, start);
    add_bots(&mut layout, level, planet, &home, &TEAMMATE_OFFSETS);
    add_bots(&mut layout, level, planet, &away, &OPPONENT_OFFSETS);
    layout.bases.extend([home, away]);
    layout.player.facing = layout.bases[0].facing;
    layout.game.take_over = true;
    layout
}

fn base_facing(planet: &PlanetCollider, team: Team, position: Vec3, enemy_base: Vec3) -> Base {
    Base {
        team,
        position,
        facing: facing_of(planet.up_at(position), enemy_base - position),
        ..Base::default()
    }
}

fn add_bots(
    layout: &mut Layout,
    level: &Level,
    planet: &PlanetCollider,
    base: &Base,
    offsets: &[f32],
) {
    let right = level.orientation_at(base.position, base.facing) * Vec3::X;
    for offset in offsets {
        layout.spawn_points.push(SpawnPoint {
            name: layout.player.character.clone(),
            team: base.team,
            position: planet.surface_below(base.position + right * *offset, 0.0),
            facing: base.facing,
            ..SpawnPoint::default()
        });
    }
}
