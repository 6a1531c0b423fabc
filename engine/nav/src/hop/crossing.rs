//! Proposes where a hop might leave its region, and where it might land.

use super::effort::Effort;
use super::gap::{Gap, Moment, OVERLAP_DISTANCE};
use crate::flight::Via;
use crate::mesh::Ledge;
use crate::move_set::MoveSet;
use crate::navigator::{Navigator, Place};
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

/// A body goes round a rim at its radius and these metres more.
pub(super) const RIM_CLEARANCE: f32 = 0.25;
/// A body that drops past a rim turns back under it from these metres down.
const DROP_CLEARANCE: f32 = 0.5;
/// The most ledges of one region that are compared, and the most nodes of a region whose ledges are found, by effort.
const MAX_COMPARED_LEDGES: usize = 200;
const MAX_LEDGE_NODES: [usize; 3] = [1500, 20_000, 100_000];
/// Crossings that start within these metres of each other, and point much the same way, are one.
const MIN_SEPARATION: f32 = 1.2;
const SAME_DIRECTION_COS: f32 = 0.85;
/// How many crossings are looked at for each that is wanted, to find those with nothing in the way.
const LOOKS_PER_CROSSING: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub moment: Moment,
    /// From the end of the run-up, at the take-off, to the target's rim, at the landing.
    pub gap: Gap,
    /// Of the run-up.
    pub direction: Vec3,
    pub via: Option<Via>,
    /// Nothing lies across it.
    pub is_open: bool,
    /// Different gravity holds at its two ends, so an arc in open air says nothing about it.
    pub changes_gravity: bool,
}

impl Navigator {
    /// Up to `count` distinct crossings, the most promising first and those that are blocked last.
    pub(crate) fn crossings(
        &self,
        from: usize,
        to: Place,
        moment: Moment,
        count: usize,
        effort: Effort,
    ) -> Vec<Crossing> {
        let mut shortest = self.gap_between(Place::Region(from), to, moment);
        // Two floors that touch and are not one region have something between them.
        if shortest.across.length() < self.feel.body.radius
            && shortest.rise.abs() <= self.feel.run.step_up
            && !self.is_moving(Place::Region(from))
            && !self.is_moving(to)
        {
            shortest = self.standing_gap(from, to, shortest, moment);
        }
        let mut candidates = self.direct_crossings(from, to, shortest, moment);
        // What is underfoot is got to over a ledge.
        let is_underfoot = shortest.rise < -self.feel.run.step_up
            && shortest.across.length() < self.feel.body.radius + RIM_CLEARANCE;
        candidates
            .retain(|crossing| !is_underfoot || crossing.changes_gravity || to.region().is_none());
        let is_obvious = count == 1
            && candidates.len() == 1
            && to
                .region()
                .is_none_or(|region| self.mesh.regions[region].nodes.len() == 1)
            && self.mesh.regions[from].nodes.len() == 1
            && self.is_open(from, to, &candidates[0]);
        if is_obvious {
            candidates[0].is_open = true;
            return candidates;
        }
        let direct_count = candidates.len();
        self.add_ledge_crossings(from, to, shortest, moment, effort, &mut candidates);
        // A ledge overhead says which way to run at it, where the shortest line does not.
        let is_a_ledge =
            direct_count > 1 && to.region().is_some() && !candidates[0].changes_gravity;
        if is_a_ledge && candidates.len() > direct_count {
            candidates.rotate_left(direct_count);
            candidates.truncate(
                candidates.len()
                    - if effort == Effort::Thorough {
                        0
                    } else {
                        direct_count
                    },
            );
        }
        let ranked = self.rank(candidates, shortest);
        let mut looked_at: Vec<Crossing> = Vec::new();
        for mut crossing in ranked {
            let is_alike = |other: &Crossing| {
                other.gap.near.distance(crossing.gap.near) < MIN_SEPARATION
                    && other.direction.dot(crossing.direction) > SAME_DIRECTION_COS
            };
            if looked_at.iter().any(is_alike) {
                continue;
            }
            crossing.is_open = self.is_open(from, to, &crossing);
            looked_at.push(crossing);
            if looked_at.iter().filter(|crossing| crossing.is_open).count() == count
                || looked_at.len() >= LOOKS_PER_CROSSING * (count + 2)
            {
                break;
            }
        }
        looked_at.sort_by_key(|crossing| !crossing.is_open);
        looked_at.truncate(count);
        if effort > Effort::Quick
            && shortest.rise.abs() < self.repertoire.highest_arc(MoveSet::ALL).height()
        {
            let ways_round = self.ways_round(from, to, shortest, moment);
            let open_count = looked_at.iter().filter(|crossing| crossing.is_open).count();
            let place = open_count.min(1);
            looked_at.splice(place..place, ways_round.into_iter().take(count.div_ceil(2)));
        }
        looked_at
    }

    /// The easiest first.
    fn rank(&self, candidates: Vec<Crossing>, shortest: Gap) -> Vec<Crossing> {
        let plain = self.repertoire.running_jump();
        let is_within_a_jump = candidates
            .iter()
            .any(|crossing| plain.spare(crossing.gap.across.length(), crossing.gap.rise) > 0.0);
        let technique = if is_within_a_jump {
            plain
        } else {
            self.repertoire.longest(shortest.rise, MoveSet::ALL)
        };
        // The shortest comes first, and keeps its place unless another is clearly better.
        let mut ranked: Vec<_> = candidates
            .into_iter()
            .enumerate()
            .map(|(index, crossing)| {
                let detour = if matches!(crossing.via, Some(Via::Over(_))) {
                    1.0
                } else {
                    0.0
                };
                let bias = if index == 0 {
                    0.0
                } else {
                    0.05 + 0.01 * crossing.gap.near.distance(shortest.near)
                };
                let spare = if crossing.changes_gravity {
                    self.ease_of_leaving_gravity(&crossing)
                } else {
                    technique.spare(crossing.gap.across.length(), crossing.gap.rise)
                };
                (detour + bias - spare, crossing)
            })
            .collect();
        ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        ranked.into_iter().map(|(_, crossing)| crossing).collect()
    }

    /// Like metres to spare. It is easiest to run off where the gravity ends.
    fn ease_of_leaving_gravity(&self, crossing: &Crossing) -> f32 {
        const RUN_OFF_BONUS: f32 = 1.0;
        let start = self.body_center_at(crossing.gap.near);
        let beyond = start + crossing.direction * (self.feel.body.radius + RIM_CLEARANCE);
        let [before, after] = [start, beyond].map(|point| self.level.gravity_at(point).direction);
        let bonus = if before == after { 0.0 } else { RUN_OFF_BONUS };
        bonus - crossing.gap.near.distance(crossing.gap.far)
    }

    pub(super) fn crossing(
        &self,
        gap: Gap,
        moment: Moment,
        direction: Vec3,
        via: Option<Via>,
    ) -> Crossing {
        let [near, far] = [gap.near, gap.far]
            .map(|point| self.level.gravity_at(self.body_center_at(point)).direction);
        Crossing {
            moment,
            gap,
            direction,
            via,
            is_open: false,
            changes_gravity: near != far
                || [gap.near, gap.far]
                    .into_iter()
                    .any(|end| self.is_at_a_zones_edge(end)),
        }
    }

    /// Whether a point is on a floor's rim, where another gravity than the floor's own holds already.
    fn is_at_a_zones_edge(&self, feet: Vec3) -> bool {
        self.floor_gravity(feet) != self.level.gravity_at(self.body_center_at(feet))
    }

    /// Along the shortest line, or from each side where that is straight up or down.
    fn direct_crossings(&self, from: usize, to: Place, gap: Gap, moment: Moment) -> Vec<Crossing> {
        if gap.across.length() > OVERLAP_DISTANCE {
            return vec![self.crossing(gap, moment, gap.across.normalize(), None)];
        }
        let up = self.level.up(self.body_center_at(gap.near));
        let (mut first, mut second) = up.any_orthonormal_pair();
        let is_out_of_a_jump = gap.rise > self.repertoire.running_jump().arc.height();
        if to.region().is_none() && is_out_of_a_jump && !self.is_moving(Place::Region(from)) {
            first = self.longest_run_to(from, gap.near, up);
            second = up.cross(first);
        }
        [first, second, -first, -second]
            .map(|direction| self.crossing(gap, moment, direction, None))
            .into()
    }

    /// The direction in which a region has the longest straight run to a point of it, as a chain of jumps needs.
    fn longest_run_to(&self, region: usize, point: Vec3, up: Vec3) -> Vec3 {
        const DIRECTIONS: u32 = 24;
        /// The floor is tested every so many metres, up to so many times.
        const TEST_SPACING: f32 = 2.0;
        const MAX_TESTS: u32 = 14;
        let any = up.any_orthonormal_vector();
        let directions = (0..DIRECTIONS)
            .map(|index| Quat::from_axis_angle(up, TAU * index as f32 / DIRECTIONS as f32) * any);
        let run_length = |direction: &Vec3| {
            let has_floor = |test: &u32| {
                self.mesh
                    .has_floor_at(region, point - *direction * (TEST_SPACING * *test as f32))
            };
            (1..=MAX_TESTS).take_while(has_floor).count()
        };
        directions.max_by_key(run_length).unwrap_or(any)
    }

    fn add_ledge_crossings(
        &self,
        from: usize,
        to: Place,
        shortest: Gap,
        moment: Moment,
        effort: Effort,
        crossings: &mut Vec<Crossing>,
    ) {
        let clearance = self.feel.body.radius + RIM_CLEARANCE;
        let up = self.level.up(self.body_center_at(shortest.near));
        for Ledge { point, outward } in self.ledges_near(from, to, moment.takeoff, effort) {
            let beyond = point + outward * clearance;
            let gap = self.gap(point, self.nearest_point(to, beyond, moment.landing));
            let anchor = self.mesh.regions[from].anchor;
            let rim = self.gap(point, self.nearest_point(to, point, moment.landing));
            let is_a_drop = gap.rise < -self.feel.run.step_up;
            if rim.across.dot(outward)
                > if is_a_drop {
                    clearance
                } else {
                    OVERLAP_DISTANCE
                }
            {
                crossings.push(self.crossing(rim, moment, rim.across.normalize(), None));
            } else if is_a_drop {
                let via = Via::Under(anchor.point(
                    &self.level,
                    beyond - up * DROP_CLEARANCE.min(-gap.rise / 2.0),
                    moment.takeoff,
                ));
                crossings.push(self.crossing(rim, moment, outward, Some(via)));
            } else if to.region().is_none()
                || self.crossing(gap, moment, outward, None).changes_gravity
            {
                crossings.push(self.crossing(gap, moment, outward, None));
            } else if rim.rise < shortest.rise - self.feel.run.step_up
                && rim.across.length() > clearance
            {
                // From higher ground, over the dip at the target's foot.
                crossings.push(self.crossing(rim, moment, rim.across.normalize(), None));
            }
        }
        let Place::Region(target) = to else {
            return;
        };
        for Ledge { point, outward } in
            self.ledges_near(target, Place::Region(from), moment.landing, effort)
        {
            let beyond = point + outward * clearance;
            let gap = self.gap(
                self.nearest_point(Place::Region(from), point, moment.takeoff),
                point,
            );
            let has_room = self
                .gap(
                    self.nearest_point(Place::Region(from), beyond, moment.takeoff),
                    point,
                )
                .across
                .dot(outward)
                < -clearance / 2.0;
            if has_room {
                let direction = if gap.across.length() > clearance {
                    gap.across.normalize()
                } else {
                    -outward
                };
                crossings.push(self.crossing(gap, moment, direction, None));
            } else if gap.rise > 0.0 {
                // The target overhangs all of the floor here, so the way is out, up and back.
                let via = Via::Over(self.mesh.regions[target].anchor.point(
                    &self.level,
                    beyond,
                    moment.landing,
                ));
                crossings.push(self.crossing(gap, moment, outward, Some(via)));
            }
        }
    }

    /// Where they are at a tick.
    fn ledges_near(&self, region: usize, other: Place, tick: u32, effort: Effort) -> Vec<Ledge> {
        let size = self.mesh.regions[region].nodes.len();
        let is_the_smaller = other
            .region()
            .is_some_and(|other| size <= self.mesh.regions[other].nodes.len());
        if size > effort.pick(MAX_LEDGE_NODES) && !is_the_smaller {
            return Vec::new();
        }
        let anchor = self.mesh.regions[region].anchor;
        let mut ledges = self.mesh.ledges(region).to_vec();
        for ledge in &mut ledges {
            let point = anchor.carry(&self.level, ledge.point, 0, tick);
            ledge.outward = anchor.carry(&self.level, ledge.point + ledge.outward, 0, tick) - point;
            ledge.point = point;
        }
        if ledges.len() > MAX_COMPARED_LEDGES {
            let bounds = self.bounds_of(other);
            let distance = |ledge: &Ledge| {
                ledge
                    .point
                    .distance(ledge.point.clamp(bounds.mins, bounds.maxs))
            };
            ledges.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            // Of those that are about as near as the nearest, an even spread is kept.
            let limit = distance(&ledges[MAX_COMPARED_LEDGES]) + MIN_SEPARATION;
            ledges.retain(|ledge| distance(ledge) <= limit);
            let stride = ledges.len() / MAX_COMPARED_LEDGES;
            ledges = ledges.into_iter().step_by(stride.max(1)).collect();
        }
        for ledge in &mut ledges {
            ledge.outward = ledge
                .outward
                .reject_from_normalized(self.level.up(self.body_center_at(ledge.point)))
                .normalize_or_zero();
        }
        ledges
    }

    /// Whether the middle of a body could get across: straight, or over or round whichever end is the higher.
    fn is_open(&self, from: usize, to: Place, crossing: &Crossing) -> bool {
        let level = &self.level;
        let Crossing {
            gap,
            direction,
            moment,
            ..
        } = *crossing;
        let standing = self.standing_gap(from, to, gap, moment);
        let start = self.body_center_at(standing.near);
        let end = self.body_center_at(standing.far);
        let [edge, rim] = [gap.near, gap.far].map(|point| self.body_center_at(point));
        let up = level.up(start);
        let clearance = direction * (self.feel.body.radius + RIM_CLEARANCE);
        let is_clear = |corners: &[Vec3]| {
            corners.windows(2).all(|leg| {
                let (direction, length) = (leg[1] - leg[0]).normalize_and_length();
                let is_in_the_way = |hit: &apsis_movement::RayHit| !level.is_moving(hit.solid);
                length < 1e-3
                    || level
                        .cast_ray_at_matching(
                            leg[0],
                            direction,
                            length,
                            f64::from(moment.takeoff),
                            is_in_the_way,
                        )
                        .is_none()
            })
        };
        let lift = up * gap.rise;
        match crossing.via {
            Some(Via::Under(_)) => {
                is_clear(&[start, edge + clearance, edge + clearance + lift, end])
            }
            Some(Via::Over(_)) => is_clear(&[start, rim + clearance - lift, rim + clearance, end]),
            _ if crossing.changes_gravity => {
                is_clear(&[start, end]) || is_clear(&[start, start + clearance, end])
            }
            _ => {
                let before_rim = if gap.across.length() > clearance.length() {
                    start
                } else {
                    rim - clearance - lift
                };
                let hop = up * self.repertoire.running_jump().arc.height();
                if gap.rise > 0.0 {
                    is_clear(&[start, before_rim, before_rim + lift, end])
                        || is_clear(&[start, end])
                } else {
                    let past_rim = if gap.across.length() > clearance.length() {
                        end
                    } else {
                        edge + clearance + lift
                    };
                    is_clear(&[start, past_rim - lift, past_rim, end])
                        || is_clear(&[start, start + hop, past_rim - lift + hop, past_rim])
                }
            }
        }
    }
}
