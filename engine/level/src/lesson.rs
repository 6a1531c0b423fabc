//! A tutorial's prompts.

use apsis_params::{Choice, Params};

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Lesson {
    /// What the player is told. An action's name in braces, as in {jump}, shows its key.
    pub text: String,
    /// What they must do to move on.
    pub until: LessonGoal,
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
}
