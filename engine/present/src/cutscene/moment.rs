//! The kinds of staged moment.

use apsis_sim::Staging;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Crash,
    Flight,
    Entrance,
    Death,
    Fleet,
    /// Of a course. It alone lets the game tick on.
    Finish,
}

impl Moment {
    pub const ALL: [Self; 6] = [
        Self::Crash,
        Self::Flight,
        Self::Entrance,
        Self::Death,
        Self::Fleet,
        Self::Finish,
    ];

    /// But for the finish, it is also the key of its length in `[staging]`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Flight => "flight",
            Self::Entrance => "entrance",
            Self::Death => "death",
            Self::Fleet => "fleet",
            Self::Finish => "finish",
        }
    }

    /// The seconds that its script is written for.
    pub const fn natural_length(self) -> f32 {
        match self {
            Self::Crash => 12.0,
            Self::Flight => 9.0,
            Self::Entrance | Self::Death => 7.0,
            Self::Fleet => 11.0,
            Self::Finish => 1.4,
        }
    }

    /// In seconds. It is 0 if the level does not stage it.
    pub fn length(self, staging: &Staging) -> f32 {
        match self {
            Self::Crash => staging.crash,
            Self::Flight => staging.flight,
            Self::Entrance => staging.entrance,
            Self::Death => staging.death,
            Self::Fleet => staging.fleet,
            Self::Finish => self.natural_length(),
        }
    }
}
