//! The weapons that a fighter carries, and the state of its trigger.

use glam::Vec3;
use serde::Serialize;

const SLOTS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Loadout {
    /// Indices into the cast's weapons. The first is equipped.
    pub slots: [Option<u8>; SLOTS],
    /// The tick from which the trigger can be pulled again.
    pub ready_at: u32,
    pub firing: Option<FiringSequence>,
    /// The tick of its last volley.
    pub fired_at: Option<u32>,
}

/// One pull of the trigger in progress: a windup, then a burst of volleys.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct FiringSequence {
    pub weapon: usize,
    pub volleys_left: u32,
    /// The tick of the next volley.
    pub next_at: u32,
    /// For a weapon that winds up, the direction that it was aimed in.
    pub locked_aim: Option<Vec3>,
}

impl Loadout {
    pub fn new(weapons: impl Iterator<Item = usize>) -> Self {
        let mut loadout = Self::default();
        for (slot, weapon) in loadout.slots.iter_mut().zip(weapons) {
            *slot = Some(weapon as u8);
        }
        loadout
    }

    pub fn weapons(&self) -> impl Iterator<Item = usize> + use<> {
        self.slots.into_iter().flatten().map(usize::from)
    }

    pub fn equipped(&self) -> Option<usize> {
        self.slots[0].map(usize::from)
    }

    /// Equips the next weapon. Returns whether there was another.
    pub(crate) fn swap(&mut self) -> bool {
        let count = self.weapons().count();
        if count < 2 {
            return false;
        }
        self.slots[..count].rotate_left(1);
        true
    }

    /// A second gun goes beside the first, and a third takes the place of the equipped one.
    pub(crate) fn equip(&mut self, weapon: usize) {
        let weapon = Some(weapon as u8);
        let has_free_slot = self.slots[1].is_none() && self.slots[0] != weapon;
        if has_free_slot || self.slots[1] == weapon {
            self.slots.swap(0, 1);
        }
        self.slots[0] = weapon;
    }
}
