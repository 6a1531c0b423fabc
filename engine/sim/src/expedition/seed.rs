//! The generator's random streams.

use apsis_level::Layout;
use fastrand::Rng;

/// What the generator draws random numbers for. Each purpose has a stream of its own, so that one more
/// draw never rearranges the rest. The values go into the seeds, so every saved seed depends on them.
#[derive(Clone, Copy)]
pub(crate) enum GeneratorStream {
    PlanetOrder = 0,
    PlanetShape = 1,
    PlanetHeight = 2,
    SpawnPoints = 3,
    EnemyFacing = 4,
    WeaponOrder = 5,
    PowerUpOrder = 6,
    EnemyKinds = 7,
    Objectives = 8,
    Rewards = 9,
    Elites = 10,
}

impl GeneratorStream {
    /// `index` is the planet, stage or enemy that the numbers are for.
    pub fn rng(self, layout: &Layout, index: usize) -> Rng {
        Rng::with_seed((u64::from(layout.seed) << 32) | ((self as u64) << 24) | index as u64)
    }
}
