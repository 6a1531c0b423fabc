//! The jump seen square on, against a ruler that stands where it takes off.

use crate::editor::context::EditorContext;
use apsis_lab::PredictedJump;
use apsis_present::{CameraMode, Ruler};
use apsis_sim::{Body, World, refit_body};
use glam::Vec3;

/// The ruler is moved once the player is this many metres behind it or past its far corner, or
/// this many to its side.
const MAX_OVERSHOOT: f32 = 2.0;
const MAX_SIDESTEP: f32 = 1.0;
/// The player has turned if the cosine between its heading and the ruler's is under this.
const SAME_HEADING_COSINE: f32 = 0.9999;
/// The arc is left out from this many metres below the take-off, or a miss would zoom out without end.
const MAX_DEPTH: f32 = 3.0;

/// A body on the ground, and the tick at which it stood there.
#[derive(Clone, Copy)]
pub struct TakeOff {
    pub body: Body,
    pub tick: u32,
}

pub struct SideView {
    /// At the ruler's foot.
    origin: TakeOff,
    /// The ruler's, in metres.
    height: f32,
    length: f32,
}

impl SideView {
    pub fn new(world: &World) -> Self {
        Self {
            origin: TakeOff {
                body: world.player().pawn.body,
                tick: world.tick,
            },
            height: 4.0,
            length: 8.0,
        }
    }

    /// Moves the ruler to each take-off, and after a player who has turned or walked out of view.
    /// Returns where it stands.
    pub fn update(&mut self, cx: &EditorContext<'_>, last_take_off: Option<TakeOff>) -> TakeOff {
        let player = &cx.session.world().player().pawn.body;
        let origin = &self.origin.body;
        let offset = player.feet - origin.feet;
        let has_strayed = offset.dot(origin.heading) < -MAX_OVERSHOOT
            || offset.length() > self.length.hypot(self.height) + MAX_OVERSHOOT
            || offset.dot(origin.right()).abs() > MAX_SIDESTEP;
        let has_turned = player.right().dot(origin.right()) < SAME_HEADING_COSINE;
        let should_move =
            has_strayed || has_turned || !player.is_grounded() || !origin.is_grounded();
        if should_move && let Some(take_off) = last_take_off {
            self.origin = take_off;
        }
        refit_body(
            &**cx.session.level(),
            &cx.scenario().feel,
            &mut self.origin.body,
            self.origin.tick,
        );
        self.origin
    }

    /// Sizes the ruler to an arc, and returns the camera mode that shows both.
    pub fn fit(&mut self, cx: &EditorContext<'_>, arc: &PredictedJump) -> CameraMode {
        let origin = self.origin.body;
        let level = cx.session.level();
        let height_of = |point: &Vec3| origin.gravity.height_above(*point, origin.feet);
        let visible: Vec<_> = arc
            .path
            .iter()
            .copied()
            .filter(|point| height_of(point) > -MAX_DEPTH)
            .collect();
        let end = visible.last().copied().unwrap_or(origin.feet);
        self.height = visible.iter().map(height_of).fold(1.0, f32::max) + 0.5;
        self.length = end.distance(origin.feet).max(2.0) + 0.3;

        let to_head = origin.up * cx.scenario().feel.body.full_height();
        let mut points = vec![origin.feet];
        points.extend(self.ruler().corners(level));
        points.extend(visible.iter().map(|feet| *feet + to_head));
        points.extend(visible);
        // Square on to the middle of the jump, so that a small planet does not tip it over.
        let up = level.up(end.midpoint(origin.feet));
        let heading = origin
            .heading
            .reject_from_normalized(up)
            .normalize_or(origin.heading);
        CameraMode::Side {
            up,
            heading,
            points,
        }
    }

    pub fn ruler(&self) -> Ruler {
        let body = &self.origin.body;
        Ruler {
            origin: body.feet,
            up: body.up,
            heading: body.heading,
            height: self.height,
            length: self.length,
            grid: true,
        }
    }
}
