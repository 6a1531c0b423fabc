//! The rewards that are offered on leaving a planet.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RewardOffer {}
