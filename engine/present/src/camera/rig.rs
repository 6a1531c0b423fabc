//! The camera rig: it holds the current camera mode, takes the user's camera input, and blends
//! between modes.

use super::flat::{FlatCamera, FlatView};
use super::focus::Framing;
use super::mode::CameraMode;
use super::orbit;
use super::player_camera::{PlayerCamera, PlayerChoices, blend};
use super::player_view::{LookOffset, PlayerView};
use super::side::{SideCamera, SideSubject};
use crate::easing::decay;
use crate::interpolation::InterpolatedState;
use apsis_scene::{Camera, Guns, Look};
use glam::{Quat, Vec2, Vec3};
use std::mem::discriminant;

/// The option that leaves the feel's field of view as it is, in degrees.
const DEFAULT_FOV: f32 = 70.0;
/// Seconds that the blend from one mode to another takes.
const TRANSITION_TIME: f32 = 0.4;
// The limits of the factor on a camera's distance.
const MIN_ZOOM: f32 = 0.1;
const MAX_ZOOM: f32 = 8.0;

/// The time constant with which the camera eases to a fixed one, in seconds.
const FIXED_EASE_TIME: f32 = 0.3;
/// On the way it aims above its destination by this share of the distance left, to clear obstacles.
const FIXED_ARC_HEIGHT: f32 = 0.45;

// Metres from the free camera to the point that it orbits.
const DEFAULT_PIVOT_DISTANCE: f32 = 8.0;
const MIN_PIVOT_DISTANCE: f32 = 1.0;
const MAX_PIVOT_DISTANCE: f32 = 5000.0;
/// Just short of straight up or down, in radians.
const MAX_FREE_PITCH: f32 = 1.55;

/// When it frames a sphere, the free camera looks down at least this much, in radians.
const FRAME_MAX_PITCH: f32 = -0.45;
/// In radians.
const FRAME_MAX_FOV: f32 = 1.0;
/// A point is well in view within this share of the view's height from its middle, and this many times the pivot's distance.
const KEPT_IN_VIEW: f32 = 0.38;
const MAX_KEPT_DISTANCE: f32 = 1.8;
/// In metres.
const FRAME_MIN_RADIUS: f32 = 1.5;
/// The radius that fits in the view, against the sphere's.
const FRAME_MARGIN: f32 = 1.25;

/// A blend in progress from an earlier camera.
#[derive(Clone, Copy)]
struct Transition {
    from: Camera,
    /// In seconds.
    elapsed: f32,
}

pub struct CameraRig {
    pub first_person: bool,
    /// The player's option, in degrees. What it differs from its default by is added to the feel's.
    pub fov: f32,
    /// Scales the camera shake.
    pub shake: f32,
    guns: Guns,
    /// A player who falls in first person is seen from outside, since the body has a pose for it.
    shows_defeat: bool,
    was_fallen: bool,
    mode: CameraMode,
    /// Where the current mode puts the camera, before any transition is blended in.
    camera: Camera,
    transition: Option<Transition>,
    framing: Framing,
    player: PlayerCamera,
    side: SideCamera,
    orbit_rotation: Quat,
    /// Until the user turns it, the orbit camera starts on the sunlit side.
    is_orbit_turned: bool,
    /// The free camera orbits the point this many metres ahead of it.
    pivot_distance: f32,
    /// The orthographic view that stands in for the free camera.
    flat: Option<FlatCamera>,
}

impl CameraRig {
    pub fn new(first_person: bool) -> Self {
        Self {
            first_person,
            fov: DEFAULT_FOV,
            shake: 1.0,
            guns: Guns::default(),
            shows_defeat: false,
            was_fallen: false,
            mode: CameraMode::Player,
            camera: Camera::default(),
            transition: None,
            framing: Framing::NEUTRAL,
            player: PlayerCamera::default(),
            side: SideCamera::default(),
            orbit_rotation: Quat::IDENTITY,
            is_orbit_turned: false,
            pivot_distance: DEFAULT_PIVOT_DISTANCE,
            flat: None,
        }
    }

    /// Takes up what a look says of the camera in a fight.
    pub fn set_look(&mut self, look: &Look) {
        self.guns = look.guns.clone();
        self.shows_defeat = look.reactions.on;
    }

    pub fn mode(&self) -> &CameraMode {
        &self.mode
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Whether a blend between two cameras is in progress, or the player's has yet to come to rest.
    pub fn is_blending(&self) -> bool {
        self.transition.is_some() || (self.mode == CameraMode::Player && self.player.is_settling())
    }

    /// Sets the mode. Another kind of mode is blended to; the same kind only has its data updated.
    pub fn set_mode(&mut self, mode: CameraMode) {
        if discriminant(&mode) != discriminant(&self.mode) {
            self.leave_flat_view();
            self.reset_framing();
            match mode {
                CameraMode::Orbit { toward_sun, .. } if !self.is_orbit_turned => {
                    self.orbit_rotation = orbit::sunlit_view(toward_sun);
                }
                // These two start from wherever the camera is.
                CameraMode::Free | CameraMode::Fixed(_) => self.transition = None,
                CameraMode::Player | CameraMode::Side { .. } | CameraMode::Orbit { .. } => {}
            }
        }
        self.mode = mode;
    }

    pub fn flat_view(&self) -> Option<FlatView> {
        self.flat.map(|flat| flat.view)
    }

    /// The middle of what the free camera or a flat view looks at.
    pub fn pivot(&self) -> Vec3 {
        match self.flat {
            Some(flat) => flat.center,
            None => self.camera.eye + self.camera.forward() * self.pivot_distance,
        }
    }

    /// Cuts to an orthographic view of `center`, at about the scale at which that is seen now.
    pub fn show_flat_view(&mut self, view: FlatView, center: Vec3, up: Vec3) {
        self.set_mode(CameraMode::Free);
        self.transition = None;
        let mut flat = self
            .flat
            .unwrap_or_else(|| FlatCamera::replacing(self.camera, center));
        flat.view = view;
        flat.center_on(center, up);
        self.flat = Some(flat);
    }

    /// Cuts back to the free camera, which looks at the middle of the flat view from its old angle.
    pub fn leave_flat_view(&mut self) {
        if let Some(flat) = self.flat.take() {
            self.camera = flat.perspective();
            self.pivot_distance = self.camera.eye.distance(flat.center);
        }
    }

    /// Resets zoom and pan, with a blend.
    pub fn reset_framing(&mut self) {
        self.framing = Framing::NEUTRAL;
        self.reset_smoothing();
        self.blend_from(self.camera);
    }

    /// Blends from a camera that something else has been showing.
    pub fn blend_from(&mut self, from: Camera) {
        self.transition = Some(Transition { from, elapsed: 0.0 });
    }

    /// Takes over from another driver, with a blend from where that one's camera is.
    pub fn take_over_from(&mut self, other: &Self) {
        self.first_person = other.first_person;
        self.fov = other.fov;
        self.shake = other.shake;
        self.reset_smoothing();
        // The free camera's place is its own, whereas every other mode works its place out.
        if self.mode != CameraMode::Free {
            self.camera = other.flat.map_or(other.camera, |flat| flat.perspective());
        }
        self.blend_from(other.camera);
    }

    /// Skips any blending and smoothing, as when another level opens.
    pub fn cut(&mut self) {
        self.transition = None;
        self.reset_smoothing();
        if let CameraMode::Fixed(camera) = self.mode {
            self.camera = camera;
        }
    }

    fn reset_smoothing(&mut self) {
        self.player.reset_smoothing();
        self.side.reset_smoothing();
    }

    /// Toggles between first and third person.
    pub fn toggle_first_person(&mut self) {
        self.first_person = !self.first_person;
        if self.mode == CameraMode::Player && !self.first_person {
            self.framing = Framing::NEUTRAL;
        }
    }

    /// Moves the free camera so that a sphere fills its view.
    pub fn frame_sphere(&mut self, center: Vec3, radius: f32, up: Vec3) {
        if let Some(flat) = &mut self.flat {
            flat.center_on(center, up);
            flat.set_half_height(radius.max(FRAME_MIN_RADIUS) * FRAME_MARGIN);
            return;
        }
        self.set_mode(CameraMode::Free);
        self.reset_framing();
        let pitch = pitch_of(self.camera.forward(), up).min(FRAME_MAX_PITCH);
        self.camera.rotation = Camera::orientation(up.cross(self.camera.right()), up, pitch);
        self.camera.fov = self.camera.fov.min(FRAME_MAX_FOV);
        self.pivot_distance =
            radius.max(FRAME_MIN_RADIUS) * FRAME_MARGIN / (self.camera.fov / 2.0).sin();
        self.camera.eye = center - self.camera.forward() * self.pivot_distance;
    }

    /// Slides the free camera to have a point in its middle, if that is near the edge of the view or far off.
    pub fn keep_in_view(&mut self, point: Vec3, up: Vec3) {
        let place = self.camera.project(point, 1.0);
        let is_inside = place.is_some_and(|place| (place - 0.5).abs().max_element() < KEPT_IN_VIEW);
        if let Some(flat) = &mut self.flat {
            if !is_inside {
                flat.center_on(point, up);
            }
        } else if !is_inside
            || point.distance(self.camera.eye) > MAX_KEPT_DISTANCE * self.pivot_distance
        {
            self.reset_framing();
            let pitch = pitch_of(self.camera.forward(), up);
            self.camera.rotation = Camera::orientation(up.cross(self.camera.right()), up, pitch);
            self.camera.eye = point - self.camera.forward() * self.pivot_distance;
        }
    }

    /// Turns the free camera to look along a direction. `fov` is in radians.
    pub fn look_along(&mut self, direction: Vec3, up: Vec3, fov: f32) {
        self.leave_flat_view();
        self.set_mode(CameraMode::Free);
        self.reset_framing();
        self.camera.rotation = Camera::orientation(direction, up, pitch_of(direction, up));
        self.camera.fov = fov;
    }

    /// A positive amount moves closer. A flat view keeps what is at `pointer` in place, which is
    /// right and down from the middle of the screen, as a share of its height.
    pub fn zoom(&mut self, amount: f32, pointer: Vec2) {
        let factor = (-amount).exp();
        if let Some(flat) = &mut self.flat {
            flat.zoom(factor, pointer);
            return;
        }
        if self.mode == CameraMode::Free {
            self.camera.eye += self.camera.forward() * self.pivot_distance * (1.0 - factor);
            self.pivot_distance =
                (self.pivot_distance * factor).clamp(MIN_PIVOT_DISTANCE, MAX_PIVOT_DISTANCE);
        }
        self.framing.zoom = (self.framing.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
    }

    /// `drag` is the pointer's movement right and down, as a share of the screen's height.
    pub fn pan(&mut self, drag: Vec2) {
        if let Some(flat) = &mut self.flat {
            flat.pan(drag);
            return;
        }
        let shift = drag * Vec2::new(-2.0, 2.0) * (self.camera.fov / 2.0).tan();
        self.framing.pan += shift;
        if self.mode == CameraMode::Free {
            self.camera.eye += self.camera.rotation * shift.extend(0.0) * self.pivot_distance;
        }
    }

    /// Turns the orbit or the free camera by radians right and down. The free camera turns about
    /// its pivot, or else in place.
    pub fn rotate(&mut self, angles: Vec2, about_pivot: bool, up: Vec3) {
        if matches!(self.mode, CameraMode::Orbit { .. }) {
            let turned = self.orbit_rotation
                * Quat::from_rotation_y(-angles.x)
                * Quat::from_rotation_x(-angles.y);
            self.orbit_rotation = turned.normalize();
            self.is_orbit_turned = true;
        }
        if self.mode != CameraMode::Free || self.flat.is_some() {
            return;
        }
        let pivot = self.pivot();
        let pitch =
            (pitch_of(self.camera.forward(), up) - angles.y).clamp(-MAX_FREE_PITCH, MAX_FREE_PITCH);
        let heading = Quat::from_axis_angle(up, -angles.x) * up.cross(self.camera.right());
        self.camera.rotation = Camera::orientation(heading, up, pitch);
        if about_pivot {
            self.camera.eye = pivot - self.camera.forward() * self.pivot_distance;
        }
    }

    /// Flies the free camera by metres right, up and forward, and keeps it upright.
    pub fn fly(&mut self, offset: Vec3, up: Vec3) {
        if let Some(flat) = &mut self.flat {
            flat.fly(offset);
            return;
        }
        self.camera.eye +=
            self.camera.rotation * Vec3::new(offset.x, 0.0, -offset.z) + up * offset.y;
        self.rotate(Vec2::ZERO, false, up);
    }

    /// Returns the camera to draw with, `elapsed` seconds of real time after the last call.
    pub fn update(
        &mut self,
        interpolated: &InterpolatedState<'_>,
        look: LookOffset,
        aspect: f32,
        elapsed: f32,
    ) -> Camera {
        self.camera = match self.mode {
            CameraMode::Player => {
                let view = PlayerView::new(interpolated, look, self.shake);
                let is_fallen = self.shows_defeat && interpolated.state.world.player().is_down();
                // A respawn is a cut, or the eye would fly in through the back of the helmet.
                if self.was_fallen && !is_fallen {
                    self.player.reset_smoothing();
                }
                self.was_fallen = is_fallen;
                let choices = PlayerChoices {
                    first_person: self.first_person && !is_fallen,
                    extra_fov: self.fov - DEFAULT_FOV,
                    framing: self.framing,
                    guns: &self.guns,
                };
                self.player.update(interpolated, &view, choices, elapsed)
            }
            CameraMode::Side {
                up,
                heading,
                ref points,
            } => {
                let subject = SideSubject {
                    up,
                    heading,
                    points,
                };
                self.side
                    .update(interpolated, &subject, self.framing, aspect, elapsed)
            }
            CameraMode::Orbit { center, radius, .. } => {
                orbit::camera(center, radius, self.orbit_rotation, self.framing, aspect)
            }
            CameraMode::Fixed(destination) => ease_toward(self.camera, destination, elapsed),
            CameraMode::Free => match self.flat {
                Some(flat) => flat.camera(interpolated.level()),
                None => self.camera,
            },
        };

        let Some(transition) = &mut self.transition else {
            return self.camera;
        };
        transition.elapsed += elapsed;
        // There is nothing between a perspective and an orthographic view.
        let is_cut = transition
            .from
            .orthographic
            .or(self.camera.orthographic)
            .is_some();
        if is_cut || transition.elapsed >= TRANSITION_TIME {
            self.transition = None;
            return self.camera;
        }
        let ease_out_cubic = 1.0 - (1.0 - transition.elapsed / TRANSITION_TIME).powi(3);
        blend(transition.from, self.camera, ease_out_cubic)
    }
}

/// Radians by which a unit vector points above level.
fn pitch_of(direction: Vec3, up: Vec3) -> f32 {
    direction.dot(up).clamp(-1.0, 1.0).asin()
}

fn ease_toward(current: Camera, destination: Camera, elapsed: f32) -> Camera {
    let distance = destination.eye.distance(current.eye);
    let raised = Camera {
        eye: destination.eye + destination.rotation * Vec3::Y * FIXED_ARC_HEIGHT * distance,
        ..destination
    };
    blend(current, raised, 1.0 - decay(elapsed, FIXED_EASE_TIME))
}
