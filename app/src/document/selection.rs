//! What the user has picked or is pointing at, which every panel shares.

use super::objects::ObjectRef;
use apsis_sim::Layout;

#[derive(Clone, Copy, Default)]
pub struct Selection {
    /// What the Level workspace edits.
    pub object: Option<ObjectRef>,
    /// The index of the planet that the Planet workspace edits.
    pub planet: usize,
    /// The tick under the pointer, in the timeline.
    pub hovered_tick: Option<u32>,
}

impl Selection {
    /// Lets go of whatever an edit or an undo has removed.
    pub fn retain_existing(&mut self, layout: &Layout) {
        self.object.take_if(|object| !object.exists(layout));
        self.planet = self.planet.min(layout.planets.len().saturating_sub(1));
    }
}
