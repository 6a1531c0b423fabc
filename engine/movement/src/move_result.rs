//! What happened to a body in one tick.

use crate::move_kind::MoveKind;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveResult {
    pub jumped: bool,
    pub air_jumped: bool,
    pub started_stance: Option<MoveKind>,
    pub started_action: Option<MoveKind>,
    /// The special jump that `jumped` was, if it was one.
    pub started_jump: Option<MoveKind>,
    /// For each layer, a move that was asked for and did not start.
    pub refusals: [Option<MoveRefusal>; 3],
    /// The speed that this tick's jump pulse added.
    pub pulse: f32,
    /// The speed at which it met the ground, if it landed.
    pub landed: Option<f32>,
    pub hit_ceiling: bool,
    /// Its feet entered water.
    pub splashed: bool,
    /// A platform left it no room.
    pub crushed: bool,
    pub jump_refusal: Option<JumpRefusal>,
    pub ground_status: GroundStatus,
}

impl MoveResult {
    pub fn took_off(&self) -> bool {
        self.jumped || self.air_jumped
    }

    pub fn started(&self, kind: MoveKind) -> bool {
        [self.started_stance, self.started_action, self.started_jump].contains(&Some(kind))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveRefusal {
    pub kind: MoveKind,
    /// In words that follow "did not start:".
    pub reason: &'static str,
}

/// Why a body is or is not on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum GroundStatus {
    Floor,
    /// Part of the way up a ledge no higher than the step-up.
    Step,
    /// Held between faces that are each too steep.
    Wedged,
    Rising,
    /// Touching ground of this slope, in degrees.
    TooSteep(f32),
    #[default]
    NothingBelow,
}

/// Why a press did not start a jump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JumpRefusal {
    /// Pressed in the air, and kept in case it lands in time.
    Buffered,
    /// Pressed in the air, with no buffer to keep it.
    InAir,
    /// An earlier press ran out before it landed.
    Expired,
}
