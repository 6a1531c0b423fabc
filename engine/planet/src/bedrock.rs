//! The ground before erosion, and the weathering of it, which is worked out once on first use.

use crate::layered_ground::LayeredGround;
use crate::samples::Samples;
use crate::sculpt::{Feature, Stack};
use crate::shape::Shape;
use crate::weathering::{Weathered, WeatheringRecipe};
use glam::Vec3;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How many weatherings are kept after their terrains have gone, for an undo or a restart.
const KEPT_WEATHERINGS: usize = 6;

static RECENT: Mutex<Vec<Arc<Weathering>>> = Mutex::new(Vec::new());

/// The noise layers, with the hand work that lies under the erosion.
#[derive(Debug)]
pub(crate) struct Bedrock {
    pub layers: Arc<LayeredGround>,
    pub stack: Stack,
}

impl Bedrock {
    pub fn sample(&self, directions: Vec<Vec3>) -> Samples {
        let mut samples = self.layers.sample(directions);
        self.stack.apply(&mut samples);
        samples
    }
}

#[derive(Debug)]
pub(crate) struct Weathering {
    pub bedrock: Arc<Bedrock>,
    /// The shape that the bedrock's layers are from.
    shape: Shape,
    recipe: WeatheringRecipe,
    result: OnceLock<Weathered>,
}

impl Weathering {
    /// `likely` is one that may be the same.
    pub fn shared(
        shape: &Shape,
        sea_radius: f32,
        bedrock: &Arc<Bedrock>,
        likely: Option<&Arc<Self>>,
    ) -> Arc<Self> {
        let recipe = WeatheringRecipe::new(shape, sea_radius);
        let is_same = |other: &&Arc<Self>| {
            let sources = bedrock.stack.features().map(Feature::source);
            other.recipe == recipe
                && other.shape.has_same_layers(shape)
                && other
                    .bedrock
                    .stack
                    .features()
                    .map(Feature::source)
                    .eq(sources)
        };
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(same) = likely.into_iter().chain(recent.iter()).find(is_same) {
            return same.clone();
        }
        let weathering = Arc::new(Self {
            bedrock: bedrock.clone(),
            shape: shape.clone(),
            recipe,
            result: OnceLock::new(),
        });
        recent.retain(|other| other.is_ready() || Arc::strong_count(other) > 1);
        recent.insert(0, weathering.clone());
        recent.truncate(KEPT_WEATHERINGS);
        weathering
    }

    pub fn is_ready(&self) -> bool {
        self.result.get().is_some()
    }

    pub fn result(&self) -> &Weathered {
        self.result.get_or_init(|| {
            Weathered::new(&self.recipe, &|directions| self.bedrock.sample(directions))
        })
    }
}
