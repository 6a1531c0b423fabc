//! The two sides.

use apsis_params::Choice;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice, Serialize)]
pub enum Team {
    #[default]
    First,
    Second,
}

impl Team {
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}
