//! Converts a tape to a recording file. Each edit is stored as a delta from the one before.

use super::schema::{RecordingFile, StoredChange, TimedChange};
use crate::file_kind::RECORDING_KIND;
use crate::preset::{FORMAT_VERSION, Preset};
use crate::scenario::{Scenario, model_paths};
use apsis_params::{Value, leaves};
use apsis_scene::Look;
use apsis_sim::{Change, Rules, Shelter, Tape};
use std::path::Path;

/// `ticks` is the CSV of the tape's inputs, and `path` is where the file will be saved.
pub(super) fn encode(tape: &Tape, look: &Look, ticks: String, path: &Path) -> RecordingFile {
    let mut first = portable_scenario(&tape.rules, look, path);
    let mut encoder = ChangeEncoder {
        look,
        path,
        previous_values: assignments(&mut first),
    };
    let mut changes = Vec::new();
    for (tick, change) in &tape.changes {
        changes.push(TimedChange {
            tick: *tick,
            change: encoder.encode(change),
        });
    }
    RecordingFile {
        format: FORMAT_VERSION,
        kind: RECORDING_KIND.to_owned(),
        scenario: Preset::from(first).to_toml(),
        unloaded: unloaded_models(&tape.rules),
        ticks,
        changes,
    }
}

struct ChangeEncoder<'a> {
    look: &'a Look,
    path: &'a Path,
    /// Every key and value of the scenario, as of the last edit.
    previous_values: Vec<(String, String)>,
}

impl ChangeEncoder<'_> {
    fn encode(&mut self, change: &Change) -> StoredChange {
        match change {
            Change::Edit(rules) => self.encode_edit(rules),
            Change::Place { feet, heading } => StoredChange::Place {
                feet: feet.to_array(),
                heading: heading.to_array(),
            },
            Change::Restart => StoredChange::Restart,
            Change::Stage(stage) => StoredChange::Stage { stage: *stage },
            Change::Shelter(Shelter {
                invulnerable,
                frozen,
            }) => StoredChange::Shelter {
                invulnerable: *invulnerable,
                frozen: *frozen,
            },
            Change::Rewound => StoredChange::Rewound,
            Change::Slowed => StoredChange::Slowed,
        }
    }

    fn encode_edit(&mut self, rules: &Rules) -> StoredChange {
        let mut scenario = portable_scenario(rules, self.look, self.path);
        let values = assignments(&mut scenario);
        let delta = changed_values(&self.previous_values, &values);
        self.previous_values = values;
        let unloaded = unloaded_models(rules);
        match delta {
            Some(set) => StoredChange::Edit {
                scenario: None,
                set,
                unloaded,
            },
            None => StoredChange::Edit {
                scenario: Some(Preset::from(scenario).to_toml()),
                set: Vec::new(),
                unloaded,
            },
        }
    }
}

/// The scenario of these rules, with its model paths relative to the recording at `path`.
fn portable_scenario(rules: &Rules, look: &Look, path: &Path) -> Scenario {
    let mut scenario = Scenario::of(rules, look.clone());
    scenario.make_paths_relative(path);
    scenario
}

/// The indices of the model paths that have no collision mesh in these rules.
fn unloaded_models(rules: &Rules) -> Vec<usize> {
    let mut unloaded = Vec::new();
    for (index, path) in model_paths(&rules.layout).enumerate() {
        if !rules.hulls.contains_key(path) {
            unloaded.push(index);
        }
    }
    unloaded
}

/// The dotted key of every value in the scenario, with that value as `--set` takes it.
fn assignments(scenario: &mut Scenario) -> Vec<(String, String)> {
    let mut assignments = Vec::new();
    for (key, field) in leaves(scenario) {
        let text = match field.slot.get() {
            Some(Value::Text(text)) => toml::Value::from(text).to_string(),
            Some(value) => value.to_string(),
            None => continue,
        };
        assignments.push((key, text));
    }
    assignments
}

/// The entries of `new` whose values differ from those of `old`. `None` if their keys differ.
fn changed_values(
    old: &[(String, String)],
    new: &[(String, String)],
) -> Option<Vec<(String, String)>> {
    if old.len() != new.len() {
        return None;
    }
    let mut changed = Vec::new();
    for ((old_key, old_value), (key, value)) in old.iter().zip(new) {
        if old_key != key {
            return None;
        }
        if old_value != value {
            changed.push((key.clone(), value.clone()));
        }
    }
    Some(changed)
}
