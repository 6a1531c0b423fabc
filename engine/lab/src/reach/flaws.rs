//! What a designer should know besides the verdict: what is out of reach, dead ends, and shortcuts.

use super::analysis::split_at_takeoff;
use super::survey::Survey;
use apsis_sim::nav::{Effort, Hop, InputSequence, Pilot, Place, Route};
use apsis_sim::{ObjectKind, TriggerRef};
use glam::Vec3;
use std::collections::{BTreeSet, VecDeque};

/// A floor of fewer square metres is no place to be stuck on.
const MIN_DEAD_END_AREA: f32 = 1.0;
/// A checkpoint stands on a floor that is within these metres of its own radius.
const CHECKPOINT_FLOOR_DISTANCE: f32 = 1.0;
/// A shortcut sets out from one of this many regions before the checkpoint's.
const SHORTCUT_STARTS: usize = 3;
/// The most hops that are tried for one checkpoint, and out of one dead end.
const MAX_TRIES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// A coin or a checkpoint that no way was found to.
    Unreached,
    /// A floor that can be got to, and left only by falling or respawning.
    DeadEnd,
    /// A way on that never touches a checkpoint.
    Shortcut,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub kind: FlawKind,
    /// Of the coin, the checkpoint or the floor.
    pub name: String,
    /// Of that, as at tick 0.
    pub position: Vec3,
    /// A sentence for the user.
    pub description: String,
    /// Of a shortcut: the feet through each of its hops.
    pub paths: Vec<Vec<Vec3>>,
}

/// Hops one after another, each with inputs that make it.
type Way = Vec<(Hop, InputSequence)>;

impl<'a> Survey<'a> {
    fn pilot(&self) -> Pilot<'a> {
        self.reach.navigator().pilot(self.is_cancelled)
    }

    fn triggers_of(&self, kind: ObjectKind) -> impl Iterator<Item = TriggerRef> + use<> {
        (0..self.reach.level().layout().objects(kind).count())
            .map(move |index| TriggerRef { kind, index })
    }

    fn flaw(&self, kind: FlawKind, place: Place, describe: impl Fn(&str) -> String) -> Flaw {
        let navigator = self.reach.navigator();
        let name = self.reach.name_of(place);
        let position = match place {
            Place::Trigger(trigger) => navigator
                .level
                .triggers()
                .volume_at(trigger, 0.0)
                .map(|volume| volume.center())
                .unwrap_or_default(),
            _ => navigator.nearest_point(place, navigator.middle_of(place, 0), 0),
        };
        Flaw {
            kind,
            description: describe(&name),
            name,
            position,
            paths: Vec::new(),
        }
    }

    /// The checkpoints and the coins that no way is found to.
    pub fn unreached(&mut self, on_progress: &dyn Fn(f32)) -> Vec<Flaw> {
        let triggers = self
            .triggers_of(ObjectKind::Checkpoint)
            .chain(self.triggers_of(ObjectKind::Coin));
        let places: Vec<_> = triggers.map(Place::Trigger).collect();
        self.search.look_for(&places, on_progress);
        let unreached = places
            .into_iter()
            .filter(|place| !self.search.has_reached(*place));
        unreached
            .map(|place| {
                self.flaw(FlawKind::Unreached, place, |name| {
                    format!("No way to {name} was found.")
                })
            })
            .collect()
    }

    /// The floors that can be got to, and from which no hop is found back to `route`.
    pub fn dead_ends(&mut self, route: &Route, on_progress: &dyn Fn(f32)) -> Vec<Flaw> {
        let navigator = self.reach.navigator();
        let regions = &navigator.mesh.regions;
        let is_meant_to_be_stood_on = |region: &usize| {
            regions[*region].planet().is_none()
                && !navigator.is_scenery(*region)
                && regions[*region].area >= MIN_DEAD_END_AREA
        };
        let candidates: Vec<_> = (0..regions.len())
            .filter(is_meant_to_be_stood_on)
            .map(Place::Region)
            .collect();
        self.search.look_for(&candidates, on_progress);

        // From the route outward: a floor has a way out if it has a hop onto one that has.
        let mut has_way_out: BTreeSet<Place> = self.places_on(route).into_iter().collect();
        has_way_out.extend(route.reaches_goal.then_some(Place::GOAL));
        let mut pending: VecDeque<_> = has_way_out.iter().copied().collect();
        let mut tries = vec![0; regions.len()];
        while let Some(exit) = pending.pop_front()
            && !(self.is_cancelled)()
        {
            for hop in self.hops_onto(exit) {
                let from = Place::Region(hop.from);
                if has_way_out.contains(&from)
                    || !self.search.has_reached(from)
                    || tries[hop.from] >= MAX_TRIES
                {
                    continue;
                }
                tries[hop.from] += 1;
                if self.pilot().prove(hop, Effort::Thorough).is_some() {
                    has_way_out.insert(from);
                    pending.push_back(from);
                }
            }
        }
        let stuck = candidates
            .into_iter()
            .filter(|place| self.search.has_reached(*place) && !has_way_out.contains(place));
        stuck
            .map(|place| {
                self.flaw(FlawKind::DeadEnd, place, |name| {
                    format!("No way out of {name} was found.")
                })
            })
            .collect()
    }

    /// The regions of a route, in order.
    fn places_on(&self, route: &Route) -> Vec<Place> {
        let mut places = Vec::from_iter(route.first_region.map(Place::Region));
        places.extend(
            route
                .hops
                .iter()
                .map(|(hop, _)| hop.to)
                .filter(|place| place.region().is_some()),
        );
        places
    }

    /// Those that are not hopeless, the shortest first.
    fn hops_onto(&self, to: Place) -> Vec<Hop> {
        let navigator = self.reach.navigator();
        let graph = &self.reach.planner.graph;
        let mut hops = Vec::new();
        for from in graph
            .places_around(to, navigator.generous_range())
            .into_iter()
            .chain(graph.neighbors_of(to))
        {
            if let Place::Region(region) = from
                && navigator.might_hop(from, to)
            {
                hops.push(Hop {
                    from: region,
                    to,
                    via: None,
                });
            }
        }
        for portal in graph.portals_onto(to) {
            let around = graph
                .places_around(portal, navigator.generous_range())
                .into_iter();
            hops.extend(around.filter_map(Place::region).take(2).map(|from| Hop {
                from,
                to,
                via: Some(portal),
            }));
        }
        let mut seen = BTreeSet::new();
        hops.retain(|hop| seen.insert(*hop));
        hops
    }

    /// For each checkpoint, a way to the goal that goes round its floor, if one is found.
    pub fn shortcuts(&mut self, route: &Route) -> Vec<Flaw> {
        let navigator = self.reach.navigator();
        let mut flaws = Vec::new();
        let mut places = self.places_on(route);
        places.push(Place::GOAL);
        for trigger in self
            .triggers_of(ObjectKind::Checkpoint)
            .filter(|_| route.reaches_goal)
        {
            let checkpoint = Place::Trigger(trigger);
            let position = navigator.middle_of(checkpoint, 0);
            let Some(floor) = navigator.region_near(
                position,
                navigator.radius_of(checkpoint) + CHECKPOINT_FLOOR_DISTANCE,
            ) else {
                continue;
            };
            let way = match places
                .iter()
                .position(|place| *place == Place::Region(floor))
            {
                Some(index) => self.way_round(&places, index, trigger),
                None => self.where_route_leaves(route, &places, Place::Region(floor), trigger),
            };
            if let (Some((first, _)), Some((last, _))) = (way.first(), way.last()) {
                let [from, to] =
                    [Place::Region(first.from), last.to].map(|place| self.reach.name_of(place));
                flaws.push(Flaw {
                    paths: way
                        .iter()
                        .map(|(_, inputs)| split_at_takeoff(inputs).1)
                        .collect(),
                    ..self.flaw(FlawKind::Shortcut, checkpoint, |name| {
                        format!("A shortcut from {from} to {to} skips {name}.")
                    })
                });
            }
        }
        flaws
    }

    /// For a checkpoint that is off the route: the route's hop from where the level's own way to that branches off.
    fn where_route_leaves(
        &self,
        route: &Route,
        places: &[Place],
        floor: Place,
        checkpoint: TriggerRef,
    ) -> Way {
        if route.inputs.has_touched(checkpoint)
            || !self.search.has_reached(Place::Trigger(checkpoint))
        {
            return Vec::new();
        }
        let graph = &self.reach.planner.graph;
        let fork = std::iter::successors(Some(floor), |place| graph.parent_of(*place))
            .find(|place| places.contains(place));
        route
            .hops
            .iter()
            .filter(|(hop, _)| Some(Place::Region(hop.from)) == fork)
            .take(1)
            .cloned()
            .collect()
    }

    /// By breadth-first search, hops from before `places[index]` to after it that leave a checkpoint alone.
    fn way_round(&self, places: &[Place], index: usize, checkpoint: TriggerRef) -> Way {
        let navigator = self.reach.navigator();
        let (before, after) = (&places[..index], &places[index + 1..]);
        let mut visited: BTreeSet<Place> = places[..=index].iter().copied().collect();
        let starts = before
            .iter()
            .rev()
            .take(SHORTCUT_STARTS)
            .filter_map(|place| place.region());
        let mut pending: VecDeque<(usize, Way)> =
            starts.map(|region| (region, Vec::new())).collect();
        let mut tries = 0;
        while let Some((from, way)) = pending.pop_front() {
            let mut targets = self
                .reach
                .planner
                .graph
                .places_around(Place::Region(from), navigator.generous_range());
            targets.retain(|to| {
                (to.region().is_some() || *to == Place::GOAL)
                    && !visited.contains(to)
                    && navigator.might_hop(Place::Region(from), *to)
            });
            targets.sort_by_key(|to| !after.contains(to));
            for to in targets.into_iter().take(MAX_TRIES / SHORTCUT_STARTS / 2) {
                tries += 1;
                if tries > MAX_TRIES {
                    return Vec::new();
                }
                let hop = Hop {
                    from,
                    to,
                    via: None,
                };
                let Some(inputs) = self
                    .pilot()
                    .prove(hop, Effort::Normal)
                    .filter(|inputs| !inputs.has_touched(checkpoint))
                else {
                    continue;
                };
                let mut way = way.clone();
                way.push((hop, inputs));
                if after.contains(&to) {
                    return way;
                }
                visited.insert(to);
                pending.extend(to.region().map(|region| (region, way)));
            }
        }
        Vec::new()
    }
}
