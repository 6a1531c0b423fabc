//! Chains hops into one unbroken sequence of inputs, from a body to the goal or to everywhere that it can go.
//!
//! `search` tries the hops that the place graph suggests, best first, and then any that is in range. Where
//! they all fail, `explore` tries random ones. Every run that gets somewhere new is kept in a `run_tree`.
//! `quickest` tries the same hops in order of time, for the fastest way in place of the easiest.

mod archive;
mod arrivals;
mod explore;
mod guide;
mod quickest;
mod result;
mod rollout;
mod run_tree;
mod search;
mod state;
mod swerve;

pub use result::Route;
pub use search::{SearchEnd, can_reach_goal};
pub use state::RouteSearch;
