//! Which moves there are, and which of them a body is performing.

use serde::Serialize;
use strum::{EnumCount, VariantArray};

/// Where two could start on one tick, the later one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumCount, VariantArray)]
pub enum MoveKind {
    Dive,
    Dash,
}

impl MoveKind {
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// A body performs at most one move of each layer, so a diver can still dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveLayer {
    /// How the body holds itself. It is decided first, from the ground as the tick finds it.
    Stance,
    /// What the body does. It is decided once platforms have moved it.
    Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ActiveMove {
    pub kind: MoveKind,
    /// Counts down to 0 from the duration that the move started with.
    pub ticks_left: u32,
}

/// With no stance and no action, a body runs on the ground and jumps or falls off it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MoveState {
    pub stance: Option<ActiveMove>,
    pub action: Option<ActiveMove>,
    /// For each move, the ticks until it can start again.
    cooldowns: [u32; MoveKind::COUNT],
}

impl MoveState {
    pub fn active(&self) -> impl Iterator<Item = ActiveMove> + use<> {
        [self.stance, self.action].into_iter().flatten()
    }

    #[inline]
    pub fn is_performing(&self, kind: MoveKind) -> bool {
        self.active().any(|active| active.kind == kind)
    }

    /// Whether a move's cooldown is over.
    pub fn is_ready(&self, kind: MoveKind) -> bool {
        self.cooldowns[kind as usize] == 0
    }

    /// Ticks until the move can start again.
    pub fn cooldown(&self, kind: MoveKind) -> u32 {
        self.cooldowns[kind as usize]
    }

    pub(crate) fn cooldown_mut(&mut self, kind: MoveKind) -> &mut u32 {
        &mut self.cooldowns[kind as usize]
    }

    pub(crate) fn layer_mut(&mut self, layer: MoveLayer) -> &mut Option<ActiveMove> {
        match layer {
            MoveLayer::Stance => &mut self.stance,
            MoveLayer::Action => &mut self.action,
        }
    }
}
