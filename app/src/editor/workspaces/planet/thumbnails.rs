//! How a planet is shown in a thumbnail.

use crate::base::builtin;
use crate::session::ThumbnailSubject;
use apsis_planet::{Planet, Shape, Terrain};
use apsis_present::PlanetRenderData;
use apsis_scene::{Look, Quality, Scene};
use glam::UVec2;
use std::sync::Arc;

const MAX_TERRAIN_RESOLUTION: u32 = 65;

impl ThumbnailSubject for Planet {
    const SIZE: UVec2 = UVec2::splat(160);
    /// It has no shadows and no sky, so their textures can be tiny.
    const QUALITY: Quality = Quality {
        shadow_size: 16,
        sky_size: 8,
        cell_pixels: 1.0,
        ..Quality::LOW
    };

    fn scene(&self) -> Option<Scene> {
        let shape = Shape {
            resolution: self.shape.resolution.min(MAX_TERRAIN_RESOLUTION),
            ..self.shape.clone()
        };
        let terrain = Arc::new(Terrain::new(&shape, self.sea.level));
        let bare = Planet {
            scenery: Vec::new(),
            ..self.clone()
        };
        Some(PlanetRenderData::build(&bare, terrain)?.thumbnail_scene(self, &plain_look()))
    }
}

fn plain_look() -> Look {
    let mut look: Look = builtin::part("deep-space").unwrap_or_default();
    look.shadow.on = false;
    look.sun.on = false;
    look.sky.stars = 0.0;
    look.sky.nebula = 0.0;
    look.tone.vignette = 0.0;
    look
}
