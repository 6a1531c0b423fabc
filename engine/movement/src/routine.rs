//! The inputs that perform a move, as steps that each wait for something to happen.
//!
//! A routine holds no timing of its own, so it performs its move with any feel.

use crate::body::Body;
use crate::intent::{Button, Intent};
use crate::move_kind::{MoveKind, label_of};
use glam::Vec2;

/// A body has reached its top speed within this share of it.
const TOP_SPEED_SHARE: f32 = 0.9995;

#[derive(Clone, Debug, PartialEq)]
pub struct Routine {
    /// As the command line spells it.
    pub name: &'static str,
    /// How a player performs it, as a sentence.
    pub how: &'static str,
    /// The move that must start, if it has worked. `None` for plain running and jumping.
    pub kind: Option<MoveKind>,
    pub setting: Setting,
    pub travel: Travel,
    /// From a stand to the moment before the part that is measured.
    pub lead_in: Vec<Step>,
    pub steps: Vec<Step>,
    /// The keys of the feel that the solver may change to meet a target for it.
    pub solver_keys: Vec<String>,
}

/// What a routine needs ahead of it, besides level ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Open,
    Wall,
    /// One that is too high to jump onto, and low enough to grab.
    Ledge,
    ClimbableWall,
    PaintedWall,
    Enemy,
}

/// Which way a move takes the body, and so what is worth measuring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    Arc,
    Ground,
    /// Straight up or down.
    Vertical,
}

/// Keys that are held until something happens. It lasts at least one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// That of its first tick.
    pub intent: Intent,
    pub until: Until,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    Ticks(u32),
    TopSpeed,
    Stopped,
    /// It has run into a wall.
    Blocked,
    /// It rises no more.
    Apex,
    Landed,
    /// It has come down on an enemy.
    Bounced,
    Started(MoveKind),
    /// This many ticks into a timed move, or as far as leaves it one more.
    Into(MoveKind, u32),
    /// A timed move has had its last tick.
    TimedOut(MoveKind),
    Ended(MoveKind),
}

impl Step {
    pub const STILL: Self = Self::moving(Vec2::ZERO);
    pub const FORWARD: Self = Self::moving(Vec2::Y);
    pub const BACK: Self = Self::moving(Vec2::NEG_Y);
    pub const RUN_UP: Self = Self::FORWARD.until(Until::TopSpeed);

    /// For one tick.
    pub const fn moving(movement: Vec2) -> Self {
        Self {
            intent: Intent::moving(movement),
            until: Until::Ticks(1),
        }
    }

    /// Presses a button afresh, and holds it.
    pub fn pressing(mut self, button: Button) -> Self {
        self.intent = self.intent.holding(button, true);
        self
    }

    /// Keeps down a button that the step before has pressed.
    pub fn holding(mut self, button: Button) -> Self {
        self.intent = self.intent.holding(button, false);
        self
    }

    pub const fn until(mut self, until: Until) -> Self {
        self.until = until;
        self
    }

    /// A held jump, to its landing.
    pub fn jump(self) -> Self {
        self.pressing(Button::Jump).until(Until::Landed)
    }

    /// A held jump, to its top.
    pub fn jump_to_apex(self) -> Self {
        self.pressing(Button::Jump).until(Until::Apex)
    }

    /// For the tick that follows `elapsed` of its ticks.
    pub fn intent_after(&self, elapsed: u32) -> Intent {
        if elapsed == 0 {
            self.intent
        } else {
            self.intent.sustained()
        }
    }

    /// Whether it is over, after `elapsed` ticks that have left the body as it is.
    pub fn is_over(&self, elapsed: u32, body: &Body, top_speed: f32) -> bool {
        let speed = body.ground_velocity.length();
        let ticks_left = |kind: MoveKind| {
            let active = body.moves.active().find(|active| active.kind == kind);
            active.map_or(0, |active| active.ticks_left)
        };
        match self.until {
            Until::Ticks(count) => elapsed >= count,
            Until::TopSpeed => speed >= TOP_SPEED_SHARE * top_speed,
            Until::Stopped => speed == 0.0,
            Until::Blocked => body.wall.is_some(),
            Until::Apex => body.vertical_speed <= 0.0,
            Until::Landed => body.is_grounded(),
            Until::Bounced => body.moves.is_bouncing || body.is_grounded(),
            Until::Started(kind) => body.is_performing(kind),
            Until::Into(kind, count) => elapsed >= count || ticks_left(kind) <= 2,
            Until::TimedOut(kind) => ticks_left(kind) <= 1,
            Until::Ended(kind) => !body.is_performing(kind),
        }
    }
}

impl Routine {
    /// An arc over open ground, with no lead-in.
    pub fn new(name: &'static str, how: &'static str, steps: impl Into<Vec<Step>>) -> Self {
        Self {
            name,
            how,
            kind: None,
            setting: Setting::Open,
            travel: Travel::Arc,
            lead_in: Vec::new(),
            steps: steps.into(),
            solver_keys: Vec::new(),
        }
    }

    /// The same, named after the move that it performs.
    pub(crate) fn of(kind: MoveKind, how: &'static str, steps: impl Into<Vec<Step>>) -> Self {
        Self {
            kind: Some(kind),
            ..Self::new(kind.key(), how, steps)
        }
    }

    pub fn after(mut self, lead_in: impl Into<Vec<Step>>) -> Self {
        self.lead_in = lead_in.into();
        self
    }

    /// Repeats its first step, a jump to the top, once for each air jump.
    pub(crate) fn spending_air_jumps(mut self, air_jumps: u32) -> Self {
        for _ in 0..air_jumps {
            self.steps.insert(0, self.steps[0]);
        }
        self
    }

    pub(crate) fn at(mut self, setting: Setting) -> Self {
        self.setting = setting;
        self
    }

    pub fn going(mut self, travel: Travel) -> Self {
        self.travel = travel;
        self
    }

    pub(crate) fn solved_by(mut self, keys: impl IntoIterator<Item: Into<String>>) -> Self {
        self.solver_keys = keys.into_iter().map(Into::into).collect();
        self
    }

    /// As in "Wall jump".
    pub fn label(&self) -> String {
        label_of(self.name)
    }
}
