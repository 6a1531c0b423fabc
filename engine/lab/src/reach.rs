//! Which of a level's hops a feel can make.

use crate::replay::replay;
use apsis_sim::nav::{CancelCheck, Graph, Hop, Link, MAX_MARGIN, Proof, Route, route};
use apsis_sim::{Actor, Feel, Level};

/// A hop with less to spare than this, in metres, takes a near-perfect jump.
pub const TIGHT_MARGIN: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub level: &'a Level,
    pub feel: &'a Feel,
    pub graph: &'a Graph,
    pub stop: CancelCheck<'a>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    pub link: Link,
    pub from: String,
    pub to: String,
    /// Metres further away that the target could be; negative when short. `None` until it is measured.
    pub margin: Option<f32>,
    pub proof: Option<Proof>,
    /// The player through the proof's inputs.
    pub actors: Vec<Actor>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Easy,
    Tight,
    Short,
}

impl Reach<'_> {
    fn hop(&self, link: &Link) -> Hop<'_> {
        let from = &self.graph.patches[link.from];
        let to = &self.graph.patches[link.to];
        Hop {
            level: self.level,
            feel: self.feel,
            from,
            to,
            is_cancelled: self.stop,
        }
    }

    /// Finds whether a hop can be made, which is much quicker than finding its margin.
    pub fn judge(&self, link: &Link) -> Judged {
        let hop = self.hop(link);
        let proof = hop.prove();
        let actors = proof
            .iter()
            .flat_map(|proof| replay(&proof.trip, self.level, self.feel))
            .collect();
        Judged {
            link: *link,
            from: hop.from.name.clone(),
            to: hop.to.name.clone(),
            margin: None,
            proof,
            actors,
        }
    }

    pub fn measure(&self, judged: Judged) -> Judged {
        Judged {
            margin: Some(self.hop(&judged.link).margin(judged.proof.is_some())),
            ..judged
        }
    }

    /// From the start of the game.
    pub fn route(&self) -> Route {
        route(
            self.level,
            self.feel,
            self.graph,
            self.level.spawn(self.feel, None, 0),
            0,
            self.stop,
        )
    }

    pub fn in_words(&self, route: &Route) -> String {
        match route.platforms.last() {
            _ if route.finishes => "The goal can be reached.".to_owned(),
            _ if self.graph.goal().is_none() => "This level has no goal.".to_owned(),
            Some(last) => format!(
                "The goal cannot be reached: the way ends at {}.",
                self.graph.patches[*last].name
            ),
            None => {
                "The goal cannot be reached: there is nothing to stand on at the start.".to_owned()
            }
        }
    }
}

impl Judged {
    pub fn verdict(&self) -> Verdict {
        match self.proof {
            None => Verdict::Short,
            Some(_) if self.margin.is_some_and(|margin| margin < TIGHT_MARGIN) => Verdict::Tight,
            Some(_) => Verdict::Easy,
        }
    }

    pub fn margin_in_words(&self) -> String {
        match self.margin {
            None => "…".to_owned(),
            Some(margin) if margin >= MAX_MARGIN => format!("over {MAX_MARGIN} m"),
            Some(margin) if margin.abs() < 1.0 => format!("{margin:+.2} m"),
            Some(margin) => format!("{margin:+.1} m"),
        }
    }

    /// What it takes beyond a run and a jump.
    pub fn needs(&self) -> Vec<&'static str> {
        let Some(proof) = &self.proof else {
            return Vec::new();
        };
        let needs = [
            (proof.moves.air_jumps > 0, "air jump"),
            (proof.moves.dash, "dash"),
            (proof.needs_timing, "timing"),
        ];
        needs
            .into_iter()
            .filter(|(needed, _)| *needed)
            .map(|(_, word)| word)
            .collect()
    }
}
