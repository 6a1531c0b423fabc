//! Draws a stage's objective, and places what it needs.

use super::builder::StageBuilder;
use apsis_nav::NavMesh;

/// How many turrets have to be destroyed to open an exit.
const MARKED_TURRETS: usize = 3;

pub(super) fn place_objective(builder: &mut StageBuilder<'_>, _grid: &NavMesh) {
    builder.marked_turrets = MARKED_TURRETS * builder.layout.teleporters.len();
}
