//! Makes a flight's way longer or shorter than it is, to measure a margin.

use super::Flight;
use apsis_movement::refit_body;
use glam::Vec3;

impl Flight<'_> {
    /// Returns whether the flight can go on.
    pub(super) fn apply_stretch(&mut self) -> bool {
        let Some(stretch) = &mut self.stretch else {
            return true;
        };
        let body = &mut self.inputs.end.pawn.body;
        let past_plane = (body.feet - stretch.point).dot(stretch.direction);
        if past_plane <= stretch.metres.min(0.0) {
            return true;
        }
        // It skips through open air only.
        let capsule = &self.runner.feel.body;
        let length = capsule.radius - stretch.metres;
        let is_blocked = |from: Vec3| {
            self.runner
                .level
                .cast_ray_at_objects(
                    from,
                    stretch.direction,
                    length,
                    f64::from(self.inputs.end.tick),
                )
                .is_some()
        };
        if stretch.metres < 0.0 && is_blocked(capsule.segment(body.feet, body.axis)[1]) {
            return false;
        }
        let pull = if stretch.metres < 0.0 {
            stretch.metres
        } else {
            past_plane.min(stretch.metres)
        };
        let step = -stretch.direction * pull;
        let rise = body.up * step.dot(body.up);
        body.feet = body
            .gravity
            .step_horizontally(body.feet + rise, step - rise);
        if pull < 0.0 {
            let mut freed = *body;
            refit_body(
                self.runner.level,
                self.runner.feel,
                &mut freed,
                self.inputs.end.tick,
            );
            if freed.feet.distance(body.feet) > capsule.radius / 100.0 {
                return false;
            }
        }
        self.origin += rise;
        stretch.metres -= pull;
        let paid = self.stretch.take_if(|stretch| stretch.metres == 0.0);
        !paid.is_some_and(|stretch| stretch.is_over_target)
            || self.height_over(self.plan.aim) >= 0.0
    }
}
