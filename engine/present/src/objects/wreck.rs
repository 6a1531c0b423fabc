//! The wreck of the scout's ship.

use crate::builder::SceneBuilder;

pub(super) fn draw(_builder: &mut SceneBuilder<'_>) {}

pub(super) fn draw_at_origin(_builder: &mut SceneBuilder<'_>, _landmark: &apsis_sim::Landmark) {}
