//! Where the parts of the open scenario came from.

use super::arming::Arming;
use super::slot::PresetSlot;
use apsis_files::Scenario;
use apsis_sim::{ObjectId, ObjectKind};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Origins {
    /// The scenario as it was opened, with each preset applied since. A row is marked if it differs from this.
    pub values: Scenario,
    pub preset_names: BTreeMap<SlotKey, String>,
    /// Another feel has replaced the scenario's own, and has yet to be saved.
    pub feel_replaced: bool,
    /// How the editor armed the player, if it did.
    pub arming: Option<Arming>,
}

impl Origins {
    /// Lists the planets as `scenario` does. Those that were here keep their values.
    pub fn align_planets_with(&mut self, scenario: &Scenario) {
        let mut planets = scenario.layout.planets.clone();
        for index in 0..planets.len() {
            if let Some(original) = self.planet_index(scenario, index) {
                planets[index] = self.values.layout.planets[original].clone();
            }
        }
        self.values.layout.planets = planets;
    }

    /// The index here of one of `scenario`'s planets.
    pub fn planet_index(&self, scenario: &Scenario, index: usize) -> Option<usize> {
        self.values
            .layout
            .index_after_edit(&scenario.layout, ObjectKind::Planet, index)
    }
}

/// A [`PresetSlot`] that stays with its planet when others are deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SlotKey {
    Part(PresetSlot),
    Planet(Option<ObjectId>),
}

impl SlotKey {
    pub const FEEL: Self = Self::Part(PresetSlot::Feel);

    pub fn of(slot: PresetSlot, scenario: &Scenario) -> Self {
        match slot {
            PresetSlot::Planet(index) => Self::Planet(scenario.layout.planets.id(index)),
            part => Self::Part(part),
        }
    }
}
