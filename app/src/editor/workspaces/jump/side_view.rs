//! The jump seen square on, against a ruler that stands where it takes off.

use crate::editor::context::EditorContext;
use apsis_lab::Flight;
use apsis_present::{Ruler, Shot};
use apsis_sim::Body;

pub struct SideView {
    /// The body at the ruler's foot, and its tick.
    mark: (Body, u32),
    height: f32,
    length: f32,
}

impl SideView {
    pub fn new(cx: &EditorContext<'_>) -> Self {
        let world = cx.session.world();
        Self {
            mark: (world.player().pawn.body, world.tick),
            height: 4.0,
            length: 8.0,
        }
    }

    /// The ruler moves to each take-off, and after a player who has turned or walked out of view.
    pub fn follow(&mut self, cx: &EditorContext<'_>, footing: Option<(Body, u32)>) -> (Body, u32) {
        let body = &cx.session.world().player().pawn.body;
        let mark = &self.mark.0;
        let offset = body.feet - mark.feet;
        let ahead = offset.dot(mark.heading);
        let strayed = ahead < -2.0
            || offset.length() > self.length.hypot(self.height) + 2.0
            || offset.dot(mark.right()).abs() > 1.0;
        let turned = body.right().dot(mark.right()) < 0.9999;
        if !body.is_grounded() || strayed || turned || !mark.is_grounded() {
            self.mark = footing.unwrap_or(self.mark);
        }
        let feel = &cx.scenario().feel;
        let (body, tick) = &mut self.mark;
        apsis_sim::refit_body(&**cx.session.level(), feel, body, *tick);
        self.mark
    }

    pub fn shot(&mut self, cx: &EditorContext<'_>, arc: &Flight) -> Shot {
        let mark = &self.mark.0;
        let level = cx.session.level();
        let height_of = |point: &glam::Vec3| mark.gravity.height_above(*point, mark.feet);
        // What falls far below the take-off is left out, or a miss would zoom out without end.
        let seen: Vec<_> = arc
            .path
            .iter()
            .copied()
            .filter(|point| height_of(point) > -3.0)
            .collect();
        self.height = seen.iter().map(height_of).fold(1.0, f32::max) + 0.5;
        self.length = seen
            .last()
            .map_or(0.0, |end| end.distance(mark.feet))
            .max(2.0)
            + 0.3;
        let heads = seen
            .iter()
            .map(|point| *point + mark.up * cx.scenario().feel.body.full_height());
        let points = [mark.feet]
            .into_iter()
            .chain(self.ruler().corners(level))
            .chain(heads)
            .chain(seen.iter().copied());
        // Square on to the middle of the jump, so that a small planet does not tip it over.
        let up = level.up(seen.last().map_or(mark.feet, |end| end.midpoint(mark.feet)));
        Shot::Side {
            up,
            heading: mark
                .heading
                .reject_from_normalized(up)
                .normalize_or(mark.heading),
            points: points.collect(),
        }
    }

    pub fn ruler(&self) -> Ruler {
        let mark = &self.mark.0;
        Ruler {
            origin: mark.feet,
            up: mark.up,
            heading: mark.heading,
            height: self.height,
            length: self.length,
            grid: true,
        }
    }
}
