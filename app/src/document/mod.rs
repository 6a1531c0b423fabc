//! The open scenario, where it came from, and its undo history.

mod arming;
pub mod defaults;
pub mod objects;
mod original_values;
mod origins;
mod selection;
mod slot;

pub use arming::Armament;
pub use selection::Selection;
pub use slot::PresetSlot;

use apsis_files::{Preset, Scenario};
use apsis_params::Value;
use apsis_sim::{Feel, ObjectList, PlacedPlanet};
use origins::{Origins, SlotKey};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

const MAX_UNDO_STEPS: usize = 10_000;

/// Everything that an undo puts back.
#[derive(Clone, Debug, PartialEq)]
struct Version {
    scenario: Scenario,
    origins: Arc<Origins>,
}

struct UndoStep {
    name: String,
    /// The version that taking the step goes to.
    version: Version,
}

/// A feel, with the preset that it came from.
#[derive(Clone)]
pub struct NamedFeel {
    pub feel: Feel,
    pub name: Option<String>,
    /// The preset's own values.
    original: Feel,
}

pub struct Document {
    /// What the window's title calls it.
    pub name: String,
    /// `None` for a built-in or new scenario, which has to be named before it is saved.
    pub path: Option<PathBuf>,
    /// The text of its file when that was last read or written. A save asks first if the file has changed since.
    pub file_text: Option<String>,
    current: Version,
    saved: Option<Scenario>,
    /// The gesture in progress, such as a drag. It becomes one undo step when it ends.
    gesture: Option<UndoStep>,
    /// The pointer has let go of the gesture, which is kept open only until its planets are eroded.
    is_released: bool,
    /// The planets that the objects stand on, while the gesture's own have yet to be eroded.
    seated_on: Option<ObjectList<PlacedPlanet>>,
    undo: Vec<UndoStep>,
    redo: Vec<UndoStep>,
}

impl Document {
    /// `preset_name` finds the preset that a part is equal to.
    pub fn new(
        name: String,
        path: Option<PathBuf>,
        scenario: Scenario,
        preset_name: impl Fn(&Preset) -> Option<String>,
    ) -> Self {
        let planets = (0..scenario.layout.planets.len()).map(PresetSlot::Planet);
        let slots = [PresetSlot::Feel, PresetSlot::Look, PresetSlot::Cast]
            .into_iter()
            .chain(planets);
        let mut preset_names = BTreeMap::new();
        for slot in slots {
            if let Some(part) = slot.get(&scenario)
                && let Some(name) = preset_name(&part)
            {
                preset_names.insert(SlotKey::of(slot, &scenario), name);
            }
        }
        let origins = Origins {
            values: scenario.clone(),
            preset_names,
            feel_replaced: false,
            arming: None,
        };
        Self {
            name,
            path,
            file_text: None,
            current: Version {
                scenario: scenario.clone(),
                origins: Arc::new(origins),
            },
            saved: Some(scenario),
            gesture: None,
            is_released: false,
            seated_on: None,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.current.scenario
    }

    /// Its name, with a dot if it is unsaved.
    pub fn title(&self) -> String {
        if self.is_unsaved() {
            format!("{} •", self.name)
        } else {
            self.name.clone()
        }
    }

    /// What is in its file. `None` if that is gone, or was never written.
    pub fn saved(&self) -> Option<&Scenario> {
        self.saved.as_ref()
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved() != Some(self.scenario())
    }

    pub fn set_saved(&mut self, mut saved: Option<Scenario>) {
        if let Some(saved) = &mut saved {
            // Objects that are shared are quick to compare.
            saved.layout.inherit_ids(&self.current.scenario.layout);
        }
        self.saved = saved;
    }

    /// Call once it has been written to its file.
    pub fn mark_saved(&mut self) {
        self.saved = Some(self.current.scenario.clone());
        if self.current.origins.feel_replaced {
            self.origins_mut().feel_replaced = false;
        }
    }

    pub fn has_unsaved_feel(&self) -> bool {
        self.saved()
            .is_none_or(|saved| saved.feel != self.scenario().feel)
    }

    /// Whether saving would put another feel in the place of the file's own.
    pub fn replaces_own_feel(&self) -> bool {
        self.current.origins.feel_replaced && self.has_unsaved_feel()
    }

    fn origins_mut(&mut self) -> &mut Origins {
        Arc::make_mut(&mut self.current.origins)
    }

    fn begin_gesture(&mut self, name: &str) {
        if !self.is_released
            && self
                .gesture
                .as_ref()
                .is_some_and(|gesture| gesture.name == name)
        {
            return;
        }
        self.end_gesture();
        self.gesture = Some(UndoStep {
            name: name.to_owned(),
            version: self.current.clone(),
        });
    }

    /// Edits with the same `step` name are one undo step until the gesture ends. Whatever is
    /// attached to a box follows it, and whatever stands on a planet moves with the ground.
    pub fn edit<R>(&mut self, step: &str, edit: impl FnOnce(&mut Scenario) -> R) -> R {
        self.begin_gesture(step);
        let scenario = &mut self.current.scenario;
        let before = scenario.layout.clone();
        let result = edit(scenario);
        if !scenario.layout.is_identical(&before) {
            scenario.layout.update_attachments(&before);
        }
        if scenario.layout.planets != before.planets {
            scenario.load_height_maps();
            self.seated_on.get_or_insert(before.planets);
            if self.is_eroded() {
                self.reseat();
            }
        }
        result
    }

    /// Whether the planets' ground is known without waiting.
    fn is_eroded(&self) -> bool {
        let mut planets = self
            .scenario()
            .layout
            .planets
            .iter()
            .map(|placed| &placed.planet);
        planets.all(|planet| !planet.shape.is_weathered() || planet.terrain().field().is_ready())
    }

    fn reseat(&mut self) {
        if let Some(old_planets) = self.seated_on.take() {
            let scenario = &mut self.current.scenario;
            let new_planets = std::mem::replace(&mut scenario.layout.planets, old_planets);
            scenario.edit_planets(|planets| *planets = new_planets);
        }
    }

    /// Takes in any change to the height maps' files. That is no edit, and leaves nothing unsaved.
    pub fn reload_height_maps(&mut self) {
        self.current.scenario.load_height_maps();
        if let Some(saved) = &mut self.saved {
            saved.load_height_maps();
        }
        let has_maps = self
            .current
            .origins
            .values
            .height_map_paths()
            .next()
            .is_some();
        if has_maps {
            self.origins_mut().values.load_height_maps();
        }
    }

    /// Adds to the edit that was last made in this frame, as one undo step with it.
    pub fn amend(&mut self, edit: impl FnOnce(&mut Scenario)) {
        if let Some(step) = self.gesture.as_ref().map(|gesture| gesture.name.clone()) {
            self.edit(&step, edit);
        }
    }

    /// Replaces the whole scenario, as when its file has changed.
    pub fn replace(&mut self, step: &str, mut scenario: Scenario) {
        self.begin_gesture(step);
        scenario.layout.inherit_ids(&self.current.scenario.layout);
        self.seated_on = None;
        self.current.scenario = scenario;
    }

    /// Takes back the gesture in progress, and leaves no undo step of it.
    pub fn cancel_gesture(&mut self) {
        self.seated_on = None;
        if let Some(gesture) = self.gesture.take() {
            self.current = gesture.version;
        }
    }

    /// Call whenever no drag is in progress. `is_eroding` is whether a planet's ground may be on its
    /// way in the background, in which case the objects on it are moved when it has come.
    pub fn release_gesture(&mut self, is_eroding: bool) {
        if is_eroding && self.seated_on.is_some() && !self.is_eroded() {
            self.is_released = true;
        } else {
            self.end_gesture();
        }
    }

    /// Makes the gesture an undo step.
    pub fn end_gesture(&mut self) {
        self.reseat();
        self.is_released = false;
        let Some(step) = self.gesture.take() else {
            return;
        };
        if step.version == self.current {
            return;
        }
        self.undo.push(step);
        let excess = self.undo.len().saturating_sub(MAX_UNDO_STEPS);
        self.undo.drain(..excess);
        self.redo.clear();
    }

    /// The name of the step that `undo` would take.
    pub fn next_undo(&self) -> Option<&str> {
        self.undo.last().map(|step| step.name.as_str())
    }

    /// The name of the step that `redo` would take.
    pub fn next_redo(&self) -> Option<&str> {
        self.redo.last().map(|step| step.name.as_str())
    }

    /// Returns the step's name.
    pub fn undo(&mut self) -> Option<String> {
        self.end_gesture();
        let name = take_step(&mut self.current, &mut self.undo, &mut self.redo);
        self.reload_height_maps();
        name
    }

    /// Returns the step's name.
    pub fn redo(&mut self) -> Option<String> {
        self.end_gesture();
        let name = take_step(&mut self.current, &mut self.redo, &mut self.undo);
        self.reload_height_maps();
        name
    }

    /// Copies a preset into the scenario.
    pub fn apply_preset(&mut self, slot: PresetSlot, name: &str, preset: Preset) {
        self.edit(&format!("Apply {name}"), |scenario| {
            slot.set(scenario, preset);
        });
        if slot == PresetSlot::Feel && self.preset_name(slot).is_none() {
            self.origins_mut().feel_replaced = true;
        }
        self.set_preset_name(slot, name);
    }

    /// Records that a part, with its present values, is the preset of this name.
    pub fn set_preset_name(&mut self, slot: PresetSlot, name: &str) {
        let Version { scenario, origins } = &mut self.current;
        let origins = Arc::make_mut(origins);
        origins
            .preset_names
            .insert(SlotKey::of(slot, scenario), name.to_owned());
        if let PresetSlot::Planet(_) = slot {
            origins.align_planets_with(scenario);
        }
        if let Some(part) = slot.get(scenario) {
            slot.set(&mut origins.values, part);
        }
    }

    /// The name of the preset that a part came from.
    pub fn preset_name(&self, slot: PresetSlot) -> Option<&str> {
        self.current
            .origins
            .preset_names
            .get(&SlotKey::of(slot, self.scenario()))
            .map(String::as_str)
    }

    /// What a list calls a planet: its preset or, since one with a climate added is equal to none, its theme.
    pub fn planet_label(&self, index: usize) -> &str {
        let placed = self.scenario().layout.planets.get(index);
        let theme = placed
            .map(|placed| placed.theme)
            .filter(|theme| *theme != apsis_sim::Theme::NONE);
        let preset = self.preset_name(PresetSlot::Planet(index));
        preset
            .or(theme.map(|theme| theme.name()))
            .unwrap_or("planet")
    }

    /// Whether a part has been edited since it was opened, applied or saved as a preset.
    pub fn differs_from_preset(&self, slot: PresetSlot) -> bool {
        let Version { scenario, origins } = &self.current;
        let original_slot = match slot {
            PresetSlot::Planet(index) => origins
                .planet_index(scenario, index)
                .map(PresetSlot::Planet),
            part => Some(part),
        };
        original_slot.and_then(|slot| slot.get(&origins.values)) != slot.get(scenario)
    }

    pub fn named_feel(&self) -> NamedFeel {
        NamedFeel {
            feel: self.scenario().feel.clone(),
            name: self.preset_name(PresetSlot::Feel).map(str::to_owned),
            original: self.current.origins.values.feel.clone(),
        }
    }

    /// Replaces the feel, and the record of where it came from.
    pub fn set_named_feel(&mut self, step: &str, named: NamedFeel) {
        self.edit(step, |scenario| scenario.feel = named.feel);
        let origins = self.origins_mut();
        let old_name = origins.preset_names.remove(&SlotKey::FEEL);
        if old_name.is_none() && origins.values.feel != named.original {
            origins.feel_replaced = true;
        }
        if let Some(name) = named.name {
            origins.preset_names.insert(SlotKey::FEEL, name);
        }
        origins.values.feel = named.original;
    }

    pub fn take_feel_from(&mut self, other: &Self) {
        self.set_named_feel("Keep my feel", other.named_feel());
        self.origins_mut().feel_replaced = true;
        self.end_gesture();
    }

    /// Call after adding an object, with what armed the player before that.
    pub fn note_arming(&mut self, before: Armament) {
        let after = Armament::of(self.scenario());
        if after != before {
            self.origins_mut().arming = Some(arming::Arming { before, after });
        }
    }

    /// Deletes objects. The last thing to fight with takes away the gun that came with the first.
    pub fn delete_objects(
        &mut self,
        step: &str,
        deleted: &[objects::ObjectRef],
    ) -> Result<(), String> {
        self.edit(step, |scenario| {
            objects::delete(&mut scenario.layout, deleted)
        })?;
        if !arming::has_fights(&self.scenario().layout)
            && self.current.origins.arming.is_some()
            && let Some(arming) = self.origins_mut().arming.take()
        {
            arming.revert(&mut self.current.scenario);
        }
        Ok(())
    }

    pub fn on_preset_renamed(&mut self, old: &str, new: &str) {
        for name in self.origins_mut().preset_names.values_mut() {
            if name == old {
                new.clone_into(name);
            }
        }
    }

    /// The value that a dotted key had when the scenario was opened, or its preset applied.
    pub fn original_value(&self, key: &str) -> Option<Value> {
        original_values::original_value(self.scenario(), &self.current.origins.values, key)
    }
}

/// Goes to the version on top of `from`, and puts the way back on `to`. Returns the step's name.
fn take_step(
    current: &mut Version,
    from: &mut Vec<UndoStep>,
    to: &mut Vec<UndoStep>,
) -> Option<String> {
    let UndoStep { name, version } = from.pop()?;
    let previous = std::mem::replace(current, version);
    to.push(UndoStep {
        name: name.clone(),
        version: previous,
    });
    Some(name)
}
