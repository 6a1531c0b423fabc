//! One search from the start of a level, which says whether it can be finished.

use super::analysis::Reach;
use super::hop_report::HopReport;
use crate::autopilot::Autopilot;
use crate::planner::wait_out_countdown;
use apsis_sim::nav::{CancelCheck, Place, Route, RouteSearch, SearchEnd};
use apsis_sim::{Intent, Objective, Outcome, Timeline, ticks};

/// Where there are enemies, the autopilot has this many times the route's own time, and these seconds more.
const FIGHT_TIME_FACTOR: u32 = 3;
const FIGHT_SPARE_SECONDS: f32 = 300.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Finishable,
    /// The search tried all that it knows.
    NoWayFound,
    /// It ran out of effort first.
    GaveUp,
    /// It found a way, and the autopilot did not get past the enemies or the beacons on it.
    LostTheFight,
    /// The level has none, or its game is not won there.
    NoGoal,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub answer: Answer,
    /// To the goal, or as far as a way was found.
    pub route: Route,
    /// From tick 0 to the win. It is empty unless the level can be finished.
    pub run: Vec<Intent>,
}

pub struct Survey<'a> {
    pub(super) reach: &'a Reach,
    pub(super) search: RouteSearch<'a>,
    pub(super) is_cancelled: CancelCheck<'a>,
}

impl<'a> Survey<'a> {
    pub fn new(reach: &'a Reach, is_cancelled: CancelCheck<'a>) -> Self {
        let navigator = reach.navigator();
        let pilot = navigator.pilot(is_cancelled);
        let start = wait_out_countdown(
            &pilot,
            &navigator.start(),
            reach.level().layout().game.countdown_ticks(),
        );
        Self {
            reach,
            search: RouteSearch::new(pilot, &reach.planner.graph, start),
            is_cancelled,
        }
    }

    /// It gives up after simulating this many ticks, in place of the number that goes with the level's size.
    pub fn limit_effort(&mut self, ticks: u64) {
        self.search.max_ticks = ticks;
    }

    /// How many ticks it has simulated.
    pub fn spent_ticks(&self) -> u64 {
        self.search.spent_ticks()
    }

    /// By planned hops alone, and with no regard to enemies. It is quick, and a no may yet turn into a yes.
    pub fn first_verdict(&mut self) -> Verdict {
        self.search.is_hasty = true;
        let verdict = self.find_route(&|_| {});
        self.search.is_hasty = false;
        verdict
    }

    /// `on_progress` is told the share of the level that the search has got to.
    pub fn verdict(&mut self, on_progress: &dyn Fn(f32)) -> Verdict {
        let mut verdict = self.find_route(on_progress);
        if verdict.answer == Answer::Finishable && self.has_obstacles() {
            verdict.run = self
                .play_against_enemies(verdict.run.len() as u32)
                .unwrap_or_default();
            if verdict.run.is_empty() {
                verdict.answer = Answer::LostTheFight;
            }
        }
        verdict
    }

    /// As [`Self::verdict`], with the fastest run that is found in place of the easiest. Where there are
    /// enemies or beacons, it is the autopilot's game all the same.
    pub fn quickest_verdict(&mut self) -> Verdict {
        let mut verdict = self.verdict(&|_| {});
        if !verdict.is_finishable() || self.has_obstacles() {
            return verdict;
        }
        let mut search = Self::new(self.reach, self.is_cancelled).search;
        search.look_for_quickest();
        let route = search.route();
        if route.reaches_goal && route.inputs.intents.len() < verdict.run.len() {
            verdict.run = route.inputs.intents.clone();
            verdict.route = route;
        }
        verdict
    }

    /// Whether the level has enemies or beacons, of which a route knows nothing.
    fn has_obstacles(&self) -> bool {
        let layout = self.reach.level().layout();
        !layout.spawn_points.is_empty() || !layout.beacons.is_empty()
    }

    fn find_route(&mut self, on_progress: &dyn Fn(f32)) -> Verdict {
        let layout = self.reach.level().layout();
        let answer = if layout.goal.is_none() || layout.game.objective != Objective::Course {
            Answer::NoGoal
        } else {
            match self.search.look_for(&[Place::GOAL], on_progress) {
                SearchEnd::Found => Answer::Finishable,
                SearchEnd::Exhausted => Answer::NoWayFound,
                SearchEnd::GaveUp => Answer::GaveUp,
            }
        };
        let route = self.search.route();
        let run = if answer == Answer::Finishable {
            route.inputs.intents.clone()
        } else {
            Vec::new()
        };
        Verdict { answer, route, run }
    }

    /// A route knows nothing of other characters, so the proof is a whole game.
    fn play_against_enemies(&self, route_ticks: u32) -> Option<Vec<Intent>> {
        let mut timeline = Timeline::new(self.reach.planner.rules.clone());
        let mut autopilot = Autopilot::with_planner(self.reach.planner.clone());
        let mut intents = Vec::new();
        while timeline.world().progress.outcome == Outcome::Running {
            if timeline.tick() > FIGHT_TIME_FACTOR * route_ticks + ticks(FIGHT_SPARE_SECONDS)
                || (self.is_cancelled)()
            {
                return None;
            }
            timeline.step(*intents.push_mut(autopilot.intent(timeline.now())));
        }
        (timeline.world().progress.outcome == Outcome::Won).then_some(intents)
    }
}

impl Verdict {
    pub fn is_finishable(&self) -> bool {
        self.answer == Answer::Finishable
    }

    /// Whether it is not a yes only for lack of effort.
    pub fn gave_up(&self) -> bool {
        matches!(self.answer, Answer::GaveUp | Answer::LostTheFight)
    }

    /// A sentence or two for the user. `miss` is the report on the route's nearest miss, once that is measured.
    pub fn describe(&self, reach: &Reach, miss: Option<&HopReport>) -> String {
        let stop = self
            .route
            .nearest_miss
            .map(|hop| reach.name_of(Place::Region(hop.from)));
        match (self.answer, stop, miss) {
            (Answer::Finishable, ..) => "The goal can be reached.".to_owned(),
            (Answer::NoGoal, ..) if reach.level().layout().goal.is_none() => {
                "This level has no goal.".to_owned()
            }
            (Answer::NoGoal, ..) => "This game is not won at the goal.".to_owned(),
            (Answer::LostTheFight, ..) if !reach.level().layout().beacons.is_empty() => {
                "There is a way to the goal, but the autopilot did not light every beacon and get there.".to_owned()
            }
            (Answer::LostTheFight, ..) => {
                "There is a way to the goal, but the autopilot did not get past its enemies."
                    .to_owned()
            }
            (Answer::GaveUp, Some(stop), _) => {
                format!("The search ran out of effort at {stop}. There may still be a way.")
            }
            (Answer::GaveUp, None, _) => {
                "The search ran out of effort. There may still be a way.".to_owned()
            }
            (Answer::NoWayFound, None, _) => {
                "No way to the goal was found: the player lands on no floor.".to_owned()
            }
            (Answer::NoWayFound, Some(stop), None) => {
                format!("No way to the goal was found past {stop}.")
            }
            (Answer::NoWayFound, _, Some(miss)) if miss.is_possible() => {
                format!(
                    "No way to the goal was found: {} to {} can be made, but no run from the start got to its take-off.",
                    miss.from, miss.to
                )
            }
            (Answer::NoWayFound, _, Some(miss)) => {
                let shortfall = match miss.measure.margin {
                    _ if miss.measure.inputs.is_none() => "which is blocked".to_owned(),
                    margin => format!("{:.2} m short", -margin),
                };
                let via = miss
                    .hop
                    .via
                    .map(|via| format!(" by {}", reach.name_of(via)))
                    .unwrap_or_default();
                format!(
                    "No way to the goal was found. The nearest miss is {} to {}{via}, {shortfall}.",
                    miss.from, miss.to
                )
            }
        }
    }
}
