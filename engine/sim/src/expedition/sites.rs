//! Finds room for something large on a stage that is otherwise finished.
//!
//! The navigation mesh was made before any of it stood there. So a site is a disc that holds nothing
//! that the player needs, and that every way through it can go round.

use super::builder::StageBuilder;
use apsis_level::{SpawnPoint, Teleporter};
use apsis_nav::{NavMesh, Reachability};
use glam::Vec3;
use std::collections::{BTreeSet, VecDeque};

/// Metres that are kept clear round the arrival, round anything to touch or to shoot, round a
/// platform, and round a boss.
const ARRIVAL_CLEARANCE: f32 = 4.5;
const OBJECT_CLEARANCE: f32 = 4.5;
const PLATFORM_CLEARANCE: f32 = 7.0;
const BOSS_CLEARANCE: f32 = 16.0;
/// Metres outside a site in which the ground may no longer be walkable.
const EDGE_MARGIN: f32 = 1.5;
/// A jump that starts or ends within these metres of a site may lose its run-up.
const JUMP_MARGIN: f32 = 2.5;
/// Within these metres of a site, a dead end may be cut off. Nothing is left standing there.
const DEAD_END_MARGIN: f32 = 4.5;
/// The way round a site keeps within these metres of it.
const MAX_DETOUR: f32 = 28.0;

#[derive(Clone, Copy)]
struct Disc {
    center: Vec3,
    radius: f32,
}

pub(super) struct Sites<'a> {
    pub grid: &'a NavMesh,
    /// For each node, whether the player can go there and leave again, and no site has taken it.
    is_open: Vec<bool>,
    /// The nodes at which a jump starts or ends.
    jump_ends: BTreeSet<u32>,
    kept_clear: Vec<Disc>,
}

impl<'a> Sites<'a> {
    pub fn new(builder: &StageBuilder<'_>, grid: &'a NavMesh) -> Self {
        let mut jump_ends = BTreeSet::new();
        for (from, node) in (0..).zip(&grid.nodes) {
            for jump in node.edges.iter().filter(|edge| edge.is_jump) {
                jump_ends.extend([from, jump.to]);
            }
        }
        let reachability = builder.reachability.iter();
        Self {
            grid,
            is_open: reachability.map(|it| *it == Reachability::Open).collect(),
            jump_ends,
            kept_clear: needed_ground(builder),
        }
    }

    /// The dry, open nodes within some metres of a point.
    pub fn dry_nodes_near(&self, point: Vec3, radius: f32) -> impl Iterator<Item = u32> {
        let near = self.grid.nodes_within(point, radius);
        near.filter(|node| self.is_open[*node as usize] && !self.grid.node(*node).is_wet)
    }

    /// Whether a disc keeps out of the ground that other things need.
    pub fn is_clear(&self, center: Vec3, radius: f32) -> bool {
        let mut discs = self.kept_clear.iter();
        discs.all(|disc| disc.center.distance(center) > disc.radius + radius)
    }

    /// Whether all the open ground round a disc is joined on foot, without going through it.
    pub fn can_be_walked_round(&self, center: Vec3, radius: f32) -> bool {
        let distance = |node: u32| self.grid.position(node).distance(center) - radius;
        let walks = |node: u32| {
            let edges = self.grid.node(node).edges.iter();
            let ends = edges.filter(|edge| !edge.is_jump).map(|edge| edge.to);
            ends.filter(|next| self.is_open[*next as usize])
        };
        let mut unreached = BTreeSet::new();
        for node in self.grid.nodes_within(center, radius + DEAD_END_MARGIN) {
            if self.is_open[node as usize] && self.jump_ends.contains(&node) {
                if distance(node) <= JUMP_MARGIN {
                    return false;
                }
                unreached.insert(node);
            }
            unreached.extend(walks(node).filter(|next| distance(*next) > DEAD_END_MARGIN));
        }
        // Breadth first, so that a short way round is found with little search.
        let mut queue = VecDeque::from_iter(unreached.first().copied());
        let mut is_seen = vec![false; self.grid.nodes.len()];
        while !unreached.is_empty()
            && let Some(node) = queue.pop_front()
        {
            unreached.remove(&node);
            for next in walks(node) {
                if !std::mem::replace(&mut is_seen[next as usize], true)
                    && (EDGE_MARGIN..MAX_DETOUR).contains(&distance(next))
                {
                    queue.push_back(next);
                }
            }
        }
        unreached.is_empty()
    }

    /// Keeps later sites out of a disc.
    pub fn keep_clear(&mut self, center: Vec3, radius: f32) {
        self.kept_clear.push(Disc { center, radius });
    }

    /// Closes a disc. An enemy that stood in it goes to the nearest free point.
    pub fn take(&mut self, builder: &mut StageBuilder<'_>, center: Vec3, radius: f32) {
        self.keep_clear(center, radius + OBJECT_CLEARANCE);
        for node in self.grid.nodes_within(center, radius + EDGE_MARGIN) {
            self.is_open[node as usize] = false;
        }
        let radius = radius + DEAD_END_MARGIN;
        builder.reserve(center, radius);
        for index in (0..builder.layout.spawn_points.len()).rev() {
            let position = builder.layout.spawn_points[index].position;
            if position.distance(center) > radius {
                continue;
            }
            match builder.take_best_point(|point| -point.distance_squared(position)) {
                Some(free) => builder.layout.spawn_points[index].position = free,
                None => drop(builder.layout.spawn_points.remove(index)),
            }
        }
    }
}

/// The ground round all that the player has to get to, and under the hives.
fn needed_ground(builder: &StageBuilder<'_>) -> Vec<Disc> {
    let layout = &builder.layout;
    let mut discs = Vec::new();
    let mut keep = |center: Vec3, radius: f32| discs.push(Disc { center, radius });
    keep(builder.arrival(), ARRIVAL_CLEARANCE);
    for teleporter in &layout.teleporters {
        keep(teleporter.position, Teleporter::RADIUS + OBJECT_CLEARANCE);
    }
    for beacon in &layout.beacons {
        keep(beacon.position, beacon.radius + OBJECT_CLEARANCE);
    }
    for pickup in &layout.pickups {
        keep(pickup.position, OBJECT_CLEARANCE);
    }
    for block in &layout.blocks {
        keep(block.center, PLATFORM_CLEARANCE);
    }
    for landmark in &layout.landmarks {
        keep(landmark.position, landmark.footprint() + OBJECT_CLEARANCE);
    }
    for enemy in &layout.spawn_points {
        if is_boss(builder, enemy) {
            keep(enemy.position, BOSS_CLEARANCE);
        } else if enemy.marked {
            keep(enemy.position, OBJECT_CLEARANCE);
        }
    }
    discs
}

fn is_boss(builder: &StageBuilder<'_>, enemy: &SpawnPoint) -> bool {
    let kind = builder.cast.character(&enemy.name);
    kind.is_some_and(|kind| builder.cast.characters[kind].boss)
}
