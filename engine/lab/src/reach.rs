//! Reach: which of a level's hops a feel can make, and with how much to spare.

use crate::replay::replay;
use apsis_sim::nav::{
    CancelCheck, Hop, MAX_MARGIN, PlatformGraph, PlatformLink, Proof, Route, find_route,
};
use apsis_sim::{Actor, Block, Feel, Layout, Level};

/// A hop with less to spare than this, in metres, takes a near-perfect jump.
pub const TIGHT_MARGIN: f32 = 0.8;

/// A level and a feel to check against each other.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub level: &'a Level,
    pub feel: &'a Feel,
    pub graph: &'a PlatformGraph,
    pub is_cancelled: CancelCheck<'a>,
}

/// What is known about one hop.
#[derive(Clone, Debug, PartialEq)]
pub struct HopReport {
    pub link: PlatformLink,
    /// The names of its two platforms.
    pub from: String,
    pub to: String,
    /// Metres further away that the target could be; negative when short. `None` until it is measured.
    pub margin: Option<f32>,
    /// `None` if no way to make it was found.
    pub proof: Option<Proof>,
    /// The player at each tick of the proof.
    pub actors: Vec<Actor>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Easy,
    Tight,
    Short,
}

impl Reach<'_> {
    fn hop(&self, link: &PlatformLink) -> Hop<'_> {
        Hop {
            level: self.level,
            feel: self.feel,
            from: &self.graph.platforms[link.from],
            to: &self.graph.platforms[link.to],
            is_cancelled: self.is_cancelled,
        }
    }

    /// Finds whether a hop can be made, which is much quicker than finding its margin.
    pub fn check_hop(&self, link: &PlatformLink) -> HopReport {
        let hop = self.hop(link);
        let proof = hop.prove();
        let actors = match &proof {
            Some(proof) => replay(&proof.inputs, self.level, self.feel),
            None => Vec::new(),
        };
        HopReport {
            link: *link,
            from: hop.from.name.clone(),
            to: hop.to.name.clone(),
            margin: None,
            proof,
            actors,
        }
    }

    /// Adds the margin to a hop's report.
    pub fn with_margin(&self, mut report: HopReport) -> HopReport {
        report.margin = Some(self.hop(&report.link).margin(report.proof.is_some()));
        report
    }

    /// The route from the start of the game toward the goal.
    pub fn route(&self) -> Route {
        let body = self.level.spawn(self.feel, None, 0);
        find_route(
            self.level,
            self.feel,
            self.graph,
            body,
            0,
            self.is_cancelled,
        )
    }

    /// A sentence for the user on whether a route reaches the goal.
    pub fn describe_route(&self, route: &Route) -> String {
        if route.reaches_goal {
            return "The goal can be reached.".to_owned();
        }
        if self.graph.goal().is_none() {
            return "This level has no goal.".to_owned();
        }
        let Some(last) = route.platforms.last() else {
            return "The goal cannot be reached: there is nothing to stand on at the start."
                .to_owned();
        };
        let name = &self.graph.platforms[*last].name;
        if let Some(pieces) = unplanned_pieces(self.level.layout()) {
            return format!("No way was found past {name}, but Reach does not plan for {pieces}.");
        }
        format!("The goal cannot be reached: the way ends at {name}.")
    }
}

/// Pieces of a level that Reach's runs obey but are not planned for, so that it may miss a way.
fn unplanned_pieces(layout: &Layout) -> Option<&'static str> {
    let has_a_box = |test: fn(&Block) -> bool| layout.blocks.iter().any(test);
    if !layout.gravity_zones.is_empty() {
        Some("gravity zones")
    } else if has_a_box(|block| block.conveyor != 0.0) {
        Some("conveyors")
    } else if has_a_box(|block| block.ice > 0.0) {
        Some("ice")
    } else if has_a_box(|block| block.crumble > 0.0) {
        Some("crumbling platforms")
    } else if !layout.hazards.is_empty() {
        Some("hazards")
    } else {
        None
    }
}

impl HopReport {
    pub fn verdict(&self) -> Verdict {
        if self.proof.is_none() {
            Verdict::Short
        } else if self.margin.is_some_and(|margin| margin < TIGHT_MARGIN) {
            Verdict::Tight
        } else {
            Verdict::Easy
        }
    }

    pub fn margin_label(&self) -> String {
        match self.margin {
            None => "…".to_owned(),
            Some(margin) if margin >= MAX_MARGIN => format!("over {MAX_MARGIN} m"),
            Some(margin) if margin.abs() < 1.0 => format!("{margin:+.2} m"),
            Some(margin) => format!("{margin:+.1} m"),
        }
    }

    /// What the hop takes beyond a run and a jump, in words for the user.
    pub fn needs(&self) -> Vec<&'static str> {
        let mut needs = Vec::new();
        let Some(proof) = &self.proof else {
            return needs;
        };
        if proof.moves.air_jumps > 0 {
            needs.push("air jump");
        }
        if proof.moves.dash {
            needs.push("dash");
        }
        if proof.uses_spring {
            needs.push("spring");
        }
        if proof.needs_timing {
            needs.push("timing");
        }
        needs
    }
}
