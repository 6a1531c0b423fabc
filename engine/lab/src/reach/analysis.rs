//! A level and a feel, made ready to be checked against each other, and the measuring of their hops.

use super::hop_report::{Foothold, HopReport};
use crate::planner::Planner;
use apsis_sim::nav::{
    Aabb, BoundingVolume, CancelCheck, Hop, HopMeasure, InputSequence, MoveSet, Navigator, Place,
    Route,
};
use apsis_sim::{Actor, Level, Rules, StepContext};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Metres round a hop's path, beyond the body's height, within which an edit may change it.
const PATH_CLEARANCE: f32 = 0.25;

pub struct Reach {
    pub(super) planner: Arc<Planner>,
    /// The names of those regions that share their first solid with an earlier one.
    numbered_names: BTreeMap<usize, String>,
}

impl Reach {
    /// `level` is that of `rules`. It keeps what it can of `earlier`, which is from before an edit. If it is
    /// cancelled, the result is of no use.
    pub fn new(
        rules: Arc<Rules>,
        level: &Level,
        earlier: Option<&Self>,
        is_cancelled: CancelCheck,
    ) -> Self {
        Self::with_planner(Planner::new(
            &rules,
            level,
            earlier.map(Self::navigator),
            is_cancelled,
        ))
    }

    pub(super) fn with_planner(planner: Planner) -> Self {
        let mut counts = BTreeMap::<_, u32>::new();
        let mut numbered_names = BTreeMap::new();
        for (index, region) in planner.navigator.mesh.regions.iter().enumerate() {
            // A planet goes by one name, and so do the faces of a box that tumbles.
            if region.planet().is_none() && !planner.navigator.is_moving(Place::Region(index)) {
                let count = counts.entry(region.solids[0]).or_default();
                *count += 1;
                if *count > 1 {
                    numbered_names.insert(
                        index,
                        format!(
                            "{} ({count})",
                            planner.navigator.name_of(Place::Region(index))
                        ),
                    );
                }
            }
        }
        Self {
            planner: Arc::new(planner),
            numbered_names,
        }
    }

    /// For rules that no game is running under. Of generated levels, it takes the first.
    pub fn of(rules: Arc<Rules>) -> Self {
        let level = rules.level(0, None);
        Self::new(rules, &level, None, &|| false)
    }

    pub fn navigator(&self) -> &Navigator {
        &self.planner.navigator
    }

    pub fn level(&self) -> &Level {
        &self.navigator().level
    }

    pub fn name_of(&self, place: Place) -> String {
        let numbered = place
            .region()
            .and_then(|region| self.numbered_names.get(&region));
        numbered
            .cloned()
            .unwrap_or_else(|| self.navigator().name_of(place))
    }

    /// Those that the level's shape suggests, in the order in which a player meets them.
    pub fn hops(&self) -> Vec<Hop> {
        self.planner.graph.hops(self.navigator())
    }

    /// Those of a route that take a jump or a portal, in order, and last the one that it stops short of.
    pub fn hops_on(&self, route: &Route) -> Vec<Hop> {
        let hops = route
            .hops
            .iter()
            .map(|(hop, _)| *hop)
            .chain(route.nearest_miss);
        hops.filter(|hop| {
            Some(*hop) == route.nearest_miss
                || self.planner.graph.takes_a_hop(self.navigator(), *hop)
        })
        .collect()
    }

    /// About where a hop lands, with no search.
    pub fn position_of(&self, hop: Hop) -> Vec3 {
        let navigator = self.navigator();
        navigator.nearest_point(hop.to, navigator.middle_of(Place::Region(hop.from), 0), 0)
    }

    pub fn measure(&self, hop: Hop, is_cancelled: CancelCheck) -> HopReport {
        self.report(
            hop,
            self.navigator()
                .pilot(is_cancelled)
                .measure(hop, MoveSet::ALL),
        )
    }

    /// A hop that no search from a stand makes may still be made on the route, with the speed or the timing
    /// of the hop before it. Returns its report by that, if so.
    pub fn made_on_route(&self, report: &HopReport, route: &Route) -> Option<HopReport> {
        if report.is_possible() {
            return None;
        }
        let (_, inputs) = route.hops.iter().find(|(hop, _)| *hop == report.hop)?;
        Some(
            self.report(
                report.hop,
                self.navigator()
                    .pilot(&|| false)
                    .measure_made(report.hop, inputs.clone()),
            ),
        )
    }

    fn report(&self, hop: Hop, measure: HopMeasure) -> HopReport {
        let navigator = self.navigator();
        let from = Place::Region(hop.from);
        let mut needs = measure.moves.names(&navigator.feel);

        if measure.is_possible && (navigator.is_moving(from) || navigator.is_moving(hop.to)) {
            needs.push("timing".to_owned());
        }
        let (run_up, mut path) = measure
            .inputs
            .as_ref()
            .map(split_at_takeoff)
            .unwrap_or_default();
        if path.len() < 2 {
            path = measure.ends.into();
        }
        let level = self.level();
        let start = *run_up.first().unwrap_or(&path[0]);
        let [first, last] = [start, path[path.len() - 1]]
            .map(|feet| level.gravity_at(navigator.body_center_at(feet)));
        let is_by_a_zone = match hop.via {
            Some(via) => matches!(via, Place::GravityZone(_)),
            None => level.crosses_a_zone(first, last),
        };
        if measure.is_possible && is_by_a_zone {
            needs.push("gravity zone".to_owned());
        }
        let mut bounds =
            Aabb::from_points(run_up.iter().chain(&path).chain(&measure.ends).copied());
        bounds.merge(&Aabb::from_points(path.iter().map(|feet| {
            *feet + navigator.level.up(*feet) * navigator.feel.body.full_height()
        })));
        HopReport {
            hop,
            from: self.name_of(from),
            to: self.name_of(hop.to),
            needs,
            path,
            footholds: (
                self.foothold(hop.from, measure.ends[0]),
                hop.to
                    .region()
                    .map(|region| self.foothold(region, measure.ends[1])),
            ),
            bounds: bounds.loosened(navigator.feel.body.radius + PATH_CLEARANCE),
            measure,
        }
    }

    fn foothold(&self, region: usize, near: Vec3) -> Foothold {
        let point = self
            .navigator()
            .nearest_point(Place::Region(region), near, 0);
        Foothold {
            solid: self.navigator().mesh.solid_near(region, point),
            point,
        }
    }

    /// The hop here that a report from before an edit, or for another feel, is about. `None` if its two
    /// ends are one region here, or if one is no floor.
    pub fn same_hop(&self, report: &HopReport) -> Option<Hop> {
        same_hop(self.navigator(), report)
    }

    /// Those of the reports of `earlier` that still hold, by their hops here.
    pub fn carry_over<'a>(
        &self,
        earlier: &Self,
        reports: impl Iterator<Item = &'a HopReport>,
    ) -> BTreeMap<Hop, HopReport> {
        let mut kept = BTreeMap::new();
        let Some(changed) = self
            .level()
            .changed_bounds(earlier.level())
            .filter(|_| self.navigator().feel.plays_like(&earlier.navigator().feel))
        else {
            return kept;
        };
        for report in reports.filter(|report| !report.is_touched_by(&changed)) {
            if let Some(hop) = self.same_hop(report) {
                kept.insert(
                    hop,
                    HopReport {
                        hop,
                        from: self.name_of(Place::Region(hop.from)),
                        to: self.name_of(hop.to),
                        ..report.clone()
                    },
                );
            }
        }
        kept
    }

    /// The player at the start of some inputs and after each of their ticks, to be drawn.
    pub fn ghost(&self, inputs: &InputSequence) -> Vec<Actor> {
        let navigator = self.navigator();
        let mut actor = Actor::new(inputs.start.pawn.body, inputs.start.tick);
        let mut states = Vec::new();
        navigator
            .pilot(&|| false)
            .runner
            .replay(&inputs.start, &inputs.intents, |state| {
                states.push(state.clone());
            });
        let mut actors = vec![actor.clone()];
        for ([before, after], intent) in states.array_windows().zip(&inputs.intents) {
            let context = StepContext {
                crumbling: &before.crumbling,
                ..StepContext::alone(&navigator.level, &navigator.feel, before.tick)
            };
            // The step animates it, and the replay knows of teleports.
            actor.step(&context, *intent, None, |_| {});
            actor.pawn = after.pawn.clone();
            actors.push(actor.clone());
        }
        actors
    }
}

pub(super) fn same_hop(navigator: &Navigator, report: &HopReport) -> Option<Hop> {
    let region_of = |foothold: Foothold| navigator.mesh.region_on(foothold.solid, foothold.point);
    let (from, to) = report.footholds;
    let from = region_of(from)?;
    let to = match to {
        Some(foothold) => Place::Region(region_of(foothold)?),
        None => report.hop.to,
    };
    let exists = |place: Place| match place {
        Place::Region(region) => region != from,
        Place::Trigger(trigger) => navigator.level.triggers().get(trigger).is_some(),
        Place::GravityZone(index) => index < navigator.level.layout().gravity_zones.len(),
    };
    (exists(to) && report.hop.via.is_none_or(exists)).then_some(Hop {
        from,
        to,
        via: report.hop.via,
    })
}

/// The feet up to the first take-off, and from there on. A miss is not followed back to the checkpoint.
pub(super) fn split_at_takeoff(inputs: &InputSequence) -> (Vec<Vec3>, Vec<Vec3>) {
    let path = &inputs.path[..inputs.path.len() - usize::from(inputs.ends_lost())];
    let mut feet = vec![inputs.start.pawn.body.feet];
    feet.extend(path.iter().map(|point| point.feet));
    let flight = feet.split_off(
        path.iter()
            .position(|point| !point.is_grounded)
            .unwrap_or(0),
    );
    (feet, flight)
}
