//! Finding the floor under a body, and snapping it down to it.

use super::{Footing, Mover};
use crate::collide::Response;
use crate::{Contact, ticks};
use glam::Vec3;

/// How far below a standing body the floor is looked for.
pub(super) const CLING: f32 = 0.02;
/// The floor is usually this near, and a short look meets few solids.
pub(super) const NEARBY: f32 = 0.05;
/// Two things that are met within this many metres of each other are met together.
const TOGETHER: f32 = 1e-4;

/// Something under the body, and how far below.
#[derive(Clone, Copy)]
struct Below {
    drop: f32,
    contact: Contact,
}

impl Mover<'_> {
    pub(super) fn stay_on_ground(&mut self, reach: f32) {
        if !self.find_ground(reach) {
            self.leave_ground();
            self.body.coyote = ticks(self.feel.assist.coyote_time);
        }
    }

    /// Sets the body down on a floor within `reach` below it, if there is one.
    pub(super) fn find_ground(&mut self, reach: f32) -> bool {
        let start = self.body.feet;
        let upright = self.upright();
        let (floor, steep) = self.look_below(start, reach);
        let landing = match (floor, steep) {
            (_, Some(steep)) if steep.is_object_before(floor) => {
                self.slide_down_to_floor(start, reach)
            }
            (Some(floor), Some(steep)) if steep.drop < floor.drop => self
                .push_sideways(start - upright.up * floor.drop)
                .map(|feet| (feet, floor.contact)),
            (Some(floor), _) => Some((start - upright.up * floor.drop, floor.contact)),
            (None, _) => None,
        };
        (self.body.ground, self.moved.footing) = match (landing, steep) {
            (Some((feet, contact)), _) => {
                self.go_to(feet);
                (
                    Some(contact),
                    if upright.is_floor(contact.normal) {
                        Footing::Floor
                    } else {
                        Footing::Step
                    },
                )
            }
            (None, Some(steep)) => match self.around.wedge(start, upright) {
                Some(contact) => (Some(contact), Footing::Wedged),
                None => (
                    None,
                    Footing::TooSteep(steep.contact.normal.angle_between(upright.up).to_degrees()),
                ),
            },
            (None, None) => (None, Footing::NothingBelow),
        };
        self.body.is_grounded()
    }

    /// The nearest thing within `reach` below that can be stood on, and the nearest that cannot.
    fn look_below(&mut self, feet: Vec3, reach: f32) -> (Option<Below>, Option<Below>) {
        let upright = self.upright();
        let run = self.body.run;
        let step_up = if self.body.is_grounded() {
            self.feel.run.step_up
        } else {
            0.0
        };
        let treads = self.treads();
        let is_step = |contact: &Contact| {
            let low = (contact.point - feet).dot(upright.up) < step_up;
            // Running along a straight edge is not running at it, whichever way the rounding falls.
            let slack = if contact.solid.is_terrain() {
                0.0
            } else {
                1e-3 * run.length()
            };
            let toward = run.dot(contact.normal) < -slack;
            step_up > 0.0 && low && toward && treads.has_one_behind(contact)
        };
        // Of two at one height, as at a seam, the more level.
        let rank = |below: Below| below.drop - TOGETHER * below.contact.normal.dot(upright.up);
        let mut floor = None::<Below>;
        let mut steep = None::<Below>;
        for reach in [NEARBY]
            .into_iter()
            .filter(|nearby| *nearby < reach)
            .chain([reach])
        {
            for (drop, contact) in self.around.cast(feet, -upright.up, reach) {
                let below = Below { drop, contact };
                let best = if upright.is_floor(contact.normal) || is_step(&contact) {
                    &mut floor
                } else {
                    &mut steep
                };
                if best.is_none_or(|best| rank(below) < rank(best)) {
                    *best = Some(below);
                }
            }
            if floor.is_some_and(|floor| floor.drop < reach - 1e-3) {
                break;
            }
        }
        (floor, steep)
    }

    /// Lowers the body down what is too steep, as off the edge of a stair, until it meets a floor. It
    /// keeps to the surface, since a floor seen through a box or a model may be a face hidden inside.
    fn slide_down_to_floor(&mut self, start: Vec3, reach: f32) -> Option<(Vec3, Contact)> {
        let up = self.body.up;
        let parts = (2.0 * reach / self.stride()).ceil().clamp(1.0, 64.0);
        for part in 1..=parts as u32 {
            let feet = self.push_sideways(start - up * (reach * part as f32 / parts))?;
            // The edge of the next stair pushes the body out a little too far.
            let (floor, steep) = self.look_below(feet, CLING);
            let is_hidden = |floor: &Below| {
                steep.is_some_and(|steep| {
                    steep.is_object_before(Some(*floor))
                        && floor
                            .contact
                            .is_behind(&steep.contact, self.around.tolerance)
                })
            };
            if let Some(floor) = floor.filter(|floor| !is_hidden(floor)) {
                // Down to that floor's plane and no further, so that the length of a part leaves no trace.
                let normal = if self.upright().is_floor(floor.contact.normal) {
                    floor.contact.normal
                } else {
                    up
                };
                let drop = (start - feet).dot(normal) / up.dot(normal) + floor.drop;
                return Some((self.push_sideways(start - up * drop)?, floor.contact));
            }
        }
        None
    }

    fn push_sideways(&mut self, feet: Vec3) -> Option<Vec3> {
        self.around.push_out(
            feet,
            self.upright(),
            Response::Wall,
            self.stride() * 1.5,
            |_| {},
        )
    }
}

impl Below {
    /// Whether it is a box or a model, and is met before the floor.
    fn is_object_before(self, floor: Option<Self>) -> bool {
        !self.contact.solid.is_terrain()
            && floor.is_none_or(|floor| self.drop + TOGETHER < floor.drop)
    }
}
