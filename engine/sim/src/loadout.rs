//! The weapons that a fighter carries, and the state of its trigger.

use crate::cast::{Cast, Character, Weapon};
use apsis_level::{Layout, Objective};
use apsis_movement::ticks;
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
    /// The tick at which a charge began, until it is let go. Meanwhile the two above follow the trigger.
    pub charging_since: Option<u32>,
}

impl FiringSequence {
    /// From 0 to 1, while a charger's trigger is held.
    pub fn charge(&self, cast: &Cast, tick: u32) -> Option<f32> {
        let held_ticks = tick.saturating_sub(self.charging_since?);
        let full_ticks = ticks(cast.weapons.get(self.weapon)?.windup).max(1);
        Some((held_ticks as f32 / full_ticks as f32).min(1.0))
    }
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

impl Cast {
    /// Who the player may be in a match, each with its weapon: the astronauts whose first weapon has a
    /// line about it. There is no choice unless the layout's own character is one of several.
    pub fn weapon_choices(&self, layout: &Layout) -> Vec<(&Character, &Weapon)> {
        let mut choices = Vec::new();
        for character in &self.characters {
            if character.is_person()
                && !character.name.is_empty()
                && let Some(index) = self.weapons_named(&character.weapons).next()
                && !self.weapons[index].about.is_empty()
            {
                choices.push((character, &self.weapons[index]));
            }
        }
        let player = layout.player.character.trim();
        let has_player = choices.iter().any(|(choice, _)| choice.name == player);
        if layout.game.objective != Objective::Turf || !has_player || choices.len() < 2 {
            choices.clear();
        }
        choices
    }

    /// Whether two layouts are the same, or differ only in the player's choice of weapon.
    pub fn is_same_but_for_weapon(&self, first: &Layout, second: &Layout) -> bool {
        if self.weapon_choices(first).is_empty() || self.weapon_choices(second).is_empty() {
            return first == second;
        }
        let mut chosen = first.clone();
        chosen.player.character.clone_from(&second.player.character);
        chosen == *second
    }
}
