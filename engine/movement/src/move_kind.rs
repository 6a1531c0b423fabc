//! Which moves there are.

use serde::Serialize;
use strum::{EnumCount, IntoStaticStr, VariantArray};

/// Within a layer, a move takes over from those before it here, and never from those after it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    EnumCount,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum MoveKind {
    // Stances.
    Crouch,
    Slide,
    Dive,
    // Actions.
    Skid,
    Glide,
    WallSlide,
    Climb,
    WallSwim,
    LedgeGrab,
    PullUp,
    GroundPound,
    Dash,
    // Jumps.
    RunningJump,
    SecondJump,
    ThirdJump,
    Backflip,
    LongJump,
    SkidJump,
    DashJump,
    WallJump,
    Stomp,
}

impl MoveKind {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name of its table in a feel, as in `wall_jump`.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// As in "Wall jump".
    pub fn label(self) -> String {
        label_of(self.key())
    }

    pub fn layer(self) -> MoveLayer {
        if self < Self::Skid {
            MoveLayer::Stance
        } else if self < Self::RunningJump {
            MoveLayer::Action
        } else {
            MoveLayer::Jump
        }
    }
}

/// Turns `wall_jump` into "Wall jump".
pub(crate) fn label_of(key: &str) -> String {
    key[..1].to_uppercase() + &key[1..].replace('_', " ")
}

/// A body performs at most one move of each layer, so a diver can still dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveLayer {
    /// How the body holds itself. It is decided first, from the ground as the tick finds it.
    Stance,
    /// What the body does. It is decided once platforms have moved it.
    Action,
    /// Which jump a press of Jump gives, in place of the plain one. It lasts until the landing.
    Jump,
}

impl MoveLayer {
    pub(crate) fn kinds(self) -> &'static [MoveKind] {
        let first_action = MoveKind::Skid as usize;
        let first_jump = MoveKind::RunningJump as usize;
        match self {
            Self::Stance => &MoveKind::ALL[..first_action],
            Self::Action => &MoveKind::ALL[first_action..first_jump],
            Self::Jump => &MoveKind::ALL[first_jump..],
        }
    }
}
