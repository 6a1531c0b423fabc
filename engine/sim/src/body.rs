//! Where a body is, how it is moving, and the frame that it carries along.

use crate::{Capsule, Contact};
use glam::{Quat, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub feet: Vec3,
    /// Far from the origin, the millimetres of its position that `feet` is too coarse to hold.
    pub remainder: Vec3,
    /// Against gravity.
    pub up: Vec3,
    /// From the feet to the head. It is `up`, except while turning upright on a new planet.
    pub axis: Vec3,
    /// Forward, at right angles to `axis`.
    pub heading: Vec3,
    pub pitch: f32,
    /// The velocity across the ground that the keys steer.
    pub run: Vec3,
    /// The velocity across the ground that a platform or another planet left it with, until it lands.
    pub drift: Vec3,
    /// Metres across the ground that the next move adds, where another body has pushed it.
    pub shove: Vec3,
    /// Along `up`, on top of any lift's. Zero on the ground.
    pub speed: f32,
    pub lift: Lift,
    pub ground: Option<Contact>,
    pub jump: Option<Jumping>,
    pub air_jumps_used: u32,
    /// The planet that pulls it.
    pub planet: Option<usize>,
    /// From 0 on dry ground to 1 afloat.
    pub wading: f32,
    /// What the ground and the game do to its running. Whoever moves it sets these.
    pub modifiers: Modifiers,
    // Ticks left of each.
    pub coyote: u32,
    pub buffer: u32,
    pub dashing: u32,
    pub dash_wait: u32,
    pub righting: u32,
}

/// Factors on the feel. Paint, diving, frost and power-ups all fold into one of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Modifiers {
    pub speed: f32,
    pub dash: f32,
    /// On the ground, of both acceleration and friction.
    pub grip: f32,
}

impl Modifiers {
    pub const NONE: Self = Self {
        speed: 1.0,
        dash: 1.0,
        grip: 1.0,
    };
}

/// The rising or sinking floor that a body has left. The body flies in that floor's frame of reference,
/// so that its jump is the same as on still ground, until it has dropped past the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lift {
    /// The floor's speed along `up` at take-off.
    pub speed: f32,
    /// How far the body is over a floor that has gone on at that speed.
    pub clearance: f32,
}

/// A jump, from its press to its landing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jumping {
    /// Ticks since the press.
    pub age: u32,
    /// Scales its pulses. A ceiling or an early release makes it 0.
    pub strength: f32,
    pub released: bool,
}

impl Body {
    /// At rest and in the air. [`crate::Level::place`] makes one that has found its footing.
    pub(crate) fn new(feet: Vec3, up: Vec3, heading: Vec3, planet: Option<usize>) -> Self {
        Self {
            feet,
            remainder: Vec3::ZERO,
            up,
            axis: up,
            heading: across(heading, up),
            pitch: 0.0,
            run: Vec3::ZERO,
            drift: Vec3::ZERO,
            shove: Vec3::ZERO,
            speed: 0.0,
            lift: Lift::default(),
            ground: None,
            jump: None,
            air_jumps_used: 0,
            planet,
            wading: 0.0,
            modifiers: Modifiers::NONE,
            coyote: 0,
            buffer: 0,
            dashing: 0,
            dash_wait: 0,
            righting: 0,
        }
    }

    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// On a moving platform, relative to it.
    pub fn velocity(&self) -> Vec3 {
        self.run + self.drift + self.up * (self.speed + self.lift.speed)
    }

    pub fn right(&self) -> Vec3 {
        self.heading.cross(self.axis)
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
            self.heading = across(
                Quat::from_axis_angle(self.axis, -radians) * self.heading,
                self.axis,
            );
        }
    }

    /// Carries its frame and velocity round a planet to a new up, so that the curve throws nobody off.
    pub(crate) fn carry_to(&mut self, up: Vec3) {
        self.run = carry(self.run, self.up, up);
        self.drift = carry(self.drift, self.up, up);
        self.up = up;
        if self.righting == 0 {
            self.tilt_to(up);
        }
    }

    /// Makes its position relative to a floating origin, for the length of one move.
    pub(crate) fn enter_local_space(&mut self, origin: Vec3) {
        self.feet = self.feet - origin + std::mem::take(&mut self.remainder);
        if let Some(ground) = &mut self.ground {
            ground.point -= origin;
        }
    }

    /// Undoes [`Self::enter_local_space`].
    pub(crate) fn leave_local_space(&mut self, origin: Vec3) {
        let local = self.feet;
        self.feet = origin + local;
        self.remainder = local - (self.feet - origin);
        if let Some(ground) = &mut self.ground {
            ground.point += origin;
        }
    }

    /// On the ground, or still in coyote time.
    pub(crate) fn has_footing(&self) -> bool {
        self.is_grounded() || self.coyote > 0
    }

    pub(crate) fn tilt_to(&mut self, axis: Vec3) {
        self.heading = across(carry(self.heading, self.axis, axis), axis);
        self.axis = axis;
    }
}

/// Turns a vector that lies across `from` by the shortest rotation to `to`. Unlike a quaternion
/// between the two, this stays exact for the tiny angles of one tick.
pub(crate) fn carry(vector: Vec3, from: Vec3, to: Vec3) -> Vec3 {
    let closeness = 1.0 + from.dot(to);
    let turned = if closeness < 1e-4 {
        vector
    } else {
        vector - (from + to) * (vector.dot(to) / closeness)
    };
    turned.reject_from_normalized(to)
}

/// The unit vector across `up` that is nearest to `direction`.
pub(crate) fn across(direction: Vec3, up: Vec3) -> Vec3 {
    let flat = direction.reject_from_normalized(up);
    if flat.length_squared() > 1e-10 {
        flat.normalize()
    } else {
        up.any_orthonormal_vector()
    }
}
