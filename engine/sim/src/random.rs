//! The names of the random streams that a tick draws from.

/// What an actor draws random numbers for. Each purpose has a stream of its own, so that one more
/// draw never changes another. The values go into the seeds, so recordings depend on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RandomStream {
    /// The scatter of a volley, and where each shot first drips.
    Volley = 0,
    /// The side on which a minion appears.
    MinionDirection = 1,
    /// The places that a turf player considers going to.
    BotDestination = 2,
}
