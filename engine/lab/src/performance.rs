//! Performs a move's routine with the real controller, and measures it.

use crate::jump_curve::{JumpCurve, MAX_JUMP_TICKS, Press, Unmeasurable};
use crate::practice_level::PracticeLevel;
use apsis_sim::{
    Body, Feel, Intent, MoveResult, PLAIN_JUMP, Pawn, Routine, Setting, Step, Travel, plain_jump,
    step_pawn,
};
use glam::Vec3;

/// A body that stands within these metres of its take-off's height has come back to it.
const SAME_HEIGHT: f32 = 1e-3;

/// One run through a routine.
pub struct Performance {
    pub(crate) level: PracticeLevel,
    /// One for each tick from the stand.
    pub intents: Vec<Intent>,
    /// The feet at the stand, and after each tick.
    pub path: Vec<Vec3>,
    /// The ticks of the lead-in.
    pub start_tick: usize,
    /// Of the part after the lead-in.
    pub curve: JumpCurve,
}

struct Performer<'a> {
    feel: &'a Feel,
    routine: &'a Routine,
    level: &'a PracticeLevel,
    max_ticks: usize,
    pawn: Pawn,
    intents: Vec<Intent>,
    path: Vec<Vec3>,
    has_started_move: bool,
    /// Why the move last refused to start.
    refusal: Option<&'static str>,
}

impl Performance {
    pub fn of(feel: &Feel, routine: &Routine) -> Self {
        Self::up_to(feel, routine, MAX_JUMP_TICKS)
    }

    /// Gives up after `max_ticks`.
    pub(crate) fn up_to(feel: &Feel, routine: &Routine, max_ticks: u32) -> Self {
        let level = level_for(feel, routine.setting, max_ticks);
        let mut performer = Performer {
            feel,
            routine,
            level: &level,
            max_ticks: max_ticks as usize,
            pawn: Pawn::new(level.start(feel), 0),
            intents: Vec::new(),
            path: vec![Vec3::ZERO],
            has_started_move: routine.kind.is_none(),
            refusal: None,
        };
        performer.perform(&routine.lead_in, |_, _| false);
        let start_tick = performer.intents.len();
        let curve = performer.measure();
        let Performer { intents, path, .. } = performer;
        Self {
            level,
            intents,
            path,
            start_tick,
            curve,
        }
    }

    /// The feet through the part that is measured.
    pub fn measured_path(&self) -> &[Vec3] {
        &self.path[self.start_tick..]
    }
}

impl JumpCurve {
    pub fn of_move(feel: &Feel, routine: &Routine) -> Self {
        Self::of_move_up_to(feel, routine, MAX_JUMP_TICKS).0
    }

    /// Also returns how many ticks it simulated.
    pub(crate) fn of_move_up_to(feel: &Feel, routine: &Routine, max_ticks: u32) -> (Self, usize) {
        // The plain jump needs no run-up to be measured, and no limit on its length.
        if routine.name == PLAIN_JUMP {
            let curve = Self::measure_up_to(feel, Press::Held, max_ticks);
            let ticks = curve.heights.len();
            return (curve, ticks);
        }
        let performance = Performance::up_to(feel, routine, max_ticks);
        (performance.curve, performance.intents.len())
    }
}

fn level_for(feel: &Feel, setting: Setting, max_ticks: u32) -> PracticeLevel {
    match setting {
        Setting::Open => PracticeLevel::open(),
        Setting::Enemy => PracticeLevel::with_enemy(
            Performance::up_to(feel, &plain_jump(), max_ticks).measured_path(),
        ),
        _ => {
            let standing = Routine::new("", "", [Step::STILL.jump()]);
            let heights = Performance::up_to(feel, &standing, max_ticks).curve.heights;
            PracticeLevel::with_wall(feel, setting, heights.into_iter().fold(0.0, f32::max))
        }
    }
}

impl Performer<'_> {
    /// `after_tick` can end it early. Returns false if it ran out of ticks.
    fn perform(
        &mut self,
        steps: &[Step],
        mut after_tick: impl FnMut(&Body, &MoveResult) -> bool,
    ) -> bool {
        for step in steps {
            for elapsed in 0.. {
                if self.intents.len() >= self.max_ticks {
                    return false;
                }
                let moved = self.tick(step.intent_after(elapsed));
                if after_tick(&self.pawn.body, &moved) {
                    return true;
                }
                if step.is_over(elapsed + 1, &self.pawn.body, self.feel.run.speed) {
                    break;
                }
            }
        }
        true
    }

    fn tick(&mut self, intent: Intent) -> MoveResult {
        let context = self.level.context(self.feel, self.intents.len() as u32);
        let moved = step_pawn(&context, &mut self.pawn, intent, None).moved;
        self.intents.push(intent);
        self.path.push(self.pawn.body.feet);
        if let Some(kind) = self.routine.kind {
            self.has_started_move |= moved.started(kind);
            let refusal = moved
                .refusals
                .iter()
                .flatten()
                .find(|refusal| refusal.kind == kind);
            self.refusal = refusal.map(|refusal| refusal.reason).or(self.refusal);
        }
        moved
    }

    /// An arc that starts in the air, as from a wall, ends when it is back at that height.
    fn measure(&mut self) -> JumpCurve {
        let routine = self.routine;
        let start = self.pawn.body;
        let ends_in_air = routine.travel == Travel::Arc && !start.is_grounded();
        let mut curve = JumpCurve::starting_at(start.ground_velocity.length());
        let mut top_speed: f32 = 0.0;
        let has_ended = self.perform(&routine.steps, |body, moved| {
            let offset = body.feet - start.feet;
            let is_back = offset.y <= SAME_HEIGHT
                && (body.is_grounded() || (ends_in_air && body.vertical_speed < 0.0));
            let height = if is_back { 0.0 } else { offset.y };
            curve.push(height, offset.with_y(0.0).length(), body, moved);
            if routine.kind.is_some_and(|kind| body.is_performing(kind)) {
                top_speed = top_speed.max(body.vertical_speed.abs());
            }
            is_back && ends_in_air
        });
        if routine.travel == Travel::Arc && curve.ground_speeds.len() > 1 {
            // The speed that it had before its take-off is not the jump's own.
            curve.ground_speeds[0] = curve.ground_speeds[1];
        }
        if routine.travel == Travel::Vertical {
            curve.vertical_top_speed = Some(top_speed);
        }
        curve.failure = if !self.has_started_move {
            Some(Unmeasurable::DidNotStart(
                self.refusal
                    .unwrap_or("this feel never gets into position for it"),
            ))
        } else if !has_ended && routine.travel == Travel::Arc && !self.pawn.body.is_grounded() {
            Some(Unmeasurable::NeverLands)
        } else if !has_ended {
            Some(Unmeasurable::NeverEnds)
        } else {
            None
        };
        curve
    }
}
