//! Converts a tape to a recording file. Each edit is stored as a delta from the one before.

use super::rearrangement;
use super::schema::{RecordingFile, StoredChange, TimedChange};
use crate::file_kind::RECORDING_KIND;
use crate::preset::{FORMAT_VERSION, Preset};
use crate::scenario::{Scenario, is_path_key, model_paths};
use apsis_params::{Difference, Value, diff};
use apsis_scene::Look;
use apsis_sim::{Change, Cheats, Rules, Tape};

/// Gives the path that the file is to store for an absolute one.
pub(super) type MapPath<'a> = dyn Fn(&str) -> String + 'a;

/// `ticks` is the CSV of the tape's inputs.
pub(super) fn encode(
    tape: &Tape,
    look: &Look,
    ticks: String,
    map_path: &MapPath<'_>,
) -> RecordingFile {
    let mut first = Scenario::from_rules(&tape.rules, look.clone());
    let mut encoder = ChangeEncoder {
        look,
        map_path,
        previous: first.clone(),
    };
    first.map_paths(map_path);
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
    map_path: &'a MapPath<'a>,
    /// The scenario as of the last edit.
    previous: Scenario,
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
            Change::Cheats(Cheats {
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
        let scenario = Scenario::from_rules(rules, self.look.clone());
        let changes = diff(&self.previous, &scenario);
        self.previous = scenario;
        let lists = changes
            .shapes
            .into_iter()
            .map(|shape| (shape.key, rearrangement::to_text(&shape.sources)));
        StoredChange::Edit {
            scenario: None,
            lists: lists.collect(),
            set: changes
                .values
                .into_iter()
                .map(|change| self.assignment(change))
                .collect(),
            unloaded: unloaded_models(rules),
        }
    }

    /// A key and its new value, as `--set` takes them.
    fn assignment(&self, Difference { key, to, .. }: Difference) -> (String, String) {
        let text = match to {
            Value::Text(file) if is_path_key(&key) && !file.is_empty() => {
                toml::Value::from((self.map_path)(&file)).to_string()
            }
            Value::Text(text) => toml::Value::from(text).to_string(),
            value => value.to_string(),
        };
        (key, text)
    }
}

/// The indices of the model paths that have no collision mesh in these rules.
fn unloaded_models(rules: &Rules) -> Vec<usize> {
    let mut unloaded = Vec::new();
    for (index, path) in model_paths(&rules.layout).enumerate() {
        if !rules.meshes.contains_key(path) {
            unloaded.push(index);
        }
    }
    unloaded
}
