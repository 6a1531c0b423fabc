//! Which patches are next to which.

use super::{MARGIN_LIMIT, Patch, Spot};
use crate::{Body, Level};
use glam::Vec3;

/// How many of its nearest patches each is measured against.
const CANDIDATES: usize = 10;
/// A metre up counts as this many across.
const CLIMB_COST: f32 = 2.5;
/// Added to the cost between patches that are not near each other, so that they are linked last.
const FAR: f32 = 1e7;

/// A hop that the level's shape suggests, in the direction away from the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// Where the two come nearest.
    pub ends: [Spot; 2],
}

pub struct Graph {
    pub patches: Vec<Patch>,
    /// In the order in which a player meets them.
    pub links: Vec<Link>,
    /// For each patch, those near it, linked or not.
    pub(super) near: Vec<Vec<Near>>,
}

#[derive(Clone, Copy)]
pub(super) struct Near {
    pub patch: usize,
    /// Metres apart, at the best moment.
    pub distance: f32,
    rise: f32,
    ends: [Spot; 2],
}

impl Near {
    fn cost(&self, rise: f32) -> f32 {
        self.distance + rise.max(0.0) * (CLIMB_COST - 1.0)
    }
}

impl Graph {
    pub fn new(level: &Level) -> Self {
        let patches = Patch::all(level);
        let balls: Vec<_> = patches
            .iter()
            .map(|patch| swept_ball(level, patch))
            .collect();
        let mut graph = Self {
            near: vec![Vec::new(); patches.len()],
            patches,
            links: Vec::new(),
        };
        for (one, ball) in balls.iter().enumerate() {
            let others = balls.iter().enumerate().filter(|(other, _)| *other != one);
            let mut others: Vec<_> = others
                .map(|(other, its)| (between(*ball, *its), other))
                .collect();
            if others.len() > CANDIDATES {
                others.select_nth_unstable_by(CANDIDATES, |a, b| {
                    a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
                });
            }
            for (_, other) in others.into_iter().take(CANDIDATES) {
                graph.measure(level, one, other);
            }
        }
        graph.link(level, &balls);
        graph
    }

    pub fn goal(&self) -> Option<usize> {
        self.patches.iter().rposition(Patch::is_goal)
    }

    /// The patch that a body stands on, or else the nearest.
    pub fn patch_of(&self, level: &Level, body: &Body, tick: u32) -> Option<usize> {
        let under = body.ground.and_then(|ground| {
            self.patches
                .iter()
                .position(|patch| patch.solids.contains(&ground.solid))
        });
        under.or_else(|| self.patch_near(level, body.feet, tick))
    }

    fn patch_near(&self, level: &Level, point: Vec3, tick: u32) -> Option<usize> {
        let ground = self
            .patches
            .iter()
            .enumerate()
            .filter(|(_, patch)| !patch.is_goal());
        let distances = ground.map(|(index, patch)| {
            (
                index,
                patch
                    .nearest(level, point, tick, 0.0)
                    .at(level, tick)
                    .distance(point),
            )
        });
        distances
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }

    fn between(&self, one: usize, other: usize) -> Option<&Near> {
        self.near[one].iter().find(|near| near.patch == other)
    }

    fn measure(&mut self, level: &Level, one: usize, other: usize) {
        if self.between(one, other).is_some() {
            return;
        }
        let first = &self.patches[one];
        let second = &self.patches[other];
        let period = first.period(level).max(second.period(level));
        let at = |tick: u32| {
            let ends = first.facing(second, level, [tick; 2]);
            let [a, b] = ends.map(|end| end.at(level, tick));
            Near {
                patch: other,
                distance: a.distance(b),
                rise: level.height_above(b, a, level.planet_pulling(a, None)),
                ends,
            }
        };
        let moments = (1..if period > 0 { 16 } else { 1 }).map(|step| at(period / 16 * step));
        let best = moments.fold(at(0), |best, near| {
            if near.distance < best.distance {
                near
            } else {
                best
            }
        });
        self.near[one].push(best);
        self.near[other].push(Near {
            patch: one,
            rise: -best.rise,
            ends: [best.ends[1], best.ends[0]],
            ..best
        });
    }

    /// Grows a tree from the start by the cheapest hop each time. Each patch is also linked from the
    /// earlier ones that are about as near and have no third patch between them and it.
    fn link(&mut self, level: &Level, balls: &[(Vec3, f32)]) {
        let Some(mut newest) = self.patch_near(level, level.layout().player.start, 0) else {
            return;
        };
        let mut reached = vec![false; balls.len()];
        let mut cheapest = vec![(f32::MAX, newest); balls.len()];
        loop {
            reached[newest] = true;
            if !self.patches[newest].is_goal() {
                let far = balls
                    .iter()
                    .enumerate()
                    .map(|(to, ball)| (to, FAR + between(balls[newest], *ball).max(0.0) * 100.0));
                let near = self.near[newest]
                    .iter()
                    .map(|near| (near.patch, near.cost(near.rise)));
                for (to, cost) in far.chain(near) {
                    cheapest[to] = if cost < cheapest[to].0 {
                        (cost, newest)
                    } else {
                        cheapest[to]
                    };
                }
            }
            let waiting = (0..balls.len()).filter(|patch| !reached[*patch]);
            let Some(to) = waiting.min_by(|a, b| cheapest[*a].0.total_cmp(&cheapest[*b].0)) else {
                return;
            };
            let parent = cheapest[to].1;
            self.measure(level, parent, to);
            let is_source = |near: &&Near| {
                let other_way = reached[near.patch]
                    && !self.patches[near.patch].is_goal()
                    && !self.patches[to].is_goal();
                let as_easy = near.cost(-near.rise) < 1.5 * cheapest[to].0 + 1.0;
                near.patch == parent || other_way && as_easy && !self.is_bridged(to, near)
            };
            let links = self.near[to].iter().filter(is_source);
            let links: Vec<_> = links
                .map(|near| Link {
                    from: near.patch,
                    to,
                    ends: [near.ends[1], near.ends[0]],
                })
                .collect();
            self.links.extend(links);
            newest = to;
        }
    }

    fn is_bridged(&self, patch: usize, near: &Near) -> bool {
        let is_shorter = |leg: &Near| leg.distance < near.distance - 0.01;
        let thirds = self.near[patch]
            .iter()
            .filter(|third| is_shorter(third) && !self.patches[third.patch].is_goal());
        thirds.into_iter().any(|third| {
            self.between(third.patch, near.patch)
                .is_some_and(is_shorter)
        })
    }

    /// The links that take a hop. A goal that stands on its patch is walked into, and a distant planet
    /// that leads nowhere is only a view.
    pub fn hops(&self, level: &Level) -> impl Iterator<Item = &Link> {
        let within_reach = level
            .layout()
            .goal
            .as_ref()
            .map_or(0.0, |goal| goal.radius + 1.0);
        self.links.iter().filter(move |link| {
            let distance = self
                .between(link.from, link.to)
                .map_or(0.0, |near| near.distance);
            match &self.patches[link.to] {
                goal if goal.is_goal() => distance > within_reach,
                planet if planet.is_planet() => {
                    distance < MARGIN_LIMIT || self.links.iter().any(|next| next.from == link.to)
                }
                _ => true,
            }
        })
    }
}

/// A ball that holds a patch through its motion.
fn swept_ball(level: &Level, patch: &Patch) -> (Vec3, f32) {
    let period = patch.period(level);
    let balls: Vec<_> = (0..if period > 0 { 8 } else { 1 })
        .map(|step| patch.ball(level, period / 8 * step))
        .collect();
    let center = balls.iter().map(|ball| ball.0).sum::<Vec3>() / balls.len() as f32;
    (
        center,
        balls
            .iter()
            .map(|ball| ball.0.distance(center) + ball.1)
            .fold(0.0, f32::max),
    )
}

fn between(one: (Vec3, f32), other: (Vec3, f32)) -> f32 {
    one.0.distance(other.0) - one.1 - other.1
}
