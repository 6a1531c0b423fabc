//! What the engine's tests share with `make soak`: the built-in presets, and the checks of Reach.
//!
//! [`random_level`] makes a small course from a seed. [`check_level`] asks Reach about it, and holds
//! the answer against three things that know nothing of how Reach works: a replay on a fresh Timeline,
//! the same level [`as_one_mesh`], and a [`random_search`] by inputs. A [`SoakReport`] does that for a
//! range of seeds. [`MatchFigures`] measure a turf match.

mod features;
mod keep;
mod level_check;
mod levels;
mod match_figures;
mod one_mesh;
pub mod presets;
mod replay;
mod report;
mod search;

pub use features::FeatureCounts;
pub use keep::save_level;
pub use level_check::{Failure, FailureKind, LevelCheck, Verdict, check_level};
pub use levels::{RandomLevel, random_level};
pub use match_figures::{ARENAS, MatchFigures, WeaponFigures};
pub use one_mesh::as_one_mesh;
pub use replay::{autopilot_wins, wins};
pub use report::{SOAK_LEVELS, SoakReport};
pub use search::{SEARCH_TICKS, random_search};
