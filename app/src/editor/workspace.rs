//! The interface between the editor and each of its workspaces.

use super::context::EditorContext;
use crate::document::Selection;
use crate::ui::projection::ViewportProjection;
use apsis_files::PresetKind;
use apsis_present::cutscene::Moment;
use apsis_present::{CameraMode, Ruler, SceneBuilder};
use apsis_sim::State;
use egui::{Rect, Response, Ui};
use glam::Vec3;
use lucide_icons::Icon;

/// A workspace's entry in the list of them.
pub struct WorkspaceInfo {
    pub name: &'static str,
    pub icon: Icon,
    /// Opening a preset of this kind shows this workspace. The one that edits the scenario itself
    /// is where objects are selected, added and deleted.
    pub edits: Option<PresetKind>,
    pub create: fn() -> Box<dyn Workspace>,
}

/// One task in the editor: its list, its parameters, its plots, and what it draws in the world.
///
/// The methods are listed in the order in which a frame calls them.
pub trait Workspace {
    /// Adds to the File menu, whichever workspace is shown.
    fn file_menu(&self, _: &mut Ui, _: &EditorContext<'_>) {}

    /// Brings whatever it has computed up to date.
    fn update(&mut self, _: &EditorContext<'_>) {}

    /// The panel at the left.
    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>);

    /// The panel at the right.
    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>);

    /// The height of its plots until the user drags their edge. `None` if it has none.
    fn plot_height(&self, _: &EditorContext<'_>) -> Option<f32> {
        None
    }

    /// The panel under the viewport.
    fn plots(&mut self, _: &mut Ui, _: &mut EditorContext<'_>) {}

    fn reach_display(&self) -> ReachDisplay {
        ReachDisplay::Hidden
    }

    /// How the world is to be shown in this frame.
    fn view(&mut self, _: &EditorContext<'_>) -> ViewRequest {
        ViewRequest::default()
    }

    /// What the F key frames. With none, F undoes zooming and panning.
    fn focus(&self, _: &EditorContext<'_>) -> Option<BoundingSphere> {
        None
    }

    /// Draws in the world.
    fn overlay(&mut self, _: &mut SceneBuilder<'_>, _: &EditorContext<'_>) {}

    /// Covers the whole viewport with a page of its own, if it has one open, and returns whether it has.
    fn page(&mut self, _: &mut Ui, _: Rect, _: &mut EditorContext<'_>) -> bool {
        false
    }

    /// Whether the viewport shows something of its own, which the keys do not steer, in place of the game.
    fn replaces_game(&self) -> bool {
        false
    }

    /// Messages at the top of the viewport.
    fn banners(&mut self, _: &mut Ui, _: &mut EditorContext<'_>) {}

    /// Returns whether it has a use for clicks, which otherwise capture the mouse.
    fn on_pointer(
        &mut self,
        _: &mut Ui,
        _: &ViewportPointer<'_>,
        _: &mut EditorContext<'_>,
    ) -> bool {
        false
    }

    /// Buttons in the corner of the viewport.
    fn tools(&mut self, _: &mut Ui, _: &mut EditorContext<'_>) {}

    /// Deletes what is selected in it, other than a level's objects.
    fn delete_selection(&mut self, _: &mut EditorContext<'_>) {}

    /// Whether Shift is held for its clicks just now, and so does not lower the free camera.
    fn uses_shift(&self, _: &Selection) -> bool {
        false
    }

    /// The keys that apply while the mouse is free.
    fn key_hints(&self, _: &EditorContext<'_>) -> Vec<KeyHint<'static>> {
        DEFAULT_KEY_HINTS.to_vec()
    }
}

/// How much of Reach a workspace shows, while the user has that turned on.
#[derive(Clone, Copy, PartialEq)]
pub enum ReachDisplay {
    Hidden,
    InWorld,
    /// Its chart takes the place of the workspace's plots.
    InWorldAndChart,
}

pub struct ViewRequest {
    /// `Shot::Player` leaves the choice to the game.
    pub camera_mode: CameraMode,
    /// Radians that the chase camera stands round to the player's right while the mouse is free.
    pub yaw_offset: f32,
    /// Another tick, or another version of this one, to show in place of the present.
    pub preview: Option<State>,
    /// An edit of the level leaves a rewound game where it is, since `preview` will show it there.
    pub previews_level_edits: bool,
    /// Objects that are tagged as hidden are not drawn.
    pub hides_objects: bool,
    /// Replaces the level's own ruler.
    pub ruler: Option<Ruler>,
    /// A drag with the primary button is the workspace's, and does not turn an orbiting camera.
    pub takes_drags: bool,
    /// A cutscene to start a preview of.
    pub moment: Option<Moment>,
}

impl Default for ViewRequest {
    fn default() -> Self {
        Self {
            camera_mode: CameraMode::Player,
            yaw_offset: 0.0,
            preview: None,
            previews_level_edits: false,
            hides_objects: false,
            ruler: None,
            takes_drags: false,
            moment: None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct BoundingSphere {
    pub center: Vec3,
    pub radius: f32,
}

pub struct ViewportPointer<'a> {
    pub response: &'a Response,
    pub projection: &'a ViewportProjection,
    /// It is on one of Reach's hops or marks, which takes the click.
    pub is_on_hop: bool,
}

#[derive(Clone, Copy)]
pub struct KeyHint<'a> {
    pub keys: &'a str,
    pub effect: &'a str,
}

pub const fn hint<'a>(keys: &'a str, effect: &'a str) -> KeyHint<'a> {
    KeyHint { keys, effect }
}

pub const DEFAULT_KEY_HINTS: [KeyHint<'static>; 4] = [
    hint("Click", "mouse look"),
    hint("Right-drag", "orbit"),
    hint("Wheel", "zoom"),
    hint("F1", "controls"),
];
