//! Which staged moments a level gives occasion for.

use crate::game_rules::Objective;
use crate::layout::Layout;
use crate::objects::{Landmark, LandmarkKind};

impl Layout {
    /// The first of a kind.
    pub fn landmark_of_kind(&self, kind: LandmarkKind) -> Option<&Landmark> {
        self.landmarks.iter().find(|landmark| landmark.kind == kind)
    }

    /// Why a key of `[staging]` does nothing in this level, if its moment cannot happen here.
    pub fn unused_in_staging(&self, key: &str) -> Option<&'static str> {
        let is_generated = self.is_generated();
        let has_wreck = is_generated || self.landmark_of_kind(LandmarkKind::Wreck).is_some();
        match key.split('_').next()? {
            "crash" | "line" if !has_wreck => Some("the level has no wreck"),
            "flight" if !is_generated || self.planets.len() < 2 => {
                Some("only an expedition of several planets has flights")
            }
            "entrance" | "death" if !is_generated && self.spawn_points.is_empty() => {
                Some("the level has no boss")
            }
            "fleet" if self.game.objective != Objective::Expedition => {
                Some("only an expedition ends with the fleet")
            }
            _ => None,
        }
    }
}
