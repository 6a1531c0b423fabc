//! The editor's orthographic top, front and side views.

use apsis_scene::{Camera, Orthographic};
use apsis_sim::{Level, upright};
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;

/// The eye stands back as far as it would with this field of view, in radians. Narrower lights the
/// view more evenly, but whatever is culled by its distance from the eye goes sooner.
const EYE_FOV: f32 = 0.4;
// The limits of half the view's height, in metres.
const MIN_HALF_HEIGHT: f32 = 0.25;
const MAX_HALF_HEIGHT: f32 = 5000.0;
/// A view opens on at least this much, in metres.
const MIN_OPENING_HALF_HEIGHT: f32 = 10.0;
/// The least that is drawn before and behind the middle of the view, in metres.
const MIN_DEPTH: f32 = 2000.0;
/// The keys move a view of this half height, in metres, as fast as they fly the free camera.
const FLYING_HALF_HEIGHT: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlatView {
    /// Down, with -Z at the top of the screen.
    Top,
    /// Along -Z.
    Front,
    /// Along -X, with -Z at the right of the screen.
    Side,
}

#[derive(Clone, Copy)]
pub(super) struct FlatCamera {
    pub view: FlatView,
    pub center: Vec3,
    /// Takes +Y to the local up.
    frame: Quat,
    /// In metres.
    half_height: f32,
    /// The camera that it took over from, and the up at which that was left.
    replaced: Camera,
    replaced_up: Option<Vec3>,
}

impl FlatCamera {
    pub fn replacing(replaced: Camera, center: Vec3) -> Self {
        let half_height = replaced.half_height_at(center);
        Self {
            view: FlatView::Top,
            center,
            frame: Quat::IDENTITY,
            half_height: half_height.clamp(MIN_OPENING_HALF_HEIGHT, MAX_HALF_HEIGHT),
            replaced,
            replaced_up: None,
        }
    }

    pub fn center_on(&mut self, center: Vec3, up: Vec3) {
        self.center = center;
        self.frame = upright(up, 0.0);
        self.replaced_up.get_or_insert(up);
    }

    pub fn set_half_height(&mut self, metres: f32) {
        self.half_height = metres.clamp(MIN_HALF_HEIGHT, MAX_HALF_HEIGHT);
    }

    fn rotation(&self) -> Quat {
        self.frame
            * match self.view {
                FlatView::Top => Quat::from_rotation_x(-FRAC_PI_2),
                FlatView::Front => Quat::IDENTITY,
                FlatView::Side => Quat::from_rotation_y(FRAC_PI_2),
            }
    }

    /// `drag` is right and down, as a share of the screen's height.
    pub fn pan(&mut self, drag: Vec2) {
        let shift = drag * Vec2::new(-2.0, 2.0) * self.half_height;
        self.center += self.rotation() * shift.extend(0.0);
    }

    /// Scales the view about a point, which is measured from its middle as a drag is.
    pub fn zoom(&mut self, factor: f32, about: Vec2) {
        let before = self.half_height;
        self.set_half_height(before * factor);
        self.pan(about * (1.0 - before / self.half_height));
    }

    /// `offset` is right, up and forward. Both up and forward are toward the top of the screen.
    pub fn fly(&mut self, offset: Vec3) {
        let shift = Vec3::new(offset.x, offset.y + offset.z, 0.0);
        self.center += self.rotation() * shift * self.half_height / FLYING_HALF_HEIGHT;
    }

    pub fn camera(&self, level: &Level) -> Camera {
        let depth = MIN_DEPTH.max(2.0 * self.half_height);
        // On a planet, the others must not come between it and the viewer.
        let before = match level.planet_of(level.world_gravity_at(self.center)) {
            Some(planet) => {
                let radius = planet.terrain.shape().radius;
                radius.max(self.center.distance(planet.center)) + self.half_height
            }
            None => depth,
        };
        let rotation = self.rotation();
        let distance = self.half_height / (EYE_FOV / 2.0).tan();
        Camera {
            eye: self.center + rotation * Vec3::Z * distance,
            rotation,
            fov: EYE_FOV,
            orthographic: Some(Orthographic {
                half_height: self.half_height,
                near: distance - before,
                far: distance + depth,
            }),
        }
    }

    /// The camera that it replaced, moved to frame as much of the same place.
    pub fn perspective(&self) -> Camera {
        let up = self.frame * Vec3::Y;
        let tip = Quat::from_rotation_arc(self.replaced_up.unwrap_or(up), up);
        let rotation = (tip * self.replaced.rotation).normalize();
        let distance = self.half_height / self.replaced.half_view(1.0).y;
        Camera {
            eye: self.center + rotation * Vec3::Z * distance,
            rotation,
            ..self.replaced
        }
    }
}
