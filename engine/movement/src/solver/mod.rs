//! The queries that a move makes of the shapes near one capsule: overlap, sweep and depenetration.

mod depenetration;
mod nearby;
mod planes;

pub(crate) use depenetration::{SlopeLimit, SteepResponse};
pub(crate) use nearby::{NearbyShapes, SweepHit};
