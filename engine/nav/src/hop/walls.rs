//! Finds the walls beside a crossing, for the moves that need one.

use super::crossing::{Crossing, RIM_CLEARANCE};
use crate::anchored_point::AnchoredPoint;
use crate::navigator::Navigator;
use glam::Vec3;

impl Navigator {
    /// Points on the walls that a body might kick off or climb on its way across.
    pub(super) fn walls_along(&self, crossing: &Crossing) -> Vec<AnchoredPoint> {
        /// A wall is of use within this share of a running jump from the way.
        const RANGE_SHARE: f32 = 0.8;
        let range = RANGE_SHARE * self.repertoire.running_jump().spare(0.0, 0.0);
        let Crossing {
            gap,
            direction,
            moment,
            ..
        } = *crossing;
        let start = self.body_center_at(gap.near);
        let up = self.level.up(start);
        let side = direction.cross(up);
        let before_rim = start + gap.across - direction * (self.feel.body.radius + RIM_CLEARANCE);
        let jump = up * self.repertoire.running_jump().arc.height();
        let mut origins = vec![
            before_rim + jump,
            before_rim + up * (gap.rise - self.feel.body.full_height()),
        ];
        if gap.across.length() > range {
            origins.push(start + gap.across / 2.0);
        }
        let mut walls: Vec<(Vec3, Vec3)> = Vec::new();
        for origin in origins {
            for ray in [direction, side, -side, -direction] {
                if let Some(hit) =
                    self.level
                        .cast_ray(origin, ray, range, f64::from(moment.landing))
                    && hit.normal.dot(up).abs() < 0.5
                    && !walls.iter().any(|(point, known)| {
                        *known == ray
                            && (*point - hit.point).reject_from_normalized(up).length() < 1.0
                    })
                {
                    walls.push((hit.point, ray));
                }
            }
        }
        // A little inside the wall, so that a body keeps pushing.
        walls
            .into_iter()
            .map(|(point, ray)| AnchoredPoint::fixed(point + ray * 0.3))
            .collect()
    }
}
