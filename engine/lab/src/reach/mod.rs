//! Reach: whether a feel can finish a level, and how hard each of its hops is.
//!
//! A [`Reach`] lists the level's hops and measures each by itself, into a [`HopReport`]. Its [`Survey`] is one
//! search from the start, which gives the [`Verdict`] with the run that proves it, and then the [`Flaw`]s.
//! [`fit`] moves platforms until hops have a wanted margin or window.

mod analysis;
mod fit;
mod flaws;
mod hop_report;
mod preview;
mod survey;

pub use analysis::Reach;
pub use fit::{FitTarget, fit};
pub use flaws::{Flaw, FlawKind};
pub use hop_report::{HopGrade, HopReport, MAX_DIFFICULTY, TIGHT_MARGIN};
pub use preview::still_wins;
pub use survey::{Answer, Survey, Verdict};
