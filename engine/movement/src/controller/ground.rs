//! The ground check: finding the floor under a body, and snapping down to it.

use super::state::{Controller, GROUND_SNAP, SHORT_GROUND_PROBE};
use crate::body::Lift;
use crate::collide::Contact;
use crate::move_kind::MoveKind;
use crate::move_result::GroundStatus;
use crate::move_state::LastLanding;
use crate::solver::{SteepResponse, SweepHit};
use crate::time::ticks;
use glam::Vec3;

/// Two things that are met within these metres of each other are met together.
const TIE_DISTANCE: f32 = 1e-4;
const MAX_SLIDE_SUBSTEPS: f32 = 64.0;

/// The nearest things under a body.
#[derive(Clone, Copy, Default)]
struct GroundProbe {
    /// It can be stood on.
    floor: Option<SweepHit>,
    /// It cannot.
    steep: Option<SweepHit>,
}

impl GroundProbe {
    /// The steep face, if it is on a box or a model and is met before any floor.
    fn steep_object_first(self) -> Option<SweepHit> {
        self.steep.filter(|steep| {
            !steep.contact.solid.is_terrain()
                && self
                    .floor
                    .is_none_or(|floor| steep.distance + TIE_DISTANCE < floor.distance)
        })
    }
}

/// Where a body comes to stand, and on what.
#[derive(Clone, Copy)]
struct Landing {
    feet: Vec3,
    contact: Contact,
}

impl Controller<'_> {
    pub(super) fn stay_on_ground(&mut self, max_drop: f32) {
        if !self.snap_to_ground(max_drop) {
            self.leave_ground();
            self.body.coyote_ticks = ticks(self.feel.assist.coyote_time);
        }
    }

    /// The normal of the hill that the body stands on, for slopes and slides. On a stair's edge the
    /// contact's own normal leans, so a ray asks the surface itself.
    pub(super) fn hill_normal(&self) -> Vec3 {
        let up = self.body.up;
        let is_needed = self.feel.slopes.enabled || self.body.moves.is_performing(MoveKind::Slide);
        let Some(ground) = self.body.ground.filter(|_| is_needed) else {
            return up;
        };
        let is_on_hillside =
            ground.solid.is_terrain() && self.slope_limit().is_floor(ground.normal);
        if is_on_hillside || ground.normal == up {
            return ground.normal;
        }
        let radius = self.feel.body.radius;
        let ankle = self.body.feet + up * radius;
        match self
            .world
            .probe(self.origin, ankle, -up, 3.0 * radius, self.shapes.time())
        {
            Some(hit) if self.slope_limit().is_floor(hit.normal) => hit.normal,
            _ => up,
        }
    }

    /// Ends a fall.
    pub(super) fn land(&mut self) {
        if let Some(kind) = self.body.jump.and_then(|jump| jump.kind) {
            self.feel.get_move(kind).land(self.body);
        }
        self.keep_inherited_velocity();
        let body = &mut *self.body;
        self.result.landed = Some((-body.vertical_speed).max(0.0));
        body.lift = Lift::default();
        body.vertical_speed = 0.0;
        body.inherited_velocity = Vec3::ZERO;
        body.moves.last_landing = body.jump.take().map(|jump| LastLanding {
            jump: jump.kind,
            ticks_ago: 0,
        });
        body.moves.has_spare_press = false;
        body.moves.is_gripping = false;
        body.restore_air_moves();
        body.coyote_ticks = 0;
    }

    /// Sets the body down on a floor within `max_drop` below it. Returns whether it is then grounded.
    pub(super) fn snap_to_ground(&mut self, max_drop: f32) -> bool {
        let start = self.body.feet;
        let slope = self.slope_limit();
        let probe = self.probe_ground(start, max_drop);
        if let Some(landing) = self.find_landing(probe, max_drop) {
            self.move_to(landing.feet);
            self.body.ground = Some(landing.contact);
            self.result.ground_status = if slope.is_floor(landing.contact.normal) {
                GroundStatus::Floor
            } else {
                GroundStatus::Step
            };
        } else if let Some(steep) = probe.steep {
            self.body.ground = self.shapes.wedge_contact(start, slope);
            self.result.ground_status = if self.body.is_grounded() {
                GroundStatus::Wedged
            } else {
                GroundStatus::TooSteep(steep.contact.normal.angle_between(slope.up).to_degrees())
            };
        } else {
            self.body.ground = None;
            self.result.ground_status = GroundStatus::NothingBelow;
        }
        self.body.is_grounded()
    }

    fn find_landing(&mut self, probe: GroundProbe, max_drop: f32) -> Option<Landing> {
        let start = self.body.feet;
        if probe.steep_object_first().is_some() {
            return self.slide_down_to_floor(start, max_drop);
        }
        let floor = probe.floor?;
        let mut feet = start - self.body.up * floor.distance;
        if probe
            .steep
            .is_some_and(|steep| steep.distance < floor.distance)
        {
            feet = self.push_sideways(feet)?;
        }
        Some(Landing {
            feet,
            contact: floor.contact,
        })
    }

    /// Sweeps the capsule down by up to `max_drop`.
    fn probe_ground(&mut self, feet: Vec3, max_drop: f32) -> GroundProbe {
        let mut probe = GroundProbe::default();
        if SHORT_GROUND_PROBE < max_drop {
            self.sweep_down(feet, SHORT_GROUND_PROBE, &mut probe);
            if probe
                .floor
                .is_some_and(|floor| floor.distance < SHORT_GROUND_PROBE - 1e-3)
            {
                return probe;
            }
        }
        self.sweep_down(feet, max_drop, &mut probe);
        probe
    }

    fn sweep_down(&mut self, feet: Vec3, max_drop: f32, probe: &mut GroundProbe) {
        let slope = self.slope_limit();
        let velocity = self.body.ground_velocity;
        let step_up = if self.body.is_grounded() {
            self.feel.run.step_up
        } else {
            0.0
        };
        let treads = self.tread_probe();
        let is_step = |contact: &Contact| {
            let is_low = (contact.point - feet).dot(slope.up) < step_up;
            // Running along a straight edge is not running at it, whichever way the rounding falls.
            let slack = if contact.solid.is_terrain() {
                0.0
            } else {
                1e-3 * velocity.length()
            };
            let is_run_at = velocity.dot(contact.normal) < -slack;
            step_up > 0.0 && is_low && is_run_at && treads.has_tread_behind(contact)
        };
        // Of two at one height, as at a seam, the more level wins.
        let rank = |hit: SweepHit| hit.distance - TIE_DISTANCE * hit.contact.normal.dot(slope.up);
        for hit in self.shapes.sweep(feet, -slope.up, max_drop) {
            let can_stand = slope.is_floor(hit.contact.normal) || is_step(&hit.contact);
            let nearest = if can_stand {
                &mut probe.floor
            } else {
                &mut probe.steep
            };
            if nearest.is_none_or(|nearest| rank(hit) < rank(nearest)) {
                *nearest = Some(hit);
            }
        }
    }

    /// Lowers the body down what is too steep, as off the edge of a stair, until it meets a floor. It
    /// keeps to the surface, since a floor seen through a box or a model may be a face hidden inside.
    fn slide_down_to_floor(&mut self, start: Vec3, max_drop: f32) -> Option<Landing> {
        let up = self.body.up;
        let substeps = (2.0 * max_drop / self.substep())
            .ceil()
            .clamp(1.0, MAX_SLIDE_SUBSTEPS);
        for substep in 1..=substeps as u32 {
            let feet = self.push_sideways(start - up * (max_drop * substep as f32 / substeps))?;
            // The edge of the next stair pushes the body out a little too far.
            let probe = self.probe_ground(feet, GROUND_SNAP);
            let Some(floor) = probe.floor else { continue };
            let is_hidden = probe.steep_object_first().is_some_and(|steep| {
                floor
                    .contact
                    .is_behind(&steep.contact, self.shapes.tolerance)
            });
            if is_hidden {
                continue;
            }
            // Down to that floor's plane and no further, so that the length of a substep leaves no trace.
            let normal = if self.slope_limit().is_floor(floor.contact.normal) {
                floor.contact.normal
            } else {
                up
            };
            let drop = (start - feet).dot(normal) / up.dot(normal) + floor.distance;
            return Some(Landing {
                feet: self.push_sideways(start - up * drop)?,
                contact: floor.contact,
            });
        }
        None
    }

    fn push_sideways(&mut self, feet: Vec3) -> Option<Vec3> {
        self.depenetrate(feet, SteepResponse::Wall, self.max_push())
    }
}
