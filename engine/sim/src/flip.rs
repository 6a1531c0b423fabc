//! The whole turns that a figure makes in the air, each paced to be over before the landing.

use apsis_level::StepContext;
use apsis_movement::{Body, Intent, MoveKind, MoveResult, move_body, ticks};
use serde::Serialize;

/// The seconds that a flip takes where there is time for it.
const LEISURELY_TIME: f32 = 0.8;
/// No flip is faster. With less time than this in the air, none starts.
const MIN_TICKS: u32 = 8;
/// A flip that is interrupted is over within this many ticks.
const HURRIED_TICKS: u32 = 13;
/// The least that a ground pound's somersault takes, however short its pause.
const MIN_POUND_TICKS: u32 = 14;
/// The share of the time left in the air that a flip may take.
const AIR_SHARE: f32 = 0.8;
/// Steering can bring the landing nearer, so it is looked for again after this many ticks.
const FORECAST_TICKS: u32 = 6;

/// What a figure turns over for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlipKind {
    ThirdJump,
    Backflip,
    SkidJump,
    GroundPound,
    /// A spring's.
    Throw,
}

impl FlipKind {
    pub const ALL: [Self; 5] = [
        Self::ThirdJump,
        Self::Backflip,
        Self::SkidJump,
        Self::GroundPound,
        Self::Throw,
    ];

    fn move_kind(self) -> Option<MoveKind> {
        match self {
            Self::ThirdJump => Some(MoveKind::ThirdJump),
            Self::Backflip => Some(MoveKind::Backflip),
            Self::SkidJump => Some(MoveKind::SkidJump),
            Self::GroundPound => Some(MoveKind::GroundPound),
            Self::Throw => None,
        }
    }

    fn has_started(self, body: &Body, moved: &MoveResult) -> bool {
        match self.move_kind() {
            Some(kind) => moved.started(kind),
            None => body.launch.is_some_and(|launch| launch.age == 0),
        }
    }

    fn goes_on(self, body: &Body) -> bool {
        match self.move_kind() {
            Some(kind) => body.is_performing(kind) && !body.moves.is_gripping,
            None => body.launch.is_some(),
        }
    }

    fn wanted_ticks(self, context: &StepContext<'_>) -> u32 {
        if self == Self::GroundPound {
            ticks(context.feel.ground_pound.pause).max(MIN_POUND_TICKS)
        } else {
            ticks(LEISURELY_TIME)
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Flip {
    /// The share of the turn that has been made. It is 0 again once the turn is whole.
    pub progress: f32,
    pub ticks_left: u32,
}

impl Flip {
    /// Call after each step. A flip that is interrupted hurries on to its end.
    pub(crate) fn update(
        &mut self,
        kind: FlipKind,
        context: &StepContext<'_>,
        body: &Body,
        intent: Intent,
        moved: &MoveResult,
    ) {
        if self.ticks_left == 0 {
            if !kind.has_started(body, moved) {
                return;
            }
            let available = time_in_air(context, *body, intent, kind.wanted_ticks(context));
            if available < MIN_TICKS {
                return;
            }
            self.ticks_left = available;
        } else if self.ticks_left > MIN_TICKS {
            if !kind.goes_on(body) {
                self.ticks_left = self.ticks_left.min(HURRIED_TICKS);
            } else if self.ticks_left.is_multiple_of(FORECAST_TICKS) {
                self.ticks_left =
                    time_in_air(context, *body, intent, self.ticks_left).max(MIN_TICKS);
            }
        }
        self.progress += (1.0 - self.progress) / self.ticks_left as f32;
        self.ticks_left -= 1;
        if self.ticks_left == 0 {
            self.progress = 0.0;
        }
    }
}

/// How many of the `wanted` ticks a flip can have, if the keys stay as they are.
fn time_in_air(context: &StepContext<'_>, mut body: Body, intent: Intent, wanted: u32) -> u32 {
    let horizon = (wanted as f32 / AIR_SHARE) as u32;
    let level = &*context.crumbling.apply(context.level, context.tick);
    for ahead in 1..=horizon {
        let tick = context.tick + ahead;
        move_body(level, context.feel, &mut body, intent.sustained(), tick);
        if body.is_grounded() {
            return (ahead as f32 * AIR_SHARE) as u32;
        }
    }
    wanted
}
