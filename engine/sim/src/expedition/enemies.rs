//! Chooses a stage's turrets and walkers, and places them.

use super::builder::StageBuilder;
use super::seed::GeneratorStream;
use crate::cast::Character;
use apsis_catalog::Theme;
use apsis_level::Difficulty;
use fastrand::Rng;
use glam::Vec3;

/// How many there are on a planet of [`REFERENCE_RADIUS`] metres, on the fourth stage, at normal difficulty.
const REFERENCE_WALKERS: f32 = 100.0;
const REFERENCE_TURRETS: f32 = 25.0;
const REFERENCE_RADIUS: f32 = 100.0;
/// The first stage has this fraction of those, and each stage adds [`DENSITY_PER_STAGE`].
const FIRST_STAGE_DENSITY: f32 = 0.7;
const DENSITY_PER_STAGE: f32 = 0.1;
/// Walkers come in packs of this many.
const PACK_SIZE: usize = 3;
const PACKS_PER_MARKED_TURRET: usize = 2;

pub(super) fn place_enemies(builder: &mut StageBuilder<'_>) {
    let theme = builder.theme();
    let characters = builder.cast.characters.iter();
    let (turrets, walkers): (Vec<_>, Vec<_>) = characters
        .filter(|character| appears_on(character, theme))
        .partition(|character| character.is_turret());
    let mut random = GeneratorStream::EnemyKinds.rng(&builder.layout, builder.stage);
    let scale = population_scale(builder);
    let turret_count = (REFERENCE_TURRETS * scale) as usize;
    let walker_count = (REFERENCE_WALKERS * scale) as usize;
    let marked_turrets = place_turrets(builder, &turrets, turret_count, &mut random);
    place_walkers(
        builder,
        &walkers,
        walker_count,
        &marked_turrets,
        &mut random,
    );
}

/// A final planet has the enemies of every theme.
fn appears_on(character: &Character, theme: Theme) -> bool {
    let is_native =
        character.lives_on(theme) || (theme.is_final() && character.theme != Theme::NONE);
    is_native && character.share > 0.0 && !character.boss
}

/// The factor on the reference counts, from the planet's area, the stage, the difficulty and the scenario.
fn population_scale(builder: &StageBuilder<'_>) -> f32 {
    let layout = &builder.layout;
    let relative_radius = layout.planets[builder.planet].planet.shape.radius / REFERENCE_RADIUS;
    let stage_density = FIRST_STAGE_DENSITY + DENSITY_PER_STAGE * builder.stage as f32;
    let difficulty_density = match layout.difficulty {
        Difficulty::Easy => 0.75,
        Difficulty::Normal => 1.0,
        Difficulty::Hard => 1.3,
    };
    relative_radius * relative_radius * stage_density * difficulty_density * layout.game.enemies
}

/// Places the marked turrets far apart, and the rest at random. Returns the positions of the marked ones.
fn place_turrets(
    builder: &mut StageBuilder<'_>,
    kinds: &[&Character],
    count: usize,
    random: &mut Rng,
) -> Vec<Vec3> {
    let marked_count = builder.marked_turrets;
    let mut marked_positions = Vec::new();
    for index in 0..count.max(marked_count) {
        let is_marked = index < marked_count;
        let kind = choose_by_share(kinds, random);
        let position = if is_marked {
            builder.take_objective_point()
        } else {
            builder.free_points.pop()
        };
        let (Some(kind), Some(position)) = (kind, position) else {
            break;
        };
        builder.add_enemy(kind, position, is_marked);
        if is_marked {
            marked_positions.push(position);
        }
    }
    marked_positions
}

/// The first packs guard the marked turrets, and the rest gather at random.
fn place_walkers(
    builder: &mut StageBuilder<'_>,
    kinds: &[&Character],
    count: usize,
    marked_turrets: &[Vec3],
    random: &mut Rng,
) {
    for pack in 0..count.div_ceil(PACK_SIZE) {
        let guarded_turret = marked_turrets.get(pack / PACKS_PER_MARKED_TURRET);
        let Some(&center) = guarded_turret.or(builder.free_points.last()) else {
            return;
        };
        for _ in 0..PACK_SIZE.min(count - pack * PACK_SIZE) {
            let kind = choose_by_share(kinds, random);
            let position = builder.take_best_point(|point| -point.distance_squared(center));
            let (Some(kind), Some(position)) = (kind, position) else {
                return;
            };
            builder.add_enemy(kind, position, false);
        }
    }
}

/// A weighted random choice. It draws one number even when there are no kinds.
fn choose_by_share<'a>(kinds: &[&'a Character], random: &mut Rng) -> Option<&'a Character> {
    let total: f32 = kinds.iter().map(|kind| kind.share).sum();
    let mut remaining = random.f32() * total;
    for kind in kinds {
        remaining -= kind.share;
        if remaining < 0.0 {
            return Some(kind);
        }
    }
    // Rounding can leave a little over.
    kinds.last().copied()
}
