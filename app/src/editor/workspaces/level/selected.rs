//! What follows from the selection, kept until that or the level changes, since there may be thousands of objects.

use super::gizmo::{Gizmo, Tool};
use crate::document::objects::{ObjectRef, Placement, enclosing, movable};
use crate::editor::context::EditorContext;
use apsis_sim::{Cuboid, Rules, Solid};
use indexmap::IndexSet;
use std::sync::Arc;

#[derive(Default)]
pub struct Selected {
    objects: Arc<IndexSet<ObjectRef>>,
    rules: Option<Arc<Rules>>,
    /// Those that the gizmo moves. The rest are locked, or go along with these.
    pub movable: Vec<ObjectRef>,
    /// Round those, at rest, if there are several.
    pub enclosure: Option<Placement>,
    pub solids: Vec<Solid>,
}

impl Selected {
    pub fn update(&mut self, cx: &EditorContext<'_>) {
        let rules = cx.session.rules();
        let has_same_rules = self
            .rules
            .as_ref()
            .is_some_and(|known| Arc::ptr_eq(known, rules));
        if has_same_rules && Arc::ptr_eq(&self.objects, cx.selection.objects()) {
            return;
        }
        self.objects = cx.selection.objects().clone();
        self.rules = Some(rules.clone());
        self.movable = movable(&rules.layout, &cx.selection.to_vec());
        self.solids = self
            .objects
            .iter()
            .filter_map(|object| object.solid(&rules.layout))
            .collect();
        self.enclosure = None;
        if self.movable.len() > 1 {
            self.enclosure = enclosing(&self.movable, rules, cx.session.level());
        }
    }

    pub fn gizmo(&self, cx: &EditorContext<'_>, tool: Tool) -> Option<Gizmo> {
        match self.movable[..] {
            _ if cx.session.rules().is_generated() => None,
            [only] => Gizmo::new(only, tool, &cx.scenario().layout, cx.session.level()),
            _ => Some(Gizmo::round(self.enclosure?, tool)),
        }
    }

    /// A box round the selection. That of one object is where it is drawn.
    pub fn bounds(&self, cx: &EditorContext<'_>) -> Option<Cuboid> {
        if let Some(enclosure) = self.enclosure {
            return Some(enclosure.cuboid());
        }
        let shown = cx.session.shown();
        let only = self.movable.first().or(self.objects.last())?;
        only.bounds(shown.state, shown.ticks())
    }
}
