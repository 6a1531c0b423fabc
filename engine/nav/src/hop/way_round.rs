//! Finds the ways round the end of a wall that lies across a hop.

use super::crossing::Crossing;
use super::gap::{Gap, Moment};
use crate::anchored_point::AnchoredPoint;
use crate::flight::Via;
use crate::move_set::MoveSet;
use crate::navigator::{Navigator, Place};
use glam::Vec3;

/// A way round is worth exploring if it is up to this many times as long as the longest jump, which cuts its corner.
const MAX_LENGTH_FACTOR: f32 = 1.5;

impl Navigator {
    /// Just past the nearer end of a wall between two places, if there is a clear way round that.
    pub(crate) fn corner_between(&self, from: usize, to: Place) -> Option<Vec3> {
        let moment = self.moment_at(0);
        // A trigger overhead may be touched from below.
        let lowered = |gap: Gap| {
            let gap = self.standing_gap(from, to, gap, moment);
            let slack = if to.region().is_some() {
                0.0
            } else {
                gap.rise.clamp(0.0, self.tolerance_of(to).below)
            };
            self.gap(gap.near, gap.far - self.level.up(gap.far) * slack)
        };
        let shortest = lowered(self.gap_between(Place::Region(from), to, moment));
        let is_clear = |from: Vec3, to: Vec3| {
            let (direction, length) = (to - from).normalize_and_length();
            self.level
                .cast_ray_at_objects(self.body_center_at(from), direction, length, 0.0)
                .is_none()
        };
        let range = self
            .repertoire
            .longest(shortest.rise, MoveSet::ALL)
            .spare(0.0, shortest.rise);
        self.ways_round(from, to, shortest, moment)
            .into_iter()
            .find_map(|crossing| {
                let Some(Via::Round(corner)) = crossing.via else {
                    return None;
                };
                let gap = lowered(crossing.gap);
                let corner = corner.at_start;
                let length = gap.near.distance(corner) + corner.distance(gap.far);
                (length < MAX_LENGTH_FACTOR * range
                    && is_clear(gap.near, corner)
                    && is_clear(corner, gap.far))
                .then_some(corner)
            })
    }

    /// Crossings that swing out past the nearer end of whatever lies across the shortest line, and back in.
    pub(super) fn ways_round(
        &self,
        from: usize,
        to: Place,
        shortest: Gap,
        moment: Moment,
    ) -> Vec<Crossing> {
        const SIDE_STEP: f32 = 0.15;
        let radius = self.feel.body.radius;
        let middles = [Place::Region(from), to].map(|place| self.middle_of(place, moment.takeoff));
        let start = self.body_center_at(shortest.near);
        let up = self.level.up(start);
        let middle = shortest.near + shortest.across / 2.0;
        let mut along = shortest
            .across
            .try_normalize()
            .unwrap_or(self.gap(middles[0], middles[1]).across.normalize_or_zero());
        let waist = start - shortest.near;
        // Along the obstacle's own face, where that can be found.
        if let Some(hit) = self.level.cast_ray_at_objects(
            middle + waist - along * (shortest.across.length() / 2.0 + 2.0 * radius),
            along,
            shortest.across.length() + 4.0 * radius,
            0.0,
        ) {
            along = (-hit.normal).reject_from_normalized(up).normalize_or(along);
        }
        let half_depth = shortest.across.length() / 2.0 + radius;
        let is_clear = |point: Vec3| {
            self.level
                .cast_ray_at_objects(
                    point + waist - along * half_depth,
                    along,
                    2.0 * half_depth,
                    0.0,
                )
                .is_none()
        };
        let mut crossings = Vec::new();
        if is_clear(middle) {
            return Vec::new();
        }
        for side in [along.cross(up), -along.cross(up)] {
            let mut offsets = (1..(self.generous_range() / SIDE_STEP).min(200.0) as u32)
                .map(|step| step as f32 * SIDE_STEP);
            let Some(offset) = offsets.find(|offset| is_clear(middle + side * *offset)) else {
                continue;
            };
            let corner = middle + side * (offset + radius);
            for back in [1.0, 2.5] {
                let near = self.nearest_point(
                    Place::Region(from),
                    corner - along * (half_depth * back),
                    moment.takeoff,
                );
                let gap = self.gap(
                    near,
                    self.nearest_point(to, corner + along * (half_depth * back), moment.landing),
                );
                let direction = self.gap(near, corner).across.normalize_or(along);
                let via = Via::Round(AnchoredPoint::fixed(corner));
                crossings.push((
                    offset,
                    Crossing {
                        is_open: true,
                        ..self.crossing(gap, moment, direction, Some(via))
                    },
                ));
            }
        }
        crossings.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        crossings
            .into_iter()
            .map(|(_, crossing)| crossing)
            .collect()
    }
}
