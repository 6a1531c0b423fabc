//! Reach against replays, meshes and a random search, over random levels.

use apsis_tests::{SOAK_LEVELS, SoakReport};

/// Prints the report, and returns its faults.
pub fn random_levels(first_seed: u32) -> Vec<String> {
    let report = SoakReport::run(first_seed..first_seed + SOAK_LEVELS);
    print!("{report}");
    report.faults()
}
