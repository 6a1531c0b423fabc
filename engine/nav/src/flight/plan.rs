//! What a flight is to do: its maneuver, its aim, and how it steers there.

use crate::anchored_point::AnchoredPoint;
use crate::maneuver::Maneuver;
use crate::move_set::MoveSet;
use apsis_movement::Buttons;
use glam::Vec3;

/// A hold of the jump button that never ends.
pub(crate) const FULL_HOLD: u32 = u32::MAX;

/// How the horizontal distance is spread over the time in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AirSteering {
    /// Arrives just as it lands.
    Even,
    /// Gets over the target as soon as it can, and stays there.
    Rush,
    /// Never eases off.
    Full,
}

/// A point to make for first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Via {
    /// Until it is as high, so as not to come up underneath.
    Over(AnchoredPoint),
    /// Until it is as low, so as to clear the floor that it left.
    Under(AnchoredPoint),
    /// Until it touches a wall.
    Wall(AnchoredPoint),
    /// Until it has passed it, so as to go round an obstacle.
    Round(AnchoredPoint),
}

/// What it does after kicking off a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AfterKick {
    /// Crosses to the wall opposite, as in a shaft.
    Cross,
    Home,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FlightPlan<'a> {
    pub maneuver: &'a Maneuver,
    /// Where the feet are to be.
    pub aim: AnchoredPoint,
    /// About how many ticks it takes to get there.
    pub air_ticks: u32,
    /// The ticks for which each jump is held. With 0 it runs off the edge, or is in the air already.
    pub hold_ticks: u32,
    pub steering: AirSteering,
    pub via: Option<Via>,
    /// The press that kicks off a wall.
    pub kick: Option<(Buttons, AfterKick)>,
    /// It fails on making any other move.
    pub allowed: MoveSet,
    /// It is given up on falling these metres below the aim with no press left.
    pub give_up_depth: f32,
}

/// Lengthens the way at one plane, as if all beyond that were `metres` further off, by holding the body
/// there. With negative metres it skips ahead. Such a flight measures a margin, and proves nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub point: Vec3,
    pub direction: Vec3,
    pub metres: f32,
    /// The plane is over the target, so a body that is no higher than that has fallen short.
    pub is_over_target: bool,
}
