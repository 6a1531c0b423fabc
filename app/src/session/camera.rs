//! The camera that a session is seen through.

use apsis_files::Scenario;
use apsis_present::{Rig, Shot};
use apsis_sim::View;
use glam::Vec3;

/// All the state of a view, so that exchanging one of these for another changes camera.
pub struct SessionCamera {
    pub rig: Rig,
    /// The user flies it, whatever mode the game or the workspace asks for.
    pub is_free: bool,
}

impl SessionCamera {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            rig: Rig::new(scenario.layout.player.view == View::First),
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
        matches!(self.rig.shot(), Shot::Orbit { .. })
    }

    /// Takes this mode, unless the camera is free.
    pub fn request_mode(&mut self, mode: Shot) {
        self.rig.aim(if self.is_free { Shot::Free } else { mode });
    }

    /// Changes to first or third person.
    pub fn set_view(&mut self, view: View) {
        if self.rig.first_person != (view == View::First) {
            self.rig.switch_person();
        }
    }
}
