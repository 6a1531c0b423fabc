//! The platform graph: which platforms are near which, and the hops that the level's shape suggests.

use super::anchored_point::AnchoredPoint;
use super::bounding_sphere::BoundingSphere;
use super::find_platforms::find_platforms;
use super::hop::MAX_MARGIN;
use super::platform::Platform;
use apsis_level::Level;
use apsis_movement::Body;
use glam::Vec3;

/// How many of its nearest platforms each one is measured against.
const MAX_NEIGHBORS: usize = 10;
/// Moments in a platform's motion at which its bounding sphere, and its distance to another, are sampled.
const SPHERE_SAMPLES: u32 = 8;
const DISTANCE_SAMPLES: u32 = 16;
/// A metre up costs as much as this many across.
const CLIMB_COST: f32 = 2.5;
/// Platforms that are not neighbours cost this much, plus [`UNMEASURED_COST_PER_METRE`], so that they are linked last.
const UNMEASURED_COST: f32 = 1e7;
const UNMEASURED_COST_PER_METRE: f32 = 100.0;
/// Another way onto a platform is linked if it costs less than this times the cheapest, plus [`ALTERNATIVE_COST_SLACK`].
const ALTERNATIVE_COST_FACTOR: f32 = 1.5;
const ALTERNATIVE_COST_SLACK: f32 = 1.0;
/// Metres by which one distance has to be under another to count as shorter.
const DISTANCE_TOLERANCE: f32 = 0.01;
/// A goal whose surface is within these metres of a platform is walked into.
const GOAL_WALKING_DISTANCE: f32 = 1.0;

/// A hop that the level's shape suggests, in the direction away from the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlatformLink {
    /// Indices into the graph's platforms.
    pub from: usize,
    pub to: usize,
    /// The closest points, on `from` and on `to`.
    pub ends: [AnchoredPoint; 2],
}

pub struct PlatformGraph {
    pub platforms: Vec<Platform>,
    /// In the order in which a player meets them.
    pub links: Vec<PlatformLink>,
    /// For each platform, those near it, linked or not.
    pub(crate) neighbors: Vec<Vec<Neighbor>>,
}

/// A platform as seen from another, at the moment when they are closest.
#[derive(Clone, Copy)]
pub(crate) struct Neighbor {
    pub platform: usize,
    /// Metres.
    pub distance: f32,
    /// Metres by which the neighbour is the higher.
    rise: f32,
    /// The closest points, on the platform that it is seen from and on the neighbour.
    near_end: AnchoredPoint,
    far_end: AnchoredPoint,
}

impl Neighbor {
    /// The platform `origin`, as seen from this neighbour of it.
    fn reversed(self, origin: usize) -> Self {
        Self {
            platform: origin,
            distance: self.distance,
            rise: -self.rise,
            near_end: self.far_end,
            far_end: self.near_end,
        }
    }

    /// The cost of hopping to the neighbour.
    fn cost(&self) -> f32 {
        self.distance + self.rise.max(0.0) * (CLIMB_COST - 1.0)
    }
}

/// The cheapest known hop onto a platform from those in the spanning tree.
#[derive(Clone, Copy)]
struct CheapestHop {
    cost: f32,
    from: usize,
}

impl CheapestHop {
    fn relax(&mut self, cost: f32, from: usize) {
        if cost < self.cost {
            *self = Self { cost, from };
        }
    }
}

impl PlatformGraph {
    pub fn new(level: &Level) -> Self {
        let platforms = find_platforms(level);
        let spheres: Vec<_> = platforms
            .iter()
            .map(|platform| swept_sphere(level, platform))
            .collect();
        let mut graph = Self {
            neighbors: vec![Vec::new(); platforms.len()],
            platforms,
            links: Vec::new(),
        };
        for platform in 0..spheres.len() {
            for other in nearest_spheres(&spheres, platform) {
                graph.add_neighbors(level, platform, other);
            }
        }
        for spring in &level.layout().springs {
            let from = graph.nearest_platform(level, level.spring_position(spring, 0.0), 0);
            let to = graph.nearest_platform(level, spring.target, 0);
            if let (Some(from), Some(to)) = (from, to)
                && from != to
            {
                graph.add_neighbors(level, from, to);
            }
        }
        graph.link_by_prim(level, &spheres);
        graph
    }

    /// The index of the goal among the platforms.
    pub fn goal(&self) -> Option<usize> {
        self.platforms.iter().rposition(Platform::is_goal)
    }

    /// The links that take a hop. A goal that stands on its platform is walked into, and a distant
    /// planet that leads nowhere is only a view.
    pub fn hops(&self, level: &Level) -> impl Iterator<Item = &PlatformLink> {
        self.links
            .iter()
            .filter(move |link| self.takes_a_hop(level, link))
    }

    fn takes_a_hop(&self, level: &Level, link: &PlatformLink) -> bool {
        let target = &self.platforms[link.to];
        if target.is_goal() {
            let goal = level.layout().goal.as_ref();
            self.link_length(link) > goal.map_or(0.0, |goal| goal.radius + GOAL_WALKING_DISTANCE)
        } else if target.is_planet() {
            self.link_length(link) < MAX_MARGIN
                || self.links.iter().any(|next| next.from == link.to)
        } else {
            true
        }
    }

    /// Metres.
    pub(crate) fn link_length(&self, link: &PlatformLink) -> f32 {
        self.neighbor(link.from, link.to)
            .map_or(0.0, |neighbor| neighbor.distance)
    }

    pub(crate) fn is_linked(&self, from: usize, to: usize) -> bool {
        self.links
            .iter()
            .any(|link| link.from == from && link.to == to)
    }

    /// The platform that a body stands on, or else the nearest.
    pub(crate) fn platform_of(&self, level: &Level, body: &Body, tick: u32) -> Option<usize> {
        if let Some(ground) = body.ground
            && let Some(index) = self
                .platforms
                .iter()
                .position(|platform| platform.solids.contains(&ground.solid))
        {
            return Some(index);
        }
        self.nearest_platform(level, body.feet, tick)
    }

    /// Never the goal.
    fn nearest_platform(&self, level: &Level, point: Vec3, tick: u32) -> Option<usize> {
        let (nearest, _) = self
            .platforms
            .iter()
            .enumerate()
            .filter(|(_, platform)| !platform.is_goal())
            .map(|(index, platform)| {
                (
                    index,
                    platform
                        .nearest_position(level, point, tick)
                        .distance(point),
                )
            })
            .min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(nearest)
    }

    fn neighbor(&self, platform: usize, other: usize) -> Option<&Neighbor> {
        self.neighbors[platform]
            .iter()
            .find(|neighbor| neighbor.platform == other)
    }

    /// Makes two platforms neighbours of each other, measured at their closest moment.
    fn add_neighbors(&mut self, level: &Level, first: usize, second: usize) {
        if self.neighbor(first, second).is_some() {
            return;
        }
        let period = self.platforms[first]
            .period_ticks(level)
            .max(self.platforms[second].period_ticks(level));
        let mut closest = self.measure(level, first, second, 0);
        if period > 0 {
            for sample in 1..DISTANCE_SAMPLES {
                let candidate =
                    self.measure(level, first, second, period / DISTANCE_SAMPLES * sample);
                if candidate.distance < closest.distance {
                    closest = candidate;
                }
            }
        }
        self.neighbors[first].push(closest);
        self.neighbors[second].push(closest.reversed(first));
    }

    fn measure(&self, level: &Level, from: usize, to: usize, tick: u32) -> Neighbor {
        let [near_end, far_end] =
            self.platforms[from].closest_points(&self.platforms[to], level, tick, tick);
        let near = near_end.position_at(level, tick);
        let far = far_end.position_at(level, tick);
        Neighbor {
            platform: to,
            distance: near.distance(far),
            rise: level.gravity_at(near).height_above(far, near),
            near_end,
            far_end,
        }
    }

    /// Grows a spanning tree from the start with Prim's algorithm, linking each platform as it joins.
    fn link_by_prim(&mut self, level: &Level, spheres: &[BoundingSphere]) {
        let Some(mut newest) = self.nearest_platform(level, level.layout().player.start, 0) else {
            return;
        };
        let mut in_tree = vec![false; spheres.len()];
        let mut cheapest = vec![
            CheapestHop {
                cost: f32::MAX,
                from: newest
            };
            spheres.len()
        ];
        loop {
            in_tree[newest] = true;
            // Nothing is reached by way of the goal.
            if !self.platforms[newest].is_goal() {
                for (hop, sphere) in cheapest.iter_mut().zip(spheres) {
                    let gap = spheres[newest].gap_to(*sphere).max(0.0);
                    hop.relax(UNMEASURED_COST + gap * UNMEASURED_COST_PER_METRE, newest);
                }
                for neighbor in &self.neighbors[newest] {
                    cheapest[neighbor.platform].relax(neighbor.cost(), newest);
                }
            }
            let outside = (0..spheres.len()).filter(|platform| !in_tree[*platform]);
            let Some(next) = outside.min_by(|a, b| cheapest[*a].cost.total_cmp(&cheapest[*b].cost))
            else {
                return;
            };
            self.add_neighbors(level, cheapest[next].from, next);
            self.add_links_onto(next, cheapest[next], &in_tree);
            newest = next;
        }
    }

    /// Links a platform from its parent in the tree, and from any other in the tree that is a fair alternative.
    fn add_links_onto(&mut self, to: usize, cheapest: CheapestHop, in_tree: &[bool]) {
        for neighbor in &self.neighbors[to] {
            let from = neighbor.platform;
            if from == cheapest.from
                || (in_tree[from] && self.is_alternative(to, neighbor, cheapest.cost))
            {
                self.links.push(PlatformLink {
                    from,
                    to,
                    ends: [neighbor.far_end, neighbor.near_end],
                });
            }
        }
    }

    /// Whether the hop from a neighbour onto `to` is about as easy as the cheapest, and skips no platform.
    fn is_alternative(&self, to: usize, from: &Neighbor, cheapest_cost: f32) -> bool {
        !self.platforms[from.platform].is_goal()
            && !self.platforms[to].is_goal()
            && from.reversed(to).cost()
                < ALTERNATIVE_COST_FACTOR * cheapest_cost + ALTERNATIVE_COST_SLACK
            && !self.has_stepping_stone(to, from)
    }

    /// Whether a third platform is nearer to both than they are to each other.
    fn has_stepping_stone(&self, platform: usize, neighbor: &Neighbor) -> bool {
        let is_shorter = |leg: &Neighbor| leg.distance < neighbor.distance - DISTANCE_TOLERANCE;
        self.neighbors[platform].iter().any(|third| {
            is_shorter(third)
                && !self.platforms[third.platform].is_goal()
                && self
                    .neighbor(third.platform, neighbor.platform)
                    .is_some_and(is_shorter)
        })
    }
}

/// A sphere that holds a platform throughout its motion.
fn swept_sphere(level: &Level, platform: &Platform) -> BoundingSphere {
    let period = platform.period_ticks(level);
    let samples = if period > 0 { SPHERE_SAMPLES } else { 1 };
    let spheres: Vec<_> = (0..samples)
        .map(|sample| platform.bounding_sphere(level, period / SPHERE_SAMPLES * sample))
        .collect();
    BoundingSphere::enclosing(&spheres)
}

/// The indices of up to [`MAX_NEIGHBORS`] spheres that are nearest to the one at `origin`.
fn nearest_spheres(spheres: &[BoundingSphere], origin: usize) -> Vec<usize> {
    struct Candidate {
        gap: f32,
        index: usize,
    }
    let mut candidates = Vec::with_capacity(spheres.len());
    for (index, sphere) in spheres.iter().enumerate() {
        if index != origin {
            candidates.push(Candidate {
                gap: spheres[origin].gap_to(*sphere),
                index,
            });
        }
    }
    if candidates.len() > MAX_NEIGHBORS {
        candidates.select_nth_unstable_by(MAX_NEIGHBORS, |a, b| {
            a.gap.total_cmp(&b.gap).then(a.index.cmp(&b.index))
        });
        candidates.truncate(MAX_NEIGHBORS);
    }
    candidates.iter().map(|candidate| candidate.index).collect()
}
