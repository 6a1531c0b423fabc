//! The camera that a session is seen through.

use apsis_files::Scenario;
use apsis_present::{CameraMode, CameraRig, FlatView};
use apsis_scene::Ray;
use apsis_sim::{CameraView, Feel, Layout, Rules, View};
use glam::{Vec2, Vec3};

/// All the state of a view, so that exchanging one of these for another changes camera.
pub struct SessionCamera {
    pub rig: CameraRig,
    /// The user flies it, whatever mode the game or the workspace asks for.
    pub is_free: bool,
    /// Whether it was free before it took a flat view.
    was_free: bool,
}

impl SessionCamera {
    pub fn new(scenario: &Scenario) -> Self {
        let mut rig = CameraRig::new(view_of(&scenario.feel, &scenario.layout) == View::First);
        rig.set_look(&scenario.look);
        Self {
            rig,
            is_free: false,
            was_free: false,
        }
    }

    pub fn eye(&self) -> Vec3 {
        self.rig.camera().eye
    }

    /// The line of sight through the middle of the view.
    pub fn center_ray(&self) -> Ray {
        self.rig.camera().ray(Vec2::splat(0.5), 1.0)
    }

    /// Which way is ahead over the ground, even in the top view. It is not level.
    pub fn heading(&self) -> Vec3 {
        let camera = self.rig.camera();
        camera.heading(camera.forward())
    }

    pub fn is_flat(&self) -> bool {
        self.is_free && self.rig.flat_view().is_some()
    }

    pub fn show_flat_view(&mut self, view: FlatView, center: Vec3, up: Vec3) {
        if !self.is_flat() {
            self.was_free = self.is_free;
        }
        self.is_free = true;
        self.rig.show_flat_view(view, center, up);
    }

    /// Goes back to the free camera or to the player, whichever it left for a flat view.
    pub fn leave_flat_view(&mut self) {
        if self.is_flat() {
            self.rig.leave_flat_view();
            self.is_free = self.was_free;
        }
    }

    pub fn is_orbiting(&self) -> bool {
        matches!(self.rig.mode(), CameraMode::Orbit { .. })
    }

    /// Takes this mode, unless the camera is free.
    pub fn request_mode(&mut self, mode: CameraMode) {
        self.rig
            .set_mode(if self.is_free { CameraMode::Free } else { mode });
    }

    /// Changes to first or third person, if an edit has changed which is asked for.
    pub fn on_edit(&mut self, old: &Rules, new: &Rules) {
        let view = view_of(&new.feel, &new.layout);
        let is_asked_for =
            view != view_of(&old.feel, &old.layout) || new.feel.camera.view != old.feel.camera.view;
        if is_asked_for && self.rig.first_person != (view == View::First) {
            self.rig.toggle_first_person();
        }
    }
}

/// The feel's view or, if it leaves that open, the level's.
fn view_of(feel: &Feel, layout: &Layout) -> View {
    match feel.camera.view {
        CameraView::Level => layout.player.view,
        CameraView::First => View::First,
        CameraView::Third => View::Third,
    }
}
