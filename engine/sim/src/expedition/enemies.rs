//! Chooses a stage's turrets and walkers, and places them.

use super::builder::StageBuilder;
use super::seed::GeneratorStream;
use crate::cast::Character;
use apsis_level::Difficulty;
use fastrand::Rng;
use glam::Vec3;

/// The cast's population is for a planet of this radius, in metres.
const REFERENCE_RADIUS: f32 = 100.0;
/// A pack counts as this many of the population's walkers, whatever its size.
const WALKERS_PER_PACK: usize = 3;
/// The packs that guard each marked turret or beacon.
const PACKS_PER_OBJECTIVE: usize = 2;

pub(super) fn place_enemies(builder: &mut StageBuilder<'_>) {
    let cast = builder.cast;
    let is_last = builder.stage + 1 == builder.layout.planets.len();
    let (turrets, walkers): (Vec<_>, Vec<_>) = cast
        .natives_of(builder.theme())
        .filter(|character| is_last || character.from_stage as usize <= builder.stage + 1)
        .partition(|character| character.is_turret());
    let mut random = GeneratorStream::EnemyKinds.rng(&builder.layout, builder.stage);
    let scale = population_scale(builder);
    let turret_count = (cast.population.turrets as f32 * scale) as usize;
    let walker_count = (cast.population.walkers as f32 * scale) as usize;
    let mut guarded = place_turrets(builder, &turrets, turret_count, &mut random);
    guarded.extend(builder.layout.beacons.iter().map(|beacon| beacon.position));
    place_walkers(builder, &walkers, walker_count, &guarded, &mut random);
}

/// The factor on the population, from the planet's area, the stage, the difficulty and the scenario.
fn population_scale(builder: &StageBuilder<'_>) -> f32 {
    let layout = &builder.layout;
    let relative_radius = layout.planets[builder.planet].planet.shape.radius / REFERENCE_RADIUS;
    let population = &builder.cast.population;
    let stage_density = population.first_density + population.density_step * builder.stage as f32;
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

/// The first packs guard the objectives, and the rest gather at random.
fn place_walkers(
    builder: &mut StageBuilder<'_>,
    kinds: &[&Character],
    count: usize,
    guarded: &[Vec3],
    random: &mut Rng,
) {
    let mut elites = Elites::new(builder);
    for pack in 0..count.div_ceil(WALKERS_PER_PACK) {
        let objective = guarded.get(pack / PACKS_PER_OBJECTIVE);
        let Some(mut center) = objective.or(builder.free_points.last()).copied() else {
            return;
        };
        let mut members = choose_pack(kinds, random);
        let walkers_left = count - pack * WALKERS_PER_PACK;
        if walkers_left < WALKERS_PER_PACK {
            members.truncate(walkers_left);
        }
        for (place, kind) in members.into_iter().enumerate() {
            let nearest = builder.take_best_point(|point| -point.distance_squared(center));
            let Some(position) = nearest else { return };
            builder.add_enemy(kind, position, false);
            // Round an objective a second swarm would be a thin ring, too far apart to wake each other.
            if place == 0 && kind.swarm().is_some() {
                center = position;
            }
            // Of a swarm only the leader can be an elite, or swarms would be where health comes from.
            if (place == 0 || kind.swarm().is_none())
                && elites.is_next()
                && let Some(point) = builder.layout.spawn_points.iter_mut().last()
            {
                point.elite = true;
            }
        }
    }
}

/// Its leader comes first, and says how many there are. A swarm is all of one kind, and joins no other pack.
fn choose_pack<'a>(kinds: &[&'a Character], random: &mut Rng) -> Vec<&'a Character> {
    let Some(leader) = choose_by_share(kinds, random) else {
        return Vec::new();
    };
    if leader.swarm().is_some() {
        return vec![leader; leader.pack as usize];
    }
    let mut followers = kinds.to_vec();
    followers.retain(|kind| kind.swarm().is_none());
    let rest = (1..leader.pack).filter_map(|_| choose_by_share(&followers, random));
    std::iter::once(leader).chain(rest).collect()
}

/// Picks walkers at even intervals, so that a stage has its share of elites and they never bunch.
struct Elites {
    share: f32,
    /// The next is an elite once this reaches 1.
    credit: f32,
}

impl Elites {
    /// The share rises evenly, from none on the first planet. A run of one planet has it in full.
    fn new(builder: &StageBuilder<'_>) -> Self {
        let layout = &builder.layout;
        let last_stage = layout.planets.len() - 1;
        let progress = match last_stage {
            0 => 1.0,
            _ => builder.stage as f32 / last_stage as f32,
        };
        Self {
            share: layout.expedition.elites * progress,
            credit: GeneratorStream::Elites.rng(layout, builder.stage).f32(),
        }
    }

    fn is_next(&mut self) -> bool {
        self.credit += self.share;
        let is_elite = self.credit >= 1.0;
        self.credit = self.credit.fract();
        is_elite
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
