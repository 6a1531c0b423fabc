//! How well a turf player plays at each difficulty.

use apsis_level::Difficulty;

pub(super) struct TurfSkill {
    /// The largest horizontal error of its aim, in radians.
    pub aim_error: f32,
    /// How far it aims ahead of a running target. 1 would hit.
    pub lead: f32,
    /// The range at which it picks a fight, as a fraction of its character's sight.
    pub engage_range: f32,
    /// How many places it compares for its next destination.
    pub destination_candidates: usize,
    /// Radians a tick.
    pub turn_rate: f32,
    pub retreats_when_hurt: bool,
    pub jumps_in_fights: bool,
}

impl TurfSkill {
    pub fn of(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self {
                aim_error: 0.2,
                lead: 0.0,
                engage_range: 0.55,
                destination_candidates: 3,
                turn_rate: 0.07,
                retreats_when_hurt: false,
                jumps_in_fights: false,
            },
            Difficulty::Normal => Self {
                aim_error: 0.1,
                lead: 0.4,
                engage_range: 0.75,
                destination_candidates: 8,
                turn_rate: 0.11,
                retreats_when_hurt: true,
                jumps_in_fights: true,
            },
            Difficulty::Hard => Self {
                aim_error: 0.035,
                lead: 0.8,
                engage_range: 0.9,
                destination_candidates: 14,
                turn_rate: 0.16,
                retreats_when_hurt: true,
                jumps_in_fights: true,
            },
        }
    }
}
