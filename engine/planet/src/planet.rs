//! A whole planet's parameters.

use crate::radius_range::RadiusRange;
use crate::scenery::SceneryLayer;
use crate::sea_and_sky::{Atmosphere, Clouds, Rings, Sea};
use crate::shape::Shape;
use crate::terrain::Terrain;
use crate::terrain_colors::TerrainColors;
use apsis_params::{Params, ValidationError};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "planet", check = Planet::check_names)]
pub struct Planet {
    #[param(flatten)]
    pub shape: Shape,
    #[param(key = "color", label = "Colour")]
    pub colors: TerrainColors,
    pub sea: Sea,
    pub atmosphere: Atmosphere,
    pub clouds: Clouds,
    pub rings: Rings,
    /// Rocks, trees and the like. They are only seen: nothing collides with them.
    #[param(limits = 0.0..=Planet::MAX_SCENERY_LAYERS as f64)]
    pub scenery: Vec<SceneryLayer>,
}

impl Planet {
    pub const MAX_SCENERY_LAYERS: usize = 16;

    /// Checks the names by which its parts refer to each other.
    pub fn check_names(&self) -> Result<(), ValidationError> {
        self.shape.check_masks()?;
        let names: Vec<_> = self.colors.biome_names().collect();
        for (index, layer) in self.scenery.iter().enumerate() {
            if !layer.biome.is_empty() && !names.contains(&layer.biome.as_str()) {
                return Err(ValidationError {
                    key: format!("scenery.{index}.biome"),
                    message: format!(
                        "no biome is named {:?}; the names are {}",
                        layer.biome,
                        names.join(", ")
                    ),
                });
            }
        }
        Ok(())
    }

    /// The radius of the sea, or 0 if there is none.
    pub fn sea_radius(&self, terrain: &Terrain) -> f32 {
        if self.sea.level > 0.0 {
            terrain.radius_covering(self.sea.level)
        } else {
            0.0
        }
    }

    /// The radii that the colour gradients span: from the shore, or the lowest ground, to the highest.
    pub fn color_radii(&self, terrain: &Terrain) -> RadiusRange {
        let ground = terrain.height_range();
        let lowest = ground.lowest.max(self.sea_radius(terrain));
        RadiusRange {
            lowest,
            highest: ground.highest.max(lowest * 1.001),
        }
    }
}
