//! How a turf player gets up a wall: it paints a stripe from the foot to the rim, and swims it.

use super::turf_situation::Situation;
use apsis_movement::{Button, Intent};
use apsis_nav::Wall;
use glam::Vec3;

/// It paints a wall from within these metres.
const PAINTING_DISTANCE: f32 = 2.8;
/// It aims these metres over the lowest bare spot, but at least the next many under the rim.
const AIM_LIFT: f32 = 0.7;
const RIM_MARGIN: f32 = 0.5;
/// How hard it steers along the wall toward the stripe, for each metre, against 1 into the wall.
const CENTERING_GAIN: f32 = 2.0;
/// It dives at the wall from within these metres of the stripe.
const STRIPE_HALF_WIDTH: f32 = 0.5;

impl Situation<'_> {
    pub(super) fn climb(&self, wall: Wall) -> Intent {
        let perception = self.perception;
        let body = &perception.actor.pawn.body;
        if body.moves.is_gripping {
            return Intent::moving(body.moves.climb_keys).holding(Button::Dive, false);
        }
        let to_foot = perception.offset_to(wall.foot);
        if let Some(bare) = self.lowest_bare_spot(wall) {
            return self.paint_wall(wall, to_foot, bare);
        }
        let sideways = to_foot.reject_from_normalized(wall.normal);
        let movement = (sideways * CENTERING_GAIN - wall.normal).normalize_or_zero();
        let intent = self.steer(movement, -wall.normal);
        if sideways.length() < STRIPE_HALF_WIDTH {
            intent.holding(Button::Dive, false)
        } else {
            intent
        }
    }

    fn lowest_bare_spot(&self, wall: Wall) -> Option<Vec3> {
        let perception = self.perception;
        let time = f64::from(perception.now());
        let is_bare = |&(solid, point): &_| {
            let paint = &perception.world.paint;
            paint.owner_at(perception.level, solid, point, time) != Some(perception.actor.team)
        };
        let (_, point) = wall
            .samples(perception.level, time)
            .flatten()
            .find(is_bare)?;
        Some(point)
    }

    fn paint_wall(&self, wall: Wall, to_foot: Vec3, bare: Vec3) -> Intent {
        if self.needs_ink() && self.can_dive() {
            return self.swim(Vec3::ZERO, to_foot);
        }
        let movement = if to_foot.length() > PAINTING_DISTANCE {
            to_foot.normalize()
        } else {
            Vec3::ZERO
        };
        let lift = AIM_LIFT.min(bare.distance(wall.rim) - RIM_MARGIN);
        self.splash(
            self.steer(movement, to_foot),
            bare + self.perception.up() * lift,
        )
    }
}
