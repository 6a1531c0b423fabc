//! Chooses the hops that a level's shape suggests: a spanning tree from the start, and the near alternatives.

use super::{COST_PER_METRE, EXIT_RADIUS, Link, Neighbor, PORTAL_COST, PlaceGraph};
use crate::box_tree::distance_between;
use crate::move_set::MoveSet;
use crate::navigator::{Navigator, Place};
use parry3d::bounding_volume::BoundingVolume;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// What is added to the cost of a hop that has a wall across it, that steers out of a portal's own way,
/// or that sets out from scenery or a gravity zone, so that each is linked only where nothing better is.
const BLOCKED_COST: f32 = 200.0;
const STEERED_COST: f32 = 50.0;
const LAST_RESORT_COST: f32 = 1000.0;
/// Another way onto a region is linked if it costs less than this times the cheapest, plus [`ALTERNATIVE_COST_SLACK`].
const ALTERNATIVE_COST_FACTOR: f32 = 1.5;
const ALTERNATIVE_COST_SLACK: f32 = 1.0;

/// A hop that Prim's algorithm has yet to take. The least comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenLink {
    cost: u64,
    to: usize,
    from: usize,
    /// False until it has been looked along.
    is_blocked: bool,
}

impl PlaceGraph {
    /// Grows a spanning tree from the start with Prim's algorithm, linking each place as it joins.
    pub(super) fn link_by_prim(&mut self, navigator: &Navigator, first: usize) {
        let mut in_tree = vec![false; self.places.len()];
        let mut open = BinaryHeap::new();
        let mut newest = first;
        loop {
            in_tree[newest] = true;
            let leads_on = |neighbor: &&Neighbor| self.places[neighbor.index].leads_on();
            for neighbor in self.neighbors[newest]
                .iter()
                .filter(leads_on)
                .filter(|neighbor| !in_tree[neighbor.index])
            {
                let cost = neighbor.cost() + self.surcharge(navigator, newest, neighbor);
                open.push(Reverse(OpenLink {
                    cost: (cost * COST_PER_METRE) as u64,
                    to: neighbor.index,
                    from: newest,
                    is_blocked: false,
                }));
            }
            let Some(link) = self
                .cheapest_link(navigator, &mut open, &in_tree)
                .or_else(|| self.bridge(navigator, &in_tree, newest))
            else {
                return;
            };
            self.parents[link.to] = Some(link.from);
            self.links.push(link);
            self.link_alternatives(navigator, link, &in_tree);
            newest = link.to;
        }
    }

    /// Links the goal, each coin and each checkpoint from the place that is easiest to get to it from.
    pub(super) fn link_collectibles(&mut self, navigator: &Navigator) {
        let is_in_tree =
            |index: usize| self.parents[index].is_some() || self.first_region == Some(index);
        let mut open: BTreeMap<usize, BinaryHeap<_>> = BTreeMap::new();
        for (from, neighbors) in self
            .neighbors
            .iter()
            .enumerate()
            .filter(|(from, _)| is_in_tree(*from))
        {
            for neighbor in neighbors
                .iter()
                .filter(|neighbor| !self.places[neighbor.index].leads_on())
            {
                let cost =
                    neighbor.cost() + self.surcharge(navigator, from, neighbor).min(STEERED_COST);
                let link = OpenLink {
                    cost: (cost * COST_PER_METRE) as u64,
                    to: neighbor.index,
                    from,
                    is_blocked: false,
                };
                open.entry(neighbor.index).or_default().push(Reverse(link));
            }
        }
        let in_tree = vec![false; self.places.len()];
        for mut choices in open.into_values() {
            if let Some(link) = self.cheapest_link(navigator, &mut choices, &in_tree) {
                self.parents[link.to] = Some(link.from);
                self.links.push(link);
            }
        }
    }

    fn surcharge(&self, navigator: &Navigator, from: usize, to: &Neighbor) -> f32 {
        match self.places[from] {
            Place::Region(region) if navigator.is_scenery(region) => LAST_RESORT_COST,
            Place::Region(_) if self.needs_a_lift(navigator, from, to) => 2.0 * LAST_RESORT_COST,
            Place::Region(_) => 0.0,
            Place::GravityZone(_) => LAST_RESORT_COST,
            Place::Trigger(_) if to.distance > EXIT_RADIUS => STEERED_COST,
            Place::Trigger(_) => PORTAL_COST,
        }
    }

    /// Whether a place is too high for any jump, and has a gravity zone beside both it and the floor below.
    fn needs_a_lift(&self, navigator: &Navigator, from: usize, to: &Neighbor) -> bool {
        if navigator.level.layout().gravity_zones.is_empty() {
            return false;
        }
        let repertoire = &navigator.repertoire;
        let range = navigator.generous_range();
        let is_a_lift = |index: &usize| {
            matches!(self.places[*index], Place::GravityZone(_))
                && distance_between(&self.bounds[*index], &self.bounds[from]) < range
        };
        to.rise > repertoire.highest_arc(MoveSet::ALL).height() + navigator.feel.body.full_height()
            && self
                .tree
                .overlapping(&self.bounds[to.index].loosened(range))
                .iter()
                .any(is_a_lift)
    }

    fn cheapest_link(
        &self,
        navigator: &Navigator,
        open: &mut BinaryHeap<Reverse<OpenLink>>,
        in_tree: &[bool],
    ) -> Option<Link> {
        loop {
            let Reverse(mut link) = open.pop()?;
            if in_tree[link.to] {
                continue;
            }
            if !link.is_blocked && self.is_blocked(navigator, link.from, link.to) {
                link.is_blocked = true;
                link.cost += (BLOCKED_COST * COST_PER_METRE) as u64;
                open.push(Reverse(link));
                continue;
            }
            let distance = self
                .neighbor(link.to, link.from)
                .or_else(|| self.neighbor(link.from, link.to))
                .map_or(0.0, |neighbor| neighbor.distance);
            return Some(Link {
                from: link.from,
                to: link.to,
                distance,
                is_blocked: link.is_blocked,
            });
        }
    }

    fn is_blocked(&self, navigator: &Navigator, from: usize, to: usize) -> bool {
        self.places[from]
            .region()
            .is_some_and(|from| navigator.is_blocked(from, self.places[to]))
    }

    /// A link to the nearest of the regions that have no neighbour in the tree.
    fn bridge(&mut self, navigator: &Navigator, in_tree: &[bool], newest: usize) -> Option<Link> {
        let nearest = |to: usize, is_inside: bool| {
            let regions =
                (0..navigator.mesh.regions.len()).filter(|region| in_tree[*region] == is_inside);
            regions.min_by_key(|region| {
                (distance_between(&self.bounds[to], &self.bounds[*region]) * COST_PER_METRE) as u64
            })
        };
        let from = nearest(nearest(newest, false)?, true)?;
        let to = nearest(from, false)?;
        let from = nearest(to, true)?;
        self.add_neighbors(navigator, from, to);
        Some(Link {
            from,
            to,
            distance: self.neighbor(to, from)?.distance,
            is_blocked: false,
        })
    }

    /// Links a region from any other in the tree that is about as easy as its parent, and skips no platform.
    fn link_alternatives(&mut self, navigator: &Navigator, link: Link, in_tree: &[bool]) {
        let Some(to_parent) = self.neighbor(link.to, link.from).filter(|_| {
            [link.from, link.to]
                .iter()
                .all(|end| self.places[*end].region().is_some())
        }) else {
            return;
        };
        let cost_from = |neighbor: &Neighbor| {
            Neighbor {
                rise: -neighbor.rise,
                ..*neighbor
            }
            .cost()
        };
        let jump = navigator.repertoire.running_jump();
        let spare_from = |neighbor: &Neighbor| {
            let across = (neighbor.distance * neighbor.distance - neighbor.rise * neighbor.rise)
                .max(0.0)
                .sqrt();
            jump.spare(across, -neighbor.rise)
        };
        for neighbor in &self.neighbors[link.to] {
            let is_region = |index: usize| {
                self.places[index]
                    .region()
                    .is_some_and(|region| !navigator.is_scenery(region))
            };
            let is_shorter = |leg: &Neighbor| leg.distance < neighbor.distance - 0.01;
            let is_stepping_stone = |third: &Neighbor| {
                is_shorter(third)
                    && is_region(third.index)
                    && spare_from(third) > spare_from(neighbor)
                    && self
                        .neighbor(third.index, neighbor.index)
                        .is_some_and(|leg| is_shorter(&leg))
            };
            if neighbor.index != link.from
                && in_tree[neighbor.index]
                && is_region(neighbor.index)
                && cost_from(neighbor)
                    < ALTERNATIVE_COST_FACTOR * cost_from(&to_parent) + ALTERNATIVE_COST_SLACK
                && !self.neighbors[link.to].iter().any(is_stepping_stone)
                && !self.is_blocked(navigator, neighbor.index, link.to)
            {
                self.links.push(Link {
                    from: neighbor.index,
                    to: link.to,
                    distance: neighbor.distance,
                    is_blocked: false,
                });
            }
        }
    }
}
