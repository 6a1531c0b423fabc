//! A winning run, cut out of the tape that it was played on. It is only inputs, so it can be kept
//! with a course and needs no trust: its time is whatever those inputs achieve.

use crate::problem::Problem;
use crate::recording::Recording;
use apsis_sim::{Change, Intent, Outcome, Rules, State, Tape, Timeline};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// An hour. A longer run is not kept.
const MAX_RUN_TICKS: usize = 216_000;

#[derive(Clone, Debug, PartialEq)]
pub struct BestRun {
    /// The tick at which it begins, which decides where the moving platforms are.
    pub(crate) start: u32,
    /// From that tick on.
    pub(crate) intents: Vec<Intent>,
}

impl BestRun {
    /// The fastest unaided win on a tape that wins as fast under `rules`.
    pub fn from_tape(tape: &Tape, rules: &Arc<Rules>) -> Option<Self> {
        let mut wins = wins(tape);
        wins.sort_by_key(|win| win.time);
        for Win { start, end, time } in wins {
            let intents = tape.intents.get(start as usize..end as usize)?;
            // Where nothing depends on the tick, it need not wait for the one that it began at.
            for start in BTreeSet::from([0, start]) {
                let intents = intents.to_vec();
                let run = Self { start, intents };
                if run.play(rules, |_| {}) == Some(time) {
                    return Some(run);
                }
            }
        }
        None
    }

    /// Reads the inputs of a recording that was made from [`Self::tape`], and nothing that it names.
    pub fn load(path: &Path) -> Result<Self, Problem> {
        let (start, intents) = Recording::inputs_since_restart(path)?;
        Ok(Self { start, intents })
    }

    /// The run, after an idle wait for its first tick.
    pub fn tape(&self, rules: &Arc<Rules>) -> Tape {
        let mut tape = Tape {
            rules: rules.clone(),
            intents: vec![Intent::default(); self.start as usize],
            changes: Vec::new(),
        };
        tape.intents.extend(&self.intents);
        if self.start > 0 {
            tape.changes.push((self.start, Change::Restart));
        }
        tape
    }

    /// Its time in ticks, if it wins under these rules. `on_tick` sees the state after each tick.
    pub fn play(&self, rules: &Arc<Rules>, mut on_tick: impl FnMut(&State)) -> Option<u32> {
        if self.intents.len() > MAX_RUN_TICKS {
            return None;
        }
        let timeline = Timeline::replay(&self.tape(rules), |state| {
            if state.world.tick > self.start {
                on_tick(state);
            }
        });
        winning_time(timeline.now())
    }
}

fn winning_time(state: &State) -> Option<u32> {
    let progress = &state.world.progress;
    (progress.outcome == Outcome::Won && !progress.tuned).then_some(progress.clock)
}

/// In ticks.
struct Win {
    start: u32,
    end: u32,
    time: u32,
}

fn wins(tape: &Tape) -> Vec<Win> {
    let mut wins: Vec<Win> = Vec::new();
    let mut start = 0;
    let mut previous_clock = 0;
    Timeline::replay(tape, |state| {
        let end = state.world.tick;
        let clock = state.world.progress.clock;
        // A restart from a menu comes before a tick, and one by the player's key at its end.
        if tape
            .changes_at(end - 1)
            .any(|change| *change == Change::Restart)
        {
            start = end - 1;
        } else if clock < previous_clock {
            start = end;
        }
        previous_clock = clock;
        if let Some(time) = winning_time(state)
            && wins.last().is_none_or(|last| last.start != start)
        {
            wins.push(Win { start, end, time });
        }
    });
    wins
}
