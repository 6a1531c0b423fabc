//! Converts a recording file to a tape, validating it and loading its models.

use super::rearrangement;
use super::schema::{RecordingFile, StoredChange, TimedChange};
use crate::budget::check_overlapping_triangles;
use crate::preset::{Builtins, Preset};
use crate::problem::{Problem, Problems, excerpt};
use crate::read;
use crate::scenario::{Scenario, has_same_models};
use apsis_scene::Look;
use apsis_sim::{Change, Cheats, CollisionMesh, CollisionMeshes, Intent, Rules, Tape};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// A teleport to a coordinate of this size or more, in metres, marks a damaged file.
const MAX_COORDINATE: f32 = 1e7;

type Tweak<'a> = dyn Fn(&mut Preset) -> Result<(), Problems> + 'a;
type LoadHull<'a> = dyn FnMut(&str) -> Option<Arc<CollisionMesh>> + 'a;

/// Callbacks that prepare each version of a recording's scenario as it is loaded.
pub struct LoadHooks<'a> {
    /// Modifies each version, for a what-if.
    pub tweak: &'a Tweak<'a>,
    /// Loads a model's collision mesh. It is called once for each path.
    pub load_collision_mesh: &'a mut LoadHull<'a>,
}

/// `intents` are those of the file's CSV, and `path` is where the file was read from.
pub(super) fn decode(
    file: RecordingFile,
    intents: Vec<Intent>,
    path: &Path,
    builtins: &Builtins,
    hooks: LoadHooks<'_>,
) -> Result<(Tape, Look), Problems> {
    let name = path.display().to_string();
    let scenario = parse_scenario(&file.scenario, path, builtins)?;
    let look = scenario.look.clone();
    let mut decoder = Decoder {
        hooks,
        builtins,
        path,
        name,
        scenario,
        hull_cache: BTreeMap::new(),
        previous_rules: Arc::default(),
        previous_unloaded: Vec::new(),
    };
    let mut tape = Tape {
        rules: decoder.build_rules(file.unloaded)?,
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

/// `path` is the recording's.
fn parse_scenario(text: &str, path: &Path, builtins: &Builtins) -> Result<Scenario, Problems> {
    let name = path.display().to_string();
    let preset = Preset::parse(text, &format!("{name} (its scenario)"), builtins)?;
    let mut scenario: Scenario = preset.into_inner(&name)?;
    scenario.layout.number_by_position();
    scenario.make_paths_absolute(path)?;
    scenario.load_height_maps();
    Ok(scenario)
}

struct Decoder<'a, 'b> {
    hooks: LoadHooks<'b>,
    builtins: &'a Builtins,
    path: &'a Path,
    /// The path, as problems give it.
    name: String,
    /// The scenario as of the last edit, before any tweak.
    scenario: Scenario,
    /// `None` for a model that failed to load.
    hull_cache: BTreeMap<String, Option<Arc<CollisionMesh>>>,
    previous_rules: Arc<Rules>,
    previous_unloaded: Vec<usize>,
}

impl Decoder<'_, '_> {
    fn decode(&mut self, tick: u32, change: StoredChange) -> Result<Change, Problems> {
        match change {
            StoredChange::Edit {
                scenario,
                lists,
                set,
                unloaded,
            } => {
                if let Some(text) = scenario {
                    self.scenario = parse_scenario(&text, self.path, self.builtins)?;
                }
                if let Err(reason) = self.edit_scenario(&lists, &set) {
                    return Err(self.invalid_change(tick, &format!("cannot be made. {reason}")));
                }
                Ok(Change::Edit(self.build_rules(unloaded)?))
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
            } => Ok(Change::Cheats(Cheats {
                invulnerable,
                frozen,
            })),
            StoredChange::Rewound => Ok(Change::Rewound),
            StoredChange::Slowed => Ok(Change::Slowed),
        }
    }

    fn edit_scenario(
        &mut self,
        lists: &[(String, String)],
        set: &[(String, String)],
    ) -> Result<(), String> {
        for (key, text) in lists {
            rearrangement::apply(&mut self.scenario, key, text)
                .map_err(|reason| format!("`{}`: {reason}", excerpt(key)))?;
        }
        let outcome = read::assignments(&mut self.scenario, set, self.builtins);
        outcome.map_err(|problems| problems.to_string())?;
        if !lists.is_empty() {
            read::validate(&self.scenario, self.builtins)
                .map_err(|problems| problems.to_string())?;
        }
        // A path can also come inside a whole table, and none may slip out of a pack that way.
        if set
            .iter()
            .any(|(key, value)| key.ends_with(".path") || value.contains('{'))
        {
            let outcome = self.scenario.make_paths_absolute(self.path);
            outcome.map_err(|problem| problem.message)?;
        }
        self.scenario.load_height_maps();
        Ok(())
    }

    /// The rules of the current scenario, which share their unchanged parts with the previous ones.
    fn build_rules(&mut self, unloaded: Vec<usize>) -> Result<Arc<Rules>, Problems> {
        let mut preset = Preset::from(self.scenario.clone());
        (self.hooks.tweak)(&mut preset)?;
        let mut scenario: Scenario = preset.into_inner(&self.name)?;
        if !has_same_models(&scenario.layout, &self.scenario.layout) {
            scenario.make_paths_absolute(self.path)?;
        }
        let previous = self.previous_rules.clone();
        let meshes = if has_same_models(&scenario.layout, &previous.layout)
            && unloaded == self.previous_unloaded
        {
            previous.meshes.clone()
        } else {
            Arc::new(self.load_meshes(&scenario, &unloaded)?)
        };
        self.previous_unloaded = unloaded;
        self.previous_rules = Arc::new(scenario.rules(meshes).sharing(&previous));
        Ok(self.previous_rules.clone())
    }

    fn load_meshes(
        &mut self,
        scenario: &Scenario,
        unloaded: &[usize],
    ) -> Result<CollisionMeshes, Problem> {
        let mut collision_meshes = CollisionMeshes::new();
        for (index, path) in scenario.model_paths().enumerate() {
            if unloaded.contains(&index) {
                continue;
            }
            let cached = self
                .hull_cache
                .entry(path.to_owned())
                .or_insert_with(|| (self.hooks.load_collision_mesh)(path));
            if let Some(collision_mesh) = cached {
                collision_meshes.insert(path.to_owned(), collision_mesh.clone());
            }
        }
        check_overlapping_triangles(&scenario.layout, &collision_meshes)?;
        Ok(collision_meshes)
    }

    fn invalid_change(&self, tick: u32, reason: &str) -> Problems {
        let message = format!("the one at tick {tick} {reason}");
        Problem::new(&self.name, message).with_key("change").into()
    }
}
