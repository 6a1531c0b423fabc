//! The controller's whole state for one character.

use crate::collide::{Capsule, Contact};
use crate::gravity::Gravity;
use crate::intent::Intent;
use crate::launch::{Launch, LaunchArc};
use crate::modifiers::Modifiers;
use crate::move_kind::MoveKind;
use crate::move_state::MoveState;
use crate::tangent::{parallel_transport, tangent_direction};
use glam::{Quat, Vec3};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Body {
    pub feet: Vec3,
    /// Far from the origin, the millimetres of its position that `feet` is too coarse to hold.
    pub feet_remainder: Vec3,
    pub gravity: Gravity,
    /// Against gravity.
    pub up: Vec3,
    /// From the feet to the head. It is `up`, except while turning upright under new gravity.
    pub axis: Vec3,
    /// Forward, at right angles to `axis`.
    pub heading: Vec3,
    /// The way that it runs, where the feel has a turn rate. Otherwise it runs any way at once.
    pub facing: Option<Vec3>,
    /// It has the feel's crouched height.
    pub is_crouched: bool,
    /// Radians that the aim lies above the heading.
    pub pitch: f32,
    /// The horizontal velocity that the keys steer.
    pub ground_velocity: Vec3,
    /// The horizontal velocity that a platform or a change of gravity left it with, until it lands.
    pub inherited_velocity: Vec3,
    /// Horizontal metres that the next move adds, where another body has pushed it.
    pub pending_push: Vec3,
    /// Along `up`, on top of any lift's. Zero on the ground.
    pub vertical_speed: f32,
    pub lift: Lift,
    pub platform_memory: PlatformMemory,
    /// What it stands on.
    pub ground: Option<Contact>,
    /// The wall that last pushed it back in this tick's move. A step that it climbed is no wall.
    pub wall: Option<Contact>,
    pub jump: Option<JumpState>,
    pub launch: Option<Launch>,
    pub air_jumps_used: u32,
    pub moves: MoveState,
    /// From 0 on dry ground to 1 afloat.
    pub wading: f32,
    pub modifiers: Modifiers,
    /// Ticks for which it can still jump, having run off an edge.
    pub coyote_ticks: u32,
    /// Ticks for which a press of Jump is still kept.
    pub jump_buffer_ticks: u32,
    /// Ticks until it stands upright under new gravity.
    pub reorient_ticks: u32,
    /// What it turns about, until it is half way over.
    pub roll_axis: Option<Vec3>,
}

/// The rising or sinking floor that a body has left. The body flies in that floor's frame of
/// reference, so that its jump is the same as on still ground, until it has dropped past the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Lift {
    /// The floor's speed along `up` at take-off.
    pub speed: f32,
    /// How far the body is over a floor that has gone on at that speed.
    pub clearance: f32,
}

/// The fastest that the platform underfoot has lately moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct PlatformMemory {
    pub velocity: Vec3,
    pub ticks_left: u32,
}

/// A jump, from its press to its landing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct JumpState {
    /// Ticks since the press.
    pub age: u32,
    /// Scales its pulses. A ceiling or an early release makes it 0.
    pub strength: f32,
    pub released: bool,
    /// `None` for a plain jump.
    pub kind: Option<MoveKind>,
    /// From 0 to 1: how much of that move's strength and gravity it has.
    pub weight: f32,
}

impl Body {
    /// At rest and in the air. [`crate::place_body`] makes one that has found the ground.
    pub fn new(feet: Vec3, heading: Vec3, gravity: Gravity) -> Self {
        let up = gravity.up_at(feet);
        Self {
            feet,
            feet_remainder: Vec3::ZERO,
            gravity,
            up,
            axis: up,
            heading: tangent_direction(heading, up),
            facing: None,
            is_crouched: false,
            pitch: 0.0,
            ground_velocity: Vec3::ZERO,
            inherited_velocity: Vec3::ZERO,
            pending_push: Vec3::ZERO,
            vertical_speed: 0.0,
            lift: Lift::default(),
            platform_memory: PlatformMemory::default(),
            ground: None,
            wall: None,
            jump: None,
            launch: None,
            air_jumps_used: 0,
            moves: MoveState::default(),
            wading: 0.0,
            modifiers: Modifiers::NONE,
            coyote_ticks: 0,
            jump_buffer_ticks: 0,
            reorient_ticks: 0,
            roll_axis: None,
        }
    }

    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// On the ground, or still in coyote time.
    pub fn can_jump_from_ground(&self) -> bool {
        self.is_grounded() || self.coyote_ticks > 0
    }

    /// Its stance, its action and its jump.
    pub fn active_moves(&self) -> impl Iterator<Item = MoveKind> + use<> {
        let jump = self.jump.and_then(|jump| jump.kind);
        self.moves.active().map(|active| active.kind).chain(jump)
    }

    pub fn is_performing(&self, kind: MoveKind) -> bool {
        self.active_moves().any(|active| active == kind)
    }

    /// On a moving platform, relative to it.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        let vertical = self.up * (self.vertical_speed + self.lift.speed);
        self.ground_velocity + self.inherited_velocity + vertical
    }

    #[inline]
    pub fn right(&self) -> Vec3 {
        self.heading.cross(self.axis)
    }

    /// The heading, made horizontal.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        tangent_direction(self.heading, self.up)
    }

    /// The way that it runs or, if it has no turn rate, the way that it looks. It is horizontal.
    pub fn facing(&self) -> Vec3 {
        tangent_direction(self.facing.unwrap_or(self.heading), self.up)
    }

    /// Turns a body that has a turn rate to a direction at once.
    pub(crate) fn face(&mut self, direction: Vec3) {
        if let Some(facing) = &mut self.facing {
            *facing = direction;
        }
    }

    /// Gives back what can be done only so often between landings.
    pub(crate) fn restore_air_moves(&mut self) {
        self.air_jumps_used = 0;
        self.moves.has_dashed_in_air = false;
        self.moves.jumped_off_walls = [Vec3::ZERO; 2];
    }

    /// Where the movement keys point. It is horizontal, and at most 1 long.
    pub fn wish_direction(&self, intent: Intent) -> Vec3 {
        let movement = intent.movement.clamp_length_max(1.0);
        if self.roll_axis.is_some() {
            // Its right is still on the other side from that of a body upright under this gravity.
            let wish = self.heading * movement.y + self.right() * movement.x;
            return wish.reject_from_normalized(self.up);
        }
        let forward = self.forward();
        forward * movement.y + forward.cross(self.up) * movement.x
    }

    pub fn center(&self, capsule: &Capsule) -> Vec3 {
        self.feet + self.axis * (capsule.full_height() / 2.0)
    }

    /// Radians to the right that would face it along `direction`.
    pub fn turn_toward(&self, direction: Vec3) -> f32 {
        libm::atan2f(direction.dot(self.right()), direction.dot(self.heading))
    }

    /// Turns it to the right.
    pub fn turn(&mut self, radians: f32) {
        if radians != 0.0 {
            let turned = Quat::from_axis_angle(self.axis, -radians) * self.heading;
            self.heading = tangent_direction(turned, self.axis);
        }
    }

    /// Throws it. That ends any jump or dash, and gives back the air jumps.
    pub fn start_launch(&mut self, arc: LaunchArc) {
        *self = Self {
            launch: Some(Launch {
                arc,
                age: 0,
                drift: Vec3::ZERO,
            }),
            ground: None,
            ground_velocity: Vec3::ZERO,
            inherited_velocity: Vec3::ZERO,
            vertical_speed: 0.0,
            lift: Lift::default(),
            jump: None,
            coyote_ticks: 0,
            jump_buffer_ticks: 0,
            ..*self
        };
        self.restore_air_moves();
        self.moves.action = None;
        self.moves.is_gripping = false;
        self.moves.has_spare_press = false;
    }

    /// Turns its frame and velocity with a new up, so that a planet's curve throws nobody off.
    pub(crate) fn transport_to(&mut self, up: Vec3) {
        self.ground_velocity = parallel_transport(self.ground_velocity, self.up, up);
        self.inherited_velocity = parallel_transport(self.inherited_velocity, self.up, up);
        self.up = up;
        if self.reorient_ticks == 0 {
            self.tilt_to(up);
        }
    }

    pub(crate) fn tilt_to(&mut self, axis: Vec3) {
        self.heading = tangent_direction(parallel_transport(self.heading, self.axis, axis), axis);
        if let Some(facing) = &mut self.facing {
            *facing = parallel_transport(*facing, self.axis, axis);
        }
        self.axis = axis;
    }

    /// Makes its position relative to a floating origin, for the length of one move.
    pub(crate) fn enter_local_space(&mut self, origin: Vec3) {
        self.feet = self.feet - origin + self.feet_remainder;
        self.feet_remainder = Vec3::ZERO;
        self.shift_contacts(-origin);
    }

    /// Undoes [`Self::enter_local_space`].
    pub(crate) fn leave_local_space(&mut self, origin: Vec3) {
        let local = self.feet;
        self.feet = origin + local;
        self.feet_remainder = local - (self.feet - origin);
        self.shift_contacts(origin);
    }

    fn shift_contacts(&mut self, offset: Vec3) {
        if let Some(ground) = &mut self.ground {
            ground.point += offset;
        }
        if let Some(wall) = &mut self.wall {
            wall.point += offset;
        }
        if let Some(wall) = &mut self.moves.wall {
            wall.contact.point += offset;
        }
    }
}
