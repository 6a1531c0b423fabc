//! What the HUD is told each frame.

use crate::game::running::RunningGame;
use crate::input::Prompts;
use crate::ui::projection::ViewportProjection;
use apsis_present::Aim;
use egui::Color32;
use glam::Vec3;

pub struct HudContext<'a> {
    pub game: RunningGame<'a>,
    pub projection: ViewportProjection,
    /// `None` unless the player has a gun and the camera is the player's.
    pub aim: Option<Aim>,
    pub prompts: Prompts<'a>,
    pub is_fullscreen: bool,
    pub is_menu_open: bool,
    /// The name and colour of the feel in use, while two are being compared.
    pub feel_label: Option<(&'static str, Color32)>,
}

impl HudContext<'_> {
    /// The angle of a direction over the ground, in radians clockwise from straight ahead in the view.
    pub(super) fn bearing(&self, up: Vec3, direction: Vec3) -> f32 {
        let right = self.projection.camera.rotation * Vec3::X;
        direction.dot(right).atan2(direction.dot(up.cross(right)))
    }
}
