//! The camera that a session is seen through.

use apsis_files::Scenario;
use apsis_present::{CameraMode, CameraRig};
use apsis_sim::View;
use glam::Vec3;

/// All the state of a view, so that exchanging one of these for another changes camera.
pub struct SessionCamera {
    pub rig: CameraRig,
    /// The user flies it, whatever mode the game or the workspace asks for.
    pub is_free: bool,
}

impl SessionCamera {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            rig: CameraRig::new(scenario.layout.player.view == View::First),
            is_free: false,
        }
    }

    pub fn eye(&self) -> Vec3 {
        self.rig.camera().eye
    }

    pub fn forward(&self) -> Vec3 {
        self.rig.camera().forward()
    }

    pub fn is_orbiting(&self) -> bool {
        matches!(self.rig.mode(), CameraMode::Orbit { .. })
    }

    /// Takes this mode, unless the camera is free.
    pub fn request_mode(&mut self, mode: CameraMode) {
        self.rig
            .set_mode(if self.is_free { CameraMode::Free } else { mode });
    }

    /// Changes to first or third person.
    pub fn set_view(&mut self, view: View) {
        if self.rig.first_person != (view == View::First) {
            self.rig.toggle_first_person();
        }
    }
}
