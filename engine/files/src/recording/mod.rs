//! A game as it was played: its scenario, inputs, edits, and the player's path.
//!
//! The path is stored, and not only implied, so that a release with other rules can still show it.

use crate::preset::FORMAT;
use crate::{Builtins, FileKind, Preset, Problem, Problems, Scenario, read_text, save};
use apsis_params::{Value, leaves};
use apsis_scene::Look;
use apsis_sim::{Buttons, Change, Hull, Hulls, Intent, Rules, Shelter, State, Tape, Timeline};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

const LIMIT_MB: u64 = 256;
/// Eight hours.
const MOST_TICKS: usize = 1_728_000;
/// Two paths that are this many metres apart have parted.
const DEPARTURE: f32 = 0.001;

pub struct Recording {
    pub look: Look,
    pub tape: Tape,
    /// The player's feet after each tick.
    pub path: Vec<Vec3>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    kind: String,
    /// The text of a scenario preset.
    scenario: String,
    /// The places, among the scenario's models, of those that had not loaded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unloaded: Vec<usize>,
    /// CSV, with a [`Row`] for each tick.
    ticks: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    change: Vec<StoredChange>,
}

#[derive(Serialize, Deserialize)]
struct StoredChange {
    tick: u32,
    #[serde(flatten)]
    what: What,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "what", rename_all = "lowercase")]
enum What {
    Edit {
        /// The whole scenario, where things were added or deleted.
        scenario: Option<String>,
        /// Otherwise the keys that changed, as `--set` takes them.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        set: Vec<(String, String)>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        unloaded: Vec<usize>,
    },
    Place {
        feet: [f32; 3],
        heading: [f32; 3],
    },
    Restart,
    Stage {
        stage: usize,
    },
    Shelter {
        invulnerable: bool,
        frozen: bool,
    },
    Rewound,
    Slowed,
}

#[derive(Serialize, Deserialize)]
struct Row {
    right: f32,
    forward: f32,
    held: u16,
    pressed: u16,
    turn: f32,
    pitch: f32,
    #[serde(default)]
    aim_right: f32,
    #[serde(default)]
    aim_up: f32,
    #[serde(default)]
    aim_ahead: f32,
    x: f32,
    y: f32,
    z: f32,
}

/// What is done to a recording's scenarios as it is read.
pub struct Staging<'a> {
    /// Changes each version of the scenario, for a what-if.
    pub tweak: &'a dyn Fn(&mut Preset) -> Result<(), Problems>,
    /// Loads a model. It is asked once for each path.
    pub hull: &'a mut dyn FnMut(&str) -> Option<Arc<Hull>>,
}

impl Recording {
    pub const ENDING: &str = "apsis";
    pub(crate) const KIND: &str = "recording";

    /// Plays the tape to find its path.
    pub fn of(tape: Tape, look: Look) -> Self {
        let mut path = Vec::new();
        Timeline::replay(&tape, |state| path.push(state.world.player().body.feet));
        Self { look, tape, path }
    }

    /// By its ending, or whatever its name, by the `kind` at its head.
    pub fn is_at(path: &Path) -> bool {
        path.is_file()
            && FileKind::of_file(path).is_ok_and(|kind| kind == Some(FileKind::Recording))
            || path
                .extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case(Self::ENDING))
    }

    /// Simulates it again. Also gives the first tick at which that leaves the stored path.
    pub fn replay(&self, mut watch: impl FnMut(&State)) -> (Timeline, Option<u32>) {
        let mut stored = self.path.iter();
        let mut departure = None;
        let timeline = Timeline::replay(&self.tape, |state| {
            let parted = stored
                .next()
                .is_some_and(|feet| feet.distance(state.world.player().body.feet) > DEPARTURE);
            departure = departure.or(parted.then(|| state.world.tick - 1));
            watch(state);
        });
        (timeline, departure)
    }

    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        let failed = |why: &dyn std::fmt::Display| {
            Problem::new(path.display(), format!("could not be saved: {why}"))
        };
        let portable = |rules: &Rules| {
            let mut scenario = Scenario::of(rules, self.look.clone());
            let unloaded = scenario
                .model_paths()
                .enumerate()
                .filter(|(_, path)| !rules.hulls.contains_key(*path));
            let unloaded: Vec<_> = unloaded.map(|(index, _)| index).collect();
            scenario.relate_paths(path);
            (scenario, unloaded)
        };
        let (first, unloaded) = portable(&self.tape.rules);
        let mut earlier = values(first.clone());
        let mut store = |change: &Change| match change {
            Change::Edit(rules) => {
                let (scenario, unloaded) = portable(rules);
                let before = std::mem::replace(&mut earlier, values(scenario.clone()));
                if before
                    .iter()
                    .map(|(key, _)| key)
                    .ne(earlier.iter().map(|(key, _)| key))
                {
                    return What::Edit {
                        scenario: Some(Preset::from(scenario).to_toml()),
                        set: Vec::new(),
                        unloaded,
                    };
                }
                let changed = earlier
                    .iter()
                    .zip(&before)
                    .filter(|(now, then)| now != then);
                What::Edit {
                    scenario: None,
                    set: changed.map(|(now, _)| now.clone()).collect(),
                    unloaded,
                }
            }
            Change::Place { feet, heading } => What::Place {
                feet: feet.to_array(),
                heading: heading.to_array(),
            },
            Change::Restart => What::Restart,
            Change::Stage(stage) => What::Stage { stage: *stage },
            Change::Shelter(Shelter {
                invulnerable,
                frozen,
            }) => What::Shelter {
                invulnerable: *invulnerable,
                frozen: *frozen,
            },
            Change::Rewound => What::Rewound,
            Change::Slowed => What::Slowed,
        };
        let change = self
            .tape
            .changes
            .iter()
            .map(|(tick, change)| StoredChange {
                tick: *tick,
                what: store(change),
            })
            .collect();

        let mut rows = csv::Writer::from_writer(Vec::new());
        for (intent, feet) in self.tape.intents.iter().zip(&self.path) {
            let Intent {
                movement,
                held,
                pressed,
                turn,
                pitch,
                aim,
            } = *intent;
            let [x, y, z] = feet.to_array();
            let [aim_right, aim_up, aim_ahead] = aim.to_array();
            let row = Row {
                right: movement.x,
                forward: movement.y,
                held: held.0,
                pressed: pressed.0,
                turn,
                pitch,
                aim_right,
                aim_up,
                aim_ahead,
                x,
                y,
                z,
            };
            rows.serialize(row).map_err(|error| failed(&error))?;
        }
        let ticks = String::from_utf8_lossy(&rows.into_inner().map_err(|error| failed(&error))?)
            .into_owned();
        let stored = Stored {
            format: FORMAT,
            kind: Self::KIND.to_owned(),
            scenario: Preset::from(first).to_toml(),
            unloaded,
            ticks,
            change,
        };
        let text = toml::to_string(&stored).map_err(|error| failed(&error))?;
        if self.path.len() > MOST_TICKS || text.len() as u64 > LIMIT_MB << 20 {
            return Err(failed(&format!(
                "a recording holds up to eight hours and {LIMIT_MB} MB"
            )));
        }
        save(path, FileKind::Recording, text)
    }

    pub fn load(path: &Path, builtins: &Builtins, staging: Staging<'_>) -> Result<Self, Problems> {
        let text = read_text(path, LIMIT_MB)?;
        let file = path.display().to_string();
        let stored = parse(&text, &file)?;
        let (intents, feet) = read_rows(&stored.ticks).map_err(|message| Problem {
            key: "ticks".to_owned(),
            ..Problem::new(&file, message)
        })?;

        let read = |text: &str| Preset::parse(text, &format!("{file} (its scenario)"), builtins);
        let mut stage = Stage {
            staging,
            path,
            file: &file,
            loaded: Default::default(),
            earlier: Arc::default(),
        };
        let mut scenario = read(&stored.scenario)?;
        let look = scenario.clone().into_part::<Scenario>(&file)?.look;
        let mut tape = Tape {
            rules: stage.rules(&scenario, &stored.unloaded)?,
            intents,
            changes: Vec::new(),
        };
        for StoredChange { tick, what } in stored.change {
            let refuse = |message: &str| Problem {
                key: "change".to_owned(),
                ..Problem::new(&file, format!("the one at tick {tick} {message}"))
            };
            if tick as usize > tape.intents.len()
                || tape
                    .changes
                    .last()
                    .is_some_and(|(earlier, _)| *earlier > tick)
            {
                return Err(refuse("is out of order, or after the last tick").into());
            }
            let change = match what {
                What::Edit {
                    scenario: whole,
                    set,
                    unloaded,
                } => {
                    scenario = whole.as_deref().map_or(Ok(scenario), read)?;
                    scenario
                        .set(&set, builtins)
                        .map_err(|problems| refuse(&format!("cannot be made. {problems}")))?;
                    Change::Edit(stage.rules(&scenario, &unloaded)?)
                }
                What::Place { feet, heading }
                    if feet.iter().chain(&heading).all(|part| part.abs() < 1e7) =>
                {
                    Change::Place {
                        feet: feet.into(),
                        heading: heading.into(),
                    }
                }
                What::Place { .. } => return Err(refuse("puts the player nowhere").into()),
                What::Restart => Change::Restart,
                What::Stage { stage } => Change::Stage(stage),
                What::Shelter {
                    invulnerable,
                    frozen,
                } => Change::Shelter(Shelter {
                    invulnerable,
                    frozen,
                }),
                What::Rewound => Change::Rewound,
                What::Slowed => Change::Slowed,
            };
            tape.changes.push((tick, change));
        }
        Ok(Self {
            look,
            tape,
            path: feet,
        })
    }
}

/// Every single value by its dotted key, as TOML.
fn values(mut scenario: Scenario) -> Vec<(String, String)> {
    let text = |value: Value| match value {
        Value::Text(text) => toml::Value::from(text).to_string(),
        other => other.to_string(),
    };
    leaves(&mut scenario)
        .into_iter()
        .filter_map(|(key, field)| Some((key, text(field.slot.get()?))))
        .collect()
}

fn parse(text: &str, file: &str) -> Result<Stored, Problem> {
    #[derive(Deserialize)]
    struct Head {
        format: u32,
        kind: String,
    }
    let problem = |error: toml::de::Error| {
        let line = error.span().map(|span| {
            1 + text
                .bytes()
                .take(span.start)
                .filter(|byte| *byte == b'\n')
                .count()
        });
        Problem {
            line,
            ..Problem::new(
                file,
                format!("is not a whole recording: {}", error.message()),
            )
        }
    };
    let stored = toml::from_str::<Stored>(text);
    let head = match &stored {
        Ok(stored) => Head {
            format: stored.format,
            kind: stored.kind.clone(),
        },
        Err(_) => toml::from_str(text).map_err(problem)?,
    };
    match head {
        Head { kind, .. } if kind != Recording::KIND => Err(Problem::new(
            file,
            format!(
                "this is a {}, and a recording is needed here",
                crate::problem::excerpt(&kind)
            ),
        )),
        Head { format, .. } if format != FORMAT => Err(Problem::new(
            file,
            format!(
                "is of format {format}, and this release reads format {FORMAT}; a newer Apsis opens it"
            ),
        )),
        _ => stored.map_err(problem),
    }
}

fn read_rows(text: &str) -> Result<(Vec<Intent>, Vec<Vec3>), String> {
    if text.lines().count() > MOST_TICKS + 2 {
        return Err("is longer than the limit of eight hours".to_owned());
    }
    let read = |(tick, row): (usize, csv::Result<Row>)| {
        let Row {
            right,
            forward,
            held,
            pressed,
            turn,
            pitch,
            aim_right,
            aim_up,
            aim_ahead,
            x,
            y,
            z,
        } = row.map_err(|error| format!("tick {tick} cannot be read: {error}"))?;
        let intent = Intent {
            movement: Vec2::new(right, forward),
            held: Buttons(held),
            pressed: Buttons(pressed),
            turn,
            pitch,
            aim: Vec3::new(aim_right, aim_up, aim_ahead),
        };
        let sane = [right, forward, turn, pitch, aim_right, aim_up, aim_ahead]
            .iter()
            .all(|part| part.abs() < 1e6)
            && Vec3::new(x, y, z).is_finite();
        sane.then_some((intent, Vec3::new(x, y, z)))
            .ok_or_else(|| format!("tick {tick} has a number that no game gives"))
    };
    csv::ReaderBuilder::new()
        .trim(csv::Trim::All)
        .from_reader(text.trim().as_bytes())
        .deserialize()
        .enumerate()
        .map(read)
        .collect()
}

/// Turns each version of the scenario into rules, sharing what it can with the one before.
struct Stage<'a, 'b> {
    staging: Staging<'b>,
    path: &'a Path,
    file: &'a str,
    loaded: std::collections::BTreeMap<String, Option<Arc<Hull>>>,
    earlier: Arc<Rules>,
}

impl Stage<'_, '_> {
    fn rules(&mut self, preset: &Preset, unloaded: &[usize]) -> Result<Arc<Rules>, Problems> {
        let mut preset = preset.clone();
        (self.staging.tweak)(&mut preset)?;
        let mut scenario: Scenario = preset.into_part(self.file)?;
        scenario.resolve_paths(self.path);
        let mut hulls = Hulls::new();
        for (_, path) in scenario
            .model_paths()
            .enumerate()
            .filter(|(index, _)| !unloaded.contains(index))
        {
            let hull = self
                .loaded
                .entry(path.to_owned())
                .or_insert_with(|| (self.staging.hull)(path));
            hulls.extend(hull.clone().map(|hull| (path.to_owned(), hull)));
        }
        crate::budget::check_piles(&scenario.layout, &hulls)?;
        self.earlier = Arc::new(scenario.rules(Arc::new(hulls)).sharing(&self.earlier));
        Ok(self.earlier.clone())
    }
}
