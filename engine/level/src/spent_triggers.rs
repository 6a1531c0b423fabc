//! The record of which one-shot triggers have been used up.

use crate::layout::ObjectKind;
use crate::level::Level;
use crate::trigger_set::TriggerRef;
use serde::Serialize;
use std::collections::BTreeSet;

/// It lasts for one run, and is all that a step needs to know of what has been set off.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SpentTriggers(BTreeSet<TriggerRef>);

impl SpentTriggers {
    pub const NONE: &Self = &Self(BTreeSet::new());

    pub fn contains(&self, trigger: TriggerRef) -> bool {
        self.0.contains(&trigger)
    }

    /// By the object that it belongs to.
    pub fn contains_object(&self, kind: ObjectKind, index: usize) -> bool {
        self.contains(TriggerRef { kind, index })
    }

    pub fn contains_any(&self, kind: ObjectKind) -> bool {
        self.0.iter().any(|trigger| trigger.kind == kind)
    }

    pub fn count(&self, kind: ObjectKind) -> usize {
        self.0.iter().filter(|trigger| trigger.kind == kind).count()
    }

    /// Returns whether it was still unspent.
    pub fn spend(&mut self, trigger: TriggerRef) -> bool {
        self.0.insert(trigger)
    }

    /// Keeps each with its object through an edit. One whose trigger was itself edited works again.
    pub fn carry_over(&mut self, before: &Level, after: &Level) {
        for old in std::mem::take(&mut self.0) {
            if let Some(new) = old.after_edit(before.layout(), after.layout())
                && before.triggers().get(old) == after.triggers().get(new)
            {
                self.0.insert(new);
            }
        }
    }
}
