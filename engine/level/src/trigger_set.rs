//! All the triggers of a level.

use crate::layout::{Layout, ObjectKind};
use crate::trigger::{Trigger, TriggerEffect};
use apsis_movement::{Body, Capsule};
use serde::Serialize;
use std::sync::Arc;

/// A trigger, by the object that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct TriggerRef {
    pub kind: ObjectKind,
    pub index: usize,
}

impl TriggerRef {
    /// The same trigger after an edit, unless its object was deleted.
    pub fn after_edit(self, before: &Layout, after: &Layout) -> Option<Self> {
        Some(Self {
            index: after.index_after_edit(before, self.kind, self.index)?,
            ..self
        })
    }
}

/// The triggers of one kind of object, in the order of its list.
#[derive(Clone)]
pub(crate) struct TriggerGroup {
    pub kind: ObjectKind,
    pub triggers: Arc<[Trigger]>,
}

impl TriggerGroup {
    pub fn iter(&self) -> impl Iterator<Item = (TriggerRef, &Trigger)> {
        let kind = self.kind;
        self.triggers
            .iter()
            .enumerate()
            .map(move |(index, trigger)| (TriggerRef { kind, index }, trigger))
    }
}

#[derive(Clone, Default)]
pub struct TriggerSet {
    pub(crate) groups: Vec<TriggerGroup>,
}

impl TriggerSet {
    /// Shares the triggers of each kind of object that is as it was in `earlier`.
    pub(crate) fn new(layout: &Layout, earlier: Option<(&Layout, &Self)>) -> Self {
        let mut groups = Vec::new();
        for &kind in ObjectKind::ALL {
            let objects = layout.objects(kind);
            if let Some((earlier_layout, earlier_set)) = earlier
                && let Some(group) = earlier_set.group(kind)
                && layout.has_equal_objects(earlier_layout, kind)
            {
                groups.push(group.clone());
                continue;
            }
            // Every object of a kind has a trigger, or none has.
            let triggers: Vec<_> = (0..objects.count())
                .map_while(|index| objects.object(index)?.trigger())
                .collect();
            if !triggers.is_empty() {
                groups.push(TriggerGroup {
                    kind,
                    triggers: triggers.into(),
                });
            }
        }
        Self { groups }
    }

    fn group(&self, kind: ObjectKind) -> Option<&TriggerGroup> {
        self.groups.iter().find(|group| group.kind == kind)
    }

    pub fn get(&self, trigger: TriggerRef) -> Option<&Trigger> {
        self.group(trigger.kind)?.triggers.get(trigger.index)
    }

    pub fn iter(&self) -> impl Iterator<Item = (TriggerRef, &Trigger)> {
        self.groups.iter().flat_map(TriggerGroup::iter)
    }

    /// Whether a body is in a trigger that has this effect.
    pub fn is_in_one_with(&self, effect: &TriggerEffect, body: &Body, capsule: &Capsule) -> bool {
        self.iter().any(|(_, trigger)| {
            trigger.effects.contains(effect) && trigger.volume.contains(body, capsule)
        })
    }

    /// The nearest trigger of a kind that a body is in, and that is not used up.
    pub fn nearest(
        &self,
        kind: ObjectKind,
        body: &Body,
        capsule: &Capsule,
        is_spent: impl Fn(TriggerRef) -> bool,
    ) -> Option<TriggerRef> {
        let distance = |trigger: &Trigger| trigger.volume.center().distance(body.feet);
        let (nearest, _) = self
            .group(kind)?
            .iter()
            .filter(|(reference, trigger)| {
                trigger.volume.contains(body, capsule) && !is_spent(*reference)
            })
            .min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)))?;
        Some(nearest)
    }
}
