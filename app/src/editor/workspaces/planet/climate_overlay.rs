//! Colours a planet by its temperature or its moisture.

use crate::base::job::Job;
use apsis_planet::LocalClimate;
use apsis_present::PlanetRenderData;
use apsis_scene::TerrainMesh;
use egui::Color32;
use std::sync::Arc;

/// In °C, at the ends of the scale.
const COLDEST: f32 = -20.0;
const WARMEST: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
pub enum ClimateScale {
    Temperature,
    Moisture,
}

impl ClimateScale {
    /// From 0 to 1 along the scale.
    fn position(self) -> fn(LocalClimate) -> f32 {
        match self {
            Self::Temperature => |climate| (climate.temperature - COLDEST) / (WARMEST - COLDEST),
            Self::Moisture => |climate| climate.moisture,
        }
    }

    /// The colours of its steps, from the least.
    pub fn colors(self) -> [Color32; 9] {
        let steps: [u32; 9] = match self {
            Self::Temperature => [
                0x4838a8, 0x3c6cdc, 0x6cb8f0, 0xc4ece8, 0x9cdc7c, 0xf4e060, 0xf8a040, 0xe8582c,
                0xa81c30,
            ],
            Self::Moisture => [
                0x9c5c28, 0xc88c40, 0xe8c470, 0xe4e494, 0xa8dc88, 0x5cc490, 0x2ca0a4, 0x2074b4,
                0x24449c,
            ],
        };
        steps.map(|hex| Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8))
    }

    /// The value at every other step, with its colour.
    pub fn legend(self) -> Vec<(String, Color32)> {
        let colors = self.colors();
        let entry = |(step, color): (usize, Color32)| {
            let share = step as f32 / (colors.len() - 1) as f32;
            let value = match self {
                Self::Temperature => format!("{:.0} °C", COLDEST + share * (WARMEST - COLDEST)),
                Self::Moisture => share.to_string(),
            };
            (value, color)
        };
        colors
            .into_iter()
            .enumerate()
            .step_by(2)
            .map(entry)
            .collect()
    }
}

/// Follows the planet's mesh in the background.
#[derive(Default)]
pub struct ClimateMap {
    pub mesh: Option<Arc<TerrainMesh>>,
    /// What the latest job was given.
    source: Option<(Arc<TerrainMesh>, ClimateScale)>,
    job: Option<Job<TerrainMesh>>,
}

impl ClimateMap {
    pub fn update(&mut self, ctx: &egui::Context, drawn: &PlanetRenderData, scale: ClimateScale) {
        if let Some(job) = &mut self.job {
            let Some(mesh) = job.poll() else {
                return;
            };
            self.mesh = Some(Arc::new(mesh));
            self.job = None;
        }
        let is_current = |(mesh, shown): &(Arc<TerrainMesh>, ClimateScale)| {
            Arc::ptr_eq(mesh, &drawn.ground.mesh) && *shown == scale
        };
        if !self.source.as_ref().is_some_and(is_current) {
            self.source = Some((drawn.ground.mesh.clone(), scale));
            let drawn = drawn.clone();
            self.job = Some(Job::start(ctx, move |reporter| {
                reporter.send(drawn.ground.climate_map(&drawn.terrain, scale.position()));
            }));
        }
    }
}
