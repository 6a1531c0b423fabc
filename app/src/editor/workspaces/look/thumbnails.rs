//! How a look is shown in a thumbnail: every one on the same view, so that they can be compared.

use crate::base::builtin;
use crate::session::{ThumbnailSubject, scene};
use apsis_files::Scenario;
use apsis_present::CameraMode;
use apsis_scene::{Look, Quality, Scene};
use apsis_sim::Timeline;
use glam::UVec2;
use std::sync::Arc;

/// It has sky, solids, a character and their shadows.
const SAMPLE_SCENARIO: &str = "toybox";

impl ThumbnailSubject for Look {
    const SIZE: UVec2 = UVec2::new(224, 168);
    const QUALITY: Quality = Quality {
        sky_size: 128,
        ..Quality::LOW
    };

    fn scene(&self) -> Option<Scene> {
        let mut scenario: Scenario = builtin::part(SAMPLE_SCENARIO).ok()?;
        scenario.look = self.clone();
        let timeline = Timeline::new(Arc::new(scenario.rules(Arc::default())));
        let mode = CameraMode::for_game(timeline.now());
        let aspect = Self::SIZE.x as f32 / Self::SIZE.y as f32;
        Some(scene::still(
            &scenario,
            &timeline,
            builtin::meshes().ok()?,
            mode,
            aspect,
        ))
    }
}
