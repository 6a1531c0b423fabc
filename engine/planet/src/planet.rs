//! A whole planet's parameters.

use crate::radius_range::RadiusRange;
use crate::scenery::SceneryLayer;
use crate::sea_and_sky::{Atmosphere, Clouds, Ice, Rings, Sea};
use crate::shape::Shape;
use crate::storm::Storm;
use crate::terrain::Terrain;
use crate::terrain_colors::TerrainColors;
use apsis_params::{Params, ValidationError};
use std::sync::Arc;

/// If the layers rise less than this share of the radius over the shore, the gradients of a planet
/// with hand work span the second share instead.
const LEAST_RELIEF: f32 = 0.02;
const HAND_MADE_RELIEF: f32 = 0.2;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "planet", check = Planet::check_names, unused = Planet::unused)]
pub struct Planet {
    #[param(flatten)]
    pub shape: Shape,
    #[param(key = "color", label = "Colour")]
    pub colors: TerrainColors,
    pub sea: Sea,
    pub ice: Ice,
    pub storm: Storm,
    pub atmosphere: Atmosphere,
    pub clouds: Clouds,
    pub rings: Rings,
    /// Rocks, trees and the like.
    #[param(limits = 0.0..=Planet::MAX_SCENERY_LAYERS as f64)]
    pub scenery: Vec<SceneryLayer>,
}

impl Planet {
    pub const MAX_SCENERY_LAYERS: usize = 16;

    /// Checks the names by which its parts refer to each other.
    pub fn check_names(&self) -> Result<(), ValidationError> {
        self.shape.check_masks()?;
        for (index, layer) in self.scenery.iter().enumerate() {
            let key = || format!("scenery.{index}.biome");
            check_name("biome", &layer.biome, self.colors.biome_names(), key)?;
        }
        for (index, stroke) in self.shape.strokes.iter().enumerate() {
            let key = || format!("stroke.{index}.biome");
            check_name("biome", &stroke.biome, self.colors.biome_names(), key)?;
            let key = || format!("stroke.{index}.scenery");
            check_name(
                "scenery",
                &stroke.scenery,
                self.scenery.iter().map(SceneryLayer::name_or_kind),
                key,
            )?;
        }
        Ok(())
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        let can_freeze = self.shape.climate.on && self.sea.level > 0.0;
        (key.starts_with("ice.") && !can_freeze).then_some("ice needs a sea and a climate")
    }

    pub fn terrain(&self) -> Arc<Terrain> {
        Terrain::shared(&self.shape, self.sea.level)
    }

    /// The path of every file that it names. Some may be empty.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let height_maps = self.shape.layers.iter_mut().map(|layer| &mut layer.path);
        height_maps.chain(self.scenery.iter_mut().map(|layer| &mut layer.path))
    }

    /// The radii that the colour gradients span: from the shore, or the lowest ground, to the highest
    /// that the layers make. So hand work in one place never recolours another.
    pub fn color_radii(&self, terrain: &Terrain) -> RadiusRange {
        let ground = terrain.layers_height_range();
        let lowest = ground.lowest.max(terrain.sea_radius());
        let mut highest = ground.highest.max(lowest * 1.001);
        if self.colors.height > 0.0 {
            highest = lowest + self.colors.height;
        } else if self.shape.has_hand_work() && highest < lowest * (1.0 + LEAST_RELIEF) {
            highest = lowest * (1.0 + HAND_MADE_RELIEF);
        }
        RadiusRange { lowest, highest }
    }
}

/// An empty name refers to nothing, and is always right.
fn check_name<'a>(
    noun: &str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
    key: impl Fn() -> String,
) -> Result<(), ValidationError> {
    if name.is_empty() || names.clone().any(|other| other == name) {
        return Ok(());
    }
    let names: Vec<_> = names.collect();
    let choices = if names.is_empty() {
        "there is none".to_owned()
    } else {
        format!("the names are {}", names.join(", "))
    };
    Err(ValidationError {
        key: key(),
        message: format!("no {noun} is named {name:?}; {choices}"),
    })
}
