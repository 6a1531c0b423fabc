//! The parameters of shots, guns, leaps and the reactions of characters.

use apsis_params::Params;

/// Each kind of shot has its own shape and impact.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Shots {
    /// Switches it on or off.
    pub on: bool,
}

/// How a gun is held, seen and fired.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Guns {
    /// Switches it on or off.
    pub on: bool,
}

/// What a leap shows in first person.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Leaps {
    /// Switches it on or off.
    pub on: bool,
}

/// How characters are shaded, hurt and destroyed.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Reactions {
    /// Switches it on or off.
    pub on: bool,
}
