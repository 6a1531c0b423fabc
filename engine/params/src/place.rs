//! Places on a globe, one at a time or as a line.

use std::fmt::{Display, Formatter, Result};
use std::ops::Deref;
use std::sync::Arc;

/// In degrees. A file writes it as `[latitude, longitude]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub latitude: f32,
    pub longitude: f32,
}

impl Place {
    pub const MAX_LATITUDE: f32 = 90.0;
    /// A whole turn, so that longitudes may be counted from -180 or from 0.
    pub const MAX_LONGITUDE: f32 = 360.0;

    pub const fn new(latitude: f32, longitude: f32) -> Self {
        Self {
            latitude,
            longitude,
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{:?}", [self.latitude, self.longitude])
    }
}

/// The points of a line. Copies share them.
#[derive(Clone, Debug, Default)]
pub struct Places(Arc<[Place]>);

impl Places {
    pub fn push(&mut self, place: Place) {
        *self = self.iter().copied().chain([place]).collect();
    }

    pub fn as_mut_slice(&mut self) -> &mut [Place] {
        Arc::make_mut(&mut self.0)
    }
}

impl Deref for Places {
    type Target = [Place];

    fn deref(&self) -> &[Place] {
        &self.0
    }
}

impl FromIterator<Place> for Places {
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> Self {
        Self(places.into_iter().collect())
    }
}

impl PartialEq for Places {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Display for Places {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let places: Vec<String> = self.iter().map(Place::to_string).collect();
        write!(f, "[{}]", places.join(", "))
    }
}
