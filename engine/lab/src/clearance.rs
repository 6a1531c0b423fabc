//! The widest gap, the highest ledge and the widest shaft that a move clears.
//!
//! A gap and a ledge are found by bisection, on boxes that the move's own inputs are replayed over.

use crate::performance::Performance;
use crate::practice_level::PracticeLevel;
use apsis_sim::{
    Block, Body, Feel, Intent, MoveKind, MoveResult, Routine, Setting, Solid, Step, Travel, Until,
    plain_jump, refit_body, step_alone, ticks,
};
use glam::{Vec2, Vec3, vec3};

/// Answers are found to within these metres, and rounded down to them.
const PRECISION: f32 = 0.01;
/// A move that takes more seconds than this is given no gap or ledge, which would take too long to find.
const MAX_AIR_TIME: f32 = 30.0;
/// Ticks that a trial may take beyond the move's own.
const SPARE_TICKS: usize = 240;
/// Where the face of a ledge is tried, past the top of the arc, in radii of the body.
const LEDGE_OFFSETS: [f32; 3] = [0.5, 1.1, 2.0];
/// A crossing of a shaft has to gain these metres.
const MIN_SHAFT_GAIN: f32 = 0.05;
/// The block that a trial has to reach.
const TARGET: Solid = Solid::Block(1);

/// In metres. Each is `None` for a move that is not made for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clearance {
    /// Between two edges of one height, from the last moment that the move starts, coyote time included.
    pub gap: Option<f32>,
    pub ledge: Option<f32>,
    /// Between two walls, such that a wall jump with this move in it reaches the other one higher up.
    pub shaft: Option<f32>,
}

impl Clearance {
    /// The ledge grab helps only in its own figures, which are those of the plain jump with it.
    pub fn of(feel: &Feel, routine: &Routine) -> Self {
        let mut feel = feel.clone();
        let plain = plain_jump();
        feel.ledge_grab.enabled = routine.kind == Some(MoveKind::LedgeGrab);
        let routine = if feel.ledge_grab.enabled {
            &plain
        } else {
            routine
        };
        let mut clearance = Self {
            shaft: widest_shaft(&feel, routine),
            ..Self::default()
        };
        if routine.kind == Some(MoveKind::WallJump) {
            clearance.ledge = highest_by_wall_jump(&feel);
        } else if routine.setting == Setting::Open && routine.travel == Travel::Arc {
            // A second press at the far wall would be another move.
            feel.wall_jump.enabled = false;
            let mut routine = routine.clone();
            // It has to be at top speed from where coyote time begins.
            if routine.lead_in.first() == Some(&Step::RUN_UP) {
                let coyote = Step::FORWARD.until(Until::Ticks(ticks(feel.assist.coyote_time) + 1));
                routine.lead_in.insert(1, coyote);
            }
            let performance = Performance::of(&feel, &routine);
            if let Some(trial) = Trial::new(&feel, &performance) {
                clearance.gap = Some(trial.widest_gap());
                clearance.ledge = Some(trial.highest_ledge());
            }
        }
        clearance
    }
}

/// A jump at a lone wall, a wall jump at its top, and steering back onto the wall.
fn highest_by_wall_jump(feel: &Feel) -> Option<f32> {
    let mut feel = feel.clone();
    feel.assist.air_jumps = 0;
    feel.glide.enabled = false;
    let routine = Routine {
        steps: vec![Step::FORWARD.jump_to_apex(), Step::FORWARD.jump()],
        ..plain_jump()
    };
    let performance = Performance::of(&feel, &routine);
    let mut trial = Trial::new(&feel, &performance)?;
    let wall_jump = Performance::of(&feel, &feel.routine(MoveKind::WallJump.key())?);
    trial.height += wall_jump.curve.metrics().ok()?.height;
    Some(trial.highest_ledge())
}

fn widest_shaft(feel: &Feel, routine: &Routine) -> Option<f32> {
    let mut crossing = feel.routine(MoveKind::WallJump.key())?;
    let is_made_in_the_air = matches!(routine.name, "air_jump" | "air_dash" | "glide");
    if is_made_in_the_air {
        crossing.steps.clone_from(&routine.steps);
        for step in &mut crossing.steps {
            step.intent.movement = -step.intent.movement;
        }
    } else if routine.kind != Some(MoveKind::WallJump) {
        return None;
    }
    let curve = Performance::of(feel, &crossing).curve;
    curve.metrics().ok()?;
    let last_above = curve
        .heights
        .iter()
        .rposition(|height| *height >= MIN_SHAFT_GAIN)?;
    Some(round_down(
        curve.distances[last_above] + 2.0 * feel.body.radius,
    ))
}

fn round_down(metres: f32) -> f32 {
    (metres / PRECISION).floor() / PRECISION.recip().round()
}

/// The greatest value up to `high` that works, given that `low` does.
fn bisect(mut low: f32, mut high: f32, works: impl Fn(f32) -> bool) -> f32 {
    while high - low > PRECISION.max(high.abs() * 1e-5) / 2.0 {
        let middle = low.midpoint(high);
        if works(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

/// A move, ready to be replayed in other levels. Distances are along its travel, from its take-off.
struct Trial<'a> {
    feel: &'a Feel,
    performance: &'a Performance,
    /// Along Z: 1 or -1.
    direction: f32,
    take_off: Vec3,
    /// The special jump that it starts with, if it starts with one.
    jump: Option<MoveKind>,
    /// The body before each tick, from the earliest that coyote time could matter to the take-off.
    approach: Vec<Body>,
    height: f32,
    distance: f32,
    /// More metres than it can travel.
    extent: f32,
}

impl<'a> Trial<'a> {
    fn new(feel: &'a Feel, performance: &'a Performance) -> Option<Self> {
        let figures = performance
            .curve
            .metrics()
            .ok()
            .filter(|figures| figures.air_time <= MAX_AIR_TIME)?;
        let start = performance.start_tick;
        let level = &performance.level;
        let mut body = level.start(feel);
        let mut approach = Vec::new();
        let mut jump = None;
        for (tick, intent) in performance.intents[..=start].iter().enumerate() {
            if tick + ticks(feel.assist.coyote_time) as usize + 1 >= start {
                approach.push(body);
            }
            jump = step_alone(&level.level, feel, &mut body, *intent, tick as u32)
                .moved
                .started_jump;
        }
        let take_off = performance.path[start];
        let goes_back = performance.path.last()?.z > take_off.z;
        let steered = feel.run.speed * (figures.air_time + 1.0);
        Some(Self {
            feel,
            performance,
            direction: if goes_back { 1.0 } else { -1.0 },
            take_off,
            jump,
            approach,
            height: figures.height,
            distance: performance.curve.distances[performance.curve.apex_tick()],
            extent: figures.distance + steered + 10.0 * feel.body.full_height(),
        })
    }

    /// A box between two distances, whose top is at `top`.
    fn block(&self, from: f32, to: f32, top: f32) -> Block {
        let depth = top + self.extent;
        Block {
            center: vec3(
                0.0,
                top - depth / 2.0,
                self.take_off.z + self.direction * from.midpoint(to),
            ),
            size: vec3(2.0 * self.extent, depth, to - from),
            ..Block::default()
        }
    }

    /// Replays the move from `lead` ticks before its take-off, until `verdict` gives one.
    fn replay(
        &self,
        blocks: impl IntoIterator<Item = Block>,
        lead: usize,
        verdict: impl Fn(usize, &Body, &MoveResult) -> Option<bool>,
    ) -> bool {
        let level = PracticeLevel::with_blocks(blocks).level;
        let Performance {
            intents,
            start_tick,
            ..
        } = self.performance;
        let mut body = self.approach[self.approach.len() - 1 - lead];
        let was_grounded = body.is_grounded();
        refit_body(&*level, self.feel, &mut body, 0);
        if was_grounded && !body.is_grounded() {
            return false;
        }
        for tick in start_tick - lead..intents.len() + SPARE_TICKS {
            let mut intent: Intent = match intents.get(tick) {
                Some(intent) => *intent,
                None => intents[intents.len() - 1].sustained(),
            };
            // A standing jump is steered toward its target once it is in the air.
            if tick > *start_tick && intent.movement == Vec2::ZERO {
                intent.movement = Vec2::NEG_Y * self.direction;
            }
            let moved = step_alone(&level, self.feel, &mut body, intent, tick as u32).moved;
            if let Some(verdict) = verdict(tick, &body, &moved) {
                return verdict;
            }
        }
        false
    }

    fn reaches_target(&self, blocks: [Block; 2], lead: usize) -> bool {
        let lowest = -2.0 * self.feel.ledge_grab.hand_height(self.feel.body);
        self.replay(blocks, lead, |tick, body, _| match body.ground {
            Some(ground) if ground.solid == TARGET => Some(true),
            Some(_) if tick > self.performance.start_tick => Some(false),
            _ if body.feet.y < lowest => Some(false),
            _ => None,
        })
    }

    fn widest_gap(&self) -> f32 {
        let lead = self.approach.len() - 1;
        let behind = -2.0 * self.extent;
        let takes_off = |overhang: f32| {
            self.replay(
                [self.block(behind, -overhang, 0.0)],
                lead,
                |tick, _, moved| {
                    let is_same_jump = moved.jumped && moved.started_jump == self.jump;
                    (tick == self.performance.start_tick).then_some(is_same_jump)
                },
            )
        };
        let edge = -bisect(-self.extent, self.extent, takes_off);
        let crosses = |gap: f32| {
            let far = self.block(edge + gap, edge + gap + 2.0 * self.extent, 0.0);
            self.reaches_target([self.block(behind, edge, 0.0), far], lead)
        };
        round_down(bisect(0.0, self.extent - edge, crosses))
    }

    fn highest_ledge(&self) -> f32 {
        let radius = self.feel.body.radius;
        let too_high = self.height + 2.0 * self.feel.ledge_grab.hand_height(self.feel.body);
        let mut highest: f32 = 0.0;
        for offset in LEDGE_OFFSETS {
            let face = (self.distance + offset * radius).max(radius + PRECISION);
            let climbs = |top: f32| {
                let floor = self.block(-self.extent, self.extent, 0.0);
                self.reaches_target([floor, self.block(face, face + self.extent, top)], 0)
            };
            highest = highest.max(bisect(0.0, too_high, climbs));
        }
        round_down(highest)
    }
}
