//! Holds Reach's answer for one random level against replays, a mesh and a random search.

use crate::levels::{RandomLevel, random_level};
use crate::one_mesh::as_one_mesh;
use crate::replay::{autopilot_wins, wins};
use crate::search::{SEARCH_TICKS, random_search};
use apsis_lab::{Reach, Survey};
use apsis_sim::{Intent, Rules, seconds, ticks};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The autopilot has twice the time of Reach's run, and these seconds more.
const AUTOPILOT_SPARE_SECONDS: f32 = 60.0;

enum Answer {
    Yes(Vec<Intent>),
    NoWay,
    GaveUp,
}

fn ask_reach(rules: &Rules) -> Answer {
    let reach = Reach::of(Arc::new(rules.clone()));
    let verdict = Survey::new(&reach, &|| false).verdict(&|_| {});
    if verdict.is_finishable() {
        Answer::Yes(verdict.run)
    } else if verdict.gave_up() {
        Answer::GaveUp
    } else {
        Answer::NoWay
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Yes,
    NoWay,
    GaveUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    ReplayLoses,
    AutopilotLoses,
    MeshDiffers,
    SearchWins,
}

impl FailureKind {
    pub const ALL: [Self; 4] = [
        Self::ReplayLoses,
        Self::AutopilotLoses,
        Self::MeshDiffers,
        Self::SearchWins,
    ];

    pub fn description(self) -> &'static str {
        match self {
            Self::ReplayLoses => "a yes does not replay to a win",
            Self::AutopilotLoses => "the autopilot does not finish a yes",
            Self::MeshDiffers => "the verdict differs as one mesh",
            Self::SearchWins => "the random search wins where Reach found no way",
        }
    }
}

pub struct Failure {
    pub kind: FailureKind,
    pub detail: String,
}

pub struct LevelCheck {
    pub level: RandomLevel,
    /// Of the level as solids.
    pub verdict: Verdict,
    /// What Reach took on the solids, and on the mesh.
    pub solids_time: Duration,
    pub mesh_time: Duration,
    pub is_won_by_search: bool,
    pub failures: Vec<Failure>,
}

/// Reach's answer for one form of a level.
struct Trial {
    verdict: Verdict,
    time: Duration,
}

impl Trial {
    /// A yes is replayed, and played by the autopilot.
    fn run(rules: &Rules, form: &str, failures: &mut Vec<Failure>) -> Self {
        let began = Instant::now();
        let answer = ask_reach(rules);
        let time = began.elapsed();
        let verdict = match answer {
            Answer::NoWay => Verdict::NoWay,
            Answer::GaveUp => Verdict::GaveUp,
            Answer::Yes(intents) => {
                let mut fail = |kind| {
                    let detail = format!("as {form}");
                    failures.push(Failure { kind, detail });
                };
                if !wins(rules, &intents) {
                    fail(FailureKind::ReplayLoses);
                }
                let max_ticks = 2 * intents.len() + ticks(AUTOPILOT_SPARE_SECONDS) as usize;
                if !autopilot_wins(rules, max_ticks) {
                    fail(FailureKind::AutopilotLoses);
                }
                Verdict::Yes
            }
        };
        Self { verdict, time }
    }
}

pub fn check_level(seed: u32) -> LevelCheck {
    let level = random_level(seed);
    let mut failures = Vec::new();
    let solids = Trial::run(&level.rules, "solids", &mut failures);
    let mesh = Trial::run(&as_one_mesh(&level.rules), "one mesh", &mut failures);
    if solids.verdict != mesh.verdict {
        failures.push(Failure {
            kind: FailureKind::MeshDiffers,
            detail: format!(
                "{:?} as solids, {:?} as one mesh",
                solids.verdict, mesh.verdict
            ),
        });
    }
    let found = random_search(&level.rules, seed, SEARCH_TICKS);
    if let Some(intents) = &found
        && solids.verdict == Verdict::NoWay
    {
        failures.push(Failure {
            kind: FailureKind::SearchWins,
            detail: format!("by a run of {:.1} s", seconds(intents.len() as u32)),
        });
    }
    LevelCheck {
        level,
        verdict: solids.verdict,
        solids_time: solids.time,
        mesh_time: mesh.time,
        is_won_by_search: found.is_some(),
        failures,
    }
}
