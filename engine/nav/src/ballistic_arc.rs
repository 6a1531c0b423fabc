//! The path of a maneuver at top speed with nothing in the way.

use glam::Vec2;

#[derive(Clone, Debug)]
pub struct BallisticArc {
    /// Metres ahead and up, at the take-off and after each tick. It is never empty.
    points: Vec<Vec2>,
    apex: usize,
}

/// A moment of an arc.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArcPoint {
    pub ticks: u32,
    /// Metres ahead.
    pub distance: f32,
}

impl BallisticArc {
    pub(crate) fn new(points: Vec<Vec2>) -> Self {
        let heights = points.iter().map(|point| point.y).enumerate();
        let apex = heights
            .max_by(|(_, a), (_, b)| a.total_cmp(b))
            .map_or(0, |(tick, _)| tick);
        Self { points, apex }
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Its greatest height.
    pub fn height(&self) -> f32 {
        self.points[self.apex].y
    }

    fn at(&self, tick: usize) -> ArcPoint {
        ArcPoint {
            ticks: tick as u32,
            distance: self.points[tick].x,
        }
    }

    /// Where it first gets as high as `rise`, or else its top.
    pub(crate) fn rising_past(&self, rise: f32) -> ArcPoint {
        self.at(self
            .points
            .iter()
            .position(|point| point.y >= rise)
            .unwrap_or(self.apex))
    }

    /// Where it comes down to `rise` for the last time, or else its top. Below its end it goes on straight.
    pub(crate) fn falling_past(&self, rise: f32) -> ArcPoint {
        /// A body that hardly sinks is taken to sink these metres a tick.
        const MIN_SINKING: f32 = 1e-3;
        let Some(above) = self.points.iter().rposition(|point| point.y >= rise) else {
            return self.at(self.apex);
        };
        let from = above.min(self.points.len().saturating_sub(2));
        let step = self.points[(from + 1).min(self.points.len() - 1)] - self.points[from];
        let ticks = (self.points[from].y - rise) / (-step.y).max(MIN_SINKING);
        ArcPoint {
            ticks: (from as f32 + ticks) as u32,
            distance: self.points[from].x + step.x * ticks,
        }
    }

    /// How far ahead it can land `rise` metres up. `None` if it never gets so high.
    pub fn range(&self, rise: f32) -> Option<f32> {
        (rise <= self.height()).then(|| self.falling_past(rise).distance)
    }
}
