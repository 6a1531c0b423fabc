//! What the Level workspace tells its measures about the selection.

use apsis_sim::{Cuboid, Solid};

/// What is selected, or being drawn.
#[derive(Clone, Default)]
pub struct Measured {
    /// In metres, whether or not snapping is on.
    pub snap_step: f32,
    /// A box round all of it, as it is drawn.
    pub bounds: Option<Cuboid>,
    /// Its own solids in the level that is shown, which are not its neighbours.
    pub solids: Vec<Solid>,
    /// It is being dragged or drawn, which shows the grid.
    pub is_dragged: bool,
    /// It can be jumped to, so a drag also shows gaps and jump arcs.
    pub is_solid: bool,
}
