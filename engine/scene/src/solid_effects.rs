//! The parameters of the edges and undersides of solids.

use apsis_params::Params;

/// None of it changes what a solid collides as.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Solids {
    /// Switches it on or off.
    pub on: bool,
}
