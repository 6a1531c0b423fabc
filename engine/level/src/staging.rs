//! The staged moments of a game.

use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Staging {
    /// The length of the crash that opens an expedition. At 0 there is none, and no wreck.
    #[param(unit = "s", limits = 0.0..=60.0, slider = 0.0..=15.0)]
    pub crash: f32,
}

impl Staging {
    pub fn has_crash(&self) -> bool {
        self.crash > 0.0
    }
}
