//! How hard a hop is searched for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// The way that a player would try first.
    Quick,
    Normal,
    Thorough,
}

impl Effort {
    /// One of three values, for each effort in order.
    pub(crate) fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }

    pub(crate) fn next(self) -> Option<Self> {
        self.pick([Some(Self::Normal), Some(Self::Thorough), None])
    }
}
