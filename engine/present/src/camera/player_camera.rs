//! The player's own camera: first or third person as the feel describes it, with a blend whenever
//! the view or the feel changes.

use super::chase::ChaseCamera;
use super::first_person;
use super::focus::Framing;
use super::player_view::PlayerView;
use super::shoulder;
use crate::easing::{decay, smoothstep};
use crate::interpolation::InterpolatedState;
use apsis_scene::{Camera, Guns};
use apsis_sim::CameraFeel;
use glam::FloatExt;

/// Seconds that the move between third and first person takes.
const VIEW_BLEND_TIME: f32 = 0.35;
/// Seconds that the move over the shoulder takes as a fight starts, and the move back after it.
const SHOULDER_IN_TIME: f32 = 0.6;
const SHOULDER_OUT_TIME: f32 = 1.2;
/// The time constant with which new settings are eased in, in seconds. It is short enough for a
/// dragged slider to feel direct.
const SETTINGS_BLEND_TIME: f32 = 0.07;
/// A setting within this many metres or degrees of its new value has arrived.
const SETTING_ARRIVAL: f32 = 1e-3;
// The limits of the field of view with the player's option on top, in degrees.
const MIN_FOV: f32 = 15.0;
const MAX_FOV: f32 = 130.0;

/// What the player has chosen, on top of the feel.
#[derive(Clone, Copy)]
pub(super) struct PlayerChoices<'a> {
    pub first_person: bool,
    /// Degrees added to the feel's field of view.
    pub extra_fov: f32,
    pub framing: Framing,
    pub guns: &'a Guns,
}

#[derive(Default)]
pub(super) struct PlayerCamera {
    chase: ChaseCamera,
    /// The last frame's. With none, the next frame is a cut.
    shown: Option<Shown>,
    is_blending: bool,
    is_fighting: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Shown {
    settings: CameraFeel,
    /// From 0 in third person to 1 in first.
    first_person: f32,
    /// From 0 where the feel puts the camera to 1 over the shoulder.
    over_shoulder: f32,
}

impl PlayerCamera {
    pub fn reset_smoothing(&mut self) {
        self.chase.reset_smoothing();
        self.shown = None;
        self.is_fighting = false;
    }

    /// Whether it would move on even if the player stood still.
    pub fn is_settling(&self) -> bool {
        self.is_blending || self.chase.is_settling()
    }

    pub fn update(
        &mut self,
        interpolated: &InterpolatedState<'_>,
        view: &PlayerView,
        choices: PlayerChoices<'_>,
        elapsed: f32,
    ) -> Camera {
        self.is_fighting = shoulder::suits(interpolated.camera_feel, choices.guns)
            && shoulder::is_fighting(interpolated, self.is_fighting);
        let wanted = Shown {
            settings: *interpolated.camera_feel,
            first_person: f32::from(choices.first_person),
            over_shoulder: f32::from(self.is_fighting),
        };
        let shown = self
            .shown
            .map_or(wanted, |shown| shown.toward(&wanted, elapsed));
        self.shown = Some(shown);
        self.is_blending = shown != wanted;

        let fov = (shown.settings.field_of_view + choices.extra_fov).clamp(MIN_FOV, MAX_FOV);
        let first = first_person::camera(interpolated, view, fov);
        if shown.first_person == 1.0 {
            self.chase.reset_smoothing();
            return first;
        }
        let over_shoulder = smoothstep(0.0, 1.0, shown.over_shoulder);
        let settings = CameraFeel {
            field_of_view: fov,
            ..shoulder::placed(shown.settings, choices.guns, &view.pose, over_shoulder)
        };
        let third = self
            .chase
            .update(interpolated, view, &settings, choices.framing, elapsed);
        // Both ends move with the body, so the blend neither trails it nor crosses a wall.
        blend(third, first, smoothstep(0.0, 1.0, shown.first_person))
    }
}

impl Shown {
    /// Only the values that would make the picture jump are eased. The rest act at once.
    fn toward(&self, wanted: &Self, elapsed: f32) -> Self {
        let left = decay(elapsed, SETTINGS_BLEND_TIME);
        let ease = |setting: fn(&CameraFeel) -> f32| {
            let (from, to) = (setting(&self.settings), setting(&wanted.settings));
            if (from - to).abs() < SETTING_ARRIVAL {
                return to;
            }
            to.lerp(from, left)
        };
        let step = elapsed / VIEW_BLEND_TIME;
        Self {
            settings: CameraFeel {
                distance: ease(|camera| camera.distance),
                height: ease(|camera| camera.height),
                shoulder: ease(|camera| camera.shoulder),
                pitch: ease(|camera| camera.pitch),
                field_of_view: ease(|camera| camera.field_of_view),
                ..wanted.settings
            },
            first_person: wanted
                .first_person
                .clamp(self.first_person - step, self.first_person + step),
            over_shoulder: wanted.over_shoulder.clamp(
                self.over_shoulder - elapsed / SHOULDER_OUT_TIME,
                self.over_shoulder + elapsed / SHOULDER_IN_TIME,
            ),
        }
    }
}

/// A perspective camera `weight` of the way from one to another.
pub(crate) fn blend(from: Camera, to: Camera, weight: f32) -> Camera {
    Camera {
        eye: from.eye.lerp(to.eye, weight),
        rotation: from.rotation.slerp(to.rotation, weight).normalize(),
        fov: from.fov.lerp(to.fov, weight),
        orthographic: None,
    }
}
