//! A set of moves: those that a run made, or that one may make.

use apsis_movement::{Feel, MoveKind, MoveLayer, MoveResult};

/// What is not a [`MoveKind`], by its name for the user. Each has the bit after the one before.
const OTHER_MOVES: [&str; 5] = ["air jump", "air strafe", "spring", "teleporter", "respawn"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct MoveSet(u64);

impl MoveSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    pub const AIR_JUMP: Self = Self(1);
    pub const AIR_STRAFE: Self = Self(1 << 1);
    pub const SPRING: Self = Self(1 << 2);
    pub const TELEPORTER: Self = Self(1 << 3);
    pub const RESPAWN: Self = Self(1 << 4);

    pub fn of(kind: MoveKind) -> Self {
        Self(1 << (OTHER_MOVES.len() + kind as usize))
    }

    /// Those that started in one tick.
    pub(crate) fn started_in(result: &MoveResult) -> Self {
        let mut started = if result.air_jumped {
            Self::AIR_JUMP
        } else {
            Self::NONE
        };
        for kind in [
            result.started_stance,
            result.started_action,
            result.started_jump,
        ]
        .into_iter()
        .flatten()
        {
            started = started.with(Self::of(kind));
        }
        started
    }

    /// Those that happen along the way and get a body no further: a brake, or a part of another move.
    pub(crate) fn incidental(feel: &Feel) -> Self {
        let routines = feel.routines();
        let mut incidental = Self::of(MoveKind::WallSlide).with(Self::of(MoveKind::Skid));
        for &kind in MoveKind::ALL {
            if !routines.iter().any(|routine| routine.kind == Some(kind)) {
                incidental = incidental.with(Self::of(kind));
            }
        }
        incidental
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn contains(self, other: Self) -> bool {
        other.without(self) == Self::NONE
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    fn kinds(self) -> impl Iterator<Item = MoveKind> + Clone {
        MoveKind::ALL
            .iter()
            .copied()
            .filter(move |kind| self.contains(Self::of(*kind)))
    }

    /// For the user, as in "long jump". The crouch that a jump starts from is left out.
    pub fn names(self, feel: &Feel) -> Vec<String> {
        let is_stance = |kind: MoveKind| kind.layer() == MoveLayer::Stance;
        let has_crouched_jump = self
            .kinds()
            .any(|kind| !is_stance(kind) && feel.requirement_of(kind).is_some_and(is_stance));
        let mut names = Vec::new();
        for (bit, name) in OTHER_MOVES.into_iter().enumerate() {
            if self.contains(Self(1 << bit)) {
                names.push(name.to_owned());
            }
        }
        for kind in self
            .kinds()
            .filter(|kind| !(has_crouched_jump && is_stance(*kind)))
        {
            names.push(kind.label().to_lowercase());
        }
        names
    }
}
