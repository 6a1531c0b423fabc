//! The parts of a scenario that a preset can fill.

use apsis_files::{Preset, PresetKind, Scenario};
use apsis_sim::LevelSource;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PresetSlot {
    Feel,
    Look,
    Cast,
    Planet(usize),
}

impl PresetSlot {
    /// The slot for a kind of preset, given the planet that is selected. A scenario has none.
    pub fn for_kind(kind: PresetKind, planet: usize) -> Option<Self> {
        match kind {
            PresetKind::Feel => Some(Self::Feel),
            PresetKind::Look => Some(Self::Look),
            PresetKind::Cast => Some(Self::Cast),
            PresetKind::Planet => Some(Self::Planet(planet)),
            PresetKind::Scenario => None,
        }
    }

    pub fn kind(self) -> PresetKind {
        match self {
            Self::Feel => PresetKind::Feel,
            Self::Look => PresetKind::Look,
            Self::Cast => PresetKind::Cast,
            Self::Planet(_) => PresetKind::Planet,
        }
    }

    /// A copy of the part. `None` if there is no such planet.
    pub fn get(self, scenario: &Scenario) -> Option<Preset> {
        Some(match self {
            Self::Feel => scenario.feel.clone().into(),
            Self::Look => scenario.look.clone().into(),
            Self::Cast => scenario.cast.clone().into(),
            Self::Planet(index) => scenario.layout.planets.get(index)?.planet.clone().into(),
        })
    }

    /// A preset of another kind is ignored. A planet past the last is added.
    pub fn set(self, scenario: &mut Scenario, preset: Preset) {
        let is_generated = scenario.layout.game.rules().levels == LevelSource::Generated;
        match (self, preset) {
            (Self::Feel, Preset::Feel(feel)) => scenario.feel = *feel,
            (Self::Look, Preset::Look(look)) => scenario.look = *look,
            (Self::Cast, Preset::Cast(cast)) => scenario.replace_cast(*cast),
            (Self::Planet(index), Preset::Planet(planet)) => {
                let Some(placed) = scenario.layout.planets.get_mut(index) else {
                    scenario.add_planet(*planet);
                    return;
                };
                // An expedition varies its planets by the seed, but not one that the user chose.
                if is_generated && placed.planet != *planet {
                    placed.keep = true;
                }
                placed.planet = *planet;
            }
            _ => {}
        }
    }
}
