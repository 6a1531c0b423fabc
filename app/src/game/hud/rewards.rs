//! The cards of the rewards that are on offer.

use super::context::HudContext;
use crate::game::style::HudPainter;
use apsis_sim::RewardOffer;

pub fn show(_hud: &HudPainter, _cx: &HudContext<'_>, _offer: &RewardOffer) {}
