//! The place graph: which places are near which, and the hops that the level's shape suggests.

mod links;

use crate::box_tree::{BoxTree, box_around, distance_between};
use crate::cancel::CancelCheck;
use crate::hop::{Hop, MAX_MARGIN};
use crate::navigator::{Navigator, Place};
use apsis_level::{ObjectKind, TriggerEffect};
use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use std::collections::{BTreeMap, BTreeSet};

/// How many of the nearest regions are measured against a region, a trigger, and the way out of a portal.
const REGION_NEIGHBORS: usize = 8;
const TRIGGER_NEIGHBORS: usize = 4;
const EXIT_NEIGHBORS: usize = 10;
/// Among scenery, other floors are looked for in this many of the nearest regions.
const REGIONS_PAST_SCENERY: usize = 32;
/// The search for them starts within these metres, and ends at these.
const FIRST_SEARCH_RADIUS: f32 = 4.0;
const MAX_SEARCH_RADIUS: f32 = 1e6;
/// Moments in a motion at which two places are measured.
const DISTANCE_SAMPLES: u32 = 16;
/// A metre up costs as much as this many across.
const CLIMB_COST: f32 = 2.5;
/// A spring or a teleporter counts as a gap of these metres, so that an easy jump is the level's own way.
const PORTAL_COST: f32 = 7.0;
/// A portal lets out onto a floor that is within these metres.
const EXIT_RADIUS: f32 = 1.5;
/// A goal whose surface is within these metres of a floor is walked into.
const GOAL_WALKING_DISTANCE: f32 = 1.0;
/// Costs are whole numbers, so that they can be ordered.
const COST_PER_METRE: f32 = 100.0;

/// A place as seen from another, at the moment when they are closest.
#[derive(Clone, Copy)]
pub(crate) struct Neighbor {
    pub index: usize,
    /// Metres.
    pub distance: f32,
    /// Metres by which the neighbour is the higher.
    rise: f32,
}

impl Neighbor {
    fn cost(&self) -> f32 {
        self.distance + self.rise.max(0.0) * (CLIMB_COST - 1.0)
    }
}

/// One place's way onto another, by their indices.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub from: usize,
    pub to: usize,
    pub distance: f32,
    is_blocked: bool,
}

pub struct PlaceGraph {
    /// In order, so the regions come first and keep their indices.
    pub(crate) places: Vec<Place>,
    pub(crate) bounds: Vec<Aabb>,
    /// Over `bounds`.
    pub(crate) tree: BoxTree,
    /// For each place, those that might be got to from it.
    pub(crate) neighbors: Vec<Vec<Neighbor>>,
    /// In the order in which a player meets them.
    pub(crate) links: Vec<Link>,
    /// For each place, the one before it in the spanning tree.
    pub(crate) parents: Vec<Option<usize>>,
    /// The root of that tree.
    first_region: Option<usize>,
}

impl PlaceGraph {
    /// Its links lead away from the floor under the level's start. If it is cancelled, it is of no use.
    pub fn new(navigator: &Navigator, is_cancelled: CancelCheck) -> Self {
        let layout = navigator.level.layout();
        let mut places: Vec<_> = (0..navigator.mesh.regions.len())
            .map(Place::Region)
            .collect();
        let triggers = navigator
            .level
            .triggers()
            .iter()
            .map(|(trigger, _)| trigger);
        places.extend(
            triggers
                .filter(|trigger| !matches!(trigger.kind, ObjectKind::Hazard | ObjectKind::Pickup))
                .map(Place::Trigger),
        );
        places.extend((0..layout.gravity_zones.len()).map(Place::GravityZone));
        places.sort();
        let bounds: Vec<_> = places
            .iter()
            .map(|place| navigator.bounds_of(*place))
            .collect();
        let mut graph = Self {
            neighbors: vec![Vec::new(); places.len()],
            parents: vec![None; places.len()],
            tree: BoxTree::new(bounds.clone()),
            links: Vec::new(),
            first_region: None,
            places,
            bounds,
        };
        for index in 0..graph.places.len() {
            if is_cancelled() {
                return graph;
            }
            graph.find_neighbors(navigator, index);
        }
        graph.first_region = graph.floor_under(navigator, navigator.start().pawn.body.feet);
        if let Some(first) = graph.first_region {
            graph.link_by_prim(navigator, first);
            graph.link_collectibles(navigator);
        }
        graph
    }

    pub(crate) fn index_of(&self, place: Place) -> Option<usize> {
        self.places.binary_search(&place).ok()
    }

    /// Those that might be got to from a place.
    pub fn neighbors_of(&self, place: Place) -> impl Iterator<Item = Place> {
        let neighbors = self
            .index_of(place)
            .into_iter()
            .flat_map(|index| &self.neighbors[index]);
        neighbors.map(|neighbor| self.places[neighbor.index])
    }

    /// The springs, teleporters and gravity zones that might let out at a place.
    pub fn portals_onto(&self, place: Place) -> impl Iterator<Item = Place> {
        let first_trigger = self
            .places
            .partition_point(|place| place.region().is_some());
        let portals = self.places[first_trigger..]
            .iter()
            .copied()
            .filter(|portal| portal.is_portal());
        portals.filter(move |portal| self.neighbors_of(*portal).any(|exit| exit == place))
    }

    /// The places whose bounds come within `distance` metres of a place's, the nearest first.
    pub fn places_around(&self, place: Place, distance: f32) -> Vec<Place> {
        let Some(index) = self.index_of(place) else {
            return Vec::new();
        };
        let mut around = self
            .tree
            .overlapping(&self.bounds[index].loosened(distance));
        around.retain(|other| *other != index);
        self.sort_by_distance(&self.bounds[index], &mut around);
        around.into_iter().map(|other| self.places[other]).collect()
    }

    fn sort_by_distance(&self, aabb: &Aabb, indices: &mut [usize]) {
        indices.sort_by_cached_key(|index| {
            (distance_between(aabb, &self.bounds[*index]) * COST_PER_METRE) as u64
        });
    }

    /// Up to `count` regions, by their bounds.
    pub(crate) fn nearest_regions(
        &self,
        navigator: &Navigator,
        aabb: &Aabb,
        count: usize,
    ) -> Vec<usize> {
        let enough = count.min(navigator.mesh.regions.len());
        let mut radius = FIRST_SEARCH_RADIUS;
        loop {
            let mut regions = navigator.mesh.regions_in(&aabb.loosened(radius));
            if regions.len() >= enough || radius > MAX_SEARCH_RADIUS {
                self.sort_by_distance(aabb, &mut regions);
                // The bounds of a wide region, such as a planet's ground, say little about how near it is.
                let is_wide = |region: &&usize| self.bounds[**region].contains(aabb);
                let wide_count = regions.iter().take(count).filter(is_wide).count();
                regions.truncate(count + wide_count);
                return regions;
            }
            radius *= 2.0;
        }
    }

    fn floor_under(&self, navigator: &Navigator, point: Vec3) -> Option<usize> {
        let below = navigator.level.cast_ray(
            point + navigator.level.up(point) * 0.1,
            -navigator.level.up(point),
            MAX_SEARCH_RADIUS,
            0.0,
        );
        let point = below.map_or(point, |hit| hit.point);
        let distance = |region: &usize| {
            navigator
                .nearest_point(Place::Region(*region), point, 0)
                .distance(point)
        };
        let nearest =
            self.nearest_regions(navigator, &box_around(point, 0.0), 2 * REGION_NEIGHBORS);
        nearest
            .into_iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The nearest regions, and a further floor for each that is scenery, so that trees do not crowd out the way on.
    fn regions_beside(&self, navigator: &Navigator, index: usize, count: usize) -> Vec<usize> {
        let bounds = &self.bounds[index];
        let mut regions = self.nearest_regions(navigator, bounds, count);
        let is_scenery = |region: &usize| navigator.is_scenery(*region);
        let scenery_count = regions.iter().copied().filter(is_scenery).count();
        let is_a_floor = self.places[index].region().is_some() && !is_scenery(&index);
        if is_a_floor && scenery_count > 0 {
            let mut further = self.nearest_regions(navigator, bounds, REGIONS_PAST_SCENERY);
            further.retain(|region| !is_scenery(region) && !regions.contains(region));
            regions.extend(further.into_iter().take(scenery_count));
        }
        regions
    }

    fn find_neighbors(&mut self, navigator: &Navigator, index: usize) {
        let place = self.places[index];
        let count = if place.region().is_some() {
            REGION_NEIGHBORS + 1
        } else {
            TRIGGER_NEIGHBORS
        };
        for region in self.regions_beside(navigator, index, count) {
            if region != index {
                self.add_neighbors(navigator, region, index);
            }
        }
        if !place.is_portal() {
            return;
        }
        let exit = exit_of(navigator, place);
        let mut way = box_around(exit, 0.0);
        if !matches!(place, Place::Trigger(trigger) if trigger.kind == ObjectKind::Teleporter) {
            way.merge(&self.bounds[index]);
        }
        let mut exits = self.nearest_regions(navigator, &box_around(exit, 0.0), TRIGGER_NEIGHBORS);
        exits.extend(self.nearest_regions(navigator, &way, EXIT_NEIGHBORS));
        let around = self
            .tree
            .overlapping(&way.loosened(navigator.generous_range()));
        exits.extend(
            around
                .into_iter()
                .filter(|other| self.places[*other].region().is_none() && *other != index),
        );
        exits.sort_unstable();
        exits.dedup();
        for other in exits {
            let distance = navigator
                .nearest_point(self.places[other], exit, 0)
                .distance(exit);
            self.neighbors[index].push(Neighbor {
                index: other,
                distance,
                rise: 0.0,
            });
        }
    }

    fn neighbor(&self, from: usize, to: usize) -> Option<Neighbor> {
        self.neighbors[from]
            .iter()
            .rev()
            .find(|neighbor| neighbor.index == to)
            .copied()
    }

    /// Measures a region against a place at their closest moment. Two regions become neighbours of each other.
    fn add_neighbors(&mut self, navigator: &Navigator, region: usize, other: usize) {
        let [from, to] = [self.places[region], self.places[other]];
        // A wide floor has very many neighbours, so the other's list is searched.
        let is_shorter = self.neighbors[other].len() < self.neighbors[region].len();
        let known = if to.region().is_some() && is_shorter {
            self.neighbor(other, region)
        } else if to.region().is_some() {
            self.neighbor(region, other)
        } else {
            None
        };
        if known.is_some() {
            return;
        }
        let (gap, _) = navigator.closest_gap(from, to, DISTANCE_SAMPLES);
        let distance = gap.near.distance(gap.far);
        // Between a floor and a ceiling under opposite gravity, each way is a fall.
        let rise = if navigator.turns_over(gap) {
            0.0
        } else {
            gap.rise
        };
        self.neighbors[region].push(Neighbor {
            index: other,
            distance,
            rise,
        });
        if to.region().is_some() {
            self.neighbors[other].push(Neighbor {
                index: region,
                distance,
                rise: -rise,
            });
        }
    }

    /// The hop that ends a chain of places: from its last region, by the first portal after that.
    pub(crate) fn hop_of(&self, backward: impl Iterator<Item = usize>) -> Option<Hop> {
        let mut places = backward.map(|index| self.places[index]);
        let to = places.next()?;
        let mut via = None;
        for place in places {
            match place {
                Place::Region(from) => return Some(Hop { from, to, via }),
                portal => via = Some(portal),
            }
        }
        None
    }

    /// The place before one on the level's own way to it.
    pub fn parent_of(&self, place: Place) -> Option<Place> {
        Some(self.places[self.parents[self.index_of(place)?]?])
    }

    /// A place, and all that the level's own ways lead to through it, in order.
    pub fn places_beyond(&self, place: Place) -> Vec<Place> {
        let mut is_beyond = vec![false; self.places.len()];
        if let Some(index) = self.index_of(place) {
            is_beyond[index] = true;
        }
        for link in self
            .links
            .iter()
            .filter(|link| self.parents[link.to] == Some(link.from))
        {
            is_beyond[link.to] |= is_beyond[link.from];
        }
        self.places
            .iter()
            .zip(is_beyond)
            .filter(|(_, is_beyond)| *is_beyond)
            .map(|(place, _)| *place)
            .collect()
    }

    /// From a place back to the start, through the spanning tree.
    pub(crate) fn ancestry(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |index| self.parents[*index])
    }

    /// The hops that a designer would call the level's. Left out are scenery, closed rooms, scraps of terrain and distant
    /// planets that lead nowhere, and a goal that is walked into.
    pub fn hops(&self, navigator: &Navigator) -> Vec<Hop> {
        let mut leads_on = vec![false; self.places.len()];
        let mut is_listed = BTreeMap::new();
        for (number, link) in self.links.iter().enumerate().rev() {
            let is_of_interest = match self.places[link.to] {
                Place::GOAL => true,
                Place::Region(region) if link.is_blocked || navigator.is_scenery(region) => false,
                Place::Region(region) => match navigator.mesh.regions[region].planet() {
                    Some(planet) => {
                        let from_planet = self.places[link.from]
                            .region()
                            .and_then(|from| navigator.mesh.regions[from].planet());
                        from_planet.is_some_and(|from| from != planet) && link.distance < MAX_MARGIN
                    }
                    None => !navigator.mesh.is_a_scrap(region),
                },
                _ => false,
            };
            if is_of_interest || leads_on[link.to] {
                leads_on[link.from] |= self.parents[link.to] == Some(link.from);
                is_listed.insert(number, *link);
            }
        }
        let mut hops = Vec::new();
        for link in is_listed.into_values() {
            let hop = self.hop_of([link.to].into_iter().chain(self.ancestry(link.from)));
            hops.extend(hop.filter(|hop| self.takes_a_hop(navigator, *hop)));
        }
        // Each spring and each teleporter is a hop, even to where a jump gets as well.
        let listed: BTreeSet<_> = hops.iter().filter_map(|hop| hop.via).collect();
        for (index, portal) in self.places.iter().enumerate() {
            let exits = self.neighbors[index].iter().filter(|exit| {
                exit.distance < EXIT_RADIUS && self.places[exit.index].region().is_some()
            });
            if matches!(portal, Place::Trigger(_))
                && !listed.contains(portal)
                && let Some(exit) = exits.min_by(|a, b| a.distance.total_cmp(&b.distance))
            {
                let hop = self.hop_of([exit.index].into_iter().chain(self.ancestry(index)));
                hops.extend(hop.filter(|hop| self.takes_a_hop(navigator, *hop)));
            }
        }
        hops
    }

    /// False for the way into a portal, which is part of the hop out of it, and for a goal that is walked into.
    pub fn takes_a_hop(&self, navigator: &Navigator, hop: Hop) -> bool {
        match hop.to {
            Place::Region(to) => to != hop.from,
            Place::GOAL if hop.via.is_none() => {
                let (gap, _) =
                    navigator.closest_gap(Place::Region(hop.from), hop.to, DISTANCE_SAMPLES);
                navigator.body_center_at(gap.far).distance(gap.near)
                    > navigator.radius_of(hop.to) + GOAL_WALKING_DISTANCE
            }
            _ => hop.to == Place::GOAL,
        }
    }
}

/// Where a portal puts the feet. A gravity zone has no such place, and gives its middle.
fn exit_of(navigator: &Navigator, portal: Place) -> Vec3 {
    let trigger = match portal {
        Place::Trigger(trigger) => navigator.level.triggers().get(trigger),
        _ => None,
    };
    let exit = trigger
        .into_iter()
        .flat_map(|trigger| &trigger.effects)
        .find_map(|effect| match effect {
            TriggerEffect::Teleport(target) | TriggerEffect::Launch { target, .. } => Some(*target),
            _ => None,
        });
    exit.unwrap_or_else(|| navigator.bounds_of(portal).center())
}
