//! Converts a recording file to a tape, validating it and loading its models.

use super::schema::{RecordingFile, StoredChange, TimedChange};
use crate::budget::check_piles;
use crate::preset::{Builtins, Preset};
use crate::problem::{Problem, Problems};
use crate::scenario::Scenario;
use apsis_scene::Look;
use apsis_sim::{Change, Hull, Hulls, Intent, Rules, Shelter, Tape};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// A teleport to a coordinate of this size or more, in metres, marks a damaged file.
const MAX_COORDINATE: f32 = 1e7;

type Tweak<'a> = dyn Fn(&mut Preset) -> Result<(), Problems> + 'a;
type LoadHull<'a> = dyn FnMut(&str) -> Option<Arc<Hull>> + 'a;

/// Callbacks that prepare each version of a recording's scenario as it is loaded.
pub struct Staging<'a> {
    /// Modifies each version, for a what-if.
    pub tweak: &'a Tweak<'a>,
    /// Loads a model's collision mesh. It is called once for each path.
    pub hull: &'a mut LoadHull<'a>,
}

/// `intents` are those of the file's CSV, and `path` is where the file was read from.
pub(super) fn decode(
    file: RecordingFile,
    intents: Vec<Intent>,
    path: &Path,
    builtins: &Builtins,
    staging: Staging<'_>,
) -> Result<(Tape, Look), Problems> {
    let name = path.display().to_string();
    let preset = parse_scenario(&file.scenario, &name, builtins)?;
    let look = preset.clone().into_part::<Scenario>(&name)?.look;
    let mut decoder = Decoder {
        staging,
        builtins,
        path,
        name,
        preset,
        hull_cache: BTreeMap::new(),
        previous_rules: Arc::default(),
    };
    let mut tape = Tape {
        rules: decoder.build_rules(&file.unloaded)?,
        intents,
        changes: Vec::new(),
    };
    let mut previous_tick = 0;
    for TimedChange { tick, change } in file.changes {
        if tick < previous_tick || tick as usize > tape.intents.len() {
            return Err(decoder.invalid_change(tick, "is out of order, or after the last tick"));
        }
        previous_tick = tick;
        tape.changes.push((tick, decoder.decode(tick, change)?));
    }
    Ok((tape, look))
}

fn parse_scenario(text: &str, file: &str, builtins: &Builtins) -> Result<Preset, Problems> {
    Preset::parse(text, &format!("{file} (its scenario)"), builtins)
}

struct Decoder<'a, 'b> {
    staging: Staging<'b>,
    builtins: &'a Builtins,
    path: &'a Path,
    /// The path, as problems give it.
    name: String,
    /// The scenario as of the last edit, before any tweak.
    preset: Preset,
    /// `None` for a model that failed to load.
    hull_cache: BTreeMap<String, Option<Arc<Hull>>>,
    previous_rules: Arc<Rules>,
}

impl Decoder<'_, '_> {
    fn decode(&mut self, tick: u32, change: StoredChange) -> Result<Change, Problems> {
        match change {
            StoredChange::Edit {
                scenario,
                set,
                unloaded,
            } => {
                if let Some(text) = scenario {
                    self.preset = parse_scenario(&text, &self.name, self.builtins)?;
                }
                if let Err(problems) = self.preset.set(&set, self.builtins) {
                    return Err(self.invalid_change(tick, &format!("cannot be made. {problems}")));
                }
                Ok(Change::Edit(self.build_rules(&unloaded)?))
            }
            StoredChange::Place { feet, heading } => {
                let mut coordinates = feet.iter().chain(&heading);
                if !coordinates.all(|coordinate| coordinate.abs() < MAX_COORDINATE) {
                    return Err(self.invalid_change(tick, "puts the player nowhere"));
                }
                Ok(Change::Place {
                    feet: feet.into(),
                    heading: heading.into(),
                })
            }
            StoredChange::Restart => Ok(Change::Restart),
            StoredChange::Stage { stage } => Ok(Change::Stage(stage)),
            StoredChange::Shelter {
                invulnerable,
                frozen,
            } => Ok(Change::Shelter(Shelter {
                invulnerable,
                frozen,
            })),
            StoredChange::Rewound => Ok(Change::Rewound),
            StoredChange::Slowed => Ok(Change::Slowed),
        }
    }

    /// The rules of the current scenario, which share their unchanged parts with the previous ones.
    fn build_rules(&mut self, unloaded: &[usize]) -> Result<Arc<Rules>, Problems> {
        let mut preset = self.preset.clone();
        (self.staging.tweak)(&mut preset)?;
        let mut scenario: Scenario = preset.into_part(&self.name)?;
        scenario.make_paths_absolute(self.path);

        let mut hulls = Hulls::new();
        for (index, path) in scenario.model_paths().enumerate() {
            if unloaded.contains(&index) {
                continue;
            }
            let cached = self
                .hull_cache
                .entry(path.to_owned())
                .or_insert_with(|| (self.staging.hull)(path));
            if let Some(hull) = cached {
                hulls.insert(path.to_owned(), hull.clone());
            }
        }
        check_piles(&scenario.layout, &hulls)?;

        let rules = scenario.rules(Arc::new(hulls));
        self.previous_rules = Arc::new(rules.sharing(&self.previous_rules));
        Ok(self.previous_rules.clone())
    }

    fn invalid_change(&self, tick: u32, reason: &str) -> Problems {
        let message = format!("the one at tick {tick} {reason}");
        Problem::new(&self.name, message).with_key("change").into()
    }
}
