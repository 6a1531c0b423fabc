//! All the triggers of a level.

use crate::collision::{Carrier, Carriers, Motion};
use crate::layout::{Layout, ObjectKind};
use crate::trigger::{Trigger, TriggerEffect, TriggerVolume};
use apsis_movement::{Body, Capsule};
use glam::Vec3;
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
    /// For each trigger, the moving box that carries it.
    carriers: Arc<[Option<Arc<Carrier>>]>,
}

impl TriggerGroup {
    /// Where a trigger is at `time`, in ticks.
    pub fn volume_at(&self, index: usize, time: f64) -> TriggerVolume {
        let volume = self.triggers[index].volume;
        match &self.carriers[index] {
            Some(carrier) => volume.displaced(&carrier.displacement(Vec3::ZERO, time)),
            None => volume,
        }
    }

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
    /// Shares the triggers of each kind of object that is as it was in `earlier`, which must have
    /// the same carriers.
    pub(crate) fn new(
        layout: &Layout,
        carriers: &Carriers,
        earlier: Option<(&Layout, &Self)>,
    ) -> Self {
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
                let carrier_of =
                    |index| carriers.get(objects.object(index)?.attached_to()?).cloned();
                groups.push(TriggerGroup {
                    kind,
                    carriers: (0..triggers.len()).map(carrier_of).collect(),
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

    /// Where a trigger is at `time`, in ticks.
    pub fn volume_at(&self, trigger: TriggerRef, time: f64) -> Option<TriggerVolume> {
        self.get(trigger)?;
        Some(self.group(trigger.kind)?.volume_at(trigger.index, time))
    }

    /// The motion of the box that carries a trigger, if one does.
    pub fn motion_of(&self, trigger: TriggerRef) -> Option<&Motion> {
        let carrier = self.group(trigger.kind)?.carriers.get(trigger.index)?;
        Some(&carrier.as_ref()?.motion)
    }

    /// Whether a body is in the goal at `time`, in ticks.
    pub fn is_at_finish(&self, body: &Body, capsule: &Capsule, time: f64) -> bool {
        let finishes = self
            .groups
            .iter()
            .filter(|group| group.triggers[0].effects.contains(&TriggerEffect::Finish));
        for group in finishes {
            if (0..group.triggers.len())
                .any(|index| group.volume_at(index, time).contains(body, capsule))
            {
                return true;
            }
        }
        false
    }

    /// Whether a body that has come straight from `start` has touched a hazard, as they are at tick 0.
    pub fn crosses_a_hazard(&self, start: Vec3, body: &Body, capsule: &Capsule) -> bool {
        let Some(hazards) = self.group(ObjectKind::Hazard) else {
            return false;
        };
        (0..hazards.triggers.len()).any(|index| {
            hazards
                .volume_at(index, 0.0)
                .is_crossed(start, body, capsule)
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
