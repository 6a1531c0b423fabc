//! A key pose: every joint of a figure, as a move holds it.

use glam::{FloatExt, Vec3};

/// Angles are in radians, and each is 0 in a figure that stands straight with its arms down.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KeyPose {
    /// The whole body, about its centre: tipped forward, tipped to its right, and turned to its right.
    pub pitch: f32,
    pub roll: f32,
    pub yaw: f32,
    /// Moves the whole body right, up and back, in its own heights.
    pub shift: Vec3,
    /// Forward at the waist.
    pub bend: f32,
    /// Up at the neck.
    pub head: f32,
    /// Left, then right.
    pub arms: [Arm; 2],
    pub legs: [Leg; 2],
    /// At 1 the body is moved so that its lowest point is on the ground.
    pub planted: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arm {
    /// Forward and up, after the spread.
    pub swing: f32,
    /// Out to the side.
    pub spread: f32,
    /// The share by which it is longer than modelled. The astronaut's arms barely clear its helmet.
    pub stretch: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leg {
    /// Forward and up, after the spread.
    pub hip: f32,
    /// Out to the side.
    pub spread: f32,
    pub knee: f32,
}

pub(super) const fn arm(swing: f32, spread: f32, stretch: f32) -> Arm {
    Arm {
        swing,
        spread,
        stretch,
    }
}

pub(super) const fn leg(hip: f32, spread: f32, knee: f32) -> Leg {
    Leg { hip, spread, knee }
}

impl KeyPose {
    pub const STRAIGHT: Self = Self {
        pitch: 0.0,
        roll: 0.0,
        yaw: 0.0,
        shift: Vec3::ZERO,
        bend: 0.0,
        head: 0.0,
        arms: [arm(0.0, 0.0, 0.0); 2],
        legs: [leg(0.0, 0.0, 0.0); 2],
        planted: 0.0,
    };

    pub fn lerp(&self, to: &Self, weight: f32) -> Self {
        Self {
            pitch: self.pitch.lerp(to.pitch, weight),
            roll: self.roll.lerp(to.roll, weight),
            yaw: self.yaw.lerp(to.yaw, weight),
            shift: self.shift.lerp(to.shift, weight),
            bend: self.bend.lerp(to.bend, weight),
            head: self.head.lerp(to.head, weight),
            arms: [0, 1].map(|side| self.arms[side].lerp(to.arms[side], weight)),
            legs: [0, 1].map(|side| self.legs[side].lerp(to.legs[side], weight)),
            planted: self.planted.lerp(to.planted, weight),
        }
    }
}

impl Arm {
    pub fn lerp(self, to: Self, weight: f32) -> Self {
        Self {
            swing: self.swing.lerp(to.swing, weight),
            spread: self.spread.lerp(to.spread, weight),
            stretch: self.stretch.lerp(to.stretch, weight),
        }
    }
}

impl Leg {
    fn lerp(self, to: Self, weight: f32) -> Self {
        Self {
            hip: self.hip.lerp(to.hip, weight),
            spread: self.spread.lerp(to.spread, weight),
            knee: self.knee.lerp(to.knee, weight),
        }
    }
}
