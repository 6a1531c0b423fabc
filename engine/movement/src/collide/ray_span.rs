//! The stretch of a ray that lies inside a convex shape, found by clipping it to each bound in turn.

use glam::DVec3;

/// Each clip returns `None` once nothing is left.
pub(super) struct RaySpan {
    origin: DVec3,
    direction: DVec3,
    /// In lengths of the direction.
    pub entry: f64,
    exit: f64,
    /// Where it enters, of any length. It is zero for a ray that starts inside.
    pub normal: DVec3,
}

impl RaySpan {
    pub fn new(origin: DVec3, direction: DVec3, limit: f64) -> Self {
        Self {
            origin,
            direction,
            entry: 0.0,
            exit: limit,
            normal: DVec3::ZERO,
        }
    }

    /// Keeps the points for which `point · normal <= offset`.
    pub fn clip_to_plane(&mut self, normal: DVec3, offset: f64) -> Option<()> {
        let height = self.origin.dot(normal) - offset;
        let climb = self.direction.dot(normal);
        if climb < 0.0 {
            self.clip(-height / climb, f64::INFINITY, normal)
        } else if climb > 0.0 {
            self.clip(f64::NEG_INFINITY, -height / climb, normal)
        } else {
            (height <= 0.0).then_some(())
        }
    }

    /// Keeps the points within 1 of the origin, measured along the axes on which `axes` is 1.
    pub fn clip_to_unit_ball(&mut self, axes: DVec3) -> Option<()> {
        let origin = self.origin * axes;
        let direction = self.direction * axes;
        let speed_squared = direction.length_squared();
        if speed_squared == 0.0 {
            return (origin.length_squared() <= 1.0).then_some(());
        }
        // Measuring from the nearest approach keeps the digits of a ray from far away.
        let nearest = -origin.dot(direction) / speed_squared;
        let room = 1.0 - (origin + direction * nearest).length_squared();
        if room < 0.0 {
            return None;
        }
        let half_chord = (room / speed_squared).sqrt();
        let entry = nearest - half_chord;
        self.clip(entry, nearest + half_chord, origin + direction * entry)
    }

    fn clip(&mut self, entry: f64, exit: f64, normal: DVec3) -> Option<()> {
        if entry > self.entry {
            self.entry = entry;
            self.normal = normal;
        }
        self.exit = self.exit.min(exit);
        (self.entry <= self.exit).then_some(())
    }
}
