//! The open scenario, where it came from, and its undo history.

use apsis_files::{Kind, Preset, Scenario};
use apsis_params::{Slot, Value, find};
use apsis_sim::Feel;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

const MOST_UNDO_STEPS: usize = 10_000;

/// Everything that an undo puts back.
#[derive(Clone, Debug, PartialEq)]
struct Version {
    scenario: Scenario,
    origins: Arc<Origins>,
}

/// What rows are marked against: the scenario as opened, with each preset applied since.
#[derive(Clone, Debug, PartialEq)]
struct Origins {
    values: Scenario,
    names: BTreeMap<Place, String>,
    /// Another feel has taken the place of the scenario's own, and has yet to be saved.
    feel_replaced: bool,
}

/// A feel, with the preset that it came from.
#[derive(Clone)]
pub struct NamedFeel {
    pub feel: Feel,
    pub name: Option<String>,
    /// What its rows are marked against.
    original: Feel,
}

/// A part of the scenario that a preset fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Feel,
    Look,
    Cast,
    Planet(usize),
}

impl Place {
    pub fn kind(self) -> Kind {
        match self {
            Self::Feel => Kind::Feel,
            Self::Look => Kind::Look,
            Self::Cast => Kind::Cast,
            Self::Planet(_) => Kind::Planet,
        }
    }

    pub fn get(self, scenario: &Scenario) -> Option<Preset> {
        Some(match self {
            Self::Feel => scenario.feel.clone().into(),
            Self::Look => scenario.look.clone().into(),
            Self::Cast => scenario.cast.clone().into(),
            Self::Planet(index) => scenario.layout.planets.get(index)?.planet.clone().into(),
        })
    }

    pub fn put(self, scenario: &mut Scenario, preset: Preset) {
        let on_expedition = scenario.layout.game.objective == apsis_sim::Objective::Expedition;
        match (self, preset) {
            (Self::Feel, Preset::Feel(feel)) => scenario.feel = *feel,
            (Self::Look, Preset::Look(look)) => scenario.look = *look,
            (Self::Cast, Preset::Cast(cast)) => scenario.recast(*cast),
            (Self::Planet(index), Preset::Planet(planet)) => {
                match scenario.layout.planets.get_mut(index) {
                    // An expedition varies its planets by the seed, but not one that the user has put in.
                    Some(placed) => {
                        placed.keep = placed.keep || on_expedition && placed.planet != *planet;
                        placed.planet = *planet;
                    }
                    None => scenario.add_planet(*planet),
                }
            }
            _ => {}
        }
    }
}

pub struct Document {
    /// What the title calls it.
    pub name: String,
    /// `None` for a built-in or new scenario, which has to be named before it is saved.
    pub path: Option<PathBuf>,
    /// Its file's text, as it was when last taken in or written. A save asks if the file has changed since.
    pub base: Option<String>,
    now: Version,
    saved: Option<Scenario>,
    /// The version before the gesture in progress, and the gesture's name.
    gesture: Option<(String, Version)>,
    undo: Vec<(String, Version)>,
    redo: Vec<(String, Version)>,
}

impl Document {
    /// `name_of` finds the preset that a part is equal to.
    pub fn new(
        name: String,
        path: Option<PathBuf>,
        scenario: Scenario,
        name_of: impl Fn(&Preset) -> Option<String>,
    ) -> Self {
        let places = [Place::Feel, Place::Look, Place::Cast]
            .into_iter()
            .chain((0..scenario.layout.planets.len()).map(Place::Planet));
        let names = places
            .filter_map(|place| Some((place, name_of(&place.get(&scenario)?)?)))
            .collect();
        let now = Version {
            origins: Arc::new(Origins {
                values: scenario.clone(),
                names,
                feel_replaced: false,
            }),
            scenario: scenario.clone(),
        };
        Self {
            name,
            path,
            base: None,
            now,
            saved: Some(scenario),
            gesture: None,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.now.scenario
    }

    /// What is in its file. `None` if that is gone, or was never written.
    pub fn saved(&self) -> Option<&Scenario> {
        self.saved.as_ref()
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved() != Some(self.scenario())
    }

    pub fn set_saved(&mut self, saved: Option<Scenario>) {
        self.saved = saved;
    }

    /// Call once it has been written to its file.
    pub fn mark_saved(&mut self) {
        self.saved = Some(self.now.scenario.clone());
        if self.now.origins.feel_replaced {
            Arc::make_mut(&mut self.now.origins).feel_replaced = false;
        }
    }

    pub fn has_unsaved_feel(&self) -> bool {
        self.saved()
            .is_none_or(|saved| saved.feel != self.scenario().feel)
    }

    /// Whether saving would put another feel in the place of the file's own.
    pub fn replaces_own_feel(&self) -> bool {
        self.now.origins.feel_replaced && self.has_unsaved_feel()
    }

    fn begin(&mut self, step: &str) {
        if self.gesture.as_ref().is_some_and(|(name, _)| name != step) {
            self.end_gesture();
        }
        self.gesture
            .get_or_insert_with(|| (step.to_owned(), self.now.clone()));
    }

    /// Edits of one name are one undo step until the gesture ends. When a planet changes, what
    /// stands over it follows.
    pub fn edit(&mut self, step: &str, edit: impl FnOnce(&mut Scenario)) {
        self.begin(step);
        let scenario = &mut self.now.scenario;
        let before = scenario.layout.planets.clone();
        edit(scenario);
        if scenario.layout.planets != before {
            let after = std::mem::replace(&mut scenario.layout.planets, before);
            scenario.reshape(|planets| *planets = after);
        }
    }

    /// Takes another version whole, as from a changed file.
    pub fn replace(&mut self, step: &str, scenario: Scenario) {
        self.begin(step);
        self.now.scenario = scenario;
    }

    /// Call whenever no drag is in progress.
    pub fn end_gesture(&mut self) {
        if let Some(step) = self
            .gesture
            .take()
            .filter(|(_, before)| *before != self.now)
        {
            self.undo.push(step);
            self.undo
                .drain(..self.undo.len().saturating_sub(MOST_UNDO_STEPS));
            self.redo.clear();
        }
    }

    /// The names of the steps that undo and redo would take.
    pub fn next_steps(&self) -> [Option<&str>; 2] {
        [&self.undo, &self.redo].map(|steps| steps.last().map(|(name, _)| name.as_str()))
    }

    /// Returns the step's name.
    pub fn undo(&mut self) -> Option<String> {
        self.end_gesture();
        travel(&mut self.now, &mut self.undo, &mut self.redo)
    }

    pub fn redo(&mut self) -> Option<String> {
        self.end_gesture();
        travel(&mut self.now, &mut self.redo, &mut self.undo)
    }

    /// Copies a preset in.
    pub fn apply(&mut self, place: Place, name: &str, preset: Preset) {
        self.edit(&format!("Apply {name}"), |scenario| {
            place.put(scenario, preset);
        });
        if place == Place::Feel && self.origin(place).0.is_none() {
            Arc::make_mut(&mut self.now.origins).feel_replaced = true;
        }
        self.name_part(place, name);
    }

    /// Says that a part, as it now is, is the preset of this name.
    pub fn name_part(&mut self, place: Place, name: &str) {
        let origins = Arc::make_mut(&mut self.now.origins);
        origins.names.insert(place, name.to_owned());
        if let Some(part) = place.get(&self.now.scenario) {
            place.put(&mut origins.values, part);
        }
    }

    pub fn named_feel(&self) -> NamedFeel {
        let origins = &self.now.origins;
        let name = origins.names.get(&Place::Feel).cloned();
        NamedFeel {
            feel: self.scenario().feel.clone(),
            name,
            original: origins.values.feel.clone(),
        }
    }

    /// Puts a feel in under its own name.
    pub fn put_feel(
        &mut self,
        step: &str,
        NamedFeel {
            feel,
            name,
            original,
        }: NamedFeel,
    ) {
        self.edit(step, |scenario| scenario.feel = feel);
        let origins = Arc::make_mut(&mut self.now.origins);
        let had_name = origins.names.remove(&Place::Feel).is_some();
        origins.feel_replaced |= !had_name && origins.values.feel != original;
        origins.names.extend(name.map(|name| (Place::Feel, name)));
        origins.values.feel = original;
    }

    pub fn take_feel_from(&mut self, other: &Self) {
        self.put_feel("Keep my feel", other.named_feel());
        Arc::make_mut(&mut self.now.origins).feel_replaced = true;
        self.end_gesture();
    }

    /// Call after deleting a planet, so that the later ones keep their presets' names.
    pub fn forget_planet(&mut self, index: usize) {
        let origins = Arc::make_mut(&mut self.now.origins);
        origins.names.remove(&Place::Planet(index));
        let shifted = |(place, name): (Place, String)| match place {
            Place::Planet(later) if later > index => (Place::Planet(later - 1), name),
            _ => (place, name),
        };
        origins.names = std::mem::take(&mut origins.names)
            .into_iter()
            .map(shifted)
            .collect();
        if index < origins.values.layout.planets.len() {
            origins.values.layout.planets.remove(index);
        }
    }

    pub fn rename_preset(&mut self, old: &str, new: &str) {
        let names = Arc::make_mut(&mut self.now.origins).names.values_mut();
        for name in names.filter(|name| *name == old) {
            new.clone_into(name);
        }
    }

    /// The preset that a part came from, and whether it has been changed since.
    pub fn origin(&self, place: Place) -> (Option<&str>, bool) {
        let origins = &self.now.origins;
        (
            origins.names.get(&place).map(String::as_str),
            place.get(&origins.values) != place.get(self.scenario()),
        )
    }

    /// Copies to read rows from: the scenario, and what it is marked against.
    pub fn readings(&self) -> Readings {
        Readings {
            now: self.now.scenario.clone(),
            original: self.now.origins.values.clone(),
        }
    }
}

fn travel(
    now: &mut Version,
    from: &mut Vec<(String, Version)>,
    to: &mut Vec<(String, Version)>,
) -> Option<String> {
    let (name, version) = from.pop()?;
    to.push((name.clone(), std::mem::replace(now, version)));
    Some(name)
}

pub struct Readings {
    pub now: Scenario,
    original: Scenario,
}

impl Readings {
    /// The value that a key had in its preset. An entry of a list is followed by its name, or by its
    /// number while the list is as long as it was.
    pub fn original(&mut self, key: &str) -> Option<Value> {
        let mut here = String::new();
        let mut there = String::new();
        for part in key.split('.') {
            let twin = match part.parse::<usize>() {
                Ok(index) => twin_of(
                    index,
                    &entry_names(&mut self.now, &here)?,
                    &entry_names(&mut self.original, &there)?,
                )?
                .to_string(),
                Err(_) => part.to_owned(),
            };
            here = apsis_params::join(&here, part);
            there = apsis_params::join(&there, &twin);
        }
        find(&mut self.original, &there)?.slot.get()
    }
}

fn entry_names(scenario: &mut Scenario, key: &str) -> Option<Vec<Option<Value>>> {
    let Slot::List(list) = find(scenario, key)?.slot else {
        return None;
    };
    let name = |item| {
        find(item, "name")?
            .slot
            .get()
            .filter(|name| *name != Value::Text(String::new()))
    };
    Some(list.items().into_iter().map(name).collect())
}

fn twin_of(index: usize, now: &[Option<Value>], original: &[Option<Value>]) -> Option<usize> {
    let name = now.get(index)?;
    let is_own = name.is_some() && now.iter().filter(|other| *other == name).count() == 1;
    let by_name = original
        .iter()
        .position(|other| is_own && other == name)
        .filter(|_| original.get(index) != Some(name));
    by_name.or(
        (now.len() == original.len() || name.is_some() && original.get(index) == Some(name))
            .then_some(index),
    )
}
