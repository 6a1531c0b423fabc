//! Places what a stage's climate brings.

use super::builder::StageBuilder;
use apsis_nav::NavMesh;

/// Called once the exit or the boss stands, and before anything else does.
pub(super) fn place_climate(_builder: &mut StageBuilder<'_>, _grid: &NavMesh) {}

/// Called last.
pub(super) fn place_landmarks(_builder: &mut StageBuilder<'_>, _grid: &NavMesh) {}
