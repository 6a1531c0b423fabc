//! What the user has picked or is pointing at, which every panel shares.

use super::objects::ObjectRef;
use apsis_sim::Layout;

#[derive(Clone, Copy)]
pub struct RowLink {
    pub previous: ObjectRef,
    pub object: ObjectRef,
}

#[derive(Clone, Copy, Default)]
pub struct Selection {
    /// What the Level workspace edits.
    pub object: Option<ObjectRef>,
    /// The object that was last added after another, or copied from it.
    pub last_in_row: Option<RowLink>,
    /// The index of the planet that the Planet workspace edits.
    pub planet: usize,
    /// The tick under the pointer, in the timeline.
    pub hovered_tick: Option<u32>,
}

impl Selection {
    /// What comes before the selected object in a row, which a new one continues.
    pub fn previous_in_row(&self, layout: &Layout) -> Option<ObjectRef> {
        let selected = self.object?;
        match self.last_in_row {
            Some(link) if link.object == selected && link.previous.exists(layout) => {
                Some(link.previous)
            }
            _ => selected.predecessor(layout),
        }
    }

    /// Call after adding an object after `previous`, and selecting it.
    pub fn continue_row(&mut self, previous: ObjectRef) {
        if let Some(object) = self.object
            && object != previous
            && object.kind == previous.kind
            && object.handle == 0
            && previous.handle == 0
        {
            self.last_in_row = Some(RowLink { previous, object });
        }
    }

    /// Lets go of whatever an edit or an undo has removed.
    pub fn retain_existing(&mut self, layout: &Layout) {
        self.object.take_if(|object| !object.exists(layout));
        self.planet = self.planet.min(layout.planets.len().saturating_sub(1));
    }
}
