//! The cameras, and the glide from one to the next.

use crate::Moment;
use crate::moment::swell;
use apsis_scene::Camera;
use apsis_sim::{Happening, Objective, Outcome, State};
use glam::{FloatExt, Quat, Vec2, Vec3};

const GLIDE_TIME: f32 = 0.4;
const SIDE_FOV: f32 = 0.5;
const ORBIT_FOV: f32 = 0.7;
/// The third-person camera looks down by this much more than the aim does.
const CHASE_TILT: f32 = 0.24;
/// Radians a second at which it swings up over terrain that hides the player, and how far at most.
const SWING_RATE: f32 = 1.1;
const HIGHEST_SWING: f32 = 1.15;

#[derive(Clone, Debug, PartialEq)]
pub enum Shot {
    /// Through the player's eyes, or over their shoulder.
    Player,
    /// Square on to a jump along `heading`, holding all of `points`.
    Side {
        up: Vec3,
        heading: Vec3,
        points: Vec<Vec3>,
    },
    /// Round a ball, starting on its sunny side.
    Orbit {
        center: Vec3,
        radius: f32,
        toward_sun: Vec3,
    },
    /// It drifts over to this camera.
    Fixed(Camera),
    /// Wherever it is flown.
    Free,
}

impl Shot {
    /// The player's, until a match is over and is seen from above.
    pub fn of_game(state: &State) -> Self {
        let is_over = state.level.layout().game.objective == Objective::Turf
            && state.world.progress.outcome != Outcome::Running;
        if is_over {
            Self::Fixed(crate::PaintMap::of(&state.level).overhead())
        } else {
            Self::Player
        }
    }
}

/// Where the player is looking, beyond what the world has been told.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glance {
    /// Radians to the right of the drawn heading, so that the mouse shows before its tick.
    pub turn: f32,
    pub pitch: f32,
}

pub struct Rig {
    pub first_person: bool,
    /// Degrees from the bottom of the view to the top, in first person.
    pub fov: f32,
    /// Scales the shaking from hits and explosions.
    pub shake: f32,
    shot: Shot,
    camera: Camera,
    /// The camera that the last change of shot left, and the seconds since.
    leaving: Option<(Camera, f32)>,
    zoom: f32,
    /// Radians that the chase camera has swung up.
    raised: f32,
    /// In the camera's own axes, as a share of its distance.
    pan: Vec2,
    orbit: Quat,
    /// The free camera turns about the point this far ahead.
    pivot: f32,
    /// What the chase and side cameras looked at last, and from how far, to ease from.
    eased: Option<(Vec3, f32)>,
}

impl Rig {
    pub fn new(first_person: bool) -> Self {
        let shot = Shot::Player;
        let camera = Camera::default();
        let orbit = Quat::IDENTITY;
        Self {
            first_person,
            fov: 70.0,
            shake: 1.0,
            raised: 0.0,
            shot,
            camera,
            leaving: None,
            zoom: 1.0,
            pan: Vec2::ZERO,
            orbit,
            pivot: 8.0,
            eased: None,
        }
    }

    pub fn shot(&self) -> &Shot {
        &self.shot
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    pub fn is_gliding(&self) -> bool {
        self.leaving.is_some()
    }

    /// A shot of another kind is glided to; one of the same kind is only kept up to date.
    pub fn aim(&mut self, shot: Shot) {
        if std::mem::discriminant(&shot) != std::mem::discriminant(&self.shot) {
            if let Shot::Orbit { toward_sun, .. } = shot {
                self.orbit = sunny_side(toward_sun);
            }
            self.reframe();
            self.leaving
                .take_if(|_| matches!(shot, Shot::Free | Shot::Fixed(_)));
        }
        self.shot = shot;
    }

    /// Undoes zooming and panning.
    pub fn reframe(&mut self) {
        self.zoom = 1.0;
        self.pan = Vec2::ZERO;
        self.eased = None;
        self.leaving = Some((self.camera, 0.0));
    }

    /// Ends any glide, as when another level opens.
    pub fn cut(&mut self) {
        self.leaving = None;
        self.eased = None;
        if let Shot::Fixed(camera) = self.shot {
            self.camera = camera;
        }
    }

    pub fn switch_person(&mut self) {
        self.first_person = !self.first_person;
        self.reframe();
    }

    /// Moves the free camera until a ball fills its view, looking down on it at least a little.
    pub fn frame(&mut self, center: Vec3, radius: f32, up: Vec3) {
        self.aim(Shot::Free);
        self.reframe();
        let pitch = self
            .camera
            .forward()
            .dot(up)
            .clamp(-1.0, 1.0)
            .asin()
            .min(-0.45);
        self.camera.rotation =
            Camera::orientation(up.cross(self.camera.rotation * Vec3::X), up, pitch);
        self.camera.fov = self.camera.fov.min(1.0);
        self.pivot = radius.max(1.5) * 1.25 / (self.camera.fov / 2.0).sin();
        self.camera.eye = center - self.camera.forward() * self.pivot;
    }

    /// Turns the free camera to look along a direction, with this many radians in view.
    pub fn gaze(&mut self, direction: Vec3, up: Vec3, fov: f32) {
        self.aim(Shot::Free);
        self.reframe();
        self.camera = Camera {
            rotation: Camera::orientation(direction, up, direction.dot(up).clamp(-1.0, 1.0).asin()),
            fov,
            ..self.camera
        };
    }

    /// Positive goes closer.
    pub fn zoom(&mut self, amount: f32) {
        let factor = (-amount).exp();
        if self.shot == Shot::Free {
            let nearer = (self.pivot * factor).clamp(1.0, 5000.0);
            self.camera.eye += self.camera.forward() * self.pivot * (1.0 - factor);
            self.pivot = nearer;
        }
        self.zoom = (self.zoom * factor).clamp(0.1, 8.0);
    }

    /// By a share of the picture's height, as the pointer moved: right and down.
    pub fn pan(&mut self, by: Vec2) {
        let shift = by * Vec2::new(-2.0, 2.0) * (self.camera.fov / 2.0).tan();
        self.pan += shift;
        if self.shot == Shot::Free {
            self.camera.eye += self.camera.rotation * shift.extend(0.0) * self.pivot;
        }
    }

    /// Turns an orbit or the free camera by radians right and down, about its pivot or in place.
    pub fn swing(&mut self, by: Vec2, about_pivot: bool, up: Vec3) {
        self.orbit =
            (self.orbit * Quat::from_rotation_y(-by.x) * Quat::from_rotation_x(-by.y)).normalize();
        if self.shot == Shot::Free {
            let pivot = self.camera.eye + self.camera.forward() * self.pivot;
            let pitch =
                (self.camera.forward().dot(up).clamp(-1.0, 1.0).asin() - by.y).clamp(-1.55, 1.55);
            let heading =
                Quat::from_axis_angle(up, -by.x) * up.cross(self.camera.rotation * Vec3::X);
            self.camera.rotation = Camera::orientation(heading, up, pitch);
            if about_pivot {
                self.camera.eye = pivot - self.camera.forward() * self.pivot;
            }
        }
    }

    /// Flies the free camera by metres right, up and forward, keeping it upright.
    pub fn fly(&mut self, by: Vec3, up: Vec3) {
        self.camera.eye += self.camera.rotation * Vec3::new(by.x, 0.0, -by.z) + up * by.y;
        self.swing(Vec2::ZERO, false, up);
    }

    /// The camera, `elapsed` seconds of real time after the last call.
    pub fn update(
        &mut self,
        moment: &Moment<'_>,
        glance: Glance,
        aspect: f32,
        elapsed: f32,
    ) -> Camera {
        let wanted = match self.shot.clone() {
            Shot::Player => self.player_camera(moment, glance, elapsed),
            Shot::Side {
                up,
                heading,
                points,
            } => self.side_camera(moment, up, heading, &points, aspect, elapsed),
            Shot::Orbit { center, radius, .. } => {
                let fitted =
                    radius * 1.12 / ((ORBIT_FOV / 2.0).tan() * aspect.min(1.0)).atan().sin();
                self.looking_at(
                    center,
                    self.orbit,
                    radius + (fitted - radius) * self.zoom,
                    ORBIT_FOV,
                )
            }
            Shot::Fixed(camera) => {
                // It rises over whatever lies between.
                let eye = camera.eye
                    + camera.rotation * Vec3::Y * 0.45 * camera.eye.distance(self.camera.eye);
                between(
                    self.camera,
                    Camera { eye, ..camera },
                    1.0 - (-elapsed / 0.3).exp(),
                )
            }
            Shot::Free => self.camera,
        };
        self.camera = wanted;
        let Some((from, since)) = self
            .leaving
            .take()
            .filter(|(_, since)| since + elapsed < GLIDE_TIME)
        else {
            return wanted;
        };
        self.leaving = Some((from, since + elapsed));
        between(
            from,
            wanted,
            1.0 - (1.0 - (since + elapsed) / GLIDE_TIME).powi(3),
        )
    }

    fn looking_at(&self, target: Vec3, rotation: Quat, distance: f32, fov: f32) -> Camera {
        Camera {
            eye: target + rotation * self.pan.extend(1.0) * distance,
            rotation,
            fov,
        }
    }

    fn player_camera(&mut self, moment: &Moment<'_>, glance: Glance, elapsed: f32) -> Camera {
        let pose = moment.player();
        let feel = moment.feel();
        let up = pose.axis;
        let height = feel.body.full_height();
        let juice = &feel.juice;
        let heading = Quat::from_axis_angle(up, -glance.turn) * pose.heading;
        let kick = juice.fov_kick
            * (0.6 * swell(pose.gait.since_jump, 0.16)).max(swell(pose.gait.since_dash, 0.12));
        let dip = juice.landing_dip * pose.impact();
        let jolt = jolt(moment) * self.shake;
        let sunk = moment
            .state
            .world
            .player()
            .fighter
            .as_ref()
            .is_some_and(|fighter| fighter.diving);
        if self.first_person {
            let pitch = glance.pitch.lerp(
                glance.pitch.min(-juice.look_down.to_radians()),
                pose.gait.looking_down,
            );
            // On a small planet the horizon lies well below level, and the view is tipped most of the way to it.
            let radius = moment
                .state
                .world
                .player()
                .body
                .planet
                .map(|planet| moment.level().planets()[planet].terrain.shape().radius);
            let pitch = (pitch
                - radius.map_or(0.0, |radius| 0.7 * (radius / (radius + height)).acos()))
            .max(-1.57);
            let eye =
                pose.feet + up * (height * if sunk { 0.45 } else { 0.9 } - dip).max(height * 0.3);
            return Camera {
                eye,
                rotation: Camera::orientation(heading, up, pitch - dip * 0.12)
                    * Quat::from_scaled_axis(jolt),
                fov: (self.fov + kick).to_radians(),
            };
        }

        // Rising and falling are followed late, so that a jump moves the body across the picture.
        let wanted_distance = (4.8 + 1.6 * height) * self.zoom;
        let head = pose.feet + up * (height + 0.45 - dip * 0.5);
        let (last, last_distance) = self
            .eased
            .filter(|(last, _)| last.distance(head) < 15.0)
            .unwrap_or((head, wanted_distance));
        let most = wanted_distance * 0.22;
        let lag = ((last - head).dot(up) * (-elapsed / 0.22).exp()).clamp(-most, most * 0.6);
        let target = head + up * lag;

        let from = pose.feet + up * height * 0.8;
        let tilted = |pitch: f32| Camera::orientation(heading, up, (pitch - CHASE_TILT).max(-1.5));
        let hidden = |raised: f32| {
            let (way, length) = (target
                + tilted(glance.pitch.min(0.0) - raised) * Vec3::Z * wanted_distance
                - from)
                .normalize_and_length();
            moment
                .level()
                .cast_ray_at_planets(from, way, length + 0.4)
                .is_some()
        };
        // It comes down only with room to spare, so that it settles.
        let step = SWING_RATE * elapsed;
        let swing = if hidden(self.raised) {
            step
        } else {
            -0.5 * step
                * f32::from(self.raised > 0.0 && !hidden((self.raised - step - 0.08).max(0.0)))
        };
        self.raised = (self.raised + swing).clamp(0.0, HIGHEST_SWING);
        let rotation = tilted(glance.pitch - self.raised);
        let wanted_eye = target + rotation * Vec3::Z * wanted_distance;
        let (way, length) = (wanted_eye - from).normalize_and_length();
        let room = moment
            .level()
            .cast_ray(from, way, length + 0.4, moment.time())
            .map_or(1.0, |hit| (hit.distance - 0.4).max(0.0) / length);
        // It comes in at once when something is in the way, and goes back out slowly.
        let distance = (wanted_distance * room)
            .min(wanted_distance.lerp(last_distance, (-elapsed / 0.25).exp()));
        self.eased = Some((target, distance));
        let eye = from.lerp(wanted_eye, distance / wanted_distance)
            + rotation * self.pan.extend(0.0) * distance;
        Camera {
            eye,
            rotation: rotation * Quat::from_scaled_axis(jolt),
            fov: (self.fov * 0.82 + kick * 0.6).to_radians(),
        }
    }

    fn side_camera(
        &mut self,
        moment: &Moment<'_>,
        up: Vec3,
        heading: Vec3,
        points: &[Vec3],
        aspect: f32,
        elapsed: f32,
    ) -> Camera {
        let square_on = Camera::orientation(up.cross(heading), up, 0.0);
        let seen = points.iter().map(|point| square_on.conjugate() * *point);
        let (low, high) = seen.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
            (low.min(point), high.max(point))
        });
        let half = (high - low) / 2.0;
        let fitted = (half.y * 1.36 + 0.7).max((half.x * 1.1 + 0.8) / aspect)
            / (SIDE_FOV / 2.0).tan()
            * self.zoom;
        let wanted = (square_on * low.midpoint(high) - up * half.y * 0.08, fitted);
        let last = self.eased.unwrap_or(wanted);
        let left = (-elapsed / 0.15).exp();
        let target = wanted.0.lerp(last.0, left);
        let distance = wanted.1.lerp(last.1, left);
        self.eased = Some((target, distance));

        // As low as it can be with the ground out of the way.
        let tilted = |tilt: f32| {
            self.looking_at(
                target,
                square_on * Quat::from_rotation_x(-tilt),
                distance,
                SIDE_FOV,
            )
        };
        let foot = points.first().map_or(target, |first| *first + up * 0.6);
        let is_clear = |camera: &Camera| {
            let (way, length) = (camera.eye - foot).normalize_and_length();
            moment
                .level()
                .cast_ray(foot, way, length, moment.time())
                .is_none()
        };
        [0.06, 0.16, 0.3, 0.5]
            .map(tilted)
            .into_iter()
            .find(is_clear)
            .unwrap_or(tilted(0.06))
    }
}

fn between(from: Camera, to: Camera, share: f32) -> Camera {
    Camera {
        eye: from.eye.lerp(to.eye, share),
        rotation: from.rotation.slerp(to.rotation, share).normalize(),
        fov: from.fov.lerp(to.fov, share),
    }
}

/// Radians of shake about each of the camera's axes, from the player's hits and from explosions nearby.
fn jolt(moment: &Moment<'_>) -> Vec3 {
    let world = &moment.state.world;
    let force = |event: &apsis_sim::Event| match event.what {
        Happening::Hurt { .. } if event.actor == world.player => 1.0,
        Happening::Burst { size, .. } => {
            (6.0 * size / event.position.distance(world.player().body.feet).max(4.0)).min(2.0)
        }
        _ => 0.0,
    };
    let strongest = world
        .recent
        .iter()
        .map(|event| force(event) * (1.0 - moment.since(event.tick) / 0.3).clamp(0.0, 1.0))
        .fold(0.0, f32::max);
    Vec3::from_array([53.0, 61.0, 47.0].map(|rate| (moment.seconds() * rate).sin() as f32))
        * 0.012
        * strongest
}

/// A view with north up and the sun over its left shoulder.
pub(crate) fn sunny_side(toward_sun: Vec3) -> Quat {
    Camera::orientation(Quat::from_rotation_y(0.6) * -toward_sun, Vec3::Y, -0.4)
}
