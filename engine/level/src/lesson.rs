//! A tutorial's prompts.

use apsis_movement::MoveKind;
use apsis_params::{Choice, Params};

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Lesson {
    /// What the player is told. An action's name in braces, as in {jump}, shows its key.
    pub text: String,
    /// What they must do to move on.
    pub until: LessonGoal,
    /// The name of a sign, which the compass points to meanwhile.
    #[param(sparse)]
    pub place: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum LessonGoal {
    #[default]
    Move,
    Look,
    Jump,
    Dash,
    Fire,
    Dive,
    Swap,
    PickUp,
    Kill,
    Checkpoint,
    Teleport,
    Win,
    Slide,
    DashJump,
    WallJump,
    LedgeGrab,
    GroundPound,
}

impl LessonGoal {
    /// The move that it teaches, for a lesson that can be passed over.
    pub fn optional_move(self) -> Option<MoveKind> {
        Some(match self {
            Self::Slide => MoveKind::Slide,
            Self::DashJump => MoveKind::DashJump,
            Self::WallJump => MoveKind::WallJump,
            Self::LedgeGrab => MoveKind::LedgeGrab,
            Self::GroundPound => MoveKind::GroundPound,
            _ => return None,
        })
    }

    /// Whether it stays done, once it has been.
    pub fn is_milestone(self) -> bool {
        matches!(
            self,
            Self::Checkpoint | Self::PickUp | Self::Kill | Self::Win
        )
    }
}
