//! All that a feel can do in one jump, found by performing each combination of its moves in open air.

use crate::anchored_point::AnchoredPoint;
use crate::ballistic_arc::BallisticArc;
use crate::flight::{AirSteering, FULL_HOLD, Flight, FlightPlan, along, wind_up};
use crate::input_sequence::{InputSequence, RunState, Runner};
use crate::maneuver::{Maneuver, MoveParts, Takeoff};
use crate::move_set::MoveSet;
use apsis_level::{Block, Layout, Level};
use apsis_movement::{Feel, Step, TICK};
use glam::{Vec2, Vec3, vec3};
use std::sync::LazyLock;

/// A run-up is cut short after ten seconds.
const MAX_RUN_UP_TICKS: u32 = 600;
/// Metres below the take-off to which arcs are flown.
const ARC_DEPTH: f32 = 8.0;
/// Metres. A maneuver is kept if it beats every plainer one by this much somewhere.
const MIN_GAIN: f32 = 0.03;
/// Arcs are compared at these shares of the higher one's height, and at these metres below the take-off.
const COMPARED_HEIGHTS: [f32; 6] = [0.0, 0.25, 0.5, 0.7, 0.85, 0.95];
const COMPARED_DEPTHS: [f32; 2] = [2.0, 6.0];

static FLOOR: LazyLock<Level> = LazyLock::new(|| {
    let floor = Block {
        center: Vec3::NEG_Y * 0.5,
        size: vec3(100_000.0, 1.0, 100_000.0),
        ..Block::default()
    };
    Level::of(Layout {
        blocks: [floor].into(),
        ..Layout::default()
    })
});
static OPEN_AIR: LazyLock<Level> = LazyLock::new(|| Level::of(Layout::default()));

/// A maneuver, and what came of performing it.
#[derive(Clone, Debug)]
pub struct Technique {
    pub(crate) maneuver: Maneuver,
    /// Beyond a run and a jump.
    pub moves: MoveSet,
    pub arc: BallisticArc,
    /// Metres that its windup covers.
    pub(crate) windup_length: f32,
    /// It goes the other way from its run-up, as a backflip does.
    pub(crate) is_backward: bool,
}

pub struct Repertoire {
    /// The plainest first. The first is the running jump.
    pub techniques: Vec<Technique>,
    pub(crate) parts: MoveParts,
    pub(crate) incidental: MoveSet,
    /// From a stand to top speed.
    pub(crate) run_up_length: f32,
    pub(crate) run_up_ticks: u32,
}

impl Repertoire {
    pub fn new(feel: &Feel) -> Self {
        let runner = Runner::new(&FLOOR, feel, &|| false);
        let stand = InputSequence::new(RunState::new(
            FLOOR.place(feel, Vec3::ZERO, Vec3::NEG_Z, 0),
            0,
        ));
        let mut run_up = stand.clone();
        for elapsed in 1..=MAX_RUN_UP_TICKS {
            runner.step(&mut run_up, along(&stand, Step::RUN_UP.intent, Vec3::NEG_Z));
            if Step::RUN_UP.is_over(elapsed, run_up.body(), feel.run.speed) {
                break;
            }
        }
        let mut repertoire = Self {
            techniques: Vec::new(),
            parts: MoveParts::of(feel),
            incidental: MoveSet::incidental(feel),
            run_up_length: -run_up.body().feet.z,
            run_up_ticks: run_up.end.tick,
        };
        repertoire.parts.wall_moves = repertoire.parts.wall_moves.without(repertoire.incidental);
        let mut performed = Vec::new();
        for maneuver in repertoire.parts.maneuvers() {
            // A take-off that holds no key forward is made from a stand.
            let is_standing = maneuver.takeoff.step.intent.movement == Vec2::ZERO;
            performed.extend(repertoire.perform(
                &runner,
                if is_standing { &stand } else { &run_up },
                maneuver,
            ));
        }
        performed.sort_by_key(|technique| technique.moves.count());
        for technique in performed {
            if repertoire.techniques.is_empty() || repertoire.is_a_gain(&technique) {
                repertoire.techniques.push(technique);
            }
        }
        if repertoire.techniques.is_empty() {
            repertoire.techniques.push(Technique::of_no_jump());
        }
        repertoire
    }

    fn perform(
        &self,
        runner: &Runner<'_>,
        before: &InputSequence,
        maneuver: Maneuver,
    ) -> Option<Technique> {
        let wound_up = wind_up(runner, before, &maneuver.takeoff, Vec3::NEG_Z)?;
        let start = wound_up.body().feet;
        let is_backward = maneuver.takeoff.step.intent.movement.y <= 0.0;
        let direction = if is_backward { Vec3::Z } else { Vec3::NEG_Z };
        let plan = FlightPlan {
            maneuver: &maneuver,
            aim: AnchoredPoint::fixed(start + direction * 1e5),
            air_ticks: 0,
            hold_ticks: FULL_HOLD,
            steering: AirSteering::Full,
            via: None,
            kick: None,
            allowed: MoveSet::ALL,
            give_up_depth: ARC_DEPTH,
        };
        let in_open_air = Runner::new(&OPEN_AIR, runner.feel, runner.is_cancelled);
        let mut points = vec![Vec2::ZERO];
        let mut flight = Flight::new(&in_open_air, plan, wound_up);
        flight.fly(Vec3::NEG_Z, |inputs| {
            let offset = inputs.body().feet - start;
            points.push(Vec2::new(offset.dot(direction), offset.y));
            false
        });
        let moves = flight.inputs.moves.without(self.incidental);
        Some(Technique {
            moves,
            arc: BallisticArc::new(points),
            windup_length: before.body().feet.z - start.z,
            is_backward,
            maneuver,
        })
    }

    /// Whether a technique gets anywhere that none gets to with the same moves or fewer.
    fn is_a_gain(&self, technique: &Technique) -> bool {
        let plainer = self
            .techniques
            .iter()
            .filter(|plainer| technique.moves.contains(plainer.moves));
        let top = technique.arc.height();
        if plainer
            .clone()
            .all(|plainer| top > plainer.arc.height() + MIN_GAIN)
        {
            return true;
        }
        let mut rises = COMPARED_HEIGHTS
            .map(|share| share * top)
            .into_iter()
            .chain(COMPARED_DEPTHS.map(|depth| -depth));
        rises.any(|rise| {
            let range = technique.arc.range(rise).unwrap_or(0.0);
            plainer.clone().all(|plainer| {
                plainer
                    .arc
                    .range(rise)
                    .is_none_or(|plain| range > plain + MIN_GAIN)
            })
        })
    }

    /// The most metres a second that any technique flies at.
    pub(crate) fn top_speed(&self) -> f32 {
        let steps = self
            .techniques
            .iter()
            .flat_map(|technique| technique.arc.points().array_windows().take(60));
        steps
            .map(|[from, to]| (to.x - from.x) / TICK)
            .fold(0.0, f32::max)
    }

    pub fn running_jump(&self) -> &Technique {
        &self.techniques[0]
    }

    /// The arc of the technique that goes highest with only `allowed` moves.
    pub(crate) fn highest_arc(&self, allowed: MoveSet) -> &BallisticArc {
        &self.longest(f32::MAX, allowed).arc
    }

    /// Of those that make only `allowed` moves, the one that goes furthest to a landing `rise` metres up,
    /// or else the one that goes highest.
    pub fn longest(&self, rise: f32, allowed: MoveSet) -> &Technique {
        self.by_range(rise, allowed)
            .first()
            .copied()
            .unwrap_or(self.running_jump())
    }

    /// The same, with the rest after it in order.
    pub(crate) fn by_range(&self, rise: f32, allowed: MoveSet) -> Vec<&Technique> {
        let mut techniques: Vec<_> = self
            .techniques
            .iter()
            .filter(|technique| allowed.contains(technique.moves))
            .collect();
        let score = |technique: &Technique| {
            technique
                .arc
                .range(rise)
                .unwrap_or(technique.arc.height() - rise - 1e3)
        };
        techniques.sort_by(|a, b| score(b).total_cmp(&score(a)));
        techniques
    }

    /// Each set of moves that has a technique, the plainest first.
    pub(crate) fn move_sets(&self) -> Vec<MoveSet> {
        let mut sets = Vec::new();
        for technique in &self.techniques {
            if !sets.contains(&technique.moves) {
                sets.push(technique.moves);
            }
        }
        sets
    }
}

impl Technique {
    /// For a body that cannot so much as stand on a floor.
    fn of_no_jump() -> Self {
        Self {
            maneuver: Maneuver {
                takeoff: Takeoff::plain(),
                jump_presses: 0,
                press_delay: 0.0,
                other_press: None,
                stall: None,
                weave: None,
            },
            moves: MoveSet::NONE,
            arc: BallisticArc::new(vec![Vec2::ZERO]),
            windup_length: 0.0,
            is_backward: false,
        }
    }

    /// Metres to spare across a gap, to a landing `rise` metres up. A metre too high counts as several too far.
    pub(crate) fn spare(&self, gap: f32, rise: f32) -> f32 {
        const METRES_PER_METRE_TOO_HIGH: f32 = 6.0;
        let too_high = (rise - self.arc.height()).max(0.0);
        self.arc.falling_past(rise).distance - gap - METRES_PER_METRE_TOO_HIGH * too_high
    }
}
