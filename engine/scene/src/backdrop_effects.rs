//! The parameters of the skyline, and of the variety of scenery.

use apsis_params::Params;

/// Far landmarks round a flat level.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Skyline {
    /// Switches it on or off.
    pub on: bool,
}

/// Several variants of each kind of scenery.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Props {
    /// Switches it on or off.
    pub on: bool,
}
