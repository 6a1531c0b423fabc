//! All that is measured about one hop, from a stand anywhere on its first region.

use super::attempt::{Flying, Style, WallUse};
use super::crossing::Crossing;
use super::effort::Effort;
use super::gap::Gap;
use super::margin::MAX_MARGIN;
use super::search::{Departure, Found, HopSearch};
use super::window::MAX_WINDOW;
use crate::input_sequence::{InputSequence, Interruption, PathPoint};
use crate::move_set::MoveSet;
use crate::navigator::{Pilot, Place};
use glam::Vec3;

/// The most springs and teleporters that one hop goes through.
const MAX_PORTALS: usize = 8;
/// Metres by which a hop that fails is short, at least.
const LEAST_SHORTFALL: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hop {
    /// The index of a region.
    pub from: usize,
    pub to: Place,
    /// The spring, teleporter or gravity zone that it goes by.
    pub via: Option<Place>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HopMeasure {
    /// Where it leaves and where it lands, at the moment that was measured.
    pub ends: [Vec3; 2],
    /// Metres across and up.
    pub gap: f32,
    pub rise: f32,
    /// The way that the target goes for a smaller margin.
    pub away: Vec3,
    /// The inputs that make it, or else those that come nearest.
    pub inputs: Option<InputSequence>,
    pub is_possible: bool,
    /// The plainest that were found to make it, beyond a run and a jump.
    pub moves: MoveSet,
    /// Metres further away that the target could be, with those moves and with all. Negative when short.
    pub plain_margin: f32,
    pub margin: f32,
    /// The ticks in which the take-off works, with those moves. `None` unless it was made from a stand.
    pub window: Option<u32>,
}

impl Pilot<'_> {
    fn search_from_anywhere(
        &self,
        from: usize,
        to: Place,
        effort: Effort,
        allowed: MoveSet,
    ) -> HopSearch<'_> {
        HopSearch {
            pilot: self,
            from,
            to,
            departure: Departure::Anywhere,
            effort,
            allowed,
            accepts: &|_| true,
            walks: Default::default(),
        }
    }

    /// With more and more effort. A quick find that takes a move is checked for a plainer way.
    fn find<'b>(
        &'b self,
        from: usize,
        to: Place,
        max_effort: Effort,
        allowed: MoveSet,
        accepts: &'b dyn Fn(&InputSequence) -> bool,
    ) -> Option<Found<'b>> {
        let search = |effort, allowed| {
            HopSearch {
                accepts,
                ..self.search_from_anywhere(from, to, effort, allowed)
            }
            .run()
        };
        let efforts = [Effort::Quick, Effort::Normal, Effort::Thorough]
            .into_iter()
            .filter(|effort| *effort <= max_effort);
        let found = efforts
            .into_iter()
            .find_map(|effort| search(effort, allowed))?;
        if self.moves_in(found.inputs()) == MoveSet::NONE || max_effort == Effort::Quick {
            return Some(found);
        }
        search(Effort::Normal, MoveSet::NONE).or(Some(found))
    }

    /// Beyond a run and a jump.
    pub fn moves_in(&self, inputs: &InputSequence) -> MoveSet {
        inputs.moves.without(self.repertoire().incidental)
    }

    /// Inputs that make a hop, from a stand anywhere on its first region.
    pub fn prove(&self, hop: Hop, max_effort: Effort) -> Option<InputSequence> {
        // The way into a gravity zone decides the way through it.
        let is_by_a_zone = matches!(hop.via, Some(Place::GravityZone(_)));
        let accepts = |entry: &InputSequence| {
            !is_by_a_zone || self.carry_on(entry.clone(), hop.to, max_effort).is_some()
        };
        let found = self.find(
            hop.from,
            hop.via.unwrap_or(hop.to),
            max_effort,
            MoveSet::ALL,
            &accepts,
        )?;
        let inputs = found.inputs().clone();
        match hop.via {
            Some(_) => self.carry_on(inputs, hop.to, max_effort),
            None => Some(inputs),
        }
    }

    /// Goes on from inputs that end in a portal, through any more that it leads into, to a place.
    fn carry_on(
        &self,
        mut inputs: InputSequence,
        to: Place,
        max_effort: Effort,
    ) -> Option<InputSequence> {
        for _ in 0..MAX_PORTALS {
            if self.has_arrived(&inputs.continuation(), to) || self.has_arrived(&inputs, to) {
                return Some(inputs);
            }
            if let Some(flight) = self.steer_in_air(&inputs, to, max_effort) {
                return Some(inputs.followed_by(&flight));
            }
            let coasting = self.coast(&inputs);
            if !matches!(coasting.interruption, Some(Interruption::Carried(_))) {
                break;
            }
            inputs.append(&coasting);
        }
        None
    }

    /// For a hop that `inputs` make, and that no search from a stand does. It is taken to have nothing to spare, and its window is not measured.
    pub fn measure_made(&self, hop: Hop, inputs: InputSequence) -> HopMeasure {
        let navigator = self.navigator;
        let gap = navigator.gap_between(
            Place::Region(hop.from),
            hop.to,
            navigator.moment_at(inputs.end.tick),
        );
        HopMeasure {
            is_possible: true,
            moves: self.moves_in(&inputs),
            inputs: Some(inputs),
            plain_margin: 0.0,
            margin: 0.0,
            ..HopMeasure::across(gap, navigator.radius_of(hop.to))
        }
    }

    /// Only `allowed` moves are tried.
    pub fn measure(&self, hop: Hop, allowed: MoveSet) -> HopMeasure {
        let navigator = self.navigator;
        let from = Place::Region(hop.from);
        let mut measure = HopMeasure::across(
            navigator.gap_between(from, hop.to, navigator.moment_at(0)),
            navigator.radius_of(hop.to),
        );
        if let Some(portal) = hop.via {
            return self.measure_portal(hop, portal, allowed, measure);
        }
        let found = self.find(hop.from, hop.to, Effort::Thorough, allowed, &|_| true);
        let search = self.search_from_anywhere(hop.from, hop.to, Effort::Normal, allowed);
        let crossing = found
            .as_ref()
            .map(|found| found.crossing)
            .or_else(|| search.crossings().first().copied());
        let Some(crossing) = crossing else {
            return measure;
        };
        measure = HopMeasure::across(crossing.gap, navigator.radius_of(hop.to));
        measure.away = search.seam(&crossing, found.is_some()).direction;
        let Some(found) = found else {
            measure.margin = search.margin(&crossing, None, 0.0);
            measure.plain_margin = measure.margin;
            measure.inputs = search.nearest_miss(&crossing);
            return measure;
        };
        measure.is_possible = true;
        measure.inputs = Some(found.inputs().clone());
        measure.moves = self.moves_in(found.inputs());
        let plain = self.search_from_anywhere(
            hop.from,
            hop.to,
            Effort::Normal,
            measure.moves.with(found.technique.moves),
        );
        measure.window = Some(plain.window(&found));
        let [start, end] =
            [&found.inputs().start, &found.inputs().end].map(|state| state.pawn.body.gravity);
        // Like a portal, a zone that is walked into or out of does all the work.
        if measure.window == Some(MAX_WINDOW) && self.level().crosses_a_zone(start, end) {
            measure.plain_margin = MAX_MARGIN;
            measure.margin = MAX_MARGIN;
            return measure;
        }
        measure.plain_margin = plain.margin(&crossing, Some(&found), 0.0);
        let repertoire = self.repertoire();
        let offered = repertoire
            .move_sets()
            .into_iter()
            .fold(repertoire.parts.wall_moves, MoveSet::with);
        let has_more_moves = !plain
            .allowed
            .contains(offered.without(MoveSet::ALL.without(allowed)));
        measure.margin = if has_more_moves {
            search.margin(&crossing, Some(&found), measure.plain_margin)
        } else {
            measure.plain_margin
        };
        measure
    }

    /// A portal goes as far as it is told to, so such a hop has any margin and any window, unless it takes a jump to get into it.
    fn measure_portal(
        &self,
        hop: Hop,
        portal: Place,
        allowed: MoveSet,
        mut measure: HopMeasure,
    ) -> HopMeasure {
        let entry = self.measure(
            Hop {
                to: portal,
                via: None,
                ..hop
            },
            allowed,
        );
        let Some(inputs) = self.prove(hop, Effort::Thorough) else {
            return match entry.inputs {
                Some(inputs) if entry.is_possible => self.miss_after(inputs, hop.to, measure),
                _ => entry,
            };
        };
        measure.is_possible = true;
        measure.moves = self.moves_in(&inputs);
        measure.inputs = Some(inputs);
        measure.window = entry.window.or(Some(MAX_WINDOW));
        let is_walked_into = measure.window == Some(MAX_WINDOW);
        measure.plain_margin = if is_walked_into {
            MAX_MARGIN
        } else {
            entry.plain_margin
        };
        measure.margin = if is_walked_into {
            MAX_MARGIN
        } else {
            entry.margin
        };
        measure
    }

    /// For a portal that does not get to its target: how near it carries a body that has gone in by `entry`.
    fn miss_after(&self, entry: InputSequence, to: Place, mut measure: HopMeasure) -> HopMeasure {
        let ride = self.ride(&entry).unwrap_or_else(|| entry.continuation());
        let inputs = entry.followed_by(&ride);
        let coasting = self.coast(&inputs);
        let distance = |point: &PathPoint| {
            self.navigator
                .nearest_point(to, point.feet, 0)
                .distance(point.feet)
        };
        let nearest = ride
            .path
            .iter()
            .chain(&coasting.path)
            .map(distance)
            .fold(-measure.margin, f32::min);
        measure.margin = -nearest.max(LEAST_SHORTFALL);
        measure.plain_margin = measure.margin;
        measure.inputs = Some(inputs.followed_by(&coasting));
        measure
    }
}

impl HopSearch<'_> {
    /// The longest flight at a target that none gets to.
    fn nearest_miss(&self, crossing: &Crossing) -> Option<InputSequence> {
        let technique = self
            .pilot
            .repertoire()
            .longest(crossing.gap.rise, self.allowed);
        let run_up = self.approach(crossing, technique, 0)?;
        let attempt = self.stretched_attempt(crossing, technique, WallUse::None);
        let takeoffs = attempt.takeoffs(&run_up, Effort::Quick);
        let is_too_far = technique.arc.range(crossing.gap.rise).is_some();
        let stride = *if is_too_far {
            takeoffs.iter().max()
        } else {
            takeoffs.first()
        }?;
        let flight = attempt.flies(&run_up, stride, Style::FULL, Flying::Regardless)?;
        Some(run_up.up_to(stride).followed_by(&flight))
    }
}

impl HopMeasure {
    /// Of a hop that has not been made. `radius` is that of its target, if that is a trigger.
    fn across(gap: Gap, radius: f32) -> Self {
        let short = -gap
            .near
            .distance(gap.far)
            .clamp(LEAST_SHORTFALL, MAX_MARGIN);
        Self {
            ends: [gap.near, gap.far],
            gap: (gap.across.length() - radius).max(0.0),
            rise: gap.rise,
            away: (gap.far - gap.near).normalize_or_zero(),
            inputs: None,
            is_possible: false,
            moves: MoveSet::NONE,
            plain_margin: short,
            margin: short,
            window: None,
        }
    }
}
