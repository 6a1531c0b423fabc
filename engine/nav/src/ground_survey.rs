//! Which of a mesh's ground a feel can get to and leave again, with all of its moves.

use crate::hop::{Effort, Hop};
use crate::mesh::Reachability;
use crate::navigator::{Pilot, Place};
use glam::Vec3;
use parry3d::bounding_volume::BoundingVolume;
use std::collections::BTreeSet;

/// How many of the nearest regions are tried in each round, as a way onto one or out of it.
const TRIES_PER_ROUND: usize = 2;

impl Pilot<'_> {
    /// For each node. Hops are searched for wherever the mesh's own standing jumps leave a region out of reach, or a pit.
    pub fn survey_ground(&self, start: Vec3) -> Vec<Reachability> {
        let mut hops = Vec::new();
        let mut tried = BTreeSet::new();
        loop {
            let regions = self.mesh().reachability_of_regions(start, &hops);
            let known = hops.len();
            for region in (0..regions.len()).take_while(|_| !self.is_cancelled()) {
                let mut candidates = self.hops_that_would_help(region, &regions).into_iter();
                hops.extend(candidates.find(|&[from, to]| {
                    tried.insert([from, to])
                        && self
                            .prove(
                                Hop {
                                    from,
                                    to: Place::Region(to),
                                    via: None,
                                },
                                Effort::Quick,
                            )
                            .is_some()
                }));
            }
            if hops.len() == known {
                return self.mesh().of_nodes(&regions);
            }
        }
    }

    /// The shortest onto a region that is out of reach, or out of a pit.
    fn hops_that_would_help(&self, region: usize, regions: &[Reachability]) -> Vec<[usize; 2]> {
        let navigator = self.navigator;
        let range = navigator.generous_range();
        let mut hops = Vec::new();
        for other in self
            .mesh()
            .regions_in(&self.mesh().regions[region].bounds.loosened(range))
        {
            let [from, to] = match (regions[region], regions[other]) {
                (Reachability::Unreachable, Reachability::Open | Reachability::Pit) => {
                    [other, region]
                }
                (Reachability::Pit, Reachability::Open) => [region, other],
                _ => continue,
            };
            let gap = navigator.gap_between(
                Place::Region(from),
                Place::Region(to),
                navigator.moment_at(0),
            );
            hops.push((gap.near.distance(gap.far), [from, to]));
        }
        hops.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        hops.into_iter()
            .take(TRIES_PER_ROUND)
            .map(|(_, hop)| hop)
            .collect()
    }
}
