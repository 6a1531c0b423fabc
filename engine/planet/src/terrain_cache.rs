//! Finds the terrains that are in use, so that a level, its editor and its meshes share one, and an
//! edit computes only what it changes.

use crate::shape::Shape;
use crate::terrain::Terrain;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// From the oldest.
static IN_USE: Mutex<Vec<Weak<Terrain>>> = Mutex::new(Vec::new());

/// The latest with hand work. An edit asks for it several times in a frame, and may let go in between.
static LATEST: Mutex<Option<Arc<Terrain>>> = Mutex::new(None);

impl Terrain {
    /// The same as [`Self::new`] gives, made from whatever is already known of it.
    pub fn shared(shape: &Shape, sea_level: f32) -> Arc<Self> {
        let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let mut relatives: Vec<Arc<Self>> = in_use().iter().filter_map(Weak::upgrade).collect();
        relatives.retain(|other| {
            other.shape().resolution == shape.resolution && other.shape().has_same_layers(shape)
        });
        if let Some(same) = relatives.iter().find(|other| other.is_of(shape, sea_level)) {
            return same.clone();
        }
        let terrain = Arc::new(match relatives.last() {
            Some(latest) => latest.edited(shape, sea_level),
            None => Self::new(shape, sea_level),
        });
        if shape.has_hand_work() {
            *LATEST.lock().unwrap_or_else(PoisonError::into_inner) = Some(terrain.clone());
        }
        let mut in_use = in_use();
        in_use.retain(|terrain| terrain.strong_count() > 0);
        in_use.push(Arc::downgrade(&terrain));
        terrain
    }

    pub fn is_of(&self, shape: &Shape, sea_level: f32) -> bool {
        self.sea_level() == sea_level && self.shape() == shape
    }
}
