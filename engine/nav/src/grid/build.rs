//! The steps that build a navigation grid.

use super::jump_edges::add_jump_edges;
use super::nodes::NavGrid;
use super::sample::{sample_boxes, sample_planet};
use super::walk_edges::{add_walk_edges, label_regions};
use crate::cancel::CancelCheck;
use apsis_level::Level;
use apsis_movement::Feel;

impl NavGrid {
    /// Metres between the nodes of the grids that bots use. Recordings depend on them.
    pub const BOT_SPACING_ON_PLANET: f32 = 2.6;
    pub const BOT_SPACING_ON_BOXES: f32 = 2.0;

    /// The grid of a planet, or with none, of the tops of the static boxes. Its nodes are `spacing`
    /// metres apart, or more where there would be too many.
    pub fn new(
        level: &Level,
        planet: Option<usize>,
        feel: &Feel,
        spacing: f32,
        is_cancelled: CancelCheck,
    ) -> Self {
        let planet = planet.map(|index| &level.planets()[index]);
        let mut grid = match planet {
            Some(planet) => sample_planet(level, planet, feel, spacing),
            None => sample_boxes(level, feel, spacing),
        };
        add_walk_edges(&mut grid, level, planet, feel);
        label_regions(&mut grid, feel);
        add_jump_edges(&mut grid, level, feel, is_cancelled);
        grid
    }

    /// The grid that bots use: on the planet at the start, or else on the boxes. It is built for the
    /// reference feel, so that tuning never rearranges it.
    pub fn for_bots(level: &Level) -> Self {
        let planet = level.planet_index(level.gravity_at(level.layout().player.start));
        let spacing = match planet {
            Some(_) => Self::BOT_SPACING_ON_PLANET,
            None => Self::BOT_SPACING_ON_BOXES,
        };
        Self::new(level, planet, &Feel::reference(), spacing, &|| false)
    }
}
