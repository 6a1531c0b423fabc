//! A search by random inputs, in the manner of Go-Explore. It knows nothing of regions, hops or moves.
//!
//! An archive holds one state for each coarse position. Each rollout starts from one of them, and
//! plays random bursts of input through the game's own step function.

use crate::replay::wins;
use apsis_sim::{
    Body, Button, Crumbling, Feel, Intent, Level, Pawn, Role, Rules, StepContext, Timeline,
    TriggerEffect, step_pawn,
};
use fastrand::Rng;
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

/// The usual budget of a search.
pub const SEARCH_TICKS: usize = 400_000;
/// The sides of the archive's cells, in metres.
const GROUND_CELL: f32 = 1.5;
const AIR_CELL: f32 = 2.5;
/// A rollout ends at its first landing after this many ticks, and at the latest after the second.
const MIN_ROLLOUT_TICKS: usize = 70;
const MAX_ROLLOUT_TICKS: usize = 480;
const MAX_BURST_TICKS: f32 = 120.0;
/// The share of rollouts that start in the air.
const AIR_START_CHANCE: f32 = 0.25;
/// The share of arrivals in a known cell that replace its state, which varies its speed and its time.
const REPLACE_CHANCE: f32 = 0.1;
/// The cells that are drawn for a start, of which the best is taken. The large draw finds the few
/// that matter among the thousands of a planet's ground.
const TOURNAMENT_SIZES: [usize; 3] = [8, 8, 128];

/// Intents that win, if it finds any within `tick_budget` ticks. They are confirmed on a fresh Timeline.
pub fn random_search(rules: &Rules, seed: u32, tick_budget: usize) -> Option<Vec<Intent>> {
    let timeline = Timeline::new(Arc::new(rules.clone()));
    let level = &*timeline.now().level;
    let start = Runner {
        pawn: timeline.world().player().pawn.clone(),
        crumbling: Crumbling::default(),
        tick: 0,
        last_input: None,
    };
    let mut search = Search {
        level,
        feel: &rules.feel,
        goal: level.goal_center(0.0)?,
        random: Rng::with_seed(seed.into()),
        inputs: Vec::new(),
        on_ground: Archive::new(GROUND_CELL),
        in_air: Archive::new(AIR_CELL),
    };
    search.on_ground.remember(&start, &mut search.random);
    while search.inputs.len() < tick_budget {
        if let Some(winner) = search.rollout() {
            let intents = search.intents_of(&winner);
            assert!(
                wins(rules, &intents),
                "the search's tick has drifted from the World's"
            );
            return Some(intents);
        }
    }
    None
}

/// All that changes on a course with nobody else in it.
#[derive(Clone)]
struct Runner {
    pawn: Pawn,
    crumbling: Crumbling,
    tick: u32,
    /// An index into the search's inputs.
    last_input: Option<usize>,
}

impl Runner {
    /// One tick, in the World's order. Returns whether it has fallen.
    fn step(&mut self, level: &Level, feel: &Feel, intent: Intent) -> bool {
        let level = &*self.crumbling.apply(level, self.tick);
        let context = StepContext {
            role: Role::Runner,
            crumbling: &self.crumbling,
            are_gates_open: true,
            ..StepContext::alone(level, feel, self.tick)
        };
        let result = step_pawn(&context, &mut self.pawn, intent, None);
        self.tick += 1;
        if result.needs_respawn {
            self.pawn.respawn(level, feel, self.tick);
            self.crumbling = Crumbling::default();
        }
        self.crumbling
            .advance_alone(level, self.tick, &self.pawn.body, feel.body);
        let triggers = level.triggers();
        let fired = result.fired.iter().filter_map(|fired| triggers.get(*fired));
        for effect in fired.flat_map(|trigger| &trigger.effects) {
            if let TriggerEffect::Teleport(feet) = effect {
                self.pawn.teleport(level, feel, *feet, self.tick);
            }
        }
        result.needs_respawn
    }

    fn has_won(&self, level: &Level, feel: &Feel) -> bool {
        let triggers = level.triggers();
        triggers.is_at_finish(&self.pawn.body, &feel.body, self.tick.into())
    }
}

/// One tick of input. They form a tree, so that states share the runs that led to them.
struct Input {
    intent: Intent,
    previous: Option<usize>,
}

struct Cell {
    runner: Runner,
    starts: u32,
}

struct Archive {
    cell_size: f32,
    cells: Vec<Cell>,
    index_by_position: BTreeMap<[i32; 3], usize>,
}

impl Archive {
    fn new(cell_size: f32) -> Self {
        Self {
            cell_size,
            cells: Vec::new(),
            index_by_position: BTreeMap::new(),
        }
    }

    fn remember(&mut self, runner: &Runner, random: &mut Rng) {
        let position = (runner.pawn.body.feet / self.cell_size).round().as_ivec3();
        let next = self.cells.len();
        let index = *self
            .index_by_position
            .entry(position.to_array())
            .or_insert(next);
        if index == next {
            self.cells.push(Cell {
                runner: runner.clone(),
                starts: 0,
            });
        } else if runner.tick < self.cells[index].runner.tick || random.f32() < REPLACE_CHANCE {
            self.cells[index].runner = runner.clone();
        }
    }

    /// Favours the cells that have been tried least, or else those nearest to the goal.
    fn pick(&mut self, goal: Vec3, random: &mut Rng) -> Option<Runner> {
        let is_greedy = random.bool();
        let cost = |index: &usize| {
            let cell = &self.cells[*index];
            if is_greedy {
                cell.runner.pawn.body.feet.distance(goal)
            } else {
                cell.starts as f32
            }
        };
        let draws = random.choice(TOURNAMENT_SIZES)?;
        let drawn = (0..draws).filter_map(|_| random.choice(0..self.cells.len()));
        let index = drawn.min_by(|first, second| cost(first).total_cmp(&cost(second)))?;
        self.cells[index].starts += 1;
        Some(self.cells[index].runner.clone())
    }
}

/// Keys that are held for a while.
struct Burst {
    ticks: u32,
    /// It ends early if the body leaves the ground, lands, or meets a wall.
    ends_on_contact: bool,
    movement: Vec2,
    buttons: Vec<Button>,
    /// Radians, on its first tick.
    turn: f32,
    /// A point that it keeps facing.
    target: Option<Vec3>,
}

impl Burst {
    fn random(target: Vec3, random: &mut Rng) -> Self {
        let movement = match random.u8(..20) {
            0..=14 => Vec2::Y,
            15 | 16 => Vec2::ZERO,
            17 => Vec2::NEG_Y,
            _ => Vec2::from_angle(TAU * random.f32()),
        };
        let chances = [
            (Button::Jump, 0.55),
            (Button::Dash, 0.2),
            (Button::Dive, 0.12),
        ];
        let mut buttons = Vec::new();
        for (button, chance) in chances {
            if random.f32() < chance {
                buttons.push(button);
            }
        }
        let swing = 2.0 * random.f32() - 1.0;
        let (turn, target) = match random.u8(..10) {
            0..=5 => (0.0, Some(target)),
            6 => (0.0, None),
            7 | 8 => (swing * PI / 4.0, None),
            _ => (swing * PI, None),
        };
        Self {
            // Short bursts are as likely as long ones are, on a scale of ratios.
            ticks: MAX_BURST_TICKS.powf(random.f32().sqrt()) as u32,
            ends_on_contact: random.f32() < 0.6,
            movement,
            buttons,
            turn,
            target,
        }
    }

    fn intent(&self, body: &Body, previous: Intent, is_first_tick: bool) -> Intent {
        let mut intent = Intent::moving(self.movement);
        if let Some(target) = self.target {
            intent.turn = body.turn_toward(target - body.feet);
        } else if is_first_tick {
            intent.turn = self.turn;
        }
        for &button in &self.buttons {
            let was_held = previous.held.has(button);
            // As on a keyboard, a button has to come up before it can go down again.
            if !(is_first_tick && was_held && button != Button::Dive) {
                intent = intent.holding(button, !was_held);
            }
        }
        intent
    }
}

struct Search<'a> {
    level: &'a Level,
    feel: &'a Feel,
    goal: Vec3,
    random: Rng,
    /// Every tick that has been simulated.
    inputs: Vec<Input>,
    on_ground: Archive,
    in_air: Archive,
}

impl Search<'_> {
    /// Plays on from a remembered state, and returns the runner if it wins.
    fn rollout(&mut self) -> Option<Runner> {
        let archive = if self.random.f32() < AIR_START_CHANCE {
            &mut self.in_air
        } else {
            &mut self.on_ground
        };
        let mut runner = archive.pick(self.goal, &mut self.random)?;
        let target = self.pick_target(&runner);
        let first_input = self.inputs.len();
        loop {
            let burst = Burst::random(target, &mut self.random);
            for tick in 0..burst.ticks {
                let before = runner.pawn.body;
                let has_fallen = self.advance(&mut runner, &burst, tick == 0);
                if runner.has_won(self.level, self.feel) {
                    return Some(runner);
                }
                let body = &runner.pawn.body;
                let has_new_contact = body.is_grounded() != before.is_grounded()
                    || (body.wall.is_some() && before.wall.is_none());
                if has_fallen || has_new_contact || runner.tick.is_multiple_of(4) {
                    self.remember(&runner);
                }
                let elapsed = self.inputs.len() - first_input;
                let is_done = elapsed >= MAX_ROLLOUT_TICKS
                    || (elapsed >= MIN_ROLLOUT_TICKS && has_new_contact && body.is_grounded());
                if has_fallen || is_done {
                    return None;
                }
                if burst.ends_on_contact && has_new_contact {
                    break;
                }
            }
        }
    }

    /// Returns whether it has fallen.
    fn advance(&mut self, runner: &mut Runner, burst: &Burst, is_first_tick: bool) -> bool {
        let previous = runner.last_input;
        let held = previous.map_or(Intent::default(), |index| self.inputs[index].intent);
        let intent = burst.intent(&runner.pawn.body, held, is_first_tick);
        runner.last_input = Some(self.inputs.len());
        self.inputs.push(Input { intent, previous });
        runner.step(self.level, self.feel, intent)
    }

    fn remember(&mut self, runner: &Runner) {
        let archive = if runner.pawn.body.is_grounded() {
            &mut self.on_ground
        } else {
            &mut self.in_air
        };
        archive.remember(runner, &mut self.random);
    }

    /// The goal, or a random point in the box of a solid, of which nearer ones are likelier.
    fn pick_target(&mut self, runner: &Runner) -> Vec3 {
        let boxes: Vec<_> = self.level.cuboids(runner.tick.into()).collect();
        let feet = runner.pawn.body.feet;
        let random = &mut self.random;
        if random.f32() < 0.3 {
            return self.goal;
        }
        let mut draw = || {
            let (_, cuboid) = random.choice(&boxes)?;
            let unit = Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0;
            Some(cuboid.to_world(unit * cuboid.half_extents))
        };
        match (draw(), draw()) {
            (Some(first), Some(second)) if first.distance(feet) < second.distance(feet) => first,
            (_, second) => second.unwrap_or(self.goal),
        }
    }

    fn intents_of(&self, runner: &Runner) -> Vec<Intent> {
        let indices =
            std::iter::successors(runner.last_input, |index| self.inputs[*index].previous);
        let mut intents: Vec<_> = indices.map(|index| self.inputs[index].intent).collect();
        intents.reverse();
        intents
    }
}
