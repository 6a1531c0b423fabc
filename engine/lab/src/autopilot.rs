//! A bot that plays in the player's place.

use crate::planner::{Planner, wait_out_countdown};
use apsis_sim::nav::{InputSequence, Place, Route, RouteSearch, RunState};
use apsis_sim::{Actor, Brain, Goal, Intent, Layout, Objective, Perception, State, TeamIndex};
use std::sync::Arc;

/// It leaves its route to fight a marked enemy, or any that has thrown it off, within these metres.
const FIGHTING_DISTANCE: f32 = 14.0;
/// It follows a route to within these metres of a marked enemy.
const APPROACH_DISTANCE: f32 = 2.0;
/// And to within these metres of a beacon, which is near enough to touch it.
const BEACON_DISTANCE: f32 = 0.5;
/// It is off its route when it is these metres from where it should be.
const MAX_DEVIATION: f32 = 1e-3;
/// Once off its route, it plans again no sooner than these ticks after the last time.
const MIN_PLAN_TICKS: u32 = 20;
/// A fight that has got it nowhere is left after these ticks, for as long again.
const MAX_FIGHT_TICKS: u32 = 900;

/// On a course it follows a proved route to the goal, or with no such route goes as far as it can, and stands
/// there. An armed player breaks off for enemies that are in the way. Any other game is played by a bot's brain.
#[derive(Default)]
pub struct Autopilot {
    planner: Option<Arc<Planner>>,
    route: Option<PlannedRoute>,
    bot: Option<Bot>,
    /// The enemy that it is fighting on a course, and the tick at which that began.
    fight: Option<(u32, u32)>,
}

struct Bot {
    brain: Brain,
    /// The tick at which the body was last placed. A respawn or a teleport starts a new brain.
    placed_at: u32,
}

struct PlannedRoute {
    inputs: InputSequence,
    /// How many marked enemies and unlit beacons there were.
    objective_count: usize,
    /// The enemy that it leads to, in place of the goal.
    quarry: Option<u32>,
}

impl Autopilot {
    /// It plans with what Reach has already built.
    pub(crate) fn with_planner(planner: Arc<Planner>) -> Self {
        Self {
            planner: Some(planner),
            ..Self::default()
        }
    }

    /// The player's intent for the next tick.
    pub fn intent(&mut self, state: &State) -> Intent {
        let layout = state.level.layout();
        let player = state.world.player();
        let is_course = layout.game.objective == Objective::Course && layout.goal.is_some();
        if player.is_down() {
            return Intent::default();
        }
        if player.fighter.is_some()
            && (!is_course || self.is_fighting(state) || is_in_a_ring(state))
        {
            self.route = None;
            return self.think(state);
        }
        self.follow_route(state)
    }

    fn think(&mut self, state: &State) -> Intent {
        let State {
            world,
            level,
            rules,
            nav,
        } = state;
        let player = world.player();
        let mut bot = match self.bot.take() {
            Some(bot) if bot.placed_at == player.pawn.placed_at => bot,
            _ => Bot {
                brain: Brain::new(&player.pawn.body, level.layout().difficulty),
                placed_at: player.pawn.placed_at,
            },
        };
        let teams = TeamIndex::new(world);
        let intent = world.index_of(world.player).and_then(|index| {
            bot.brain
                .think(&Perception::new(world, level, rules, nav, &teams, index))
        });
        self.bot = Some(bot);
        intent.unwrap_or_default()
    }

    /// Starts a fight or ends one, and returns whether one is on.
    fn is_fighting(&mut self, state: &State) -> bool {
        let world = &state.world;
        let player = world.player();
        let is_near = |enemy: &&Actor| {
            enemy.is_up()
                && enemy.team != player.team
                && enemy.pawn.body.feet.distance(player.pawn.body.feet) < FIGHTING_DISTANCE
        };
        if let Some((enemy, since)) = self.fight {
            let elapsed = world.tick.saturating_sub(since);
            if elapsed >= 2 * MAX_FIGHT_TICKS
                || !world.actor(enemy).is_some_and(|enemy| is_near(&enemy))
            {
                self.fight = None;
            }
            return self.fight.is_some() && elapsed < MAX_FIGHT_TICKS;
        }
        let Some(route) = self
            .route
            .as_ref()
            .filter(|_| player.pawn.body.is_grounded())
        else {
            return false;
        };
        let enemy = if route.has_been_left(state) {
            world.actors.iter().find(is_near)
        } else {
            route
                .quarry
                .filter(|_| route.is_over(state))
                .and_then(|quarry| world.actor(quarry))
                .filter(is_near)
        };
        self.fight = enemy.map(|enemy| (enemy.id, world.tick));
        self.fight.is_some()
    }

    fn follow_route(&mut self, state: &State) -> Intent {
        let tick = state.world.tick;
        let planner = match self.planner.take() {
            Some(planner) if Arc::ptr_eq(&planner.rules, &state.rules) => planner,
            earlier => {
                self.route = None;
                let earlier = earlier.as_ref().map(|planner| &planner.navigator);
                Arc::new(Planner::new(&state.rules, &state.level, earlier, &|| false))
            }
        };
        let route = match self.route.take() {
            Some(route) if route.is_good_for(state) => route,
            _ => PlannedRoute::new(&planner, state),
        };
        let intent = route
            .inputs
            .intents
            .get((tick - route.inputs.start.tick) as usize)
            .copied();
        self.planner = Some(planner);
        self.route = Some(route);
        intent.unwrap_or_default()
    }
}

impl PlannedRoute {
    /// To the goal, or if a marked enemy or a beacon keeps a teleporter on the way shut, to that.
    fn new(planner: &Planner, state: &State) -> Self {
        let feet = state.world.player().pawn.body.feet;
        let distance = |enemy: &&Actor| enemy.pawn.body.feet.distance(feet);
        let nearest_marked = state
            .world
            .marked()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let layout = state.level.layout();
        let beacon = state.world.next_beacon(layout);
        let objective = nearest_marked
            .map(|enemy| (enemy.pawn.body.feet, APPROACH_DISTANCE))
            .or(beacon.map(|index| (layout.beacons[index].position, BEACON_DISTANCE)));
        let mut route = plan(planner, state, true);
        let mut quarry = None;
        if let Some((center, radius)) = objective
            && route.inputs.uses_a_teleporter()
        {
            let mut layout = Layout::clone(layout);
            layout.goal = Some(Goal {
                center,
                radius,
                ..Goal::default()
            });
            let level = state
                .level
                .edited(Arc::new(layout), state.level.meshes().clone());
            route = plan(
                &Planner::of(&state.rules, planner.navigator.with_level(level), &|| false),
                state,
                false,
            );
            let is_armed = state.world.player().fighter.is_some();
            quarry = nearest_marked
                .filter(|_| is_armed && route.reaches_goal)
                .map(|enemy| enemy.id);
        }
        Self {
            inputs: route.inputs,
            objective_count: state.world.objectives_left(),
            quarry,
        }
    }

    fn elapsed(&self, state: &State) -> Option<u32> {
        state.world.tick.checked_sub(self.inputs.start.tick)
    }

    fn is_over(&self, state: &State) -> bool {
        self.elapsed(state)
            .is_some_and(|elapsed| elapsed as usize >= self.inputs.intents.len())
    }

    fn has_been_left(&self, state: &State) -> bool {
        let last_tick = self
            .elapsed(state)
            .and_then(|elapsed| elapsed.checked_sub(1));
        let expected = last_tick.and_then(|tick| self.inputs.path.get(tick as usize));
        expected.is_some_and(|point| {
            point.feet.distance(state.world.player().pawn.body.feet) > MAX_DEVIATION
        })
    }

    /// False after a rewind to before its start, once an objective is done, or if the body has left it.
    fn is_good_for(&self, state: &State) -> bool {
        let Some(elapsed) = self.elapsed(state) else {
            return false;
        };
        let is_lost = self.has_been_left(state) || (self.quarry.is_some() && self.is_over(state));
        self.objective_count == state.world.objectives_left()
            && (elapsed < MIN_PLAN_TICKS || !is_lost)
    }
}

/// Whether the player is at work on a beacon, for which a bot's brain paints and fights.
fn is_in_a_ring(state: &State) -> bool {
    let beacons = &state.world.beacons;
    beacons.unlit().any(|index| beacons.get(index).is_active)
}

/// The route from where the player is.
fn plan(planner: &Planner, state: &State, are_gates_open: bool) -> Route {
    let world = &state.world;
    let player = world.player();

    let mut pilot = planner.navigator.pilot(&|| false);
    pilot.runner.status = player.status(&state.rules.cast, &world.paint, world.tick);
    pilot.runner.are_gates_open = are_gates_open;
    let now = RunState {
        pawn: player.pawn.clone(),
        tick: world.tick,
        crumbling: world.crumbling.clone(),
    };
    let start = wait_out_countdown(&pilot, &now, world.progress.countdown(state.level.layout()));
    let mut search = RouteSearch::new(pilot, &planner.graph, start);
    search.look_for(&[Place::GOAL], &|_| {});
    search.route()
}
